"""Data through every op that takes it, against SciPy, OpenCV, Pillow and NumPy."""

import re
from pathlib import Path

import cv2
import filter_references as filters
import numpy as np
import pytest
import texelflow as tf
from filter_references import Case, by_channel, text_of
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

SHAPE = (23, 37)
# Every number of bands, and every type.
KINDS = [(1, "int32"), (2, "float64"), (3, "uint8"), (4, "uint16"), (5, "int16"), (6, "float32")]
KINDS.append((2, "uint32"))


def samples(rng, bands, dtype):
    least, most = {"uint8": (0, 255), "uint16": (0, 60_000), "uint32": (0, 100_000)}.get(
        dtype, (-20_000, 20_000)
    )
    return rng.uniform(least, most, SHAPE if bands == 1 else (*SHAPE, bands)).astype(dtype)


def scipy(text, function, tolerance=filters.CLOSE, **options):
    def reference(image):
        return by_channel(lambda band: function(band, mode="nearest", **options), image)

    return Case(text, reference, tolerance)


def each_band(case):
    """OpenCV takes four channels at most, and mixes them in `bilateralFilter`."""
    return case._replace(reference=lambda image: by_channel(case.reference, image))


def lowpass(band):
    f2 = np.fft.fftfreq(SHAPE[0])[:, None] ** 2 + np.fft.fftfreq(SHAPE[1]) ** 2
    return np.fft.ifft2(np.fft.fft2(band) * np.exp(-f2 / (2 * 0.1**2))).real


def mosaic(band):
    blocks = np.add.outer(np.arange(SHAPE[0]) // 5 * 100, np.arange(SHAPE[1]) // 5)
    return ndimage.mean(band, blocks, blocks)


def painted(image):
    image = image.copy()
    image[2:6, 1:4] = 70
    return image


def sobel(band, mode):
    return np.hypot(*(ndimage.sobel(band, axis, mode=mode) for axis in (0, 1)))


KERNEL = np.array([[0, 0.5, 0], [0.25, 0, -0.5], [0, 0, 0.5]])
# Tolerances are shares of the greatest sample.
ANY_BANDS = [
    scipy("blur 1.5", ndimage.gaussian_filter, sigma=1.5, radius=5),
    scipy("median 2", ndimage.median_filter, 0, size=5),
    scipy("sobel", sobel),
    scipy("laplacian 3", lambda band, mode: -ndimage.laplace(band, mode=mode)),
    scipy("convolve 0,0.5,0,0.25,0,-0.5,0,0,0.5", ndimage.correlate, weights=KERNEL),
    each_band(filters.box(3, "zero")),
    each_band(filters.unsharp(1, 1.5, "mirror")),
    each_band(filters.bilateral(1, 9000)),
    filters.morphology("erode", 2, "disk"),
    filters.morphology("dilate", 1, "square", "wrap"),
    filters.morphology("open", 1, "square"),
    filters.morphology("close", 1, "square"),
    filters.resize(20, 31, "lanczos"),
    filters.resize(50, 11, "nearest"),
    each_band(filters.warp([1, 0, 2.5, 0, 1, -1.25]))._replace(tolerance=filters.CLOSE),
    Case("crop 3,2,20,9", lambda image: image[2:11, 3:23], 0),
    Case("flip", lambda image: image[:, ::-1], 0),
    Case("rotate", lambda image: np.rot90(image, -1), 0),
    Case("brightness 40", lambda image: image + 40),
    Case("threshold 100 mode=excess", lambda image: np.maximum(image - 100, 0)),
    Case("solid 70 region=1,2,3,4", painted, 0),
    Case("m = flip; in | blend m mode=subtract", lambda image: image - image[:, ::-1]),
    each_band(Case("mosaic 5", mosaic)),
]
UNTILED = [
    each_band(Case("lowpass", lowpass)),
    each_band(Case("highpass", lambda band: band - lowpass(band))),
]


def check(case, image, got):
    wanted, slack = case.reference(np.float32(image)), case.tolerance * abs(image).max()
    if image.dtype.kind != "f":
        limits = np.iinfo(image.dtype)
        wanted, slack = np.float64(wanted).clip(limits.min, limits.max), slack and slack + 0.5
    assert got.shape == wanted.shape
    assert_allclose(got, wanted, rtol=0, atol=slack, err_msg=f"{case.text} on {image.dtype}")


@pytest.mark.parametrize("case", ANY_BANDS + UNTILED, ids=text_of)
def test_bands_keep_their_type_and_are_all_alike(rng, case):
    # Each kind compiles its own kernels, so the ops take turns with them.
    turn = (ANY_BANDS + UNTILED).index(case)
    for bands, dtype in KINDS if turn == 0 else [KINDS[(turn + 3 * n) % 7] for n in range(2)]:
        image = samples(rng, bands, dtype)
        got = tf.run(case.text, image, data=True)
        assert got.dtype == dtype
        check(case, image, got)


def test_the_same_in_tiles(rng, tmp_path, command):
    image = samples(rng, 5, "int16")
    np.save(tmp_path / "in.npy", image)
    cases = {f"r{index}": case for index, case in enumerate(ANY_BANDS)}
    # The last statement of each gets the name.
    parts = {name: case.text.rpartition(";") for name, case in cases.items()}
    text = "\n".join(f"{start}{end} {name} = {last}" for name, (start, end, last) in parts.items())
    also = [f"--also={name}={tmp_path / name}.npy" for name in cases]
    files = [tmp_path / "in.npy", "-o", tmp_path / "out.npy"]
    command("run", *files, "--tile=16", "-p", text, *also)
    for name, case in cases.items():
        check(case, image, np.load(tmp_path / f"{name}.npy"))


def adaptive(band):
    mean = ndimage.uniform_filter(np.float64(band), 5, mode="nearest")
    return np.uint8(band > mean - 30) * 255


def spectrum(band):
    return np.log1p(abs(np.fft.fftshift(np.fft.fft2(band)))) / np.log1p(band.size)


ONE_BAND = [
    Case("threshold 300", lambda band: np.uint8(band > 300) * 255, 0),
    Case("adaptive-threshold 2 offset=30", adaptive, 0),
    Case("grayscale", lambda band: band, 0),
    Case("distance", lambda band: np.float32(ndimage.distance_transform_edt(band > 0)), 1e-5),
    Case("spectrum", lambda band: np.float32(spectrum(band)), 1e-3),
]


@pytest.mark.parametrize("case", ONE_BAND, ids=text_of)
def test_one_band_counts_as_grey(rng, case):
    band = samples(rng, 1, "int16")
    got, wanted = tf.run(case.text, band), case.reference(band)
    assert_allclose(got, wanted, rtol=0, atol=case.tolerance, strict=True)
    with pytest.raises(ValueError, match="2 bands of data, but it needs grey"):
        tf.run(case.text, np.dstack([band, band]))


def test_histograms_span_the_range_of_data(rng):
    band = np.int16(rng.integers(0, 256, SHAPE) ** 2 // 255)
    band[0, :2] = 0, 255
    wide = band * np.int16(100) - np.int16(9000)
    levels = np.uint8(band)
    assert_array_equal(tf.run("equalize", wide, dtype="uint8"), cv2.equalizeHist(levels))
    assert_allclose(
        tf.run("clahe tiles=2", wide, dtype="uint8"),
        cv2.createCLAHE(40, (2, 2)).apply(levels),
        atol=1,
    )
    otsu = cv2.threshold(levels, 0, 255, cv2.THRESH_OTSU)[1]
    assert_array_equal(tf.run("threshold otsu", wide), otsu, strict=True)


@pytest.mark.parametrize("bands", [1, 3, 6])
def test_levels_give_data_a_white(rng, bands):
    image = samples(rng, bands, "int16")
    wanted = (np.float64(image) - image.min()) / (np.float64(image.max()) - image.min())
    assert_allclose(tf.run("levels auto=true", image), wanted, atol=1e-6)


def test_generators_and_shaders_see_plain_numbers():
    field = np.full((*SHAPE, 2), (3000, -7), np.int32)
    swap = f"shader glsl={tf.quote('vec4 color(vec4 c) { return c.yxzw * 2.0; }')}"
    assert_array_equal(tf.run(swap, field), field[..., ::-1] * 2, strict=True)
    floats = np.zeros((*SHAPE, 3), np.float32)
    for text in ["noise 4", "julia iterations=20"]:
        assert_array_equal(tf.run(text, floats, data=True), tf.run(text, floats))


def test_labels_are_exact_up_to_2_to_the_24_and_warned_of_beyond(rng, caplog):
    labels = rng.integers(2**24 - 99, 2**24, SHAPE, endpoint=True)
    text = "flip | crop 0,0,30,20 | resize scale=2 filter=nearest"
    wanted = np.int32(labels[:20, :6:-1]).repeat(2, 0).repeat(2, 1)
    assert_array_equal(tf.run(text, labels), wanted, strict=True)
    assert_array_equal(tf.run(text, tf.upload(labels)), wanted, strict=True)
    assert "2^24" not in caplog.text
    tf.run("in", labels + 100)
    assert "2^24" in caplog.text
    with pytest.raises(ValueError, match="do not fit"):
        tf.run("in", labels * 1000)


def test_types_change_without_scaling():
    counts = np.array([[3, 300, 60_000]], np.uint16)
    assert tf.run("in", counts, data=True, dtype="float64").tolist() == [[3, 300, 60_000]]
    assert tf.run("in", counts, data=True, dtype="int16").tolist() == [[3, 300, 32_767]]
    assert tf.run("in", counts > 5, data=True).tolist() == [[0, 1, 1]]
    assert_array_equal(tf.run("invert", np.array([[0.25, 1]])), [[0.75, 0.0]], strict=True)


def test_bands_stay_on_the_gpu_and_are_measured(rng):
    image = samples(rng, 6, "uint16")
    resident = tf.run("flip", tf.upload(image, data=True))
    assert (resident.shape, resident.dtype) == (image.shape, image.dtype)
    assert_array_equal(resident, image[:, ::-1])
    for stats in [tf.stats(resident), tf.stats(image, data=True)]:
        assert [it.max for it in stats] == image.max((0, 1)).tolist()
        assert_allclose([it.mean for it in stats], image.mean((0, 1)), rtol=1e-6)

    band = image[..., 0]
    [counts] = tf.histogram(band, 7, data=True)
    assert_array_equal(counts, np.histogram(band, 7)[0])
    [region] = tf.regions(np.ones(SHAPE, bool), original=band, data=True)
    assert region.mean == pytest.approx(band.mean())


def test_an_op_refuses_data_unless_its_section_says_otherwise():
    sections = (Path(__file__).parents[2] / "docs/ops.md").read_text().split("\n## ")[1:]
    refusing = [it for it in sections if not re.search("It takes data|\\(required\\)", it)]
    assert len(refusing) > 5
    for name in (section.split()[0] for section in refusing):
        with pytest.raises(ValueError, match=f"{name}: it was given one band of data"):
            tf.run(name, np.zeros((2, 2), np.int16))
