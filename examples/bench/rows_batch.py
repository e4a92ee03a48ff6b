"""A folder of photos from JPEG to JPEG through the command, beside OpenCV on all cores.

Our time is the whole command's, with its start and its context. OpenCV's processes are up before
its clock starts.
"""

import math
import multiprocessing
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from harness import CLAMP, Bench, Case, Row, Worker, label
from rows_filters import LUMA, SIX_OPS

FILES = 200
SCENES = 8
SIZE = (4000, 3000)
RUNS = 3
PIPELINE = f"resize scale=0.5 filter=area | unsharp sigma=1 amount=1 | {SIX_OPS}"
QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 90]


def cases(bench: Bench) -> Iterator[Case]:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    yield "batch", lambda: measure(bench)
    cv2.setNumThreads(threads)


def measure(bench: Bench) -> Iterator[Row]:
    photos, ours, theirs = (bench.folder / name for name in ("photos", "ours", "theirs"))
    cores = len(os.sched_getaffinity(0))
    with multiprocessing.get_context("fork").Pool(cores) as pool:
        photos.mkdir()
        for scene, jpeg in enumerate(pool.map(photograph, range(SCENES))):
            for index in range(scene, FILES, SCENES):
                (photos / f"{index}.jpg").write_bytes(jpeg)
        pairs = [(photo, theirs / photo.name) for photo in photos.iterdir()]
        peer_ms = math.nan
        if bench.has_peers:
            peer_ms = timed_into(theirs, lambda: pool.starmap(by_opencv, pairs, chunksize=1))

    def by_command(build: Worker) -> float:
        command: list[str | Path] = [build.command, "run", photos, "-o", ours, "-p", PIPELINE]
        return timed_into(ours, lambda: subprocess.run(command, check=True))

    timing = bench.on_each_build(by_command)
    for scene in range(SCENES):
        photo = read(photos / f"{scene}.jpg").astype(np.float32)
        _, exact = cv2.imencode(".jpg", filtered(photo), QUALITY)
        check_scene(ours, scene, cv2.imdecode(exact, cv2.IMREAD_COLOR), 0.25)
        if bench.has_peers:
            # OpenCV rounds to 8 bits after resizing, and the later ops amplify that.
            check_scene(theirs, scene, cv2.imdecode(exact, cv2.IMREAD_COLOR), 4)
    work = f"{FILES} JPEGs: resize, unsharp, six-op chain"
    yield Row(work, label(SIZE), timing, f"OpenCV, {cores} cores", peer_ms, 2)


def photograph(seed: int) -> bytes:
    """Detail at every scale, sharp edges and grain: about 3 MB, as from a phone."""
    random = np.random.default_rng(seed)
    scene: Any = np.full((3, 4, 3), 128, np.float32)
    for step in (512, 256, 128, 64, 32, 16, 8, 4, 2):
        scene = cv2.resize(scene, (SIZE[0] // step, SIZE[1] // step), interpolation=cv2.INTER_CUBIC)
        scene += random.standard_normal(scene.shape, np.float32) * step**0.5
    scene = cv2.resize(scene, SIZE, interpolation=cv2.INTER_CUBIC)
    for x, y, side in random.integers(0, [*SIZE, 600], (200, 3)):
        scene[y : y + side, x : x + side] += random.uniform(-40, 40, 3).astype(np.float32)
    scene += random.standard_normal((SIZE[1], SIZE[0], 1), np.float32) * 3
    return cv2.imencode(".jpg", scene.clip(0, 255).astype(np.uint8), QUALITY)[1].tobytes()


def read(path: Path) -> Any:
    return cv2.imread(str(path))


def by_opencv(photo: Path, output: Path) -> None:
    cv2.imwrite(str(output), filtered(read(photo)), QUALITY)


def filtered(bgr: Any) -> Any:
    """The pipeline on levels from 0 to 255, in place, with the linear steps folded together."""
    image = cv2.resize(bgr, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32)
    other = cv2.GaussianBlur(image, (7, 7), 1, borderType=CLAMP)
    cv2.addWeighted(image, 2 * 1.2 / 255, other, -1.2 / 255, -0.1, dst=image)
    cv2.transform(image, 1.3 * np.eye(3) - 0.3 * np.array([LUMA[::-1]] * 3), dst=other)
    cv2.threshold(other, 0, 0, cv2.THRESH_TOZERO, dst=other)
    cv2.pow(other, 0.8, dst=other)
    cv2.GaussianBlur(other, (5, 5), 0.667, dst=image, borderType=CLAMP)
    cv2.Sobel(image, -1, 1, 0, dst=other, borderType=CLAMP)
    cv2.magnitude(other, cv2.Sobel(image, -1, 0, 1, borderType=CLAMP), image)
    return cv2.bitwise_not(cv2.convertScaleAbs(image, alpha=255))


def timed_into(folder: Path, work: Callable[[], object]) -> float:
    """Median milliseconds to fill an empty folder."""

    def once() -> float:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1e3

    return statistics.median(once() for _ in range(RUNS))


def check_scene(folder: Path, scene: int, expected: Any, mean_levels: float) -> None:
    copies = {(folder / f"{index}.jpg").read_bytes() for index in range(scene, FILES, SCENES)}
    error = cv2.absdiff(read(folder / f"{scene}.jpg"), expected).mean()
    if len(copies) > 1 or error > mean_levels:
        raise AssertionError(f"{folder.name}: {len(copies)} results, {error} levels off on average")
