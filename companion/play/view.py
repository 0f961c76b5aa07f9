"""The table as everybody sees it: the object behind `GET /api/table` and the OLED."""

from typing import Any

from msgspec import Struct

from companion.kit.contract import Packing
from companion.kit.news import Sound
from companion.kit.prompts import Item, Meter, Prompt, Roll
from companion.kit.seats import Seat
from companion.kit.state import Result
from companion.kit.words import Words
from companion.saves.records import Given, Player

__all__ = ["Entry", "Hand", "Scene", "Throw", "View"]


class Hand(Struct, frozen=True):
    side: str
    faces: list[int]
    colours: list[str]
    """One for each die. Empty where Shambler threw."""
    lost: int | None = None
    """In a battle."""
    left: int | None = None
    """What the side has after it, where that is known."""


class Throw(Struct, frozen=True):
    hands: list[Hand]
    pairs: list[int]
    """In a battle the faces are sorted, and this is the hand that won each pair: 0 or 1."""
    verdict: Words


class Scene(Struct, frozen=True, omit_defaults=True):
    """One thing that Shambler does, or a few check lines."""

    lines: tuple[Item, ...]
    """What the table does about it. There may be nothing."""
    headline: list[Words] = []
    throw: Throw | None = None
    reason: str = ""
    places: tuple[str, ...] = ()
    """The place that it is about, or the path of its move."""
    bulletin: list[str] = []
    sound: Sound = ""
    big: bool = False
    topic: str = ""
    """It is a lesson about this, and its one line is only to be read."""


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
    big: bool = False
    """It holds one of the evening's big moments."""
    scenes: list[Scene] = []
    """Only in the history."""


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
    """All that is owed: the lines of the scenes that are not done."""
    scenes: list[Scene] = []
    """Those of this step, done or not, or else the check lines in threes."""
    scenes_done: int = 0
    checking: bool = False
    """The scenes are check lines, which give end states."""
    checklist_heading: str = ""
    """Empty for a step's own scenes, shown for the first time."""
    dice_wait: bool = False
    """More is owed than a verdict, so dice that land wait for Next."""
    meters: list[Meter] = []
    belongings: list[str] = []
    """Of whoever is asked, or else of whoever's turn it is."""
    teaching: bool = False
    side_names: dict[str, str] = {}
    """The words for each name that is the game's own, such as an `actor` of "Everyone"."""
    packing: Packing | None = None
    closing: bool = False
    """The table has called it a night, and what is under way is being finished."""
    goal: str = ""
    between_turns: bool = False
    """Whether the rules marked `changeable` may change now."""
