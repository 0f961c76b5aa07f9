"""The ledger: how much of what a step asks of the table has been done. The rest is owed."""

from collections.abc import Hashable, Iterable
from typing import Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from companion.kit.events import Unspoken
from companion.kit.orders import Deed, Order
from companion.kit.seats import Seat

__all__ = ["Checks", "Ledger"]

OwnMoves: TypeAlias = Literal["", "back", "again", "both"]

T = TypeVar("T", bound=Hashable)


class Checks(Struct, frozen=True, omit_defaults=True):
    """What the table must look at, because it may not be as Shambler has it."""

    places: tuple[str, ...] = ()
    deeds: tuple[Deed, ...] = ()
    tasks: tuple[Order, ...] = ()
    own_moves: OwnMoves = ""
    """The players take back the moves that they never told, or make them again, or both."""
    set_up: bool = False
    """The box is laid out from nothing, so the deck is made ready too."""
    seats: tuple[Seat, ...] = ()
    """Those that these may speak of, but that the game does not have at this step."""

    def __bool__(self) -> bool:
        return bool(self.places or self.deeds or self.tasks or self.own_moves or self.set_up)


def together(parts: Iterable[Checks]) -> Checks:
    parts = [*parts]
    tasks = {msgspec.json.encode(task): task for part in parts for task in part.tasks}
    ways: tuple[OwnMoves, ...] = _once([part.own_moves] for part in parts if part.own_moves)
    return Checks(
        _once(part.places for part in parts),
        _once(part.deeds for part in parts),
        tuple(tasks.values()),
        "both" if ways[1:] else next(iter(ways), ""),
        any(part.set_up for part in parts),
        _once(part.seats for part in parts),
    )


def _once(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))


class Ledger(Struct, frozen=True, omit_defaults=True):
    checks: Checks | None = None
    """If given, their lines take the place of the step's own scenes."""
    done: int = 0
    """How many of the scenes have been carried out."""
    before_next: int | None = None
    """`done` as it was before the last Next, which undo goes back to."""
    again: bool = False
    """Undo has brought a screen back, so some of it may have been done."""


class Cleared(Unspoken, frozen=True, tag="Cleared", omit_defaults=True):
    """What was taken as done when this step was given. Undoing the step makes it owed again."""

    checks: Checks = Checks()
    untold_moves: bool = False
    """Before they gave it, the players may have made moves that Shambler was never told."""
