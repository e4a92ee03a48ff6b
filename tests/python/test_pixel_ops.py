"""Colour spaces, ranges, curves and expressions, against OpenCV, SciPy and scikit-image."""

import colorsys

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from scipy.interpolate import PchipInterpolator
from skimage.color import rgb2lab
from vision_scenes import listed


@pytest.fixture
def photo(rng):
    """Random colours, with greys, ties between channels, and some near black."""
    levels = rng.integers(0, 256, (31, 47, 3), np.uint8)
    levels[0] = levels[0, :, :1]
    levels[1] = levels[1] // 128 * 255
    levels[2] //= 16
    return levels


@pytest.fixture
def floats(photo):
    return photo / np.float32(255)


def test_colour_spaces_are_opencvs_and_scikit_images(photo, floats):
    hsv, wanted = tf.run("color-space hsv", photo), cv2.cvtColor(floats, cv2.COLOR_RGB2HSV)
    assert_allclose(hsv[..., 0], wanted[..., 0], atol=0.01)
    assert_allclose(hsv[..., 1:], wanted[..., 1:], atol=1e-5)
    ycrcb = cv2.cvtColor(floats, cv2.COLOR_RGB2YCrCb)
    assert_allclose(tf.run("color-space ycbcr", photo), ycrcb[..., [0, 2, 1]], atol=1e-5)
    assert_allclose(tf.run("color-space lab", photo), rgb2lab(photo), atol=0.01)


@pytest.mark.parametrize("space", ["hsv", "lab", "ycbcr"])
def test_a_colour_space_leads_back_at_the_inputs_depth(photo, space):
    back = tf.run(f"color-space {space} | color-space from={space}", photo)
    assert_array_equal(back, photo, strict=True)


def test_in_range_is_opencvs_to_the_level(photo):
    low, high = photo[5, 5] // 2, photo[5, 5]
    got = tf.run(f"in-range {listed(low / 255)} high={listed(high / 255)}", photo)
    assert_array_equal(got, cv2.inRange(photo, low, high), strict=True)
    assert_array_equal(tf.run("in-range 0.2", photo) > 0, (photo >= 51).all(axis=2))


def test_a_range_wraps_as_hue_does(photo, floats):
    hue, saturation, _ = np.moveaxis(cv2.cvtColor(floats, cv2.COLOR_RGB2HSV), 2, 0)
    red = ((hue >= 340.03) | (hue <= 20.03)) & (saturation >= 0.5001)
    got = tf.run("color-space hsv | in-range 340.03,0.5001,0 high=20.03,1,1", photo)
    assert_array_equal(got, red * np.uint8(255), strict=True)


@pytest.mark.parametrize("degrees", [0, 77, -200, 720 + 120])
def test_hue_turns_as_in_colorsys(floats, degrees):
    def turned(rgb):
        hue, saturation, value = colorsys.rgb_to_hsv(*map(float, rgb))
        return colorsys.hsv_to_rgb((hue + degrees / 360) % 1, saturation, value)

    wanted = np.apply_along_axis(turned, 2, floats)
    assert_allclose(tf.run(f"hue {degrees}", floats), wanted, atol=1e-5)


@pytest.mark.parametrize("count", [2, 3, 4, 6, 9, 256])
def test_curves_are_scipys_pchip_and_level_beyond_the_ends(rng, floats, count):
    x = np.float32(np.linspace(0.1, 0.9, count) + rng.uniform(-0.3, 0.3, count) / count)
    y = rng.random(count).round(1) if count < 10 else x**2
    wanted = PchipInterpolator(x, y)(floats.clip(x[0], x[-1]))
    text = f"curves {listed(np.stack([x, y], 1))}"
    assert_allclose(tf.run(text, floats), wanted, atol=1e-5)
    wanted[..., ::2] = floats[..., ::2]
    assert_allclose(tf.run(f"{text} channel=green", floats), wanted, atol=1e-5)


def test_normalize_gives_floats_red_first_and_without_alpha(photo, floats):
    mean, deviation = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]
    text = f"normalize {listed(mean)} deviation={listed(deviation)}"
    wanted = (floats - mean) / deviation
    assert_allclose(tf.run(text, photo), wanted, atol=1e-5)
    assert_allclose(
        tf.run(text, cv2.cvtColor(photo, cv2.COLOR_RGB2BGRA), bgr=True), wanted, atol=1e-5
    )
    assert_allclose(tf.run(text, photo[..., 0]), (floats[..., :1] - mean) / deviation, atol=1e-5)


def test_an_expression_sees_pixels_places_and_uniforms(floats):
    y, x = np.mgrid[:31, :47]
    got = tf.run(
        'flat = invert; expr "c.bgr * gain + flat.r * p.x - in.g * p.y" gain=1,2,3', floats
    )
    others = (1 - floats[..., 0]) * x - floats[..., 1] * y
    assert_allclose(got, floats[..., ::-1] * [1, 2, 3] + others[..., None], atol=1e-4)
    assert_allclose(tf.run('expr "c.r - c.b // why"', floats), floats[..., 0] - floats[..., 2])


def test_an_expression_on_data_gives_a_band_for_each_number(rng):
    field = rng.normal(0, 9, (5, 6, 2)).astype(np.float32)
    assert_allclose(tf.run('expr "length(c.xy)"', field, data=True), np.hypot(*field.T).T, 1e-5)
    assert_array_equal(tf.run('expr "-c"', field, data=True), -field)
    mask = (field[..., 1] > 2) * np.uint8(255)
    assert_array_equal(tf.run('expr "c.y > 2.0"', field, data=True), mask, strict=True)


def test_an_expression_makes_a_map(photo):
    assert_array_equal(
        tf.run('map = expr "vec2(46.0 - p.x, p.y)"; remap map', photo), photo[:, ::-1]
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('blur 1 |\n  expr "c.rgb + c.rg"', r"pipeline:2:3: expr:1: "),
        ('invert | expr "c * gian"', r"pipeline:1:10: `gian` has no value"),
        ('expr "c * gain" gian=2', r"pipeline:1:17: .*did you mean `gain`"),
        ('expr "c); } void main() { (c"', r"pipeline:1:\d+: expr: unexpected `\)`"),
        ('expr "sin(c"', r"lacks a `\)`"),
        ('expr "c * k" k=1,2,3,4,5', "1 to 4, 9 or 16 numbers"),
        ('small = resize 3; expr "c - small"', "is 47x31, but `small` is 3x2"),
        ("curves 0,0,0.5,1,0.5,0", "to the right"),
        ("curves 0,0,1,1,2", "pairs"),
        ("in-range 0,1", "`low` has 2 numbers, and the image 3 channels"),
        ("normalize deviation=1,0,1", "cannot be 0"),
        ("color-space hsv | color-space lab", "`from=`"),
        ("color-space hsv region=0,0,2,2", "`region` cannot mix"),
        ("sharpen 2", "did you mean `unsharp`"),
        ("GaussianBlur", "did you mean `blur`"),
    ],
)
def test_a_mistake_is_named(photo, text, cause):
    with pytest.raises(ValueError, match=cause):
        tf.run(text, photo)
