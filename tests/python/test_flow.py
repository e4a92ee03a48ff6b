"""Optical flow against the truth, beside OpenCV's DIS."""

import numpy as np
import pytest
import texelflow as tf
from vision_scenes import dis_flow, end_point_error, moving_scene


@pytest.mark.parametrize("motion", [2, 12, 25, 40])
def test_flow_is_no_worse_than_dis_on_its_medium_preset(motion):
    first, second, truth = moving_scene(np.random.default_rng(motion), motion)
    flow = tf.run("flow next", first, inputs={"next": second})
    assert (flow.shape, flow.dtype) == (truth.shape, np.float32)
    assert end_point_error(flow, truth) <= end_point_error(dis_flow(first, second), truth)


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (33, 2), (31, 47), (70, 133)])
def test_nothing_moves_between_equal_frames(rng, shape):
    for frame in rng.integers(0, 256, shape, np.uint8), np.zeros(shape, np.uint8):
        assert abs(tf.run("flow in", frame)).max() < 0.01


def test_frames_of_unequal_size_are_refused():
    with pytest.raises(ValueError, match="this frame is 8x8, but `half` is 4x4"):
        tf.run("half = resize 4; flow half", np.zeros((8, 8), np.uint8))
