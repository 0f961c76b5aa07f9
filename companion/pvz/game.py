"""The base of all three modes. It puts "Play a card" on prompts that are asked anyway."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace

from companion.kit.corrections import Fix
from companion.kit.events import Event, Log
from companion.kit.game import Game, OwnerFile, Step
from companion.kit.prompts import Choice, Prompt, Roll, Value
from companion.kit.setup import Plain
from companion.kit.words import Words, counted
from companion.pvz.card_file import CARD_FILE
from companion.pvz.cards import Card, power_of
from companion.pvz.dice_cards import PickDie, PickRerolls, ThrowAgain, TurnDie
from companion.pvz.events import CARD_EVENTS, card_words
from companion.pvz.factions import CREDIT, FACTIONS, ZOMBIES
from companion.pvz.hand import MOST_IN_HAND, DrawForShambler, zombie_deck
from companion.pvz.menu import PLAY_A_CARD, PickCard, PickMoment, card_option
from companion.pvz.state import CHORES, PvzState
from companion.pvz.unit_cards import PickSource, PickTarget, PickUnits, ShamblerPlaysCards

P = TypeVar("P", bound=PvzState)

MID_CARD = (
    PickCard,
    PickMoment,
    PickDie,
    TurnDie,
    PickRerolls,
    ThrowAgain,
    PickSource,
    PickTarget,
    PickUnits,
)
"""The steps that come between choosing "Play a card" and the card's effect."""


class PvzGame(Game[P]):
    """The last throw stays open to cards until a person passes up "Play a card"."""

    credit = CREDIT
    player_counts = range(1, 3)
    colours = FACTIONS
    fixed_seats = True
    files: ClassVar[tuple[OwnerFile, ...]] = (CARD_FILE,)
    pages: ClassVar[tuple[str, ...]] = ("cards",)

    def __init__(
        self,
        state_type: type[P],
        steps: Iterable[type[Step[Any, Any]]],
        events: Iterable[type[Event]],
    ) -> None:
        shared = (*MID_CARD, DrawForShambler, ShamblerPlaysCards)
        super().__init__(state_type, (*shared, *steps), (*CARD_EVENTS, *events))

    def presented(self, state: P, prompt: Prompt) -> Prompt:
        return _with_cards(state, prompt)

    def play(self, state: P, prompt: Prompt, value: Value, log: Log) -> Prompt | None:
        if prompt.for_shambler or isinstance(state.stack[-1], PickCard | PickMoment):
            return super().play(state, prompt, value, log)
        if _offers_a_card(state, prompt):
            if value == PLAY_A_CARD.id:
                state.push(PickCard(prompt.actor))
                return self.settle(state, log)
            state.last_throw = None
        elif state.last_throw and state.shamblers_moves():
            state.last_throw = None  # Its sequel has been carried out on the real board.
        if not isinstance(state.stack[-1], MID_CARD):
            state.chores = []
        state.mark_done()
        return super().play(state, prompt, value, log)

    def correct(self, state: P, patch: object) -> tuple[P, Log]:
        """Going back to the last throw would lose the correction, so that throw is closed."""
        return super().correct(replace(state, last_throw=None), patch)

    def say(self, event: Event) -> Words:
        return card_words(event) or super().say(event)


def _offers_a_card(state: PvzState, prompt: Prompt) -> bool:
    return (
        isinstance(prompt, Choice | Roll)
        and not isinstance(state.stack[-1], MID_CARD)
        and state.allows_cards()
    )


def _with_cards(state: PvzState, prompt: Prompt) -> Prompt:
    """It is added only once the prompt is known to have two answers, so it adds no question."""
    if prompt.for_shambler or isinstance(state.stack[-1], PickCard | PickMoment):
        return prompt
    chores = [] if isinstance(state.stack[-1], MID_CARD) else state.chores
    if to_do := state.shamblers_moves() + chores:
        prompt = replace(prompt, checklist=(*to_do, *prompt.checklist))
    if isinstance(prompt, Choice | Roll) and _offers_a_card(state, prompt):
        return replace(prompt, options=(*prompt.options, card_option(state)))
    return prompt


def _kind_of(card: Card) -> str:
    """Its key in the board. The brackets keep a card's own name from clashing."""
    return card.name or f"({counted(card.coins, 'coin')})"


def cards_board(state: PvzState) -> dict[str, Any]:
    """For `board["cards"]`."""
    deck = zombie_deck(state) if state.is_shambler(ZOMBIES) else []
    return {
        "in_play": [
            {"faction": card.faction, "name": card.name or card.note, "power": power_of(card)}
            for card in state.in_play
        ],
        "shambler": {_kind_of(card): state.shambler_hand.count(card) for card in deck},
    }


def cards_fixes(state: PvzState) -> list[Fix]:
    return [
        Fix(("cards", "shambler", kind), CHORES, kind, "In hand", count, max=MOST_IN_HAND)
        for kind, count in cards_board(state)["shambler"].items()
    ]


def set_cards(state: PvzState, changes: Mapping[tuple[str, ...], Plain]) -> None:
    """Make those of the changes that `cards_fixes` offered."""
    for card in zombie_deck(state):
        count = changes.get(("cards", "shambler", _kind_of(card)))
        if isinstance(count, int):
            others = [held for held in state.shambler_hand if held != card]
            state.shambler_hand = others + [card] * count
