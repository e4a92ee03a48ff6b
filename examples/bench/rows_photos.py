"""8-bit photos from buffer to buffer beside CV-CUDA, checked against OpenCV and Pillow."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

import cv2
import cvcuda_calls as calls
import numpy as np
from beside_cvcuda import LAYOUTS, NEARLY, SIZE, Filter, listed, measure
from harness import CLAMP, Bench, Case, Row, Size, Timing, Work, label
from PIL import Image

TIMES_TEXTURES = True
AFFINE = [[0.98, 0.1, -40], [-0.1, 0.98, 60]]
PERSPECTIVE = [*AFFINE, [4e-6, 2e-6, 1]]


def upside_down(layout: str) -> Callable[[Bench, Size], Any]:
    return lambda bench, size: bench.photo(size, layout).host[::-1]


def per_pixel() -> Iterator[Filter]:
    for layout in "rgb", "grey":
        yield Filter("invert", layout, np.invert, calls.plain("invert"), target=NEARLY)
    curve = np.rint(255 * np.linspace(0, 1, 256) ** 0.5).astype(np.uint8)
    gamma = calls.plain("gamma_contrast", gamma=0.5)
    yield Filter("gamma 2", "rgb", lambda it: cv2.LUT(it, curve), gamma, target=NEARLY)
    flip = calls.plain("flip", flipCode=1)
    yield Filter("flip", "rgb", lambda it: cv2.flip(it, 1), flip, target=NEARLY)

    def blended(base: Any, top: Any, mask: Any) -> Any:
        share = mask / np.float32(255)
        return cv2.blendLinear(top, base, share, 1 - share)

    def composite(cv: Any, result: Any, base: Any, top: Any, mask: Any) -> Work:
        return functools.partial(cv.composite_into, result, top, base, mask)

    inputs = {"top": upside_down("rgb"), "mask": upside_down("grey")}
    yield Filter("blend top mask=mask", "rgb", blended, composite, 1, NEARLY, inputs=inputs)


def by_histogram_or_level() -> Iterator[Filter]:
    def level(kind: int) -> Callable[[Any], Any]:
        return lambda it: cv2.threshold(it, 127, 255, kind)[1]

    yield Filter("threshold 0.5", "grey", level(cv2.THRESH_BINARY), calls.threshold(127, False))
    yield Filter("threshold otsu", "grey", level(cv2.THRESH_OTSU), calls.threshold(127, True))
    yield Filter("equalize", "grey", cv2.equalizeHist, calls.plain("histogrameq"))
    yield Filter("clahe", "grey", cv2.createCLAHE(40, (8, 8)).apply, calls.plain("clahe"), 1)
    yield Filter(
        "adaptive-threshold 7",
        "grey",
        lambda it: cv2.adaptiveThreshold(it, 255, cv2.ADAPTIVE_THRESH_MEAN_C, 0, 15, 5),
        calls.plain("adaptivethreshold", max_value=255, block_size=15, c=5),
    )


def gaussian(radius: int, layout: str) -> Filter:
    sigma, sides = radius / 3, (2 * radius + 1,) * 2
    weights = cv2.getGaussianKernel(sides[0], sigma)
    return Filter(
        f"blur sigma={sigma} radius={radius}",
        layout,
        lambda it: cv2.sepFilter2D(it, -1, weights, weights, borderType=CLAMP),
        calls.bordered("gaussian", sides, (sigma, sigma)),
        tolerance=1,
        title=f"`blur`, radius {radius}",
    )


def box(radius: int) -> Filter:
    sides = (2 * radius + 1,) * 2
    peer = calls.bordered("averageblur", sides, (-1, -1))
    return Filter(f"box {radius}", "rgb", lambda it: cv2.blur(it, sides, borderType=CLAMP), peer, 1)


def laplacian() -> Filter:
    def reference(photo: Any) -> Any:
        return cv2.Laplacian(photo, -1, scale=-1, borderType=CLAMP)

    return Filter("laplacian 3", "rgb", reference, calls.bordered("laplacian", 1, -1.0))


def median(radius: int, layout: str) -> Filter:
    side, target = 2 * radius + 1, 20 if radius >= 7 else 1
    peer = calls.plain("median_blur", ksize=(side, side))
    return Filter(f"median {radius}", layout, lambda it: cv2.medianBlur(it, side), peer, 0, target)


def dilate(radius: int) -> Filter:
    square = np.ones((2 * radius + 1,) * 2, np.uint8)
    peer = calls.dilate(len(square))
    return Filter(f"dilate {radius}", "grey", lambda it: cv2.dilate(it, square), peer)


def bilateral(radius: int, layout: str) -> Filter:
    arguments = (2 * radius + 1, 25.5, 3)
    return Filter(
        f"bilateral 3 radius={radius}",
        layout,
        lambda it: cv2.bilateralFilter(it, *arguments, borderType=CLAMP),
        calls.bordered("bilateral_filter", *arguments),
        tolerance=1,
    )


def by_pillow(photo: Any, size: Size, name: str) -> Any:
    """In floats, since Pillow would round and clip 8 bits between its two passes."""
    kind = Image.Resampling[{"area": "BOX", "lanczos": "LANCZOS"}.get(name, f"BI{name.upper()}")]
    planes = [Image.fromarray(plane).convert("F").resize(size, kind) for plane in cv2.split(photo)]
    return cv2.merge([np.asarray(plane) for plane in planes])


def resize(size: Size, name: str, title: str) -> Filter:
    return Filter(
        f"resize {size[0]} height={size[1]} filter={name}",
        "rgb",
        lambda it: cv2.convertScaleAbs(np.maximum(by_pillow(it, size, name), 0)),
        calls.resize(name),
        tolerance=1,
        target=NEARLY if name == "area" else 1,
        title=f"`resize` {title}, {name}",
    )


def warp(matrix: Any, size: Size, title: str) -> Filter:
    function = cv2.warpAffine if len(matrix) == 2 else cv2.warpPerspective
    return Filter(
        f"warp {listed(matrix)}",
        "rgb",
        lambda it: function(it, np.array(matrix), size, borderMode=CLAMP),
        calls.warp(matrix),
        tolerance=1,
        title=f"`warp`, {title}",
    )


def filters(size: Size) -> Iterator[Filter]:
    yield from per_pixel()
    yield from by_histogram_or_level()
    yield from (gaussian(radius, "rgb") for radius in (2, 7, 24))
    yield from (gaussian(2, "grey"), gaussian(7, "grey"), gaussian(2, "rgba"))
    yield from (box(2), box(15), laplacian())
    yield from (median(radius, "rgb") for radius in (1, 2, 3))
    yield from (median(radius, "grey") for radius in (1, 2, 3, 7, 15))
    yield from (
        dilate(1),
        dilate(7),
        bilateral(2, "rgb"),
        bilateral(4, "rgb"),
        bilateral(4, "grey"),
    )
    for scale, name in (0.5, "area"), (0.37, "lanczos"), (0.37, "linear"), (1.5, "cubic"):
        yield resize((round(size[0] * scale), round(size[1] * scale)), name, f"by {scale}")
    yield resize((224, 224), "cubic", "to 224x224")
    yield from (warp(AFFINE, size, "affine"), warp(PERSPECTIVE, size, "perspective"))


def copy(bench: Bench, size: Size, layout: str) -> Iterator[Row]:
    peer = bench.cuda_copy(bench.photo(size, layout))
    yield Row(f"A copy, {LAYOUTS[layout]}", label(size), Timing(math.nan), "CUDA", peer, None)


def cases(bench: Bench) -> Iterator[Case]:
    for size in bench.sizes(SIZE):
        for layout in "rgb", "grey":
            yield f"copy {layout}", functools.partial(copy, bench, size, layout)
        for work in filters(size):
            yield f"{work.text} {work.layout}", functools.partial(measure, bench, size, work)
