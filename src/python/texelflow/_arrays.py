"""Any array as bytes, which is how the engine takes it."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Alpha = Literal["straight", "premultiplied", "ignored"]


class Rows(NamedTuple):
    bytes: NDArray[np.uint8]
    width: int
    height: int
    channels: int
    dtype: str
    alpha: Alpha
    bgr: bool
    data: bool
    planar: bool


def rows(image: ArrayLike, alpha: Alpha, bgr: bool, data: bool) -> Rows:
    """Copies only other types, rows that have gaps or run backwards, and swapped bytes."""
    array = np.asarray(image)
    if array.ndim not in (2, 3) or array.size == 0 or array.dtype.hasobject:
        raise ValueError(
            "an image is an array of numbers with the shape (height, width) or "
            f"(height, width, channels), but this is {array.dtype} with the shape {array.shape}"
        )
    array = _narrowed(array, data)
    height, width, channels = (*array.shape, 1)[:3]
    first, planar = array[0], False
    if not (first.flags.c_contiguous and array.strides[0] >= first.nbytes and array.dtype.isnative):
        planes = np.atleast_3d(array).transpose(2, 0, 1)
        planar = planes.flags.c_contiguous and array.dtype.isnative
        array = planes if planar else np.ascontiguousarray(array, array.dtype.newbyteorder("="))
    flat = array.reshape(height * channels if planar else height, -1).view(np.uint8)
    return Rows(flat, width, height, channels, dtype_name(array.dtype), alpha, bgr, data, planar)


def _narrowed(array: NDArray[Any], data: bool) -> NDArray[Any]:
    """The nearest type that a GPU has."""
    match array.dtype.kind, array.itemsize:
        case "b", _:
            return np.asarray(np.multiply(array, 1 if data else 255, dtype=np.uint8))
        case "f", 8:
            return array.astype(np.float32, order="C")
        case "i", 8:
            limits = np.iinfo(np.int32)
            if array.min() < limits.min or array.max() > limits.max:
                raise ValueError("int64 is taken as int32, and some of these numbers do not fit")
            return array.astype(np.int32, order="C")
    return array


@lru_cache(maxsize=64)
def dtype_name(dtype: np.dtype[Any]) -> str:
    """The engine's name for it. NumPy spells one anew each time, which takes microseconds."""
    return "float32" if dtype.name == "float64" else dtype.name


def flat_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """A view, if the array is contiguous and aligned."""
    return np.require(array, requirements=("C", "A")).reshape(-1).view(np.uint8)
