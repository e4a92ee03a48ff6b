"""Canny, the median and connected components, with the data already on the card."""

import ctypes
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cupy as cp
import cv2
import npp
import numpy as np
from cupyx.scipy import ndimage
from harness import Bench, Input, Row, Size, check, label, timed

SCENE = Path(__file__).parents[2] / "assets" / "scene.jpg"
LOW, HIGH = 50, 150


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        yield canny(bench, size)
        for radius, target in ((1, 1), (2, 1.5)):
            yield median(bench, bench.noise(size, "float32"), label(size), radius, target)
        yield components(bench, size)


def photo(size: Size) -> Any:
    """The project's picture in 8-bit grey, repeated to fill the size."""
    tile: Any = cv2.imread(str(SCENE), cv2.IMREAD_GRAYSCALE)
    repeats = (size[1] // tile.shape[0] + 1, size[0] // tile.shape[1] + 1)
    return cp.asarray(np.tile(tile, repeats)[: size[1], : size[0], None].copy())


def canny(bench: Bench, size: Size) -> Row:
    source = bench.input(f"photo-{label(size)}", lambda: photo(size))
    ours, result = bench.pipeline(f"canny {LOW} high={HIGH}", source)
    expected = cv2.Canny(source.array.get(), LOW, HIGH)
    check("canny", result[..., 0], cp.asarray(expected), 0)

    needed = ctypes.c_int()
    npp.library().nppiFilterCannyBorderGetBufferSize(npp.Pair(*size), ctypes.byref(needed))
    scratch = cp.empty(needed.value, cp.uint8)
    choices = (npp.FILTER_SOBEL, npp.MASK_3X3, LOW, HIGH, npp.NORM_L1)
    name, last = "CannyBorder_8u_C1R", npp.pointer(scratch)
    peer = timed(npp.bordered(name, source.array, result, *choices, last=last))
    work = f"Canny, 8-bit grey, {np.mean(expected > 0):.1%} edges"
    return Row(work, label(size), ours, f"NPP, {float((result > 0).mean()):.1%} edges", peer, 1 / 2)


def median(bench: Bench, source: Input, size: str, radius: int, target: float) -> Row:
    side = 2 * radius + 1
    ours, result = bench.pipeline(f"median {radius}", source)
    check(f"median {radius}", result, cp.asarray(cv2.medianBlur(source.array.get(), side)), 0)

    whole, window = npp.Pair(*source.array.shape[1::-1]), npp.Pair(side, side)
    needed = ctypes.c_uint()
    measure = npp.library().nppiFilterMedianBorderGetBufferSize_32f_C4R_Ctx
    measure(whole, window, ctypes.byref(needed), npp.BORDER_REPLICATE, npp.context())
    scratch = cp.empty(max(needed.value, 1), cp.uint8)
    choices = (window, npp.Pair(radius, radius), npp.pointer(scratch))
    peer = timed(npp.bordered("MedianBorder_32f_C4R", source.array, result, *choices))
    return Row(f"Median {side}x{side}", size, ours, "NPP", peer, target)


def components(bench: Bench, size: Size) -> Row:
    """We also measure every region and read the numbers back. The peer only labels."""
    source = bench.input(f"mask-{label(size)}", lambda: (photo(size) > 127).astype(cp.uint8))
    ours = bench.ask("regions", input=source.request(), min_area=0)
    mask, around = source.array[..., 0], np.ones((3, 3))
    labels, count = ndimage.label(mask, around)
    if ours["areas"] != np.bincount(labels.get().ravel())[1:].tolist():
        raise AssertionError("the regions differ from those of CuPy")
    peer = timed(lambda: ndimage.label(mask, around, labels))
    return Row(f"Connected components, {count} regions", label(size), ours["ms"], "CuPy", peer, 3)
