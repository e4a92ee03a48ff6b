"""Each recipe of the manual, run as it is written, against the same job done by other libraries."""

import csv
import json
import re
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
import recipe_inputs as inputs
import tifffile
from numpy.testing import assert_allclose
from PIL import Image, ImageOps
from recipe_page import RECIPES, Recipe
from scipy import ndimage
from scipy.interpolate import PchipInterpolator
from skimage.filters import threshold_otsu
from skimage.measure import regionprops
from vision_scenes import (
    dis_flow,
    end_point_error,
    moving_scene,
    share_alike,
    split_by_scikit_image,
)

MEAN, DEVIATION = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]


@pytest.fixture
def recipe(request, program, tmp_path, monkeypatch):
    """The one whose name follows `test_`, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Recipe(request.node.name.split("_")[1], program)


def test_every_recipe_has_a_test():
    tested = {name.split("_")[1] for name in globals() if name.startswith("test_")}
    assert tested - {"every"} == set(RECIPES)


def read(path):
    return np.array(Image.open(path))


def save(path, picture):
    Image.fromarray(picture).save(path)


def rows(path):
    return json.loads(Path(path).read_text())


def errors(got, wanted):
    assert np.shape(got) == np.shape(wanted)
    return abs(np.asarray(got, float) - np.asarray(wanted, float))


def resized(picture, size, method=Image.LANCZOS, box=None):
    """By Pillow in floats, since in 8 bits it rounds and clips between the axes."""
    planes = np.moveaxis(np.asarray(picture, np.float32), 2, 0)
    return np.dstack([Image.fromarray(it).resize(size, method, box) for it in planes])


def test_sizes_are_pillows(recipe):
    photo = np.array(inputs.landscape())
    save("photo.png", photo)
    recipe.run()
    for name, size, box in [
        ("large.png", (400, 267), None),
        ("banner.png", (300, 100), (0, 80, 480, 240)),
        ("icon.png", (64, 64), (80, 0, 400, 320)),
    ]:
        assert errors(read(name), resized(photo, size, box=box).clip(0, 255)).max() <= 1
    recipe.show(photo, *map(read, ["large.png", "banner.png", "icon.png"]))


def test_folder_is_shrunk_upright_and_bare_and_resumes(recipe):
    names = inputs.write_photos(Path("photos"))
    recipe.run()
    results = [Path("web", name).with_suffix(".jpg") for name in names]
    for name, result, size in zip(
        names, results, [(300, 200), (188, 300), (240, 180)], strict=True
    ):
        small = resized(ImageOps.exif_transpose(Image.open(f"photos/{name}")), size)
        sharp = 1.5 * small - 0.5 * ndimage.gaussian_filter(small, (1, 1, 0), mode="nearest")
        Image.fromarray(np.uint8(sharp.clip(0, 255).round())).save("pillow.jpg", quality=85)
        assert errors(read(result), sharp).mean() < 1.1 * errors(read("pillow.jpg"), sharp).mean()
        assert not Image.open(result).getexif()
    recipe.show(*map(read, results))

    results[0].write_text("kept")
    results[1].unlink()
    recipe.run()
    assert results[0].read_text() == "kept" and results[1].exists()


def test_shop_pictures_are_scipys_and_pillows(recipe):
    names = inputs.write_photos(Path("photos"))
    inputs.logo().save("logo.png")
    recipe.run()
    curve = PchipInterpolator([0, 0.25, 0.75, 1], [0, 0.2, 0.82, 1])
    logo = read("logo.png") / [1, 1, 1, 255]
    logo[..., :3] *= logo[..., 3:]
    logo = resized(logo, (80, 32))
    logo[logo[..., 3] <= 0] = 0  # Lanczos rings, and a negative alpha covers nothing.
    for name, (width, height) in zip(names, [(400, 267), (250, 400), (400, 300)], strict=True):
        photo = np.array(ImageOps.exif_transpose(Image.open(f"photos/{name}")))
        square = np.full((400, 400, 3), 255.0)
        inside = square[(400 - height) // 2 :, (400 - width) // 2 :][:height, :width]
        inside[:] = resized(255 * curve(photo / 255), (width, height))
        corner = square[-42:-10, -90:-10]
        corner += 0.7 * (logo[..., :3] - corner * logo[..., 3:])
        for folder, side in ("large", 400), ("medium", 200), ("small", 100):
            wanted = resized(square, (side, side)).clip(0, 255)
            assert errors(read(f"{folder}/{name}"), wanted).max() <= 1
    recipe.show(*(read(f"{it}/wide.png") for it in ("photos", "large", "medium", "small")))


def ffmpeg(words, data=None):
    return subprocess.check_output(["ffmpeg", "-v", "error", *words.split()], input=data)


def frames_of(path):
    data = ffmpeg(f"-i {path} -f rawvideo -pix_fmt rgb24 -")
    return np.frombuffer(data, np.uint8).reshape(-1, 192, 288, 3)


@pytest.fixture
def clip(recipe):
    """Six frames, at ten a second. The face has left in the last."""
    data = np.array([inputs.frame_with_face(x) for x in (72, 72, 136, 136, 200, 400)]).tobytes()
    source = "-f rawvideo -pix_fmt rgb24 -s 288x192 -r 10 -i -"
    ffmpeg(f"{source} -pix_fmt yuv420p -crf 12 clip.mp4", data)
    return frames_of("clip.mp4")


def assert_shows(got, wanted, before):
    """Lossy frames lie far nearer to what is wanted than the input did."""
    got, wanted, before = (it @ [0.299, 0.587, 0.114] for it in (got, wanted, before))
    assert errors(got, wanted).mean() < 3
    changed = errors(before, wanted) > 20
    assert errors(got, wanted)[changed].sum() <= 0.2 * errors(before, wanted)[changed].sum()


def test_video_ripples_as_time_passes(recipe, clip):
    recipe.run()
    wavy = frames_of("wavy.mp4")
    y, x = np.mgrid[:192, :288]
    for number, (got, frame) in enumerate(zip(wavy, clip, strict=True)):
        shift = np.round(5 * np.sin(y / 10 + 6 * number / 10)).astype(int)
        assert_shows(got, frame[y, (x + shift).clip(0, 287)], frame)
    recipe.show(clip[0], wavy[0], wavy[4])


def test_face_is_covered_where_the_table_says(recipe, clip):
    recipe.run()
    covered = frames_of("covered.mp4")
    for got, frame, left in zip(covered, clip, [32, 32, 96, 96, 160, None], strict=True):
        wanted = frame.copy()
        if left:
            face = wanted[48:128, left : left + 80]
            blocks = cv2.resize(face, (5, 5), interpolation=cv2.INTER_AREA)
            face[:] = blocks.repeat(16, 0).repeat(16, 1)
        assert_shows(got, wanted, frame)
    recipe.show(clip[0], covered[0], covered[4])


def test_flow_aligns_frames_and_corners_are_opencvs(recipe, rng):
    first, second, truth = moving_scene(rng, 16)
    save("first.png", first)
    save("second.png", second)
    recipe.run()
    flow, aligned = np.load("flow.npy"), read("aligned.png")
    assert end_point_error(flow, truth) <= end_point_error(dis_flow(first, second), truth)
    places = np.indices(first.shape) + np.moveaxis(flow, 2, 0)[::-1]
    wanted = ndimage.map_coordinates(second * 1.0, places, order=1, mode="grid-constant")
    assert errors(aligned, wanted).max() <= 1
    assert np.median(errors(aligned, first)) <= 2 < np.median(errors(second, first))
    corners = [[row["x"], row["y"]] for row in rows("corners.json")]
    assert corners == cv2.goodFeaturesToTrack(first, 50, 0.01, 10)[:, 0].tolist()

    marked = np.dstack([first] * 3)
    for x, y in corners:
        cv2.circle(marked, (int(x), int(y)), 3, (255, 255, 0), -1)
    length, angle = cv2.cartToPolar(*cv2.split(flow), angleInDegrees=True)
    hsv = cv2.merge([angle, (length / 16).clip(0, 1), np.ones_like(angle)])
    recipe.show(marked, 255 * cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB), aligned)


def test_objects_are_opencvs(recipe, rng):
    frame = inputs.balls_through_a_lens(rng)
    save("frame.png", frame)
    recipe.run()
    camera, size = inputs.CAMERA, (480, 320)
    maps = cv2.initUndistortRectifyMap(camera, inputs.DISTORTION, None, camera, size, cv2.CV_32FC1)
    straight = cv2.remap(frame / np.float32(255), *maps, cv2.INTER_LINEAR)
    hsv = cv2.cvtColor(straight, cv2.COLOR_RGB2HSV)
    red = cv2.inRange(hsv, (340, 0.5, 0.3), (360, 1, 1)) | cv2.inRange(
        hsv, (0, 0.5, 0.3), (20, 1, 1)
    )
    opened = cv2.morphologyEx(red, cv2.MORPH_OPEN, np.ones((5, 5)))
    _, _, stats, centres = cv2.connectedComponentsWithStats(opened)
    objects = rows("objects.json")
    assert [row["box"] for row in objects] == stats[1:, :4].tolist()
    assert_allclose([row["area"] for row in objects], stats[1:, 4], atol=2)
    assert_allclose([row["center"] for row in objects], centres[1:], atol=0.05)
    assert_allclose([row["center"] for row in objects], np.array(inputs.RED_BALLS)[:, :2], atol=0.5)

    for row in objects:
        cv2.rectangle(straight, row["box"], (0, 0, 0), 3)
    recipe.show(frame, 255 * straight)


def letterboxed(frame, width, height):
    square = np.full((640, 640, 3), 0.45)
    inside = square[(640 - height) // 2 :, (640 - width) // 2 :][:height, :width]
    inside[:] = resized(frame, (width, height), Image.BILINEAR)
    return np.moveaxis((square - MEAN) / DEVIATION, 2, 0)


def test_tensor_from_nv12_is_pillows(recipe):
    planes = cv2.cvtColor(np.array(inputs.landscape(1280, 720)), cv2.COLOR_RGB2YUV_I420)
    luma, chroma = planes[:720], np.dstack(planes[720:].reshape(2, 360, 640))
    Path("camera.nv12").write_bytes(luma.tobytes() + chroma.tobytes())
    recipe.run()
    ycbcr = np.dstack([(luma - 16.0) / 219, (chroma.repeat(2, 0).repeat(2, 1) - 128.0) / 224])
    bt709 = np.array([0.2126, 0.7152, 0.0722])
    from_rgb = [bt709, ([0, 0, 1] - bt709) / 1.8556, ([1, 0, 0] - bt709) / 1.5748]
    frame = (ycbcr @ np.linalg.inv(from_rgb).T).clip(0, 1)
    tensor = np.load("tensor.npy")
    wanted = np.float32([letterboxed(frame, 640, 360)])
    assert_allclose(tensor, wanted, atol=1e-4, strict=True)
    recipe.show(255 * frame, *(128 + 48 * tensor[0]))


@pytest.mark.parametrize(
    ("width", "height", "inside"), [(1280, 720, (640, 360)), (333, 500, (426, 640))]
)
def test_tensor_in_python_and_its_boxes_map_back(recipe, width, height, inside):
    frame = np.array(inputs.landscape(width, height)) // 2
    frame[100:300, 60:200] = 255
    wanted = letterboxed(frame / 255, *inside)
    left, top, across, down = cv2.boundingRect(np.uint8(wanted[0] > 0.8))
    names = {"frame": frame, "box": np.array([[left, top], [left + across, top + down]])}
    exec(recipe.block("python"), names)  # noqa: S102
    assert_allclose(names["tensor"], np.float16(wanted), atol=2**-9, strict=True)
    assert_allclose(names["in_frame"], [[60, 100], [200, 300]], atol=1)


def test_shapes_are_those_that_were_drawn(recipe, rng):
    save("signs.png", inputs.signs(rng))
    recipe.run()
    for kind, centre in inputs.SIGNS.items():
        near = [it for it in rows("shapes.json") if errors(it["center"], centre).max() < 1.5]
        assert [it["kind"] for it in near] == [kind]
    recipe.show(read("signs.png"), read("marked.png"))


def test_page_is_found_and_scanned_as_by_opencv(recipe, rng, command):
    photo, ink = inputs.page_on_a_table(rng)
    save("page.png", photo)
    recipe.run()
    flags = ["-p", "close 8", "--kind", "rectangle", "--min-size", 100]
    picture, page = sorted(
        json.loads(command("shapes", "page.png", *flags)), key=lambda it: it["box"][2]
    )
    assert picture["box"][2] < 0.9 * page["box"][2]
    corners = np.float32(page["corners"]).reshape(4, 2)
    assert_allclose(corners, inputs.PAGE_CORNERS, atol=1)
    frame = np.float32([[0, 0], [419, 0], [419, 593], [0, 593]])
    matrix = cv2.getPerspectiveTransform(corners, frame)
    grey = cv2.cvtColor(cv2.warpPerspective(photo, matrix, (420, 594)), cv2.COLOR_RGB2GRAY)
    wanted = cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 31, 20)
    scan = read("scan.png")
    # OpenCV rounds between the steps, which tips pixels that lie on the threshold.
    assert np.mean(scan == wanted) > 0.998
    assert np.mean(scan[ink] == 0) > 0.95 and np.mean(scan[~ink] == 255) > 0.9
    recipe.show(cv2.resize(photo, (713, 594)), scan)


def test_bands_give_scipys_index(recipe, rng):
    fields = inputs.fields(rng)
    tifffile.imwrite("fields.tif", fields, photometric="minisblack", planarconfig="contig")
    tifffile.imwrite("red.tif", fields[..., 2])
    tifffile.imwrite("nir.tif", fields[..., 3])
    recipe.run()
    smooth = ndimage.median_filter(fields, (3, 3, 1), mode="nearest")
    for name, bands in ("raw.tif", fields), ("ndvi.tif", smooth):
        _, _, red, infrared = cv2.split(np.float32(bands))
        index = tifffile.imread(name)
        assert_allclose(index, (infrared - red) / (infrared + red), atol=1e-6, strict=True)
    recipe.show(fields[..., 2::-1] / 12, 255 * index.clip(0, 1))


def test_nuclei_are_scikit_images(recipe, rng):
    picture = inputs.nuclei(rng)
    tifffile.imwrite("nuclei.tif", picture)
    recipe.run()
    smooth = ndimage.gaussian_filter(picture * 1.0, 1.5, mode="nearest", radius=5)
    flat = smooth - ndimage.grey_opening(smooth, 61, mode="nearest")
    mask = flat > threshold_otsu(flat, 65_536)
    labels, wanted = tifffile.imread("labels.tif"), split_by_scikit_image(mask)
    assert labels.max() == wanted.max() > ndimage.label(mask)[1] + 5
    assert np.mean((labels > 0) == mask) > 0.999 and share_alike(labels, wanted) >= 0.98
    colours = (labels[..., None] * [0.618, 0.414, 0.732] % 1 * 0.75 + 0.25) * (labels > 0)[
        ..., None
    ]
    assert errors(read("labels.png"), 255 * colours).max() <= 0.501

    table = list(csv.DictReader(Path("nuclei.csv").read_text().splitlines()))
    regions = regionprops(labels, picture)
    for column, name in ("region", "label"), ("area", "area"), ("mean", "intensity_mean"):
        assert_allclose([float(row[column]) for row in table], [it[name] for it in regions], 1e-6)
    recipe.show(picture / picture.max() * 255, read("labels.png"))


def test_nuclei_beside_a_brown_stain_are_the_only_labels(recipe, rng):
    picture = np.full((200, 400, 3), 235, np.uint8)
    picture[:, :200] = 140, 100, 60
    picture[:, 90:110] = 245
    centres = [(x, y) for x in range(240, 400, 40) for y in range(30, 200, 45)]
    for centre in centres:
        cv2.circle(picture, centre, 9, (140, 150, 190), cv2.FILLED)
    tifffile.imwrite("nuclei.tif", np.uint8(picture + rng.normal(0, 1.5, picture.shape)))
    advice = re.search(r"against brown, begin with `(.*?)`", RECIPES["nuclei"])[1]
    recipe.run(instead={"smooth = blur 1.5": advice.replace("\\|", "|")})
    labels = tifffile.imread("labels.tif")
    assert sorted(labels[y, x] for x, y in centres) == list(range(1, labels.max() + 1))
