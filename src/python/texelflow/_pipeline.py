"""Pipelines as values."""

from collections.abc import Iterable
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Self

from . import _native


class Pipeline:
    """Pipeline text that has been parsed and checked. `str` gives the text back.

    `inputs` are the names, besides `in`, that a statement may start from.
    """

    def __init__(self, text: str, inputs: Iterable[str] = ()) -> None:
        self._inputs = list(inputs)
        self._native = _native.Pipeline(text, self._inputs)

    @classmethod
    def open(cls, path: str | PathLike[str], inputs: Iterable[str] = ()) -> Self:
        """Reads a pipeline file. Paths in it are relative to it."""
        names = list(inputs)
        return cls(str(_native.Pipeline.open(Path(path).absolute(), names)), names)

    @property
    def halo(self) -> tuple[int, int]:
        """How many rows and columns away a pixel of the result reads.

        Pieces of an image that overlap by this much can be filtered apart. If no overlap will do,
        as for `resize` or `mosaic`, a `ValueError` names the op.
        """
        return self._native.halo(self._inputs, None)

    def _with_value(self, parameter: str, value: str | list[float]) -> Self:
        changed = object.__new__(type(self))
        changed._inputs, changed._native = self._inputs, self._native.with_value(parameter, value)
        return changed

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        return f"Pipeline({str(self)!r}{f', {self._inputs}' if self._inputs else ''})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pipeline) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[type[Self], tuple[str, list[str]]]:
        return type(self), (str(self), self._inputs)


def quote(value: str | PathLike[str]) -> str:
    """Any text, such as a shader or a path, as one value of pipeline text."""
    return _native.quote(fspath(value))


def parsed(pipeline: Pipeline | str, inputs: Iterable[str] = ()) -> Pipeline:
    if isinstance(pipeline, Pipeline):
        return pipeline
    names = tuple(inputs)
    return _remembered(pipeline, names) or Pipeline(pipeline, names)


@lru_cache(maxsize=128)
def _remembered(text: str, inputs: tuple[str, ...]) -> Pipeline | None:
    """None for text that names files, which may have changed since."""
    pipeline = Pipeline(text, inputs)
    return None if pipeline._native.reads_files() else pipeline
