"""Shambler's hand. A person draws its real cards, and says what they are."""

from collections.abc import Sequence
from typing import Any

from companion.kit.events import Log
from companion.kit.game import Step
from companion.kit.prompts import Choice, Item, Option, Value
from companion.kit.words import counted, listed
from companion.pvz.cards import Card, power_of
from companion.pvz.events import CardDrawn, CardPlayed, CardsSpent
from companion.pvz.factions import ZOMBIES
from companion.pvz.state import CHORES, PvzState

MOST_IN_HAND = 30
"""The whole Zombie deck."""


def zombie_deck(state: PvzState) -> list[Card]:
    """Each kind of card that could be drawn: two known only by their coins, then the entered."""
    entered = [card for card in state.cards if card.faction == ZOMBIES and not card.is_upgrade]
    return [Card("", ZOMBIES, coins=1), Card("", ZOMBIES, coins=2), *entered]


class DrawForShambler(Step[Any, Any], tag="DrawForShambler"):
    def ask(self, state: PvzState) -> Choice | None:
        if len(state.shambler_hand) >= MOST_IN_HAND:
            return None
        options = tuple(
            Option(f"card-{n}", card.name, "By name", detail=power_of(card))
            if card.name
            else Option(f"card-{n}", counted(card.coins, "coin"))
            for n, card in enumerate(zombie_deck(state))
        )
        return Choice(
            text="Draw a Zombie card for Shambler, and lay it face up. Which is it?",
            short="Draw a Zombie card for Shambler",
            actor=state.players[0],
            options=options,
            default=options[0].id,
        )

    def play(self, state: PvzState, value: Value, log: Log) -> None:
        if value is not None:
            card = zombie_deck(state)[int(value.removeprefix("card-"))]
            state.shambler_hand.append(card)
            log.append(CardDrawn(card.title))


def coins_in(cards: Sequence[Card]) -> int:
    return sum(card.coins for card in cards)


def cards_worth(hand: Sequence[Card], coins: int) -> list[Card] | None:
    """Cards with exactly these coins, giving up as few powers as can be. None if there are none."""
    idle_first = sorted(hand, key=lambda card: card.effect != "none")
    ones = [card for card in idle_first if card.coins == 1]
    twos = [card for card in idle_first if card.coins == 2]
    ways = [
        twos[:n] + ones[: coins - 2 * n]
        for n in range(min(len(twos), coins // 2), -1, -1)
        if coins - 2 * n <= len(ones)
    ]
    return min(ways, key=lambda way: sum(card.effect != "none" for card in way), default=None)


def spend(state: PvzState, cards: Sequence[Card], log: Log) -> None:
    """Turn these in from Shambler's hand, and have the table discard them."""
    for card in cards:
        state.shambler_hand.remove(card)
    titles = [card.title for card in cards]
    log.append(CardsSpent(titles, coins_in(cards)))
    state.chores.append(Item(f"Discard {listed(titles)}", CHORES, "Turned in for coins"))


def shambler_powers(state: PvzState) -> list[Card]:
    """What it could play now. It uses a lasting upgrade once a round."""
    if not state.is_shambler(ZOMBIES):
        return []
    upgrades = [
        card
        for card in state.in_play
        if card.faction == ZOMBIES and card.is_upgrade and not card.works_unasked
        if state.shambler_used.get(card.name) != state.round
    ]
    return [card for card in upgrades + state.shambler_hand if card.effect != "none"]


def lay_down(state: PvzState, card: Card, log: Log) -> None:
    """Anyone's card is played: it leaves their hand, or is used up. Its effect is yet to come."""
    log.append(CardPlayed(card.faction, card.title, power_of(card)))
    if card.is_upgrade and not card.lasting:
        state.in_play.remove(card)
        state.used_up.append(card)
    if not state.is_shambler(card.faction):
        return
    if card.is_upgrade and card.lasting:
        state.shambler_used[card.name] = state.round
        return
    if not card.is_upgrade:
        state.shambler_hand.remove(card)
    state.chores.append(Item(f"Discard {card.name}", CHORES, f"Played: {power_of(card)}"))
