"""Images that stay on the GPU."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _devices, _native
from ._arrays import Alpha, rows


class Image:
    """Pixels on the GPU, made by `upload`. `numpy.asarray` brings them back."""

    def __init__(self, native: _native.Image) -> None:
        self._native = native

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._native.shape_and_dtype()[0])

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self._native.shape_and_dtype()[1])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("pixels on the GPU can only be copied")
        return np.asarray(self._native.download(), dtype)

    def __repr__(self) -> str:
        return f"Image(shape={self.shape}, dtype={self.dtype})"


def upload(
    image: ArrayLike, *, alpha: Alpha = "straight", bgr: bool = False, data: bool = False
) -> Image:
    """Copies an array to the GPU, as colour or as `data`. What `run` makes from it stays there."""
    return Image(_native.Image(_devices.current(), rows(image, alpha, bgr, data)))


def device_of(operands: Iterable[object]) -> _native.Device:
    """Where the operands that are images lie, or the chosen device if none is."""
    numbers = {each._native.device for each in operands if isinstance(each, Image)}
    if len(numbers) > 1:
        raise ValueError("the images are on different devices")
    return _devices.opened(numbers.pop()) if numbers else _devices.current()


def resident(
    image: ArrayLike, device: _native.Device, *, bgr: bool = False, data: bool = False
) -> _native.Image:
    if isinstance(image, Image):
        return image._native
    return _native.Image(device, rows(image, "straight", bgr, data))
