"""The measurements and the sort, as Python gets them."""

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage


def test_stats_and_histogram(rng):
    image = rng.integers(0, 256, (31, 47, 3), np.uint8)
    samples = image.reshape(-1, 3).T
    expected = [[each.min(), each.max(), each.mean(), each.std()] for each in samples / 255]
    found = [[each.min, each.max, each.mean, each.deviation] for each in tf.stats(image)]
    assert_allclose(found, expected, atol=1e-6)
    counts = [np.bincount(each, minlength=256) for each in samples]
    assert_array_equal(tf.histogram(tf.upload(image, bgr=True)), counts)


def test_regions(rng):
    photo = rng.integers(0, 256, (31, 47, 3), np.uint8)
    mask = rng.random(photo.shape[:2]) < 0.3
    labels, count = ndimage.label(mask, np.ones((3, 3)))
    shapes = [labels == label for label in range(1, count + 1) if (labels == label).sum() >= 3]
    found = tf.regions(mask, original=photo, min_area=3, bgr=True)
    assert len(found) > 5
    for region, shape in zip(found, shapes, strict=True):
        pixels = shape.astype(np.uint8)
        assert (region.area, region.bounds) == (shape.sum(), cv2.boundingRect(pixels))
        assert_allclose(region.center, ndimage.center_of_mass(shape)[::-1])
        assert_allclose(region.hu, cv2.HuMoments(cv2.moments(pixels)).ravel(), atol=1e-9)
        colour = photo[shape].mean(axis=0)[::-1] / 255
        assert_allclose(region.mean_rgba, [*colour, 1], atol=1e-6)
        assert_allclose(region.mean, colour @ [0.299, 0.587, 0.114], atol=1e-6)


@pytest.mark.parametrize("dtype", ["uint32", ">i4", "float32", "uint64", "int64", "float64"])
def test_sort(rng, dtype):
    keys = rng.integers(-3000, 3000, 10_000).astype(dtype)[::-2]
    before = keys.copy()
    assert_array_equal(tf.sort(keys), np.sort(before))
    assert_array_equal(keys, before)


def test_argsort_is_stable(rng):
    keys = rng.integers(0, 50, 5000, np.uint32)
    assert_array_equal(tf.argsort(keys), np.argsort(keys, kind="stable"))
    assert tf.sort(keys[:0]).shape == tf.argsort(keys[:0]).shape == (0,)


def test_keys_that_do_not_suit():
    with pytest.raises(TypeError, match="uint8"):
        tf.sort(np.zeros(4, np.uint8))
    with pytest.raises(ValueError, match="1-D"):
        tf.sort(np.zeros((2, 2)))
