"""Streams more than 2^32 items through `texelflow sort`, and checks every item that comes back.

The input is each u32 once, shuffled, and then the lowest sixty-fourth of them again. The sort
needs 17 GiB in the system's temporary folder.
"""

import argparse
import resource
import subprocess
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

# Multiplying by an odd number permutes the numbers below a power of two.
SHUFFLE = np.uint32(0x9E3779B1)
MOST_IN_PART = 1 << 22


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

    command = [arguments.texelflow, "sort", "-", "-o", "-", "--type", "u32"]
    command += ["--memory", arguments.memory]
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as sort:
        assert sort.stdin and sort.stdout
        for part in parts(distinct, size):
            sort.stdin.write((part * SHUFFLE & np.uint32(distinct - 1)).data)
        for part in parts(repeated, size):
            sort.stdin.write(part.data)
        sort.stdin.close()
        for part in parts(distinct, size):
            expected = part.repeat(2) if part[0] < repeated else part
            if sort.stdout.read(expected.nbytes) != expected.tobytes():
                raise SystemExit(f"the items from {part[0]} on are wrong")
        if sort.stdout.read() or sort.wait() != 0:
            raise SystemExit("the sort did not end well")
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10
    print(
        f"{distinct + repeated:,} items are right, after {seconds:.1f} s and a peak of {peak} MiB"
    )


if __name__ == "__main__":
    main()
