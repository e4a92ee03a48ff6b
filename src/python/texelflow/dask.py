"""Past one machine, on a Dask cluster. Every task can be repeated, so workers may die."""

import fcntl
from itertools import count
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
from dask.delayed import delayed
from distributed import Client, KilledWorker, Worker, WorkerPlugin, as_completed
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import Alpha
from ._devices import devices, use_device
from ._files import AnyPath, check_quality, run_file
from ._image import run
from ._pipeline import Pipeline, parsed

__all__ = ["OneGpuEach", "map_overlap", "run_folder"]


class OneGpuEach(WorkerPlugin):
    """Gives the worker processes of each machine its GPUs in turn.

    A worker holds its turn as a lock on a file, so one that replaces a dead worker gets its GPU.
    """

    name = "texelflow"
    idempotent = True

    def setup(self, worker: Worker) -> None:
        scratch = Path(worker.local_directory).parent
        for turn in count():
            self._lock = (scratch / f"texelflow-turn-{turn}").open("a")
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                self._lock.close()
        self.turn = turn
        gpus = [device.number for device in devices() if not device.is_software]
        use_device(gpus[turn % len(gpus)] if gpus else None)

    def teardown(self, worker: Worker) -> None:
        self._lock.close()


def run_folder(
    client: Client,
    pipeline: Pipeline | str,
    source: AnyPath,
    target: AnyPath,
    *,
    format: str | None = None,
    quality: int | None = None,
    skip_existing: bool = False,
) -> list[str]:
    """Filters a folder tree into one that mirrors it, a task for each file, and waits.

    The workers must see both folders at the same paths as this process.

    Args:
        format: The extension of the outputs' format; by default each input's.
        skip_existing: Leaves out the files whose output exists, which resumes a run.

    Returns:
        A line for each file that failed. The others are written all the same.
    """
    check_quality(quality)
    pipeline = parsed(pipeline)
    folders = Path(source).absolute(), Path(target).absolute()
    pairs, failures = _native.list_files(*folders, format, skip_existing)
    client.register_plugin(OneGpuEach())
    futures = client.map(_convert, pairs, pure=False, pipeline=pipeline, quality=quality)
    sources = {future: path for future, (path, _) in zip(futures, pairs, strict=True)}
    for future in as_completed(futures, loop=client.loop):
        try:
            future.result()
        except (OSError, ValueError, MemoryError, KilledWorker) as failure:
            path = sources[future]
            failures.append(f"{path}: {str(failure).removeprefix(f'{path}: ')}")
    return sorted(failures)


def _convert(pair: tuple[Path, Path], pipeline: Pipeline, quality: int | None) -> None:
    run_file(pipeline, *pair, quality=quality)


def map_overlap(
    pipeline: Pipeline | str,
    image: da.Array,
    *,
    dtype: DTypeLike | None = None,
    alpha: Alpha = "straight",
    bgr: bool = False,
) -> da.Array:
    """What `texelflow.run` gives for the whole image, lazily and chunk by chunk.

    Chunks overlap by the pipeline's halo, and at the image's edge each op has its own border.
    Register `OneGpuEach` with the client to use more than one GPU of a machine.
    """
    pipeline = parsed(pipeline)
    halo = pipeline.halo
    options = {"dtype": dtype, "alpha": alpha, "bgr": bgr}
    # One pixel shows the result's channels and dtype. On a worker, since we may have no OpenGL.
    pixel = np.zeros([1] * min(image.ndim, 2) + list(image.shape[2:]), image.dtype)
    sample = delayed(run)(pipeline, pixel, **options).compute()

    def filtered(block: NDArray[Any]) -> NDArray[Any]:
        return np.atleast_3d(run(pipeline, block, dtype=dtype, alpha=alpha, bgr=bgr))

    blocks = da.atleast_3d(image).rechunk({2: -1})
    depth = {axis: min(halo[axis], image.shape[axis]) for axis in (0, 1)}
    meta = np.empty((0, 0, 0), sample.dtype)
    result: da.Array = da.map_overlap(filtered, blocks, depth=depth, boundary="none", meta=meta)
    # Dask takes it that the channels stay as they were.
    chunks = (*result.chunks[:2], np.atleast_3d(sample).shape[2:])
    result = result.map_blocks(np.asarray, chunks=chunks, meta=meta)
    return result if sample.ndim == 3 else result[..., 0]
