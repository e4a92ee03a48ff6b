"""Transfers beside CUDA's pinned copies, a stream of frames, and a plan inside a host."""

from collections.abc import Iterator
from typing import Any

import cupy as cp
import cupyx
from harness import Bench, Input, Row, Size, check, label, timed

FIVE_OPS = "glow = threshold 1 mode=excess | blur 8; in | blend with=glow mode=add | tonemap | srgb"
STREAMED = "blur 8 | sobel"
FULL_HD = (1920, 1080)
CPU_BUDGET_MS = 0.05
# A smaller gain could be noise.
LEAST_OVERLAP = 1.1


def round_trip(bench: Bench, task: str, source: Input, expected: Any, **more: Any) -> Any:
    path = bench.folder / "result"
    reply = bench.ask(task, input=source.request(), output=str(path), **more)
    check(task, cp.fromfile(path, cp.uint8).reshape(expected.shape), expected, 0)
    return reply


def transfers(bench: Bench, size: Size) -> Iterator[Row]:
    source = bench.noise(size, "uint8")
    ours = round_trip(bench, "transfers", source, source.array)
    card = cp.empty_like(source.array)
    pinned = cupyx.zeros_pinned(card.shape, cp.uint8)
    address, length = pinned.ctypes.data, card.nbytes
    peers = {
        "up": timed(lambda: card.data.copy_from_host_async(address, length)),
        "down": timed(lambda: card.data.copy_to_host_async(address, length)),
    }
    for way, peer in peers.items():
        work = f"8-bit pixels {way}, staging memory"
        yield Row(work, label(size), ours[f"{way}_ms"], "CUDA pinned copy", peer, 1 / 1.2)


def streams(bench: Bench, size: Size) -> Iterator[Row]:
    source = bench.noise(size, "uint8")
    _, expected = bench.pipeline(STREAMED, source)
    for copies, work in ((False, "in staging memory"), (True, "that the CPU copies in and out")):
        task = {"text": STREAMED, "copies": copies}
        overlapped, serial = (
            round_trip(bench, "stream", source, expected, in_turn=in_turn, **task)["ms"]
            for in_turn in (False, True)
        )
        work = f"A stream of frames {work}"
        yield Row(work, label(size), overlapped, "the same steps in turn", serial, LEAST_OVERLAP)


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        yield from transfers(bench, size)
    yield from streams(bench, FULL_HD)
    ours = bench.ask("host_frame", text=FIVE_OPS, size=FULL_HD)["ms"]
    work = "CPU time of five ops on a host's texture"
    yield Row(work, label(FULL_HD), ours, "the budget", CPU_BUDGET_MS, 1)
