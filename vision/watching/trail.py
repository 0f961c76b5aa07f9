"""How each die came to lie where it does: thrown, left, knocked or put down.

A die that slid from one spot to another was always somewhere between them, so if that strip
of floor was ever bare, the die now lying there is a new one.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Die, Frame
from vision.likeness import alike
from vision.watching import align
from vision.watching.align import Warp
from vision.watching.motion import Mask, discs, extremes, hands_in, things_on, trembled, unchanged
from vision.watching.unread import UNREAD

PUSH_REACH = 3.0
"""How far, in die widths, a die may roll from a hand and still count as pushed."""
PLAIN_KNOCK = 2.0
"""A die this near to the spot that one was knocked from is that die, if no other is near."""
NUDGE_REACH = 1.0
ONE_THROW = 1.0
"""The dice of one throw reach their spots within this many seconds."""
MOST_FRAMES = 150
SHADOW = 25
"""Thumbnail levels by which a passing shadow may darken a die."""


@dataclass(frozen=True)
class Change:
    """What one spell of movement did to the tray."""

    thrown: tuple[Die, ...] = ()
    stayed: dict[Die, Die] = field(default_factory=dict)
    """Each die that lay there before and still does, with how it now reads."""
    placed: tuple[Die, ...] = ()
    """New dice that were not seen to roll."""
    may_be_more: bool = False
    """One more die came some other way, or a hand may hide one, or the reader now suspects one."""
    is_muddled: bool = False
    """A throw knocked a die that lay there, and `placed` is only a guess at which are the throw."""
    landed_at: float = 0.0
    """When the last of the thrown dice came to rest."""


class _Moment(NamedTuple):
    seconds: float
    view: Frame
    things: Mask


class Trail:
    """Where things were in each frame since the tray was last at rest."""

    def __init__(self, floor: Frame, at_rest: Frame) -> None:
        self._moments = deque([_Moment(-math.inf, at_rest, things_on(floor, at_rest))])
        self._since_prompt = 0

    def add(self, seconds: float, view: Frame, things: Mask) -> None:
        self._moments.append(_Moment(seconds, view, things))
        if len(self._moments) > MOST_FRAMES:
            del self._moments[1]
        self._since_prompt += 1

    def mark_prompt(self) -> None:
        """Dice that have landed by now were not thrown for this prompt."""
        self._since_prompt = 0

    def move_with(self, back: Warp, view: Frame) -> None:
        """The camera has drifted. `back` takes a place in the new view to the old."""
        bare = np.zeros(view.shape[:2], np.uint8)
        self._moments = deque(
            _Moment(at, align.pulled_back(old, back, view), align.pulled_back(things, back, bare))
            for at, old, things in self._moments
        )

    def change_floor(self, floor: Frame) -> None:
        """What was taken for the floor had a hand on it."""
        self._moments = deque(m._replace(things=things_on(floor, m.view)) for m in self._moments)

    def explain(
        self, before: Sequence[Die], now: Sequence[Die], view: Frame, scale: float, until: float
    ) -> Change:
        """`scale` takes the dice's pixels to those of the thumbnail `view`, seen at `until`."""
        if not now:
            return Change()
        history = _History([m for m in self._moments if m.seconds <= until], now, view, scale)
        stayed = history.unmoved(before, now)
        gone = [die for die in before if die not in stayed and history.has_left(die)]
        new = [die for die in now if die not in stayed.values()]
        first = max(0, len(self._moments) - 1 - self._since_prompt)
        rolled = {die: history.landed_at(die) for die in new if history.has_rolled(die, first)}
        others = list(stayed.values())
        knocked, is_muddled = history.knocked(gone, list(rolled), others)
        shifted = knocked | history.shifted(
            [die for die in gone if die not in knocked],
            [die for die in new if die not in knocked.values()],
            set(rolled),
            others,
        )
        handled = {old: die for old, die in shifted.items() if history.was_handled(old)}
        fresh = [die for die in new if die not in shifted.values()]
        if not any(die in rolled for die in fresh) and (len(rolled) < 3 or not handled):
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
        if is_muddled or not is_clear:
            return Change(placed=dice, stayed=stayed, is_muddled=is_muddled)
        # What did not roll goes with the throw only if it came with it, and is plainly a die.
        has_faces = any(die.face != UNREAD for die in dice if die in rolled)
        began = min(rolled.values()) - ONE_THROW
        thrown = tuple(
            die
            for die in dice
            if die in rolled
            or (has_faces and history.came_after(began, die) and history.is_like(die, rolled))
        )
        placed = tuple(die for die in dice if die not in thrown)
        may_be_more = any(die.sure and history.has_come(die, first) for die in placed)
        return Change(thrown, stayed, placed, may_be_more, landed_at=landed)


def _apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _could_be(old: Die, die: Die) -> bool:
    is_other_colour = old.sure and die.sure and not alike(old, die)
    return 0.67 < old.size / die.size < 1.5 and not is_other_colour


def is_where_it_was(old: Die, die: Die) -> bool:
    return old.face == die.face and _apart(old, die) < 0.3


class _History:
    def __init__(
        self, moments: list[_Moment], dice: Sequence[Die], view: Frame, scale: float
    ) -> None:
        self._scale, self._view = scale, view
        self._width = float(np.median([die.size for die in dice])) * scale
        self._times = [moment.seconds for moment in moments]
        self._views = np.stack([moment.view for moment in moments])
        self._things = np.stack([moment.things for moment in moments])
        spots = self._discs(list(dice), 0.9)
        self._hands = np.stack([hands_in(frame, self._width, spots) for frame in self._things])
        # When most of the picture changes at once it is the camera that moved, not a hand.
        self._hands[self._hands[:, ::4, ::4].mean(axis=(1, 2)) > 0.6] = 0
        self._is_clear = (self._things > spots).sum(axis=(1, 2)) < self._width**2
        self._is_cut = len(moments) == 2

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
            if die in rolled and _apart(old, die) > reach:
                continue
            if not self._bare(old, die, unmoved).any():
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
        return (
            came > first and not (self._share(self._hands, die, 0.85)[came : lay + 1] > 0.02).any()
        )

    def landed_at(self, die: Die) -> float:
        return self._times[self._arrival(die)[1]]

    def came_after(self, seconds: float, die: Die) -> bool:
        """A sure die of the floor's own colour may show no arrival, but it is new all the same."""
        is_hidden = die.sure and self._share(self._things, die, 0.35)[-1] < 0.5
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
