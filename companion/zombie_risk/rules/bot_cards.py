"""The cards of bots. They come from a deck of Shambler's own, so the real one is the people's."""

from collections.abc import Mapping

from companion.kit.events import Log
from companion.kit.prompts import Item
from companion.kit.words import counted
from companion.zombie_risk.events import CardsEarned, Eliminated
from companion.zombie_risk.state import War


def draw(war: War, earned: CardsEarned, log: Log) -> None:
    """Tell the table of the cards that a player is about to get."""
    player = earned.player
    if war.plays(player) == "person":
        war.assign(log, earned)
        return
    log.append(earned)
    if not war.humans[player].cards:
        text = f"Leave the deck alone: Shambler deals and keeps {player}'s cards"
        war.to_do.add(Item(text, short=f"No real card for {player}"))


def discard(war: War, player: str, shown: Mapping[str, int]) -> None:
    hand = war.bot_hands.get(player, [])
    for card, count in shown.items():
        for _ in range(min(count, hand.count(card))):
            hand.remove(card)


def hand_over(war: War, conquest: Eliminated, log: Log) -> None:
    """Tell the table of the cards that are about to go from a conquered player to the winner."""
    loser, winner = conquest.player, conquest.by
    cards = war.humans[loser].cards
    if war.plays(loser) == war.plays(winner) == "person":
        war.assign(log, conquest)
        return
    log.append(conquest)
    if war.plays(loser) == "person":
        return_real_cards(war, loser, cards)
    elif war.plays(winner) == "person":
        deal_real_cards(war, winner, cards)


def return_real_cards(war: War, player: str, cards: int | None) -> None:
    """`cards` is None where they are not tracked."""
    if cards != 0:
        hand = "cards" if cards is None else counted(cards, "card")
        text = f"Shuffle {player}'s {hand} back into the deck"
        war.to_do.add(Item(text, short=f"{player}'s cards to the deck"))


def deal_real_cards(war: War, player: str, cards: int) -> None:
    if cards:
        text = f"Deal {player} {counted(cards, 'card')}"
        war.to_do.add(Item(f"{text} from the deck, in place of the bot's", short=text))
