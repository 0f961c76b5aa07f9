"""The cards, as every mode's board shows, corrects and checks them."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from companion.kit.checklist import take_off_put_on
from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import Fix
from companion.kit.prompts import Change, Item
from companion.kit.words import counted, listed, quoted
from companion.pvz.card_file import MOST_ENTRIES
from companion.pvz.cards import (
    EFFECTS,
    HIGHEST_FACE,
    MOST_DICE,
    OCCASIONS,
    WHICH_DIE,
    WHOSE,
    Card,
    power_of,
)
from companion.pvz.factions import FACTIONS, GNOMES, PLANTS, ZOMBIES
from companion.pvz.state import BOT_CARDS, PvzState
from companion.pvz.steps.hand import MOST_IN_HAND, deck_of

HANDS = {ZOMBIES: "shambler", PLANTS: "shambler_plants"}
"""Where `board["cards"]` has the hand of a bot in each seat."""


def _kinds(state: PvzState, faction: str) -> dict[str, Card]:
    """What a bot in this seat may hold. The brackets keep a card's own name from clashing."""
    deck = deck_of(state, faction) if state.is_shambler(faction) else []
    return {card.name or f"({counted(card.coins, 'coin')})": card for card in deck}


def cards_board(state: PvzState) -> dict[str, Any]:
    """For `board["cards"]`."""
    board: dict[str, Any] = {
        "in_play": [
            {"faction": card.faction, "name": card.name or card.note, "power": power_of(card)}
            for card in state.in_play
        ]
    }
    for faction, key in HANDS.items():
        if faction == ZOMBIES or state.is_shambler(faction):
            kinds = _kinds(state, faction).items()
            board[key] = {kind: state.shambler_hand.count(card) for kind, card in kinds}
    return board


def cards_fixes(state: PvzState) -> list[Fix]:
    def hold(card: Card, count: int) -> None:
        others = [held for held in state.shambler_hand if held != card]
        state.shambler_hand = others + [card] * count

    return [
        Fix(
            ("cards", key, kind),
            f"{BOT_CARDS}: {faction}",
            kind,
            "In hand",
            state.shambler_hand.count(card),
            max=MOST_IN_HAND,
            place="",
        ).sets(partial(hold, card))
        for faction, key in HANDS.items()
        for kind, card in _kinds(state, faction).items()
    ]


def units_line(change: Change, group: str) -> Item:
    """For a place whose keys are the plural names of its pieces, such as "plants"."""
    before, after = (
        {("", kind.removesuffix("s"), kind): int(count) for kind, count in standing.items()}
        for standing in (change.before, change.after)
    )
    left = listed([counted(count, one) for (_, one, _), count in after.items()]) or "empty"
    text = f"{change.place}: {take_off_put_on(before, after)}"
    return Item(text, group, places=(change.place,), short=f"{change.place}: {left}")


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
        if hand.side not in (*FACTIONS, GNOMES) or len(hand.faces) > MOST_DICE or not faces_fit:
            yield "those dice cannot have been thrown"
    for step in state.stack:
        yield from _step_problems(step, places)


def _is_sound(card: Card) -> bool:
    size = abs(card.amount) if card.effect in ("bonus", "dice") else card.amount
    return (
        card.faction in FACTIONS
        and card.effect in EFFECTS
        and card.when in OCCASIONS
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
