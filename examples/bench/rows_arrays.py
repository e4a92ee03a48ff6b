"""Sort, scan and select beside CUB, with the data already on the card."""

import ctypes
import functools
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cupy as cp
import numpy as np
from harness import Bench, Case, Row, Work

POWER = 26
COUNT = 1 << POWER


@dataclass(frozen=True)
class Algorithm:
    """`name` is the worker's and `cub.cu`'s, whose function takes the `extras` last."""

    work: str
    name: str
    reference: Callable[[Any], Any]
    target: float
    dtype: Any = np.uint32
    extras: Callable[[], list[Any]] = list


ALGORITHMS = [
    Algorithm("Sort u32", "sort_u32", cp.sort, 0.8),
    # CuPy's argsort is stable.
    Algorithm(
        "Sort u32 pairs",
        "sort_pairs",
        lambda items: cp.argsort(items).astype(cp.uint32),
        0.8,
        extras=lambda: [cp.arange(COUNT, dtype=cp.uint32), cp.empty(COUNT, cp.uint32)],
    ),
    Algorithm("Sort u64", "sort_u64", cp.sort, 0.8, np.uint64),
    Algorithm("Scan u32", "scan", lambda items: cp.cumsum(items, dtype=cp.uint32), 1 / 1.5),
    Algorithm(
        "Select half",
        "select_odd",
        lambda items: items[items % 2 == 1],
        1 / 1.5,
        extras=lambda: [cp.empty(1, cp.int32)],
    ),
]


def cases(bench: Bench) -> Iterator[Case]:
    for algorithm in ALGORITHMS:
        yield algorithm.name, functools.partial(measure, bench, algorithm)


def measure(bench: Bench, algorithm: Algorithm) -> Iterator[Row]:
    name, dtype, random = algorithm.name, algorithm.dtype, np.random.default_rng(2)
    source = bench.input(
        f"items-{dtype.__name__}", lambda: random.integers(0, np.iinfo(dtype).max, COUNT, dtype)
    )
    expected = algorithm.reference(source.array)
    ours = bench.time("arrays", algorithm=name, input=str(source.path))
    require_equal(name, cp.fromfile(bench.result, expected.dtype), expected)

    def by_cub() -> Work:
        result = cp.empty_like(source.array)
        call = prepared(cub(bench.folder)[name], [source.array, result, *algorithm.extras()])
        call()
        require_equal(f"CUB's {name}", result[: len(expected)], expected)
        return call

    yield Row(algorithm.work, f"2^{POWER}", ours, "CUB", bench.cuda_peer(by_cub), algorithm.target)


@functools.cache
def cub(folder: Path) -> ctypes.CDLL:
    source, library = Path(__file__).with_name("cub.cu"), folder / "cub.so"
    flags = ["-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
    subprocess.run(["nvcc", *flags, source, "-o", library], check=True)
    return ctypes.CDLL(str(library))


def prepared(function: Any, arrays: list[Any]) -> Work:
    size = ctypes.c_size_t()

    def call(scratch: int | None) -> None:
        pointers = [ctypes.c_void_p(array.data.ptr) for array in arrays]
        if status := function(ctypes.c_void_p(scratch), ctypes.byref(size), COUNT, *pointers):
            raise RuntimeError(f"CUDA error {status}")

    call(None)
    scratch = cp.empty(size.value, cp.uint8)
    return lambda: call(scratch.data.ptr)


def require_equal(what: str, result: Any, expected: Any) -> None:
    if not cp.array_equal(result, expected):
        raise AssertionError(f"{what} gave a wrong result")
