"""Optical flow against the truth, beside OpenCV's DIS."""

import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose
from vision_scenes import dis_flow, end_point_error, moving_scene


@pytest.mark.parametrize("motion", [2, 12, 25, 40])
def test_flow_is_no_worse_than_dis_on_its_medium_preset(motion):
    first, second, truth = moving_scene(np.random.default_rng(motion), motion)
    flow = tf.run("flow next", first, inputs={"next": second})
    assert (flow.shape, flow.dtype) == (truth.shape, np.float32)
    ours, theirs = (end_point_error(it, truth) for it in (flow, dis_flow(first, second)))
    print(f"mean end-point error: {ours:.3f} pixels, and DIS {theirs:.3f}")
    assert ours <= theirs


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (33, 2), (31, 47), (70, 133)])
def test_nothing_moves_between_equal_frames(rng, shape):
    for frame in rng.integers(0, 256, shape, np.uint8), np.zeros(shape, np.uint8):
        assert abs(tf.run("flow in", frame)).max() < 0.01


def test_a_stream_gives_the_flow_from_the_frame_before(rng):
    first, second, _ = moving_scene(rng, 5, 70, 90)
    stream = tf.Plan("flow")
    assert abs(stream.run(first)).max() < 0.01
    for before, frame in (first, second), (second, first):
        of_the_pair = tf.run("flow next", before, inputs={"next": frame})
        assert_allclose(stream.run(frame), of_the_pair, atol=0.01)


def test_frames_of_unequal_size_are_refused():
    with pytest.raises(ValueError, match="this frame is 8x8, but `half` is 4x4"):
        tf.run("half = resize 4; flow half", np.zeros((8, 8), np.uint8))
