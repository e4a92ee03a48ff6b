"""Pipeline text beside what OpenCV, SciPy or Pillow makes of a float32 image."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
import texelflow as tf
from numpy.testing import assert_allclose
from PIL import Image
from scipy import ndimage

CLOSE = 1e-5
LEVEL = 1 / 255
BORDERS = {
    "clamp": ("edge", cv2.BORDER_REPLICATE, "nearest"),
    "mirror": ("reflect", cv2.BORDER_REFLECT_101, "mirror"),
    "wrap": ("wrap", cv2.BORDER_WRAP, "grid-wrap"),
    "zero": ("constant", cv2.BORDER_CONSTANT, "constant"),
}
FILTERS = {
    "lanczos": Image.Resampling.LANCZOS,
    "cubic": Image.Resampling.BICUBIC,
    "linear": Image.Resampling.BILINEAR,
    "area": Image.Resampling.BOX,
    "nearest": Image.Resampling.NEAREST,
}


class Case(NamedTuple):
    text: str
    reference: Callable
    tolerance: float = CLOSE

    def check(self, image):
        got, wanted = tf.run(self.text, image), self.reference(image)
        assert got.shape == wanted.shape, (self.text, image.shape)
        assert_allclose(got, wanted, rtol=0, atol=self.tolerance, err_msg=self.text)

    def check_bytes(self, image):
        wanted = np.round(self.reference(np.float32(image / 255)).clip(0, 1) * 255)
        levels = 1 if self.tolerance else 0
        assert_allclose(tf.run(self.text, image), wanted, rtol=0, atol=levels, err_msg=self.text)


def text_of(case):
    return case.text


def by_channel(function, image):
    if image.ndim == 2:
        return np.asarray(function(image))
    return np.dstack([function(image[..., at].copy()) for at in range(image.shape[2])])


def by_pillow(function):
    return lambda image: by_channel(lambda channel: function(Image.fromarray(channel)), image)


def padded(function, radius, border):
    """The border is NumPy's, since most of OpenCV's filters refuse to wrap."""

    def reference(image):
        widths = [(radius, radius)] * 2 + [(0, 0)] * (image.ndim - 2)
        result = function(np.pad(image, widths, BORDERS[border][0]))
        return result[radius : radius + image.shape[0], radius : radius + image.shape[1]]

    return reference


def resize(width, height, name):
    reference = by_pillow(lambda image: image.resize((width, height), FILTERS[name]))
    tolerance = 0 if name == "nearest" else CLOSE
    return Case(f"resize {width} height={height} filter={name}", reference, tolerance)


def box(radius, border="clamp"):
    reference = padded(lambda image: cv2.blur(image, (2 * radius + 1,) * 2), radius, border)
    return Case(f"box {radius} border={border}", reference)


def unsharp(sigma, amount, border="clamp"):
    radius = int(np.ceil(3 * sigma))
    blur = padded(lambda it: cv2.GaussianBlur(it, (2 * radius + 1,) * 2, sigma), radius, border)
    text = f"unsharp {sigma} amount={amount} border={border}"
    return Case(text, lambda image: image + (image - blur(image)) * amount)


def bilateral(sigma, spread, border="clamp", radius=None):
    diameter = 2 * radius + 1 if radius else -1
    reach = radius or int(1.5 * sigma) + 2
    reference = padded(lambda it: cv2.bilateralFilter(it, diameter, spread, sigma), reach, border)
    given = f"radius={radius}" if radius else ""
    return Case(f"bilateral {sigma} range={spread} border={border} {given}", reference)


def morphology(op, radius, shape, border="clamp"):
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    footprint = (x * x + y * y <= radius * radius) | (shape == "square")
    function = {
        "erode": ndimage.grey_erosion,
        "dilate": ndimage.grey_dilation,
        "open": ndimage.grey_opening,
        "close": ndimage.grey_closing,
    }[op]

    def reference(image):
        mode = BORDERS[border][2]
        return by_channel(lambda channel: function(channel, footprint=footprint, mode=mode), image)

    return Case(f"{op} {radius} shape={shape} border={border}", reference, 0)


def warp(matrix, border="clamp"):
    rows = np.reshape(np.float64(matrix), (-1, 3))
    function = cv2.warpPerspective if len(rows) == 3 else cv2.warpAffine
    return Case(
        f"warp {','.join(map(str, matrix))} border={border}",
        lambda image: function(image, rows, image.shape[1::-1], borderMode=BORDERS[border][1]),
        LEVEL,
    )


def rotate(degrees, border="clamp"):
    def reference(image):
        size = np.array(image.shape[1::-1])
        matrix = cv2.getRotationMatrix2D((0, 0), -degrees, 1)
        canvas = np.ceil(abs(matrix[:, :2]) @ size).astype(int)
        matrix[:, 2] = (canvas - 1) / 2 - matrix[:, :2] @ (size - 1) / 2
        return cv2.warpAffine(image, matrix, canvas, borderMode=BORDERS[border][1])

    return Case(f"rotate {degrees} border={border}", reference, LEVEL)


PERSPECTIVE = [0.9, 0.2, -3.3, -0.1, 1.1, 4.6, 0.0004, -0.0003, 1]

# One or more of each op, quick enough for a photo.
USUAL = [
    *(resize(width, height, name) for name in FILTERS for width, height in [(50, 41), (701, 19)]),
    Case("crop 0,-3,29,20", lambda image: image[:17, :29], 0),
    Case("flip", lambda image: cv2.flip(image, 1), 0),
    Case("flip y", lambda image: cv2.flip(image, 0), 0),
    Case("rotate", lambda image: cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE), 0),
    Case("rotate 540", lambda image: cv2.rotate(image, cv2.ROTATE_180), 0),
    Case("rotate -90", lambda image: cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE), 0),
    rotate(33),
    warp(PERSPECTIVE),
    warp([1.3, 0.1, -8, 0, -0.8, 30]),
    box(2),
    box(45),
    unsharp(1, 1.5),
    bilateral(3, 0.1),
    morphology("erode", 2, "disk"),
    morphology("dilate", 9, "disk"),
    morphology("open", 1, "square"),
    morphology("close", 35, "square"),
]
