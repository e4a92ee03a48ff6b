"""From one image file to another."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from numpy.typing import DTypeLike

from . import _devices, _native
from ._options import Layout, Options
from ._pipeline import Pipeline, parsed

AnyPath = str | PathLike[str]


def run_file(
    pipeline: Pipeline | str,
    source: AnyPath,
    target: AnyPath,
    *,
    quality: int | None = None,
    also: Mapping[str, AnyPath] | None = None,
    dtype: DTypeLike | None = None,
    layout: Layout | None = None,
    planar: bool = False,
    data: bool = False,
) -> None:
    """Filters a file as `texelflow run` does, into the format that `target`'s extension names.

    Missing folders are made, and each file appears whole or not at all. `also` gives files for
    named results. The other keywords are those of `run`; `planar` is for .npy files.
    """
    named = [(None, target), *(also or {}).items()]
    targets = {name: Path(path) for name, path in named}
    check_quality(quality)
    options = Options(dtype=dtype, layout=layout, planar=planar, data=data)
    convert(Path(source), targets, parsed(pipeline), options, quality)


def convert(
    source: Path,
    targets: Mapping[str | None, Path],
    pipeline: Pipeline,
    options: Options,
    quality: int | None,
) -> None:
    """`targets` go by the names of their results. The main one, if it is there, comes first."""
    real = [path.resolve() for path in targets.values()]
    if source.resolve() in real:
        raise ValueError(f"{source}: the output would replace this input")
    if shared := [path for path in real if real.count(path) > 1]:
        raise ValueError(f"{shared[0]}: two outputs would share this file")
    specs = [(options.spec(name, options.dtype), path) for name, path in targets.items()]
    _native.run_file(pipeline._native, _devices.current(), source, specs, options.data, quality)


def check_quality(quality: int | None) -> None:
    if quality is not None and not 1 <= quality <= 100:
        raise ValueError(f"the quality is {quality}, but must be from 1 to 100")
