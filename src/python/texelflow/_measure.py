"""Numbers from images. Only the numbers come back from the GPU."""

import math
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
    """An 8-connected set of pixels, or those of one `label`. As in OpenCV, x comes before y.

    The perimeter, the long and the short axis and the orientation are scikit-image's.
    """

    area: int
    bounds: tuple[int, int, int, int]
    center: tuple[float, float]
    mean: float
    mean_rgba: tuple[float, ...]
    hu: tuple[float, ...]
    perimeter: float = math.nan
    axes: tuple[float, float] = (math.nan, math.nan)
    orientation: float = math.nan
    label: int | None = None


@dataclass(frozen=True)
class Corner:
    """A pixel that is good to track. Its score is a share of the strongest pixel's strength."""

    x: int
    y: int
    score: float


def stats(image: ArrayLike, *, data: bool = False) -> list[Stats]:
    """A summary of each channel, or of each band of `data` in its own numbers."""
    return [Stats(*each) for each in _native.stats(resident(image, device_of([image]), data=data))]


def histogram(image: ArrayLike, bins: int = 256, *, data: bool = False) -> NDArray[np.int64]:
    """Counts shaped (channels, bins). The bins span an integer's range, or 0 to 1.

    For `data` they span the samples, from the least to the greatest.
    """
    held = resident(image, device_of([image]), data=data)
    return np.array(_native.histogram(held, bins), np.int64)


def regions(
    mask: ArrayLike,
    *,
    original: ArrayLike | None = None,
    min_area: int = 0,
    bgr: bool = False,
    labels: bool = False,
    data: bool = False,
) -> list[Region]:
    """The regions of pixels above 0, in the order that `scipy.ndimage.label` numbers them.

    Args:
        original: The image that the means are taken from; by default the mask.
        min_area: Smaller regions are left out.
        bgr: Whether arrays hold blue first, as in OpenCV.
        labels: Whether `mask` holds labels. A region is then all the pixels of one label.
        data: Whether arrays are data, so that the means are in their own numbers.
    """
    device = device_of([mask, original])
    bits = resident(mask, device, bgr=bgr, data=data)
    colours = bits if original is None else resident(original, device, bgr=bgr, data=data)
    found = _native.regions(bits, colours, min_area, labels)
    return [
        Region(area, bounds, center, mean, tuple(rgba), tuple(hu), length, axes, angle, label)
        for area, bounds, center, mean, rgba, hu, (length, axes, angle), label in found
    ]


def corners(
    image: ArrayLike,
    *,
    count: int = 1000,
    spacing: float = 10,
    min_score: float = 0.01,
    bgr: bool = False,
) -> list[Corner]:
    """The corners that `cv2.goodFeaturesToTrack` finds, best first.

    Args:
        count: The most corners.
        spacing: The least distance between two of them, in pixels.
        min_score: A corner must score more than this.
        bgr: Whether arrays hold blue first, as in OpenCV.
    """
    held = resident(image, device_of([image]), bgr=bgr)
    return [Corner(*each) for each in _native.corners(held, count, spacing, min_score)]
