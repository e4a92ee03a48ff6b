"""Transfers beside CUDA's pinned copies, a stream of frames, and a plan inside a host."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import cupy as cp
import cupyx
from harness import (
    FULL_HD,
    Bench,
    Case,
    Input,
    Row,
    Size,
    Timing,
    Work,
    check,
    label,
    unsteady_rounds,
)

FIVE_OPS = "glow = threshold 1 mode=excess | blur 8; in | blend with=glow mode=add | tonemap | srgb"
STREAMED = "blur 8 | sobel"
CPU_BUDGET_MS = 0.05
# A smaller gain could be noise.
LEAST_OVERLAP = 1.1


def round_trip(bench: Bench, task: str, source: Input, expected: Any, **more: Any) -> Timing:
    ours = bench.time(
        task, rounds=unsteady_rounds(expected.shape[:2]), input=source.request(), **more
    )
    check(task, cp.fromfile(bench.result, cp.uint8).reshape(expected.shape), expected, 0)
    return ours


def transfers(bench: Bench, size: Size) -> Iterator[Row]:
    source = bench.noise(size, "uint8")
    card = cp.empty_like(source.array)
    pinned = cupyx.zeros_pinned(card.shape, cp.uint8)

    def by_cuda(way: str) -> Work:
        copy = card.data.copy_from_host_async if way == "up" else card.data.copy_to_host_async
        return partial(copy, pinned.ctypes.data, card.nbytes)

    for way in "up", "down":
        ours = round_trip(bench, "transfers", source, source.array, key=f"{way}_ms")
        peer = bench.cuda_peer(partial(by_cuda, way))
        work = f"8-bit pixels {way}, staging memory"
        yield Row(work, label(size), ours, "CUDA pinned copy", peer, 1 / 1.2)


def streams(bench: Bench, size: Size) -> Iterator[Row]:
    source = bench.noise(size, "uint8")
    _, expected = bench.pipeline(STREAMED, source)
    for copies, work in ((False, "in staging memory"), (True, "that the CPU copies in and out")):
        task = {"text": STREAMED, "copies": copies}
        overlapped, serial = (
            round_trip(bench, "stream", source, expected, in_turn=in_turn, **task)
            for in_turn in (False, True)
        )
        work = f"A stream of frames {work}"
        yield Row(work, label(size), overlapped, "the same steps in turn", serial.ms, LEAST_OVERLAP)


def host_frame(bench: Bench) -> Iterator[Row]:
    ours = bench.time("host_frame", rounds=unsteady_rounds(FULL_HD), text=FIVE_OPS, size=FULL_HD)
    work = "CPU time of five ops on a host's texture"
    yield Row(work, label(FULL_HD), ours, "the budget", CPU_BUDGET_MS, 1)


def cases(bench: Bench) -> Iterator[Case]:
    for size in bench.sizes((8192, 8192), FULL_HD):
        yield "transfers", partial(transfers, bench, size)
    yield "streams", partial(streams, bench, FULL_HD)
    yield "host", partial(host_frame, bench)
