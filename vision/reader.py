"""Reads the dice in one picture."""

import cv2
import numpy as np

from vision.dice import Die, Frame, Hints, Reading


def read_dice(image: Frame, hints: Hints | None = None) -> Reading:
    """Every die in the picture, from left to right."""
    grey = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    dice: list[Die] = []
    for level in (128, 160, 96, 190, 64, 40):
        for polarity in (cv2.THRESH_BINARY, cv2.THRESH_BINARY_INV):
            mask = cv2.threshold(grey, level, 255, polarity)[1]
            outlines, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
            for index, outline in enumerate(outlines):
                if tree[0, index, 2] < 0:
                    continue
                (x, y), (width, height), angle = cv2.minAreaRect(outline)
                area = cv2.contourArea(outline)
                if min(width, height) < max(16, 0.75 * max(width, height)):
                    continue
                holes = np.flatnonzero(tree[0, :, 3] == index)
                face = sum(0.008 < cv2.contourArea(outlines[i]) / area < 0.2 for i in holes)
                if not 1 <= face <= 6 or area < 0.8 * width * height:
                    continue
                if any(np.hypot(die.x - x, die.y - y) < die.size * 0.7 for die in dice):
                    continue
                patch = cv2.getRectSubPix(image, (int(width * 0.7),) * 2, (x, y))
                blue, green, red = (int(v) for v in np.median(np.reshape(patch, (-1, 3)), axis=0))
                rgb = (red, green, blue)
                dice.append(Die(face, _colour(rgb), x, y, width, angle % 90, rgb, True))
    return Reading(tuple(sorted(dice, key=lambda die: die.x)), True)


def _colour(rgb: tuple[int, int, int]) -> str:
    if max(rgb) - min(rgb) > 0.4 * max(rgb) > 20:
        return ("red", "green", "blue")[rgb.index(max(rgb))]
    return "white" if max(rgb) > 110 else "black"
