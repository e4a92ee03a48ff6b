"""The vision ops and the measurements against OpenCV and SciPy, on the public photos."""

import cv2
import pytest
from vision_references import (
    ON_GREY,
    check_distance,
    check_median,
    check_on_grey,
    check_regions,
    check_samples,
)

PHOTOS = ["chelsea.png", "coffee.png", "coins.png", "horse.png"]


@pytest.fixture(params=PHOTOS)
def path(request, images):
    return images / "photos" / request.param


def otsu(photo):
    return cv2.threshold(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_OTSU)[1] > 0


def test_ops_on_grey_equal_opencvs(path):
    for text in ON_GREY:
        check_on_grey(text, cv2.imread(path))


def test_median_and_distance_equal_scipys(path):
    photo = cv2.imread(path)
    for radius, shape in (1, "square"), (2, "square"), (3, "disk"):
        check_median(photo, radius, shape)
    check_distance(otsu(photo))


def test_measurements_are_scipys_and_opencvs(path, measure):
    photo, stored = cv2.imread(path), cv2.imread(path, cv2.IMREAD_UNCHANGED)
    rows = measure("regions", path, "-p", "threshold otsu")
    check_regions(rows, otsu(photo), photo[..., ::-1] / 255)
    rgba = stored if stored.ndim == 2 else stored[..., [2, 1, 0, 3][: stored.shape[2]]]
    check_samples(measure, path, rgba)
