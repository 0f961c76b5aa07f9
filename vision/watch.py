"""Watch frames go by, and look closely each time that the tray comes to rest."""

import enum
import math
import statistics
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Die, Frame, Hints, Reading
from vision.likeness import alike
from vision.reader import read_dice, was_there
from vision.reading.pyramid import Pyramid
from vision.watching import align, motion
from vision.watching.floors import EarlierFloors
from vision.watching.motion import Mask
from vision.watching.returning import Layouts
from vision.watching.steady import Snapshot, Steadier
from vision.watching.stillness import Stillness
from vision.watching.trail import Change, Trail
from vision.watching.unread import (
    UNREAD,
    doubting_cocked,
    doubting_fingered,
    faintly_lit,
    floor_dimmed,
    unread_dice,
)

SETTLE = 0.18
"""Seconds without movement that make the tray still, or the dice while a hand moves elsewhere."""
SETTLE_AMID_NOISE = 0.24
"""The same for the dice while something faint moves, which could be a die of the floor's colour."""
SETTLE_BEFORE_A_HAND = 0.07
"""The same if a hand then reaches in, which may hide the dice before they have lain for longer."""
SECOND_LOOK = 0.15
"""Seconds after which a doubtful die is read again: the frame may have been a blurred one."""
HAND_PATIENCE = 1.0
"""Seconds for which a resting hand is taken to be in the middle of something."""
SCENERY_PATIENCE = 6.0
"""Seconds after which whatever rests in the picture is part of the tray."""
FARTHEST_DRIFT = 6.0
"""Thumbnail pixels that the camera may drift before all that is known is moved along with it."""
LOST_AFTER = 0.6
"""Seconds without a frame in which a hand could have put dice down."""
EARLIER_DICE = 8
"""So many of the last dice show how the floor lies."""

Reader = Callable[[Frame, Hints | None], Reading]


class Phase(enum.Enum):
    NO_VIEW = enum.auto()
    """The next frame starts a view, and whatever lies in it was not thrown."""
    STILL = enum.auto()
    MOVING = enum.auto()
    LANDED = enum.auto()
    """A throw has been read, while something that is no die moves on."""
    HAND_RESTS = enum.auto()
    """All is still, but a hand in view may hide dice."""


class _Survey(NamedTuple):
    reading: Reading
    dice: tuple[Die, ...]
    hand: Mask


class _Calm(NamedTuple):
    """A frame in which no die rolled."""

    seconds: float
    frame: Frame
    small: Frame
    rolled_at: float
    hand_area: int


class Watcher:
    """Keeps track of the dice that lie in view. It runs the reader only once they are still."""

    def __init__(self, die_size: float | None = None, read: Reader = read_dice) -> None:
        self.die_size = die_size
        self.counts: range | None = None
        """How many dice the next throw should add."""
        self.lying: tuple[Die, ...] = ()
        self._read = read
        self._layouts = Layouts()
        self._stillness: Stillness
        self._shape: tuple[int, ...]
        self._scale: float
        self._trail: Trail
        self._seen_at = self._pause = 0.0
        self._look_after: float | None = None
        self._start(0, np.zeros((16, 16, 3), np.uint8), ())
        self.phase = Phase.NO_VIEW

    @property
    def is_moving(self) -> bool:
        return self.phase is Phase.MOVING

    @property
    def sees_hand(self) -> bool:
        has_hand = self._stillness.hand_since is not None
        return self.phase is Phase.HAND_RESTS or (self.phase is Phase.LANDED and has_hand)

    def see(self, seconds: float, frame: Frame) -> Change | None:
        """Returns what changed, on the frame that shows the dice to be at rest again."""
        if self.is_new_view(frame):
            self._start(seconds, frame, self._read(frame, None).dice)
            return None
        small, still = motion.shrunk(frame), self._stillness
        is_due = self._look_after is not None and seconds - still.moved_at >= self._look_after
        has_moved, self._small = self._has_moved(seconds, frame, small, is_due), small
        pause, usual_pause = seconds - self._seen_at, self._pause
        self._seen_at, self._pause = seconds, pause
        if has_moved:
            if pause > max(LOST_AFTER, 3 * usual_pause):
                self._trail.mark_prompt()
            self._look_after = SETTLE
            if self.phase is not Phase.LANDED or still.rolled_at is not None:
                self.phase = Phase.MOVING
        elif is_due:
            return self._look(frame, small, seconds - still.moved_at)
        if still.rolled_at is None:
            return None
        return self._glance_if_calm(seconds, frame, small, still.rolled_at)

    def is_new_view(self, frame: Frame) -> bool:
        return self.phase is Phase.NO_VIEW or frame.shape != self._shape

    def mark_prompt(self) -> None:
        self._trail.mark_prompt()

    def restart(self) -> None:
        """Frames were lost or the view changed: whatever lies in the next one was not thrown."""
        self.phase, self.lying = Phase.NO_VIEW, ()

    def _start(self, seconds: float, frame: Frame, dice: Sequence[Die]) -> None:
        self.phase, self._small = Phase.STILL, motion.shrunk(frame)
        self._earlier: deque[Die] = deque(maxlen=EARLIER_DICE)
        view = motion.thumbnail(self._small)
        self._shape, self._scale = frame.shape, view.shape[1] / frame.shape[1]
        self._steadier, self._stillness = Steadier(view, self._scale), Stillness(seconds, view)
        self._glanced_at = self._seen_at = seconds
        self._pause = math.inf
        self._calm: _Calm | None = None
        self._look_after = SETTLE
        self._floor, self._floors = np.zeros_like(view), EarlierFloors()
        self._rest(frame, view, dice)
        self._has_rested = self._suspected = False

    def _has_moved(self, seconds: float, frame: Frame, small: Frame, is_due: bool) -> bool:
        steadier, still = self._steadier, self._stillness
        view = steadier.steadied(small)
        if not is_due and motion.differences(still.last_moved, view) < motion.MOVED_VALUES:
            return False
        steadier.follow(small)
        if (drift := align.reach(steadier.drift, small.shape)) > FARTHEST_DRIFT:
            self._catch_up(small)
        view = steadier.steadied(small)
        width, is_adrift = self._die_width(self.lying), steadier.is_lost or drift > 0
        if (moved := still.movement(seconds, view, width, is_due, is_adrift)) is None:
            return False
        things = motion.things_on(self._floor, view)
        if (floor := self._floors.uncovered(view, things)) is not None:
            self._floor, things = floor, motion.things_on(floor, view)
            self._trail.change_floor(floor)
        hand = motion.hands_in(things, width, self._under(self.lying, 1.0))
        if hand.any():  # Before their size is known, a huddle of dice can be as large as a hand.
            hand &= motion.at_the_edge(motion.grown(hand, width / 2))
        if not self._has_rested:
            hand &= 1 - motion.ghosts_in(hand, view, self._floor)
        still.note(seconds, view, moved, things, hand, width)
        self._trail.add(seconds, view, things, (self._small, small))
        self._trail.tumbling.see(frame, things & (1 - hand), moved, steadier.drift)
        return True

    def _catch_up(self, small: Frame) -> Frame:
        """Move all that is known to where the camera now points. Returns the newest view."""
        steadier = self._steadier
        view = steadier.lit(small)
        if align.reach(steadier.drift, view.shape):
            back = np.asarray(np.linalg.inv(steadier.drift), np.float64)
            self._floor = align.pulled_back(self._floor, back, view)
            for each in (self._floors, self._stillness, self._trail):
                each.move_with(back, view)
            steadier.anchor_on(align.pulled_back(steadier.anchor, back, view), keeps_gain=True)
        return view

    def _glance_if_calm(
        self, seconds: float, frame: Frame, small: Frame, rolled_at: float
    ) -> Change | None:
        still = self._stillness
        earlier, still_for, hand_area = self._calm, seconds - rolled_at, still.hand_area
        if earlier and seconds - self._pause - earlier.seconds < SETTLE:
            if hand_area > earlier.hand_area + 2.5 * self._die_width(self.lying) ** 2:
                return self._glance(earlier)
            # A hand's shadow comes first, and may cancel the ghost of one in the first frame.
            hand_area = min(hand_area, earlier.hand_area)
            self._calm = earlier._replace(hand_area=hand_area)
        if still_for < SETTLE_BEFORE_A_HAND:
            is_noise = seconds - still.tumbled_at >= SETTLE_AMID_NOISE
            if not is_noise or self._glanced_at > still.tumbled_at:
                return None
            self._glanced_at = seconds
            return self._glance(_Calm(seconds, frame, small, seconds, hand_area), SETTLE)
        self._calm = _Calm(seconds, frame, small, rolled_at, hand_area)
        patience = SETTLE_AMID_NOISE if still.hand_since is None else SETTLE
        return self._glance(self._calm) if still_for >= patience else None

    def _glance(self, calm: _Calm, settle: float = SETTLE_BEFORE_A_HAND) -> Change | None:
        """The dice have stopped, but not all else. Only a throw is taken from such a frame."""
        still = self._stillness
        still.rolled_at = self._calm = None
        view = self._catch_up(calm.small)
        survey = self._survey(calm.frame, view)
        survey = survey._replace(dice=doubting_fingered(survey.dice, survey.hand, self._scale))
        change, dice = self._explain(calm.frame, view, survey, until=calm.seconds)
        if not any(die.sure for die in change.thrown):
            return None
        if calm.seconds - change.landed_at < settle:  # It rolled unnoticed, beside a hand.
            still.rolled_at = change.landed_at
            return None
        self.phase = Phase.LANDED
        came_later = still.hand_since is None or still.hand_since > calm.rolled_at
        change = replace(change, may_be_more=self._suspects(survey, change) or not came_later)
        change = self._with_hidden(change, survey.hand)
        self._begin_trail(view, (*dice, *(d for d in change.stayed.values() if d not in dice)))
        self._learn(survey.reading, change, calm.small)
        return change

    def _look(self, frame: Frame, small: Frame, still_for: float) -> Change | None:
        view = self._catch_up(small)
        survey = self._survey(frame, view)
        hand, still = survey.hand, self._stillness
        still.rolled_at = self._calm = None
        sees_hand = (
            still_for < SCENERY_PATIENCE
            and bool(hand.any())
            and hand.mean() < 0.6
            and still.moved_since(still.moved_at - SCENERY_PATIENCE, hand)
            and motion.is_outlined(hand, view, self._floor)
        )
        self.phase = Phase.HAND_RESTS if sees_hand else Phase.STILL
        change, dice = self._explain(frame, view, survey)
        if self.sees_hand and still_for < HAND_PATIENCE and not change.thrown:
            self._look_after = HAND_PATIENCE
            return None

        change = replace(change, may_be_more=self._suspects(survey, change) or self.sees_hand)
        if self.sees_hand:
            change = self._with_hidden(change, hand)
            hidden = [die for die in change.stayed.values() if die not in dice]
            self._rest(frame, view, (*dice, *hidden), keep=hand)
        else:
            self._rest(frame, motion.thumbnail(small), dice)
        self._look_after = SCENERY_PATIENCE if self.sees_hand else None
        if not all(die.sure for die in change.thrown) and not self.sees_hand:
            self._look_after = still_for + SECOND_LOOK
        self._learn(survey.reading, change, small)
        return change

    def _explain(
        self, frame: Frame, view: Frame, survey: _Survey, until: float = math.inf
    ) -> tuple[Change, list[Die]]:
        """What became of the dice that lay there, and all that lie there now."""
        # A first frame may have caught the dice in the air.
        before = self._lying_now() if self._has_rested else {}
        picture, earlier = Pyramid(frame), Pyramid(self._steadier.recalled(self._scenery))
        old = [die for die in survey.dice if was_there(die.x, die.y, die.size, picture, earlier)]
        dice = [die for die in survey.dice if die.sure or die not in old]
        if (ghosts := motion.ghosts_in(survey.hand, view, self._floor)).any():
            is_ghost = motion.grown(ghosts, self._die_width(dice))[..., None]
            self._trail.change_floor(np.where(is_ghost, self._bare(view, dice), self._floor))
            self._trail.tumbling.is_possible = True
        candidates = [die for die in dice if die not in old]
        change = self._trail.explain(list(before), candidates, view, self._scale, until)
        change = replace(change, stayed={before[d]: now for d, now in change.stayed.items()})
        return self._without_returned(change), dice

    def _without_returned(self, change: Change) -> Change:
        """Dice that were only hidden are not new, whatever their return looked like."""
        # Print can pass for a doubtful die, with which any other may then have been paired.
        guessed = (die for old, die in change.stayed.items() if not (old.sure or alike(old, die)))
        new = [die for die in (*change.thrown, *change.placed, *guessed) if die.face != UNREAD]
        if not (returned := self._layouts.returned(new)):
            return change
        thrown = [die for die in change.thrown if die not in returned.values()]
        placed = tuple(die for die in change.placed if die not in returned.values())
        if len(thrown) == len(change.thrown):
            return replace(change, stayed=change.stayed | returned, placed=placed)
        is_muddled = any(die.face != UNREAD for die in thrown)
        return Change((), change.stayed | returned, (*thrown, *placed), is_muddled=is_muddled)

    def _lying_now(self) -> dict[Die, Die]:
        """The dice that lay there, by where they would be in the newest frame."""
        return {self._steadier.moved(die, self._lying_pose): die for die in self.lying}

    def _with_hidden(self, change: Change, hand: Mask) -> Change:
        """Dice under a hand are taken to lie there still."""
        lying = self._lying_now().items() if self._has_rested else ()
        hidden = {old: die for die, old in lying if self._is_in(hand, die)}
        return replace(change, stayed=hidden | change.stayed)

    def _suspects(self, survey: _Survey, change: Change) -> bool:
        """Whether the trail suspects one more die, or the reader does where it did not before."""
        # Beside pieces that pass for doubtful dice, the reader always suspects more.
        is_tidy = all(die.sure or die in change.thrown for die in survey.dice)
        suspects = survey.reading.may_be_more and is_tidy
        is_new = change.may_be_more or (suspects and not self._suspected)
        self._suspected = suspects and (self._suspected or not change.thrown)
        return is_new

    def _survey(self, frame: Frame, view: Frame) -> _Survey:
        """What was learned of the table may be out of date, so it never has the last word."""
        things = motion.things_on(self._floor, view)
        counts = self.counts and range(self.counts.start, self.counts.stop + len(self.lying))
        scenery = self._steadier.recalled(self._scenery)
        bare = Hints(earlier=tuple(self._earlier))
        reading = self._read(frame, Hints(self.die_size, scenery, counts, bare.earlier))
        hinted = self._sort_out(frame, view, things, reading)
        is_whole = not reading.may_be_more and all(die.sure for die in hinted.dice)
        if is_whole and (hinted.dice or things.mean() < 0.002):
            return hinted
        surveys = [hinted, self._sort_out(frame, view, things, self._read(frame, bare))]
        if all(any(die.face == UNREAD for die in survey.dice) for survey in surveys):
            reading = self._read(floor_dimmed(frame, things), replace(bare, die_size=self.die_size))
            surveys.append(self._sort_out(frame, view, things, reading))
        return max(surveys, key=lambda survey: sum(die.sure for die in survey.dice))

    def _sort_out(self, frame: Frame, view: Frame, things: Mask, reading: Reading) -> _Survey:
        """Knuckles can pass for a doubtful die, and a spinning die for nothing at all."""
        width = self._die_width(reading.dice)
        likely = [die for die in reading.dice if die.sure or die.size * self._scale < 1.5 * width]
        hand = motion.hands_in(things, width, self._under(likely, 1.0))
        hand &= 1 - self._under(likely, 0.75)
        dice = tuple(die for die in reading.dice if die in likely or not self._is_in(hand, die))
        change = np.asarray(cv2.absdiff(view, self._floor), np.uint8)
        dice = doubting_cocked(dice, change, things, hand, self._scale)
        free = (1 - hand) & (1 - self._under(dice, 0.75))
        is_same_floor = (things & free).mean() < 0.1 + (3 * width) ** 2 / free.size
        if is_same_floor and (dice or self.die_size):
            rest = (things | faintly_lit(view, self._floor, width)) & free
            dice += tuple(unread_dice(frame, view, self._floor, rest, dice, width))
        return _Survey(reading, dice, hand)

    def _rest(
        self, frame: Frame, view: Frame, dice: Sequence[Die], keep: Mask | None = None
    ) -> None:
        """Take this view as the tray at rest, but for the part under a hand, which is kept."""
        anchor = view.copy()
        if keep is None:
            scenery = frame.copy()
            for die in dice:
                cv2.circle(scenery, (round(die.x), round(die.y)), round(0.7 * die.size), (0,), -1)
            self._scenery = Snapshot(scenery, self._steadier.pose)
        else:
            under_hand = motion.grown(keep, 2).astype(bool)
            anchor[under_hand] = self._floor[under_hand]
        old, self._floor = self._floor, self._bare(anchor, dice)
        self._floors.note(old, self._floor)
        self._steadier.anchor_on(anchor, keeps_gain=keep is not None)
        self._stillness.last_moved = view
        self._begin_trail(view, dice)

    def _bare(self, view: Frame, dice: Sequence[Die]) -> Frame:
        floor, under_dice = view.copy(), self._under(dice, 1.0)
        for die in dice:
            under, around = self._under([die], 1.0), self._under([die], 1.4) & (1 - under_dice)
            motion.paint_out(floor, under, around, self._floor)
        return floor

    def _begin_trail(self, view: Frame, dice: Sequence[Die]) -> None:
        self._trail = Trail(self._floor, view)
        self.lying, self._lying_pose, self._has_rested = tuple(dice), self._steadier.pose, True

    def _learn(self, reading: Reading, change: Change, small: Frame) -> None:
        dice = [die for die in self.lying if die.face != UNREAD]
        self._layouts.note(dice, motion.thumbnail(small), self._under(dice, 2.0))
        self._earlier.extend(die for die in change.thrown if die.face != UNREAD)
        if reading.sure and (sizes := [die.size for die in change.thrown if die.sure]):
            self.die_size = statistics.median(sizes)

    def _die_width(self, dice: Sequence[Die]) -> float:
        """In thumbnail pixels."""
        sizes = [die.size for die in dice if die.sure] or [self.die_size or self._shape[1] / 12]
        return statistics.median(sizes) * self._scale

    def _under(self, dice: Sequence[Die], radius: float) -> Mask:
        scale = self._scale
        circles = ((die.x * scale, die.y * scale, radius * die.size * scale) for die in dice)
        return motion.discs(self._floor.shape, circles)

    def _is_in(self, mask: Mask, die: Die) -> bool:
        return bool((mask & self._under([die], 0.5)).any())
