"""`blend` against the formulas of W3C Compositing and Blending, and against Pillow."""

import numpy as np
import pytest
import texelflow as tf
from filter_references import CLOSE, resize
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image


def hard_light(b, s):
    return np.where(s <= 0.5, b * 2 * s, 1 - (1 - b) * (2 - 2 * s))


def soft_light(b, s):
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (lifted - b))


MODES = {
    "normal": lambda b, s: s,
    "multiply": np.multiply,
    "screen": lambda b, s: 1 - (1 - b) * (1 - s),
    "overlay": lambda b, s: hard_light(s, b),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda b, s: np.select([b == 0, s == 1], [0, 1], np.minimum(1, b / (1 - s))),
    "color-burn": lambda b, s: np.select([b == 1, s == 0], [1, 0], 1 - np.minimum(1, (1 - b) / s)),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "add": np.add,
    "subtract": np.subtract,
    "divide": lambda b, s: b / np.maximum(s, 1e-6),
}


def blend(arguments, base, alpha="straight", **inputs):
    return tf.run(f"blend top {arguments}", base, inputs=inputs, alpha=alpha)


def composite(base, top, mode, opacity):
    """Premultiplied, from two straight images."""
    (b, under), (s, over) = (np.split(np.float64(it), [3], axis=2) for it in (base, top))
    over = over * opacity
    with np.errstate(all="ignore"):
        mixed = (1 - under) * s + under * MODES[mode](b, s)
    return np.dstack([over * mixed + (1 - over) * under * b, over + under * (1 - over)])


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_matches_its_formula(mode, rng):
    # Eighths, so that every special case and both ends of alpha come up often.
    base, top = np.float32(rng.integers(0, 9, (2, 47, 31, 4)) / 8)
    got = blend(f"mode={mode} opacity=0.75", base, top=top)
    got[..., :3] *= got[..., 3:]
    assert_allclose(got, composite(base, top, mode, 0.75), rtol=CLOSE, atol=CLOSE)


def test_every_meaning_of_alpha_is_honoured(rng):
    base, top = rng.random((2, 9, 11, 4), np.float32)
    weighted = [np.dstack([it[..., :3] * it[..., 3:], it[..., 3]]) for it in (base, top)]
    got = blend("mode=overlay", weighted[0], "premultiplied", top=weighted[1])
    assert_allclose(got, composite(base, top, "overlay", 1), atol=CLOSE)
    got = blend("mode=multiply", base, "ignored", top=top)
    assert_allclose(got, np.dstack([(base * top)[..., :3], base[..., 3]]), atol=CLOSE)


@pytest.mark.parametrize(
    ("arguments", "corner"),
    [
        ("", (0, 0)),
        ("offset=-3,25", (-3, 25)),
        ("anchor=top-right offset=2,1", (28, 1)),
        ("anchor=bottom-left offset=2,1", (2, 23)),
        ("anchor=bottom-right offset=2,1", (28, 23)),
        ("anchor=center offset=2,1", (17, 13)),
        ("offset=1000,0", (1000, 0)),
    ],
)
def test_a_watermark_sits_where_pillow_pastes_it(arguments, corner, rng):
    base, mark = (
        rng.integers(0, 256, (30, 40, 3), np.uint8),
        rng.integers(0, 256, (6, 10, 4), np.uint8),
    )
    wanted = Image.fromarray(base)
    wanted.paste(Image.fromarray(mark), corner, Image.fromarray(mark))
    assert_allclose(blend(arguments, base, top=mark), np.float64(wanted), atol=1)
    # A mask of the top's size moves with it.
    masked = blend(f"{arguments} mask=m", base, top=mark[..., :3], m=mark[..., 3])
    assert_allclose(masked, np.float64(wanted), atol=1)


def test_scale_is_a_share_of_the_bases_width(rng):
    base, top = rng.random((30, 40, 3), np.float32), rng.random((50, 100, 3), np.float32)
    wanted = base.copy()
    wanted[25:, 30:] = resize(10, 5, "lanczos").reference(top)
    assert_allclose(blend("scale=0.25 anchor=bottom-right", base, top=top), wanted, atol=CLOSE)
    assert_array_equal(blend("anchor=center", base, top=top), top[10:40, 30:70])


def test_a_mask_of_the_bases_size_stays_put_and_colour_wins_over_grey(rng):
    base, mask = rng.random((2, 30, 40), np.float32)
    top = rng.random((6, 10, 3), np.float32)
    wanted = np.dstack([base] * 3)
    wanted[:6, 30:] += (top - wanted[:6, 30:]) * mask[:6, 30:, None]
    assert_allclose(blend("anchor=top-right mask=m", base, top=top, m=mask), wanted, atol=CLOSE)


def test_an_earlier_result_blends_in(rng):
    image = rng.random((9, 11, 3), np.float32)
    for first in ["in", "in | brightness 0"]:
        got = tf.run(f"negative = invert; {first} | blend negative mode=subtract", image)
        assert_allclose(got, 2 * image - 1, atol=CLOSE)
