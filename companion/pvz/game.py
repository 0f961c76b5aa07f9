"""The base of all three modes. It puts "Play a card" on prompts that are asked anyway."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from companion.kit.contract import Again, OwnerFile, Packing
from companion.kit.events import Event, Learned, Log
from companion.kit.game import Game
from companion.kit.language import translated
from companion.kit.news import News
from companion.kit.orders import Check, Deed, Order
from companion.kit.prompts import Choice, Item, Prompt, Roll, Value
from companion.kit.seats import Seat, rename_in
from companion.kit.state import Step
from companion.kit.words import Words
from companion.pvz import orders as real_board
from companion.pvz import seats as seating
from companion.pvz.board import shared_problems
from companion.pvz.card_file import CARD_FILE
from companion.pvz.events import CARD_EVENTS, CardLearned
from companion.pvz.factions import FACTIONS, GNOMES, SIDES
from companion.pvz.state import CardStep, PvzState
from companion.pvz.steps import dice_cards, hand, play_card, unit_cards
from companion.pvz.steps.naming import files_with
from companion.pvz.steps.throw import Throw
from companion.pvz.texts import lines, names, news
from companion.pvz.texts.questions import PLAY_A_CARD

P = TypeVar("P", bound=PvzState)

CARD_STEPS: tuple[type[Step[Any, Any]], ...] = (
    play_card.PickCard,
    play_card.PickMoment,
    dice_cards.PickDie,
    dice_cards.TurnDie,
    dice_cards.PickRerolls,
    dice_cards.ThrowAgain,
    unit_cards.PickSource,
    unit_cards.PickTarget,
    unit_cards.PickUnits,
    unit_cards.ShamblerPlaysCards,
    hand.DrawForShambler,
    hand.ShowHand,
)


class PvzGame(Game[P]):
    """The last throw stays open to cards until a person answers a question about something else."""

    family = names.FAMILY
    credit = names.CREDIT
    player_counts = range(1, 3)
    colours = FACTIONS
    fixed_seats = True
    files: ClassVar[tuple[OwnerFile, ...]] = (CARD_FILE,)
    seat_kinds = ("person", "bot", "nobody")
    unnamed_sides = (GNOMES,)
    part_of_a_throw: ClassVar[tuple[type[Step[Any, Any]], ...]] = (CardStep,)
    """The steps whose answers leave the last throw open."""

    def __init__(
        self,
        state_type: type[P],
        steps: Iterable[type[Step[Any, Any]]],
        events: Iterable[type[Event]],
    ) -> None:
        super().__init__(state_type, (*CARD_STEPS, *steps), (*CARD_EVENTS, *events))

    # What each mode writes

    def board_problems(self, state: P) -> Iterator[str]:
        """The mode's own part of `problems`."""
        raise NotImplementedError

    def player_changed(self, state: P, faction: str, log: Log) -> None:
        """A person, a bot or nobody has seats over. A bot's old hand is still there."""
        raise NotImplementedError

    # Cards

    def presented(self, state: P, prompt: Prompt) -> Prompt:
        """The option is added only to a prompt with two answers, so it adds no question."""
        is_open = not (prompt.for_shambler or isinstance(state.stack[-1], CardStep))
        if isinstance(prompt, Choice | Roll) and is_open and state.allows_cards():
            return replace(prompt, options=(*prompt.options, play_card.card_option(state)))
        return prompt

    def play(self, state: P, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        offered = prompt.options if isinstance(prompt, Choice | Roll) else ()
        if value == PLAY_A_CARD.id and any(option.id == value for option in offered):
            state.push(play_card.PickCard(prompt.actor))
            return self.settle(state, log)
        if not (prompt.for_shambler or isinstance(state.stack[-1], self.part_of_a_throw)):
            state.last_throw = None
        return super().play(state, prompt, value, log)

    def correct(self, state: P, patch: object) -> tuple[P, Log]:
        """Going back to the last throw would lose the correction, so that throw is closed."""
        return super().correct(replace(state, last_throw=None), patch)

    def learned(self, state: P, event: Learned, files: Mapping[str, str]) -> Mapping[str, str]:
        return files_with(event, files) if isinstance(event, CardLearned) else {}

    def side_name(self, side: str) -> str:
        return translated(side) if side in SIDES else super().side_name(side)

    def say(self, event: Event) -> Words:
        return news.words(event) or super().say(event)

    def news(self, event: Event) -> News:
        return news.news(event) or super().news(event)

    # The real board

    def uncounted(self, state: P, place: str) -> tuple[str, ...]:
        return real_board.uncounted_cards(state, place)

    def check_lines(self, state: P, checks: Sequence[Check]) -> list[Item]:
        return real_board.check_lines(state, checks)

    def deed_line(self, state: P, deed: Deed, orders: Sequence[Order]) -> Item:
        return real_board.deed_line(state, deed, orders)

    def packing(self, state: P) -> Packing:
        return Packing(lines.whole_board())

    # Seats, and an early end

    def all_seats(self, seats: list[Seat], rules: Any) -> list[Seat]:
        return seating.with_shambler(seats)

    def seat_changed(self, state: P, before: Seat | None, after: Seat, log: Log) -> None:
        assert before is not None
        if before.plays == after.plays:
            state.revise_last_throw(lambda then: rename_in(then, before.name, after.name))
            return
        faction = FACTIONS[state.seats.index(after)]
        seating.interrupt(state, after)
        self.player_changed(state, faction, log)
        if before.plays == "bot":
            seating.give_up_hand(state, faction, log)

    def again(self, state: P) -> Again:
        return Again(seating.for_another_game(state), asdict(state.rules))

    def is_under_way(self, state: P) -> bool:
        """A card is played out, and a bot finishes its turn against a person."""
        is_bots_turn = state.plays(state.turn) == "bot" and bool(state.people())
        is_in_a_throw = state.dice or isinstance(state.stack[-1], self.part_of_a_throw)
        return state.phase != "setup" and bool(is_in_a_throw or is_bots_turn)

    # Stored games

    def problems(self, state: P) -> list[str]:
        problems = list(self.board_problems(state))
        if not problems:
            problems += shared_problems(state, {force.place for force in state.forces()})
        if not problems and state.last_throw:
            try:
                before = state.as_before_throw()
            except msgspec.MsgspecError:
                return ["the last throw cannot be read"]
            if before.last_throw or not (before.stack and isinstance(before.stack[-1], Throw)):
                return ["the last throw is not a throw"]
            return self.problems(before)
        return problems
