"""Was that a throw? The tray is told which sides to wait for, and answers with their dice."""

import copy
import enum
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from vision.dice import Die, Frame
from vision.reader import read_dice
from vision.referee import Referee, Refusal, Throw
from vision.sides import Colours, Side
from vision.watch import Reader, Watcher
from vision.watching.trail import Change, is_where_it_was
from vision.watching.unread import UNREAD

__all__ = ["Area", "Memory", "State", "Status", "Tray"]

RESTLESS = 8.0
"""Seconds of unbroken movement after which the tray says that something is wrong."""
SMALLEST_AREA = 0.15
"""Of the picture's width and of its height."""


class State(enum.StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    STILL = "still"
    """At rest, with part of a throw or with dice that could not be taken."""
    READ = "read"


@dataclass(frozen=True)
class Area:
    """The part of the picture that is tray, in fractions of its width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def __post_init__(self) -> None:
        for start, end in ((self.left, self.right), (self.top, self.bottom)):
            if not (start >= 0 and end <= 1 and end - start >= SMALLEST_AREA):
                raise ValueError(
                    f"The tray's area must lie inside the picture and span {SMALLEST_AREA:.0%} "
                    "of it each way. Mark a larger box."
                )

    def corner(self, frame: Frame) -> tuple[int, int]:
        return round(self.left * frame.shape[1]), round(self.top * frame.shape[0])

    def around(self, frame: Frame, dice: Sequence[Die]) -> tuple[Frame, list[Die]]:
        """The tray's part of a frame, with dice of the whole frame placed in it."""
        left, top = self.corner(frame)
        return self.cut(frame), [replace(die, x=die.x - left, y=die.y - top) for die in dice]

    def cut(self, frame: Frame) -> Frame:
        left, top = self.corner(frame)
        return frame[
            top : round(self.bottom * frame.shape[0]), left : round(self.right * frame.shape[1])
        ]


@dataclass
class Memory:
    """What a tray knows of its table, and should know again after a restart."""

    colours: Colours = field(default_factory=Colours)
    die_size: float | None = None
    """In pixels."""
    area: Area = field(default_factory=Area)

    def __post_init__(self) -> None:
        if self.die_size is not None and not 4 <= self.die_size <= 4000:
            raise ValueError(f"No die is {self.die_size} pixels wide. Leave the size out.")

    def differs_from(self, other: "Memory") -> bool:
        """By enough to be worth writing down: every throw moves the figures a little."""
        sizes = self.die_size or 0, other.die_size or 0
        return (
            self.area != other.area
            or abs(sizes[0] - sizes[1]) > 0.1 * max(sizes)
            or self.colours.in_words() != other.colours.in_words()
        )


@dataclass(frozen=True)
class Status:
    state: State
    text: str = ""
    """What the table should do, when that is more than "throw"."""
    dice: Throw = ()
    """What each side has thrown so far."""
    has_doubt: bool = False
    """Dice have landed that cannot be taken as they lie."""
    cause: str = ""
    """Why the last dice were refused, without the cure that `text` adds."""


class Tray:
    """Give it every frame, with or without a prompt: it must know which dice were left."""

    def __init__(self, memory: Memory | None = None, read: Reader = read_dice) -> None:
        self.memory = memory or Memory()
        self.has_learned = False
        """The last throw that was taken taught the tray its colours. Old dice teach nothing."""
        self.pictures: deque[Frame] = deque(maxlen=4)
        """The frames in which the dice of this throw were read."""
        self._read = read
        self._watcher = Watcher(self.memory.die_size, read)
        self._referee: Referee | None = None
        self._taken: Throw = ()
        self._is_unthrown = self._is_muddled = self._is_reused = False
        self._new: set[Die] = set()
        self._counted: list[Die] = []
        self._photographed: tuple[Die, ...] = ()
        self._corner = (0, 0)
        self._still_at: float | None = None
        self._moving_for = 0.0

    def expect(self, sides: Sequence[Side]) -> None:
        """Wait for a new throw. With no sides, wait for none."""
        self._referee = Referee(sides, self.memory.colours) if sides else None
        self._taken, self._photographed = (), ()
        self._is_unthrown = self._is_reused = False
        self._watcher.counts = range(1, sum(side.most for side in sides) + 1) if sides else None
        self._watcher.mark_prompt()
        self.pictures.clear()

    def see(self, seconds: float, frame: Frame) -> Throw | None:
        """Returns the throw on the frame that completes it, and then waits for none."""
        self._corner = self.memory.area.corner(frame)
        is_new_view = self._watcher.is_new_view(tray := self.memory.area.cut(frame))
        change = self._watcher.see(seconds, tray)
        if is_new_view:
            self.count_lying()
        if self._still_at is None or not self._watcher.is_moving:
            self._still_at = seconds
        self._moving_for = seconds - self._still_at
        if change is None:
            return None
        self._follow_new_dice(change)
        if self._referee is None:
            return None
        if change.thrown or self._referee.has_doubt:
            self.pictures.append(frame)
        self.memory.die_size = self._watcher.die_size
        self._is_unthrown = any(die.face != UNREAD and die in self._new for die in change.placed)
        self._is_muddled = change.is_muddled
        if change.thrown:
            self._photographed = ()
        self._referee.follow(change)
        return self._verdict(self._referee)

    def see_photo(self, photo: Frame) -> Throw | None:
        """A photo stands for a throw, of one side or of both. A doubtful one is passed over."""
        reading = self._read(photo, None)
        self._watcher.lying = reading.dice
        if self._referee is None:
            return None
        if reading.dice and reading.sure:
            self.pictures.append(photo)
            self._referee.take_photo(reading.dice)
        else:
            cause = "A die is in doubt." if reading.dice else "It shows no dice."
            self._referee.refusal = Refusal(cause)
        return self._verdict(self._referee)

    def ask_about_photo(self, photo: Frame) -> Throw | None:
        """A photo that a player has just taken, who is there to settle any doubt about it."""
        reading = self._read(photo, None)
        if self._referee is None or not reading.dice:
            self._photographed = ()
            return None
        self._photographed, self._is_unthrown = reading.dice, False
        self.pictures.append(photo)
        suspects = not reading.sure and all(die.sure for die in reading.dice)
        self._referee.follow(Change(reading.dice, may_be_more=suspects))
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
            self._referee.refusal = Refusal("Those dice have been counted.", "Throw again.")
        self._is_unthrown = False
        return self._verdict(self._referee)

    def count_lying(self) -> None:
        """The dice that lie there have had their use, by the tray or by a person's own eyes."""
        self._new, self._counted = set(), list(self._watcher.lying)

    def name_doubt(self, face: int) -> Throw | None:
        """Give the face of the first die of `status.dice` that is not sure. There must be one."""
        assert self._referee is not None
        self._referee.name_doubt(face)
        return self._verdict(self._referee)

    def mark(self, area: Area) -> None:
        self.memory.area = area
        self.lose_sight()

    def forget(self) -> None:
        self.memory.colours.of.clear()
        self.memory.colours.are_shared = False
        self.memory.die_size = self._watcher.die_size = None

    def know(self, memory: Memory) -> None:
        """Go back to what it knew of the dice before. The marked area stays."""
        self.memory.colours.of = copy.copy(memory.colours.of)
        self.memory.colours.are_shared = memory.colours.are_shared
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
            restless = "Something keeps moving in the picture."
            return Status(State.MOVING, restless if self._moving_for > RESTLESS else "", dice)
        text = self._referee.request()
        has_doubt = self._referee.has_doubt or bool(self._referee.refusal)
        if self._is_unthrown and not self._referee.has_doubt:
            text = self._offer()
        elif self._watcher.sees_hand and not text:
            return Status(State.MOVING, "", dice)
        cause = self._referee.refusal.cause if self._referee.refusal else ""
        return Status(State.STILL if text else State.WAITING, text, dice, has_doubt, cause)

    def _offer(self) -> str:
        if not self._is_muddled:
            return "No throw was seen. OK uses these dice."
        faces = sorted((die.face for die in self._new if die.face != UNREAD), reverse=True)
        guess = " ".join(map(str, faces))
        return f"An old die was knocked. OK if you threw {guess}, or throw again."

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
            self.count_lying()
        return throw
