"""What every game's state holds, and the steps on its stack."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from companion.kit.chance import Chance
from companion.kit.events import Log
from companion.kit.language import Text, say
from companion.kit.orders import Deed
from companion.kit.prompts import Notice, Prompt
from companion.kit.seats import EVERYONE, PlayerName, Plays, Seat

__all__ = ["Result", "State", "Step"]

S = TypeVar("S", bound="State")
V = TypeVar("V")

END, PLAY_ON = "end", "play-on"
"""The answers to the standings."""


class Step(Struct, Generic[S, V], tag=True, tag_field="step"):
    """Something still to happen, in a state of type S, that takes an answer of type V.

    Give each a `tag`, which names it in saved games and never changes. A step is taken off the
    stack before it is played, and pushes whatever follows from it, itself included. A correction
    can change the board under any step.
    """

    def ask(self, state: S) -> Prompt | None:
        """What it needs to know, or None to be played at once. It changes nothing."""
        return None

    def play(self, state: S, value: V, log: Log) -> None:
        """Take a legal answer to `ask`, or None if that asked nothing."""
        raise NotImplementedError


class Result(Struct, frozen=True):
    winners: list[PlayerName]
    text: Text
    short: Text
    fates: dict[PlayerName, Text] = {}

    def in_words(self) -> "Result":
        fates: dict[str, Text] = {name: str(fate) for name, fate in self.fates.items()}
        return Result(self.winners, str(self.text), str(self.short), fates)


class State(Struct, kw_only=True):
    """Nothing in it is shuffled ahead: draw cards when needed."""

    players: list[PlayerName]
    rules: Any
    chance: Chance
    stack: list[Step[Any, Any]] = []
    phase: str = "setup"
    turn: PlayerName = ""
    """The name of whoever's turn it is."""
    round: int = 0
    turns: int = 0
    """The turns that people have begun, by which bookkeeping is measured."""
    result: Result | None = None
    seats: list[Seat] = []
    """Those of `players`, and any that the game gives to Shambler."""
    zombie_turns: int = 0
    """The turns that the zombies have begun."""
    deeds: int = 0
    """How many have been begun."""
    closing: Literal["", "ask", "end"] = ""
    """The table has called it a night, and what is under way is being finished."""
    taught: list[str] | None = None
    """The topics that have been explained, while the table wants to be taught."""

    def new_deed(
        self, kind: str, seat: str = "", places: tuple[str, ...] = (), about: tuple[str, ...] = ()
    ) -> Deed:
        self.deeds += 1
        return Deed(self.deeds, kind, seat, places, about)

    def push(self, *steps: Step[Any, Any]) -> None:
        """These happen next, in this order."""
        self.stack.extend(reversed(steps))

    def seat(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def seat_with_id(self, seat_id: object) -> Seat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def plays(self, name: str) -> Plays:
        """Who answers to this name. The table does where it is no seat's."""
        for seat in self.seats:
            if seat.name == name:
                return seat.plays
        return "person"

    def a_person(self, *rather: str) -> str:
        """Who handles real dice and cards: the first person among these, or else any."""
        people = [seat.name for seat in self.seats if seat.plays == "person"]
        return next((name for name in (*rather, *people) if name in people), EVERYONE)


class Pause(Step[State, None], tag="Pause"):
    """Lets the table catch up with bots that have played a whole round by themselves."""

    def ask(self, state: State) -> Prompt:
        text = say("The bots are ready for round {round}.", round=state.round)
        return Notice(
            text=text, short=say("On to round {round}", round=state.round), actor=EVERYONE
        )

    def play(self, state: State, value: None, log: Log) -> None:
        pass


class Ending(Step[State, str], tag="Ending"):
    """Ends the game on its standings. `Game` plays it, as only that can work them out."""

    asks: bool
    """It shows them first, and the table may play on."""

    def play(self, state: State, value: str, log: Log) -> None:
        if value == END:
            state.push(Ending(asks=False))
