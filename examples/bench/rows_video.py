"""Video files through the command, beside ffmpeg's own transcode with the same encoder settings.

`ANIME4K` names the `glsl` folder of bloc97/Anime4K, for the rows that run its upscalers.
"""

import functools
import math
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from harness import FULL_HD, SCENE, Bench, Case, Row, Timing, alternated, check, label
from rows_waiting import MAIN_JOB, main_job

FRAMES = 600
SHOT_FRAMES = 50
RUNS = 5
FFMPEG = ["ffmpeg", "-v", "error", "-y"]
X264 = ["-c:v", "libx264", "-crf", "20"]
BT709_LUMA = (0.2126, 0.7152, 0.0722)


def ffmpeg(*words: str | Path) -> bytes:
    return subprocess.check_output([*FFMPEG, *words])


def wall_ms(*words: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(words, check=True)
    return (time.perf_counter() - start) * 1e3


def clip(bench: Bench) -> Path:
    """A pan across the project's picture, with light grain, again and again."""
    path, (width, height) = bench.folder / "clip.mp4", FULL_HD
    if not path.exists():
        pan = f"crop={width}:{height}:n:n/2,noise=alls=4:allf=t"
        still = f"scale=2700:1800:out_color_matrix=bt709,format=yuv420p,loop={SHOT_FRAMES - 1}:1"
        shot = bench.folder / "shot.mp4"
        ffmpeg("-i", SCENE, "-vf", f"{still},{pan}", "-colorspace", "bt709", *X264, shot)
        ffmpeg("-stream_loop", str(FRAMES // SHOT_FRAMES - 1), "-i", shot, "-c", "copy", path)
    return path


def first_frame(path: Path, pixel_format: str) -> Any:
    frame = ffmpeg("-i", path, "-frames:v", "1", "-pix_fmt", pixel_format, "-f", "rawvideo", "-")
    return np.frombuffer(frame, np.uint8).reshape(*FULL_HD[::-1], -1)


def transcode(bench: Bench) -> Iterator[Row]:
    """The peer codes the input and ours the result, so the time of x264 differs with the job."""
    source, result = clip(bench), bench.folder / "result.mp4"
    by_ffmpeg = functools.partial(wall_ms, *FFMPEG, "-i", source, *X264, result)
    peer, ours = alternated(
        RUNS,
        by_ffmpeg if bench.has_peers else lambda: math.nan,
        lambda: wall_ms(bench.worker.command, "run", source, "-o", result, "-p", MAIN_JOB),
    )
    sums = ffmpeg("-i", result, "-c", "copy", "-f", "framecrc", "-")
    check("the count of frames", np.array(sums.count(b"\n0,")), FRAMES, 0)
    luma = (main_job(first_frame(source, "rgb24")) @ BT709_LUMA).clip(0, 255)
    check("the first frame", abs(first_frame(result, "gray")[..., 0] - luma).mean(), 0, 3)
    work = f"{FRAMES} frames from H.264 to H.264: `{MAIN_JOB}`"
    yield Row(work, label(FULL_HD), Timing(ours), "ffmpeg, no filter", peer, 1 / 1.15)


def anime4k(bench: Bench, shader: Path) -> Iterator[Row]:
    """Frames on the card, since no encoder would keep up."""
    photo = bench.photo(FULL_HD, "rgb")
    request = {"input": photo.request(), "output": str(bench.result)}
    ours = Timing(bench.worker.ask("pipeline", text=f"shader '{shader}' scale=2", **request)["ms"])
    large = np.fromfile(bench.result, np.uint8).reshape(2 * FULL_HD[1], 2 * FULL_HD[0], -1)
    halved = cv2.resize(large[..., :3], FULL_HD, interpolation=cv2.INTER_AREA)
    check(shader.stem, np.array(cv2.absdiff(halved, photo.host).mean()), 0, 2)
    work = f"{shader.stem}: {1e3 / ours.ms:.0f} frames a second"
    yield Row(work, label(FULL_HD), ours, "", math.nan, None)


def cases(bench: Bench) -> Iterator[Case]:
    yield "video file", functools.partial(transcode, bench)
    if folder := os.environ.get("ANIME4K"):
        for size in ("S", "M", "L", "VL", "UL"):
            shader = Path(folder, "Upscale", f"Anime4K_Upscale_CNN_x2_{size}.glsl")
            yield shader.stem, functools.partial(anime4k, bench, shader)
