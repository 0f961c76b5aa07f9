"""What the frames of one spell of movement show of each die and its spot.

A die that slid from one spot to another was always somewhere between them, so if that strip
of floor was ever bare, the die now lying there is a new one.
"""

import math
import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Die, Frame
from vision.likeness import alike
from vision.watching import motion
from vision.watching.motion import Mask, discs, extremes, hands_in, trembled, unchanged
from vision.watching.unread import UNREAD

PUSH_REACH = 3.0
"""How far, in die widths, a die may roll from a hand and still count as pushed."""
PLAIN_KNOCK = 2.0
"""A die this near to the spot that one was knocked from is that die, if no other is near."""
NUDGE_REACH = 1.0
ONE_THROW = 1.0
"""The dice of one throw reach their spots within this many seconds."""
SHADOW = 25
"""Thumbnail levels by which a passing shadow may darken a die."""
PUSHED_UNSEEN = 0.35
"""Seconds for which fingers may hide a die that they push. To pick it up and throw takes longer."""
MOST_RELIT, MOST_TINTED = 78, 30
"""Thumbnail levels by which a lamp may change the floor around a die while it lands."""
SUDDEN = 15
"""Thumbnail levels by which most of the picture changes in one frame when the view does."""


class Moment(NamedTuple):
    seconds: float
    view: Frame
    things: Mask
    filmed: tuple[Frame, Frame] | None = None
    """The frame before this one, and this one, shrunk but in their own light."""


def _apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _could_be(old: Die, die: Die) -> bool:
    is_other_colour = old.sure and die.sure and not alike(old, die)
    return 0.67 < old.size / die.size < 1.5 and not is_other_colour


def is_where_it_was(old: Die, die: Die) -> bool:
    return old.face == die.face and _apart(old, die) < 0.3


class History:
    def __init__(
        self, moments: list[Moment], dice: Sequence[Die], view: Frame, scale: float
    ) -> None:
        self._scale, self._view = scale, view
        # With no outline to go by, the reader may take a die for far wider than it is.
        sizes = [die.size for die in dice if die.sure] or [die.size for die in dice]
        self._width = statistics.median_low(sizes) * scale
        self._times = [moment.seconds for moment in moments]
        self._views = np.stack([moment.view for moment in moments])
        self._things = np.stack([moment.things for moment in moments])
        spots = self._discs(list(dice), 0.9)
        self._hands = np.stack([hands_in(frame, self._width, spots) for frame in self._things])
        # When most of the picture changes at once it is the camera that moved, not a hand.
        self._hands[self._hands[:, ::4, ::4].mean(axis=(1, 2)) > 0.6] = 0
        self._is_clear = (self._things > spots).sum(axis=(1, 2)) < self._width**2
        self._is_cut = len(moments) == 2
        self._filmed = [moment.filmed for moment in moments]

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
        """Pair dice that left their spots with the same dice, pushed elsewhere."""
        pairs: dict[Die, Die] = {}
        reach = 1.0 if self._is_cut else PUSH_REACH
        nearest_first = sorted(
            ((old, die) for old in gone for die in new), key=lambda pair: _apart(*pair)
        )
        for old, die in nearest_first:
            if old in pairs or die in pairs.values():
                continue
            if not _could_be(old, die):
                continue
            is_in_reach = die not in rolled or _apart(old, die) <= reach
            has_slid = is_in_reach and not self._bare(old, die, unmoved).any()
            may_be_pushed = die in rolled and len(gone) <= len(new)
            if has_slid or (may_be_pushed and self._was_pushed(old, [*gone, *unmoved])):
                pairs[old] = die
        if self._is_cut and len(pairs) < len(new):
            return {}
        return pairs

    def knocked(
        self, gone: list[Die], rolled: list[Die], unmoved: list[Die]
    ) -> tuple[dict[Die, Die], bool]:
        """Pair dice that a throw knocked away with where they went, and say if that is a guess.

        With no hand to take it, such a die is still one of those that rolled on after it left,
        however far away, unless it left the picture.
        """
        pairs: dict[Die, Die] = {}
        rivals: dict[Die, list[Die]] = {}
        is_guess = False
        for old in (die for die in gone if self._was_struck(die)):
            left = self._times[min(self._last_seen(old) + 1, len(self._times) - 1)]
            could_be = [
                die
                for die in sorted(rolled, key=lambda die: _apart(old, die))
                if _could_be(old, die)
                and die not in pairs.values()
                and left <= self.landed_at(die) < left + 2 * ONE_THROW
            ]
            straight = [die for die in could_be if not self._bare(old, die, unmoved).any()]
            if could_be:
                pairs[old], *others = straight or could_be
                apart = _apart(old, pairs[old])
                rivals[old] = [
                    d for d in others if apart > PLAIN_KNOCK or _apart(old, d) < 1.5 * apart
                ]
                is_guess |= not straight
        is_guess |= any(
            rival.face != pairs[old].face and rival not in pairs.values()
            for old in pairs
            for rival in rivals[old]
        )
        return pairs, is_guess

    def has_come(self, die: Die, first: int) -> bool:
        """Whether the die reached its spot after frame `first`, by whatever means."""
        return self._arrival(die)[0] > first

    def has_rolled(self, die: Die, first: int) -> bool:
        """Whether the die was seen to reach its spot by itself, after frame `first`."""
        came, lay = self._arrival(die)
        is_by_hand = (self._share(self._hands, die, 0.85)[came : lay + 1] > 0.02).any()
        return came > first and not is_by_hand and not self._was_revealed(die, came, lay)

    def is_out_of_sight(self, dice: Iterable[Die]) -> bool:
        """Their flight could not show: the picture cuts to them, or one has the floor's colour."""
        return self._is_cut or any(die.sure and self._is_hidden(die) for die in dice)

    def _is_hidden(self, die: Die) -> bool:
        return bool(self._share(self._things, die, 0.35)[-1] < 0.5)

    def _was_revealed(self, die: Die, came: int, lay: int) -> bool:
        """It showed when the view came back: from darkness, or from under a book."""
        around = (self._discs([die], 1.6) > self._discs([die], 0.9)).astype(bool)
        filmed = [each for each in self._filmed[came : lay + 1] if each]
        if not filmed or not around.any():
            return False
        before, after = (motion.thumbnail(small) for small in filmed[-1])
        is_sudden = np.median(cv2.absdiff(before, after)[::4, ::4].max(axis=2)) > SUDDEN
        if is_sudden and lay <= came:
            return True
        for earlier, _ in filmed:
            change = after[around].astype(np.int16) - motion.thumbnail(earlier)[around]
            is_other = (abs(change.mean(axis=1)) > MOST_RELIT) | (np.ptp(change, 1) > MOST_TINTED)
            if is_other.mean() > 0.7:
                return True
        return False

    def has_lost_one(self, landed: list[float], before: Sequence[Die], new: list[Die]) -> bool:
        """A die was in view as the others landed, and is gone: it jumped out, or was taken."""
        spots, old = self._discs(new, 1.2), self._discs(list(before), 1.2)
        others, crowded = self._things[-1] > (spots | self._hands[-1]), 0
        for n, seconds in enumerate(self._times[:-1]):
            if seconds >= min(landed) - 0.1:
                known = old | (others & unchanged(self._views[n], self._view))
                if seconds >= max(landed) and self._loose(n, known | spots):
                    return True
                crowded += self._loose(n, known) > len(new)
        return crowded > 1

    def _was_pushed(self, old: Die, others: list[Die]) -> bool:
        """A hand moved it, and it rolled on from there at once."""
        first, spots = self._last_seen(old) + 1, self._discs(others, 0.9)
        elsewhere = spots | (1 - self._discs([old], PUSH_REACH + 1))
        for n in range(first, len(self._times)):
            is_empty = (self._things[n] > spots).sum() < 0.2 * self._width**2
            if is_empty or self._times[n] > self._times[first] + PUSHED_UNSEEN:
                break
            if self._loose(n, elsewhere):
                return self.was_handled(old)
        return False

    def _loose(self, frame: int, known: Mask) -> int:
        """How many things as large as a die are clear of hands, the edge and what is `known`."""
        clear = self._things[frame] > (known | motion.grown(self._hands[frame], self._width / 3))
        blobs = motion.thicker_than(clear.view(np.uint8), self._width / 2)
        _, _, stats, _ = cv2.connectedComponentsWithStats(blobs - motion.at_the_edge(blobs))
        return int(np.count_nonzero(np.asarray(stats)[1:, cv2.CC_STAT_AREA] > 0.6 * self._width**2))

    def landed_at(self, die: Die) -> float:
        return self._times[self._arrival(die)[1]]

    def came_after(self, seconds: float, die: Die) -> bool:
        """A sure die of the floor's own colour may show no arrival, but it is new all the same."""
        is_hidden = die.sure and self._is_hidden(die)
        return self.landed_at(die) > seconds or (is_hidden and self._arrival(die)[1] == 0)

    def is_like(self, die: Die, dice: Iterable[Die]) -> bool:
        """One with no face may be spinning, which blurs its colour."""
        is_alike = any(_could_be(die, other) and alike(die, other) for other in dice)
        return die.sure or die.face == UNREAD or is_alike

    def has_left(self, die: Die) -> bool:
        """One that the reader has merely missed this time has not."""
        return self._last_seen(die) < len(self._views) - 1

    def was_handled(self, die: Die) -> bool:
        """Whether a hand covered the die just after it was last seen on its spot."""
        last_seen = self._last_seen(die)
        return bool((self._share(self._hands, die, 0.8)[last_seen : last_seen + 4] > 0.2).any())

    def _was_struck(self, die: Die) -> bool:
        """It left its spot with no hand near, and the tray was never empty after that."""
        last_seen = self._last_seen(die)
        is_near = self._share(self._hands, die, 2)[max(0, last_seen - 1) : last_seen + 4] > 0.02
        is_empty = self._things[last_seen:].sum(axis=(1, 2)) < 0.2 * self._width**2
        return die.sure and not (self._is_cut or is_near.any() or is_empty.any())

    def _arrival(self, die: Die) -> tuple[int, int]:
        """The frames in which its spot was last covered anew, and in which it first lay as now."""
        covered = self._share(self._things, die, 0.35) >= 0.5
        came = int(np.flatnonzero(~covered).max(initial=-1)) + 1 if covered[-1] else 0
        is_as_now = self._looks_as_in(self._view, die, roughly=covered[-1])
        lay = came + int(np.argmax([*is_as_now[came:-1], True]))
        # A die of the floor's own colour cannot be followed, but its pips show when it lay still.
        return (came if covered[-1] else max(min(lay, 1), lay - 1)), lay

    def _last_seen(self, die: Die) -> int:
        """The last frame in which it lay as it did at first."""
        return int(np.flatnonzero(self._looks_as_in(self._views[0], die)).max(initial=0))

    def _looks_as_in(self, view: Frame, die: Die, roughly: bool = False) -> NDArray[np.bool_]:
        """For each frame, whether the die's spot does. `roughly` allows a tremble and a shadow."""
        rows, columns = np.nonzero(self._discs([die], 0.5))
        if not len(rows):
            return np.ones(len(self._views), bool)
        patches = self._views[:, rows, columns]
        expected = np.broadcast_to(view[rows, columns], patches.shape).copy()
        if roughly:
            shade = np.median(patches.astype(np.int16) - expected, axis=(1, 2), keepdims=True)
            patches = (patches - shade.clip(-SHADOW, SHADOW)).clip(0, 255).astype(np.uint8)
            darkest, lightest = (each[rows, columns] for each in extremes(view))
            expected = trembled(expected, patches, darkest, lightest)
        return np.asarray(unchanged(patches, expected).mean(axis=1) > 0.85)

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
