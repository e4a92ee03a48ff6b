"""Every row of the manual's table gives OpenCV's pixels."""

import re
from pathlib import Path

import cv2
import numpy as np
import pytest
import texelflow as tf

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/from-opencv.md").read_text()
ROWS = re.findall(r"^\| `(.+)` \| `(.+)` \| (\d+) \|$", PAGE, re.MULTILINE)


def test_no_row_is_missed():
    assert len(ROWS) == len(re.findall(r"\d \|$", PAGE.split("## OpenCV")[1], re.MULTILINE)) > 30


@pytest.mark.parametrize(("call", "text", "levels"), ROWS)
def test_a_row(call, text, levels):
    scene = cv2.imread(str(ROOT / "assets/scene.jpg"), cv2.IMREAD_COLOR_RGB)
    rgb = cv2.resize(scene, (120, 80), interpolation=cv2.INTER_AREA)
    images = {"rgb": rgb, "grey": cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), "other": rgb[::-1].copy()}
    expected = eval(call, {"cv2": cv2, "np": np, **images})
    inputs = {"other": images["other"]} if "other" in call else {}
    result = tf.run(
        text.replace("\\|", "|"), rgb if "rgb" in call else images["grey"], inputs=inputs
    )
    assert result.shape == expected.shape
    assert np.abs(result - expected.astype(float)).max() <= int(levels)
