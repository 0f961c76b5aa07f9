"""What the owner could change about the camera and the light."""

import enum
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Die, Frame


class Advice(enum.StrEnum):
    DARK = "dark"
    BRIGHT = "bright"
    SMALL = "small"
    BLURRED = "blurred"


SMALLEST_DIE = 30


def advice(frame: Frame, dice: Sequence[Die]) -> list[Advice]:
    """For a still picture of the tray, and the dice that were read in it."""
    step = max(1, frame.shape[1] // 160)
    levels = frame[::step, ::step].max(axis=2)
    # With no dice in it, a dark cloth in good light may not be much brighter than this.
    is_dark = np.percentile(levels, 99.8) < (70 if dice else 35)
    is_bright = np.mean(frame[::step, ::step].min(axis=2) >= 250) > 0.3
    is_small = bool(dice) and statistics.median(die.size for die in dice) < SMALLEST_DIE
    is_blurred = not is_dark and not is_small and _blur(frame, dice) > 0.16
    found = zip(Advice, (is_dark, is_bright, is_small, is_blurred), strict=True)
    return [each for each, applies in found if applies]


def _blur(frame: Frame, dice: Sequence[Die]) -> float:
    """How wide the sharpest edges are, in die widths. A pip is a fifth of a die wide."""
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    if dice:
        side = round(statistics.median(die.size for die in dice))
        patches = [cv2.getRectSubPix(grey, (side, side), (die.x, die.y)) for die in dice]
    else:
        side, patches = max(frame.shape) // 12 + 1, [grey]
    widths = []
    for patch in patches:
        size = [max(1, round(32 * length / side)) for length in patch.shape[::-1]]
        small = cv2.resize(patch, size, interpolation=cv2.INTER_AREA)
        slope = cv2.magnitude(*(cv2.Sobel(small, cv2.CV_32F, *way) for way in ((1, 0), (0, 1))))
        nearby = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((17, 17), np.uint8))
        steepest = np.unravel_index(np.argmax(slope), slope.shape)
        if nearby[steepest] > 40:
            widths.append(float(nearby[steepest] / (slope[steepest] / 8) / 32))
    return statistics.median(widths) if widths else 0.0
