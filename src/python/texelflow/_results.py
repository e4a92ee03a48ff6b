"""The arrays that one run gives, and the caller's own that it fills."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import flat_bytes
from ._options import Options, Out


class Results:
    """`arrays` are the inputs, the main one first."""

    def __init__(self, options: Options, out: Out | None, arrays: Sequence[NDArray[Any]]) -> None:
        self._names = options.outputs
        self._outs = _out_of_each(self._names, out)
        self._arrays = arrays
        asked = None if options.dtype is None else np.dtype(options.dtype)
        usual = asked if asked is not None else arrays[0].dtype if arrays else None
        self._widens = usual is not None and usual.type is np.float64
        self.specs = []
        for name, own in zip(self._names or [None], self._outs, strict=True):
            if own is not None and asked is not None and own.dtype != asked:
                raise ValueError(f"`out` holds {own.dtype}, but `dtype` is {asked}")
            self.specs.append(options.spec(name, asked if own is None else own.dtype))

    def places(self) -> list[tuple[NDArray[np.uint8], tuple[int, ...]] | None]:
        """For each result, the bytes and the shape of an array that the engine can fill itself."""
        return [
            (flat_bytes(own), own.shape) if own is not None and self._is_direct(own) else None
            for own in self._outs
        ]

    def _is_direct(self, own: NDArray[Any]) -> bool:
        is_plain = own.flags.c_contiguous and own.flags.aligned and own.dtype.isnative
        overlaps = sum(np.may_share_memory(own, it) for it in [*self._arrays, *self._given()])
        return is_plain and own.dtype != np.float64 and overlaps == 1

    def _given(self) -> list[NDArray[Any]]:
        return [own for own in self._outs if own is not None]

    def arrays(self, made: Sequence[object]) -> Any:
        return self.named([self._array(*each) for each in zip(made, self._outs, strict=True)])

    def named(self, results: Sequence[object]) -> Any:
        """The main result alone, or else a dict."""
        return results[0] if self._names is None else dict(zip(self._names, results, strict=True))

    def _array(self, made: object, own: NDArray[Any] | None) -> NDArray[Any]:
        if own is None:
            array = np.asarray(made)
            return array.astype(np.float64) if self._widens and array.dtype.char == "f" else array
        if made is not None:
            array = np.asarray(made)
            if own.shape not in (array.shape, (*array.shape, 1)):
                raise ValueError(f"`out` has the shape {own.shape}, but the result {array.shape}")
            own[...] = array.reshape(own.shape)
        return own


def _out_of_each(names: Sequence[str] | None, out: Out | None) -> list[NDArray[Any] | None]:
    if out is None:
        return [None] * len(names or [None])
    if isinstance(out, Mapping) != (names is not None):
        raise TypeError("`out` is an array, or with `outputs` a dict of arrays by those names")
    given: Mapping[Any, NDArray[Any]] = out if isinstance(out, Mapping) else {None: out}
    for name, own in given.items():
        if names is not None and name not in names:
            raise ValueError(f"`out` has an array for {name!r}, which is not among `outputs`")
        if not isinstance(own, np.ndarray):
            raise TypeError(f"`out` must be a NumPy array, not {type(own).__name__}")
        if not own.flags.writeable:
            raise ValueError("`out` is read-only")
    return [given.get(name) for name in names] if names else [given[None]]
