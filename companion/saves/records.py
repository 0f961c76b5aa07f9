"""The stored format of a game. A change here, or to any state, step or event, needs a new FORMAT
and a change to that game's `upgrades`, unless every game stored before it still opens."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct

from companion.kit.game import Game
from companion.kit.language import Text
from companion.kit.seats import Player as Player
from companion.kit.state import State
from companion.kit.words import Words

__all__ = ["Given", "Player", "Record", "Saved"]

FORMAT = 3
MOST_STEPS = 50_000
"""In one game, so that any game can be exported and imported again."""

Source: TypeAlias = Literal["phone", "buttons", "camera"]
Games: TypeAlias = Mapping[str, Game[Any]]


class Given(Struct, frozen=True):
    """The thing that a person gave, which is what one undo takes back."""

    kind: Literal["start", "answer", "throw", "correction", "seats", "options", "end"]
    source: Source
    words: Words
    dice: list[tuple[str, int]] = []
    """The colour and face of each real die, side by side as the roll lists them."""
    amended: bool = False
    """It replaced a misread throw."""
    real: bool = True
    """False if the dice were not the table's own: a drawn tray's, or a recording's."""


class Record(Struct, frozen=True):
    """One step: what was given, all that followed from it, and the state after."""

    step: int
    round: int
    given: Given
    events: Raw
    state: Raw = Raw(b"null")
    """Left out when steps are listed."""
    throw_id: int = 0
    """Names a real throw, so that it counts once however many copies of the game are saved."""
    origin: int = 0
    """In step 0, names the game in every copy of it. Those begun before format 3 have none."""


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
    lost_steps: list[int] = []
    """Those that were damaged in every copy. The game goes on without them."""
    options: dict[str, Any] = {}
    """Those in force where it stands."""

    def step_beside(self, step: int, way: Literal[-1, 1]) -> int | None:
        """The one before or after it, passing over any that are lost."""
        lost = set(self.lost_steps)
        steps = range(step + way, self.last_step + 1 if way > 0 else -1, way)
        return next((each for each in steps if each not in lost), None)

    @property
    def file_name(self) -> str:
        """For its export."""
        return re.sub(r"[^\w-]", "", f"{self.game}-{self.played_on}-{self.id}") + ".shambler.gz"


def players_of(state: State) -> list[Player]:
    return [Player(seat.name, seat.colour) for seat in state.seats if seat.name in state.players]


def result_of(state: State) -> Text | None:
    return state.result.short if state.result else None
