"""Checks that ten times the files take at most ten times as long, in the same memory.

It needs no GPU: `python3 examples/bench/scaling.py target/release/texelflow`.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

PIPELINE = "blur 1 | sobel | invert"
SCENE = Path(__file__).parents[2] / "assets/scene.jpg"
SAME_MEMORY = 1.25


def measure(command: Path, photo: Path, files: int) -> tuple[float, float]:
    """Seconds and peak megabytes for a folder of this many copies of a photo."""
    inputs, outputs = (photo.parent / f"{name}-{files}" for name in ("in", "out"))
    inputs.mkdir()
    for index in range(files):
        (inputs / f"{index}.jpg").hardlink_to(photo)
    start = time.perf_counter()
    process = subprocess.Popen([command, "run", inputs, "-o", outputs, "-p", PIPELINE])
    _, status, usage = os.wait4(process.pid, 0)
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1024
    if status != 0 or len(list(outputs.iterdir())) != files:
        raise SystemExit(f"the batch of {files} files failed")
    processor = usage.ru_utime + usage.ru_stime
    print(f"{files:6} files {seconds:8.2f} s {processor:8.2f} s of CPU {megabytes:6.0f} MB")
    return seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the built `texelflow`")
    parser.add_argument("files", type=int, nargs="?", default=200, help="in the smaller batch")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder, "photo.jpg")
        shrink: list[str | Path] = ["run", SCENE, "-o", photo, "-p", "resize width=480"]
        subprocess.run([arguments.command, *shrink], check=True)
        few, many = (measure(arguments.command, photo, arguments.files * n) for n in (1, 10))
    longer, larger = many[0] / few[0], many[1] / few[1]
    print(f"{longer:.1f} times as long, in {larger:.2f} times the memory")
    if longer > 10 or larger > SAME_MEMORY:
        raise SystemExit("the batch does not scale")


if __name__ == "__main__":
    main()
