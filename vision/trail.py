"""How each die came to lie where it does: thrown, left, knocked or put down.

A die that slid from one spot to another was always somewhere between them, so if that strip
of floor was ever bare, the die now lying there is a new one.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Die, Frame
from vision.likeness import alike
from vision.motion import Mask, discs, hands_in, things_on, unchanged

KNOCK_REACH = 3.0
"""How far, in die widths, a die may roll and still count as knocked."""
NUDGE_REACH = 1.0
ONE_THROW = 1.0
"""The dice of one throw reach their spots within this many seconds."""
MOST_FRAMES = 150


@dataclass(frozen=True)
class Change:
    """What one spell of movement did to the tray."""

    thrown: tuple[Die, ...] = ()
    stayed: dict[Die, Die] = field(default_factory=dict)
    """Each die that lay there before and still does, with how it now reads."""
    placed: tuple[Die, ...] = ()
    """New dice that were not seen to roll."""
    may_be_more: bool = False
    """A hand may hide one more die, or the reader suspects one where it did not before."""


class Trail:
    """Where things were in each frame since the tray was last at rest."""

    def __init__(self, floor: Frame, at_rest: Frame) -> None:
        self._floor, self._at_rest = floor, at_rest
        self._first = self._masks(at_rest)
        self._frames: deque[tuple[Mask, Mask]] = deque(maxlen=MOST_FRAMES)
        self._times: deque[float] = deque(maxlen=MOST_FRAMES)
        self._since_prompt = 0

    def add(self, seconds: float, view: Frame) -> None:
        self._times.append(seconds)
        self._frames.append(self._masks(view))
        self._since_prompt += 1

    def _masks(self, view: Frame) -> tuple[Mask, Mask]:
        return things_on(self._floor, view), unchanged(self._at_rest, view)

    def mark_prompt(self) -> None:
        """Dice that have landed by now were not thrown for this prompt."""
        self._since_prompt = 0

    def explain(self, before: Sequence[Die], now: Sequence[Die], scale: float) -> Change:
        """`scale` takes the dice's pixels to those of a thumbnail."""
        if not now:
            return Change()
        history = _History([self._first, *self._frames], now, scale)
        stayed = history.unmoved(before, now)
        gone = [die for die in before if die not in stayed]
        new = [die for die in now if die not in stayed.values()]
        first = max(0, len(self._frames) - self._since_prompt)
        arrivals = {die: history.arrival(die, first) for die in new}
        rolled = {die: self._times[at] for die, at in arrivals.items() if at is not None}
        shifted = history.shifted(gone, new, set(rolled), list(stayed.values()))
        handled = {old: die for old, die in shifted.items() if history.was_handled(old)}
        fresh = [die for die in new if die not in shifted.values()]
        if not any(die in rolled for die in fresh) and len(rolled) < 3:
            turned = [die for old, die in handled.items() if old.face != die.face]
            return Change(placed=(*fresh, *turned), stayed=stayed | shifted)

        # A die that left a hand along with a throw is part of that throw, wherever it lands.
        landed = max(rolled.values())
        is_clear = True
        for old, die in shifted.items():
            if old not in handled or rolled.get(die, landed) < landed - ONE_THROW:
                stayed[old] = die
            elif die not in rolled and history.may_be_nudged(old, die):
                stayed[old] = die
                is_clear &= not any(alike(die, other) for other in fresh)
        dice = tuple(die for die in new if die not in stayed.values())
        return Change(dice, stayed) if is_clear else Change(placed=dice, stayed=stayed)


def _apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def is_where_it_was(old: Die, die: Die) -> bool:
    return old.face == die.face and _apart(old, die) < 0.3


class _History:
    def __init__(self, frames: list[tuple[Mask, Mask]], dice: Sequence[Die], scale: float) -> None:
        self._scale = scale
        self._width = float(np.median([die.size for die in dice])) * scale
        self._things, self._unchanged = (np.stack(masks) for masks in zip(*frames, strict=True))
        spots = self._discs(list(dice), 0.9)
        self._hands = np.stack([hands_in(frame, self._width, spots) for frame in self._things])
        # When most of the picture changes at once it is the camera that moved, not a hand.
        self._hands[self._hands[:, ::4, ::4].mean(axis=(1, 2)) > 0.6] = 0
        self._is_clear = (self._things > spots).sum(axis=(1, 2)) < self._width**2
        self._is_cut = len(frames) == 2

    def unmoved(self, before: Sequence[Die], now: Sequence[Die]) -> dict[Die, Die]:
        """Dice on their old spots, unless the spot was seen bare in between.

        Part of a hand can pass for floor, so a die that also lies as it did needs better proof:
        a frame with nothing else in it.
        """
        pairs = {}
        for old, die in ((old, die) for old in before for die in now if _apart(old, die) < 0.15):
            is_same = alike(old, die) and abs((old.angle - die.angle + 45) % 90 - 45) < 15
            if old.face != die.face and old.sure and die.sure and self.was_handled(old):
                continue
            if not (self._bare(old, die, []) & (self._is_clear | (not is_same))).any():
                pairs[old] = die
        return pairs

    def shifted(
        self, gone: list[Die], new: list[Die], rolled: set[Die], unmoved: list[Die]
    ) -> dict[Die, Die]:
        """Pair dice that left their spots with the same dice, knocked or pushed elsewhere."""
        pairs: dict[Die, Die] = {}
        reach = 1.0 if self._is_cut else KNOCK_REACH
        nearest_first = sorted(
            ((old, die) for old in gone for die in new), key=lambda pair: _apart(*pair)
        )
        for old, die in nearest_first:
            if old in pairs or die in pairs.values():
                continue
            if not 0.67 < old.size / die.size < 1.5:
                continue
            if old.sure and die.sure and not alike(old, die):
                continue
            if die in rolled and _apart(old, die) > reach:
                continue
            if not self._bare(old, die, unmoved).any():
                pairs[old] = die
        if self._is_cut and len(pairs) < len(new):
            return {}
        return pairs

    def arrival(self, die: Die, first: int) -> int | None:
        """The last frame before the die reached its spot, if it got there by itself.

        Only frames from `first` on count.
        """
        covered = self._share(self._things, die, 0.35)
        if covered[-1] < 0.5:  # It hardly differs from the floor, so its path cannot be seen.
            return len(covered) - 2 if len(covered) - 1 > first else None
        last_bare = int(np.flatnonzero(covered < 0.5).max(initial=-1))
        is_held = self._share(self._hands, die, 0.85)[last_bare + 1] > 0.02
        return None if last_bare < first or is_held else last_bare

    def was_handled(self, die: Die) -> bool:
        """Whether a hand covered the die just after it was last seen on its spot."""
        last_seen = np.flatnonzero(self._share(self._unchanged, die, 0.45) > 0.85).max(initial=0)
        return bool((self._share(self._hands, die, 0.8)[last_seen : last_seen + 4] > 0.2).any())

    def may_be_nudged(self, old: Die, die: Die) -> bool:
        """Under a hand, a nudge looks like a die dropped beside its spot with the same face."""
        had_left = np.logical_or.accumulate(self._share(self._things, old, 0.35) < 0.5)
        came_later = (had_left & (self._share(self._things, die, 0.35) < 0.3)).any()
        return _apart(old, die) < NUDGE_REACH and old.face == die.face and not came_later

    def _bare(self, start: Die, end: Die, others: list[Die]) -> NDArray[np.bool_]:
        """For each frame, whether the floor showed all the way from one spot to the other."""
        if self._share(self._things, start, 0.35)[0] < 0.5:
            return np.zeros(len(self._things), bool)
        strip = self._discs([start, end], 0.4)
        ends = [(int(die.x * self._scale), int(die.y * self._scale)) for die in (start, end)]
        cv2.line(strip, ends[0], ends[1], (1,), max(1, round(0.8 * self._width)))
        strip &= 1 - self._discs(others, 0.85)
        rows, columns = np.nonzero(strip)
        return np.asarray(self._things[:, rows, columns].sum(axis=1) < 0.12 * self._width**2)

    def _share(self, frames: NDArray[np.uint8], die: Die, radius: float) -> NDArray[np.float64]:
        """For each frame, how much of a disc around the die's centre is set."""
        rows, columns = np.nonzero(self._discs([die], radius))
        return np.asarray(frames[:, rows, columns].sum(axis=1) / max(1, len(rows)), np.float64)

    def _discs(self, dice: list[Die], radius: float) -> Mask:
        circles = ((die.x * self._scale, die.y * self._scale, radius * self._width) for die in dice)
        return discs(self._things.shape[1:], circles)
