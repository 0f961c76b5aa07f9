"""The cards, as every mode's board shows them, and the checks of a stored state."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from companion.kit.combat import MOST_UNITS
from companion.kit.words import quoted
from companion.pvz.card_file import MOST_ENTRIES
from companion.pvz.cards import (
    EFFECTS,
    HIGHEST_FACE,
    MOST_DICE,
    MOST_IN_HAND,
    WHEN,
    WHICH_DIE,
    WHOSE,
    Card,
)
from companion.pvz.factions import FACTIONS, PLANTS, SIDES, ZOMBIES
from companion.pvz.state import PvzState
from companion.pvz.texts import names

HANDS = {ZOMBIES: "shambler", PLANTS: "shambler_plants"}
"""Where `board["cards"]` has the hand of a bot in each seat."""
UNNAMED = {1: "(1 coin)", 2: "(2 coins)"}
"""The brackets keep a card's own name from clashing."""


def kinds_of_card(state: PvzState, faction: str) -> dict[str, Card]:
    """What a bot in this seat may hold, by its key in the board."""
    deck = state.deck_of(faction) if state.is_shambler(faction) else []
    return {card.name or UNNAMED[card.coins]: card for card in deck}


def cards_board(state: PvzState) -> dict[str, Any]:
    """For `board["cards"]`."""
    board: dict[str, Any] = {
        "in_play": [
            {"faction": card.faction, "name": names.label(card), "power": names.power(card)}
            for card in state.in_play
        ]
    }
    for faction, key in HANDS.items():
        if faction == ZOMBIES or state.is_shambler(faction):
            kinds = kinds_of_card(state, faction).items()
            board[key] = {kind: state.shambler_hand.count(card) for kind, card in kinds}
    return board


def shared_problems(state: PvzState, places: Collection[str]) -> Iterator[str]:
    """What only a damaged or forged file could hold. `places` is all that a step may name."""
    if len(state.seats) != len(FACTIONS):
        yield "there must be two seats"
    for cards in state.cards, state.in_play, state.used_up, state.shambler_hand:
        if len(cards) > MOST_ENTRIES * MOST_IN_HAND or len(state.cards) > MOST_ENTRIES:
            yield "there are too many cards"
        yield from (f"{quoted(card.name)} is no card" for card in cards if not _is_sound(card))
    for hand in (*state.dice, *(state.last_throw.dice if state.last_throw else ())):
        faces_fit = all(1 <= face <= HIGHEST_FACE for face in hand.faces)
        if hand.side not in SIDES or len(hand.faces) > MOST_DICE or not faces_fit:
            yield "those dice cannot have been thrown"
    for step in state.stack:
        yield from _step_problems(step, places)


def _is_sound(card: Card) -> bool:
    size = abs(card.amount) if card.effect in ("bonus", "dice") else card.amount
    return (
        card.faction in FACTIONS
        and card.effect in EFFECTS
        and card.when in WHEN
        and card.whose in WHOSE
        and card.die in WHICH_DIE
        and 0 <= card.coins <= 2
        and card.cost >= 0
        and 0 < size <= MOST_UNITS
    )


def _step_problems(step: Struct, places: Collection[str]) -> Iterator[str]:
    for field, value in asdict(step).items():
        if field in ("source", "target", "place") and value and value not in places:
            yield f"there is no place called {quoted(value)}"
        elif field == "faction" and value not in FACTIONS:
            yield f"there is no faction called {quoted(value)}"
        elif field == "card" and not _is_sound(value):
            yield f"{quoted(value.name)} is no card"
        elif field == "battle":
            yield from _step_problems(value, places)
