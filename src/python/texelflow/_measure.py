"""Numbers from images. Only the numbers come back from the GPU."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._image import device_of, resident


@dataclass(frozen=True)
class Stats:
    """Of one channel's finite samples, where 1 is an integer's full scale."""

    min: float
    max: float
    mean: float
    deviation: float


@dataclass(frozen=True)
class Region:
    """An 8-connected set of pixels. As in OpenCV, x comes before y."""

    area: int
    bounds: tuple[int, int, int, int]
    center: tuple[float, float]
    mean: float
    mean_rgba: tuple[float, ...]
    hu: tuple[float, ...]


def stats(image: ArrayLike) -> list[Stats]:
    """A summary of each channel."""
    return [Stats(*each) for each in _native.stats(resident(image, device_of([image])))]


def histogram(image: ArrayLike, bins: int = 256) -> NDArray[np.int64]:
    """Counts shaped (channels, bins). The bins span an integer's range, or 0 to 1."""
    return np.array(_native.histogram(resident(image, device_of([image])), bins), np.int64)


def regions(
    mask: ArrayLike, *, original: ArrayLike | None = None, min_area: int = 0, bgr: bool = False
) -> list[Region]:
    """The regions of pixels above 0, in the order that `scipy.ndimage.label` numbers them.

    Args:
        original: The image that the means are taken from; by default the mask.
        min_area: Smaller regions are left out.
        bgr: Whether arrays hold blue first, as in OpenCV.
    """
    device = device_of([mask, original])
    bits = resident(mask, device, bgr=bgr)
    colours = bits if original is None else resident(original, device, bgr=bgr)
    return [
        Region(area, bounds, center, mean, tuple(mean_rgba), tuple(hu))
        for area, bounds, center, mean, mean_rgba, hu in _native.regions(bits, colours, min_area)
    ]
