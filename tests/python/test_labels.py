"""Labels against SciPy and scikit-image."""

import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from skimage.measure import regionprops
from vision_scenes import share_alike, split_by_scikit_image, touching_disks

SHAPES = [(1, 1), (1, 17), (33, 1), (47, 31), (259, 301)]


def as_bytes(mask):
    return mask * np.uint8(255)


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("shape", SHAPES)
def test_label_is_scipys(rng, shape, connectivity):
    structure = ndimage.generate_binary_structure(2, connectivity // 4)
    chequers = np.indices(shape).sum(axis=0) % 2 == 0
    for mask in chequers, *(rng.random(shape) < share for share in (0, 0.3, 0.45, 0.6, 0.97, 1)):
        got = tf.run(f"label {connectivity}", as_bytes(mask))
        assert_array_equal(got, ndimage.label(mask, structure)[0], strict=True)


@pytest.mark.parametrize(("seed", "spacing"), [(0, 7), (1, 7), (2, 7), (3, 5), (4, 10)])
def test_watershed_splits_round_blobs_as_scikit_image_does(seed, spacing):
    mask = touching_disks(np.random.default_rng(seed), 50)
    got, wanted = (
        tf.run(f"watershed {spacing}", as_bytes(mask)),
        split_by_scikit_image(mask, spacing),
    )
    assert got.max() == wanted.max() > ndimage.label(mask)[1] + 10
    assert share_alike(got, wanted) >= 0.98


@pytest.mark.parametrize("shape", SHAPES)
def test_watershed_parts_any_mask_into_connected_regions_in_order(rng, shape):
    clouds = ndimage.gaussian_filter(rng.normal(size=shape), 2) > 0
    for mask in clouds, *(rng.random(shape) < share for share in (0, 0.5, 1)):
        labels = tf.run("watershed", as_bytes(mask))
        assert_array_equal(labels > 0, mask)
        numbers, firsts = np.unique(labels[mask], return_index=True)
        assert_array_equal(numbers[np.argsort(firsts)], np.arange(len(numbers)) + 1)
        for number, box in enumerate(ndimage.find_objects(labels), 1):
            assert ndimage.label(labels[box] == number, np.ones((3, 3)))[1] == 1


def test_a_long_slanted_wedge_stays_whole():
    y, x = np.mgrid[:300, :400]
    wedge = (abs(y - 0.6 * x - 30) < 2 + x / 15) & (x < 390)
    assert tf.run("watershed 30", as_bytes(wedge)).max() == 1


def assert_shapes_are_scikit_images(regions, labels, original):
    wanted = regionprops(labels, original / 255)
    assert len(regions) == len(wanted)
    for got, region in zip(regions, wanted, strict=True):
        top, left, bottom, right = region.bbox
        assert (got.area, got.bounds) == (region.area, (left, top, right - left, bottom - top))
        axes = region.axis_major_length, region.axis_minor_length
        assert_allclose(
            [*got.center, got.mean, got.perimeter, *got.axes],
            [*region.centroid[::-1], region.intensity_mean, region.perimeter, *axes],
            rtol=1e-5,
            atol=1e-5,
        )
        # A round region has no direction, and an axis is the same after half a turn.
        assert axes[0] - axes[1] < 1e-6 or abs(np.sin(got.orientation - region.orientation)) < 1e-6


def test_regions_have_scikit_images_perimeters_axes_and_orientations(rng):
    original = rng.integers(0, 256, (75, 101), np.uint8)
    for mask in touching_disks(rng, 9, 75, 101), original < 80, original >= 0:
        regions = tf.regions(as_bytes(mask), original=original)
        assert_shapes_are_scikit_images(regions, ndimage.label(mask, np.ones((3, 3)))[0], original)


def test_labels_are_taken_as_they_are_even_if_scattered_or_touching(rng):
    original = rng.integers(0, 256, (75, 101), np.uint8)
    blocks = np.kron(rng.integers(0, 40, (15, 34)) ** 3, np.ones((5, 3), int))[:, :101]
    labels = blocks.astype(np.uint16)
    regions = tf.regions(labels, original=original, labels=True)
    assert [region.label for region in regions] == np.unique(labels)[1:].tolist()
    assert_shapes_are_scikit_images(regions, labels, original)
    large = tf.regions(labels, original=original, labels=True, min_area=200)
    assert large == [region for region in regions if region.area >= 200] != []


def test_an_empty_mask_has_no_labels_and_no_regions():
    empty = np.zeros((40, 50), np.uint8)
    for text in "label", "watershed":
        labels = tf.run(text, tf.upload(empty))
        assert not np.any(labels)
        assert tf.regions(labels, labels=True) == []


def test_a_label_that_floats_cannot_hold_is_refused():
    assert tf.regions(np.float32([[2**24 - 1]]), labels=True)[0].label == 2**24 - 1
    with pytest.raises(Exception, match="a label is above 16777215"):
        tf.regions(np.float32([[1, 2**24]]), labels=True)
