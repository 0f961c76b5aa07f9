"""The five kinds of prompt: all that the buttons, OLED, page, camera and bots know of a game."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from companion.kit.language import marked
from companion.kit.orders import Check, Deed, Order

__all__ = [
    "DONE",
    "LEAVE_TO_SHAMBLER",
    "Allocate",
    "Asking",
    "Choice",
    "Dice",
    "Grid",
    "Item",
    "Link",
    "Meter",
    "Notice",
    "Number",
    "Option",
    "Prompt",
    "Roll",
    "Value",
    "Walk",
]

DONE = "done"
"""The id of the option that ends a phase or calls off a battle."""


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    group: str = ""
    """A heading to fold it under in a long list. Options with none are always in reach."""
    places: tuple[str, ...] = ()
    """What to tap on a board drawing, in order, to give this answer."""
    detail: str = ""
    """More words, for phones."""
    odds: float | None = None
    max: int | None = None
    """In an `allocate`, the most that this option can take."""
    rare: bool = False
    """Seldom wanted, so the screens fold it away."""
    drastic: bool = False
    """It ends a game, puts a player out or destroys something: no stray tap may give it."""
    ends_turn: bool = False
    """It ends the actor's turn. The box gives it by one gesture, from any screen."""
    at_hand: bool = False
    """It stays in sight beside a throw, as playing a card does."""
    at: str = ""
    """In a choice with a `walk`: the stand from which it is done."""


LEAVE_TO_SHAMBLER = Option("shambler", marked("Shambler throws"))
"""Every `roll` offers this. The game's seed then throws as many dice as each side may.

The engine translates its label.
"""


class Item(Struct, frozen=True, omit_defaults=True):
    """A line of a checklist: something to do on the real board."""

    text: str
    group: str = ""
    reason: str = ""
    places: tuple[str, ...] = ()
    """One place to mark on a board drawing, or a path to draw as an arrow."""
    short: str = ""
    """The same in fewer words, for the OLED. Empty if `text` is short already."""
    scene: int | None = None
    """In a checklist: the scene that it belongs to, from 0."""
    orders: tuple[Order, ...] = ()
    """The orders that it gives. With `deed`, all that the deed has led to."""
    checks: tuple[Check, ...] = ()
    """The end states that it gives."""
    deed: Deed | None = None
    """It says what this deed comes to in all, whatever the table has done about it so far."""
    own_moves: str = ""
    """The players take `back` the moves that they never told, make them `again`, or `both`."""


class Meter(Struct, frozen=True):
    """How far something has come, of the most that it can."""

    label: str
    value: int
    most: int


Stride: TypeAlias = Literal["forward", "right", "back", "left"]


class Walk(Struct, frozen=True):
    """A choice that can be made step by step. The option that only goes to a stand has its id."""

    start: str
    points: int
    """Each step costs one."""
    steps: dict[str, dict[Stride, str]]
    """From each stand in reach. Right and left turn on the spot."""


class Grid(Struct, frozen=True):
    """The places that a prompt is about, as they lie on the board."""

    rows: tuple[tuple[str, ...], ...]
    """With "" where there is no place."""
    ours: dict[str, int] = {}
    """How many of the actor's pieces stand in each."""
    theirs: dict[str, int] = {}


class Dice(Struct, frozen=True):
    """How many dice one side of a `roll` may throw."""

    side: str
    min: int
    max: int
    colour: str = ""
    """The colour that the game's box gives this side, if any. A table may use others."""


class Link(Struct, frozen=True):
    label: str
    path: str


class Asking(Struct, frozen=True, kw_only=True, tag_field="kind"):
    text: str
    actor: str
    short: str = ""
    """The same in fewer words, for the OLED. Empty if `text` is short already."""
    odds: float | None = None
    """The attacker's chance to win the battle in hand."""
    checklist: tuple[Item, ...] = ()
    """What is owed before it is answered. The table fills it in."""
    places: tuple[str, ...] = ()
    """The places that it is about, to mark on a board drawing."""
    for_shambler: bool = False
    """Shambler answers it through `Game.think`, and no person sees it.

    The engine sets this where the actor's seat is a bot's. A game sets it only for chance that a
    house rule leaves to Shambler.
    """
    suggests: bool = True
    """If not, only the table knows the answer: `default` is legal, but no screen offers it."""
    defender: str = ""
    """The player who is under attack, if any."""
    link: Link | None = None
    """A page of the box that helps to answer it, such as a form to type in. Phones offer it."""
    topics: tuple[str, ...] = ()
    """Those of `Contract.topics` that one must know to answer it."""


class Choice(Asking, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]
    default: str
    walk: Walk | None = None


class Number(Asking, frozen=True, kw_only=True, tag="number"):
    min: int
    max: int
    default: int


class Allocate(Asking, frozen=True, kw_only=True, tag="allocate"):
    options: tuple[Option, ...]
    min: int
    max: int
    default: dict[str, int]
    grid: Grid | None = None
    level: bool = False
    """The option that has the most is picked, with its number from `min` to `max`. Any that tie
    take the same, and where that is 1, one may stand for all."""


class Roll(Asking, frozen=True, kw_only=True, tag="roll"):
    dice: tuple[Dice, ...]
    options: tuple[Option, ...] = (LEAVE_TO_SHAMBLER,)
    default: str | None = None
    """The option that OK takes while no dice lie in the tray."""


class Notice(Asking, frozen=True, kw_only=True, tag="notice"):
    pass


Prompt: TypeAlias = Choice | Number | Allocate | Roll | Notice

Value: TypeAlias = Any
"""An answer, as JSON would hold it. Its shape depends on the prompt's kind."""
