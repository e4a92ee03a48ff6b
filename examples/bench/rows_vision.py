"""Canny, the median, connected components and optical flow, with the data already on the card."""

import ctypes
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import cupy as cp
import cv2
import npp
import numpy as np
from cupyx.scipy import ndimage
from harness import (
    FULL_HD,
    Bench,
    Case,
    Row,
    Size,
    Timing,
    Work,
    Worker,
    check,
    label,
    timed,
    unsteady_rounds,
)

LOW, HIGH = 50, 150


def cases(bench: Bench) -> Iterator[Case]:
    for size in bench.sizes((8192, 8192), FULL_HD):
        yield "canny", partial(canny, bench, size)
        for radius, target in ((1, 1), (2, 1.5)):
            yield f"median {radius}", partial(median, bench, size, radius, target)
        yield "components", partial(components, bench, size)
    for size in bench.sizes(FULL_HD):
        yield "flow", partial(flow, bench, size)


def canny(bench: Bench, size: Size) -> Iterator[Row]:
    source = bench.photo(size, "grey")
    ours, result = bench.pipeline(f"canny {LOW} high={HIGH}", source)
    expected = cv2.Canny(source.host, LOW, HIGH)
    check("canny", result[..., 0], cp.asarray(expected), 0)

    def by_npp() -> Work:
        needed = ctypes.c_int()
        npp.library().nppiFilterCannyBorderGetBufferSize(npp.Pair(*size), ctypes.byref(needed))
        choices = (npp.FILTER_SOBEL, npp.MASK_3X3, LOW, HIGH, npp.NORM_L1)
        scratch = cp.empty(needed.value, cp.uint8)
        return npp.bordered("CannyBorder_8u_C1R", source.array, result, *choices, last=scratch)

    peer = bench.cuda_peer(by_npp)
    name = f"NPP, {float((result > 0).mean()):.1%} edges" if bench.has_peers else "NPP"
    work = f"Canny, 8-bit grey, {np.mean(expected > 0):.1%} edges"
    yield Row(work, label(size), ours, name, peer, 1 / 2)


def median(bench: Bench, size: Size, radius: int, target: float) -> Iterator[Row]:
    source, side = bench.noise(size, "float32"), 2 * radius + 1
    ours, result = bench.pipeline(f"median {radius}", source)
    check(f"median {radius}", result, cp.asarray(cv2.medianBlur(source.host, side)), 0)

    def by_npp() -> Work:
        window, needed = npp.Pair(side, side), ctypes.c_uint()
        measure = npp.library().nppiFilterMedianBorderGetBufferSize_32f_C4R_Ctx
        measure(npp.Pair(*size), window, ctypes.byref(needed), npp.BORDER_REPLICATE, npp.context())
        choices = (window, npp.Pair(radius, radius), cp.empty(max(needed.value, 1), cp.uint8))
        return npp.bordered("MedianBorder_32f_C4R", source.array, result, *choices)

    yield Row(f"Median {side}x{side}", label(size), ours, "NPP", bench.cuda_peer(by_npp), target)


def components(bench: Bench, size: Size) -> Iterator[Row]:
    """We also measure every region and read the numbers back. The peer only labels."""
    grey = bench.photo(size, "grey").host
    source = bench.input(f"mask-{label(size)}", lambda: (grey > 127).astype(np.uint8))
    mask, around = source.array[..., 0], np.ones((3, 3))
    labels, count = ndimage.label(mask, around)
    areas = np.bincount(labels.get().ravel())[1:].tolist()

    def checked(build: Worker) -> float:
        reply = build.ask("regions", input=source.request(), min_area=0)
        if reply["areas"] != areas:
            raise AssertionError("the regions differ from those of CuPy")
        return float(reply["ms"])

    ours = bench.on_each_build(checked, unsteady_rounds(size))
    peer = bench.cuda_peer(lambda: partial(ndimage.label, mask, around, labels))
    yield Row(f"Connected components, {count} regions", label(size), ours, "CuPy", peer, 3)


def flow(bench: Bench, size: Size) -> Iterator[Row]:
    """The photo sways by up to 20 pixels. Our error must be no more than OpenCV's."""
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    truth = np.dstack([16 * np.sin(y / 300), 12 * np.cos(x / 400)])
    second = bench.photo(size, "grey")
    places = x + truth[..., 0], y + truth[..., 1]
    moved = cv2.remap(second.host, *places, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
    first = bench.input(f"swayed-{label(size)}", lambda: np.atleast_3d(moved))
    inputs = {"input": first.request(), "inputs": {"next": second.request()}}
    reply = bench.worker.ask("frames", text="flow next", output=str(bench.result), **inputs)
    result = np.fromfile(bench.result, np.float32).reshape(truth.shape)

    dis: Any = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    peer = partial(dis.calc, first.host, second.host, None)
    error, allowed = (np.linalg.norm(it - truth, axis=2).mean() for it in (result, peer()))
    check("the end-point error", error, 0, allowed)
    peer_ms = timed(peer) if bench.has_peers else math.nan
    name = "OpenCV DIS, medium, all cores"
    yield Row("`flow`, grey", label(size), Timing(reply["ms"]), name, peer_ms, 20)
