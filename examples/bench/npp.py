"""Calls NVIDIA's NPP filters on CuPy arrays."""

import ctypes
import functools
import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cupy as cp

BORDER_REPLICATE = 2
FILTER_SOBEL = 0
NORM_L1 = 1
MASK_3X3 = 200
MASK_5X5 = 201
MASK_15X15 = 800


class Pair(ctypes.Structure):
    """`NppiSize` and `NppiPoint`."""

    _fields_ = (("x", ctypes.c_int), ("y", ctypes.c_int))


class StreamContext(ctypes.Structure):
    _fields_ = (
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int),
        ("processors", ctypes.c_int),
        ("threads_a_processor", ctypes.c_int),
        ("threads_a_block", ctypes.c_int),
        ("shared_bytes", ctypes.c_size_t),
        ("major", ctypes.c_int),
        ("minor", ctypes.c_int),
        ("stream_flags", ctypes.c_uint),
        ("workspace", ctypes.c_uint),
    )


@functools.cache
def library() -> ctypes.CDLL:
    """`libnppif` of the `nvidia-npp` wheel."""
    roots = [Path(root) for root in importlib.import_module("nvidia").__path__]
    found = [path for root in roots for path in root.glob("*/lib/libnppif.so*")]
    if not found:
        raise RuntimeError("NPP is missing: pip install nvidia-npp")
    ctypes.CDLL(str(next(found[0].parent.glob("libnppc.so*"))), ctypes.RTLD_GLOBAL)
    return ctypes.CDLL(str(found[0]))


def context() -> StreamContext:
    card = cp.cuda.runtime.getDeviceProperties(0)
    keys = "multiProcessorCount maxThreadsPerMultiProcessor maxThreadsPerBlock sharedMemPerBlock"
    return StreamContext(
        None, 0, *(card[key] for key in keys.split()), card["major"], card["minor"]
    )


def pointer(array: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.data.ptr)


def bordered(
    name: str, source: Any, target: Any, *middle: Any, last: Any = None
) -> Callable[[], None]:
    """A call of `nppiFilter{name}_Ctx` on a whole image. `middle` goes before the border."""
    function = getattr(library(), f"nppiFilter{name}_Ctx")
    size = Pair(source.shape[1], source.shape[0])
    arguments = [source, source.strides[0], size, Pair(0, 0)]
    arguments += [target, target.strides[0], size, *middle, BORDER_REPLICATE]
    arguments += [context()] if last is None else [last, context()]
    values = [pointer(it) if isinstance(it, cp.ndarray) else it for it in arguments]

    def call(_arrays_kept_alive: object = arguments) -> None:
        if (status := function(*values)) != 0:
            raise RuntimeError(f"NPP's {name} gave status {status}")

    return call
