"""The vision ops and the measurements against OpenCV and SciPy, on generated pictures."""

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from vision_references import (
    ON_GREY,
    check_distance,
    check_median,
    check_on_grey,
    check_regions,
    check_samples,
)

SHAPES = [(1, 1), (1, 17), (33, 1), (2, 3), (47, 31), (48, 96), (64, 131), (259, 301)]


def noise(rng, *shape):
    return rng.integers(0, 256, shape, np.uint8)


def clouds(rng, *shape):
    smooth = ndimage.gaussian_filter(rng.normal(size=shape), 3)
    return np.clip(110 + 500 * smooth, 9, 230).astype(np.uint8)


@pytest.mark.parametrize("text", ON_GREY)
def test_ops_on_grey_equal_opencvs(rng, text):
    for shape in SHAPES:
        blocks = np.kron(noise(rng, *shape) // 64 * 60, np.ones((3, 3), np.uint8))
        flat = np.full(shape, 77, np.uint8)
        for picture in noise(rng, *shape), clouds(rng, *shape), blocks, flat, flat * 0:
            check_on_grey(text, picture)


@pytest.mark.parametrize("text", ["canny", "canny norm=l2"])
def test_canny_follows_a_faint_spiral_as_opencv_does(text):
    y, x = np.ogrid[-256:257, -256:259]
    angle = np.arctan2(y, x) / (2 * np.pi)
    ring, across = np.divmod(np.hypot(x, y) / 12 - angle, 1)
    along = ring + angle
    band = np.clip(2 - 6 * abs(across - 0.5), 0, 1) * (along > 1) * (along < 20)
    assert not tf.run(text, (band * 24).astype(np.uint8)).any()
    picture = (band * np.interp(along, (19.9, 20), (24, 200))).astype(np.uint8)
    for turns in range(4):
        check_on_grey(text, np.rot90(picture, turns))
    assert np.count_nonzero(tf.run(text, picture)) > 25_000


@pytest.mark.parametrize("text", [text for text in ON_GREY if "=" not in text])
def test_colour_is_made_grey_as_by_cvtcolor(rng, text):
    check_on_grey(text, noise(rng, 150, 171, 3))


def test_canny_rounds_floats_to_levels_and_keeps_alpha(rng):
    levels = noise(rng, 40, 53, 4)
    floats = ((levels + rng.uniform(-0.4, 0.4, levels.shape)) / 255).astype(np.float32)
    result = tf.run("canny 300 high=600", floats)
    assert_array_equal(
        result[..., 1] * 255, cv2.Canny(cv2.cvtColor(levels, cv2.COLOR_RGBA2GRAY), 300, 600)
    )
    assert_array_equal(result[..., 3], floats[..., 3])


def test_otsu_has_a_bin_for_each_16_bit_level(rng):
    narrow = np.concatenate([rng.normal(30_020, 9, 6000), rng.normal(30_090, 14, 3000)])
    wide = rng.beta(0.5, 0.8, 9000) * 65_535
    for samples in narrow, wide:
        image = samples.astype(np.uint16).reshape(90, 100)
        expected = cv2.threshold(image, 0, 65_535, cv2.THRESH_OTSU)[1]
        assert 0 < expected.mean() < 65_535
        assert_array_equal(tf.run("threshold otsu", image), expected)


def test_threshold_on_floats_neither_rounds_nor_clamps(rng):
    image = rng.uniform(-1, 3, (30, 41)).astype(np.float32)
    for level in -0.5, 2.25, float(image[3, 4]):
        expected = cv2.threshold(image, level, 1, cv2.THRESH_BINARY)[1]
        assert_array_equal(tf.run(f"threshold {level}", image), expected)


def test_excess_is_what_lies_above_the_level(rng):
    image = noise(rng, 30, 41, 3)
    result = tf.run("threshold 0.7 mode=excess", image, dtype=np.float32)
    assert_allclose(result, np.maximum(image / 255 - 0.7, 0), atol=1e-6)
    otsu = cv2.threshold(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), 0, 255, cv2.THRESH_OTSU)[0]
    assert_array_equal(tf.run("threshold otsu mode=excess", image), np.maximum(image - otsu, 0))


def test_levels_stretch_linearly(rng):
    image = rng.uniform(-0.3, 2, (70, 131, 3)).astype(np.float32)
    assert_allclose(tf.run("levels 0.2 white=0.6", image), (image - 0.2) / 0.4, atol=1e-5)
    expected = cv2.normalize(image, None, 0, 1, cv2.NORM_MINMAX)
    assert_allclose(tf.run("levels auto=true", image), expected, atol=1e-5)
    image[0, :3, 0] = np.nan, np.inf, -np.inf
    assert_allclose(tf.run("levels auto=true", image)[1:], expected[1:], atol=1e-5)
    flat = np.full((5, 7, 3), 0.3, np.float32)
    assert_array_equal(tf.run("levels auto=true", flat), flat)
    with pytest.raises(Exception, match="must differ"):
        tf.run("levels 0.5 white=0.5", flat)


@pytest.mark.parametrize(
    ("radius", "shape", "border"),
    [
        (1, "square", "clamp"),
        (2, "square", "clamp"),
        (2, "square", "mirror"),
        (2, "square", "wrap"),
        (1, "disk", "zero"),
        (5, "disk", "clamp"),
    ],
)
def test_median_equals_scipys(rng, radius, shape, border):
    for size in (1, 1), (1, 17), (33, 1), (101, 67):
        image = rng.normal(size=(*size, 3)) * (1, 1e-6, 1)
        image[..., 2] = image[..., 2].round()
        check_median(image.astype(np.float32), radius, shape, border)


def test_the_widest_median_equals_opencvs_and_ends_on_any_floats(rng):
    image = noise(rng, 20, 23)
    assert_array_equal(tf.run("median 50", image), cv2.medianBlur(image, 101))
    # Neighbouring floats, and one outlier in each binade, make the search as long as it gets.
    bits = np.int32(0x3F00_0000) + rng.integers(0, 2 ** rng.integers(1, 30, (20, 23)), dtype="i4")
    floats = bits.view(np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(floats, 50, "edge"), (101, 101))
    assert_array_equal(tf.run("median 50", floats), np.median(windows, axis=(2, 3)))


def test_distance_equals_scipys(rng):
    for shape in [*SHAPES, (3, 5000), (5000, 3)]:
        for share_of_zeros in 0, 0.001, 0.05, 0.6, 1:
            check_distance(rng.random(shape) >= share_of_zeros)


def test_regions_are_scipys_with_opencvs_moments(rng, measure, tmp_path):
    path, image = tmp_path / "clouds.png", clouds(rng, 301, 433) + noise(rng, 301, 433) // 12
    cv2.imwrite(path, image)
    for min_area in 0, 9:
        rows = measure("regions", path, "-p", "threshold", "--min-area", min_area)
        check_regions(rows, image > 127, image / 255, min_area)


def test_small_regions_far_from_the_origin_keep_their_moments(rng, measure, tmp_path):
    path, image = tmp_path / "wide.png", np.zeros((9, 16_000), np.uint8)
    image[:, -300:] = noise(rng, 9, 300) * (rng.random((9, 300)) < 0.35)
    cv2.imwrite(path, image)
    check_regions(measure("regions", path), image > 0, image / 255)


def test_stats_and_histograms_are_numpys_and_opencvs(rng, measure, tmp_path):
    path, image = tmp_path / "deep.png", (rng.beta(2, 5, (530, 601, 4)) * 65_535).astype(np.uint16)
    cv2.imwrite(path, image[..., [2, 1, 0, 3]])
    check_samples(measure, path, image)


@pytest.mark.parametrize(("clip", "tiles"), [(40, 8), (2, 3), (0, 1)])
def test_clahe_on_16_bits_is_opencvs(rng, clip, tiles):
    counts = (clouds(rng, 130, 171) * 13.0 + rng.normal(500, 9, (130, 171))).astype(np.uint16)
    wanted = cv2.createCLAHE(clip, (tiles, tiles)).apply(counts)
    assert_allclose(tf.run(f"clahe {clip} tiles={tiles} bits=16", counts), wanted, atol=1)


def test_equalize_on_16_bits_gives_each_level_its_rank(rng):
    counts = rng.normal(3000, 200, (90, 70)).astype(np.uint16)
    lighter = np.bincount(counts.ravel()).cumsum() - np.sum(counts == counts.min())
    assert_allclose(
        tf.run("equalize bits=16", counts), lighter[counts] / lighter[-1] * 65535, atol=0.51
    )
