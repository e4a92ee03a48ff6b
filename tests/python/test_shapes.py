"""Shapes, as Python gets them."""

import cv2
import numpy as np
import pytest
import texelflow as tf


def test_a_disk_is_a_circle():
    y, x = np.mgrid[:120, :160]
    disk = np.hypot(x - 70, y - 50) < 30
    [shape] = tf.shapes(disk)
    assert (shape.kind, shape.scale, shape.angle) == ("circle", None, None)
    assert shape.center == pytest.approx((70, 50), abs=0.3)
    assert shape.bounds == pytest.approx((40, 20, 60, 60), abs=1)
    assert tf.shapes(tf.upload(disk), min_size=70) == []
    with pytest.raises(ValueError, match="from 0 to 1"):
        tf.shapes(disk, min_score=2)


def test_a_template_is_found_turned():
    corners = np.array([[15, 10], [45, 10], [45, 70], [85, 70], [85, 100], [15, 100]])
    letter = cv2.fillPoly(np.zeros((110, 100), np.uint8), [corners], 255)
    best = tf.shapes(np.pad(np.rot90(letter, -1), 20), like=letter)[0]
    assert best.kind == "match"
    assert best.scale == pytest.approx(1, abs=0.03)
    assert best.angle == pytest.approx(90, abs=2)
