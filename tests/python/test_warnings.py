"""A value that cannot be meant brings a warning that says what to write, and that brings none."""

import re
import subprocess

import numpy as np
import pytest


@pytest.fixture
def warnings(program, tmp_path):
    """Through the command, since a process gives each warning once."""

    def run(text, dtype, first=0):
        np.save(tmp_path / "in.npy", np.arange(first, first + 200, dtype=dtype).reshape(10, 20))
        words = [*program, "run", tmp_path / "in.npy", "-o", tmp_path / "out.npy", "-p", text]
        lines = subprocess.run(words, capture_output=True, text=True, check=True).stderr
        return [line for line in lines.splitlines() if "in software" not in line]

    return run


@pytest.mark.parametrize(
    ("text", "dtype", "advice", "mended"),
    [
        ("threshold 128", np.uint8, "level=0.501961", "threshold {}"),
        ("solid 255,128,0", np.uint8, "color=1,0.501961,0", "solid {}"),
        ("solid #ffffff", np.uint8, 'solid "#ffffff"', "{}"),
        ("threshold otsu", np.float32, "levels auto=true", "{} | threshold otsu"),
        ("distance", np.uint8, "| levels auto=true", "distance {}"),
        ("equalize", np.uint16, "bits=16", "equalize {}"),
        ("clahe", np.uint16, "bits=16", "clahe {}"),
    ],
)
def test_the_advice_ends_the_warning(warnings, text, dtype, advice, mended):
    (warning,) = warnings(text, dtype)
    assert f"`{advice}`" in warning
    assert warnings(mended.format(advice), dtype) == []


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("level", [127, 128])
@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("threshold level={}", np.greater),
        ("in-range low={}", np.greater_equal),
        ("in-range high={}", np.less_equal),
    ],
)
def test_the_advised_level_cuts_where_the_integer_would(
    warnings, tmp_path, text, passes, level, dtype
):
    first = 0 if dtype == np.uint8 else 40_000
    (warning,) = warnings(text.format(first + level), dtype, first)
    assert warnings(text.format(re.search(r"=([\d.]+)`", warning)[1]), dtype, first) == []
    mask = np.load(tmp_path / "out.npy").ravel() > 0
    assert mask.tolist() == passes(np.arange(200), level).tolist()
