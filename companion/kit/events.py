"""What happened, as typed data. These are the events that all games share.

An event's class name is its tag in saved games, so it is never renamed.
"""

from typing import TypeAlias

from msgspec import Struct

from companion.kit.answers import hand
from companion.kit.words import Words


class Event(Struct, frozen=True, tag=True, tag_field="event"):
    pass


Log: TypeAlias = list[Event]


class Thrown(Event, frozen=True, tag="Thrown"):
    """A `roll` was answered with faces. The next event is its verdict."""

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

    reason: str


class Corrected(Event, frozen=True, tag="Corrected"):
    changes: list[str]


SHARED_EVENTS = (Thrown, Clash, BattleEnded, Reasoned, Corrected)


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
            return Words(event.reason, event.reason)
        case Corrected():
            return Words("Board corrected", f"Corrected: {'; '.join(event.changes)}.")
    return None
