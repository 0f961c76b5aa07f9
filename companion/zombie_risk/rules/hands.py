"""The cards in hands. A bot's come from a deck of Shambler's own, so the real one is people's."""

from collections import Counter
from collections.abc import Mapping

from companion.kit.events import Log
from companion.kit.orders import Order, task
from companion.zombie_risk.rules.figures import CARD, deed_for
from companion.zombie_risk.state import War
from companion.zombie_risk.texts import stored

HAND = "hand:"
WILD = "wild"
WILD_CARDS = 2
LARGEST_HAND = 10
SET = 3


def hand_of(war: War, player: str) -> str:
    """As a place."""
    return HAND + war.seat(player).id


def _cards(war: War, player: str) -> int | None:
    return war.humans[player].cards if war.level.counts_armies else None


def draw(war: War, player: str, cards: int, log: Log) -> None:
    if war.is_played_by_people(player):
        log.append(
            Order("add", CARD, hand_of(war, player), cards, deed=deed_for(war, "draw", player))
        )
    elif not war.humans[player].cards:
        log.append(task(stored.no_real_cards(player)))
    war.humans[player].cards += cards * war.level.counts_armies


def trade_in(war: War, player: str, shown: Mapping[str, int], log: Log) -> None:
    """Its deed names the cards, so that they can be found again after an undo."""
    cards = [*Counter(shown).elements()]
    if war.is_played_by_people(player):
        deed = war.new_deed("set", war.seat(player).id, about=tuple(cards))
        log.append(Order("remove", CARD, hand_of(war, player), SET, deed=deed, done=True))
    war.humans[player].cards -= SET * war.level.counts_armies
    hand = war.bot_hands.get(player, [])
    for card in cards:
        if card in hand:
            hand.remove(card)


def discard(war: War, player: str, shown: Mapping[str, int], log: Log) -> None:
    """The whole hand of one whom the zombies have eliminated."""
    if war.is_played_by_people(player) and (cards := _cards(war, player)) != 0:
        deed = war.new_deed("discard", war.seat(player).id, about=(*Counter(shown).elements(),))
        log.append(Order("remove", CARD, hand_of(war, player), cards, deed=deed))
    war.humans[player].cards = 0


def hand_over(war: War, loser: str, winner: str, log: Log) -> None:
    cards = _cards(war, loser)
    if war.is_played_by_people(loser) and war.is_played_by_people(winner) and cards != 0:
        deed = deed_for(war, "spoils", loser, about=[war.seat(winner).id])
        log.append(
            Order("move", CARD, hand_of(war, loser), cards, (hand_of(war, winner),), deed=deed)
        )
    elif war.is_played_by_people(loser):
        return_to_deck(war, loser, log)
    elif war.is_played_by_people(winner):
        deal(war, winner, cards or 0, log)
    war.humans[winner].cards += war.humans[loser].cards
    war.humans[loser].cards = 0


def return_to_deck(war: War, player: str, log: Log) -> None:
    if (cards := _cards(war, player)) != 0:
        deed = deed_for(war, "discard", player)
        log.append(Order("remove", CARD, hand_of(war, player), cards, deed=deed))


def deal(war: War, player: str, cards: int, log: Log) -> None:
    """Real cards, in place of a bot's."""
    if cards:
        log.append(Order("add", CARD, hand_of(war, player), cards))
