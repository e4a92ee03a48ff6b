"""Times pipelines at several sizes, or under other tile shapes. It checks no results.

With no options it prints the sweep in docs/performance.md. To choose a tile shape:

sweep.py WORKER -p sobel -p "blur 2" -t '{}' -t '{"wide_block": [1, 8]}' -s 8191x8191
"""

import argparse
import json
import tempfile
from pathlib import Path

from harness import Bench, Size, label
from rows_filters import SIX_OPS

SIZES = [(8192, 8192), (8191, 8193), (1920, 1080), (1921, 1079)]
RADII = [1, 2, 3, 6, 7, 8, 9, 16, 17, 23, 24, 25, 48, 100]
PIPELINES = [f"blur sigma={radius / 3:.3g} radius={radius}" for radius in RADII]
PIPELINES += ["invert", "sobel", "8-bit:sobel", "laplacian", "median 1", "median 2"]
PIPELINES += [SIX_OPS.replace("radius=2", f"radius={radius}") for radius in (1, 2, 3)]


def parse_size(text: str) -> Size:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", type=Path, help="the built `bench` example")
    parser.add_argument("-p", "--pipeline", action="append", help="pipeline text, or 8-bit:TEXT")
    parser.add_argument("-t", "--tuning", action="append", type=json.loads, help="JSON overrides")
    parser.add_argument("-s", "--size", action="append", type=parse_size)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.worker.resolve(), Path(folder), arguments.size or SIZES)
        for tuning in arguments.tuning or [{}]:
            bench.ask("open", tuning=tuning)
            print(f"\nMilliseconds on {bench.device['renderer']}, with {json.dumps(tuning)}\n")
            print_line(["Pipeline", "Dispatches", *map(label, bench.sizes)])
            print_line(["---"] + ["--:"] * (1 + len(bench.sizes)))
            for text in arguments.pipeline or PIPELINES:
                print_line(measure(bench, text))


def measure(bench: Bench, text: str) -> list[str]:
    pipeline = text.removeprefix("8-bit:")
    sources = [
        bench.noise(size, "float32" if pipeline == text else "uint8") for size in bench.sizes
    ]
    replies = [bench.ask("pipeline", text=pipeline, input=it.request()) for it in sources]
    name = text.replace("|", "\\|")
    return [f"`{name}`", str(replies[0]["dispatches"]), *(f"{it['ms']:.3g}" for it in replies)]


def print_line(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
