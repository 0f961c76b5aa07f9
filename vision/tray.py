"""Was that a throw? The tray is told which sides to wait for, and answers with their dice."""

import copy
import enum
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.dice import Die, Frame, Hints, Reading
from vision.late import Verdict
from vision.memory import Area, Memory
from vision.reader import read_dice
from vision.reading.leaning import FROM_ABOVE
from vision.reasons import Reason, Why
from vision.referee import Referee, Throw
from vision.sides import Side
from vision.watch import Reader, Watcher
from vision.watching.history import is_where_it_was
from vision.watching.trail import Change
from vision.watching.unread import UNREAD

__all__ = ["Area", "Memory", "Reason", "State", "Status", "Tray", "Why"]

RESTLESS = 8.0
"""Seconds of unbroken movement after which the tray says that something is wrong."""
LATE = 1.5
"""Seconds after a verdict in which dice may have been meant for it, though a throw is wanted."""


class State(enum.StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    STILL = "still"
    """At rest, with part of a throw or with dice that could not be taken."""
    READ = "read"


@dataclass(frozen=True)
class Status:
    state: State
    reason: Reason | None = None
    """What the table should do, when that is more than to throw."""
    dice: Throw = ()
    """What each side has thrown so far."""
    has_doubt: bool = False
    """Dice have landed that cannot be taken as they lie."""


def read_photo(photo: Frame, read: Reader = read_dice) -> Reading:
    """A lone die that is cocked looks like a flat one from the table's edge, so neither is sure."""
    reading = read(photo, None)
    if len(reading.dice) == 1 and math.hypot(*reading.dice[0].lean) > FROM_ABOVE:
        return replace(reading, dice=(replace(reading.dice[0], sure=False),), sure=False)
    return reading


class Tray:
    """Give it every frame, with or without a prompt: it must know which dice were left."""

    def __init__(self, memory: Memory | None = None, read: Reader = read_dice) -> None:
        self.memory = memory or Memory()
        self.has_learned = False
        """The last throw that was taken taught the tray its colours. Old dice teach nothing."""
        self.pictures: deque[Frame] = deque(maxlen=4)
        """The frames in which the dice of this throw were read."""
        self.verdict: Verdict | None = None
        """The last one, with any dice that came too late for it, until others are thrown."""
        self._read = read
        self._watcher = Watcher(self.memory.die_size, read)
        self._referee: Referee | None = None
        self._taken: Throw = ()
        self._notice: Why | None = None
        """What to say of dice that are no throw: NOT_SEEN or KNOCKED."""
        self._is_reused = False
        self._new: set[Die] = set()
        self._counted: list[Die] = []
        self._photographed: tuple[Die, ...] = ()
        self._corner = (0, 0)
        self._seconds = self._still_at = 0.0
        self._still_frame: Frame | None = None

    def expect(self, sides: Sequence[Side]) -> None:
        """Wait for a new throw. With no sides, wait for none."""
        self._referee = Referee(sides, self.memory.colours) if sides else None
        self._taken, self._photographed = (), ()
        self._notice, self._is_reused = None, False
        self._watcher.counts = range(1, sum(side.most for side in sides) + 1) if sides else None
        self._watcher.mark_prompt()
        self.pictures.clear()

    def see(self, seconds: float, frame: Frame) -> Throw | None:
        """Returns the throw on the frame that completes it, and then waits for none."""
        if self.memory.marked_on is None and self.memory.area != Area():
            self.memory.marked_on = frame.shape[1], frame.shape[0]
        area = self.memory.area_in(frame)
        self._seconds, self._corner = seconds, area.corner(frame)
        is_new_view = self._watcher.is_new_view(tray := area.cut(frame))
        change = self._watcher.see(seconds, tray)
        if is_new_view:
            self.count_lying()
        if change and change.thrown and area != Area() and self._has_strayed(frame, change):
            change = replace(change, is_one_gone=True)
        if not self._watcher.is_moving:
            self._still_at, self._still_frame = seconds, frame
        return None if change is None else self._follow(change, frame)

    def _follow(self, change: Change, frame: Frame) -> Throw | None:
        if verdict := self._with_late(change):
            self.verdict = verdict
            self.count_lying()
            return None
        if change.thrown:
            self.verdict = None
        self._follow_new_dice(change)
        if self._referee is None:
            return None
        if change.thrown or self._referee.has_doubt:
            self.pictures.append(frame)
        self.memory.die_size = self._watcher.die_size
        placed = tuple(die for die in change.placed if die in self._new)
        self._notice = None
        if any(die.face != UNREAD for die in placed):
            self._notice = Why.KNOCKED if change.is_muddled else Why.NOT_SEEN
        if change.thrown:
            self._photographed = ()
        self._referee.follow(replace(change, placed=placed))
        return self._verdict(self._referee)

    def _with_late(self, change: Change) -> Verdict | None:
        """The last verdict with these dice, if they are more likely its than a new throw's."""
        verdict, old = self.verdict, change.stayed.values()
        dice = change.thrown or tuple(d for d in change.placed if d.sure and d not in old)
        if not (verdict and dice and len(old) >= len(self._counted) > 0):
            return None
        is_soon = (change.landed_at or self._seconds) < verdict.seconds + LATE
        return verdict.with_late(dice) if is_soon or self._referee is None else None

    def _has_strayed(self, frame: Frame, change: Change) -> bool:
        """A die came to rest outside the mark: it jumped out, or the camera has been moved."""
        sides = self._referee.sides if self._referee else ()
        if len(change.thrown) >= sum(side.most for side in sides):
            return False
        whole = self._read(frame, Hints(change.thrown[0].size, self._still_frame))
        inside = self.lying
        return any(
            die.sure and all(math.hypot(die.x - d.x, die.y - d.y) > die.size / 2 for d in inside)
            for die in whole.dice
        )

    def see_photo(self, photo: Frame) -> Throw | None:
        """A photo stands for a throw, of one side or of both. A doubtful one is passed over."""
        reading = read_photo(photo, self._read)
        self._watcher.lying = reading.dice
        if self._referee is None:
            return None
        if reading.dice and reading.sure:
            self.pictures.append(photo)
            self._referee.take_photo(reading.dice)
        else:
            self._referee.refusal = Reason(Why.DOUBTFUL_PHOTO if reading.dice else Why.NO_DICE)
        return self._verdict(self._referee)

    def ask_about_photo(self, photo: Frame) -> Throw | None:
        """A photo that a player has just taken, who is there to settle any doubt about it."""
        reading = read_photo(photo, self._read)
        if self._referee is None or not reading.dice:
            self._photographed = ()
            return None
        self._photographed, self._notice = reading.dice, None
        self.pictures.append(photo)
        self._referee.follow(Change(reading.dice, may_be_more=reading.may_be_more))
        return self._verdict(self._referee)

    def use_lying(self, again: bool = True) -> Throw | None:
        """OK: use the dice that lie there. If they will not do, the status says why.

        Dice that were counted are used only `again`, and teach the tray nothing.
        """
        if self._referee is None or (self._watcher.is_moving and not self._photographed):
            return None
        new = [die for die in self._watcher.lying if die in self._new]
        if self._photographed:
            self._referee.use(self._photographed)
        elif again or not self.has_counted_dice:
            self._is_reused |= self.has_counted_dice
            self._referee.use(self._watcher.lying)
        elif new or self._referee.has_doubt:
            self._referee.use(new)
        else:
            self._referee.refusal = Reason(Why.COUNTED)
        self._notice = None
        return self._verdict(self._referee)

    def count_lying(self) -> None:
        """The dice that lie there have had their use, by the tray or by a person's own eyes."""
        self._new, self._counted = set(), list(self._watcher.lying)

    def name_doubt(self, face: int) -> Throw | None:
        """Give the face of the first die of `status.dice` that is not sure. There must be one."""
        assert self._referee is not None
        self._referee.name_doubt(face)
        return self._verdict(self._referee)

    def mark(self, area: Area, frame: Frame | None = None) -> None:
        """It holds for pictures of the shape of this frame, or else of the next."""
        self.memory.area = area
        self.memory.marked_on = None if frame is None else (frame.shape[1], frame.shape[0])
        self.lose_sight()

    def forget(self) -> None:
        self.know(Memory())

    def know(self, memory: Memory) -> None:
        """Go back to what it knew of the dice before. The marked area stays."""
        vars(self.memory.colours).update(vars(copy.deepcopy(memory.colours)))
        self.memory.die_size = self._watcher.die_size = memory.die_size

    def lose_sight(self) -> None:
        """Frames stopped for a while. What lies there when they return was not seen thrown."""
        self._watcher.restart()

    @property
    def has_new_dice(self) -> bool:
        """Dice lie there that were seen to come, and have not been counted or kept for a side."""
        kept = self._referee.lying if self._referee else []
        waiting = (die for die in self._photographed or self._watcher.lying if die not in kept)
        is_asking = self._referee is not None and self._referee.has_doubt
        return is_asking or any(
            die.face != UNREAD and (die in self._new or self._photographed) for die in waiting
        )

    @property
    def has_counted_dice(self) -> bool:
        """Dice that lay there before the tray began to watch may have been counted, too."""
        return any(die.face != UNREAD and die not in self._new for die in self._watcher.lying)

    @property
    def shows_photo(self) -> bool:
        """A player's photo is part of the throw in hand."""
        return bool(self._photographed)

    @property
    def is_moving(self) -> bool:
        return self._watcher.is_moving

    @property
    def lying(self) -> tuple[Die, ...]:
        """The dice in view when the tray was last still, placed in the whole frame."""
        left, top = self._corner
        return tuple(replace(die, x=die.x + left, y=die.y + top) for die in self._watcher.lying)

    @property
    def status(self) -> Status:
        if self._referee is None:
            return Status(State.READ if self._taken else State.WAITING, dice=self._taken)
        dice = self._referee.so_far()
        if self._watcher.is_moving and not self._photographed:
            is_restless = self._seconds - self._still_at > RESTLESS
            return Status(State.MOVING, Reason(Why.RESTLESS) if is_restless else None, dice)
        reason = self._referee.request()
        if self._notice and not self._referee.has_doubt:
            faces = sorted((die.face for die in self._new if die.face != UNREAD), reverse=True)
            reason = Reason(self._notice, numbers=tuple(faces))
        elif self._watcher.sees_hand and not reason:
            return Status(State.MOVING, None, dice)
        has_doubt = self._referee.has_doubt or bool(self._referee.refusal)
        return Status(State.STILL if reason else State.WAITING, reason, dice, has_doubt)

    def _follow_new_dice(self, change: Change) -> None:
        """A counted die stays counted when it is nudged, or is hidden for a while."""
        placed = (die for die in change.placed if die not in change.stayed.values())
        self._new = {
            *change.thrown,
            *(
                now
                for old, now in change.stayed.items()
                if old in self._new and not change.is_muddled
            ),
            *(die for die in placed if not any(is_where_it_was(old, die) for old in self._counted)),
        }

    def _verdict(self, referee: Referee) -> Throw | None:
        if throw := referee.throw():
            self.has_learned = not self._is_reused
            if self.has_learned:
                referee.learn(throw)
            self._referee, self._taken, self._photographed = None, throw, ()
            self.verdict = Verdict(self._seconds, referee.sides, throw)
            self.count_lying()
        return throw
