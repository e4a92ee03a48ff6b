"""The ops that move pixels, against NumPy, OpenCV and SciPy."""

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from vision_scenes import listed

HEIGHT, WIDTH = 90, 131
PAGE = np.float32([[12.5, 9], [110, 20.25], [121, 80], [4, 70]])


def places(text, width=WIDTH, height=HEIGHT):
    """The x and y that each pixel of the result was read from."""
    y, x = np.mgrid[:height, :width].astype(np.float32)
    return tf.run(text, np.dstack([x, y, x]))[..., :2]


def assert_reads_from(text, wanted, width=WIDTH, height=HEIGHT):
    inside = ((wanted >= 0) & (wanted <= [width - 1, height - 1])).all(axis=2)
    assert inside.mean() > 0.3
    assert_allclose(places(text, width, height)[inside], wanted[inside], atol=0.01, rtol=0)


@pytest.mark.parametrize(
    ("arguments", "rows", "columns"),
    [
        ("12 height=8", (1, 2), (2, 3)),
        ("12 height=8 anchor=bottom-left", (3, 0), (0, 5)),
        ("height=6 anchor=top-right", (0, 1), (0, 0)),
        ("", (1, 1), (0, 0)),
    ],
)
def test_pad_is_exact_even_for_hidden_colour(rng, arguments, rows, columns):
    picture = rng.integers(0, 256, (5, 7, 4), np.uint8)
    picture[2, :, 3] = 0
    wanted = cv2.copyMakeBorder(picture, *rows, *columns, 0, value=(255, 128, 0, 64))
    assert_array_equal(tf.run(f"pad {arguments} color=#ff800040", picture), wanted)


def test_a_fill_brings_only_the_channels_that_it_needs():
    grey = np.uint8([[7]])
    assert tf.run("pad 2 color=1", grey).tolist() == [[7, 255]]
    assert tf.run("pad 2 color=1,0,0", grey).tolist() == [[[7, 7, 7], [255, 0, 0]]]
    assert tf.run("pad 2 color=0,0,0,0", grey).tolist() == [[[7, 255], [0, 0]]]


def test_warp_onto_a_coloured_canvas_is_opencvs(rng):
    picture = ndimage.gaussian_filter(rng.random((HEIGHT, WIDTH, 3), np.float32), (2, 2, 0))
    matrix = np.array([[0.9, 0.2, 15], [-0.1, 1.1, 20], [0.001, 0, 1]])
    wanted = cv2.warpPerspective(picture, matrix, (170, 60), borderValue=(1, 0.5, 0))
    got = tf.run(f"warp {listed(matrix)} width=170 height=60 color=1,0.5,0", picture)
    assert_allclose(got, wanted, atol=1e-4)


def test_rotate_fills_its_corners():
    turned = tf.run("rotate 30 color=1", np.zeros((40, 40), np.uint8))
    assert (turned[0, 0], turned[-1, -1], turned[27, 27]) == (255, 255, 0)


@pytest.mark.parametrize(
    ("arguments", "size"),
    [("width=64 height=200", (64, 200)), ("", (118, 63)), ("width=236", (236, 125))],
)
def test_rectify_takes_the_corners_to_the_corner_pixels(arguments, size):
    frame = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * (np.float32(size) - 1)
    grid = np.dstack(np.meshgrid(*map(np.arange, size))).astype(float)
    wanted = cv2.perspectiveTransform(grid, cv2.getPerspectiveTransform(frame, PAGE))
    assert_reads_from(f"rectify {listed(PAGE)} {arguments}", wanted)


@pytest.mark.parametrize(
    ("model", "terms"),
    [
        ("pinhole", [-0.3, 0.1, 0.004, -0.007, -0.02]),
        ("pinhole", [0.2, -0.1, 0.001, 0.002, 0.03, 0.3, -0.05, 0.01]),
        ("fisheye", [0.05, -0.02, 0.01, -0.003]),
    ],
)
def test_undistort_reads_where_opencvs_map_points(model, terms):
    camera = np.array([[800, 0, 955.5], [0, 790, 160], [0, 0, 1]])
    make = (cv2.fisheye if model == "fisheye" else cv2).initUndistortRectifyMap
    wanted = np.dstack(make(camera, np.array(terms), np.eye(3), camera, (1920, 300), cv2.CV_32FC1))
    text = f"undistort 800,790,955.5,160 distortion={listed(terms)} model={model}"
    assert_reads_from(text, wanted, 1920, 300)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rectify 0,0,10,10,20,20,0,30", "lie on a line"),
        ("rectify 5,5,5,5,5,5,5,5", "lie on a line"),
        ("rectify 0,0,9,0,0,9,9,9", "clockwise"),
        ("pad 3", "larger than a canvas of 3x8"),
        ("pad 9 color=1,0", "1, 3 or 4 numbers"),
        ("warp 1,0,0,0,1,0 width=5 region=0,0,2,2", "`region` cannot stand beside a new size"),
        ("remap in", "two bands, x and y, but `in` is 8x8 Rgb"),
        ("undistort 0,1,2,3", "neither fx nor fy"),
        ("undistort distortion=0,0,0,0,1 model=fisheye", "four numbers"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        tf.run(text, np.zeros((8, 8, 3), np.uint8))


@pytest.mark.parametrize(("relative", "data"), [(False, True), (True, True), (True, False)])
def test_remap_is_scipys_map_coordinates(rng, relative, data):
    picture = rng.random((HEIGHT, WIDTH), np.float32)
    given = rng.uniform(-30, 100, (40, 57, 2)).round(2).astype(np.float32)
    given[3, 4], given[5, 6] = np.nan, 1e10
    x, y = np.moveaxis(np.nan_to_num(given, nan=-99), 2, 0) + relative * np.mgrid[:40, :57][::-1]
    wanted = ndimage.map_coordinates(picture, [y, x], order=1, mode="grid-constant")
    got = tf.run(
        f"remap map relative={relative}".lower(), picture, inputs={"map": given}, data=data
    )
    assert_allclose(got, wanted, atol=2e-5)
