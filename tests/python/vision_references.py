"""OpenCV's and SciPy's answers for the vision ops, on generated pictures and on photos alike."""

import cv2
import numpy as np
import texelflow as tf
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage


def adaptive(grey, radius, offset):
    mean, binary = cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY
    return cv2.adaptiveThreshold(grey, 255, mean, binary, 2 * radius + 1, offset)


def clahe(grey, clip, tiles):
    return cv2.createCLAHE(clip, (tiles, tiles)).apply(grey)


# Pipeline text, its answer for 8-bit grey, and the levels that it may be off.
ON_GREY = {
    "canny": (lambda it: cv2.Canny(it, 50, 150), 0),
    "canny 0 high=0": (lambda it: cv2.Canny(it, 0, 0), 0),
    "canny 900 high=20.5": (lambda it: cv2.Canny(it, 900, 20.5), 0),
    "canny norm=l2": (lambda it: cv2.Canny(it, 50, 150, L2gradient=True), 0),
    "canny 10.7 high=600.2 norm=l2": (lambda it: cv2.Canny(it, 10.7, 600.2, L2gradient=True), 0),
    "threshold": (lambda it: cv2.threshold(it, 127.5, 255, cv2.THRESH_BINARY)[1], 0),
    "threshold 0.2": (lambda it: cv2.threshold(it, 51, 255, cv2.THRESH_BINARY)[1], 0),
    "threshold otsu": (lambda it: cv2.threshold(it, 0, 255, cv2.THRESH_OTSU)[1], 0),
    "adaptive-threshold": (lambda it: adaptive(it, 7, 5), 0),
    "adaptive-threshold 7 offset=-2.5": (lambda it: adaptive(it, 7, -2.5), 0),
    "adaptive-threshold 1 offset=0": (lambda it: adaptive(it, 1, 0), 0),
    "adaptive-threshold 40 offset=0.5": (lambda it: adaptive(it, 40, 0.5), 0),
    "equalize": (cv2.equalizeHist, 0),
    "clahe": (lambda it: clahe(it, 40, 8), 1),
    "clahe 2.5 tiles=3": (lambda it: clahe(it, 2.5, 3), 1),
    "clahe 0 tiles=1": (lambda it: clahe(it, 0, 1), 1),
    "clahe 4 tiles=16": (lambda it: clahe(it, 4, 16), 1),
}


def check_on_grey(text, image):
    """`image` is 8-bit grey, or BGR."""
    reference, levels = ON_GREY[text]
    grey = image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    result = np.atleast_3d(tf.run(text, image, bgr=True)).astype(int)
    expected = np.broadcast_to(reference(grey)[..., None], result.shape)
    assert_allclose(result, expected, rtol=0, atol=levels, err_msg=f"{text} on {image.shape}")


def check_median(image, radius, shape="square", border="clamp"):
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    footprint = (x * x + y * y <= radius * radius) | (shape == "square")
    mode = {"clamp": "nearest", "mirror": "mirror", "wrap": "wrap", "zero": "constant"}[border]
    expected = ndimage.median_filter(image, footprint=footprint, mode=mode, axes=(0, 1))
    assert_array_equal(tf.run(f"median {radius} shape={shape} border={border}", image), expected)


def check_distance(mask):
    result = tf.run("distance", mask.astype(np.uint8), dtype=np.float32)
    assert_allclose(result, ndimage.distance_transform_edt(mask), rtol=3e-7)


def check_regions(rows, mask, original, min_area=0):
    """`original` is grey or RGB, from 0 to 1."""
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    grey = original if original.ndim == 2 else original @ (0.299, 0.587, 0.114)
    boxes = enumerate(ndimage.find_objects(labels), 1)
    regions = [(box, labels[box] == label) for label, box in boxes]
    regions = [(box, inside) for box, inside in regions if inside.sum() >= min_area]
    assert len(rows) == len(regions) > 0
    for row, (box, inside) in zip(rows, regions, strict=True):
        corner = [box[1].start, box[0].start]
        assert (row["area"], row["box"]) == (inside.sum(), [*corner, *inside.shape[::-1]])
        assert_allclose(row["center"], np.add(corner, ndimage.center_of_mass(inside)[::-1]))
        assert_allclose(row["mean"], grey[box][inside].mean(), atol=1e-6)
        hu = cv2.HuMoments(cv2.moments(inside.astype(np.uint8), binaryImage=True))
        assert_allclose(row["hu"], hu.ravel(), rtol=1e-6, atol=1e-15)


def check_samples(measure, path, samples):
    """`samples` is what the file holds: grey, RGB or RGBA integers."""
    [stats], [histogram] = measure("stats", path), measure("histogram", path)
    full_scale = np.iinfo(samples.dtype).max
    planes = np.moveaxis(np.atleast_3d(samples), 2, 0)

    def check_summary(summary, values):
        got = [summary[key] for key in ("min", "max", "mean", "deviation")]
        expected = np.array([values.min(), values.max(), values.mean(), values.std()])
        assert_allclose(got, expected / full_scale, atol=1e-7)

    check_summary(stats, planes[:3])
    channels = zip(stats["channels"].values(), histogram["channels"].values(), planes, strict=True)
    for summary, counts, plane in channels:
        check_summary(summary, plane)
        assert_array_equal(
            counts, cv2.calcHist([plane], [0], None, [256], [0, full_scale + 1]).flat
        )
