"""The stored format of a game. A change here, or to any state, step or event, needs a new FORMAT
unless every game stored before it still opens."""

from typing import Literal, TypeAlias

from msgspec import Raw, Struct

from companion.kit.seats import Player as Player
from companion.kit.words import Words

FORMAT = 1

Source: TypeAlias = Literal["phone", "buttons", "camera"]


class Given(Struct, frozen=True):
    """The thing that a person gave, which is what one undo takes back."""

    kind: Literal["start", "answer", "throw", "correction", "seats", "options", "end"]
    source: Source
    words: Words
    dice: list[tuple[str, int]] = []
    """The colour and face of each real die, side by side as the roll lists them."""
    amended: bool = False
    """It replaced a misread throw."""


class Record(Struct, frozen=True):
    """One step: what was given, all that followed from it, and the state after."""

    step: int
    round: int
    given: Given
    events: Raw
    state: Raw = Raw(b"null")
    """Left out when steps are listed."""


class Saved(Struct, frozen=True):
    """A line in the list of saved games."""

    id: int
    game: str
    players: list[Player]
    step: int
    """The step at which it stands. Any after it can be redone."""
    last_step: int
    round: int
    result: str | None
    played_on: str
    """The date by the box's clock, which may be wrong. Nothing is ordered by it."""
