"""Finds the places in a picture that might be the top face of a die."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame
from vision.reading import networks
from vision.reading.pyramid import Pyramid

CELL = 8
TYPICAL = 20
"""The finder sees dice from 12 to 32 pixels wide, and gives each width against this one."""
FAINTEST = 0.12
MOST_SPOTS = 400
BARE = 18
"""A stretch with less contrast than this, of 255, holds neither a pip nor a die's edge."""
PASS_COST = 70 * 70
"""A pass of the network costs as much to start as this many pixels do to scan."""
_MIDDLE_GREY = 160
_AROUND = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    score: float

    def apart(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


class _Part(NamedTuple):
    """A busy stretch of one level, and the curve that evens out its light."""

    image: Frame
    curve: NDArray[np.float32]
    left: int
    top: int
    scale: int
    is_whole: bool

    @property
    def cells(self) -> tuple[int, int]:
        return -(-self.image.shape[0] // CELL), -(-self.image.shape[1] // CELL)


def find_spots(pyramid: Pyramid, levels: Sequence[int], known: Sequence[Spot] = ()) -> list[Spot]:
    """The likeliest first, with the `known` spots of other levels among them."""
    parts = [part for level in levels for part in _busy_parts(pyramid, level)]
    if not parts:
        return list(known)
    earlier = np.array([(s.x, s.y, s.size, s.score) for s in known], np.float32).reshape(-1, 4)
    spots = np.concatenate([earlier, *(_scan(strip) for strip in _strips(parts))])
    return _distinct(spots[np.argsort(-spots[:, 3], kind="stable")[:MOST_SPOTS]])


def _distinct(spots: NDArray[np.float32]) -> list[Spot]:
    """The first of each cluster that is of one face, as near as the finder can tell."""
    x, y, size = spots.T[:3, :, None]
    smaller = np.minimum(size, size.T)
    is_near = np.square(x - x.T) + np.square(y - y.T) < np.square(0.45 * smaller)
    are_one = is_near & (np.maximum(size, size.T) < 1.45 * smaller)
    distinct, is_taken = [], np.zeros(len(spots), bool)
    for number, spot in enumerate(spots.tolist()):
        if not is_taken[number]:
            distinct.append(Spot(*spot))
            is_taken |= are_one[number]
    return distinct


def _strips(parts: Sequence[_Part]) -> list[list[_Part]]:
    """Parts share a pass, side by side, while that wastes less than a pass of their own would."""
    # With a margin around it, a whole picture looks like the face of a die.
    strips = [[part] for part in parts if part.is_whole]
    strip: list[_Part] = []
    for part in sorted((p for p in parts if not p.is_whole), key=lambda p: p.cells, reverse=True):
        rows, columns = part.cells
        height = strip[0].cells[0] if strip else math.inf
        if ((height - rows) * columns + height) * CELL**2 > PASS_COST:
            strips.append(strip := [])
        strip.append(part)
    return strips


def _scan(strip: Sequence[_Part]) -> NDArray[np.float32]:
    """A row of x, y, size and score for each cell that may hold a face."""
    starts = np.cumsum([0, *(part.cells[1] + 1 for part in strip)])
    sheet = np.zeros((3, strip[0].cells[0] * CELL, (starts[-1] - 1) * CELL), np.float32)
    for part, start in zip(strip, starts * CELL, strict=False):
        height, width = part.image.shape[:2]
        for plane, colour in zip(sheet, cv2.split(part.image), strict=True):
            cv2.LUT(colour, part.curve, plane[:height, start : start + width])
    cells = networks.run("finder", sheet[None])[0]
    row, column = np.nonzero(cells[0] > math.log(FAINTEST / (1 - FAINTEST)))
    odds, dx, dy, growth = cells[:, row, column]
    owner = np.searchsorted(starts, column, "right") - 1
    places = np.array([(part.left, part.top, part.scale, *part.cells) for part in strip])
    left, top, scale, rows, columns = places[owner].T
    column = column - starts[owner]
    spots = [
        (left + (column + 0.5 + dx) * CELL) * scale - 0.5,
        (top + (row + 0.5 + dy) * CELL) * scale - 0.5,
        TYPICAL * np.exp(growth.clip(-2, 2) / 2) * scale,
        1 / (1 + np.exp(-odds)),
    ]
    return np.asarray(np.array(spots, np.float32).T[(row < rows) & (column < columns)])


def _busy_parts(pyramid: Pyramid, level: int) -> Iterator[_Part]:
    image, half = pyramid.level(level), pyramid.level(level + 1)
    gain = min(8.0, 255 / (float(half.max()) + 1))
    # The square root evens out light and shadow.
    curve = (np.sqrt(np.minimum(np.arange(256) * gain, 255)) * 16 + 0.49).astype(np.uint8)
    centred = curve - np.float32(_MIDDLE_GREY)
    for left, top, width, height in _busy_boxes(half, curve):
        part = image[top : top + height, left : left + width]
        yield _Part(part, centred, left, top, 2**level, part.size > 0.9 * image.size)


def _busy_boxes(half: Frame, curve: NDArray[np.uint8]) -> list[list[int]]:
    """Boxes that leave out the bare stretches of a level, found from its half-size copy."""
    rows, columns = half.shape[:2]
    whole = [[0, 0, 2 * columns + 1, 2 * rows + 1]]
    if rows * columns < 40 * 40 or min(rows, columns) < CELL:
        return whole
    contrast = cv2.morphologyEx(cv2.LUT(half, curve), cv2.MORPH_GRADIENT, _AROUND)
    step = CELL // 2
    strongest = np.asarray(cv2.dilate(contrast, np.ones((step, step), np.uint8)))[2::step, 2::step]
    busy = cv2.bitwise_not(cv2.inRange(strongest, np.zeros(3), np.full(3, BARE, float)))
    around = cv2.dilate(busy, _AROUND)
    outlines, _ = cv2.findContours(around, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [[CELL * n for n in cv2.boundingRect(outline)] for outline in outlines]
    cost = sum(width * height + PASS_COST / 3 for _, _, width, height in boxes)
    return boxes if cost < 4 * rows * columns else whole
