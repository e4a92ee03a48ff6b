"""Arrays in and out."""

import pickle

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal

VIEWS = {
    "whole": lambda a: a,
    "window": lambda a: a[2:9, 3:14],
    "every other row": lambda a: a[::2],
    "every other column": lambda a: a[:, ::2],
    "upside down": lambda a: a[::-1],
    "mirrored": lambda a: a[:, ::-1],
    "channels reversed": lambda a: a[..., ::-1],
    "transposed": lambda a: a.transpose(1, 0, 2),
    "fortran": np.asfortranarray,
    "one channel": lambda a: a[..., 1],
    "one column of one channel": lambda a: a[:, 4:5, 1],
    "one row": lambda a: a[3:4],
    "one pixel": lambda a: a[3:4, 5:6],
    "broadcast": lambda a: np.broadcast_to(a[:1], a.shape),
    "swapped bytes": lambda a: a.astype(a.dtype.newbyteorder()),
}


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
@pytest.mark.parametrize("view", VIEWS)
def test_any_strides(rng, view, dtype):
    top = np.iinfo(dtype).max
    image = VIEWS[view](rng.integers(0, top, (13, 17, 3), dtype, endpoint=True))
    result = tf.run("invert", image)
    assert result.dtype == dtype and result.flags.writeable
    assert_array_equal(result, top - image, strict=True)


def test_the_main_job_matches_opencv(rng):
    image = rng.random((31, 47, 3), np.float32)
    blurred = cv2.GaussianBlur(image, (11, 11), 1.4, borderType=cv2.BORDER_REPLICATE)
    assert_allclose(tf.run("blur 1.4 | invert", image), 1 - blurred, atol=1e-5)


def test_bgr_weighs_and_returns_blue_first(rng):
    image = rng.random((5, 7, 3), np.float32)
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    assert_allclose(tf.run("grayscale", image, bgr=True)[..., 0], grey, atol=1e-6)
    assert_allclose(tf.run("invert", image, bgr=True), 1 - image, atol=1e-6)


def test_dtype_size_and_inputs(rng):
    image = rng.integers(0, 256, (5, 7), np.uint8)
    assert_allclose(tf.run("in", image, dtype=np.float32), image / 255, atol=1e-7)
    assert_allclose(tf.run("in", image, dtype="float16"), image / 255, atol=5e-4)
    assert_array_equal(tf.run("invert", size=(3, 2)), np.full((2, 3, 3), 255))
    assert_array_equal(tf.run("other | invert", image[::-1], inputs={"other": image}), ~image)


def test_alpha_says_whether_colour_is_hidden():
    image = np.array([[[255, 0, 0, 255], [255, 255, 255, 0]]], np.uint8)
    assert tf.run("mosaic 2", image)[0, 0, 1] == 0
    assert tf.run("mosaic 2", image, alpha="ignored")[0, 0, 1] in (127, 128)


def test_results_can_stay_on_the_gpu(rng):
    image = rng.integers(0, 256, (13, 17, 3), np.uint8)
    resident = tf.run("invert", tf.upload(image, bgr=True))
    assert isinstance(resident, tf.Image)
    assert (resident.shape, resident.dtype) == (image.shape, image.dtype)
    assert_array_equal(np.asarray(resident), ~image)
    assert_array_equal(np.asarray(tf.run("invert", resident)), image)
    assert_array_equal(tf.run("other", image, inputs={"other": resident}, bgr=True), ~image)


def test_pipelines_pickle():
    pipeline = tf.Pipeline("soft = mask | blur 2; soft | invert", ["mask"])
    assert pickle.loads(pickle.dumps(pipeline)) == pipeline != tf.Pipeline("invert")
    assert "blur sigma=2" in str(pipeline)


@pytest.mark.parametrize(
    ("text", "image", "options", "error", "words"),
    [
        ("blurr 2", np.zeros((2, 2), np.uint8), {}, ValueError, "did you mean `blur`"),
        ("invert", np.zeros((2, 2), complex), {}, TypeError, "`complex128`.*float32"),
        ("invert", np.zeros((2, 2), np.uint8), {"dtype": int}, TypeError, "`int64`"),
        ("invert", np.zeros((3, 8, 8), np.uint8), {}, ValueError, "1 to 4 channels"),
        ("invert", np.zeros(4, np.uint8), {}, ValueError, r"shape \(4,\)"),
        ("invert", np.zeros((0, 4), np.uint8), {}, ValueError, r"shape \(0, 4\)"),
        ("invert", np.zeros((2, 2), np.uint8), {"alpha": "some"}, ValueError, "premultiplied"),
        ("invert", None, {}, ValueError, "give an input, or a size"),
    ],
)
def test_mistakes_are_named(text, image, options, error, words):
    with pytest.raises(error, match=words):
        tf.run(text, image, **options)


def test_the_halo_is_in_rows_and_columns():
    assert tf.Pipeline("blur 1.4 | convolve 1,2,1 width=3").halo == (5, 6)
    assert tf.Pipeline("mask | sobel", ["mask"]).halo == (1, 1)


def test_from_file_to_file(rng, tmp_path):
    image = rng.integers(0, 65536, (5, 7, 3), np.uint16)
    source, text = tmp_path / "in.png", tmp_path / "negative.txt"
    cv2.imwrite(source, image)
    text.write_text("invert")
    tf.run_file(tf.Pipeline.open(text), source, tmp_path / "new/out.tiff")
    assert_array_equal(cv2.imread(tmp_path / "new/out.tiff", cv2.IMREAD_UNCHANGED), ~image)
    with pytest.raises(ValueError, match="would replace"):
        tf.run_file("invert", source, tmp_path / "new/../in.png")
    with pytest.raises(OSError, match="absent.png"):
        tf.run_file("invert", tmp_path / "absent.png", tmp_path / "out.png")


def test_a_shader_may_be_a_string_with_any_characters():
    glsl = '// "Swap" | it\'s; # \\ é\nvec4 color(vec4 c) { return c.bgra; }'
    pipeline = pickle.loads(pickle.dumps(tf.Pipeline(f"shader glsl={tf.quote(glsl)}")))
    image = np.arange(18, dtype=np.uint8).reshape(2, 3, 3)
    assert_array_equal(tf.run(pipeline, image), image[..., ::-1])


def test_bgr_holds_for_colour_that_the_pipeline_makes():
    blue, through_hsv = np.uint8([[[255, 0, 0]]]), "color-space hsv | color-space from=hsv"
    assert_array_equal(tf.run(through_hsv, blue, bgr=True), blue)
    assert_array_equal(tf.run(through_hsv, tf.upload(blue, bgr=True)), blue)
    assert_array_equal(tf.run("solid 0,0,1", size=(1, 1), bgr=True)[..., :3], blue)
    assert_array_equal(tf.run("pad 3 color=0,0,1", np.uint8([[9]]), bgr=True)[:1, :1], blue)
