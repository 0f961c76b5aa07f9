"""Finds how the camera has moved between two thumbnails, whatever else moved in them."""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame

Warp: TypeAlias = NDArray[np.float64]
"""A 3 x 3 homography, from the places in one picture to the same places in another."""

MOST_POINTS = 700
FEWEST_POINTS = 25
FAINTEST_SLOPE = 0.7
"""In levels a pixel. Below this, a thumbnail's detail is mostly the sensor's noise."""
PERFECT_FIT, GOOD_FIT, POOR_FIT = 0.95, 0.6, 0.45
"""The share of points that match. By chance a fifth do."""
# Of a step's eight parts, a shift is the likeliest, then a turn or a zoom, then a keystone.
_STIFFNESS = np.diag([3.0, 3, 0.3, 3, 3, 0.3, 10, 10])


def shift(across: float, down: float) -> Warp:
    return np.array([[1, 0, across], [0, 1, down], [0, 0, 1]], np.float64)


def mapped(warp: Warp, points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(cv2.perspectiveTransform(points[None], warp)[0], np.float64)


def reach(warp: Warp, shape: tuple[int, ...]) -> float:
    """How far it moves the corner that it moves most."""
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.float64) * shape[1::-1]
    return float(np.abs(mapped(warp, corners) - corners).max())


def pulled_back(picture: Frame, warp: Warp, beyond: Frame) -> Frame:
    """The picture as seen before the warp, with `beyond` wherever it does not reach."""
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_TRANSPARENT
    size = picture.shape[1::-1]
    return np.asarray(cv2.warpPerspective(picture, warp, size, beyond.copy(), flags, border))


def _detail(view: Frame) -> NDArray[np.float32]:
    """Without the finest grain, and without the light."""
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (5, 5), 1) - cv2.blur(grey, (9, 9)), np.float32)


class Landmarks:
    """Points on the edges in one thumbnail, to be found again in others."""

    def __init__(self, view: Frame) -> None:
        self._detail = detail = _detail(view)
        across, down = (cv2.Sobel(detail, cv2.CV_32F, *way) / 8 for way in ((1, 0), (0, 1)))
        slope = cv2.magnitude(across, down)
        rows, columns = np.nonzero(slope[3:-3, 3:-3] > FAINTEST_SLOPE)
        chosen = np.linspace(0, len(rows) - 1, min(len(rows), MOST_POINTS)).astype(int)
        at = rows[chosen] + 3, columns[chosen] + 3
        self._points = np.column_stack(at[::-1]).astype(np.float64)
        self._levels = detail[at]
        self._leeway = (self._levels**2 + slope[at] ** 2) / 4 + 0.5
        half = max(detail.shape) / 2
        self._to_unit = np.diag([1 / half, 1 / half, 1]) @ shift(*-np.array(view.shape[1::-1]) / 2)
        self._from_unit = np.linalg.inv(self._to_unit)
        x, y = ((self._points - np.array(view.shape[1::-1]) / 2) / half).T
        dx, dy = across[at], down[at]
        out = dx * x + dy * y
        self._slopes = np.stack([dx * x, dx * y, dx, dy * x, dy * y, dy, -out * x, -out * y], 1)
        self._half = half

    def find(self, view: Frame, guess: Warp) -> Warp | None:
        """The warp from these points to the view: the guess, a better one, or none that fits."""
        if len(self._points) < FEWEST_POINTS:
            return None
        detail = _detail(view)
        as_guessed = self._fit(detail, guess)
        if as_guessed > PERFECT_FIT:
            return guess
        best = self._refined(detail, guess)
        fit = self._fit(detail, best)
        if fit < GOOD_FIT:
            # It pads its pictures in place when they are of an awkward size.
            jump, _ = cv2.phaseCorrelate(self._detail.copy(), detail.copy())
            if reach(shift(*jump) @ np.linalg.inv(best), view.shape) > 1:
                other = self._refined(detail, shift(*jump))
                if (other_fit := self._fit(detail, other)) > fit + 0.05:
                    best, fit = other, other_fit
        if max(fit, as_guessed) < POOR_FIT:
            return None
        return best if fit > as_guessed + 0.015 else guess

    def _misses(self, detail: NDArray[np.float32], warp: Warp) -> NDArray[np.float32]:
        places = mapped(warp, self._points).astype(np.float32)[None]
        seen = cv2.remap(detail, places, np.empty(0), cv2.INTER_LINEAR)[0]
        return np.asarray(seen - self._levels, np.float32)

    def _fit(self, detail: NDArray[np.float32], warp: Warp) -> float:
        return 1 - float(np.minimum(self._misses(detail, warp) ** 2 / self._leeway, 1).mean())

    def _refined(self, detail: NDArray[np.float32], warp: Warp) -> Warp:
        """Gauss-Newton steps, in which points that miss by far, as under a hand, count least."""
        for patience in (6, 3, 1.5, 1, 1, 1):
            misses = self._misses(detail, warp)
            weights = 1 / (self._leeway * (1 + misses**2 / (patience * self._leeway)) ** 2)
            weighed = self._slopes.T * weights
            step = np.linalg.solve(weighed @ self._slopes + _STIFFNESS, weighed @ misses)
            unit_step = np.eye(3) - np.append(step / self._half, 0).reshape(3, 3)
            warp = warp @ self._from_unit @ unit_step @ self._to_unit
            if np.abs(step).max() < 0.04:
                break
        return np.asarray(warp / warp[2, 2], np.float64)
