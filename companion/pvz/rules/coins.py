"""Paying with the coins on cards."""

from collections.abc import Sequence

from companion.pvz.cards import Card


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
