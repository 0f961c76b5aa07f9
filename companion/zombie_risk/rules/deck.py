"""The cards that bots hold, in place of the real ones."""

import itertools
import random
from collections import Counter

from companion.zombie_risk.rules.hands import WILD, WILD_CARDS
from companion.zombie_risk.state import War

INSIGNIA = "infantry", "cavalry", "artillery"


class Deck:
    def __init__(self, rng: random.Random, hands: dict[str, list[str]] | None = None) -> None:
        """`hands` is changed in place."""
        self._rng = rng
        self._hands = {} if hands is None else hands

    def hand(self, war: War, player: str) -> list[str]:
        """Cards are drawn when first looked at, which nobody can tell from drawing them earlier."""
        hand = self._hands.setdefault(player, [])
        if missing := max(0, war.humans[player].cards - len(hand)):
            held = Counter(card for each in self._hands.values() for card in each)
            deck = Counter([*war.territories, *[WILD] * WILD_CARDS])
            pile = deck - held
            if pile.total() < missing:  # Only corrections can put so many cards in hands.
                pile = deck - Counter(hand)
            hand += self._rng.sample([*pile.elements()], missing)
        return hand

    def best_set(self, war: War, player: str) -> list[str] | None:
        """One that spares the player's own territories an outbreak, if there is any."""
        sets = [
            list(cards)
            for cards in itertools.combinations(self.hand(war, player), 3)
            if WILD in cards or len({insignia(war, card) for card in cards}) != 2
        ]
        own = war.held_by(player)
        return min(sets, key=lambda cards: sum(card in own for card in cards), default=None)

    def discard(self, player: str, cards: list[str]) -> dict[str, int]:
        """Returns them as an answer."""
        shown = dict(Counter(cards))
        for card in list(cards):
            self._hands[player].remove(card)
        return shown

    def hand_over(self, loser: str, winner: str) -> None:
        self._hands.setdefault(winner, []).extend(self._hands.pop(loser, []))


def insignia(war: War, card: str) -> str:
    return INSIGNIA[[*war.territories].index(card) % len(INSIGNIA)]


def kind_of_set(war: War, cards: list[str]) -> str:
    kinds = [insignia(war, card) for card in cards if card != WILD]
    return "mixed" if len(set(kinds)) == len(kinds) else kinds[0]
