"""The Python package on the public photos."""

import cv2
import texelflow as tf
from numpy.testing import assert_allclose


def test_what_opencv_reads_blurs_as_in_opencv(images):
    paths = sorted((images / "photos").iterdir())
    assert paths
    for path in paths:
        photo = cv2.imread(path)
        expected = cv2.GaussianBlur(photo / 255, (11, 11), 1.4, borderType=cv2.BORDER_REPLICATE)
        assert_allclose(tf.run("blur 1.4", photo, bgr=True), expected * 255, atol=0.51)
