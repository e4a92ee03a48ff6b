"""The ops of a camera's pipeline from buffer to buffer beside CV-CUDA, and flow beside OpenCV."""

import functools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import cv2
import cvcuda_calls as calls
import numpy as np
from harness import FULL_HD, Bench, Case, Input, Row, Size, Timing, Work, check, label, timed
from scipy import ndimage

SIZE = (7680, 4320)
# Where both sides run at a copy's speed.
NEARLY = 0.95
MEAN, DEVIATION = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]


@dataclass(frozen=True)
class Contest:
    """`inputs` are ours, by name. The peer takes `in`, and then `theirs`."""

    title: str
    text: str
    inputs: dict[str, Input]
    expected: Any
    tolerance: float
    peer: calls.Call
    theirs: list[Input] = field(default_factory=list)
    target: float = 1


def listed(numbers: Any) -> str:
    return ",".join(map(str, np.ravel(numbers)))


def floats(bench: Bench, size: Size) -> Input:
    photo = bench.photo(size, "rgb").host
    return bench.input(f"floats-{label(size)}", lambda: photo / np.float32(255))


def pad(bench: Bench, size: Size) -> Contest:
    photo = bench.photo(size, "rgb")
    return Contest(
        "`pad` by 64, RGB",
        f"pad {size[0] + 128} height={size[1] + 128}",
        {"in": photo},
        np.pad(photo.host, ((64, 64), (64, 64), (0, 0))),
        0,
        calls.plain("copymakeborder", lambda cv: [cv.Border.CONSTANT, [0, 0, 0]], top=64, left=64),
        target=NEARLY,
    )


def rectify(bench: Bench, size: Size) -> Contest:
    photo, last = bench.photo(size, "rgb"), np.array(size, np.float32) - 1
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * last
    page = np.array([[0.1, 0.05], [0.95, 0.1], [0.9, 0.9], [0.02, 0.97]], np.float32) * last
    matrix = cv2.getPerspectiveTransform(page, frame)
    text = f"rectify {listed(page)} width={size[0]} height={size[1]}"
    expected = cv2.warpPerspective(photo.host, matrix, size)
    return Contest("`rectify`, RGB", text, {"in": photo}, expected, 1, calls.warp(matrix))


def lens(bench: Bench, size: Size, by_map: bool) -> Contest:
    photo, terms = bench.photo(size, "rgb"), np.array([-0.2, 0.05, 0.001, 0.001, 0])
    focal, (x, y) = size[0], np.array(size) / 2
    camera = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
    places = cv2.initUndistortRectifyMap(camera, terms, np.eye(3), camera, size, cv2.CV_32FC2)[0]
    given = bench.input(f"lens-{label(size)}", lambda: places)
    undistort = f"undistort {focal},{focal},{x},{y} distortion={listed(terms)}"
    return Contest(
        f"`{'remap' if by_map else 'undistort'}`, RGB",
        "remap map" if by_map else undistort,
        {"in": photo, "map": given} if by_map else {"in": photo},
        cv2.remap(photo.host, places[..., 0], places[..., 1], cv2.INTER_LINEAR),
        1,
        calls.plain("remap", lambda cv: [cv.Interp.LINEAR, cv.Interp.NEAREST, cv.Remap.ABSOLUTE]),
        [given],
    )


def space(bench: Bench, size: Size, name: str, tolerance: float) -> Contest:
    source = floats(bench, size)
    return Contest(
        f"`color-space {name.lower()}`, float RGB",
        f"color-space {name.lower()}",
        {"in": source},
        cv2.cvtColor(source.host, getattr(cv2, f"COLOR_RGB2{name}")),
        tolerance,
        calls.plain("cvtcolor", lambda cv: [getattr(cv.ColorConversion, f"RGB2{name}")]),
        target=NEARLY,
    )


def hue(bench: Bench, size: Size) -> Contest:
    hsv = cv2.cvtColor(floats(bench, size).host, cv2.COLOR_RGB2HSV)
    hsv[..., 0] = (hsv[..., 0] + 90) % 360
    expected = cv2.convertScaleAbs(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB), alpha=255)
    inputs, peer = {"in": bench.photo(size, "rgb")}, calls.plain("adjust_hue", hue=0.25)
    return Contest("`hue`, RGB", "hue 90", inputs, expected, 1, peer, target=NEARLY)


def normalize(bench: Bench, size: Size) -> Contest:
    source = floats(bench, size)
    return Contest(
        "`normalize`, float RGB",
        f"normalize {listed(MEAN)} deviation={listed(DEVIATION)}",
        {"in": source},
        (source.host - np.array(MEAN, np.float32)) / np.array(DEVIATION, np.float32),
        1e-5,
        calls.plain("normalize", lambda _: [MEAN, [1 / it for it in DEVIATION]]),
        target=NEARLY,
    )


def labels(bench: Bench, size: Size) -> Contest:
    grey = bench.photo(size, "grey").host
    mask = bench.input(f"mask-{label(size)}", lambda: (grey > 128) * np.uint8(255))

    def peer(cv: Any, result: Any, source: Any) -> Work:
        import cupy

        count = cv.as_tensor(cupy.zeros(1, cupy.int32), "N")
        background = cv.as_tensor(cupy.zeros(1, cupy.uint8), "N")
        # It numbers regions in sequence only beside their statistics, so this is less work.
        return functools.partial(
            cv.label_into, result, count, None, src=source, bg_label=background
        )

    expected = np.atleast_3d(ndimage.label(mask.host[..., 0])[0])
    return Contest("`label 4`, grey", "label 4", {"in": mask}, expected, 0, peer)


def ours(bench: Bench, text: str, inputs: dict[str, Input], like: Any) -> tuple[Timing, Any]:
    requests = {name: it.request() for name, it in inputs.items()}
    arguments = {"input": requests.pop("in"), "inputs": requests, "output": str(bench.result)}
    milliseconds = bench.worker.ask("frames", text=text, **arguments)["ms"]
    return Timing(milliseconds), np.fromfile(bench.result, like.dtype).reshape(like.shape)


def beside_cvcuda(
    bench: Bench, size: Size, make: Callable[[Bench, Size], Contest]
) -> Iterator[Row]:
    work = make(bench, size)
    timing, result = ours(bench, work.text, work.inputs, work.expected)
    check(work.text, result, work.expected, work.tolerance)

    def peer() -> Work:
        import cupy

        sources = (it.array for it in [work.inputs["in"], *work.theirs])
        return calls.prepared(work.peer, cupy.zeros(result.shape, result.dtype), *sources)

    yield Row(work.title, label(size), timing, "CV-CUDA", bench.cuda_peer(peer), work.target)


def flow(bench: Bench, size: Size) -> Iterator[Row]:
    """The photo sways by up to 20 pixels. Our error must be no more than OpenCV's."""
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    truth = np.dstack([16 * np.sin(y / 300), 12 * np.cos(x / 400)])
    second = bench.photo(size, "grey")
    places = x + truth[..., 0], y + truth[..., 1]
    moved = cv2.remap(second.host, *places, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
    first = bench.input(f"swayed-{label(size)}", lambda: np.atleast_3d(moved))
    timing, result = ours(bench, "flow next", {"in": first, "next": second}, truth)

    dis: Any = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    peer = functools.partial(dis.calc, first.host, second.host, None)
    error, allowed = (np.linalg.norm(it - truth, axis=2).mean() for it in (result, peer()))
    check("the end-point error", error, 0, allowed)
    peer_ms = timed(peer) if bench.has_peers else math.nan
    yield Row("`flow`, grey", label(size), timing, "OpenCV DIS, medium, all cores", peer_ms, 20)


CONTESTS: dict[str, Callable[[Bench, Size], Contest]] = {
    "pad": pad,
    "rectify": rectify,
    "remap": functools.partial(lens, by_map=True),
    "undistort": functools.partial(lens, by_map=False),
    "hsv": functools.partial(space, name="HSV", tolerance=0.01),
    # OpenCV's Lab comes from a table.
    "lab": functools.partial(space, name="Lab", tolerance=0.6),
    "hue": hue,
    "normalize": normalize,
    "label": labels,
}


def cases(bench: Bench) -> Iterator[Case]:
    for size in bench.sizes(FULL_HD):
        yield "flow", functools.partial(flow, bench, size)
    for size in bench.sizes(SIZE):
        for name, make in CONTESTS.items():
            yield name, functools.partial(beside_cvcuda, bench, size, make)
