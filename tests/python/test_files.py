"""Files that libtiff and libavif write or read, by way of Pillow."""

import json

import numpy as np
import pytest
import texelflow as tf
from PIL import Image, ImageCms

Y, X = np.mgrid[:70, :90]
PICTURE = Image.fromarray(np.dstack([X * 2, Y * 3, X + Y]).astype(np.uint8))


def as_read(path):
    tf.run_file("in", path, path.with_suffix(".npy"))
    return np.load(path.with_suffix(".npy")).astype(int)


@pytest.mark.parametrize(
    ("mode", "compression", "predictor"),
    [
        ("RGB", "tiff_lzw", 2),
        ("I;16", "tiff_adobe_deflate", 2),
        ("F", "tiff_adobe_deflate", 3),
        ("LA", "packbits", 1),
        ("RGB", "jpeg", 1),
        ("YCbCr", "jpeg", 1),
        ("L", "jpeg", 1),
        ("1", "group4", 1),
    ],
)
def test_a_tiff_is_read_as_by_libtiff(tmp_path, mode, compression, predictor):
    path = tmp_path / "in.tif"
    picture = PICTURE.convert("L").convert(mode) if mode == "I;16" else PICTURE.convert(mode)
    tags = {317: predictor} if predictor > 1 else {}
    picture.save(path, compression=compression, tiffinfo=tags, strip_size=2000)
    theirs = Image.open(path)
    theirs = theirs.convert({"1": "L", "YCbCr": "RGB"}.get(mode, mode))
    assert np.array_equal(as_read(path), np.asarray(theirs).astype(int))


def test_an_avif_comes_upright_and_goes_out_with_its_profile(tmp_path):
    source, target = tmp_path / "in.avif", tmp_path / "out.avif"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Artist"
    PICTURE.save(source, quality=95, subsampling="4:4:4", exif=exif, icc_profile=profile)
    upright = np.rot90(np.asarray(Image.open(source)), -1)
    assert np.abs(as_read(source) - upright).max() <= 1

    tf.run_file("in", source, target, quality=95)
    theirs = Image.open(target)
    assert np.abs(np.asarray(theirs).astype(int) - upright).max() <= 6
    assert theirs.info["icc_profile"] == profile
    assert (theirs.getexif().get(0x0112, 1), theirs.getexif()[0x013B]) == (1, "Artist")


@pytest.mark.parametrize("levels", ["full", "limited"])
def test_a_grey_avif_is_grey_from_black_to_white(tmp_path, levels):
    path = tmp_path / "in.avif"
    Image.fromarray(np.uint8(X * 255 / X.max())).save(path, subsampling="4:0:0", range=levels)
    assert np.abs(as_read(path) - np.asarray(Image.open(path).convert("L"))).max() <= 1


def test_labels_in_a_file_are_measured_as_numbers(tmp_path, command):
    Image.fromarray(np.int32([[7, 7, 70_000]])).save(tmp_path / "labels.tif")
    rows = json.loads(command("measure", "regions", tmp_path / "labels.tif", "--labels"))
    assert [(row["region"], row["area"]) for row in rows] == [(7, 2), (70_000, 1)]
