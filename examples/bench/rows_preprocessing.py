"""What prepares a picture for a network or for measuring, beside CV-CUDA."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import cv2
import cvcuda_calls as calls
import numpy as np
from beside_cvcuda import NEARLY, SIZE, Filter, listed, measure
from harness import FULL_HD, Bench, Case, Row, Size, Timing, Work, check, label
from rows_photos import by_pillow

TIMES_TEXTURES = True
MEAN, DEVIATION = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]
NORMALIZE = f"normalize mean={listed(MEAN)} deviation={listed(DEVIATION)}"
IN_LEVELS = {"base": [255 * it for it in MEAN], "scale": [1 / (255 * it) for it in DEVIATION]}
MARGIN = 64
SIDE = 640


def unit(levels: Any) -> Any:
    return levels * np.float32(1 / 255)


def normalized(levels: Any) -> Any:
    return (unit(levels) - np.array(MEAN, np.float32)) / np.array(DEVIATION, np.float32)


def pad(size: Size) -> Filter:
    return Filter(
        f"pad {size[0] + 2 * MARGIN} height={size[1] + 2 * MARGIN}",
        "rgb",
        lambda it: np.pad(it, [(MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)]),
        calls.plain("copymakeborder", top=MARGIN, left=MARGIN),
        target=NEARLY,
        title=f"`pad` by {MARGIN}",
    )


def rectify(size: Size) -> Filter:
    last = np.array(size, np.float32) - 1
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * last
    page = np.array([[0.1, 0.05], [0.95, 0.1], [0.9, 0.9], [0.02, 0.97]], np.float32) * last
    matrix = cv2.getPerspectiveTransform(page, frame)
    return Filter(
        f"rectify {listed(page)} width={size[0]} height={size[1]}",
        "rgb",
        lambda it: cv2.warpPerspective(it, matrix, size),
        calls.warp(matrix),
        tolerance=1,
        title="`rectify`",
    )


def lens(size: Size) -> Iterator[Filter]:
    """The same correction from a map, and from the lens's numbers. The peer needs the map."""
    focal, (x, y), terms = size[0], np.array(size) / 2, np.array([-0.2, 0.05, 0.001, 0.001, 0])
    camera = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
    places = cv2.initUndistortRectifyMap(camera, terms, np.eye(3), camera, size, cv2.CV_32FC2)[0]

    def reference(photo: Any, *_: Any) -> Any:
        return cv2.remap(photo, places[..., 0], places[..., 1], cv2.INTER_LINEAR)

    def peer(cv: Any, result: Any, photo: Any, *_: Any) -> Work:
        import cupy

        how = cv.Interp.LINEAR, cv.Interp.NEAREST, cv.Remap.ABSOLUTE
        return partial(cv.remap_into, result, photo, calls.tensor(cupy.asarray(places)), *how)

    inputs = {"places": lambda *_: places}
    yield Filter("remap places", "rgb", reference, peer, 1, title="`remap`", inputs=inputs)
    text = f"undistort {focal},{focal},{x},{y} distortion={listed(terms)}"
    yield Filter(text, "rgb", reference, peer, 1, title="`undistort`")


def color_space(name: str, tolerance: float) -> Filter:
    def peer(cv: Any, result: Any, photo: Any) -> Work:
        floats = cv.convertto(photo, np.float32, 1 / 255)
        return calls.in_turn(
            partial(cv.convertto_into, floats, photo, 1 / 255),
            partial(cv.cvtcolor_into, result, floats, getattr(cv.ColorConversion, f"RGB2{name}")),
        )

    def reference(photo: Any) -> Any:
        return cv2.cvtColor(unit(photo), getattr(cv2, f"COLOR_RGB2{name}"))

    return Filter(f"color-space {name.lower()}", "rgb", reference, peer, tolerance)


def normalize() -> Filter:
    """The peer's keeps the type, so its pixels are first made floats."""

    def peer(cv: Any, result: Any, photo: Any) -> Work:
        floats = cv.convertto(photo, np.float32)
        return calls.in_turn(
            partial(cv.convertto_into, floats, photo),
            partial(cv.normalize_into, result, floats, **IN_LEVELS),
        )

    return Filter(NORMALIZE, "rgb", normalized, peer, 1e-5, title="`normalize` to floats")


def hue() -> Filter:
    def turned(photo: Any) -> Any:
        hsv = cv2.cvtColor(unit(photo), cv2.COLOR_RGB2HSV)
        hsv[..., 0] = (hsv[..., 0] + 45) % 360
        return cv2.convertScaleAbs(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB), alpha=255)

    return Filter("hue 45", "rgb", turned, calls.plain("adjust_hue", hue=45 / 360), 1, NEARLY)


def labels() -> Filter:
    """The peer connects no corners."""

    def reference(grey: Any) -> Any:
        from scipy import ndimage

        return ndimage.label(grey[..., 0] > 127)[0]

    def peer(cv: Any, result: Any, grey: Any) -> Work:
        import cupy

        zero, level = (cv.as_tensor(cupy.array([it], cupy.uint8), "N") for it in (0, 128))
        return partial(cv.label_into, result, src=grey, bg_label=zero, min_thresh=level)

    def other_regions(result: Any, expected: Any) -> float:
        """Its labels are in no order."""
        return abs(len(np.unique(result)) - 1 - int(expected.max()))

    text = "threshold 0.5 | label connectivity=4"
    return Filter(text, "grey", reference, peer, peers_error=other_regions)


def letterbox(bench: Bench) -> Iterator[Row]:
    """The peer's fastest way: its canvas is filled once, and its filter does not widen."""
    source, height = bench.nv12(FULL_HD), SIDE * FULL_HD[1] // FULL_HD[0]
    top = (SIDE - height) // 2
    small = by_pillow(cv2.cvtColor(source.host, cv2.COLOR_YUV2RGB_NV12), (SIDE, height), "linear")
    expected = normalized(np.pad(small, [(top, top), (0, 0), (0, 0)])).transpose(2, 0, 1)
    level = 1 / 255 / min(DEVIATION)

    text = f"resize {SIDE} height={SIDE} fit=pad filter=linear | {NORMALIZE}"
    request = {"input": source.request() | {"is_nv12": True}, "output": str(bench.result)}
    reply = bench.worker.ask("frames", text=text, to_tensor=True, **request)
    check(text, np.fromfile(bench.result, np.float32).reshape(expected.shape), expected, level)

    def peer() -> Work:
        import cupy
        import cvcuda as cv

        frame, rgb = calls.tensor(source.array), calls.tensor(cupy.empty((*FULL_HD[::-1], 3), "u1"))
        canvas, result = (cupy.zeros(expected.shape, cupy.float32) for _ in range(2))
        inside, whole, output = (
            calls.tensor(it, "NCHW") for it in (canvas[:, top : top + height], canvas, result)
        )
        resize = cv.resize_crop_convert_reformat_into
        call = calls.in_turn(
            partial(cv.cvtcolor_into, rgb, frame, cv.ColorConversion.YUV2RGB_NV12),
            partial(resize, inside, rgb, (SIDE, height), cv.Interp.LINEAR, (0, 0)),
            partial(cv.normalize_into, output, whole, **IN_LEVELS),
        )
        call()
        check("CV-CUDA's letterbox", abs(result.get() - expected).mean(), 0, 2 * level)
        return call

    dispatches = len(reply["passes_ms"])
    work = f"NV12 to a letterboxed, normalised {SIDE}x{SIDE} tensor; dispatches: {dispatches}"
    name = "CV-CUDA, three calls"
    yield Row(work, label(FULL_HD), Timing(reply["ms"]), name, bench.cuda_peer(peer), 2)


def cases(bench: Bench) -> Iterator[Case]:
    yield "letterbox", partial(letterbox, bench)
    for size in bench.sizes(SIZE):
        # OpenCV's Lab comes from a table.
        spaces = color_space("HSV", 0.01), color_space("Lab", 0.6)
        for work in pad(size), rectify(size), *lens(size), *spaces, hue(), normalize(), labels():
            yield work.text, partial(measure, bench, size, work)
