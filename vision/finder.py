"""Finds the places in a picture that might be the top face of a die."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision import networks
from vision.dice import Frame
from vision.pyramid import Pyramid

CELL = 8
TYPICAL = 20
"""The finder sees dice from 12 to 32 pixels wide, and gives each width against this one."""
FAINTEST = 0.25
MOST_SPOTS = 400


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    score: float

    def is_at(self, other: "Spot") -> bool:
        """Both are of one face, as near as the finder can tell."""
        near = math.hypot(self.x - other.x, self.y - other.y) < 0.45 * min(self.size, other.size)
        return near and 0.62 < self.size / other.size < 1.6


def gain_for(image: Frame) -> float:
    """How much to brighten a dim picture."""
    return min(8.0, 255 / (float(image[::4, ::4].max()) + 1))


def find_spots(pyramid: Pyramid, levels: Sequence[int]) -> list[Spot]:
    """The likeliest first."""
    spots = [spot for level in levels for spot in _scan(pyramid.level(level), 2**level)]
    distinct: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score)[:MOST_SPOTS]:
        if not any(spot.is_at(other) for other in distinct):
            distinct.append(spot)
    return distinct


def _scan(image: Frame, scale: int) -> list[Spot]:
    rows, columns = image.shape[:2]
    # The square root evens out light and shadow.
    curve = np.sqrt(np.minimum(np.arange(256, dtype=np.float32) * gain_for(image), 255)) * 16 - 160
    planes = np.zeros((3, rows + -rows % CELL, columns + -columns % CELL), np.float32)
    for plane, channel in zip(planes, cv2.split(image), strict=True):
        plane[:rows, :columns] = cv2.LUT(channel, curve)
    cells = networks.run("finder", planes)
    found = np.nonzero(cells[0] > math.log(FAINTEST / (1 - FAINTEST)))
    return [
        Spot(
            x=(column + 0.5 + dx) * CELL * scale - 0.5,
            y=(row + 0.5 + dy) * CELL * scale - 0.5,
            size=TYPICAL * math.exp(min(max(growth, -2), 2) / 2) * scale,
            score=1 / (1 + math.exp(-odds)),
        )
        for row, column, odds, dx, dy, growth in np.vstack([*found, cells[:, *found]]).T.tolist()
    ]
