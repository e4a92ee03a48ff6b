"""Generated scenes whose truth is known, and what the references make of them."""

import cv2
import numpy as np
from scipy import ndimage
from skimage.feature import peak_local_max
from skimage.segmentation import watershed


def listed(numbers):
    """As a value in pipeline text."""
    return ",".join(repr(float(number)) for number in np.ravel(numbers))


def texture(rng, height, width):
    """Grey with detail at every scale, as a photo has."""
    octaves = (
        sigma * ndimage.gaussian_filter(rng.normal(size=(height, width)), sigma)
        for sigma in (1, 2, 4, 8, 16)
    )
    return np.float32(rng.uniform(90, 160) + 45 * sum(octaves))


def moving_scene(rng, motion, height=240, width=320):
    """Two frames in which three objects cross a moving ground, and the true flow."""
    y, x = np.mgrid[:height, :width].astype(np.float32)
    here = np.dstack([x, y])
    frames, flow = np.zeros((2, height, width), np.float32), np.zeros_like(here)
    for layer in range(4):
        centre = rng.uniform(0.2, 0.8, 2) * [width, height]
        radii = rng.uniform(25, 60, 2) if layer else np.inf
        move = cv2.getRotationMatrix2D(centre, *rng.uniform(-1, 1, 2) * motion / [15, 900] + [0, 1])
        angle = rng.uniform(0, 2 * np.pi)
        move[:, 2] += np.array([np.cos(angle), np.sin(angle)]) * motion * (layer + 1) / 4
        surface = texture(rng, height + 128, width + 128)
        sources = here, cv2.transform(here, cv2.invertAffineTransform(move))
        covers = [np.linalg.norm((source - centre) / radii, axis=2) < 1 for source in sources]
        for frame, source, cover in zip(frames, sources, covers, strict=True):
            frame[cover] = cv2.remap(surface, source + 64, None, cv2.INTER_CUBIC)[cover]
        flow[covers[0]] = (cv2.transform(here, move) - here)[covers[0]]
    first, second = (frames + rng.normal(0, 1.5, frames.shape)).clip(0, 255).astype(np.uint8)
    return first, second, flow


def dis_flow(first, second):
    return cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM).calc(first, second, None)


def end_point_error(flow, truth):
    return np.nanmean(np.linalg.norm(flow - truth, axis=2))


def touching_disks(rng, count, height=200, width=260):
    """A mask of disks, many of which overlap a little."""
    y, x = np.mgrid[:height, :width]
    disks = []
    while len(disks) < count:
        u, v, radius = rng.uniform([0, 0, 9], [width, height, 16])
        if all(np.hypot(u - a, v - b) > 0.8 * (radius + other) for a, b, other in disks):
            disks.append((u, v, radius))
    return np.any([np.hypot(x - u, y - v) < radius for u, v, radius in disks], axis=0)


def split_by_scikit_image(mask, spacing=7):
    distance = ndimage.distance_transform_edt(mask)
    peaks = peak_local_max(distance, min_distance=spacing, labels=mask, exclude_border=False)
    markers = np.zeros(mask.shape, int)
    markers[tuple(peaks.T)] = np.arange(len(peaks)) + 1
    return watershed(-distance, markers, mask=mask)


def share_alike(labels, wanted):
    """Of the labelled pixels, those that lie in the region of `wanted` that their own mostly does."""
    pairs = np.zeros((labels.max() + 1, wanted.max() + 1), int)
    np.add.at(pairs, (labels, wanted), 1)
    return pairs[1:, 1:].max(axis=1).sum() / np.count_nonzero(wanted)
