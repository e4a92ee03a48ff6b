"""Per-pixel ops, stencils and the six-op chain, with the data already on the card."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import cupy as cp
import npp
from cupyx.scipy import ndimage
from harness import FULL_HD, Bench, Case, Input, Row, Size, Work, check, label

CLOSE = 1e-5
SIX_OPS = "contrast 1.2 | saturation 1.3 | gamma 1.25 | blur sigma=0.667 radius=2 | sobel | invert"
POINT_OPS = "contrast 1.2 | saturation 1.3 | brightness 0.1 | clamp | gamma 0.8 | invert"
LUMA = (0.299, 0.587, 0.114)


def cases(bench: Bench) -> Iterator[Case]:
    def on_noise(measure: Any, size: Size, dtype: str) -> Any:
        return measure(bench, bench.noise(size, dtype), label(size))

    for size in bench.sizes((8192, 8192), FULL_HD):
        for measure in (per_pixel, sobel, laplacian, gaussians, six_ops):
            yield measure.__name__, partial(on_noise, measure, size, "float32")
        yield "sobel, 8-bit", partial(on_noise, sobel, size, "uint8")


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
    yield Row("Six per-pixel ops", size, ours, "CUDA copy", bench.cuda_copy(source), 1 / 1.1)


def sobel(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    narrow = source.array.dtype == cp.uint8
    ours, result = bench.pipeline("sobel", source)
    expected = edge_strength(source.array[..., :3].astype(cp.float32))
    check("sobel", result[..., :3], expected.clip(0, 255), 0.501 if narrow else CLOSE)
    kind = "8u_C4R" if narrow else "32f_C4R"

    def by_npp() -> Work:
        ways = ("Horiz", "Vert")
        calls = [npp.bordered(f"Sobel{way}Border_{kind}", source.array, result) for way in ways]
        return lambda: [call() for call in calls]

    peer = bench.cuda_peer(by_npp)
    work = "Sobel magnitude, 8-bit" if narrow else "Sobel magnitude"
    yield Row(work, size, ours, "NPP, two calls", peer, 2 if narrow else 1.25)


def laplacian(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    ours, result = bench.pipeline("laplacian", source)
    rgb, off_axis = source.array[..., :3], (1, 1, 0, 1, 1)
    check("laplacian", result[..., :3], 8 * rgb - 0.5 * separable(rgb, off_axis, off_axis), CLOSE)
    peer = bench.cuda_peer(
        partial(npp.bordered, "LaplaceBorder_32f_C4R", source.array, result, npp.MASK_5X5)
    )
    yield Row("Laplacian 5x5", size, ours, "NPP", peer, 1)


def gaussians(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    for radius, mask, target in ((2, npp.MASK_5X5, 1), (7, npp.MASK_15X15, 1.7), (24, None, 7)):
        text, weights = f"blur sigma={radius / 3} radius={radius}", bell(radius / 3, radius)
        ours, result = bench.pipeline(text, source)
        check(text, result, separable(source.array, weights, weights), CLOSE)
        peer = bench.cuda_peer(partial(gaussian_by_peer, source.array, result, weights, mask))
        yield Row(f"Gaussian, radius {radius}", size, ours, "NPP" if mask else "CuPy", peer, target)


def gaussian_by_peer(image: Any, result: Any, weights: Any, mask: int | None) -> Work:
    if mask:
        return npp.bordered("GaussBorder_32f_C4R", image, result, mask)
    return lambda: separable(image, weights, weights)


def six_ops(bench: Bench, source: Input, size: str) -> Iterator[Row]:
    ours, result = bench.pipeline(SIX_OPS, source)
    weights = bell(0.667, 2)
    tones = cp.maximum(toned(source.array[..., :3].astype(cp.float64)), 0) ** 0.8
    expected = 1 - edge_strength(separable(tones, weights, weights))
    # `gamma` amplifies float rounding near zero.
    check(SIX_OPS, result[..., :3], expected, 1e-4)
    peer = bench.cuda_peer(partial(six_ops_in_torch, source.array, weights, expected))
    yield Row("Six-op chain", size, ours, "torch.compile", peer, 10)
    yield Row("Six-op chain", size, ours, "CUDA copy", bench.cuda_copy(source), 1 / 2)


def six_ops_in_torch(array: Any, bell_weights: Any, expected: Any) -> Work:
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
    check("torch's six ops", cp.from_dlpack(compiled(image))[..., :3], expected, 1e-4)
    return lambda: compiled(image)
