"""Optical flow on photographed pairs whose true flow is known, beside OpenCV's DIS."""

import cv2
import numpy as np
import skimage.data
import texelflow as tf
from vision_scenes import dis_flow, end_point_error


def assert_no_worse_than_dis(first, second, truth):
    ours = end_point_error(tf.run("flow next", first, inputs={"next": second}), truth)
    greys = (cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in (first, second))
    theirs = end_point_error(dis_flow(*greys), truth)
    print(f"mean end-point error: {ours:.3f} pixels, and DIS {theirs:.3f}")
    assert ours <= theirs


def test_middleburys_rubber_whale(images):
    folder = images.with_name("images-more") / "flow"
    frames = (cv2.imread(folder / f"frame{it}.png", cv2.IMREAD_COLOR_RGB) for it in (10, 11))
    truth = cv2.readOpticalFlow(str(folder / "flow10.flo"))
    assert_no_worse_than_dis(*frames, np.where(abs(truth) < 1e9, truth, np.nan))


def test_middleburys_stereo_motorcycle():
    left, right, disparity = skimage.data.stereo_motorcycle()
    across = np.where(np.isfinite(disparity), -disparity, np.nan)
    assert_no_worse_than_dis(left, right, np.dstack([across, 0 * across]))
