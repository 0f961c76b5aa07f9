"""What the camera's throws taught the tray, so that an undo or a fix can take it back."""

import copy
from dataclasses import dataclass

from companion.play.view import View
from firmware.camera.keeping import Keeper, Lesson
from vision.dice import Frame
from vision.memory import Memory
from vision.referee import Throw
from vision.sides import Side
from vision.tray import Tray

MOST_LESSONS = 50


def faces_of(throw: Throw) -> list[list[int]]:
    return [[die.face for die in dice] for dice in throw]


@dataclass
class Taken:
    """A throw that the camera gives to the table."""

    sides: tuple[Side, ...]
    throw: Throw
    frames: tuple[Frame, ...]
    known_before: Memory
    taught: Memory | None
    """All that the tray knew once it had learned from this throw. Old dice teach nothing."""
    at: tuple[int | None, int] | None = None
    """The saved game and the step that it led to."""
    fixed_to: list[list[int]] | None = None
    kept_as: str | None = None
    """The name of its file among the corrected throws."""

    def correction_in(self, view: View) -> list[list[int]] | None:
        """The faces that a person gave in its place, by a fix or after an undo."""
        if self.at != (view.saved_id, view.step):
            return None
        given, throw = view.recent[-1].given, view.recent[-1].throw
        if given.source == "camera" or not given.dice or throw is None:
            return None
        return [sorted(hand.faces, reverse=True) for hand in throw.hands]

    def is_swapped_in(self, faces: list[list[int]] | None) -> bool:
        read = faces_of(self.throw)
        return len(read) == 2 and read != faces == read[::-1]


class Lessons:
    def __init__(self, tray: Tray, keeper: Keeper, lessons: list[Lesson]) -> None:
        self._tray, self._keeper, self._lessons = tray, keeper, lessons
        self._taken: Taken | None = None
        self.begin_roll()

    def begin_roll(self) -> None:
        self._known_before = copy.deepcopy(self._tray.memory)

    def taking(self, sides: tuple[Side, ...], throw: Throw, frame: Frame | None) -> Taken:
        """Before the table is answered. Then it is either `keep` or `drop`."""
        frames = tuple(self._tray.pictures) or (() if frame is None else (frame,))
        taught = copy.deepcopy(self._tray.memory) if self._tray.has_learned else None
        return Taken(sides, throw, frames, self._known_before, taught)

    def keep(self, taken: Taken, view: View) -> None:
        taken.at, self._taken = (view.saved_id, view.step), taken
        self._note(view, taken.known_before)

    def drop(self, taken: Taken) -> None:
        self._know(taken.known_before)

    def follow(self, view: View) -> None:
        """Take back what undone throws taught, and keep a throw that a person has corrected."""
        lessons = self._lessons
        while lessons and lessons[-1].game == view.saved_id and lessons[-1].step > view.step:
            self._know(lessons.pop().before)
        taken = self._taken
        if not taken or (right := taken.correction_in(view)) in (None, taken.fixed_to):
            return
        assert right is not None
        if taken.taught and (taken.is_swapped_in(right) or taken.is_swapped_in(taken.fixed_to)):
            before, taught = copy.deepcopy(self._tray.memory), copy.deepcopy(taken.taught)
            if taken.is_swapped_in(right):
                taught.colours = copy.deepcopy(taken.known_before.colours)
                taught.colours.learn(taken.throw[::-1], taken.sides, insisted=True)
            self._know(taught)
            self._note(view, before)
        taken.fixed_to = right
        taken.kept_as = self._keeper.keep_misread(taken.frames, taken.throw, right, taken.kept_as)

    def stands(self, throw: Throw, view: View) -> bool:
        """Whether this throw is the table's last step, as it was read, and can still be mended."""
        taken = self._taken
        if not (taken and taken.throw is throw and taken.at == (view.saved_id, view.step)):
            return False
        return view.amend is not None and view.recent[-1].given.source == "camera"

    def forget(self) -> None:
        self._lessons.clear()
        self._know(Memory())

    def save(self) -> None:
        self._keeper.remember(self._tray.memory, self._lessons)

    def _note(self, view: View, before: Memory) -> None:
        """The step that led to this view may have taught the tray something."""
        if before.differs_from(self._tray.memory):
            earlier = [lesson for lesson in self._lessons if lesson.game == view.saved_id]
            self._lessons = [*earlier[1 - MOST_LESSONS :], Lesson(view.saved_id, view.step, before)]
        self.save()

    def _know(self, memory: Memory) -> None:
        self._tray.know(memory)
        self.begin_roll()
        self.save()
