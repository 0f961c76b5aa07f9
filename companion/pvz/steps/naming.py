"""Naming a card in the middle of a game."""

from collections.abc import Mapping
from typing import Any

from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.state import State
from companion.pvz.card_file import NAME, entered_cards, read_cards, written
from companion.pvz.cards import Card
from companion.pvz.events import CardLearned
from companion.pvz.state import PvzState
from companion.pvz.steps.hand import DrawForShambler, deck_of
from companion.pvz.steps.play_card import PickCard, offers


def learn_card(card: Card, game: Game[Any], state: State) -> tuple[State, Log]:
    """The game knows this card from now on. If it was asking for one, this is the answer."""
    if not isinstance(state, PvzState) or state.result:
        raise Refused("No game of Plants vs. Zombies is in play. Enter the card for the next one.")
    learned: PvzState = game.copy(state)
    learned.cards = read_cards(written([*state.cards, card]))
    card = next(each for each in learned.cards if each not in state.cards)
    log: Log = [CardLearned(card)]
    prompt, answer = game.prompt(learned), _answer_with(learned, card)
    if prompt and answer:
        game.play(learned, prompt, answer, log)
    return learned, log


def _answer_with(state: PvzState, card: Card) -> str | None:
    step = state.stack[-1]
    if isinstance(step, PickCard):
        return next((key for key, (_, each) in offers(state).items() if each == card), None)
    if isinstance(step, DrawForShambler) and card in (deck := deck_of(state, step.faction)):
        return f"card-{deck.index(card)}"
    return None


def files_with(card: Card, files: Mapping[str, str]) -> dict[str, str]:
    """The owner's cards with this one, in place of any of its name."""
    others = [each for each in entered_cards(files) if each.key.casefold() != card.key.casefold()]
    return {NAME: written([*others, card])}
