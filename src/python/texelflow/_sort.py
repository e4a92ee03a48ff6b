"""The stable radix sort."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _devices, _native
from ._arrays import flat_bytes


def sort(keys: ArrayLike) -> NDArray[Any]:
    """A sorted copy of a 1-D array of 4-byte or 8-byte numbers.

    Floats go by their sign and bits: -0.0 comes before 0.0, and a NaN at the end of its sign.
    """
    result = _own_copy(keys)
    _native.sort(_devices.current(), result.dtype.name, flat_bytes(result), None)
    return result


def argsort(keys: ArrayLike) -> NDArray[np.uint32]:
    """The indices that would `sort` the keys. Equal keys stay in their order."""
    copy = _own_copy(keys)
    order = np.arange(len(copy), dtype=np.uint32)
    _native.sort(_devices.current(), copy.dtype.name, flat_bytes(copy), flat_bytes(order))
    return order


def _own_copy(keys: ArrayLike) -> NDArray[Any]:
    array = np.asarray(keys)
    if array.ndim != 1 or array.dtype.hasobject:
        raise ValueError(f"the keys must be a 1-D array of numbers, not {array.dtype}{array.shape}")
    return array.astype(array.dtype.newbyteorder("="))
