"""One picture at halving sizes, so that a die of any width is cheap to look at."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame


class Pyramid:
    """Level 0 is the picture. Each further level is half as wide, and made when first used."""

    def __init__(self, image: Frame) -> None:
        self.height, self.width = image.shape[:2]
        self._levels = [image]

    def level(self, number: int) -> Frame:
        while len(self._levels) <= number:
            last = self._levels[-1]
            rows, columns = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            even = last[: rows * 2, : columns * 2]
            half = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))
        return self._levels[number]

    def crop(self, x: float, y: float, axes: NDArray[np.float64], side: int) -> Frame:
        """A square about (x, y). The columns of `axes` are one step across it and one step down."""
        (a, b), (c, d) = axes.tolist()
        number = max(0, math.floor(math.log2(abs(a * d - b * c)) / 2))
        scale, half = 0.5**number, (side - 1) / 2
        left, top = x + 0.5 - (a + b) * half, y + 0.5 - (c + d) * half
        warp = np.array([[a, b, left - 0.5 / scale], [c, d, top - 0.5 / scale]]) * scale
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(
            self.level(number), warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(crop, np.uint8)
