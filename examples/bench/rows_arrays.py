"""Sort, scan and select beside CUB, with the data already on the card."""

import ctypes
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cupy as cp
from harness import Bench, Input, Row, timed

POWER = 26
COUNT = 1 << POWER


def rows(bench: Bench) -> Iterator[Row]:
    library = bench.folder / "cub.so"
    flags = ["-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
    compiler = subprocess.Popen(["nvcc", *flags, Path(__file__).with_name("cub.cu"), "-o", library])

    words, longs = noise(bench, cp.uint32), noise(bench, cp.uint64)
    items = words.array
    positions = cp.arange(COUNT, dtype=cp.uint32)
    # CuPy's argsort is stable.
    order = cp.argsort(items).astype(cp.uint32)
    pair, kept = [positions, cp.empty_like(items)], [cp.empty(1, cp.int32)]
    cases = [
        ("Sort u32", "sort_u32", words, [], items[order], 2),
        ("Sort u32 pairs", "sort_pairs", words, pair, order, 2),
        ("Sort u64", "sort_u64", longs, [], cp.sort(longs.array), 2),
        ("Scan u32", "scan", words, [], cp.cumsum(items, dtype=cp.uint32), 1.5),
        ("Select half", "select_odd", words, kept, items[items % 2 == 1], 1.5),
    ]
    ours = [time_ours(bench, name, source, expected) for _, name, source, _, expected, _ in cases]

    if compiler.wait() != 0:
        raise RuntimeError("nvcc failed")
    cub = ctypes.CDLL(str(library))
    for ours_ms, (work, name, source, extras, expected, within) in zip(ours, cases, strict=True):
        result = cp.empty_like(source.array)
        peer_ms = time_cub(cub[name], [source.array, result, *extras])
        require_equal(f"CUB's {name}", result[: len(expected)], expected)
        yield Row(work, f"2^{POWER}", ours_ms, "CUB", peer_ms, 1 / within)


def noise(bench: Bench, dtype: Any) -> Input:
    def make() -> Any:
        words = COUNT * dtype().itemsize // 4
        return cp.random.default_rng(2).integers(0, 1 << 32, words).astype(cp.uint32).view(dtype)

    return bench.input(f"items-{dtype.__name__}", make)


def time_ours(bench: Bench, name: str, source: Input, expected: Any) -> float:
    path = bench.folder / "result"
    reply = bench.ask("arrays", algorithm=name, input=str(source.path), output=str(path))
    require_equal(name, cp.fromfile(path, expected.dtype), expected)
    return float(reply["ms"])


def time_cub(function: Any, arrays: list[Any]) -> float:
    size = ctypes.c_size_t()
    pointers = [ctypes.c_void_p(array.data.ptr) for array in arrays]

    def call(scratch: int | None) -> None:
        if status := function(ctypes.c_void_p(scratch), ctypes.byref(size), COUNT, *pointers):
            raise RuntimeError(f"CUDA error {status}")

    call(None)
    scratch = cp.empty(size.value, cp.uint8)
    return timed(lambda: call(scratch.data.ptr))


def require_equal(what: str, result: Any, expected: Any) -> None:
    if not cp.array_equal(result, expected):
        raise AssertionError(f"{what} gave a wrong result")
