"""The generated pictures that the recipes of the manual are run on. Colour is RGB."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from vision_scenes import touching_disks

ROOT = Path(__file__).parents[2]
CAMERA = np.array([[400.0, 0, 240], [0, 400, 160], [0, 0, 1]])
DISTORTION = np.array([-0.3, 0.08, 0, 0])
RED_BALLS = [(60, 55, 24), (300, 120, 34), (420, 265, 20)]
PAGE_CORNERS = np.float32([[128, 34], [352, 58], [392, 372], [84, 356]])
SIGNS = {"circle": (90, 90), "triangle": (240, 200), "octagon": (390, 100)}


def landscape(width=480, height=320):
    return Image.open(ROOT / "assets/scene.jpg").resize((width, height), Image.BOX)


def noisy(rng, picture, deviation=2):
    return (picture + rng.normal(0, deviation, np.shape(picture))).clip(0, 255).astype(np.uint8)


def write_photos(folder):
    """A wide photo, one that was taken sideways, and a small one in a subfolder."""
    (folder / "trip").mkdir(parents=True)
    sideways = Image.Exif()
    sideways[274] = 6
    landscape().save(folder / "wide.png")
    tall = landscape(600, 400).crop((40, 0, 290, 400))
    tall.rotate(90, expand=True).save(folder / "tall.png", exif=sideways)
    landscape().crop((220, 60, 460, 240)).save(folder / "trip/small.png")
    return ["wide.png", "tall.png", "trip/small.png"]


def logo():
    picture = Image.new("RGBA", (90, 36))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 89, 35), 12, "navy")
    pen.text((45, 18), "shop", "white", anchor="mm", font_size=26)
    return picture


def frame_with_face(x):
    frame = landscape(288, 192)
    pen = ImageDraw.Draw(frame)
    pen.circle((x, 88), 34, "gold", "black", 2)
    for eye in x - 12, x + 12:
        pen.circle((eye, 78), 5, "black")
    pen.arc((x - 20, 72, x + 20, 110), 20, 160, "black", 4)
    return np.array(frame)


def balls_through_a_lens(rng):
    table = Image.new("RGB", (480, 320), (190, 185, 170))
    pen = ImageDraw.Draw(table)
    for at in range(0, 480, 40):
        pen.line((at, 0, at, 320), "gray", 2)
        pen.line((0, at, 480, at), "gray", 2)
    # The reds lie on both sides of hue 0.
    for (x, y, radius), red in zip(RED_BALLS, ["#d21e32", "#c8321e", "#a01414"], strict=True):
        pen.circle((x, y), radius, red)
    for x, y, colour in (170, 230, "green"), (180, 90, "orange"), (410, 60, "royalblue"):
        pen.circle((x, y), 28, colour)
    for speck in rng.uniform([20, 280], [360, 300], (12, 2)):
        pen.circle(tuple(speck), 1.5, "red")
    places = np.float32(np.dstack(np.meshgrid(range(480), range(320)))).reshape(-1, 1, 2)
    straight = cv2.undistortPoints(places, CAMERA, DISTORTION, P=CAMERA).reshape(320, 480, 2)
    return noisy(rng, cv2.remap(np.array(table), straight, None, cv2.INTER_LINEAR))


def signs(rng):
    picture = landscape()
    pen = ImageDraw.Draw(picture)
    pen.circle(SIGNS["circle"], 45, "white", "red", 9)
    pen.regular_polygon((SIGNS["triangle"], 65), 3, 0, "gold")
    pen.regular_polygon((SIGNS["octagon"], 50), 8, 0, "firebrick")
    return noisy(rng, ndimage.gaussian_filter(picture, (0.7, 0.7, 0)))


def page_on_a_table(rng):
    """The photo, and where the page itself has ink."""
    page = Image.new("L", (420, 594), 235)
    pen = ImageDraw.Draw(page)
    pen.rectangle((60, 400, 360, 540), fill=190, outline=30, width=5)
    for line in range(7):
        words = rng.permutation(["pixel", "blur", "edge", "mask", "hue"])
        pen.text((40, 45 + 46 * line), " ".join(words), 30, font_size=28, stroke_width=0.6)
    own = np.float32([[0, 0], [419, 0], [419, 593], [0, 593]])
    matrix = cv2.getPerspectiveTransform(own, PAGE_CORNERS)
    soft = ndimage.gaussian_filter(np.float32(page), 0.7)
    photo = cv2.warpPerspective(soft, matrix, (480, 400), borderValue=60)
    light = np.linspace(0.45, 1.05, 480)[:, None] * [1, 0.95, 0.85]
    return noisy(rng, photo[..., None] * light), np.array(page) < 128


def fields(rng):
    """Blue, green, red and near infrared, in a sensor's counts."""
    seeds = rng.random((160, 240)) > 0.001
    rows, columns = ndimage.distance_transform_edt(seeds, return_indices=True)[1]
    growth = rng.random(seeds.shape)[rows, columns, None]
    counts = growth * [400, 1300, 500, 5200] + (1 - growth) * [1100, 1600, 2200, 2500]
    return rng.normal(counts, 60).astype(np.uint16)


def nuclei(rng):
    mask = touching_disks(rng, 40)
    y, x = np.indices(mask.shape)
    ground = 800 + 2500 * np.exp(-(np.hypot(x - 200, y - 60) ** 2) / 60_000)
    return rng.poisson(ground + 1800 * ndimage.gaussian_filter(mask * 1.0, 1)).astype(np.uint16)
