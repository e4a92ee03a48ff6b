"""Running pipelines, on arrays and on images that stay on the GPU."""

from collections.abc import Iterable, Mapping
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _devices, _native
from ._arrays import Alpha, rows
from ._pipeline import Pipeline, parsed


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


def upload(image: ArrayLike, *, alpha: Alpha = "straight", bgr: bool = False) -> Image:
    """Copies an array to the GPU. What `run` makes from it stays there."""
    return Image(_native.Image(_devices.current(), rows(image, alpha, bgr)))


@overload
def run(
    pipeline: Pipeline | str,
    image: Image,
    *,
    inputs: Mapping[str, ArrayLike] | None = None,
    dtype: DTypeLike | None = None,
    alpha: Alpha = "straight",
    bgr: bool = False,
) -> Image: ...
@overload
def run(
    pipeline: Pipeline | str,
    image: ArrayLike | None = None,
    *,
    inputs: Mapping[str, ArrayLike] | None = None,
    dtype: DTypeLike | None = None,
    size: tuple[int, int] | None = None,
    alpha: Alpha = "straight",
    bgr: bool = False,
) -> NDArray[Any]: ...
def run(
    pipeline: Pipeline | str,
    image: ArrayLike | None = None,
    *,
    inputs: Mapping[str, ArrayLike] | None = None,
    dtype: DTypeLike | None = None,
    size: tuple[int, int] | None = None,
    alpha: Alpha = "straight",
    bgr: bool = False,
) -> Image | NDArray[Any]:
    """Runs a pipeline on `image`. The result is an `Image` if that is one, and else an array.

    Args:
        pipeline: Pipeline text, or the same already parsed.
        image: `in`, shaped (height, width) or (height, width, 1 to 4 channels), with any strides.
        inputs: Further images, by their names in the pipeline.
        dtype: uint8, uint16, float16 or float32; by default the input's. Integers stand for 0 to 1.
        size: The width and height to work at, when there is no input.
        alpha: What the last of two or four channels of an array means.
        bgr: Whether arrays hold blue first, as in OpenCV.
    """
    named = [*([] if image is None else [("in", image)]), *(inputs or {}).items()]
    native = parsed(pipeline, inputs or ())._native
    depth = None if dtype is None else np.dtype(dtype).name
    device = device_of(each for _, each in named)
    if not any(isinstance(each, Image) for _, each in named):
        arrays = [(name, rows(each, alpha, bgr)) for name, each in named]
        return np.asarray(native.run(device, arrays, depth, size))
    images = [(name, resident(each, device, alpha, bgr)) for name, each in named]
    result = Image(_native.Image.result(native, device, images, depth, size))
    return result if isinstance(image, Image) else np.asarray(result)


def device_of(operands: Iterable[object]) -> _native.Device:
    """Where the operands that are images lie, or the chosen device if none is."""
    numbers = {each._native.device for each in operands if isinstance(each, Image)}
    if len(numbers) > 1:
        raise ValueError("the images are on different devices")
    return _native.Device(numbers.pop()) if numbers else _devices.current()


def resident(
    image: ArrayLike, device: _native.Device, alpha: Alpha = "straight", bgr: bool = False
) -> _native.Image:
    if isinstance(image, Image):
        return image._native
    return _native.Image(device, rows(image, alpha, bgr))
