"""What every row of the benchmark shares: our worker, the inputs and the stopwatch."""

import functools
import json
import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

WARM_UP_SECONDS = 0.15
BATCHES = 5
# Two builds take turns for at least so long, since one timing of a short row can be 5% off.
COMPARING_SECONDS = 2.5
SCENE = Path(__file__).parents[2] / "assets" / "scene.jpg"
FULL_HD = (1920, 1080)
CLAMP = cv2.BORDER_REPLICATE

Size = tuple[int, int]
Work = Callable[[], object]


@dataclass(frozen=True)
class Timing:
    """Our milliseconds. What was not timed is NaN, here and in a `Row`."""

    ms: float
    earlier_build_ms: float = math.nan
    textures_ms: float = math.nan


@dataclass(frozen=True)
class Row:
    """One line of a table. `target` is how many times as fast as the peer we mean to be."""

    work: str
    size: str
    ours: Timing
    peer: str
    peer_ms: float
    target: float | None

    @property
    def times_as_fast(self) -> float:
        return self.peer_ms / self.ours.ms


# A name to select it by, and what measures its rows.
Case = tuple[str, Callable[[], Iterable[Row]]]


@dataclass(frozen=True)
class Input:
    """An array in memory, and the same in a file for our worker."""

    host: Any
    path: Path

    @functools.cached_property
    def array(self) -> Any:
        """The same on an NVIDIA card."""
        import cupy

        return cupy.asarray(self.host)

    def request(self) -> dict[str, Any]:
        return {"path": str(self.path), "shape": self.host.shape, "dtype": str(self.host.dtype)}


class Worker:
    """A process of the `bench` example, and the command that was built with it."""

    def __init__(self, path: Path, **environment: str) -> None:
        self.path = path.resolve()
        self.command = self.path.parent.parent / "texelflow"
        self._process = subprocess.Popen(
            [self.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        self.device = self.ask("open", tuning={})

    def ask(self, task: str, **arguments: Any) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        print(json.dumps({"task": task, **arguments}), file=self._process.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self._process.stdout.readline())
        if "error" in reply:
            raise RuntimeError(f"{task}: {reply['error']}")
        return reply


class Bench:
    """The workers of one run, and a folder for the data that they are given and give back."""

    def __init__(
        self,
        worker: Worker,
        folder: Path,
        *,
        earlier_build: Worker | None = None,
        has_peers: bool = True,
        sizes: list[Size] | None = None,
    ) -> None:
        self.worker = worker
        self.folder = folder
        self.result = folder / "result"
        self.earlier_build = earlier_build
        self.has_peers = has_peers
        self._sizes = sizes
        self._inputs: dict[str, Input] = {}

    def sizes(self, *usual: Size) -> list[Size]:
        return self._sizes or list(usual)

    def on_each_build(self, measure: Callable[[Worker], float], rounds: int = 1) -> Timing:
        """Today's build goes last, so that its result is the one left to check."""

        def on(build: Worker | None) -> float:
            self.result.unlink(missing_ok=True)
            return measure(build) if build else math.nan

        builds = (functools.partial(on, build) for build in (self.earlier_build, self.worker))
        seconds = COMPARING_SECONDS if self.earlier_build else 0
        earlier, now = alternated(rounds, *builds, least_seconds=seconds)
        return Timing(now, earlier)

    def time(self, task: str, key: str = "ms", rounds: int = 1, **arguments: Any) -> Timing:
        """Our time for a task, which writes `self.result`."""
        return self.on_each_build(
            lambda it: it.ask(task, output=str(self.result), **arguments)[key], rounds
        )

    def pipeline(self, text: str, source: Input) -> tuple[Timing, Any]:
        """Our time for a pipeline that keeps the size, and its result on the card."""
        import cupy

        ours = self.time("pipeline", text=text, input=source.request())
        return ours, cupy.fromfile(self.result, source.host.dtype).reshape(source.host.shape)

    def cuda_peer(self, prepare: Callable[[], Work]) -> float:
        """Milliseconds for the work that `prepare` gives, unless this run has no peers."""
        if not self.has_peers:
            return math.nan
        import cupy

        return timed(prepare(), cupy.cuda.Device().synchronize)

    def cuda_copy(self, source: Input) -> float:
        def prepare() -> Work:
            target = source.array.copy()
            return lambda: target.data.copy_from_device_async(source.array.data, target.nbytes)

        return self.cuda_peer(prepare)

    def input(self, name: str, make: Callable[[], Any]) -> Input:
        """The input of this name, made on first use."""
        if name not in self._inputs:
            self._inputs[name] = Input(np.ascontiguousarray(make()), self.folder / name)
            self._inputs[name].host.tofile(self.folder / name)
        return self._inputs[name]

    def noise(self, size: Size, dtype: str) -> Input:
        """Four channels of uniform noise, over 0 to 1 or over all 8-bit levels."""
        random, shape = np.random.default_rng(1), (size[1], size[0], 4)

        def make() -> Any:
            if dtype == "uint8":
                return random.integers(0, 256, shape, np.uint8)
            return random.random(shape, np.float32)

        return self.input(f"noise-{label(size)}-{dtype}", make)

    def photo(self, size: Size, layout: str) -> Input:
        """The project's picture in 8-bit `grey`, `rgb` or `rgba`, repeated to fill the size."""

        def make() -> Any:
            mode = cv2.IMREAD_GRAYSCALE if layout == "grey" else cv2.IMREAD_COLOR_RGB
            tile = np.atleast_3d(np.asarray(cv2.imread(str(SCENE), mode)))
            if layout == "rgba":
                tile = np.dstack([tile, tile[::-1, :, 1]])
            repeats = (size[1] // tile.shape[0] + 1, size[0] // tile.shape[1] + 1, 1)
            return np.tile(tile, repeats)[: size[1], : size[0]]

        return self.input(f"photo-{label(size)}-{layout}", make)

    def nv12(self, size: Size) -> Input:
        """The photo as a camera's frame: rows of Y, and then half as many of U and V in turn."""
        planes = cv2.cvtColor(self.photo(size, "rgb").host, cv2.COLOR_RGB2YUV_I420)
        luma, chroma = planes[: size[1]], planes[size[1] :].reshape(2, -1).T.reshape(-1, size[0])
        return self.input(f"nv12-{label(size)}", lambda: np.vstack([luma, chroma])[..., None])


def label(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def unsteady_rounds(size: Size) -> int:
    """One timing of a short row that waits on the CPU or the bus mostly shows other work."""
    return 15 if math.prod(size) <= math.prod(FULL_HD) else 1


def parse_size(text: str) -> Size:
    width, height = text.split("x")
    return int(width), int(height)


def alternated(
    rounds: int, *measures: Callable[[], float], least_seconds: float = 0
) -> list[float]:
    """The median of each. They take turns, so that a machine's slow spell falls on all alike."""
    figures: list[list[float]] = []
    end = time.perf_counter() + least_seconds
    while len(figures) < rounds or time.perf_counter() < end:
        figures.append([measure() for measure in measures])
    return [statistics.median(column) for column in zip(*figures, strict=True)]


def timed(work: Work, finish: Work = lambda: None) -> float:
    """Milliseconds for one call, by the same method as `bench.rs` has for the worker's."""

    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        finish()
        return time.perf_counter() - start

    batch(1)
    calls, spent = 0, 0.0
    while spent < WARM_UP_SECONDS:
        spent += batch(1)
        calls += 1
    calls = max(calls // 10, 1)
    return statistics.median(batch(calls) for _ in range(BATCHES)) * 1e3 / calls


def check(what: str, result: Any, expected: Any, tolerance: float) -> None:
    """Stops a case on a wrong result, so that no time is reported for one."""
    if isinstance(expected, np.ndarray) and result.dtype == expected.dtype == np.uint8:
        error = cv2.norm(result.reshape(expected.shape), expected, cv2.NORM_INF)
    else:
        error = float(abs(result.astype(np.float32) - expected).max())
    if not error <= tolerance:
        raise AssertionError(f"{what} is off by {error}, more than {tolerance}")
