"""How long a card lasts. Nothing else takes one out of play, unless a player ends it.

A card that is played waits for the first throw that it fits. It then lasts for that throw, or for
the invasion that the throw belongs to. An upgrade that is owned stays for the game.
"""

from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from msgspec.structs import replace

from companion.pvz.cards import Card

Invasion: TypeAlias = Literal["ends", "goes on", "unseen"]
"""What a throw's invasion does next, as far as Shambler can tell."""


def played(card: Card) -> Card:
    """As it waits in play: a single use of an upgrade behaves as a faction card does."""
    return replace(card, cost=0, lasting=card.works_unasked)


def after_use(in_play: Iterable[Card], card: Card) -> list[Card]:
    """A card that changes or re-rolls a die is spent as soon as it has."""
    left = list(in_play)
    left.remove(card)
    return left


def after_throw(in_play: Iterable[Card], fitted: Collection[Card], then: Invasion) -> list[Card]:
    left = []
    for card in in_play:
        if card.is_upgrade or card not in fitted:
            left.append(card)
        elif card.lasting:
            left.append(replace(card, begun=True))
    if then == "ends":
        return after_invasion(left)
    return [replace(card, in_doubt=card.begun and then == "unseen") for card in left]


def after_invasion(in_play: Iterable[Card]) -> list[Card]:
    return [card for card in in_play if not card.begun]


def in_the_same_invasion(in_play: Iterable[Card]) -> list[Card]:
    """The table has said that it goes on."""
    return [replace(card, in_doubt=False) for card in in_play]
