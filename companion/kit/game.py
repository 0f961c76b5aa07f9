"""The contract that every game keeps, and the machine that runs its stack of steps."""

import functools
import operator
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Struct

from companion.kit.answers import checked, has_one_answer
from companion.kit.chance import Chance, mixed
from companion.kit.corrections import Fix, read_correction
from companion.kit.errors import Refused
from companion.kit.events import (
    SHARED_EVENTS,
    Corrected,
    Event,
    Log,
    Reasoned,
    Thrown,
    shared_words,
)
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Item, Prompt, Roll, Value
from companion.kit.setup import SHAMBLER, Plain, Preset, Setup, read_names, read_rules
from companion.kit.words import Words, span


class Step(Struct, tag=True, tag_field="step"):
    """Something still to happen. Its class name is its tag in saved games: never rename one.

    A step is taken off the stack before it is played, and pushes whatever follows from it,
    itself included. A correction can change the board under any step.
    """

    def ask(self, state: Any) -> Prompt | None:
        """What it needs to know, or None to be played at once. It changes nothing."""
        return None

    def play(self, state: Any, value: Value, log: Log) -> None:
        """Take a legal answer to `ask`, or None if that asked nothing."""
        raise NotImplementedError


class Result(Struct, frozen=True):
    winners: list[str]
    text: str
    short: str
    fates: dict[str, str] = {}


class State(Struct, kw_only=True):
    """What every game's state holds. Nothing in it is shuffled ahead: draw cards when needed."""

    players: list[str]
    rules: Any
    chance: Chance
    stack: list[Step] = []
    phase: str = "setup"
    turn: str = ""
    """The name of whoever's turn it is."""
    round: int = 0
    turns: int = 0
    """The turns that people have begun, by which bookkeeping is measured."""
    result: Result | None = None

    def push(self, *steps: Step) -> None:
        """These happen next, in this order."""
        self.stack.extend(reversed(steps))


S = TypeVar("S", bound=State)


class Move(NamedTuple):
    value: Value
    reason: str = ""


class StandIn(Protocol):
    """Stands in for the people at a table, with their real dice, cards and board."""

    def answer(self, state: Any, prompt: Prompt) -> Value: ...

    def observe(self, state: Any, events: Log) -> None:
        """Hear all that has happened since the last answer, or since the start."""


class OwnerFile(NamedTuple):
    """A readable file that the owner may enter once: a board, a map, a list of cards."""

    name: str
    """Its file name, such as "plague-board.toml"."""
    label: str
    check: Callable[[str], object]
    """Raises Refused, with the place of the mistake."""
    example: Callable[[], str]
    page: str = ""
    """The path of a page that edits it, if there is one."""


class Game(ABC, Generic[S]):
    """A pure state machine. Only `play` and `let_shambler_play` change the state given."""

    id: ClassVar[str]
    title: ClassVar[str]
    short_title: ClassVar[str]
    """At most 20 characters."""
    credit: ClassVar[str]
    drawing: ClassVar[str]
    """The script in web/static/boards/ that draws `board`."""
    player_counts: ClassVar[range]
    usual_players: ClassVar[int] = 2
    colours: ClassVar[tuple[str, ...]] = ("Red", "Blue", "Green", "Yellow", "Black", "Pink")
    """In order of seating. They serve as names where nobody types any."""
    fixed_seats: ClassVar[bool] = False
    """Whether the first player always takes the first of `colours`, and so on."""
    reserved_names: ClassVar[tuple[str, ...]] = ()
    rules_type: ClassVar[type[Struct]]
    """A frozen struct, each of whose fields is annotated with a `Rule` and has a default."""
    presets: ClassVar[tuple[Preset, ...]] = ()
    files: ClassVar[tuple[OwnerFile, ...]] = ()
    pages: ClassVar[tuple[str, ...]] = ()
    """The modules of `web` whose `routes(table)` serve the game's own pages."""
    bots: ClassVar[tuple[str, ...]]
    """The styles that `stand_in` can play, the default first."""
    round_limit: ClassVar[int] = 100
    """Where a simulation gives up."""

    def __init__(
        self, state_type: type[S], steps: Iterable[type[Step]], events: Iterable[type[Event]]
    ) -> None:
        self.steps = tuple(steps)
        self.events = (*SHARED_EVENTS, *events)
        stack: Any = list[functools.reduce(operator.or_, self.steps)]  # type: ignore[misc]
        stored = msgspec.defstruct(
            state_type.__name__, [("stack", stack)], bases=(state_type,), kw_only=True
        )
        log: Any = list[functools.reduce(operator.or_, self.events)]  # type: ignore[misc]
        self._states: msgspec.json.Decoder[Any] = msgspec.json.Decoder(stored)
        self._logs: msgspec.json.Decoder[Log] = msgspec.json.Decoder(log)

    # What each game writes.

    @abstractmethod
    def begin(self, setup: Setup) -> S:
        """The state before anything has happened, with its first steps on the stack."""

    @abstractmethod
    def board(self, state: S) -> dict[str, Any]:
        """All that anybody may see, as JSON would hold it."""

    @abstractmethod
    def words(self, event: Event) -> Words:
        """The words for each of the game's own events."""

    @abstractmethod
    def reminder(self, state: S) -> str:
        """The rules of this phase, under this game's options, in a few sentences."""

    @abstractmethod
    def fixes(self, state: S) -> list[Fix]:
        """Every part of `board` that a correction can set."""

    @abstractmethod
    def set_board(self, state: S, changes: Mapping[tuple[str, ...], Plain], log: Log) -> None:
        """Set these fixes, by path, each within its range. Raise Refused if they clash."""

    @abstractmethod
    def problems(self, state: S) -> list[str]:
        """The board's invariants that do not hold. Tests, imports and corrections check them."""

    @abstractmethod
    def strength(self, state: S) -> dict[str, int]:
        """Each side's pieces, where known, for the chart at the end."""

    @abstractmethod
    def stand_in(self, setup: Setup, bots: Sequence[str], rng: random.Random) -> StandIn:
        """A table of bots for one game, with a style for each player."""

    def think(self, state: S, prompt: Prompt) -> Move:
        """Shambler's answer to a prompt marked `for_shambler`, on a fixed budget of work.

        The state is a copy with another seed, so it is free to change and foretells nothing.
        """
        raise NotImplementedError

    def forecast(self, state: S) -> list[Item]:
        """What the zombies would do if their turn came now. It gives away no tie-break."""
        return []

    def presented(self, state: S, prompt: Prompt) -> Prompt:
        """A prompt that will be asked, with whatever rides on any: a checklist, a rare action."""
        return prompt

    # What the table, the tests and the simulator call.

    def setup(
        self,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        seed: int = 0,
        files: Mapping[str, str] | None = None,
    ) -> Setup:
        self.check_player_count(len(players))
        names = read_names(players, (SHAMBLER, *self.reserved_names))
        rules = read_rules(self.rules_type, self.presets, options or {})
        return Setup(names, rules, mixed(seed), files or {})

    def check_player_count(self, count: int) -> None:
        if count not in self.player_counts:
            allowed = span(self.player_counts[0], self.player_counts[-1])
            raise Refused(f"{self.title} is for {allowed} players, not {count}.")

    def start(self, setup: Setup) -> tuple[S, Log]:
        state = self.copy(self.begin(setup))
        log: Log = []
        self.settle(state, log)
        return state, log

    def prompt(self, state: S) -> Prompt | None:
        asked = None if state.result else state.stack[-1].ask(state)
        return None if asked is None else self.presented(state, asked)

    def answer(self, state: S, value: Value) -> tuple[S, Log]:
        """The next state and what happened. Raises Refused if the prompt forbids the value."""
        prompt = self.prompt(state)
        if prompt is None:
            raise Refused("This game is over. Undo, or start another.")
        state = self.copy(state)
        log: Log = []
        self.play(state, prompt, value, log)
        return state, log

    def play(self, state: S, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        """Answer the state's prompt in place, and return the next one."""
        value = checked(prompt, value)
        if isinstance(prompt, Roll):
            by_shambler = value == LEAVE_TO_SHAMBLER.id
            if by_shambler:
                value = [state.chance.dice(dice.max) for dice in prompt.dice]
            if isinstance(value, list):
                log.append(Thrown([dice.side for dice in prompt.dice], value, by_shambler))
        state.stack.pop().play(state, value, log)
        return self.settle(state, log)

    def let_shambler_play(self, state: S, prompt: Prompt | None, log: Log) -> Prompt | None:
        """Play on in place until a person is needed, and return their prompt."""
        while prompt is not None and prompt.for_shambler:
            seen = self.copy(state)
            seen.chance = Chance(mixed(state.chance.below(2**62), "think"))
            move = self.think(seen, prompt)
            if move.reason:
                log.append(Reasoned(move.reason))
            prompt = self.play(state, prompt, move.value, log)
        return prompt

    def settle(self, state: S, log: Log) -> Prompt | None:
        """Play in place every step that asks nothing, or asks something with one answer."""
        while state.result is None:
            prompt = state.stack[-1].ask(state)
            value = None
            if prompt is not None:
                if not has_one_answer(prompt):
                    return self.presented(state, prompt)
                value = checked(prompt, prompt.default)  # type: ignore[union-attr]
            state.stack.pop().play(state, value, log)
        state.stack.clear()
        return None

    def correct(self, state: S, patch: object) -> tuple[S, Log]:
        """The state with the parts of `board` that `patch` names set, and what followed."""
        if state.result:
            raise Refused("This game is over. Undo its last step, then correct the board.")
        board = msgspec.json.decode(msgspec.json.encode(self.board(state)))
        changes = read_correction(patch, board, self.fixes(state))
        state = self.copy(state)
        log: Log = [Corrected([fix.described(value) for fix, value in changes] or ["nothing"])]
        self.set_board(state, {fix.path: value for fix, value in changes}, log)
        self.settle(state, log)
        if problems := self.problems(state):
            raise Refused(f"That board is impossible: {problems[0]}. Correct that part too.")
        return state, log

    def say(self, event: Event) -> Words:
        return shared_words(event) or self.words(event)

    def load(self, stored: bytes) -> S:
        """The state that `msgspec.json.encode` stored."""
        state: S = self._states.decode(stored)
        return state

    def load_events(self, stored: bytes) -> Log:
        return self._logs.decode(stored)

    def copy(self, state: S) -> S:
        return self.load(msgspec.json.encode(state))
