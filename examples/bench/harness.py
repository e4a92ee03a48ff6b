"""What every row of the benchmark shares: our worker, the inputs and the stopwatch."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cupy as cp

WARM_UP_SECONDS = 0.15
BATCHES = 5

Size = tuple[int, int]


@dataclass(frozen=True)
class Row:
    """One line of the table. `target` is how many times as fast as the peer we mean to be."""

    work: str
    size: str
    ours_ms: float
    peer: str
    peer_ms: float
    target: float | None


@dataclass(frozen=True)
class Input:
    """An array on the card for the peers, and the same in a file for our worker."""

    array: Any
    path: Path

    def request(self) -> dict[str, Any]:
        return {"path": str(self.path), "shape": self.array.shape, "dtype": str(self.array.dtype)}


class Bench:
    """Our worker process, and a folder for the data that it is given and gives back."""

    def __init__(self, worker: Path, folder: Path, sizes: list[Size]) -> None:
        self.folder = folder
        self.sizes = sizes
        self.worker = worker
        self.command = Path(os.environ.get("TEXELFLOW_BIN", worker.parent.parent / "texelflow"))
        self._inputs: dict[str, Input] = {}
        self._process = subprocess.Popen(
            [worker], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.device = self.ask("open", tuning={})

    def ask(self, task: str, **arguments: Any) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        print(json.dumps({"task": task, **arguments}), file=self._process.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self._process.stdout.readline())
        if "error" in reply:
            raise RuntimeError(f"{task}: {reply['error']}")
        return reply

    def input(self, name: str, make: Callable[[], Any]) -> Input:
        """The input of this name, made on first use."""
        if name not in self._inputs:
            self._inputs[name] = Input(make(), self.folder / name)
            self._inputs[name].array.get().tofile(self.folder / name)
        return self._inputs[name]

    def noise(self, size: Size, dtype: str) -> Input:
        """Four channels of uniform noise, over 0 to 1 or over all 8-bit levels."""

        def make() -> Any:
            unit = cp.random.default_rng(1).random((size[1], size[0], 4), dtype=cp.float32)
            return (unit * 256).astype(cp.uint8) if dtype == "uint8" else unit

        return self.input(f"noise-{label(size)}-{dtype}", make)

    def pipeline(self, text: str, source: Input) -> tuple[float, Any]:
        """Our time for a pipeline that keeps the size, and its result."""
        path = self.folder / "result"
        reply = self.ask("pipeline", text=text, input=source.request(), output=str(path))
        return reply["ms"], cp.fromfile(path, source.array.dtype).reshape(source.array.shape)


def label(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def timed(work: Callable[[], object]) -> float:
    """Milliseconds for one call of a peer, by the same method as `bench.rs` has for ours."""

    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        cp.cuda.Device().synchronize()
        return time.perf_counter() - start

    batch(1)
    calls, spent = 0, 0.0
    while spent < WARM_UP_SECONDS:
        spent += batch(1)
        calls += 1
    calls = max(calls // 10, 1)
    return statistics.median(batch(calls) for _ in range(BATCHES)) * 1e3 / calls


def check(what: str, result: Any, expected: Any, tolerance: float) -> None:
    """Stops the run on a wrong result, so that no time is reported for one."""
    error = float(cp.abs(result.astype(cp.float32) - expected).max())
    if not error <= tolerance:
        raise AssertionError(f"{what} is off by {error}, more than {tolerance}")
