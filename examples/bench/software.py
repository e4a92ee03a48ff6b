"""The main job from file to file where there is no GPU: beside its peers, and on huge images.

It needs ImageMagick, libvips and pyvips: `python3 software.py target/release/texelflow`.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pyvips

PIPELINE = "blur sigma=1.4 | sobel | invert"
MAGICK = "-blur 5x1.4 -define morphology:compose=Lighten -morphology Convolve Sobel:> -negate"
SCENE = Path(__file__).parents[2] / "assets/scene.jpg"
RUNS = 5
HALO = 6


def execute(command: Sequence[str | Path]) -> int:
    """Runs a command, and gives its peak resident bytes."""
    _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return usage.ru_maxrss * 1024


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def make_photo(path: Path, width: int, height: int) -> None:
    scene = pyvips.Image.new_from_file(str(SCENE))
    repeated = scene.replicate(width // scene.width + 1, height // scene.height + 1)
    repeated.crop(0, 0, width, height).write_to_file(str(path), Q=90)


def check(photo: Path, result: Path) -> None:
    """The last rows, which cross every column of tiles, must be within a level of OpenCV's."""

    def last_rows(path: Path) -> Any:
        image = pyvips.Image.new_from_file(str(path), access="sequential")
        return image.crop(0, image.height - 1100, image.width, 1100).numpy().astype(np.float32)

    clamp = cv2.BORDER_REPLICATE
    soft = cv2.GaussianBlur(last_rows(photo), (11, 11), 1.4, borderType=clamp)
    gx, gy = (cv2.Sobel(soft, -1, dx, 1 - dx, borderType=clamp) for dx in (1, 0))
    error = np.abs(last_rows(result) - (255 - np.hypot(gx, gy)).clip(0, 255))[HALO:].max()
    if error > 1:
        raise SystemExit(f"{result.name} is {error} levels off")


def beside_peers(command: Path, folder: Path) -> None:
    photo, jpeg, png = folder / "photo.jpg", folder / "edges.jpg", folder / "edges.png"
    make_photo(photo, 4000, 3000)
    execute([command, "run", photo, "-o", png, "-p", PIPELINE])
    check(photo, png)

    def by_vips() -> None:
        image = pyvips.Image.new_from_file(str(photo), access="sequential")
        image.gaussblur(1.4).sobel().invert().write_to_file(str(jpeg), Q=90)

    contenders: dict[str, Callable[[], object]] = {
        "texelflow": lambda: execute([command, "run", photo, "-o", jpeg, "-p", PIPELINE]),
        "ImageMagick": lambda: execute(["convert", photo, *MAGICK.split(), jpeg]),
        "libvips": by_vips,
    }
    for name, work in contenders.items():
        print(f"| {name} | {statistics.median(seconds(work) for _ in range(RUNS)):.2f} s |")


def huge(command: Path, folder: Path, width: int, height: int) -> None:
    photo, png = folder / "huge.jpg", folder / "huge.png"
    make_photo(photo, width, height)
    start = time.perf_counter()
    peak = execute([command, "run", photo, "-o", png, "-p", PIPELINE])
    took, bound = time.perf_counter() - start, 3 * 3 * width * height + 1e9
    check(photo, png)
    print(f"| {width}x{height} | {took:.1f} s | {peak / 1e9:.2f} GB | {bound / 1e9:.2f} GB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the built `texelflow`")
    command = parser.parse_args().command
    pyvips.cache_set_max(0)
    with tempfile.TemporaryDirectory() as folder:
        beside_peers(command, Path(folder))
        print("\n| Size | Time | Peak memory | Three times the pixels, plus 1 GB |")
        huge(command, Path(folder), 30_000, 2_000)
        huge(command, Path(folder), 20_000, 20_000)


if __name__ == "__main__":
    main()
