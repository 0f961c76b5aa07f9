"""Busy tables, such as a magazine, a game's art or a heap of things: collages of photos and shapes.

The photos come with scikit-image, whose documentation credits each. All are CC0 or free of known
restrictions, and none shows a die.
"""

import functools
from importlib.metadata import distribution

import cv2
import numpy as np

from training.tables import SIDE, between, disc, noise, surface
from training.things import plastic

PHOTOS = (
    *("astronaut.png", "astronaut.png", "camera.png", "camera.png", "chelsea.png", "coffee.png"),
    *("coins.png", "rocket.jpg", "hubble_deep_field.jpg", "ihc.png", "text.png"),
    *("brick.png", "grass.png", "gravel.png"),
)


@functools.cache
def photo(name):
    return cv2.imread(str(distribution("scikit-image").locate_file(f"skimage/data/{name}")))


def cutting(rng):
    """Any part of a photo, at any size and turn, and often in other colours."""
    source = photo(rng.choice(PHOTOS))
    middle = rng.uniform(0.15, 0.85, 2) * source.shape[1::-1]
    warp = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), between(rng, 0.5, 3.5))
    warp[:, 2] += SIDE / 2 - middle
    part = cv2.warpAffine(source, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    if rng.random() < 0.5:
        return part
    shades = [plastic(rng) * light for light in rng.permutation([0.25, 0.7, 1])]
    curve = [np.interp(np.arange(256), (20, 120, 230), channel) for channel in np.array(shades).T]
    return cv2.LUT(part, np.stack(curve, axis=1)[None].astype(np.uint8))


def outline(rng):
    """A leaf, a shard or a blot."""
    mask, at, size = np.zeros((SIDE, SIDE), np.uint8), rng.uniform(0, SIDE, 2), between(rng, 10, 90)
    if (kind := rng.random()) < 0.3:
        axes = (int(size), int(size * rng.uniform(0.15, 1)))
        cv2.ellipse(mask, at.astype(int).tolist(), axes, rng.uniform(0, 180), 0, 360, 255, -1)
    elif kind < 0.8:
        corners = at + rng.normal(0, size * 0.7, (rng.integers(3, 8), 2))
        cv2.fillConvexPoly(mask, cv2.convexHull(corners.astype(np.int32)), 255)
    else:
        disc(mask, at, size, 255)
        mask[noise(rng, size * rng.uniform(0.15, 0.6)) < rng.uniform(-0.5, 1)] = 0
    return mask


def collage(rng):
    layers = [cutting(rng), cutting(rng), surface(rng)]
    table = layers[0 if rng.random() < 0.75 else 2].copy()
    for _ in range(rng.choice([0, 0, 4, 10, 30])):
        mask = outline(rng)
        if rng.random() < 0.5:  # It lies on top, and casts a shadow.
            below = np.roll(cv2.blur(mask, (5, 5)), rng.integers(-4, 5, 2), (0, 1))
            table = cv2.multiply(table, cv2.merge([255 - below // 2] * 3), scale=1 / 255)
        if rng.random() < 0.4:
            table[mask > 0] = plastic(rng)
        else:
            shift = rng.integers(-60, 60, 2)
            cv2.copyTo(np.roll(layers[rng.integers(3)], shift, (0, 1)), mask, table)
    return table
