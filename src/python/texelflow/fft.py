"""`numpy.fft` on the GPU, in single precision, over the last axis or the last two, at any size."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _devices, _native
from ._arrays import flat_bytes

__all__ = ["fft", "fft2", "ifft", "ifft2", "irfft", "irfft2", "rfft", "rfft2"]


def fft(signal: ArrayLike) -> NDArray[np.complex64]:
    """As `numpy.fft.fft`."""
    return _transform(signal, 1)


def ifft(spectrum: ArrayLike) -> NDArray[np.complex64]:
    """As `numpy.fft.ifft`."""
    return _transform(spectrum, 1, inverse=True)


def fft2(signal: ArrayLike) -> NDArray[np.complex64]:
    """As `numpy.fft.fft2`."""
    return _transform(signal, 2)


def ifft2(spectrum: ArrayLike) -> NDArray[np.complex64]:
    """As `numpy.fft.ifft2`."""
    return _transform(spectrum, 2, inverse=True)


def rfft(signal: ArrayLike) -> NDArray[np.complex64]:
    """As `numpy.fft.rfft`."""
    return _transform(signal, 1, real=True)


def irfft(spectrum: ArrayLike, n: int | None = None) -> NDArray[np.float32]:
    """Undoes `rfft`. `n` is the signal's length, which is needed if it is odd."""
    return _transform(spectrum, 1, real=True, inverse=True, width=n)


def rfft2(signal: ArrayLike) -> NDArray[np.complex64]:
    """As `numpy.fft.rfft2`."""
    return _transform(signal, 2, real=True)


def irfft2(spectrum: ArrayLike, s: tuple[int, int] | None = None) -> NDArray[np.float32]:
    """Undoes `rfft2`. `s` is the signal's shape, which is needed if its width is odd."""
    if s is not None and np.shape(spectrum)[-2:-1] != (s[0],):
        raise ValueError(f"an array of the shape {np.shape(spectrum)} is not the spectrum of {s}")
    return _transform(spectrum, 2, real=True, inverse=True, width=None if s is None else s[1])


def _transform(
    numbers: ArrayLike,
    axes: int,
    *,
    real: bool = False,
    inverse: bool = False,
    width: int | None = None,
) -> NDArray[Any]:
    signal_type = np.float32 if real else np.complex64
    source_type, target_type = (np.complex64, signal_type)[:: 1 if inverse else -1]
    source = np.asarray(numbers).astype(source_type, casting="same_kind", copy=False)
    if source.ndim < axes or 0 in source.shape[-axes:]:
        raise ValueError(f"an array of the shape {source.shape} has no {axes}-D signals")
    *leading, given = source.shape
    if real and inverse:
        width = max(2 * (given - 1), 1) if width is None else width
        if width < 1 or width // 2 + 1 != given:
            raise ValueError(f"{given} numbers are not the spectrum of {width} real ones")
    else:
        width = given
    target = np.empty((*leading, width // 2 + 1 if real and not inverse else width), target_type)
    if target.size:
        shape = (prod(source.shape[:-axes]), prod(source.shape[-axes:-1]), width)
        _native.fft(
            _devices.current(), flat_bytes(source), flat_bytes(target), shape, real, inverse
        )
    return target
