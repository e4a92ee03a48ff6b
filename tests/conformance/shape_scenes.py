"""Seeded scenes for shape recognition: known shapes drawn over real photos, then degraded."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

KINDS = ("circle", "triangle", "rectangle", "octagon")
STYLES = ("filled", "outline", "sign", "same-grey")
BACKGROUNDS = ("chelsea.png", "coffee.png", "coins.png")
LUMA = np.array([0.114, 0.587, 0.299])
OVERSAMPLING = 4


@dataclass
class Truth:
    """A shape that was drawn. The box is x, y, width, height."""

    kind: str
    box: tuple[float, float, float, float]
    style: str
    scale: float = 1
    angle: float = 0


@dataclass
class Scene:
    """A picture, the same picture without anything drawn on it, and the right answer."""

    picture: np.ndarray
    bare: np.ndarray
    shapes: list[Truth]


def background(rng, photos, size):
    photo = cv2.imread(str(Path(photos) / rng.choice(BACKGROUNDS)))
    zoom = max(size[0] / photo.shape[1], size[1] / photo.shape[0]) * rng.uniform(1.01, 1.3)
    photo = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    x, y = (rng.integers(photo.shape[1 - axis] - size[axis] + 1) for axis in (0, 1))
    return photo[y : y + size[1], x : x + size[0]][:, :: rng.choice([1, -1])].astype(np.float32)


def degrade(rng, pictures):
    """Gives each picture the same blur, noise and compression."""
    sigma, quality = rng.uniform(0.3, 1.6), int(rng.choice([75, 90, 100]))
    noise = rng.normal(0, rng.uniform(1, 10), pictures[0].shape)
    for picture in pictures:
        noisy = np.clip(cv2.GaussianBlur(picture, (0, 0), sigma) + noise, 0, 255).astype(np.uint8)
        yield cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1)


def regular(corners):
    turn = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    return np.stack([np.cos(turn), np.sin(turn)], 1)


def rounded(corners, share):
    """Replaces a share of each side, at both ends, with a curve."""
    t = np.linspace(0, 1, 8)[:, None]
    neighbours = zip(np.roll(corners, 1, 0), corners, np.roll(corners, -1, 0), strict=True)
    return np.concatenate(
        [b + share * ((1 - t) ** 2 * (a - b) + t**2 * (c - b)) for a, b, c in neighbours]
    )


def flat_outline(rng, kind):
    """The outline seen from the front, 2 wide."""
    if kind == "rectangle":
        points = regular(4) * [1, rng.uniform(0.45, 1)]
    elif kind == "star":
        points = regular(10) * np.tile([1, 0.45], 5)[:, None]
    else:
        points = regular(
            {"circle": 120, "triangle": 3, "octagon": 8, "pentagon": 5, "hexagon": 6}[kind]
        )
    if kind in ("triangle", "rectangle") and rng.random() < 0.3:
        points = rounded(points, rng.uniform(0.04, 0.12))
    return points * 2 / np.ptp(points, axis=0).max()


def random_view(rng, width):
    """Any rotation, after moving each corner of the shape's square by up to 8% of its side."""
    square = np.float32([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    tilt = cv2.getPerspectiveTransform(
        square, square + rng.uniform(-0.16, 0.16, (4, 2)).astype(np.float32)
    )
    return (
        np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), width / 2), [0, 0, 1]])
        @ tilt
    )


def coverage(shape, polygons):
    """How much of each pixel lies inside an odd number of the polygons."""
    mask = np.zeros((shape[0] * OVERSAMPLING, shape[1] * OVERSAMPLING), np.uint8)
    cv2.fillPoly(mask, [np.int32((p * OVERSAMPLING - 0.5) * 16) for p in polygons], 255, shift=4)
    return cv2.resize(mask, shape[1::-1], interpolation=cv2.INTER_AREA) / np.float32(255)


def paint(picture, cover, colour):
    picture += cover[..., None] * (np.float32(colour) - picture)


def visible_colour(rng, behind, same_grey=False):
    """A colour at least 70 levels from the mean of what it covers; parts of that may still match it."""
    while True:
        colour = rng.uniform(0, 255, 3)
        if np.linalg.norm(colour - behind) >= 70 and (
            not same_grey or abs((colour - behind) @ LUMA) < 5
        ):
            return colour


def draw(rng, picture, flat, view, style, width):
    def seen(points):
        return cv2.perspectiveTransform(points[None], view)[0]

    whole = coverage(picture.shape, [seen(flat)])
    behind = np.average(picture.reshape(-1, 3), 0, whole.ravel())
    colour = visible_colour(rng, behind, style == "same-grey" and 30 < behind @ LUMA < 225)
    if style == "outline":
        inner = flat * (
            1 - min(0.3, rng.uniform(2, 6) * 2 / width / np.linalg.norm(flat, axis=1).min())
        )
        paint(picture, coverage(picture.shape, [seen(flat), seen(inner)]), colour)
        return
    paint(picture, whole, colour)
    if style == "sign":
        face = visible_colour(rng, colour) if rng.random() < 0.3 else rng.uniform(215, 255, 3)
        paint(picture, coverage(picture.shape, [seen(flat * rng.uniform(0.6, 0.88))]), face)
        arrow = np.array([[-3, -1], [1, -1], [1, -2.5], [4, 0], [1, 2.5], [1, 1], [-3, 1]]) * 0.06
        paint(picture, coverage(picture.shape, [seen(arrow)]), (20, 20, 20))


def apart(a, b, gap=4):
    return any(a[i] + a[i + 2] + gap < b[i] or b[i] + b[i + 2] + gap < a[i] for i in (0, 1))


def shape_scene(seed, photos):
    """Up to five shapes and one decoy that is none of the four kinds, on a 640x480 photo."""
    rng = np.random.default_rng(seed)
    size = np.array([640, 480])
    bare = background(rng, photos, size)
    picture, drawn = bare.copy(), []
    for kind in [
        *rng.choice(KINDS, rng.integers(2, 6)),
        rng.choice(["star", "pentagon", "hexagon"]),
    ]:
        width = np.exp(rng.uniform(np.log(24 if kind in KINDS[:3] else 40), np.log(300)))
        flat, view, style = (
            flat_outline(rng, kind),
            random_view(rng, width),
            str(rng.choice(STYLES)),
        )
        points = cv2.perspectiveTransform(flat[None], view)[0]
        extent = np.ptp(points, axis=0)
        for corner in rng.uniform(3, size - extent - 3, (30, 2)):
            if all(apart((*corner, *extent), other.box) for other in drawn):
                view[:2] += np.outer(corner - points.min(0), view[2])
                draw(rng, picture, flat, view, style, width)
                drawn.append(Truth(str(kind), (*corner, *extent), style))
                break
    return Scene(*degrade(rng, [picture, bare]), [shape for shape in drawn if shape.kind in KINDS])


def horse_scene(seed, photos):
    """The horse at any angle and half to twice its size, among lines and blobs, with a fifth of it hidden."""
    rng = np.random.default_rng(seed)
    scale, angle = 2 ** rng.uniform(-1, 1), rng.uniform(0, 360)
    size = np.int32(np.array([300, 150]) + 500 * scale)
    bare = background(rng, photos, size)
    for _ in range(12):
        blob = regular(rng.integers(3, 9)) * rng.uniform(10, 60, 2) + rng.uniform(0, size)
        cv2.fillPoly(bare, [np.int32(blob)], rng.uniform(0, 255, 3).tolist())
    horse = 1 - cv2.imread(str(Path(photos) / "horse.png"), cv2.IMREAD_GRAYSCALE) / np.float32(255)
    middle = np.array(horse.shape[::-1]) / 2
    view = cv2.getRotationMatrix2D(middle, -angle, scale)
    view[:, 2] += size / 2 - middle + rng.uniform(-50, 50, 2)
    cover = cv2.warpAffine(horse, view, size)
    picture = bare.copy()
    paint(picture, cover, visible_colour(rng, np.average(bare.reshape(-1, 3), 0, cover.ravel())))

    body = np.argwhere(cover > 0.5)[:, ::-1]
    box = (*body.min(0).tolist(), *(np.ptp(body, axis=0) + 1).tolist())
    direction = regular(360)[rng.integers(360)]
    hidden = body[body @ direction > np.quantile(body @ direction, 0.8)]
    (centre, sides, turn), colour = (
        cv2.minAreaRect(np.float32(hidden)),
        rng.uniform(0, 255, 3).tolist(),
    )
    lines = [
        (np.int32(rng.uniform(0, size, (2, 2))), rng.uniform(0, 255, 3).tolist()) for _ in range(15)
    ]
    for canvas in (picture, bare):
        cv2.fillPoly(canvas, [np.int32(cv2.boxPoints((centre, np.add(sides, 8), turn)))], colour)
        for ends, ink in lines:
            cv2.line(canvas, *ends, ink, 2)
    return Scene(*degrade(rng, [picture, bare]), [Truth("match", box, "filled", scale, angle)])
