"""The machine that runs a game's stack of steps. `Contract` says what each game writes."""

import functools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from companion.kit import texts
from companion.kit.answers import checked, has_one_answer
from companion.kit.chance import Chance, mixed
from companion.kit.contract import Contract, Move
from companion.kit.corrections import read_correction
from companion.kit.errors import Refused
from companion.kit.events import (
    SHARED_EVENTS,
    Corrected,
    Event,
    Log,
    Reasoned,
    RulesChanged,
    Thrown,
)
from companion.kit.language import ENGLISH, language, say, translated
from companion.kit.ledger import Cleared
from companion.kit.orders import (
    NewScene,
    Order,
    Recheck,
    Reopened,
    carried_out,
    differing,
    kind_of,
)
from companion.kit.prompts import (
    LEAVE_TO_SHAMBLER,
    Choice,
    Notice,
    Option,
    Prompt,
    Roll,
    Value,
)
from companion.kit.seats import EVERYONE, Player, Plays, Seat, seated, with_seat
from companion.kit.setup import Setup, named, read_names, read_rules, settings_of
from companion.kit.state import END, PLAY_ON, Ending, Pause, State, Step
from companion.kit.topics import Lesson
from companion.kit.upgrades import OldStep
from companion.kit.words import Words

__all__ = ["Game"]

S = TypeVar("S", bound=State)


class Game(Contract[S]):
    """A pure state machine. Only `play`, `settle` and `let_shambler_play` change a state."""

    def __init__(
        self,
        state_type: type[S],
        steps: Iterable[type[Step[Any, Any]]],
        events: Iterable[type[Event]],
    ) -> None:
        self.steps = (*steps, Pause, Ending)
        self.events = (*SHARED_EVENTS, Order, NewScene, Recheck, Reopened, Cleared, Lesson, *events)
        stack: Any = list[functools.reduce(operator.or_, self.steps)]  # type: ignore[misc]
        stored = msgspec.defstruct(
            state_type.__name__, [("stack", stack)], bases=(state_type,), kw_only=True
        )
        log: Any = list[functools.reduce(operator.or_, self.events)]  # type: ignore[misc]
        self._states: msgspec.json.Decoder[Any] = msgspec.json.Decoder(stored)
        self._logs: msgspec.json.Decoder[Log] = msgspec.json.Decoder(log)

    # Starting

    def setup(
        self,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        seed: int = 0,
        files: Mapping[str, str] | None = None,
        colours: Sequence[str] | None = None,
        bots: Sequence[str] = (),
    ) -> Setup:
        """`bots` names those of `players` whom Shambler plays."""
        self.check_player_count(len(players))
        names = read_names(players, self.reserved_names)
        bots = [named(bot, names) for bot in bots]
        if bots and "bot" not in self.seat_kinds:
            raise Refused(say("This game has no bots. Seat people only."))
        chosen = {**(options or {}), **(self.bots_need if bots else {})}
        rules = read_rules(self.rules_type, self.presets, chosen)
        seats = self._seats(names, rules, colours, bots)
        return Setup(names, rules, mixed(seed), files or {}, seats)

    def _seats(
        self,
        names: Sequence[str],
        rules: Any,
        colours: Sequence[str] | None = None,
        bots: Sequence[str] = (),
    ) -> list[Seat]:
        seats: list[Seat] = []
        for player in self.seated(names, colours):
            plays: Plays = "bot" if player.name in bots else "person"
            seats = with_seat(seats, player.name, player.colour, plays)
        return self.all_seats(seats, rules)

    def seated(self, names: Sequence[str], colours: Sequence[str] | None) -> list[Player]:
        colours = self.colours[: len(names)] if self.fixed_seats else colours
        return seated(names, colours, self.colours)

    def check_player_count(self, count: int) -> None:
        if count not in self.player_counts:
            least, most = self.player_counts[0], self.player_counts[-1]
            about = {"game": translated(self.title), "least": least, "most": most, "count": count}
            raise Refused(say("{game} is for {least} to {most} players, not {count}.", **about))

    def start(self, setup: Setup) -> tuple[S, Log]:
        setup = replace(setup, seats=setup.seats or self._seats(setup.players, setup.rules))
        state = self.copy(self.begin(setup))
        state.seats = state.seats or list(setup.seats)
        log: Log = []
        self.settle(state, log)
        return state, log

    # Playing

    def prompt(self, state: S) -> Prompt | None:
        asked = None if state.result else self._ask(state)
        return None if asked is None else self._put(state, asked)

    def _ask(self, state: S) -> Prompt | None:
        step = state.stack[-1]
        return self._standings(state) if step == Ending(asks=True) else step.ask(state)

    def _standings(self, state: S) -> Prompt:
        ended = self.copy(state)
        self.standings(ended, [])
        assert ended.result
        return Choice(
            text=say("If you stop now: {standings}", standings=ended.result.text),
            short=say("If you stop now: {standings}", standings=ended.result.short),
            actor=EVERYONE,
            options=(
                Option(PLAY_ON, say("Play on")),
                Option(END, say("End the game"), drastic=True),
            ),
            default=PLAY_ON,
        )

    def _put(self, state: S, prompt: Prompt) -> Prompt:
        """A step's question as it is put to its seat."""
        if isinstance(state.stack[-1], Pause | Ending):
            return prompt
        if not prompt.for_shambler and state.plays(prompt.actor) != "person":
            prompt = replace(prompt, for_shambler=True)
        if isinstance(prompt, Roll) and language() != ENGLISH:
            own = replace(LEAVE_TO_SHAMBLER, label=translated(LEAVE_TO_SHAMBLER.label))
            options = (own if each == LEAVE_TO_SHAMBLER else each for each in prompt.options)
            prompt = replace(prompt, options=tuple(options))
        return self.presented(state, prompt)

    def answer(self, state: S, value: Value) -> tuple[S, Log]:
        """The next state and what happened. Raises Refused if the prompt forbids the value."""
        prompt = self.prompt(state)
        if prompt is None:
            raise Refused(say("This game is over. Undo, or start another."))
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
        """Play on in place until a person is needed or a whole round has passed without one."""
        has_people = any(seat.plays == "person" for seat in state.seats)
        last_round = state.round + has_people
        while prompt is not None and prompt.for_shambler:
            if state.round > last_round:
                state.push(Pause())
                return self.prompt(state)
            move = Move(None)
            if not isinstance(prompt, Notice):
                seen = self.copy(state)
                seen.chance = Chance(mixed(state.chance.below(2**62), "think"))
                move = self.think(seen, prompt)
            if move.reason:
                log.append(Reasoned(move.reason))
            prompt = self.play(state, prompt, move.value, log)
        return prompt

    def settle(self, state: S, log: Log) -> Prompt | None:
        """Play in place every step that asks nothing, or asks something with one answer."""
        prompt = None
        while not state.result:
            if state.closing and not self.is_under_way(state):
                state.push(*self.before_standings(state), Ending(asks=state.closing == "ask"))
                state.closing = ""
            prompt = self._ask(state)
            if prompt is not None and not has_one_answer(prompt):
                break
            value = None if prompt is None else checked(prompt, prompt.default)  # type: ignore[union-attr]
            prompt, step = None, state.stack.pop()
            if isinstance(step, Ending):
                self.standings(state, log)
            else:
                step.play(state, value, log)
        if prompt is None:
            state.stack.clear()
            return None
        return self._put(state, prompt)

    def correct(self, state: S, patch: object) -> tuple[S, Log]:
        """The state with the parts of `board` that `patch` names set, and what followed."""
        if state.result:
            raise Refused(say("This game is over. Undo its last step, then correct the board."))
        board = msgspec.json.decode(msgspec.json.encode(self.board(state)))
        changes = read_correction(patch, board, self.fixes(state))
        state = self.copy(state)
        before, log = self.pieces(state), Log()
        self.set_board(state, {fix.path: value for fix, value in changes}, log)
        values = [(fix.path, value) for fix, value in changes]
        log.insert(0, Corrected(values=values, places=differing(before, self.pieces(state))))
        self.settle(state, log)
        if problems := self.problems(state):
            raise Refused(
                say(
                    "That board is impossible: {problem}. Correct that part too.",
                    problem=problems[0],
                )
            )
        return state, log

    # The real board

    def unordered(self, before: S | None, after: S, log: Log) -> list[tuple[str, str]]:
        """Each place and piece that changed with no order. `before` is None for a new game."""
        orders = (event for event in log if isinstance(event, Order))
        ordered = carried_out(self.pieces(before) if before else {}, orders)
        pieces = self.pieces(after)
        corrected = [p for event in log if isinstance(event, Corrected) for p in event.places]
        found = []
        for place in differing(ordered, pieces):
            unknown = self.uncounted(after, place) + (
                self.uncounted(before, place) if before else ()
            )
            had, has = ordered.get(place, {}), pieces.get(place, {})
            found += [
                (place, piece)
                for piece in had | has
                if had.get(piece) != has.get(piece) and kind_of(piece) not in unknown
                if place not in corrected
            ]
        return found

    # Words and storage

    def say(self, event: Event) -> Words:
        if isinstance(event, RulesChanged) and event.options:
            return texts.rules_changed(texts.new_rules(settings_of(self.rules_type), event.options))
        return texts.shared_words(event, self.side_name, self.place_name) or self.words(event)

    def load(self, stored: bytes) -> S:
        """The state that `msgspec.json.encode` stored."""
        state: S = self._states.decode(stored)
        return state

    def upgraded(
        self, version: int, state: bytes, events: bytes, colours: Sequence[str] | None = None
    ) -> tuple[bytes, bytes]:
        """A step's state and events from an older format, as today's would store them.

        Format 1 kept the players' `colours` apart from the state.
        """
        step = OldStep(version, msgspec.json.decode(state), msgspec.json.decode(events))
        if version == 1:
            self.check_player_count(len(step.state["players"]))
            players = self.seated(step.state["players"], colours)
            step.state["seats"] = [
                {"id": str(n), "name": player.name, "colour": player.colour, "plays": "person"}
                for n, player in enumerate(players, 1)
            ]
        self.upgrade_step(step)
        step.turn_checklist_into_events()
        encode = msgspec.json.encode
        return encode(self.load(encode(step.state))), encode(self.load_events(encode(step.events)))

    def load_events(self, stored: bytes) -> Log:
        return self._logs.decode(stored)

    def copy(self, state: S) -> S:
        return self.load(msgspec.json.encode(state))
