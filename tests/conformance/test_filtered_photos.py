"""Filters and geometry against OpenCV, SciPy and Pillow, on the public photos."""

import numpy as np
import pytest
from filter_references import USUAL, text_of
from PIL import Image


@pytest.mark.parametrize("case", USUAL, ids=text_of)
def test_an_op_matches_on_photos(case, images):
    for name in ["chelsea", "coffee", "coins", "horse"]:
        photo = Image.open(images / "photos" / f"{name}.png")
        levels = np.asarray(photo if photo.mode == "L" else photo.convert("RGB"))
        case.check(np.float32(levels / 255))
        case.check_bytes(levels)
