"""The base of all three modes. It puts "Play a card" on prompts that are asked anyway."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from companion.kit.contract import OwnerFile
from companion.kit.events import Event, Learned, Log
from companion.kit.game import Game
from companion.kit.news import News
from companion.kit.prompts import Choice, Item, Prompt, Roll, Value
from companion.kit.seats import Seat, rename_in, with_seat
from companion.kit.setup import SHAMBLER
from companion.kit.state import Step
from companion.kit.words import Words
from companion.pvz.board import shared_problems
from companion.pvz.card_file import CARD_FILE
from companion.pvz.events import CARD_EVENTS, CardLearned, card_news, card_words
from companion.pvz.factions import CREDIT, FACTIONS, GNOMES, ZOMBIES
from companion.pvz.state import CardStep, PvzState
from companion.pvz.steps.dice_cards import PickDie, PickRerolls, ThrowAgain, TurnDie
from companion.pvz.steps.hand import DrawForShambler, ShowHand
from companion.pvz.steps.naming import files_with
from companion.pvz.steps.play_card import PLAY_A_CARD, PickCard, PickMoment, card_option
from companion.pvz.steps.throw import Throw
from companion.pvz.steps.unit_cards import PickSource, PickTarget, PickUnits, ShamblerPlaysCards

P = TypeVar("P", bound=PvzState)

CARD_STEPS: tuple[type[Step[Any, Any]], ...] = (
    PickCard,
    PickMoment,
    PickDie,
    TurnDie,
    PickRerolls,
    ThrowAgain,
    PickSource,
    PickTarget,
    PickUnits,
    DrawForShambler,
    ShowHand,
    ShamblerPlaysCards,
)


class PvzGame(Game[P]):
    """The last throw stays open to cards until a person passes up "Play a card"."""

    credit = CREDIT
    player_counts = range(1, 3)
    colours = FACTIONS
    fixed_seats = True
    files: ClassVar[tuple[OwnerFile, ...]] = (CARD_FILE,)
    seat_kinds = ("person", "bot", "nobody")
    unnamed_sides = (GNOMES,)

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

    def pending_moves(self, state: P, stored: dict[str, Any]) -> list[Item]:
        """What a format-1 state had yet to tell the table of the mode's own board."""
        raise NotImplementedError

    def player_changed(self, state: P, faction: str, log: Log) -> None:
        """A person, a bot or nobody has taken over. A bot's old hand is still there."""
        raise NotImplementedError

    # Cards

    def presented(self, state: P, prompt: Prompt) -> Prompt:
        """The option is added only to a prompt with two answers, so it adds no question."""
        if isinstance(prompt, Choice | Roll) and _offers_a_card(state, prompt):
            return replace(prompt, options=(*prompt.options, card_option(state)))
        return prompt

    def checklist_waits(self, state: P) -> bool:
        return isinstance(state.stack[-1], CardStep)

    def play(self, state: P, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        offers_a_card = _offers_a_card(state, prompt)
        if offers_a_card and value == PLAY_A_CARD.id:
            # The checklist stays to be done, since the card may take the last throw back.
            state.push(PickCard(prompt.actor))
            return self.settle(state, log)
        if offers_a_card or prompt.checklist:
            state.last_throw = None
        return super().play(state, prompt, value, log)

    def correct(self, state: P, patch: object) -> tuple[P, Log]:
        """Going back to the last throw would lose the correction, so that throw is closed."""
        return super().correct(replace(state, last_throw=None), patch)

    def learned(self, state: P, event: Learned, files: Mapping[str, str]) -> Mapping[str, str]:
        return files_with(event.card, files) if isinstance(event, CardLearned) else {}

    def say(self, event: Event) -> Words:
        return card_words(event) or super().say(event)

    def news(self, event: Event) -> News:
        return card_news(event) or super().news(event)

    # Seats

    def all_seats(self, seats: list[Seat], rules: Any) -> list[Seat]:
        """With no second name, Shambler plays the Zombies."""
        return seats if seats[1:] else with_seat(seats, SHAMBLER, ZOMBIES, "bot")

    def seat_changed(self, state: P, before: Seat | None, after: Seat, log: Log) -> None:
        assert before is not None
        if before.plays == after.plays:
            state.revise_last_throw(lambda then: rename_in(then, before.name, after.name))
            return
        state.last_throw = None
        faction = FACTIONS[state.seats.index(after)]
        state.stack = [step for step in state.stack if not isinstance(step, PickCard | PickMoment)]
        if after.plays == "nobody" and state.turn == after.name and state.phase != "setup":
            state.drop_turn()
        self.player_changed(state, faction, log)
        if before.plays == "bot" and state.hand_of(faction):
            state.shambler_hand = [card for card in state.shambler_hand if card.faction != faction]
            if after.plays == "person":
                state.add_card_task(faction, "pick up the bot's cards")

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

    def upgrade(self, state: P, stored: dict[str, Any]) -> None:
        chores = msgspec.convert(stored.get("chores", []), list[Item])
        state.to_do.tasks = self.pending_moves(state, stored) + chores
        state.shambler_used = {f"{ZOMBIES}: {name}": n for name, n in state.shambler_used.items()}
        state.revise_last_throw(lambda then: self.upgrade(then, stored["last_throw"]["before"]))


def _offers_a_card(state: PvzState, prompt: Prompt) -> bool:
    return (
        isinstance(prompt, Choice | Roll)
        and not prompt.for_shambler
        and not isinstance(state.stack[-1], CardStep)
        and state.allows_cards()
    )
