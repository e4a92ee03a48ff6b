"""Corners against `cv2.goodFeaturesToTrack`."""

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose
from vision_scenes import texture


@pytest.fixture
def picture(rng):
    return texture(rng, 150, 211).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    ("count", "spacing", "min_score"),
    [(1, 10, 0.01), (100, 10, 0.01), (5000, 3.5, 0.001), (5000, 0, 0.2), (300, 60, 0.01)],
)
def test_corners_are_opencvs_in_its_order(picture, count, spacing, min_score):
    got = tf.corners(picture, count=count, spacing=spacing, min_score=min_score)
    wanted = cv2.goodFeaturesToTrack(picture, count, min_score, spacing)[:, 0].astype(int)
    assert {(it.x, it.y) for it in got} == set(map(tuple, wanted))
    strengths = cv2.cornerMinEigenVal(picture, 3)
    scores = strengths[wanted[:, 1], wanted[:, 0]] / strengths.max()
    assert_allclose([it.score for it in got], scores, atol=1e-5)


def test_more_peaks_than_one_dispatch_takes(rng):
    noise = rng.integers(0, 256, (600, 700), np.uint8)
    got = {(it.x, it.y) for it in tf.corners(noise, count=10**5, spacing=3)}
    assert got == set(map(tuple, cv2.goodFeaturesToTrack(noise, 0, 0.01, 3)[:, 0].astype(int)))
    assert len(got) > 2**14


def test_the_op_marks_the_same_corners(picture):
    marks = tf.run("corners 40", picture)
    listed = {(it.y, it.x): it.score for it in tf.corners(picture, count=40)}
    assert {tuple(place): marks[*place] for place in np.argwhere(marks)} == listed


@pytest.mark.parametrize("shape", [(1, 1), (2, 9), (40, 50)])
def test_a_flat_picture_or_a_straight_edge_has_none(shape):
    edge = np.zeros(shape, np.uint8)
    assert tf.corners(edge) == []
    edge[:, 4:] = 200
    assert tf.corners(edge) == []
