"""The ops that change their method as the window grows, at the radii where they do."""

import cv2
import filter_references as references
import numpy as np
import pytest
import texelflow as tf
from filter_references import BORDERS
from numpy.testing import assert_allclose, assert_array_equal
from vision_references import check_median


@pytest.mark.parametrize(("radius", "taps"), [(1, 5), (2, 13)])
def test_a_small_disks_median_is_right_on_every_pattern_of_black_and_white(radius, taps):
    # A sorting network that is right on these is right on all numbers.
    y, x = np.ogrid[-2:3, -2:3]
    cells = np.zeros((2**taps, 5, 5), np.uint8)
    cells[:, x * x + y * y <= radius * radius] = np.arange(2**taps)[:, None] >> np.arange(taps) & 1
    image = cells.reshape(-1, 32, 5, 5).swapaxes(1, 2).reshape(-1, 32 * 5)
    for turned in image, image.T:
        check_median(turned, radius, "disk")


@pytest.mark.parametrize(
    ("radius", "shape", "border", "dtype", "channels"),
    [
        (3, "square", "clamp", np.uint8, 3),
        (3, "disk", "zero", np.uint8, 1),
        (4, "square", "wrap", np.uint16, 2),
        (7, "disk", "mirror", np.uint8, 4),
        (20, "disk", "wrap", np.uint8, 1),
    ],
)
def test_a_median_of_levels_equals_scipys(rng, radius, shape, border, dtype, channels):
    for size in (1, 1), (37, 69):
        image = rng.integers(0, np.iinfo(dtype).max, (*size, channels), dtype, endpoint=True)
        check_median(image[..., 0] if channels == 1 else image, radius, shape, border)


@pytest.mark.parametrize("radius", [15, 30])
def test_a_wide_median_equals_opencvs(rng, radius):
    slope = np.add.outer(np.arange(41), 2 * np.arange(53))
    image = np.uint8(slope + rng.integers(0, 100, slope.shape))
    assert_array_equal(tf.run(f"median {radius}", image), cv2.medianBlur(image, 2 * radius + 1))


@pytest.mark.parametrize("border", BORDERS)
def test_a_disk_is_exact_at_every_border(rng, border):
    for radius in 4, 13, 17:
        image = np.float32(rng.random((31, 40)) - 2)
        references.morphology("dilate", radius, "disk", border).check(image)


@pytest.mark.parametrize("radius", [17, 30, 99, 106])
def test_a_dot_grows_into_a_whole_disk(radius):
    y, x = np.ogrid[-radius - 2 : radius + 3, -radius - 2 : radius + 3]
    dot, disk = (np.uint8(255 * (x * x + y * y <= it * it)) for it in (0, radius))
    assert_array_equal(tf.run(f"dilate {radius} shape=disk", dot), disk)


@pytest.mark.parametrize(
    ("sigma", "radius", "border"),
    [
        (17, 51, "clamp"),
        (17, 51, "zero"),
        (70, 150, "mirror"),
        (70, 500, "wrap"),
        (300, 900, "clamp"),
    ],
)
def test_a_wide_blur_of_8_bits_is_within_half_a_level(rng, sigma, radius, border):
    def along(length):
        """The true kernel as a matrix, with the border folded in."""
        rows = np.pad(np.eye(length), [(radius, radius), (0, 0)], BORDERS[border][0])
        windows = np.lib.stride_tricks.sliding_window_view(rows, 2 * radius + 1, axis=0)
        return windows @ cv2.getGaussianKernel(2 * radius + 1, sigma)[:, 0]

    blocks = np.kron(rng.integers(0, 2, (3, 4)), np.full((47, 53), 255))
    for image in blocks, rng.integers(0, 256, (5, 131)), np.full((1, 1), 255):
        text = f"blur {sigma} radius={radius} border={border}"
        expected = along(image.shape[0]) @ image @ along(image.shape[1]).T
        assert_allclose(255 * tf.run(text, np.uint8(image), dtype=np.float32), expected, atol=0.5)
