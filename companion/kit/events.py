"""What happened, as typed data. These are the events that all games share.

Give each event a `tag`, which names it in saved games and never changes.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import Struct

from companion.kit.language import Text, marked
from companion.kit.news import News, Weight
from companion.kit.seats import Seat

__all__ = [
    "BattleEnded",
    "CalledANight",
    "Clash",
    "Corrected",
    "Event",
    "Learned",
    "Log",
    "Reasoned",
    "RulesChanged",
    "SeatChanged",
    "Thrown",
]


class Event(Struct, frozen=True, tag=True, tag_field="event"):
    pass


Log: TypeAlias = list[Event]


class Unspoken(Event, frozen=True):
    """The base of what is logged for the checklist. It has no words and is no news."""


class Learned(Event, frozen=True):
    """The base of events that teach something for the owner's files. See `Contract.learned`."""


class Thrown(Event, frozen=True, tag="Thrown"):
    """A `roll` was answered with faces. Its verdict follows."""

    sides: list[str]
    faces: list[list[int]]
    by_shambler: bool


class Clash(Event, frozen=True, tag="Clash"):
    """One throw of Risk dice, highest against highest. Faces are sorted, highest first."""

    attacker: str
    defender: str
    attack: list[int]
    defence: list[int]
    attacker_wins_ties: bool
    attacker_lost: int
    defender_lost: int
    attacker_left: int | None = None
    """What each side has after it, where that is known."""
    defender_left: int | None = None


class BattleEnded(Event, frozen=True, tag="BattleEnded"):
    attacker: str
    defender: str
    place: str
    won: bool
    attacker_lost: int
    defender_lost: int
    odds: float | None = None
    """The attacker's chance when it began, where the counts were known."""


class Reasoned(Event, frozen=True, tag="Reasoned"):
    """Why Shambler answered as it did, in a seat that a person could have taken."""

    reason: Text


class Corrected(Event, frozen=True, tag="Corrected"):
    changes: list[str] = []
    """In words, as formats 1 and 2 stored them. The table words `values` in their place."""
    values: list[tuple[tuple[str, ...], str | int | bool | None]] = []
    """By their path in `board`."""
    places: list[str] = []
    """Those whose pieces it set. The real board has them so already."""


class SeatChanged(Event, frozen=True, tag="SeatChanged"):
    before: Seat | None
    """None for a latecomer."""
    after: Seat


class RulesChanged(Event, frozen=True, tag="RulesChanged"):
    changes: list[str] = []
    """In words, as formats 1 and 2 stored them."""
    options: dict[str, str | int | bool | None] = {}


class CalledANight(Event, frozen=True, tag="CalledANight"):
    """The table chose to end the game on its standings."""


class TakingDown(Event, frozen=True, tag="TakingDown"):
    """The table tells Shambler the rest of the board, before it is packed away."""


class Teaching(Event, frozen=True, tag="Teaching"):
    on: bool


class Answered(Unspoken, frozen=True, tag="Answered"):
    """What the table gave. It is worded by the question that the step before it asks."""

    value: Any


SHARED_EVENTS = (
    Thrown, Clash, BattleEnded, Reasoned, Corrected, SeatChanged, RulesChanged, CalledANight,
    TakingDown, Teaching, Answered,
)  # fmt: skip


def shared_news(event: Event, place: Callable[[str], str] = str) -> News:
    match event:
        case Thrown() | Reasoned() | Unspoken():
            return News(Weight.DETAIL)
        case Clash():
            return News(Weight.VERDICT, quiet=True)
        case BattleEnded(won=True):
            return News(Weight.LOSS, place(event.place), marked("{names} fall"), sound="loss")
        case BattleEnded():
            return News(Weight.NOTABLE, place(event.place), marked("{names} hold"), sound="held")
        case (
            Corrected()
            | SeatChanged()
            | RulesChanged()
            | CalledANight()
            | TakingDown()
            | Teaching()
        ):
            return News(Weight.WARNING)
    return News()


def spoken(log: Log) -> Log:
    return [event for event in log if not isinstance(event, Unspoken)]
