"""Colour grading and the generators, against OpenCV, SciPy and their formulas."""

import itertools

import cv2
import numpy as np
import pytest
import texelflow as tf
from filter_references import CLOSE
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, stats


def spelled(numbers):
    return ",".join(map(str, np.ravel(numbers)))


def test_a_color_matrix_is_opencvs_transform(rng):
    rgba = rng.random((9, 11, 4), np.float32)
    rgb, grey, opaque = rgba[..., :3].copy(), rgba[..., 0], rgba.copy()
    opaque[..., 3] = 1
    small, large = rng.uniform(-1, 1, (3, 3)), rng.uniform(-1, 1, (4, 5))
    keeps_alpha = np.vstack([large[:3], [0, 0, 0, 1, 0]])
    for matrix, image, wanted in [
        (small, rgb, cv2.transform(rgb, small)),
        (small, grey, cv2.transform(np.dstack([grey] * 3), small)),
        (small, rgba, np.dstack([cv2.transform(rgb, small), rgba[..., 3]])),
        (large, rgba, cv2.transform(rgba, large)),
        (large, rgb, cv2.transform(opaque, large)),
        (keeps_alpha, rgb, cv2.transform(opaque, large[:3])),
    ]:
        assert_allclose(tf.run(f"color-matrix {spelled(matrix)}", image), wanted, atol=CLOSE)


@pytest.mark.parametrize(
    ("curve", "formula"),
    [
        ("aces", lambda x: x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)),
        ("reinhard", lambda x: x / (1 + x)),
    ],
)
def test_tonemap_brings_any_light_into_range(curve, formula):
    light = np.float32([[-5, 0, *np.geomspace(1e-4, 1e4, 50), 3e38, np.inf]])
    wanted = formula(np.float64(light).clip(0, 1e30) * 2**-1.5).clip(0, 1)
    assert_allclose(tf.run(f"tonemap {curve} exposure=-1.5", light), wanted, atol=CLOSE)


def tetrahedral(table, colours):
    """The mix of corners in whichever of a cell's six tetrahedra holds each colour."""
    place = colours.clip(0, 1) * (len(table) - 1)
    cell = np.minimum(place.astype(int), len(table) - 2)
    result = np.full(colours.shape, np.nan)
    for order in itertools.permutations(range(3)):
        corners = np.cumsum([[0, 0, 0], *np.eye(3, dtype=int)[list(order)]], axis=0)
        weights = np.insert(place - cell, 3, 1, -1) @ np.linalg.inv(np.insert(corners, 3, 1, -1))
        values = table[tuple(np.moveaxis(cell[..., None, ::-1] + corners[:, ::-1], -1, 0))]
        inside = (weights > -1e-9).all(-1)
        result[inside] = (weights[..., None] * values).sum(-2)[inside]
    return result


def linear(curves, colours):
    stops = np.linspace(0, 1, len(curves))
    return np.dstack([np.interp(colours[..., at], stops, curves[:, at]) for at in range(3)])


def test_luts_interpolate_within_their_domains(rng, tmp_path):
    curves, cube = np.sort(rng.random((7, 3)), axis=0), rng.random((5, 5, 5, 3))
    image = np.float32(rng.uniform(-0.7, 2.2, (47, 31, 3)))
    image[:9] = np.round(image[:9] * 8) / 8
    start, end = np.array([-0.5, 0, 0.25]), np.array([2, 1, 1.5])
    domain = "DOMAIN_MIN -0.5 0 0.25\nDOMAIN_MAX 2 1 1.5"
    shaper = "LUT_1D_SIZE 7\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 5\nLUT_3D_INPUT_RANGE 0 0.8"
    for header, tables, wanted in [
        ("LUT_3D_SIZE 5", [cube], tetrahedral(cube, image)),
        (f"LUT_3D_SIZE 5\n{domain}", [cube], tetrahedral(cube, (image - start) / (end - start))),
        (f"LUT_1D_SIZE 7\n{domain}", [curves], linear(curves, (image - start) / (end - start))),
        (shaper, [curves, cube], tetrahedral(cube, linear(curves, image / 2) / 0.8)),
    ]:
        rows = np.vstack([table.reshape(-1, 3) for table in tables])
        np.savetxt(tmp_path / "look.cube", rows, header=header, comments="")
        assert_allclose(tf.run(f'lut "{tmp_path}/look.cube"', image), wanted, atol=CLOSE)


def test_julia_is_black_where_the_orbit_stays():
    y, x = np.ogrid[:100, :160]
    z = 0.1 + 0.2j + ((x - 79.5) - 1j * (y - 49.5)) * 0.02 / 1.5
    for _ in range(60):
        z = np.where(abs(z) > 16, z, z * z + (-0.12 + 0.75j))
    text = "julia -0.12,0.75 center=0.1,0.2 zoom=1.5 iterations=60"
    black = tf.run(text, size=(160, 100), dtype=np.float32).sum(2) == 0
    assert 0.1 < black.mean() < 0.9
    # Rounding decides for a few points on the edge of the set.
    assert (black != (abs(z) <= 16)).sum() <= 4


def test_noise_is_uniform_independent_and_repeatable():
    first, second = (tf.run(f"noise {it}", size=(200, 150), dtype=np.float32) for it in (0, 1))
    assert_array_equal(tf.run("noise", size=(20, 15), dtype=np.float32), first[:15, :20])
    assert stats.kstest(first.ravel(), "uniform").pvalue > 0.001
    shifted = [ndimage.shift(first, step, order=0, mode="grid-wrap") for step in np.eye(3)]
    correlations = np.corrcoef([it.ravel() for it in [first, second, *shifted]])
    assert_allclose(correlations, np.eye(5), atol=0.015)


def test_solid_has_the_channels_of_its_colour_and_paints_regions(rng):
    for colour in [[0.2], [1, 0.2, 0], [1, 0.2, 0, 0.6]]:
        got = np.atleast_3d(tf.run(f"solid {spelled(colour)}", size=(3, 2)))
        assert_array_equal(got, np.full((2, 3, len(colour)), np.multiply(colour, 255).round()))
    image = rng.integers(0, 256, (9, 11, 3), np.uint8)
    painted = tf.run("solid 1,0,0 region=2,3,4,20", image)
    image[3:, 2:6] = 255, 0, 0
    assert_array_equal(painted, image)
