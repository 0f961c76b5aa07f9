"""The table as everybody sees it: the object behind `GET /api/table` and the OLED."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from companion.kit.events import Clash, Log, Thrown
from companion.kit.game import Game, Result
from companion.kit.prompts import Prompt, Roll
from companion.kit.words import Words
from companion.saves.records import Given, Player, Record


class Hand(Struct, frozen=True):
    side: str
    faces: list[int]
    colours: list[str]
    """One for each die. Empty where Shambler threw."""


class Throw(Struct, frozen=True):
    hands: list[Hand]
    pairs: list[int]
    """In a battle the faces are sorted, and this is the hand that won each pair: 0 or 1."""
    verdict: Words


class Entry(Struct, frozen=True):
    """One step of the history."""

    step: int
    round: int
    given: Given
    lines: list[Words]
    """What followed from it."""
    throw: Throw | None


class View(Struct, frozen=True, kw_only=True):
    revision: int
    game: str | None = None
    phase: str | None = None
    prompt: Prompt | None = None
    board: dict[str, Any] | None = None
    result: Result | None = None

    saved_id: int | None = None
    title: str = ""
    drawing: str = ""
    players: list[Player] = []
    options: Any = None
    turn: str = ""
    round: int = 0
    reminder: str = ""
    step: int = 0
    recent: list[Entry] = []
    """The last few steps, ending with the one that led here."""
    last_throw: Throw | None = None
    amend: Roll | None = None
    """The roll that the last step answered with real dice, which `Table.amend` answers anew."""
    undo: Words | None = None
    """What undo would take back."""
    redo: Words | None = None

    serial: int = 0
    """Grows at each publishing, also where the revision stays. It starts anew at a restart."""
    thinking: bool = False
    status: dict[str, Any] = {}
    """What each part of the box is doing, such as the tray."""
    faults: dict[str, str] = {}
    """What is wrong, by part."""


def entry_of(game: Game[Any], record: Record) -> Entry:
    events = game.load_events(bytes(record.events))
    lines = [game.say(event) for event in events if not isinstance(event, Thrown)]
    return Entry(record.step, record.round, record.given, lines, _throw(game, record.given, events))


def _throw(game: Game[Any], given: Given, events: Log) -> Throw | None:
    """The real dice of this step, or else the last that Shambler threw in it."""
    places = [i for i, event in enumerate(events) if isinstance(event, Thrown | Clash)]
    if not places:
        return None
    at = places[0] if given.dice else places[-1]
    thrown, verdict = events[at], events[min(at + 1, len(events) - 1)]
    if isinstance(thrown, Clash):
        return _battle_throw(game, thrown, [])
    assert isinstance(thrown, Thrown)
    dice = iter(given.dice)
    sides = [[next(dice, ("", face)) for face in faces] for faces in thrown.faces]
    if isinstance(verdict, Clash):
        return _battle_throw(game, verdict, sides if given.dice else [])
    hands = [
        Hand(side, faces, [colour for colour, _ in seen] if given.dice else [])
        for side, faces, seen in zip(thrown.sides, thrown.faces, sides, strict=True)
    ]
    return Throw(hands, [], game.say(verdict))


def _battle_throw(game: Game[Any], clash: Clash, sides: Sequence[list[tuple[str, int]]]) -> Throw:
    colours = [[colour for colour, _ in sorted(dice, key=lambda die: -die[1])] for dice in sides]
    if [len(each) for each in colours] != [len(clash.attack), len(clash.defence)]:
        colours = [[], []]
    hands = [
        Hand(clash.attacker, clash.attack, colours[0]),
        Hand(clash.defender, clash.defence, colours[1]),
    ]
    pairs = zip(clash.attack, clash.defence, strict=False)
    return Throw(hands, [int(a + clash.attacker_wins_ties <= d) for a, d in pairs], game.say(clash))
