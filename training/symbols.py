"""Faces that show no pips: numerals, and the logos that stand in for a one or a six."""

import string

import cv2
import numpy as np

from training.raytrace import STENCIL
from training.tables import between, block, disc

DRAWN = 4 * STENCIL
MIDDLE = np.full(2, DRAWN / 2)
FONTS = (0, 0, 0, 2, 2, 3, 4, 6, 7, 18)
"""OpenCV's: plain, bold, with serifs, script and italic."""


def _stencil(paint):
    return cv2.resize(paint, (STENCIL, STENCIL), interpolation=cv2.INTER_AREA)


def _write(paint, words, font, height, stroke):
    """In the middle. Returns the bottom right corner of the words."""
    scale = cv2.getFontScaleFromHeight(font, int(height), stroke)
    (wide, tall), _ = cv2.getTextSize(words, font, scale, stroke)
    start = (MIDDLE + np.array([-wide, tall]) / 2).astype(int)
    cv2.putText(paint, words, start.tolist(), font, scale, 255, stroke)
    return start + np.array([wide, 0])


def numerals(rng):
    """The stencils of a die's six faces."""
    font, height = int(rng.choice(FONTS)), DRAWN * rng.uniform(0.33, 0.66)
    stroke, stencils = int(height * between(rng, 0.06, 0.22)) + 1, []
    for face in range(1, 7):
        paint = np.zeros((DRAWN, DRAWN), np.uint8)
        corner = _write(paint, str(face), font, height, stroke)
        if face == 6 and (mark := rng.random()) < 0.7:
            if mark < 0.4:
                disc(paint, corner + np.array([stroke / 2, -stroke / 2]), stroke * 0.7, 255)
            else:
                block(paint, (DRAWN / 2, corner[1] + stroke * 1.5), (height * 0.6, stroke), 0, 255)
        stencils.append(_stencil(paint))
    return stencils


def logo(rng):
    """A star, a skull or a crest, letters, or a scribble; perhaps in a ring."""
    paint, radius = np.zeros((DRAWN, DRAWN), np.uint8), DRAWN * rng.uniform(0.24, 0.42)
    stroke, kind = int(DRAWN * between(rng, 0.025, 0.08)), rng.integers(5)
    if kind == 0:
        points = rng.integers(3, 9)
        reach = np.tile([1, rng.uniform(0.25, 0.55)], points) * radius
        corners = reach * np.exp(1j * np.pi * np.arange(2 * points) / points)
        cv2.fillPoly(paint, [(np.c_[corners.real, corners.imag] + MIDDLE).astype(np.int32)], 255)
    elif kind in (1, 2):
        for number in range(rng.integers(6, 12)):
            at, size = rng.uniform(-0.6, 0.6, 2) * radius, radius * rng.uniform(0.2, 0.6)
            is_hole = number > 3 and number % 2
            if rng.random() < 0.5:
                disc(paint, MIDDLE + at, size * (0.5 if is_hole else 0.9), 0 if is_hole else 255)
            else:
                shape = (size * 2.4, size * rng.uniform(0.2, 0.7))
                block(paint, MIDDLE + at, shape, rng.uniform(0, 180), 0 if is_hole else 255)
        if kind == 1:
            paint[:, DRAWN // 2 :] = paint[:, : DRAWN // 2][:, ::-1]
    elif kind == 3:
        words = "".join(
            rng.choice(list(string.ascii_uppercase.replace("O", "")), rng.integers(1, 5))
        )
        height = radius * 1.7 / max(1, len(words) * 0.8)
        _write(paint, words, int(rng.choice(FONTS)), height, min(stroke, int(height / 5)))
    else:
        bends = MIDDLE + rng.uniform(-0.8, 0.8, (rng.integers(5, 14), 2)) * radius
        cv2.polylines(paint, [bends.astype(np.int32)], True, 255, stroke)
    if rng.random() < 0.25:
        disc(paint, MIDDLE, radius, 255, stroke)
    return _stencil(paint)
