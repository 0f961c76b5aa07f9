"""What the buttons can ask for. The screens only name these; the loop carries them out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from companion.kit.prompts import Value
from companion.kit.seats import Plays
from companion.kit.setup import Plain


@dataclass(frozen=True)
class Request:
    told: tuple[str, ...] = field(default=(), kw_only=True, compare=False)
    """What the screen says once it is done."""


@dataclass(frozen=True)
class Answer(Request):
    value: Value
    then_ends_turn: bool = False


@dataclass(frozen=True)
class Next(Request):
    """The scenes up to this one are done."""

    through: int


@dataclass(frozen=True)
class Amend(Request):
    faces: list[list[int]]


@dataclass(frozen=True)
class UseTray(Request):
    """Take the dice that lie there, a doubtful one as it was read."""

    again: bool = False
    """Take them although they were counted before."""


@dataclass(frozen=True)
class NameDie(Request):
    """The doubtful die shows this face."""

    face: int


@dataclass(frozen=True)
class ThrowAgain(Request):
    """Drop the dice that the tray has kept so far."""


@dataclass(frozen=True)
class Undo(Request):
    pass


@dataclass(frozen=True)
class Redo(Request):
    pass


@dataclass(frozen=True)
class Correct(Request):
    board: dict[str, Any]


@dataclass(frozen=True)
class Start(Request):
    game: str
    players: tuple[str, ...]
    options: dict[str, Plain]
    colours: tuple[str, ...] | None = None
    bots: tuple[str, ...] = ()
    teach: bool = False


@dataclass(frozen=True)
class Teach(Request):
    on: bool


@dataclass(frozen=True)
class PlayAgain(Request):
    pass


@dataclass(frozen=True)
class ChangeSeat(Request):
    name: str
    plays: Plays | None = None
    rename: str | None = None


@dataclass(frozen=True)
class Join(Request):
    name: str


@dataclass(frozen=True)
class ChangeRules(Request):
    options: dict[str, Plain]


@dataclass(frozen=True)
class CallItANight(Request):
    pass


@dataclass(frozen=True)
class SetUpBoard(Request):
    pass


@dataclass(frozen=True)
class TakeDown(Request):
    """Tell Shambler the part of the board that it does not hold."""


@dataclass(frozen=True)
class Resume(Request):
    saved_id: int


@dataclass(frozen=True)
class ShutDown(Request):
    pass


@dataclass(frozen=True)
class Call(Request):
    """Something for another part of the box to do, such as changing the network.

    Only the screen that asked for it closes.
    """

    action: Callable[[], object]
