"""Named results, layouts, tensors, the caller's own arrays, and plans for many frames."""

import pickle

import cv2
import numpy as np
import pytest
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal

TWO = "negative = invert; mirrored = in | flip; in | blur 9"


@pytest.fixture
def photo(rng):
    return rng.integers(0, 256, (13, 17, 3), np.uint8)


@pytest.fixture(params=["run", "plan"])
def run(request):
    def through_a_plan(text, image, out=None, **options):
        return tf.Plan(text, **options).run(image, out=out)

    return tf.run if request.param == "run" else through_a_plan


@pytest.mark.parametrize("place", [np.asarray, tf.upload])
def test_outputs_give_just_those_results(run, photo, place):
    results = run(TWO, place(photo), outputs=["mirrored", "negative"])
    assert list(results) == ["mirrored", "negative"]
    assert type(results["negative"]) is type(place(photo))
    assert_array_equal(results["negative"], ~photo, strict=True)
    assert_array_equal(results["mirrored"], photo[:, ::-1], strict=True)


def test_layouts_and_tensors(run, photo):
    tensor = np.moveaxis(photo, 2, 0)
    for image in [photo, tf.upload(photo)]:
        got = run("in", image, planar=True, dtype="float16")
        assert got.flags.c_contiguous and got.dtype == np.float16
        assert_allclose(got, tensor / 255, atol=5e-4)
    assert_array_equal(run("invert", np.moveaxis(tensor.copy(), 0, 2)), ~photo)
    grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY)
    assert_allclose(run("in", photo, layout="grey", bgr=True, planar=True), grey[None], atol=1)
    with_alpha = cv2.cvtColor(photo, cv2.COLOR_BGR2BGRA)
    assert_array_equal(run("in", photo, layout="rgba", bgr=True), with_alpha)


def test_out_is_filled_and_returned(run, photo):
    canvas = np.zeros((20, 30, 3), np.uint8)
    for out in [np.empty_like(photo), canvas[2:15, 3:20], np.empty_like(photo, order="F")]:
        assert run("invert", photo, out=out) is out
        assert_array_equal(out, ~photo)
    assert canvas.sum() == (~photo).sum()
    for dtype in ["float32", "float64", ">f4"]:
        assert_allclose(run("in", photo, out=np.empty(photo.shape, dtype)), photo / 255, atol=1e-7)
    assert_array_equal(
        run("in", photo[..., :1], out=np.empty((13, 17, 1), np.uint8)), photo[..., :1]
    )

    own = photo.copy()
    results = run(TWO, own, outputs=["mirrored", "negative"], out={"mirrored": own})
    assert results["mirrored"] is own
    assert_array_equal(own, photo[:, ::-1])
    assert_array_equal(results["negative"], ~photo)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"outputs": ["negativ"]}, ValueError, "did you mean `negative`"),
        ({"outputs": ["negative"] * 2}, ValueError, "two outputs are named `negative`"),
        ({"outputs": "negative"}, TypeError, "a list of names"),
        ({"outputs": []}, ValueError, "names no result"),
        ({"layout": "cmyk"}, ValueError, "grey.*rgba"),
        ({"data": True}, ValueError, "invert: .*needs colour"),
        ({"out": np.empty((17, 13, 3), np.uint8)}, ValueError, "`out` has the shape"),
        ({"out": np.empty((13, 17, 3), np.uint8).T}, ValueError, "`out` has the shape"),
        ({"out": np.empty((13, 17, 3), np.uint8), "dtype": "f4"}, ValueError, "holds uint8"),
        ({"out": np.broadcast_to(np.uint8(0), (13, 17, 3))}, ValueError, "read-only"),
        ({"out": [[0]]}, TypeError, "NumPy array"),
        ({"out": np.empty(1), "outputs": ["negative"]}, TypeError, "a dict"),
        ({"out": {"x": np.empty(1)}, "outputs": ["negative"]}, ValueError, "not among"),
    ],
)
def test_mistakes_are_named(run, photo, options, error, words):
    with pytest.raises(error, match=words):
        run("negative = invert", photo, **options)


def test_memory_is_reused_only_once_nothing_sees_it(photo):
    first = tf.run("invert", photo)
    address, view = first.ctypes.data, first[3:]
    del first
    second = tf.run("flip", photo)
    assert_array_equal(view, ~photo[3:])
    del view
    # The system's allocator would give that memory to this array.
    other = np.empty_like(photo)
    third = tf.run("in", photo)
    assert third.ctypes.data == address != other.ctypes.data
    assert_array_equal([second, third], [photo[:, ::-1], photo])


def test_text_that_names_a_file_reads_it_again(photo, tmp_path):
    path = tmp_path / "edited.glsl"
    for order, wanted in [("bgra", photo[..., ::-1]), ("rgba", photo)]:
        path.write_text(f"vec4 color(vec4 c) {{ return c.{order}; }}")
        assert_array_equal(tf.run(f"shader {tf.quote(path)}", photo), wanted)


def test_a_plan_takes_new_values_and_frames(photo):
    plan = tf.Plan("other | crop 0,0,4,3 | flip", ["other"], dtype="float32", data=True)
    plan.set("flip.axis", "y")
    assert_array_equal(plan.run(inputs={"other": photo}), photo[2::-1, :4])
    plan.set("crop.region", [(1, 0, 6, 5)])
    with pytest.raises(ValueError, match="axis"):
        plan.set("flip.axis", 3)
    with pytest.raises(ValueError, match="crop"):
        plan.set("crop.region", np.array([99, 99, 1, 1]))
    for each in [plan, pickle.loads(pickle.dumps(plan))]:
        for frame in [photo, ~photo, photo[:9, :, 0]]:
            wanted = np.float32(frame[4::-1, 1:7])
            assert_array_equal(each.run(inputs={"other": frame}), wanted, strict=True)


def test_a_plan_has_time_and_feedback():
    glsl = "uniform float gain = 1.0;\nvec4 pixel(ivec2 p) {\n"
    glsl += "return vec4(tf_previous(p).rgb + gain * tf_load(p).rgb + tf_time, 1.0); }"
    plan = tf.Plan(f"shader glsl={tf.quote(glsl)}", layout="rgb")
    frame = np.ones((3, 4, 3), np.float32)
    first = plan.run(frame)
    assert_array_equal([first, plan.run(frame, time=0.5)], [frame, 2.5 * frame])
    plan.set("shader.gain", np.float32(2))
    assert_array_equal(plan.run(frame, out=first), 4.5 * frame)
    assert_array_equal(plan.run(tf.upload(frame)), 6.5 * frame)
    assert_array_equal(plan.run(frame[1:]), 2 * frame[1:])


def test_files_have_the_same_choices(rng, tmp_path):
    counts, source = rng.integers(0, 4000, (5, 7), np.uint16), tmp_path / "in.png"
    cv2.imwrite(source, counts)
    text, also = "mask = threshold 2000; in | flip", {"mask": tmp_path / "masks/mask.png"}
    tf.run_file(text, source, tmp_path / "out.npy", also=also, data=True, planar=True)
    assert_array_equal(np.load(tmp_path / "out.npy"), counts[None, :, ::-1], strict=True)
    mask = cv2.imread(also["mask"], cv2.IMREAD_UNCHANGED)
    assert_array_equal(mask, np.uint8(counts > 2000) * 255, strict=True)

    tf.run_file("in", source, tmp_path / "rgb.npy", layout="rgb", dtype="float32")
    assert_allclose(np.load(tmp_path / "rgb.npy"), np.dstack([counts / 65535] * 3), atol=1e-7)
    with pytest.raises(ValueError, match="share this file"):
        tf.run_file(text, source, also["mask"], also=also)
