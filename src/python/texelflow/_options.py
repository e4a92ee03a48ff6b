"""How arrays are read and results are made: what `run`, `Plan` and the cluster have in common."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import Alpha, Rows, dtype_name, rows

Layout = Literal["grey", "gray", "rgb", "rgba"]
Out = NDArray[Any] | Mapping[str, NDArray[Any]]


class Options(NamedTuple):
    """The keywords of `run`."""

    outputs: tuple[str, ...] | None = None
    dtype: DTypeLike | None = None
    size: tuple[int, int] | None = None
    layout: Layout | None = None
    planar: bool = False
    data: bool = False
    alpha: Alpha = "straight"
    bgr: bool = False

    def rows(self, array: NDArray[Any]) -> Rows:
        return rows(array, self.alpha, self.bgr, self.data)

    def spec(self, name: str | None, dtype: DTypeLike | None) -> _native.OutputSpec:
        depth = None if dtype is None else dtype_name(np.dtype(dtype))
        return _spec(name, depth, self.size, self.layout, self.planar, self.bgr)


_spec = lru_cache(maxsize=64)(_native.OutputSpec)


def output_names(outputs: Iterable[str] | None) -> tuple[str, ...] | None:
    if outputs is None:
        return None
    if isinstance(outputs, str):
        raise TypeError(f"`outputs` is a list of names, such as [{outputs!r}]")
    if names := tuple(outputs):
        return names
    raise ValueError("`outputs` names no result")
