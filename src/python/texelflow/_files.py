"""From one image file to another."""

from os import PathLike
from pathlib import Path

from . import _devices, _native
from ._pipeline import Pipeline, parsed

AnyPath = str | PathLike[str]


def run_file(
    pipeline: Pipeline | str, source: AnyPath, target: AnyPath, *, quality: int | None = None
) -> None:
    """Filters a file as `texelflow run` does, into the format that `target`'s extension names.

    Missing folders are made, and the target appears whole or not at all.
    """
    source, target = Path(source), Path(target)
    if source.resolve() == target.resolve():
        raise ValueError(f"{source}: the output would replace this input")
    check_quality(quality)
    _native.run_file(parsed(pipeline)._native, _devices.current(), source, target, quality)


def check_quality(quality: int | None) -> None:
    if quality is not None and not 1 <= quality <= 100:
        raise ValueError(f"the quality is {quality}, but must be from 1 to 100")
