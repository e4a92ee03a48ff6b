"""Per-pixel ops, stencils and the six-op chain, with the data already on the card."""

from collections.abc import Callable, Iterator
from typing import Any

import cupy as cp
import npp
from cupyx.scipy import ndimage
from harness import Bench, Input, Row, check, label, timed

CLOSE = 1e-5
SIX_OPS = "contrast 1.2 | saturation 1.3 | gamma 1.25 | blur sigma=0.667 radius=2 | sobel | invert"
POINT_OPS = "contrast 1.2 | saturation 1.3 | brightness 0.1 | clamp | gamma 0.8 | invert"
LUMA = (0.299, 0.587, 0.114)


def rows(bench: Bench) -> Iterator[Row]:
    for size in bench.sizes:
        floats, levels = bench.noise(size, "float32"), bench.noise(size, "uint8")
        for measure in (per_pixel, sobel, laplacian, gaussians, six_ops):
            yield from measure(bench, floats, label(size))
        yield from sobel(bench, levels, label(size))


def toned(rgb: Any) -> Any:
    """`contrast 1.2 | saturation 1.3`, on CuPy or PyTorch arrays with the channels last."""
    rgb = (rgb - 0.5) * 1.2 + 0.5
    grey = LUMA[0] * rgb[..., 0:1] + LUMA[1] * rgb[..., 1:2] + LUMA[2] * rgb[..., 2:3]
    return grey + (rgb - grey) * 1.3


def bell(sigma: float, radius: int) -> Any:
    weights = cp.exp(-0.5 * (cp.arange(-radius, radius + 1) / sigma) ** 2)
    return (weights / weights.sum()).astype(cp.float32)


def separable(image: Any, down: Any, across: Any) -> Any:
    columns = ndimage.correlate1d(image, cp.asarray(down, cp.float32), axis=0, mode="nearest")
    return ndimage.correlate1d(columns, cp.asarray(across, cp.float32), axis=1, mode="nearest")


def edge_strength(image: Any) -> Any:
    smooth, slope = (1, 2, 1), (-1, 0, 1)
    return cp.hypot(separable(image, smooth, slope), separable(image, slope, smooth))


def per_pixel(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    ours, result = bench.pipeline(POINT_OPS, source)
    expected = 1 - cp.clip(toned(source.array[..., :3]) + 0.1, 0, 1) ** 1.25
    check(POINT_OPS, result[..., :3], expected, CLOSE)
    copy = timed(lambda: result.data.copy_from_device_async(source.array.data, result.nbytes))
    yield Row("Six per-pixel ops", size, ours, "CUDA copy", copy, 1 / 1.1)


def sobel(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    narrow = source.array.dtype == cp.uint8
    ours, result = bench.pipeline("sobel", source)
    expected = edge_strength(source.array[..., :3].astype(cp.float32))
    check("sobel", result[..., :3], expected.clip(0, 255), 0.501 if narrow else CLOSE)
    kind = "8u_C4R" if narrow else "32f_C4R"
    calls = [
        npp.bordered(f"Sobel{way}Border_{kind}", source.array, result) for way in ("Horiz", "Vert")
    ]
    peer = timed(lambda: [call() for call in calls])
    work = "Sobel magnitude, 8-bit" if narrow else "Sobel magnitude"
    yield Row(work, size, ours, "NPP, two calls", peer, 2 if narrow else 1.25)


def laplacian(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    ours, result = bench.pipeline("laplacian", source)
    rgb, off_axis = source.array[..., :3], (1, 1, 0, 1, 1)
    check("laplacian", result[..., :3], 8 * rgb - 0.5 * separable(rgb, off_axis, off_axis), CLOSE)
    peer = timed(npp.bordered("LaplaceBorder_32f_C4R", source.array, result, npp.MASK_5X5))
    yield Row("Laplacian 5x5", size, ours, "NPP", peer, 1)


def gaussians(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    for radius, mask, target in ((2, npp.MASK_5X5, 1), (7, npp.MASK_15X15, 1.7), (24, None, 7)):
        text, weights = f"blur sigma={radius / 3} radius={radius}", bell(radius / 3, radius)
        ours, result = bench.pipeline(text, source)

        def by_cupy(weights: Any = weights) -> Any:
            return separable(source.array, weights, weights)

        check(text, result, by_cupy(), CLOSE)
        peer = npp.bordered("GaussBorder_32f_C4R", source.array, result, mask) if mask else by_cupy
        name = "NPP" if mask else "CuPy"
        yield Row(f"Gaussian, radius {radius}", size, ours, name, timed(peer), target)


def six_ops(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    ours, result = bench.pipeline(SIX_OPS, source)
    weights = bell(0.667, 2)
    tones = cp.maximum(toned(source.array[..., :3].astype(cp.float64)), 0) ** 0.8
    expected = 1 - edge_strength(separable(tones, weights, weights))
    # `gamma` amplifies float rounding near zero.
    check(SIX_OPS, result[..., :3], expected, 1e-4)
    peer = six_ops_in_torch(source.array, weights)
    check("torch's six ops", cp.from_dlpack(peer())[..., :3], expected, 1e-4)
    yield Row("Six-op chain", size, ours, "torch.compile", timed(peer), 10)
    copy = timed(lambda: result.data.copy_from_device_async(source.array.data, result.nbytes))
    yield Row("Six-op chain", size, ours, "CUDA copy", copy, 1 / 2)


def six_ops_in_torch(array: Any, bell_weights: Any) -> Callable[[], Any]:
    import torch
    from torch.nn import functional

    torch.backends.cudnn.allow_tf32 = False
    image, weights = torch.from_dlpack(array), torch.from_dlpack(bell_weights)
    gx = torch.tensor([[-1.0, 0, 1], [-2, 0, 2], [-1, 0, 1]], device="cuda")

    def correlate(planes: Any, kernel: Any) -> Any:
        rows, columns = kernel.shape[0] // 2, kernel.shape[1] // 2
        padded = functional.pad(planes, (columns, columns, rows, rows), mode="replicate")
        return functional.conv2d(padded, kernel.expand(3, 1, -1, -1), groups=3)

    def chain(rgba: Any) -> Any:
        planes = (toned(rgba[..., :3]).clamp(min=0) ** 0.8).permute(2, 0, 1).contiguous()[None]
        planes = correlate(correlate(planes, weights[:, None]), weights[None, :])
        edges = torch.hypot(correlate(planes, gx), correlate(planes, gx.T))
        return torch.cat([1 - edges[0].permute(1, 2, 0), rgba[..., 3:]], dim=2)

    compiled = torch.compile(chain, dynamic=False)
    return lambda: compiled(image)
