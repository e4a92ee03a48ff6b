"""The FFT beside cuFFT, whose plan and output are made beforehand, as ours are."""

from collections.abc import Iterator
from functools import partial

import cupy as cp
import numpy as np
from cupyx.scipy.fft import get_fft_plan
from harness import Bench, Case, Row, Work, check, label

Shape = tuple[int, int, int]
TARGETS = {(1, 4096, 4096): 0.5, (1, 1080, 1920): None, (4096, 1, 4096): None, (4096, 1, 1009): 0.6}


def measure(bench: Bench, shape: Shape, target: float | None) -> Iterator[Row]:
    """`shape` is signals, rows and columns."""
    count, height, width = shape
    axes = (1, 2) if height > 1 else (2,)
    source = bench.input(
        f"complex-{count}-{height}-{width}",
        lambda: (
            np.random.default_rng(1)
            .standard_normal((count, height, 2 * width), dtype=np.float32)
            .view(np.complex64)
        ),
    )
    ours = bench.time("fft", input=str(source.path), shape=shape)

    exact = cp.fft.fftn(source.array.astype(cp.complex128), axes=axes)

    def check_error(what: str, result: cp.ndarray) -> None:
        error = cp.linalg.norm((result - exact).ravel()) / cp.linalg.norm(exact.ravel())
        check(what, error, 0, 5e-6 if height * width & (height * width - 1) else 1e-6)

    check_error("the FFT", cp.fromfile(bench.result, cp.complex64).reshape(shape))

    def by_cufft() -> Work:
        plan, spectrum = get_fft_plan(source.array, axes=axes), cp.empty_like(source.array)
        call = partial(plan.fft, source.array, spectrum, cp.cuda.cufft.CUFFT_FORWARD)
        call()
        check_error("cuFFT", spectrum)
        return call

    work = "FFT, complex" if height > 1 else "FFT, complex, 1-D"
    size = label((width, height)) if height > 1 else f"{count} of {width}"
    yield Row(work, size, ours, "cuFFT", bench.cuda_peer(by_cufft), target)


def cases(bench: Bench) -> Iterator[Case]:
    for shape, target in TARGETS.items():
        yield f"fft {shape}", partial(measure, bench, shape, target)
