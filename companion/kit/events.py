"""What happened, as typed data. These are the events that all games share.

Give each event a `tag`, which names it in saved games and never changes.
"""

from typing import TypeAlias

from msgspec import Struct

from companion.kit.language import Text, say
from companion.kit.news import News, Weight
from companion.kit.seats import Seat
from companion.kit.words import Words, hand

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
    "shared_words",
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
    changes: list[str]
    places: list[str] = []
    """Those whose pieces it set. The real board has them so already."""


class SeatChanged(Event, frozen=True, tag="SeatChanged"):
    before: Seat | None
    """None for a latecomer."""
    after: Seat


class RulesChanged(Event, frozen=True, tag="RulesChanged"):
    changes: list[str]


class CalledANight(Event, frozen=True, tag="CalledANight"):
    """The table chose to end the game on its standings."""


class TakingDown(Event, frozen=True, tag="TakingDown"):
    """The table tells Shambler the rest of the board, before it is packed away."""


SHARED_EVENTS = (
    Thrown, Clash, BattleEnded, Reasoned, Corrected, SeatChanged, RulesChanged, CalledANight,
    TakingDown,
)  # fmt: skip


def shared_news(event: Event) -> News:
    match event:
        case Thrown() | Reasoned() | Unspoken():
            return News(Weight.DETAIL)
        case Clash():
            return News(Weight.VERDICT, quiet=True)
        case BattleEnded(won=True):
            return News(Weight.LOSS, event.place, "{} are taken", sound="loss")
        case BattleEnded():
            return News(Weight.NOTABLE, event.place, "{} hold", sound="held")
        case Corrected() | SeatChanged() | RulesChanged() | CalledANight() | TakingDown():
            return News(Weight.WARNING)
    return News()


def shared_words(event: Event) -> Words | None:
    match event:
        case Thrown():
            hands = [hand(faces) for faces in event.faces]
            named = ", ".join(f"{side} {h}" for side, h in zip(event.sides, hands, strict=True))
            thrower = "Shambler throws" if event.by_shambler else "Thrown"
            return Words(" v ".join(hands), f"{thrower}: {named}.")
        case Clash():
            losses = (event.attacker, event.attacker_lost), (event.defender, event.defender_lost)
            return Words(
                ", ".join(f"{side} -{lost}" for side, lost in losses if lost),
                f"{hand(event.attack)} against {hand(event.defence)}: "
                + ", ".join(f"{lost} lost by {side}" for side, lost in losses if lost)
                + ".",
            )
        case BattleEnded():
            outcome = (
                f"{event.place} won by {event.attacker}"
                if event.won
                else f"{event.place} held by {event.defender}"
            )
            return Words(
                outcome,
                f"{outcome}. Losses: {event.attacker} {event.attacker_lost}, "
                f"{event.defender} {event.defender_lost}.",
            )
        case Reasoned():
            return Words(str(event.reason), str(event.reason))
        case Corrected():
            return Words("Board corrected", f"Corrected: {'; '.join(event.changes)}.")
        case SeatChanged():
            said = _seat_change(event.before, event.after)
            return Words(said, f"{said}.")
        case RulesChanged():
            return Words("Rules changed", f"Rules changed: {'; '.join(event.changes)}.")
        case CalledANight():
            return Words("Called it a night", "The table calls it a night.")
        case TakingDown():
            return Words(say("Packing away"), say("Shambler takes down the board."))
    return None


def _seat_change(before: Seat | None, after: Seat) -> str:
    if before is None:
        return f"{after.name} joins{' as a bot' if after.plays == 'bot' else ''}"
    if before.plays == after.plays:
        return f"{before.name} is now {after.name}"
    if after.plays == "nobody":
        return f"{after.name} leaves the game"
    if before.name != after.name:
        return f"{after.name} takes over from {before.name}"
    return f"A {after.plays} now plays {after.name}"
