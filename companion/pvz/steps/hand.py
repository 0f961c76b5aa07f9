"""A bot's hand. Shambler does not know the decks (P10), so a person draws its real cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.kit.events import Log
from companion.kit.prompts import DONE, Choice, Link, Option
from companion.kit.state import Step
from companion.kit.words import counted, listed
from companion.pvz.cards import Card, power_of, titles_of
from companion.pvz.events import CardDrawn, CardPlayed, CardsSpent
from companion.pvz.factions import ZOMBIES
from companion.pvz.state import PvzState

MOST_IN_HAND = 30
"""A faction's whole deck."""


def deck_of(state: PvzState, faction: str) -> list[Card]:
    """Each kind of card that could be drawn: two known only by their coins, then the entered."""
    entered = [card for card in state.cards if card.faction == faction and not card.is_upgrade]
    return [Card("", faction, coins=1), Card("", faction, coins=2), *entered]


def new_card_link(faction: str) -> Link:
    return Link("Name a new card", f"/cards?learn={faction}")


class DrawForShambler(Step[PvzState, str | None], tag="DrawForShambler"):
    faction: str = ZOMBIES

    def ask(self, state: PvzState) -> Choice | None:
        if not state.is_shambler(self.faction) or len(state.hand_of(self.faction)) >= MOST_IN_HAND:
            return None
        options = tuple(
            Option(f"card-{n}", card.name, "By name", detail=power_of(card))
            if card.name
            else Option(f"card-{n}", counted(card.coins, "coin"))
            for n, card in enumerate(deck_of(state, self.faction))
        )
        draw = f"Draw a {self.faction.removesuffix('s')} card for {state.player_of(self.faction)}"
        return Choice(
            text=f"{draw}, and lay it face up. Which is it?",
            short=draw,
            actor=state.person_for(self.faction),
            options=options,
            default=options[0].id,
            suggests=False,
            link=new_card_link(self.faction),
        )

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value is not None:
            card = deck_of(state, self.faction)[int(value.removeprefix("card-"))]
            state.shambler_hand.append(card)
            state.note(log, self.faction, CardDrawn(card.title))


class ShowHand(DrawForShambler, tag="ShowHand"):
    """A bot has taken a seat, and is told the cards that were held there, one by one."""

    def ask(self, state: PvzState) -> Choice | None:
        if (draw := super().ask(state)) is None:
            return None
        return replace(
            draw,
            text=f"Lay the {self.faction}' cards face up for the bot. Which is the next?",
            short=f"{self.faction}' next card?",
            options=(Option(DONE, "No more cards"), *draw.options),
            default=DONE,
        )

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value not in (None, DONE):
            super().play(state, value, log)
            state.push(self)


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
    """Turn these in from a bot's hand, and have the table discard them."""
    for card in cards:
        state.shambler_hand.remove(card)
    faction, titles = cards[0].faction, titles_of(cards)
    state.note(log, faction, CardsSpent(titles, coins_in(cards)))
    state.add_card_task(faction, f"discard {listed(titles)}", "Turned in for coins")


def bot_powers(state: PvzState, faction: str) -> list[Card]:
    """What a bot in this seat could play now. It uses a lasting upgrade once a round."""
    if not state.is_shambler(faction):
        return []
    upgrades = [
        card
        for card in state.in_play
        if card.faction == faction and card.is_upgrade and not card.works_unasked
        if state.shambler_used.get(card.key) != state.round
    ]
    return [card for card in upgrades + state.hand_of(faction) if card.effect != "none"]


def lay_down(state: PvzState, card: Card, log: Log) -> None:
    """Anyone's card is played: it leaves their hand, or is used up. Its effect is yet to come."""
    state.note(log, card.faction, CardPlayed(card.faction, card.title, power_of(card)))
    if card.is_upgrade and not card.lasting:
        state.in_play.remove(card)
        state.used_up.append(card)
    if not state.is_shambler(card.faction):
        return
    if card.is_upgrade and card.lasting:
        state.shambler_used[card.key] = state.round
        return
    if not card.is_upgrade:
        state.shambler_hand.remove(card)
    state.add_card_task(card.faction, f"discard {card.name}", f"Played: {power_of(card)}")
