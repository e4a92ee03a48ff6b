"""Past one machine, on a Dask cluster. Every task can be repeated, so workers may die."""

import fcntl
from collections.abc import Iterable, Mapping
from functools import partial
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
from ._files import AnyPath, check_quality, convert
from ._options import Layout, Options, output_names
from ._pipeline import Pipeline, parsed
from ._run import Plan, run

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
    pipeline: Plan | Pipeline | str,
    source: AnyPath,
    target: AnyPath,
    *,
    format: str | None = None,
    quality: int | None = None,
    skip_existing: bool = False,
    also: Mapping[str, AnyPath] | None = None,
    dtype: DTypeLike | None = None,
    layout: Layout | None = None,
    planar: bool = False,
    data: bool = False,
) -> list[str]:
    """Filters a folder tree into one that mirrors it, a task for each file, and waits.

    The workers must see both folders at the same paths as this process. The keywords of
    `run_file` may be given here, or come with a `Plan`.

    Args:
        format: The extension of the outputs' format; by default each input's.
        skip_existing: Leaves out the files whose output exists, which resumes a run.
        also: Further folders, by the names of the results that go there.

    Returns:
        A line for each file that failed. The others are written all the same.
    """
    check_quality(quality)
    pipeline, options = _unpacked(pipeline, Options(None, dtype, None, layout, planar, data))
    if options.outputs is not None:
        raise ValueError("a plan's `outputs` have no folders; name those with `also`")
    further = {name: Path(folder).absolute() for name, folder in (also or {}).items()}
    pipeline._native.check_outputs([], list(further))
    source, target = Path(source).absolute(), Path(target).absolute()
    pairs, failures = _native.list_files(source, target, [*further.values()], format, skip_existing)

    def targets(main: Path) -> dict[str | None, Path]:
        paths = [(None, main), *((n, it / main.relative_to(target)) for n, it in further.items())]
        return {name: path for name, path in paths if not (skip_existing and path.is_file())}

    client.register_plugin(OneGpuEach())
    task = partial(convert, pipeline=pipeline, options=options._replace(bgr=False), quality=quality)
    inputs, outputs = [path for path, _ in pairs], [targets(main) for _, main in pairs]
    futures = client.map(task, inputs, outputs, pure=False)
    sources = dict(zip(futures, inputs, strict=True))
    for future in as_completed(futures, loop=client.loop):
        try:
            future.result()
        except (OSError, ValueError, MemoryError, KilledWorker) as failure:
            path = sources[future]
            failures.append(f"{path}: {str(failure).removeprefix(f'{path}: ')}")
    return sorted(failures)


def _unpacked(given: Plan | Pipeline | str, keywords: Options) -> tuple[Pipeline, Options]:
    """A plan's own options hold wherever a keyword is left at its default."""
    if not isinstance(given, Plan):
        return parsed(given), keywords
    defaults = Options._field_defaults
    changed = {name: it for name, it in keywords._asdict().items() if not _same(it, defaults[name])}
    return given.pipeline, given._options._replace(**changed)


def _same(value: object, default: object) -> bool:
    """NumPy holds float64 to equal None."""
    return value is None if default is None else value == default


def map_overlap(
    pipeline: Plan | Pipeline | str,
    image: da.Array,
    *,
    outputs: Iterable[str] | None = None,
    dtype: DTypeLike | None = None,
    layout: Layout | None = None,
    planar: bool = False,
    data: bool = False,
    alpha: Alpha = "straight",
    bgr: bool = False,
) -> Any:
    """What `texelflow.run` gives for the whole image, lazily and chunk by chunk.

    Chunks overlap by the pipeline's halo, and at the image's edge each op has its own border. The
    keywords of `run` may be given here, or come with a `Plan`. With `outputs` it gives a dict.
    Register `OneGpuEach` with the client to use more than one GPU of a machine.
    """
    keywords = Options(output_names(outputs), dtype, None, layout, planar, data, alpha, bgr)
    pipeline, options = _unpacked(pipeline, keywords)
    if options.outputs is None:
        return _overlapped(pipeline, None, image, options)
    pipeline._native.check_outputs(pipeline._inputs, list(options.outputs))
    return {name: _overlapped(pipeline, name, image, options) for name in options.outputs}


def _overlapped(
    pipeline: Pipeline, name: str | None, image: da.Array, options: Options
) -> da.Array:
    halo = pipeline._native.halo(pipeline._inputs, name)
    keywords = options._replace(outputs=None if name is None else (name,), planar=False)._asdict()

    def filtered(block: NDArray[Any]) -> NDArray[Any]:
        result = run(pipeline, block, **keywords)
        return np.atleast_3d(result if name is None else result[name])

    # One pixel shows the result's channels and dtype. On a worker, since we may have no OpenGL.
    pixel = np.zeros([1] * min(image.ndim, 2) + list(image.shape[2:]), image.dtype)
    sample = delayed(filtered)(pixel).compute()
    blocks = da.atleast_3d(image).rechunk({2: -1})
    depth = {axis: min(halo[axis], image.shape[axis]) for axis in (0, 1)}
    meta = np.empty((0, 0, 0), sample.dtype)
    result: da.Array = da.map_overlap(filtered, blocks, depth=depth, boundary="none", meta=meta)
    # Dask takes it that the channels stay as they were.
    result = result.map_blocks(np.asarray, chunks=(*result.chunks[:2], sample.shape[2:]), meta=meta)
    if options.planar:
        result = result.transpose(2, 0, 1)
    elif sample.shape[2] == 1:
        result = result[..., 0]
    return result
