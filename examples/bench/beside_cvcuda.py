"""A filter on an 8-bit photo, timed between buffers, between textures, and in CV-CUDA."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import cv2
import cvcuda_calls as calls
import numpy as np
from harness import Bench, Row, Size, Timing, Work, check, label

SIZE = (7680, 4320)
LAYOUTS = {"grey": "grey", "rgb": "RGB", "rgba": "RGBA"}
# The target where both sides run at a copy's speed.
NEARLY = 0.95


def listed(numbers: Any) -> str:
    return ",".join(map(str, np.ravel(numbers)))


def mean_error(result: Any, expected: Any) -> float:
    return cv2.norm(result, expected, cv2.NORM_L1) / int(expected.size)


@dataclass(frozen=True)
class Filter:
    """`reference` and `peer` take the photo, and then the further inputs."""

    text: str
    layout: str
    reference: Callable[..., Any]
    peer: calls.Call
    tolerance: float = 0
    target: float = 1
    title: str | None = None
    inputs: dict[str, Callable[[Bench, Size], Any]] = field(default_factory=dict)
    # The peer's rounding and its edges are its own, so only the mean error shows other work.
    peers_error: Callable[[Any, Any], float] = mean_error

    @property
    def work(self) -> str:
        return f"{self.title or f'`{self.text}`'}, {LAYOUTS[self.layout]}"


def measure(bench: Bench, size: Size, work: Filter) -> Iterator[Row]:
    source = bench.photo(size, work.layout)
    others = {
        name: bench.input(f"{name}-{label(size)}", functools.partial(make, bench, size))
        for name, make in work.inputs.items()
    }
    expected = np.atleast_3d(work.reference(source.host, *(it.host for it in others.values())))

    def ours(task: str) -> float:
        inputs = {name: it.request() for name, it in others.items()}
        request = {"input": source.request(), "inputs": inputs, "output": str(bench.result)}
        reply = bench.worker.ask(task, text=work.text, **request)
        result = np.fromfile(bench.result, expected.dtype).reshape(expected.shape)
        check(f"{work.text}, {task}", result, expected, work.tolerance)
        return float(reply["ms"])

    def peer() -> Work:
        import cupy

        result = cupy.zeros(expected.shape, expected.dtype)
        call = calls.prepared(work.peer, result, *(it.array for it in [source, *others.values()]))
        call()
        error = work.peers_error(result.get(), expected)
        most = 0.6 if expected.dtype == np.uint8 else work.tolerance
        check(f"CV-CUDA's {work.text}", np.float32(error), 0, most)
        return call

    timing = Timing(ours("frames"), textures_ms=ours("pipeline"))
    yield Row(work.work, label(size), timing, "CV-CUDA", bench.cuda_peer(peer), work.target)
