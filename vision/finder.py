"""Finds the places in a picture that might be the top face of a die."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import networks
from vision.dice import Frame
from vision.pyramid import Pyramid

CELL = 8
TYPICAL = 20
"""The finder sees dice from 12 to 32 pixels wide, and gives each width against this one."""
FAINTEST = 0.12
MOST_SPOTS = 400
BARE = 18
"""A stretch with less contrast than this, of 255, holds neither a pip nor a die's edge."""


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    score: float

    def apart(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def is_at(self, other: "Spot") -> bool:
        """Both are of one face, as near as the finder can tell."""
        near = self.apart(other) < 0.45 * min(self.size, other.size)
        return near and 0.62 < self.size / other.size < 1.6


def find_spots(pyramid: Pyramid, levels: Sequence[int]) -> list[Spot]:
    """The likeliest first."""
    spots = [spot for level in levels for spot in _scan(pyramid, level)]
    distinct: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score)[:MOST_SPOTS]:
        if not any(spot.is_at(other) for other in distinct):
            distinct.append(spot)
    return distinct


def _scan(pyramid: Pyramid, level: int) -> Iterator[Spot]:
    image, half, scale = pyramid.level(level), pyramid.level(level + 1), 2**level
    gain = min(8.0, 255 / (float(half.max()) + 1))
    # The square root evens out light and shadow.
    curve = np.sqrt(np.minimum(np.arange(256, dtype=np.float32) * gain, 255)) * 16
    for left, top, width, height in _busy_parts(half, curve):
        part = image[top : top + height, left : left + width]
        rows, columns = part.shape[:2]
        planes = np.zeros((3, rows + -rows % CELL, columns + -columns % CELL), np.float32)
        for plane, channel in zip(planes, cv2.split(part), strict=True):
            cv2.LUT(channel, curve - 160, plane[:rows, :columns])
        cells = networks.run("finder", planes)
        found = cells[0] > math.log(FAINTEST / (1 - FAINTEST))
        spots = np.column_stack([np.argwhere(found), cells[:, found].T])
        for row, column, odds, dx, dy, growth in spots.tolist():
            yield Spot(
                x=(left + (column + 0.5 + dx) * CELL) * scale - 0.5,
                y=(top + (row + 0.5 + dy) * CELL) * scale - 0.5,
                size=TYPICAL * math.exp(min(max(growth, -2), 2) / 2) * scale,
                score=1 / (1 + math.exp(-odds)),
            )


def _busy_parts(half: Frame, curve: NDArray[np.float32]) -> list[list[int]]:
    """Boxes that leave out the bare stretches of a level, found from its half-size copy."""
    rows, columns = half.shape[:2]
    whole = [[0, 0, 2 * columns + 1, 2 * rows + 1]]
    if rows * columns < 70 * 70 or min(rows, columns) < CELL:
        return whole
    evened = cv2.LUT(half, curve.astype(np.uint8))
    contrast = cv2.morphologyEx(evened, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    step = CELL // 2
    strongest = np.asarray(cv2.dilate(contrast, np.ones((step, step), np.uint8)))[2::step, 2::step]
    busy = functools.reduce(np.maximum, strongest.transpose(2, 0, 1)) > BARE
    around = cv2.dilate(busy.astype(np.uint8), np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [[CELL * n for n in cv2.boundingRect(outline)] for outline in outlines]
    # Each pass of the network costs as much to start as about 70 x 70 pixels do to scan.
    cost = sum(width * height + 70 * 70 for _, _, width, height in boxes)
    return boxes if cost < 4 * rows * columns else whole
