"""Filters and geometry against OpenCV, SciPy and Pillow, on generated pictures."""

import filter_references as references
import numpy as np
import pytest
import texelflow as tf
from filter_references import BORDERS, CLOSE, FILTERS, USUAL, Case, by_pillow, text_of
from numpy.testing import assert_allclose, assert_array_equal
from PIL import ImageOps

SIZES = [(1, 1), (1, 17), (33, 1), (2, 3), (47, 31), (70, 133)]


def check(case, rng, sizes=SIZES, channels=(3,)):
    for size in sizes:
        case.check(rng.random(size + channels, np.float32))


@pytest.mark.parametrize("case", USUAL, ids=text_of)
def test_an_op_matches_at_any_size(case, rng):
    check(case, rng)


@pytest.mark.parametrize("border", list(BORDERS)[1:])
def test_every_border_matches(border, rng):
    for case in [
        references.box(1, border),
        references.box(40, border),
        references.unsharp(0.6, 2, border),
        references.bilateral(1, 0.3, border),
        references.warp(references.PERSPECTIVE, border),
        references.rotate(-110, border),
        references.morphology("erode", 1, "disk", border),
        references.morphology("erode", 7, "disk", border),
    ]:
        check(case, rng, channels=())


def test_large_squares_match_at_every_remainder(rng):
    # A slope, so that an extreme is at the rim of its square, and noise, so that a sum differs.
    slope = np.add.outer(np.arange(301), np.arange(293)) / 600
    image = np.float32(slope + rng.random(slope.shape) / 1000)
    for radius in [*range(33, 50), 130, 700]:
        references.box(radius).check(rng.random(slope.shape, np.float32))
        for op in ["erode", "dilate"]:
            references.morphology(op, radius, "square").check(image)


@pytest.mark.parametrize("radius", [0, 5, 6, 7, 8, 60])
def test_a_dot_dilates_to_exactly_the_disk(radius):
    y, x = np.ogrid[-63:64, -63:64]
    grown = tf.run(f"dilate {radius} shape=disk", np.float32(x * x + y * y == 0))
    assert_array_equal(grown, x * x + y * y <= radius * radius)


def test_a_box_loses_nothing_to_a_bright_pixel_outside_it(rng):
    image = rng.random((3, 400), np.float32)
    wanted = references.box(40).reference(image)
    image[:, 5] = 1e30, np.inf, np.nan
    assert_allclose(tf.run("box 40", image)[:, 46:], wanted[:, 46:], atol=CLOSE)


def test_bilateral_matches_on_grey_and_at_its_largest_radius(rng):
    check(references.bilateral(1, 0.05), rng, channels=())
    check(references.bilateral(75, 0.3, radius=4), rng)
    # OpenCV's own sums drift over so many taps. With a range this wide it is a mean of the disk.
    image = rng.random((5, 6), np.float32)
    y, x = np.ogrid[-127:128, -127:128]
    weights = np.exp(-(x * x + y * y) / 2e6) * (x * x + y * y <= 127 * 127)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 127, "edge"), weights.shape)
    got = tf.run("bilateral 1000 range=1000 radius=127", image)
    assert_allclose(got, (windows * weights).sum((2, 3)) / weights.sum(), atol=CLOSE)


@pytest.mark.parametrize("name", FILTERS)
def test_resize_matches_at_any_ratio(name, rng):
    for old, new in [*rng.integers(1, 90, (40, 2)), (49, 2), (16000, 1), (9001, 7), (2, 5000)]:
        check(references.resize(new, 3, name), rng, [(3, old)])
        check(references.resize(3, new, name), rng, [(old, 3)])
    white = tf.run(f"resize 1 filter={name}", np.ones((1, 16000, 3), np.float32))
    assert_allclose(white, 1, atol=CLOSE)


@pytest.mark.parametrize("size", [(20, 50), (90, 21), (200, 150)])
def test_resize_fits_as_pillow_does(size, rng):
    for fit, function in [("inside", ImageOps.contain), ("cover", ImageOps.fit)]:
        reference = by_pillow(lambda image, f=function: f(image, size, FILTERS["lanczos"]))
        check(Case(f"resize {size[0]} height={size[1]} fit={fit}", reference), rng, SIZES[4:])


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        ("100", (100, 67)),
        ("height=20", (30, 20)),
        ("scale=1.5", (90, 60)),
        ("scale=0.001", (1, 1)),
        ("like=other", (9, 7)),
        ("like=other fit=inside", (9, 6)),
        ("100 enlarge=false", (60, 40)),
        ("100 height=10 enlarge=false", (60, 10)),
        ("100 height=100 fit=inside enlarge=false", (60, 40)),
        ("100 height=10 fit=cover enlarge=false", (60, 10)),
    ],
)
def test_resize_works_out_the_size(arguments, size):
    image, other = np.zeros((40, 60, 3), np.float32), np.zeros((7, 9), np.float32)
    assert tf.run(f"resize {arguments}", image, inputs={"other": other}).shape[1::-1] == size


def test_a_warp_whose_horizon_crosses_the_image_matches_below_it(rng):
    case = references.warp([1, 0, 0, 0, 1, 0, 0, 0.0625, 1])
    image = rng.random((47, 31, 3), np.float32)
    got = tf.run(case.text, image)
    assert_allclose(got[:15], case.reference(image)[:15], atol=case.tolerance)
    assert np.isfinite(got).all()


@pytest.mark.parametrize(
    "case",
    [
        references.resize(20, 61, "linear"),
        references.box(2),
        references.box(40),
        references.rotate(33, "zero"),
        references.warp(references.PERSPECTIVE),
    ],
    ids=text_of,
)
def test_averaging_ops_weight_colour_by_alpha(case, rng):
    straight = rng.random((47, 31, 4), np.float32)
    straight[:, :9, 3] = 0
    wanted = case.reference(premultiplied(straight))
    assert_allclose(premultiplied(tf.run(case.text, straight)), wanted, atol=case.tolerance)


@pytest.mark.parametrize("text", ["unsharp", "bilateral 1"])
def test_sharpening_and_bilateral_keep_alpha(text, rng):
    image = rng.random((9, 11, 4), np.float32)
    assert_array_equal(tf.run(text, image)[..., 3], image[..., 3])


def test_morphology_treats_alpha_as_a_channel(rng):
    check(references.morphology("dilate", 1, "square"), rng, channels=(4,))


def premultiplied(image):
    return np.dstack([image[..., :3] * image[..., 3:], image[..., 3]])
