"""Sorts a file of more than 2^32 items with `texelflow sort`, and checks every item.

The input is each u32 once, shuffled, and then the lowest sixty-fourth of them again. With the
output and the sort's own files, it needs 50 GiB in the system's temporary folder.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

# Multiplying by an odd number permutes the numbers below a power of two.
SHUFFLE = np.uint32(0x9E3779B1)
MOST_IN_PART = 1 << 18


def parts(end: int, size: int) -> Iterator[Any]:
    steps = np.arange(size, dtype=np.uint32)
    return (steps + np.uint32(first) for first in range(0, end, size))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texelflow", help="the built command")
    parser.add_argument("--bits", type=int, default=32, help="fewer, for a short trial")
    parser.add_argument("--memory", default="1GiB")
    arguments = parser.parse_args()
    distinct = 1 << arguments.bits
    repeated = distinct // 64
    size = min(repeated, MOST_IN_PART)

    with tempfile.TemporaryDirectory() as folder:
        given, result = Path(folder, "given"), Path(folder, "sorted")
        with given.open("wb") as file:
            file.writelines(it * SHUFFLE & np.uint32(distinct - 1) for it in parts(distinct, size))
            file.writelines(parts(repeated, size))
        command = [arguments.texelflow, "sort", given, "-o", result, "--type", "u32"]
        start = time.perf_counter()
        subprocess.run([*command, "--memory", arguments.memory], check=True)
        seconds = time.perf_counter() - start
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10
        print(f"{distinct + repeated:,} items took {seconds:.1f} s, and {peak} MiB at the peak")
        with result.open("rb") as file:
            for part in parts(distinct, size):
                expected = part.repeat(2) if part[0] < repeated else part
                if file.read(expected.nbytes) != expected.tobytes():
                    raise SystemExit(f"the items from {part[0]} on are wrong")
            if file.read(1):
                raise SystemExit("there are too many items")
        print("Every item is right.")


if __name__ == "__main__":
    main()
