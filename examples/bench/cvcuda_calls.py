"""CV-CUDA's calls for the work on photos, with their tensors and arguments made beforehand."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Work

# Given the module, the result's tensor and the inputs' tensors.
Call = Callable[..., Work]


def tensor(array: Any, layout: str = "NHWC") -> Any:
    """The memory of a CuPy array of one image, or of its one number."""
    import cvcuda

    return cvcuda.as_tensor(array[None], layout)


def prepared(call: Call, result: Any, *inputs: Any) -> Work:
    import cvcuda

    return call(cvcuda, tensor(result), *map(tensor, inputs))


def in_turn(*steps: Work) -> Work:
    return lambda: [step() for step in steps]


def plain(name: str, arguments: Callable[[Any], list[Any]] = lambda _: [], /, **named: Any) -> Call:
    """The function `{name}_into`. Its further arguments may need the module."""
    return lambda cv, *tensors: functools.partial(
        getattr(cv, f"{name}_into"), *tensors, *arguments(cv), **named
    )


def bordered(name: str, *arguments: Any) -> Call:
    return plain(name, lambda cv: [*arguments, cv.Border.REPLICATE])


def threshold(level: int, is_otsu: bool) -> Call:
    def arguments(cv: Any) -> list[Any]:
        import cupy

        numbers = [cv.as_tensor(cupy.array([float(it)]), "N") for it in (level, 255)]
        return [*numbers, int(cv.ThresholdType.BINARY) | int(cv.ThresholdType.OTSU) * is_otsu]

    return plain("threshold", arguments)


def dilate(side: int) -> Call:
    """With our border, since its fastest 3x3 kernel takes no other."""
    window = (side, side), (-1, -1)
    return lambda cv, *tensors: functools.partial(
        cv.morphology_into, *tensors, cv.MorphologyType.DILATE, *window, border=cv.Border.REPLICATE
    )


def resize(name: str) -> Call:
    """With a filter that widens as ours does. For `area`, the plain resize is the faster."""
    if name == "area":
        return plain("resize", lambda cv: [cv.Interp.AREA])
    return lambda cv, *tensors: functools.partial(
        cv.hq_resize_into, *tensors, antialias=True, interpolation=getattr(cv.Interp, name.upper())
    )


def warp(matrix: Any) -> Call:
    return lambda cv, *tensors: functools.partial(
        cv.warp_affine_into if len(matrix) == 2 else cv.warp_perspective_into,
        *tensors,
        np.float32(matrix),
        int(cv.Interp.LINEAR),
        border_mode=cv.Border.REPLICATE,
        border_value=[0],
    )
