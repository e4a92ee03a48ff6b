"""The FFT beside cuFFT, whose plan and output are made beforehand, as ours are."""

from collections.abc import Iterator

import cupy as cp
from cupyx.scipy.fft import get_fft_plan
from harness import Bench, Row, check, label, timed

Shape = tuple[int, int, int]


def row(bench: Bench, shape: Shape, target: float | None = None) -> Row:
    """`shape` is signals, rows and columns."""
    count, height, width = shape
    axes = (1, 2) if height > 1 else (2,)
    source = bench.input(
        f"complex-{count}-{height}-{width}",
        lambda: (
            cp.random.default_rng(1)
            .standard_normal((count, height, 2 * width), dtype=cp.float32)
            .view(cp.complex64)
        ),
    )
    path = bench.folder / "result"
    ours = bench.ask("fft", input=str(source.path), shape=shape, output=str(path))["ms"]

    exact = cp.fft.fftn(source.array.astype(cp.complex128), axes=axes)

    def check_error(what: str, result: cp.ndarray) -> None:
        error = cp.linalg.norm((result - exact).ravel()) / cp.linalg.norm(exact.ravel())
        check(what, error, 0, 5e-6 if height * width & (height * width - 1) else 1e-6)

    check_error("the FFT", cp.fromfile(path, cp.complex64).reshape(shape))
    plan, spectrum = get_fft_plan(source.array, axes=axes), cp.empty_like(source.array)
    theirs = timed(lambda: plan.fft(source.array, spectrum, cp.cuda.cufft.CUFFT_FORWARD))
    check_error("cuFFT", spectrum)
    if height > 1:
        return Row("FFT, complex", label((width, height)), ours, "cuFFT", theirs, target)
    return Row("FFT, complex, 1-D", f"{count} of {width}", ours, "cuFFT", theirs, target)


def rows(bench: Bench) -> Iterator[Row]:
    yield row(bench, (1, 4096, 4096), target=1 / 2)
    yield row(bench, (1, 1080, 1920))
    yield row(bench, (4096, 1, 4096))
    yield row(bench, (4096, 1, 1009))
