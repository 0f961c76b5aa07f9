"""Dice that land after the verdict, and may have been meant for that throw."""

from dataclasses import dataclass, replace

from vision.dice import Die
from vision.likeness import alike
from vision.reasons import Reason, Why
from vision.referee import Throw
from vision.sides import Side, colour_of
from vision.watching.unread import UNREAD


@dataclass(frozen=True)
class Verdict:
    seconds: float
    sides: tuple[Side, ...]
    throw: Throw
    late: tuple[Die, ...] = ()
    side: Side | None = None
    """Whose the late dice would be."""

    def with_late(self, dice: tuple[Die, ...]) -> "Verdict | None":
        """None if no side has their colour and room for them. The last to throw comes first."""
        late = (*self.late, *dice)
        for side, own in reversed(list(zip(self.sides, self.throw, strict=True))):
            are_alike = all(die.face == UNREAD or alike(die, colour_of(own)) for die in late)
            if are_alike and len(own) + len(late) <= side.most:
                return replace(self, late=late, side=side)
        return None

    @property
    def question(self) -> Reason | None:
        if self.side is None:
            return None
        return Reason(Why.LATE_DIE, self.side.name, numbers=self._late_faces)

    @property
    def mended(self) -> list[list[int]]:
        """Each side's faces with the late dice among them, if those could be read."""
        if not (late := self._late_faces):
            return []
        return [
            sorted([*(die.face for die in own), *(late if side == self.side else ())], reverse=True)
            for side, own in zip(self.sides, self.throw, strict=True)
        ]

    @property
    def _late_faces(self) -> tuple[int, ...]:
        are_read = all(die.face != UNREAD and not die.is_symbol for die in self.late)
        return tuple(die.face for die in self.late) if are_read else ()
