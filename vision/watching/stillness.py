"""When anything last moved, and when something did that could be a die."""

import cv2
import numpy as np

from vision.dice import Frame
from vision.watching import align, motion
from vision.watching.align import Landmarks, Warp
from vision.watching.motion import Mask

TREMBLE = 5.0
"""Thumbnail pixels by which all that is in view may shift together and still be at rest."""
JUST_NOW = 0.15
PLAIN = 0.15
"""The share of a die's face that changes when it plainly moves."""


def _largest(blobs: Mask, counted: Mask) -> int:
    """The most of `counted` that one of the blobs holds."""
    labels = cv2.connectedComponents(blobs)[1]
    return int(np.bincount(labels[counted > 0], minlength=1).max())


class Stillness:
    def __init__(self, seconds: float, view: Frame) -> None:
        self.last_moved = self._tumbled = view
        self.moved_at = seconds
        self.rolled_at: float | None = None
        """When a loose thing last moved: no hand, nor part of one."""
        self.tumbled_at = seconds
        """When one last did so plainly. In a noisy picture, still things seem to stir a little."""
        self.hand_since: float | None = None
        """When the hand that is in view came into it."""
        self._moved_at = np.full(view.shape[:2], -np.inf)
        self._rolled_at = self._moved_at.copy()
        self._loose = self._hand = np.zeros(view.shape[:2], np.uint8)

    def movement(
        self, seconds: float, view: Frame, width: float, is_due: bool, is_adrift: bool
    ) -> Mask | None:
        """Where the view differs from the last that moved, if anywhere. `width` is a die's.

        Faint movement is dear to look for, so that waits for a sign of it, or a verdict `is_due`.
        `is_adrift` says that the camera moves, and may not have been followed exactly.
        """
        moved = motion.movement(self.last_moved, view)
        if (
            moved is not None
            and is_adrift
            and not self._hand.any()
            and self._has_only_trembled(view)
        ):
            return None
        faint = None
        if is_due or motion.differences(self.last_moved, view) > 0.5 * width**2:
            faint = motion.faint_movement(self.last_moved, view, width)
        if moved is None:
            return faint
        self._moved_at[moved > 0] = seconds
        return moved if faint is None else moved | faint

    def _has_only_trembled(self, view: Frame) -> bool:
        """A bare, plain floor gives the steadier nothing to hold on to, but the dice on it do."""
        tremble = Landmarks(self.last_moved).find(view, np.eye(3))
        if tremble is None or not 0 < align.reach(tremble, view.shape) < TREMBLE:
            return False
        steadied = align.pulled_back(view, tremble, self.last_moved)
        return motion.movement(self.last_moved, steadied) is None

    def note(
        self, seconds: float, view: Frame, moved: Mask, things: Mask, hand: Mask, width: float
    ) -> None:
        """`things` lie on the floor in this view, `hand` among them. `width` is a die's."""
        loose = motion.thicker_than(things, 0.3 * width) & (1 - hand)
        rolling = moved & motion.grown(loose | self._loose, 1)
        if hand.any() or self._hand.any():
            rolling &= 1 - motion.grown(hand | self._hand, 0.6 * width)
        # At the edge, a hand that comes in looks like a die. It is one if it rolled there.
        on_its_way = motion.grown((self._rolled_at > seconds - JUST_NOW).view(np.uint8), 2 * width)
        rolling &= on_its_way | (1 - motion.grown(motion.at_the_edge(loose | self._loose), 1))
        if np.count_nonzero(rolling) >= 2:
            self.rolled_at = self._rolled_at[rolling > 0] = seconds
            plain = motion.grown(rolling, 0.5 * width) & (1 - motion.unchanged(self._tumbled, view))
            if _largest(motion.grown(plain, 1), plain) > PLAIN * width**2:
                self.tumbled_at, self._tumbled = seconds, view
        if not hand.any():
            self.hand_since = None
        elif self.hand_since is None:
            self.hand_since = seconds
        self.last_moved, self.moved_at, self._loose, self._hand = view, seconds, loose, hand

    @property
    def hand_area(self) -> int:
        return int(np.count_nonzero(self._hand))

    def moved_since(self, seconds: float, place: Mask) -> bool:
        """Whether anything with sharp edges has."""
        return int(np.count_nonzero(self._moved_at[place > 0] > seconds)) >= 2

    def move_with(self, back: Warp, view: Frame) -> None:
        """The camera has drifted. `back` takes a place in the new view to the old."""
        self.last_moved = align.pulled_back(self.last_moved, back, view)
        self._tumbled = align.pulled_back(self._tumbled, back, view)
