"""Counts the pips on one face with plain OpenCV, and checks that they make a die's pattern."""

import functools
import itertools
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame, Rgb

SIDE = 32
"""Pixels across a face that has been squared up."""
_FROM_MIDDLE = np.hypot(*np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2) / SIDE
_FLAT = np.zeros((SIDE, SIDE), np.uint8)
_FLAT[2:-2, 2:-2] = _FROM_MIDDLE[2:-2, 2:-2] < 0.52
_INNER = np.flatnonzero(_FROM_MIDDLE < 0.42)
_ON_FLAT = np.flatnonzero(_FLAT & (_FROM_MIDDLE < 0.46))
_RIM = np.flatnonzero(_FLAT & (_FROM_MIDDLE > 0.3))[::3]
_PLACES = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)
_LANES = (_PLACES[3:-3, 15:17].ravel(), _PLACES[15:17, 3:-3].ravel())
_AROUND = np.ones((3, 3), np.uint8)
_HUE_ALONE = (np.eye(3) - 1 / 3).astype(np.float32)
_Places = NDArray[np.intp]
_CUTS = (0.5, 0.68, 0.35, 0.82)
"""Where to part pip from body, as a share of the contrast between them."""


@dataclass(frozen=True)
class Pips:
    face: int | None
    """None if what stands out from the body makes no die's pattern."""
    body: Rgb
    paint: Rgb

    @property
    def contrast(self) -> int:
        return max(abs(a - b) for a, b in zip(self.body, self.paint, strict=True))


def count_pips(face: Frame, *, as_six: bool = False) -> Pips:
    """A pip is whatever differs from the body: lighter, darker or of another hue.

    The body's colour is taken from the rim of the face, or, `as_six`, from the lane between
    the two rows of a six or a four, whose pips can cover more of the rim than the body does.
    """
    pixels = face.reshape(-1, 3).astype(np.float32)
    bare = min(_LANES, key=lambda lane: _unevenness(pixels[lane])) if as_six else _RIM
    body = _median(pixels[bare])
    offsets = pixels - body
    # Glare is white, so it vanishes where only hue counts.
    hues = offsets @ _HUE_ALONE
    colourful = np.square(hues[_INNER]).sum() / (np.square(offsets[_INNER]).sum() + 1)
    is_neutral = body.min() > 0.55 * body.max()
    first, second = (hues, offsets) if colourful > (0.1 if is_neutral else 0.3) else (offsets, hues)
    paint, count = _painted(first)
    if count is None and colourful > 0.08:
        count = _painted(second)[1]
    near_paint = np.asarray(cv2.dilate(np.abs(paint), _AROUND)).ravel()[_ON_FLAT]
    plain = _ON_FLAT[np.argsort(near_paint)[: len(_ON_FLAT) // 4]]
    most_painted = _INNER[np.argsort(paint.ravel()[_INNER])[-12:]]
    return Pips(count, _rgb(_median(pixels[plain])), _rgb(_median(pixels[most_painted])))


def known_pips(face: Frame, shows: int) -> Pips:
    """The colours of a face whose number is known, from where its pips must be."""
    pixels = face.reshape(-1, 3).astype(np.float32)
    weights, places = _layouts(shows)
    on_pips, around = places[int(np.abs(weights @ pixels).sum(axis=1).argmax())]
    body, paint = _median(pixels[around]), pixels[on_pips]
    if shows > 1:  # Small pips fill only part of their places.
        paint = paint[np.argsort(np.abs(paint - body).sum(axis=1))[len(paint) // 2 :]]
    return Pips(shows, _rgb(body), _rgb(_median(paint)))


def roundness(face: Frame, body: Rgb) -> float:
    """How much of the circle around it the mark in the middle fills, with its holes."""
    apart = np.abs(face - np.array(body[::-1], np.float32)).max(axis=2)
    level = max(np.sort(apart.ravel()[_INNER])[-20], 1) / 2
    marks = ((apart > level) & (_FROM_MIDDLE < 0.4)).view(np.uint8)
    outlines, _ = cv2.findContours(marks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    middle = (SIDE - 1) / 2, (SIDE - 1) / 2
    mark = max(outlines, key=lambda each: cv2.pointPolygonTest(each, middle, True), default=None)
    if mark is None:
        return 0.0
    area = cv2.contourArea(mark) + len(mark) / 2 + 1
    return area / (math.pi * (cv2.minEnclosingCircle(mark)[1] + 0.5) ** 2)


@functools.cache
def _layouts(face: int) -> tuple[NDArray[np.float32], list[tuple[_Places, _Places]]]:
    """Each way that its pips may lie: as weights, and as the pixels on and around them."""
    corners = [1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j, 1, -1]
    pattern = np.array([0] * (face % 2) + corners[: face // 2 * 2])
    rows, columns = np.mgrid[:SIDE, :SIDE].reshape(2, -1) - (SIDE - 1) / 2
    places = []
    for reach, turn in itertools.product((0.19, 0.22, 0.25, 0.28), (1, 1j)):
        away = np.abs((columns + 1j * rows) / SIDE - (pattern * reach * turn)[:, None])
        is_bare = (away.min(axis=0) > (0.3 if face == 1 else 0.15)) & (_FROM_MIDDLE.ravel() < 0.4)
        on_pips = np.argsort(away)[:, : 24 if face == 1 else 9]
        places.append((on_pips.ravel(), np.flatnonzero(is_bare)))
    weights = np.zeros((len(places), SIDE * SIDE), np.float32)
    for row, (on_pips, around) in zip(weights, places, strict=True):
        row[on_pips], row[around] = 1 / len(on_pips), -1 / len(around)
    return weights, places


def _painted(offsets: NDArray[np.float32]) -> tuple[NDArray[np.float32], int | None]:
    """How far each pixel lies along the line from body to pip, and the face that this shows."""
    inner = offsets[_INNER]
    towards = (inner * inner).sum(axis=1) @ inner
    paint = (offsets @ (towards / (np.linalg.norm(towards) + 1e-6))).reshape(SIDE, SIDE)
    contrast = float(np.sort(paint.ravel()[_INNER])[-8])
    counts = (_pattern(_blobs(paint > contrast * cut)) for cut in _CUTS if contrast > 4)
    count = next(filter(None, counts), None)
    if count in (2, 4) and np.sort(paint[14:18, 14:18], axis=None)[4] > 0.6 * contrast:
        count += 1  # Glare has joined the middle pip to a streak, so it made no round blob.
    return paint, count


def _unevenness(pixels: NDArray[np.float32]) -> float:
    """Changes of hue count most, since glare may cross a bare lane."""
    return float(pixels.std(axis=0).sum() + 4 * (pixels @ _HUE_ALONE).std(axis=0).sum())


def _median(pixels: NDArray[np.float32]) -> NDArray[np.float32]:
    middle: NDArray[np.float32] = np.sort(pixels, axis=0)[len(pixels) // 2]
    return middle


def _rgb(pixel: NDArray[np.float32]) -> Rgb:
    return int(pixel[2]), int(pixel[1]), int(pixel[0])


def _blobs(painted: NDArray[np.bool_]) -> list[complex]:
    """The middles of the round blobs, in face widths from the middle of the face."""
    _, _, boxes, middles = cv2.connectedComponentsWithStats(_FLAT & painted, connectivity=4)
    blobs = [
        (area, (complex(x, y) - (SIDE - 1) / 2 * (1 + 1j)) / SIDE, area / max(width, height) ** 2)
        for (_, _, width, height, area), (x, y) in zip(
            boxes[1:].tolist(), middles[1:].tolist(), strict=True
        )
    ]
    inside = [blob for blob in blobs if max(abs(blob[1].real), abs(blob[1].imag)) < 0.38]
    largest = max((area for area, _, fill in inside if fill > 0.4), default=0)
    pips = [(at, fill) for area, at, fill in inside if area >= max(4, 0.25 * largest)]
    # A long blob as large as a pip may be pips that have run together.
    if any(area > largest and fill <= 0.4 and abs(at) < 0.3 for area, at, fill in inside):
        return []
    return [at for at, fill in pips if fill > 0.3]


def _pattern(pips: list[complex]) -> int | None:
    """Every face is pairs of opposite pips about the middle, with one on it if the face is odd."""
    if not 1 <= len(pips) <= 6:
        return None
    middle = sum(pips) / len(pips)
    ring = sorted((pip - middle for pip in pips), key=abs)
    if abs(middle) > 0.12 or (len(pips) % 2 and abs(ring.pop(0)) > 0.06):
        return None
    if any(abs(pip) < 0.14 or min(abs(pip + other) for other in ring) > 0.09 for pip in ring):
        return None
    corners = ring[-4:]
    if len(corners) == 4:
        sides = sorted(abs(a - b) for a, b in itertools.combinations(corners, 2))
        if sides[0] < 0.55 * sides[3] or not math.isclose(sides[4], sides[5], rel_tol=0.3):
            return None
    return len(pips)
