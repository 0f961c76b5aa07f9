"""The table as everybody sees it: the object behind `GET /api/table` and the OLED."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from companion.kit.events import BattleEnded, Clash, Event, Log, Thrown
from companion.kit.game import Game
from companion.kit.news import Sound, Told, Weight, bulletin_of, headline_of
from companion.kit.prompts import Item, Prompt, Roll
from companion.kit.seats import Seat
from companion.kit.state import Result
from companion.kit.words import Words
from companion.saves.records import Given, Player, Record

__all__ = ["Entry", "Hand", "PutBack", "Throw", "View", "entry_of"]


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
    headline: list[Words] = []
    """At most three lines: what mattered most."""
    bulletin: list[str] = []
    """The headline as the voice tells it, a sentence a line."""
    sound: Sound = ""
    replay: list[Item] = []
    """Shambler's moves in order, for a TV to play out."""


class PutBack(Struct, frozen=True):
    """The table came here by an undo, a redo, a jump or an amended throw."""

    from_step: int
    """The step whose real board `View.checklist` starts from."""
    first_step: int
    """Where the table stood before this run of undos and jumps."""
    from_first: tuple[Item, ...] = ()
    """For a table that has moved nothing since then. Empty if that is `from_step`."""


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

    seats: list[Seat] = []
    headline: list[Words] = []
    """That of the step that led here."""
    checklist: tuple[Item, ...] = ()
    """What to do on the real board now: the prompt's, a game's last move, or what to put back."""
    put_back: PutBack | None = None
    goal: str = ""
    between_turns: bool = False
    """Whether the rules marked `changeable` may change now."""


def entry_of(game: Game[Any], record: Record) -> Entry:
    events = game.load_events(bytes(record.events))
    told = [Told(game.news(event), game.say(event)) for event in events]
    lines = [
        each.words for event, each in zip(events, told, strict=True) if type(event) is not Thrown
    ]
    throw, verdict = None, None
    if (at := _throw_shown(record.given, events)) is not None:
        verdict = _verdict(events, told, at)
        throw = _throw(game, record.given, events[at], events[verdict])
    headline = headline_of(_for_headline(events, told, verdict))
    heard = [each.news for each in headline if each.news.sound]
    return Entry(
        record.step,
        record.round,
        record.given,
        lines,
        throw,
        [each.words for each in headline],
        bulletin_of(headline, record.step),
        max(heard, key=lambda news: news.weight).sound if heard else "",
        [Item(words.short, places=news.path) for news, words in told if news.path],
    )


def _throw_shown(given: Given, events: Log) -> int | None:
    """Where the real dice of this step are, or else the last that Shambler threw in it."""
    throws = [i for i, event in enumerate(events) if isinstance(event, Thrown | Clash)]
    if not throws:
        return None
    return throws[0] if given.dice else throws[-1]


def _verdict(events: Log, told: Sequence[Told], at: int) -> int:
    """Where a throw's verdict is. A card may be played between the two."""
    for i in range(at, len(events)):
        if i > at and isinstance(events[i], Thrown) and not _follows_a_card(told, i):
            break
        if told[i].news.weight == Weight.VERDICT:
            return i
    return min(at + 1, len(events) - 1)


def _follows_a_card(told: Sequence[Told], at: int) -> bool:
    return told[at - 1].news.weight == Weight.CARD


def _for_headline(events: Log, told: Sequence[Told], verdict: int | None) -> list[Told]:
    """Of a run of clashes only the one shown is news, and none where the battle's end says it."""
    if verdict is None:
        return list(told)
    was_asked = isinstance(events[0], Thrown)
    is_settled = not was_asked and any(isinstance(e, BattleEnded) for e in events[verdict:])
    news = []
    for i, (event, each) in enumerate(zip(events, told, strict=True)):
        if not isinstance(event, Clash) or (i == verdict and not is_settled):
            news.append(each)
    return news


def _throw(game: Game[Any], given: Given, thrown: Event, verdict: Event) -> Throw:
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
