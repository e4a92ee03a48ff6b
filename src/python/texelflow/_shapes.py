"""Shape recognition."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from . import _native
from ._image import device_of, resident


@dataclass(frozen=True)
class Shape:
    """A shape in a picture. As in OpenCV, x comes before y.

    Attributes:
        kind: "circle", "triangle", "rectangle", "octagon", or for a template "match".
        score: From 0 to 1: about the share of its outline that the picture's edges confirm.
        scale: For a match, its size over the template's.
        angle: For a match, how far the template is turned clockwise, in degrees.
        corners: For a polygon, clockwise from the top left, as `rectify` takes them.
    """

    kind: str
    bounds: tuple[int, int, int, int]
    center: tuple[float, float]
    score: float
    scale: float | None
    angle: float | None
    corners: tuple[tuple[float, float], ...] = ()


def shapes(
    image: ArrayLike,
    *,
    like: ArrayLike | None = None,
    min_size: int | None = None,
    min_score: float | None = None,
    bgr: bool = False,
) -> list[Shape]:
    """The circles, triangles, rectangles and octagons in a photo or an edge picture, best first.

    Args:
        like: A silhouette or an edge picture, whose outline to look for instead.
        min_size: Shapes that are less than so many pixels both wide and high are left out.
        min_score: Shapes that score less are left out.
        bgr: Whether arrays hold blue first, as in OpenCV.
    """
    device = device_of([image, like])
    template = None if like is None else resident(like, device, bgr=bgr)
    found = _native.shapes(resident(image, device, bgr=bgr), template, min_size, min_score)
    return [
        Shape(kind, bounds, center, score, scale, angle, tuple(corners))
        for kind, bounds, center, score, scale, angle, corners in found
    ]
