"""`spectrum`, `lowpass` and `highpass` against `numpy.fft`."""

import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose

# Powers of two, small factors, primes and single lines.
SIZES = [(1, 1), (1, 17), (33, 1), (64, 32), (45, 60), (47, 37)]


def lowpass(image, cutoff):
    rows, columns = np.meshgrid(*map(np.fft.fftfreq, image.shape[:2]), indexing="ij")
    response = np.exp(-(rows**2 + columns**2) / (2 * cutoff**2))
    spectrum = np.fft.fft2(np.atleast_3d(image).astype(float), axes=(0, 1))
    return np.fft.ifft2(spectrum * response[..., None], axes=(0, 1)).real.reshape(image.shape)


@pytest.mark.parametrize("size", SIZES)
def test_spectrum(rng, size):
    image = rng.random((*size, 3), np.float32)
    luma = image @ np.array([0.299, 0.587, 0.114])
    expected = np.log1p(np.abs(np.fft.fftshift(np.fft.fft2(luma)))) / np.log1p(luma.size)
    assert_allclose(tf.run("spectrum", image), expected, atol=1e-5, strict=False)


@pytest.mark.parametrize("channels", [(), (3,)])
@pytest.mark.parametrize("size", SIZES)
def test_lowpass_and_highpass(rng, size, channels):
    image = rng.random((*size, *channels), np.float32)
    assert_allclose(tf.run("lowpass 0.15", image), lowpass(image, 0.15), atol=1e-5)
    assert_allclose(tf.run("highpass 0.04", image), image - lowpass(image, 0.04), atol=1e-5)


@pytest.mark.parametrize("channels", [2, 4])
def test_colour_is_weighted_by_alpha(rng, channels):
    image = rng.random((20, 30, channels), np.float32)
    colour, alpha = image[..., :-1], image[..., -1:]
    low = lowpass(colour * alpha, 0.1) / lowpass(alpha, 0.1)
    assert_allclose(tf.run("lowpass", image), np.dstack([low, lowpass(alpha, 0.1)]), atol=1e-5)
    assert_allclose(tf.run("highpass", image), np.dstack([colour - low, alpha]), atol=1e-5)
    assert_allclose(tf.run("lowpass", image, alpha="ignored"), lowpass(image, 0.1), atol=1e-5)
