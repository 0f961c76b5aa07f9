"""Whether anything tumbles. A die that a hand slides or uncovers keeps its face, and its turn.

A thumbnail is too coarse to show pips, so this compares the frames themselves.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame
from vision.watching import align, motion
from vision.watching.align import Warp
from vision.watching.motion import Mask

SIDE = 20
"""Pixels across a die, as it is compared."""
LONGEST_STEP = 50
"""How many of those it may slide from one frame to the next."""
LONGEST_HUDDLE = 120
"""Anything longer is a wall or print, and dear to compare."""
DETAIL = 9
"""What is coarser than so many of them is the outline or the light, and no pip."""
UNLIKE = 0.7
"""A thing has turned once its detail differs by this share of its own contrast."""
COMING_INTO_VIEW = 1.6
"""A die that rolls over its edge grows by 1.4. One that grows by this is being uncovered."""
MOST_THINGS = 6
_EDGE = np.ones((5, 5), np.uint8)


class _Shot(NamedTuple):
    frame: Frame
    things: list[Mask]
    """Each that moves, clear of any hand and of the picture's edge."""


class Tumbling:
    def __init__(self) -> None:
        self.is_possible = False
        """Something has been seen to tumble, or would not have shown if it had."""
        self._last: _Shot | None = None

    def see(self, frame: Frame, things: Mask, moved: Mask, drift: Warp) -> None:
        """`things` are no hand. They are placed as before the camera's `drift`."""
        if self.is_possible:
            return
        things = motion.thicker_than(things, 3)
        loose = motion.touched_by(things - motion.at_the_edge(things), moved)
        loose = align.pulled_back(loose, np.asarray(np.linalg.inv(drift), np.float64), loose * 0)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(loose)
        largest = np.argsort(-np.asarray(stats)[1:, cv2.CC_STAT_AREA])[:MOST_THINGS] + 1
        shot = _Shot(frame, [(labels == label).view(np.uint8) for label in largest])
        last, self._last = self._last, shot
        self.is_possible = last is not None and _has_turned(last, shot) and _has_turned(shot, last)


def _has_turned(shot: _Shot, other: _Shot) -> bool:
    """Whether the other shot has things, but none that looks like one of these."""
    whole = (thing for thing in shot.things if not _is_part_hidden(thing, other.things))
    return bool(other.things) and any(_is_gone(thing, shot.frame, other.frame) for thing in whole)


def _is_part_hidden(thing: Mask, others: list[Mask]) -> bool:
    """It grows or shrinks on its spot, as it is uncovered or covered."""
    area = cv2.countNonZero(thing)
    pairs = ((cv2.countNonZero(other), cv2.countNonZero(other & thing)) for other in others)
    return any(
        both > 0.6 * min(area, size) and max(area, size) > COMING_INTO_VIEW * min(area, size)
        for size, both in pairs
    )


def _is_gone(thing: Mask, frame: Frame, other: Frame) -> bool:
    left, top, width, height = cv2.boundingRect(thing)
    zoom = SIDE / (2 * float(cv2.distanceTransform(thing, cv2.DIST_L2, 3).max()))
    size, scale = (round(width * zoom), round(height * zoom)), frame.shape[1] / thing.shape[1]
    if max(size) > LONGEST_HUDDLE:
        return False

    def detail(picture: Frame, margin: int) -> NDArray[np.float32]:
        """It is cut out at twice the size, so that fine grain averages out."""
        step, corner = scale / zoom / 2, (np.array([left, top]) - margin / zoom) * scale
        warp = np.column_stack([np.eye(2) * step, corner + step / 2 - 0.5])
        double = [2 * (side + 2 * margin) for side in size]
        cut = cv2.warpAffine(picture, warp, double, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        grey = cv2.pyrDown(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY)).astype(np.float32)
        return np.asarray(grey - cv2.blur(grey, (DETAIL, DETAIL)), np.float32)

    inside = cv2.resize(thing[top : top + height, left : left + width], size)
    inside = cv2.erode(inside, _EDGE, borderValue=(0,))
    face = detail(frame, DETAIL)[DETAIL:-DETAIL, DETAIL:-DETAIL]
    misfits = cv2.matchTemplate(detail(other, LONGEST_STEP), face, cv2.TM_SQDIFF, mask=inside)
    return bool(misfits.min() > UNLIKE**2 * np.square(face[inside > 0]).sum())
