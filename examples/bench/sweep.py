"""Times pipelines under other tile shapes, or at other sizes. It checks no results.

sweep.py WORKER -p sobel -p "blur 2" -t '{}' -t '{"wide_block": [1, 8]}' -s 8191x8191
"""

import argparse
import json
import tempfile
from pathlib import Path

from harness import Bench, Size, label


def parse_size(text: str) -> Size:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worker", type=Path, help="the built `bench` example")
    parser.add_argument("-p", "--pipeline", action="append", required=True, help="or 8-bit:TEXT")
    parser.add_argument("-t", "--tuning", action="append", type=json.loads, help="JSON overrides")
    parser.add_argument("-s", "--size", action="append", type=parse_size)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.worker.resolve(), Path(folder), arguments.size or [(8192, 8192)])
        print("Milliseconds (dispatches) for:", *arguments.pipeline, sep="\n  ")
        for tuning in arguments.tuning or [{}]:
            bench.ask("open", tuning=tuning)
            for size in bench.sizes:
                cells = [measure(bench, text, size) for text in arguments.pipeline]
                print(*cells, label(size), json.dumps(tuning), flush=True)


def measure(bench: Bench, text: str, size: Size) -> str:
    source = bench.noise(size, "uint8" if text.startswith("8-bit:") else "float32")
    reply = bench.ask("pipeline", text=text.removeprefix("8-bit:"), input=source.request())
    return f"{reply['ms']:7.4g}({reply['dispatches']})"


if __name__ == "__main__":
    main()
