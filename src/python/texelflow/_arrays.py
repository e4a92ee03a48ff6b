"""Any array as bytes, which is how the engine takes it."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Alpha = Literal["straight", "premultiplied", "ignored"]


class Rows(NamedTuple):
    data: NDArray[np.uint8]
    width: int
    height: int
    channels: int
    dtype: str
    alpha: Alpha
    bgr: bool


def rows(image: ArrayLike, alpha: Alpha, bgr: bool) -> Rows:
    """Copies only booleans, rows that have gaps or run backwards, and swapped bytes."""
    array = np.asarray(image)
    if array.ndim not in (2, 3) or array.size == 0 or array.dtype.hasobject:
        raise ValueError(
            "an image is an array of numbers with the shape (height, width) or "
            f"(height, width, channels), but this is {array.dtype} with the shape {array.shape}"
        )
    if array.dtype == bool:
        array = array * np.uint8(255)
    first = array[0]
    if not (first.flags.c_contiguous and array.strides[0] >= first.nbytes and array.dtype.isnative):
        array = np.ascontiguousarray(array, array.dtype.newbyteorder("="))
    height, width, channels = np.atleast_3d(array).shape
    data = array.reshape(height, -1).view(np.uint8)
    return Rows(data, width, height, channels, array.dtype.name, alpha, bgr)


def flat_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """A view, if the array is contiguous and aligned."""
    return np.require(array, requirements=("C", "A")).reshape(-1).view(np.uint8)
