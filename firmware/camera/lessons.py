"""What the camera's throws taught the tray, so that an undo or a fix can take it back."""

from collections import deque
from dataclasses import dataclass

from companion.play.view import View
from vision.dice import Frame
from vision.referee import Throw
from vision.sides import Side
from vision.tray import Memory

MOST_LESSONS = 500


def faces_of(throw: Throw) -> list[list[int]]:
    return [[die.face for die in dice] for dice in throw]


@dataclass(frozen=True)
class Taken:
    """A throw that the camera gave to the table."""

    saved_id: int | None
    step: int
    sides: tuple[Side, ...]
    throw: Throw
    frames: tuple[Frame, ...]
    taught: Memory | None
    """All that the tray knew once it had learned from this throw. Old dice teach nothing."""

    def correction_in(self, view: View) -> list[list[int]] | None:
        """The faces that a person gave in its place, by a fix or after an undo."""
        if (self.saved_id, self.step) != (view.saved_id, view.step):
            return None
        given, throw = view.recent[-1].given, view.recent[-1].throw
        if given.source == "camera" or not given.dice or throw is None:
            return None
        return [sorted(hand.faces, reverse=True) for hand in throw.hands]


class Lessons:
    def __init__(self) -> None:
        self._saved_id: int | None = None
        self._before: deque[tuple[int, Memory]] = deque(maxlen=MOST_LESSONS)

    def note(self, view: View, before: Memory) -> None:
        """The step that led to this view taught the tray something."""
        if view.saved_id != self._saved_id:
            self.forget()
        self._saved_id = view.saved_id
        self._before.append((view.step, before))

    def undone_by(self, view: View) -> Memory | None:
        """What the tray knew before the steps that this view has taken back, if there are any."""
        known = None
        while view.saved_id == self._saved_id and self._before and self._before[-1][0] > view.step:
            known = self._before.pop()[1]
        return known

    def forget(self) -> None:
        self._before.clear()
