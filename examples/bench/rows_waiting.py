"""What a user waits for: NumPy to NumPy, raw video through pipes, and a dragged slider."""

import functools
import math
import statistics
import subprocess
import time
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from harness import (
    CLAMP,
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
)

MAIN_JOB = "blur sigma=1.4 | sobel | invert"
FRAME_BUDGET_MS = 5
CLIP_FRAMES = 10
COLD_CACHE = {"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"}


def blurred(photo: Any, sigma: float) -> Any:
    side = 2 * math.ceil(3 * sigma) + 1
    return cv2.GaussianBlur(photo, (side, side), sigma, borderType=CLAMP)


def main_job(photo: Any) -> Any:
    """In floats, and not clamped."""
    soft = blurred(photo.astype(np.float32), 1.4)
    gx, gy = (cv2.Sobel(soft, -1, dx, 1 - dx, borderType=CLAMP) for dx in (1, 0))
    return 255 - np.hypot(gx, gy)


def from_numpy(text: str, photo: Any, expected: Any) -> Timing:
    import texelflow

    check(text, texelflow.run(text, photo), expected, 1)
    return Timing(timed(lambda: texelflow.run(text, photo)))


def numpy_blur(bench: Bench, size: Size, target: float) -> Iterator[Row]:
    photo = bench.photo(size, "rgb").host
    ours = from_numpy("blur 2", photo, blurred(photo.astype(np.float32), 2))
    peer = timed(lambda: blurred(photo, 2)) if bench.has_peers else math.nan
    name = f"OpenCV, {cv2.getNumThreads()} threads"
    yield Row("NumPy to NumPy, `blur 2`, RGB", label(size), ours, name, peer, target)


def numpy_halving(bench: Bench) -> Iterator[Row]:
    photo = bench.photo(FULL_HD, "rgb").host
    expected = cv2.resize(photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    ours = from_numpy("resize scale=0.5 filter=area", photo, expected)

    def trip() -> Work:
        import torch

        return lambda: torch.from_numpy(photo).cuda().cpu().numpy()

    work, peer = "NumPy to NumPy, halving by area, RGB", "PyTorch, only up and down"
    yield Row(work, label(FULL_HD), ours, peer, bench.cuda_peer(trip), 1)


def raw_video(bench: Bench) -> Iterator[Row]:
    frame = bench.nv12(FULL_HD).host
    clip = bench.input("clip", lambda: np.stack([frame] * CLIP_FRAMES))
    command = f'"$0" run - -o - --raw {label(FULL_HD)}:nv12 -p "{MAIN_JOB}"'

    def shell(script: str) -> float:
        start = time.perf_counter()
        arguments = [bench.worker.command, clip.path, bench.result]
        subprocess.run(["bash", "-eo", "pipefail", "-c", script, *arguments], check=True)
        return (time.perf_counter() - start) * 1e3

    def frame_ms(script: str, few: int = 2, many: int = 42) -> float:
        """The difference of two lengths leaves out the start."""
        runs = [
            [shell(script.format(frames='"$1" ' * it, results='"$2" ' * it)) for it in (few, many)]
            for _ in range(3)
        ]
        return statistics.median(long - short for short, long in runs) / (many - few) / CLIP_FRAMES

    shell(f'{command} <"$1" >"$2"')
    expected = main_job(cv2.cvtColor(frame, cv2.COLOR_YUV2RGB_NV12))
    frames = np.fromfile(bench.result, np.uint8).reshape(CLIP_FRAMES, *FULL_HD[::-1], -1)
    # OpenCV rounds RGB to levels, and Sobel amplifies that.
    check(MAIN_JOB, frames[..., :3], expected.clip(0, 255), 4)

    ours = Timing(frame_ms(f"cat {{frames}} | {command} | cat >/dev/null"))
    both_ways = "cat {frames} | cat >/dev/null & cat {results} | cat >/dev/null; wait"
    peer = frame_ms(both_ways) if bench.has_peers else math.nan
    work = "A frame of NV12 through `run --raw` and pipes"
    yield Row(work, label(FULL_HD), ours, "`cat`, the same bytes", peer, 1 / 1.25)


def slider(bench: Bench) -> Iterator[Row]:
    source, values = bench.photo(FULL_HD, "rgb"), np.linspace(0.5, 20, 180).tolist()
    reply = Worker(bench.worker.path, **COLD_CACHE).ask(
        "slider",
        text=f"blur {values[0]}",
        parameter="blur.sigma",
        values=values,
        input=source.request(),
        output=str(bench.result),
    )
    result = np.fromfile(bench.result, np.uint8).reshape(source.host.shape)
    check("the slider", result, blurred(source.host.astype(np.float32), values[-1]), 1)
    work = "The worst frame while `blur.sigma` goes from 0.5 to 20"
    yield Row(work, label(FULL_HD), Timing(reply["ms"]), "the budget", FRAME_BUDGET_MS, 1)


def cases(bench: Bench) -> Iterator[Case]:
    for size, target in ((640, 480), 1), (FULL_HD, 1.5), ((4000, 3000), 1.5):
        yield f"numpy blur {label(size)}", functools.partial(numpy_blur, bench, size, target)
    yield "numpy halving", functools.partial(numpy_halving, bench)
    yield "raw video", functools.partial(raw_video, bench)
    yield "slider", functools.partial(slider, bench)
