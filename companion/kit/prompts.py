"""The five kinds of prompt: all that the buttons, OLED, page, camera and bots know of a game."""

from typing import Any, TypeAlias

from msgspec import Struct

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


LEAVE_TO_SHAMBLER = Option("shambler", "Shambler throws")
"""Every `roll` offers this. The game's seed then throws as many dice as each side may."""


class Item(Struct, frozen=True, omit_defaults=True):
    """A line of a checklist: something to do on the real board."""

    text: str
    group: str = ""
    reason: str = ""
    places: tuple[str, ...] = ()
    """One place to mark on a board drawing, or a path to draw as an arrow."""


class Dice(Struct, frozen=True):
    """How many dice one side of a `roll` may throw."""

    side: str
    min: int
    max: int
    colour: str = ""
    """The colour that the game's box gives this side, if any. A table may use others."""


class Asking(Struct, frozen=True, kw_only=True, tag_field="kind"):
    text: str
    actor: str
    short: str = ""
    """The same in fewer words, for the OLED. Empty if `text` is short already."""
    odds: float | None = None
    """The attacker's chance to win the battle in hand."""
    checklist: tuple[Item, ...] = ()
    places: tuple[str, ...] = ()
    """The places that it is about, to mark on a board drawing."""
    for_shambler: bool = False
    """Shambler holds this seat, and answers through `Game.think`. People never see these."""


class Choice(Asking, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]
    default: str


class Number(Asking, frozen=True, kw_only=True, tag="number"):
    min: int
    max: int
    default: int


class Allocate(Asking, frozen=True, kw_only=True, tag="allocate"):
    options: tuple[Option, ...]
    min: int
    max: int
    default: dict[str, int]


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
