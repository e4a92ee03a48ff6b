"""`texelflow.fft` against `numpy.fft` in double precision."""

import numpy as np
import pytest
import texelflow as tf


def assert_accurate(ours, exact, points):
    assert ours.shape == exact.shape
    assert ours.dtype == (np.complex64 if np.iscomplexobj(exact) else np.float32)
    limit = 5e-6 if points & (points - 1) else 1e-6
    assert np.linalg.norm(ours - exact) < limit * np.linalg.norm(exact)


def noise(rng, shape):
    return rng.standard_normal((*shape, 2), np.float32).view(np.complex64)[..., 0]


@pytest.mark.parametrize("shape", [(1,), (2, 3, 8), (5, 1000), (2, 9), (1 << 20,), (65537,)])
def test_lines(rng, shape):
    z, n = noise(rng, shape), shape[-1]
    exact = z.astype(complex)
    assert_accurate(tf.fft.fft(z), np.fft.fft(exact), n)
    assert_accurate(tf.fft.ifft(z), np.fft.ifft(exact), n)
    assert_accurate(tf.fft.rfft(z.real), np.fft.rfft(exact.real), n)
    half = (..., slice(n // 2 + 1))
    assert_accurate(tf.fft.irfft(z[half], n), np.fft.irfft(exact[half], n), n)


@pytest.mark.parametrize("shape", [(2, 32, 64), (53, 35), (3, 12, 74)])
def test_planes(rng, shape):
    z, (height, width) = noise(rng, shape), shape[-2:]
    exact, half = z.astype(complex), (..., slice(width // 2 + 1))
    assert_accurate(tf.fft.fft2(z), np.fft.fft2(exact), height * width)
    assert_accurate(tf.fft.ifft2(z), np.fft.ifft2(exact), height * width)
    assert_accurate(tf.fft.rfft2(z.imag), np.fft.rfft2(exact.imag), height * width)
    back = np.fft.irfft2(exact[half], (height, width))
    assert_accurate(tf.fft.irfft2(z[half], s=(height, width)), back, height * width)


def test_any_numbers_and_mistakes():
    assert tf.fft.fft([1, 1]).tolist() == [2, 0]
    assert tf.fft.irfft([4, 0, 0]).tolist() == [1, 1, 1, 1]
    assert tf.fft.fft(np.zeros((0, 4))).shape == (0, 4)
    with pytest.raises(ValueError, match="no 2-D signals"):
        tf.fft.fft2([1, 2])
    with pytest.raises(ValueError, match="not the spectrum of 9"):
        tf.fft.irfft([1, 2], 9)
    with pytest.raises(ValueError, match=r"not the spectrum of \(3, 2\)"):
        tf.fft.irfft2(np.ones((2, 2)), (3, 2))
    with pytest.raises(TypeError, match="complex"):
        tf.fft.rfft([1j])
