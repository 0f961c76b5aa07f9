"""Watch frames go by, and look closely each time that the tray comes to rest."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision import motion
from vision.dice import Die, Frame, Hints, Reading
from vision.motion import Mask
from vision.reader import read_dice
from vision.trail import Change, Trail
from vision.unread import UNREAD, doubting_cocked, floor_dimmed, unread_dice

SETTLE = 0.18
"""Seconds without movement that make the tray still."""
HAND_PATIENCE = 1.0
"""Seconds for which a resting hand is taken to be in the middle of something."""
SCENERY_PATIENCE = 6.0
"""Seconds after which whatever rests in the picture is part of the tray."""

Reader = Callable[[Frame, Hints | None], Reading]


class _Survey(NamedTuple):
    reading: Reading
    dice: tuple[Die, ...]
    hand: Mask


class Watcher:
    """Keeps track of the dice that lie in view. It runs the reader on still frames only."""

    def __init__(self, die_size: float | None = None, read: Reader = read_dice) -> None:
        self.die_size = die_size
        self.counts: range | None = None
        """How many dice the next throw should add."""
        self.lying: tuple[Die, ...] = ()
        self.is_moving = False
        self.sees_hand = False
        self._read = read
        self._shape: tuple[int, ...] = ()
        self._scale = 1.0
        self._last_moved: Frame = np.zeros((16, 16, 3), np.uint8)
        self._moved_at = 0.0
        self._look_after: float | None = None
        self._floor = self._last_moved
        self._empty: Frame | None = None
        self._trail = Trail(self._floor, self._floor)
        self._has_rested = self._suspected = False

    def see(self, seconds: float, frame: Frame) -> Change | None:
        """Returns what changed, on the frame that shows the tray to be at rest again."""
        view = motion.thumbnail(frame)
        if frame.shape != self._shape:
            self._start(seconds, frame, view)
            return None
        is_due = self._look_after is not None and seconds - self._moved_at >= self._look_after
        if motion.has_moved(self._last_moved, view) or (
            is_due and motion.has_drifted(self._last_moved, view)
        ):
            self._last_moved, self._moved_at, self._look_after = view, seconds, SETTLE
            self.is_moving = True
            self._trail.add(seconds, view)
            return None
        if not is_due:
            return None
        self.is_moving = False
        return self._look(frame, view, seconds - self._moved_at)

    def mark_prompt(self) -> None:
        self._trail.mark_prompt()

    def restart(self) -> None:
        """Frames were lost or the view changed: whatever lies in the next one was not thrown."""
        self._shape, self.lying = (), ()
        self.is_moving = self.sees_hand = False

    def _start(self, seconds: float, frame: Frame, view: Frame) -> None:
        self._shape = frame.shape
        self._scale = view.shape[1] / frame.shape[1]
        self._empty = None
        self._last_moved, self._moved_at = view, seconds
        self._look_after = SETTLE
        self._floor = np.zeros_like(view)
        self._rest(view, self._read(frame, None).dice)
        self._has_rested = False

    def _look(self, frame: Frame, view: Frame, still_for: float) -> Change | None:
        reading, dice, hand = self._survey(frame, view)
        self.sees_hand = (
            still_for < SCENERY_PATIENCE
            and bool(hand.any())
            and hand.mean() < 0.6
            and motion.is_outlined(hand, view, self._floor)
        )
        # A first frame may have caught the dice in the air.
        before = self.lying if self._has_rested else ()
        change = self._trail.explain(before, dice, self._scale)
        if self.sees_hand and still_for < HAND_PATIENCE and not change.thrown:
            self._look_after = HAND_PATIENCE
            return None

        suspects = not reading.sure and all(die.sure for die in dice)
        change = replace(change, may_be_more=self.sees_hand or (suspects and not self._suspected))
        self._suspected = suspects and (self._suspected or not change.thrown)
        if self.sees_hand:
            hidden = [die for die in before if die not in change.stayed and self._is_in(hand, die)]
            change = replace(change, stayed=change.stayed | {die: die for die in hidden})
            self._rest(view, (*dice, *hidden), keep=hand)
        else:
            self._rest(view, dice)
        self._look_after = SCENERY_PATIENCE if self.sees_hand else None
        self._learn(frame, reading, change, is_bare=not dice and not self.sees_hand)
        return change

    def _survey(self, frame: Frame, view: Frame) -> _Survey:
        """What was learned of the table may be out of date, so it never has the last word."""
        things = motion.things_on(self._floor, view)
        counts = self.counts and range(self.counts.start, self.counts.stop + len(self.lying))
        reading = self._read(frame, Hints(self.die_size, self._empty, counts))
        hinted = self._sort_out(frame, view, things, reading)
        is_whole = reading.sure and all(die.sure for die in hinted.dice)
        if is_whole and (hinted.dice or things.mean() < 0.002):
            return hinted
        surveys = [hinted, self._sort_out(frame, view, things, self._read(frame, None))]
        if all(any(die.face == UNREAD for die in survey.dice) for survey in surveys):
            reading = self._read(floor_dimmed(frame, things), Hints(self.die_size))
            surveys.append(self._sort_out(frame, view, things, reading))
        return max(surveys, key=lambda survey: sum(die.sure for die in survey.dice))

    def _sort_out(self, frame: Frame, view: Frame, things: Mask, reading: Reading) -> _Survey:
        """Knuckles can pass for a doubtful die, and a spinning die for nothing at all."""
        width = self._die_width(reading.dice)
        likely = [die for die in reading.dice if die.sure or die.size * self._scale < 1.5 * width]
        hand = motion.hands_in(things, width, self._under(likely, 1.0))
        hand &= 1 - self._under(likely, 0.75)
        dice = tuple(die for die in reading.dice if die in likely or not self._is_in(hand, die))
        dice = doubting_cocked(dice, things & (1 - hand), self._scale)
        rest = things & (1 - hand) & (1 - self._under(dice, 0.75))
        is_same_floor = rest.mean() < 0.1 + (3 * width) ** 2 / rest.size
        if is_same_floor and (dice or self.die_size):
            dice += tuple(unread_dice(frame, view, self._floor, rest, dice, width))
        return _Survey(reading, dice, hand)

    def _rest(self, view: Frame, dice: Sequence[Die], keep: Mask | None = None) -> None:
        """Take this view, with its dice painted out, as the bare floor."""
        floor, under_dice = view.copy(), self._under(dice, 1.0)
        for die in dice:
            under, around = self._under([die], 1.0), self._under([die], 1.4) & (1 - under_dice)
            motion.paint_out(floor, under, around, self._floor)
        if keep is not None:
            under_hand = cv2.dilate(keep, np.ones((5, 5), np.uint8)).astype(bool)
            floor[under_hand] = self._floor[under_hand]
        self._floor = floor
        self._trail = Trail(floor, view)
        self._has_rested = True
        self.lying = tuple(dice)

    def _learn(self, frame: Frame, reading: Reading, change: Change, is_bare: bool) -> None:
        if is_bare and reading.sure:
            self._empty = frame.copy()
        if reading.sure and (sizes := [die.size for die in change.thrown if die.sure]):
            self.die_size = statistics.median(sizes)

    def _die_width(self, dice: Sequence[Die]) -> float:
        """In thumbnail pixels."""
        sizes = [die.size for die in dice if die.sure] or [self.die_size or self._shape[1] / 12]
        return statistics.median(sizes) * self._scale

    def _under(self, dice: Sequence[Die], radius: float) -> Mask:
        scale = self._scale
        circles = ((die.x * scale, die.y * scale, radius * die.size * scale) for die in dice)
        return motion.discs(self._last_moved.shape, circles)

    def _is_in(self, mask: Mask, die: Die) -> bool:
        return bool((mask & self._under([die], 0.5)).any())
