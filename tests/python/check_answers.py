"""Makes the answers of `texelflow check` from OpenCV, SciPy, Pillow and NumPy: `make answers`."""

import json

import cv2
import filter_references as filters
import numpy as np
from filter_references import CLOSE, LEVEL
from scipy import ndimage
from scipy.interpolate import PchipInterpolator
from test_colour import tetrahedral
from test_fourier_ops import lowpass
from vision_references import ON_GREY
from vision_scenes import listed

SUMS = 8
# What dividing by 255 in floats may cost.
ROUNDING = 1e-6


def scramble(bits):
    bits = np.asarray(bits, np.uint32)
    bits = (bits ^ (bits >> 16)) * np.uint32(0x85EBCA6B)
    bits = (bits ^ (bits >> 13)) * np.uint32(0xC2B2AE35)
    return bits ^ (bits >> 16)


Y, X, CHANNEL = np.indices((67, 131, 3))
NOISE = scramble(np.arange(X.size)).reshape(X.shape)
BYTES = np.uint8(10 + 50 * ((X // 13 + Y // 9 * (CHANNEL + 1)) % 5) + NOISE % 32)
GREY = BYTES[..., 0].copy()
RGB = np.float32(BYTES / 255)
NUMBERS = scramble(np.arange(100_003))


def answer(name, work, result, tolerance):
    numbers = np.float64(result).ravel()
    bits = scramble(~np.arange(numbers.size, dtype=np.uint32)) >> np.arange(SUMS)[:, None] & 1
    sums = [round(it, 7) for it in np.where(bits, -numbers, numbers).sum(1).tolist()]
    return {"name": name, "work": work, "tolerance": tolerance, "count": numbers.size, "sums": sums}


def pipeline(text, result, tolerance=CLOSE, grey=False, file=None):
    work = {"pipeline": {"text": text, "grey": grey, "file": file}}
    return answer(text.strip(), work, result, max(tolerance, ROUNDING))


def colour_ops():
    rgb = np.float64(RGB)
    luma = np.repeat(rgb @ [[0.299], [0.587], [0.114]], 3, axis=2)
    matrix = np.array([[0.4, 0.7, 0.2], [0.3, 0.7, 0.1], [0.3, 0.5, -0.1]])
    cube = RGB[20:23, 11:14, None] * np.reshape([0.2, 0.5, 1], (3, 1))
    rows = "".join(f"{r:.6f} {g:.6f} {b:.6f}\n" for r, g, b in cube.reshape(-1, 3))
    yield pipeline("lut FILE", tetrahedral(cube, rgb), file=f"LUT_3D_SIZE 3\n{rows}")
    for text, result in {
        "blend in mode=screen opacity=0.5": (rgb + 1 - (1 - rgb) ** 2) / 2,
        "brightness 0.1": rgb + 0.1,
        "brightness 0.4 | clamp": (rgb + 0.4).clip(0, 1),
        f"color-matrix {','.join(map(str, matrix.flat))}": rgb @ matrix.T,
        "contrast 1.3": (rgb - 0.5) * 1.3 + 0.5,
        "gamma 2.2": rgb ** (1 / 2.2),
        "grayscale": luma,
        "invert": 1 - rgb,
        "levels auto=true": cv2.normalize(rgb, None, 0, 1, cv2.NORM_MINMAX),
        "linear": np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4),
        "saturation 1.5": luma + (rgb - luma) * 1.5,
        "srgb": 1.055 * rgb ** (1 / 2.4) - 0.055,
        "tonemap reinhard": rgb / (1 + rgb),
    }.items():
        yield pipeline(text, result)


def neighbourhood_ops():
    def correlate(image, kernel):
        return cv2.filter2D(image, -1, np.float64(kernel), borderType=cv2.BORDER_REPLICATE)

    def blur(image, sigma):
        side = 2 * int(np.ceil(3 * sigma)) + 1
        return cv2.GaussianBlur(image, (side, side), sigma, borderType=cv2.BORDER_REPLICATE)

    def sobel(image):
        kernel = np.outer([1, 2, 1], [-1, 0, 1])
        return np.hypot(correlate(image, kernel), correlate(image, kernel.T))

    rgb = np.float64(RGB)
    blocks = (Y // 5 * 99 + X // 5) * 3 + CHANNEL
    spectrum = np.abs(np.fft.fftshift(np.fft.fft2(rgb @ [0.299, 0.587, 0.114])))
    for text, result in {
        "blur 0.6": blur(rgb, 0.6),
        "blur 9": blur(rgb, 9),
        "blur 1 | sobel | invert": 1 - sobel(blur(rgb, 1)),
        "convolve 1,0,-2,0,3,0,0.5,0,0": correlate(rgb, [[1, 0, -2], [0, 3, 0], [0.5, 0, 0]]),
        "highpass 0.04": rgb - lowpass(rgb, 0.04),
        "laplacian 3": correlate(rgb, [[0, -1, 0], [-1, 4, -1], [0, -1, 0]]),
        "lowpass 0.15": lowpass(rgb, 0.15),
        "mosaic 5": ndimage.mean(rgb, blocks, blocks),
        "sobel": sobel(rgb),
        "spectrum": np.log1p(spectrum) / np.log1p(spectrum.size),
    }.items():
        yield pipeline(text, result)
    for radius in 1, 2, 4:
        median = ndimage.median_filter(RGB, 2 * radius + 1, mode="nearest", axes=(0, 1))
        yield pipeline(f"median {radius}", median, 0)
    for case in filters.USUAL:
        yield pipeline(case.text, case.reference(RGB), case.tolerance)


def grey_ops():
    texts = ["adaptive-threshold", "canny", "clahe", "equalize", "threshold", "threshold otsu"]
    for text in texts:
        reference, levels = ON_GREY[text]
        yield pipeline(text, reference(GREY) / 255, levels * LEVEL, grey=True)
    yield pipeline("threshold | distance", ndimage.distance_transform_edt(GREY > 127), grey=True)


def vision_ops():
    rgb, mask, here = np.float64(RGB), GREY > 127, np.float32([X[..., 0], Y[..., 0]])

    def sampled(x, y):
        return ndimage.map_coordinates(
            rgb,
            [y[..., None] + 0 * X, x[..., None] + 0 * X, CHANNEL],
            order=1,
            mode="grid-constant",
        )

    hsv = cv2.cvtColor(RGB, cv2.COLOR_RGB2HSV)
    camera, lens = np.array([[90, 0, 60], [0, 80, 30], [0, 0, 1.0]]), np.array([0.2, 0, 0.01, 0])
    bent = cv2.initUndistortRectifyMap(camera, lens, np.eye(3), camera, (131, 67), cv2.CV_32FC1)
    page = np.float32([[9, 4], [120, 9], [126, 60], [2, 55]])
    frame = np.float32([[0, 0], [130, 0], [130, 66], [0, 66]])
    seen = cv2.perspectiveTransform(np.dstack(here), cv2.getPerspectiveTransform(frame, page))
    for text, result in {
        "curves 0,0,0.3,0.6,1,1": PchipInterpolator([0, 0.3, 1], [0, 0.6, 1])(rgb),
        "expr 'c.bgr * p.y / 67.0'": rgb[..., ::-1] * Y / 67,
        "hue 120": np.roll(rgb, 1, axis=2),
        "in-range 0.2 high=0.8": cv2.inRange(BYTES, (51,) * 3, (204,) * 3) / 255,
        "normalize 0.4 deviation=0.2": (rgb - 0.4) / 0.2,
        "pad 135 color=1": np.pad(rgb, [(0, 0), (2, 2), (0, 0)], constant_values=1),
        f"rectify {listed(page)} width=131 height=67": sampled(*np.moveaxis(seen, 2, 0)),
        "map = expr '0.75 * p'; remap map": sampled(*0.75 * here),
        "undistort 90,80,60,30 distortion=0.2,0,0.01": sampled(*bent),
    }.items():
        yield pipeline(text, result)
    yield pipeline("color-space hsv", hsv, 1e-4)
    yield pipeline("threshold | label", ndimage.label(mask, np.ones((3, 3)))[0], 0, grey=True)

    # Three disks in a row, whose necks lie between two columns.
    disks = np.hypot((here[0] - 5) % 40 - 19.5, here[1] - 33) < 23
    cells = disks * (X[..., 0] >= 5) * (X[..., 0] < 125) * ((X[..., 0] - 5) // 40 + 1)
    disk = "length(vec2(mod(p.x - 5.0, 40.0) - 19.5, p.y - 33.0)) < 23.0 && abs(p.x - 64.5) < 60.0"
    yield pipeline(f"expr '{disk}' | watershed", cells, 0)

    x, y = cv2.goodFeaturesToTrack(GREY, 30, 0.01, 10)[:, 0].astype(int).T
    strengths, marks = cv2.cornerMinEigenVal(GREY, 3), np.zeros(GREY.shape)
    marks[y, x] = strengths[y, x] / strengths.max()
    yield pipeline("corners 30", marks, grey=True)
    moved = "next = warp 1,0,3,0,1,-2; flow next | crop 12,12,107,43"
    yield pipeline(moved, np.broadcast_to([3, -2], (43, 107, 2)), 0.05, grey=True)


def generators():
    yield pipeline("solid 0.2,0.4,0.6", np.broadcast_to([0.2, 0.4, 0.6], RGB.shape))
    shift = "vec4 pixel(ivec2 p) { return tf_load(p + ivec2(3, -2)); }"
    yield pipeline("shader FILE border=wrap", np.roll(RGB, (2, -3), (0, 1)), 0, file=shift)

    stride = 0x9E3779B9
    row = scramble((scramble([stride]) + Y * stride) % 2**32)
    place = scramble(row ^ scramble(X + stride))
    yield pipeline("noise", (scramble((place + CHANNEL + 1) % 2**32) >> 8) / 2**24, 0)

    # Every orbit escapes within a few steps, so rounding decides nothing.
    z = 1.5 + 1.5j + ((X - 65) - 1j * (Y - 33))[..., 0] * 2 / 67 / 4
    steps = np.zeros(z.shape)
    while (goes_on := abs(z) <= 16).any():
        z, steps = np.where(goes_on, z * z + 0.25, z), steps + goes_on
    count = steps + 4 - np.log2(np.log2(abs(z) ** 2))
    t = count / (count + 48)
    colours = np.dstack([t * t * (3 - 2 * t), t, 6.75 * t * (1 - t) ** 2])
    yield pipeline("julia 0.25,0 center=1.5,1.5 zoom=4", colours, 1e-3)


def algorithms():
    def fft(width, height):
        signal = (NUMBERS[: width * height] >> 24) / 128 - 1
        return np.fft.rfft2(signal.reshape(height, width)).view(float)

    numbers, small, rgb = NUMBERS, NUMBERS >> 30, BYTES / 255
    sums = np.cumsum(numbers, dtype=np.uint32)
    for name, result in {
        "sum": sums[-1],
        "min and max": [numbers.argmin(), numbers.min(), numbers.argmax(), numbers.max()],
        "inclusive scan": sums,
        "exclusive scan": sums - numbers,
        "histogram of numbers": np.bincount(numbers >> 24),
        "nonzero": small[small != 0],
        "select": numbers[numbers % 2 == 1],
        "bin": numbers[np.argsort(numbers % 5, stable=True)],
        "sort": np.sort(numbers),
        "sort with a payload": numbers[np.argsort(numbers >> 20, stable=True)],
        "unique": small[np.append(True, small[1:] != small[:-1])],
        "merge": np.sort(np.append(numbers, numbers >> 1)),
        "histogram of a picture": [np.bincount(it.flat, minlength=256) for it in BYTES.T],
    }.items():
        yield answer(name, "algorithm", result, 0)
    for width, height in (256, 128), (210, 101):
        spectrum = fft(width, height)
        tolerance = round(5e-6 * spectrum.std(), 6)
        yield answer(f"FFT of {width}x{height}", "algorithm", spectrum, tolerance)
    summaries = [[it.min(), it.max(), it.mean(), it.std()] for it in rgb.T]
    yield answer("statistics", "algorithm", summaries, ROUNDING)
    labels, count = ndimage.label(GREY > 127, np.ones((3, 3)))
    places = (np.nonzero(labels == label) for label in range(1, count + 1))
    regions = [[len(rows), columns.mean(), rows.mean()] for rows, columns in places]
    yield answer("regions", "algorithm", regions, ROUNDING)


def answers():
    ops = [*colour_ops(), *neighbourhood_ops(), *grey_ops(), *vision_ops(), *generators()]
    return [*sorted(ops, key=lambda it: it["name"]), *algorithms()]


if __name__ == "__main__":
    for line in answers():
        print(json.dumps(line))
