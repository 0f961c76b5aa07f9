"""Cards that join or leave a hand. P10: Shambler knows no deck, so people draw for it."""

from collections.abc import Sequence

from companion.kit.events import Log
from companion.kit.language import translated
from companion.kit.prompts import DONE, Choice, Option
from companion.kit.state import Step
from companion.kit.words import Words
from companion.pvz import orders
from companion.pvz.cards import MOST_IN_HAND, Card
from companion.pvz.events import CardDrawn, CardPlayed, CardsSpent
from companion.pvz.factions import ZOMBIES
from companion.pvz.rules.coins import coins_in
from companion.pvz.state import HandUnseen, PvzState
from companion.pvz.steps.asking import choice
from companion.pvz.texts import names, questions


def _which_card(state: PvzState, faction: str, words: Words, *first: Option) -> Choice | None:
    if not state.is_shambler(faction) or len(state.hand_of(faction)) >= MOST_IN_HAND:
        return None
    options = (
        Option(f"card-{n}", card.name, translated(questions.BY_NAME), detail=names.power(card))
        if card.name
        else Option(f"card-{n}", names.coins(card.coins))
        for n, card in enumerate(state.deck_of(faction))
    )
    actor, link = state.person_for(faction), questions.new_card_link(faction)
    return choice(words, actor, [*first, *options], suggests=False, link=link)


def _take(state: PvzState, faction: str, answer: str, log: Log) -> Card:
    card = state.deck_of(faction)[int(answer.removeprefix("card-"))]
    state.shambler_hand.append(card)
    state.note(log, faction, CardDrawn(names.title(card)))
    return card


class DrawForShambler(Step[PvzState, str | None], tag="DrawForShambler"):
    faction: str = ZOMBIES

    def ask(self, state: PvzState) -> Choice | None:
        words = questions.draw_for(self.faction, state.player_of(self.faction))
        return _which_card(state, self.faction, words)

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value is not None:
            card = _take(state, self.faction, value, log)
            log.append(orders.counted_card(state, card, is_gained=True, done=True))
        elif self.faction in state.people():
            log.append(orders.draw(state, self.faction))


class ShowHand(HandUnseen[str | None], tag="ShowHand"):
    """A bot has taken a seat, and is told the cards that were held there, one by one."""

    def ask(self, state: PvzState) -> Choice | None:
        words = questions.show_hand(state.player_of(self.faction))
        return _which_card(state, self.faction, words, names.said(questions.NO_MORE_CARDS))

    def play(self, state: PvzState, value: str | None, log: Log) -> None:
        if value and value != DONE:
            _take(state, self.faction, value, log)
            state.push(self)


def spend(state: PvzState, cards: Sequence[Card], log: Log) -> None:
    """Turn these in from a bot's hand."""
    state.note(log, cards[0].faction, CardsSpent(names.titles(cards), coins_in(cards)))
    for card in cards:
        state.shambler_hand.remove(card)
        log.append(orders.counted_card(state, card, is_gained=False))


def bot_powers(state: PvzState, faction: str) -> list[Card]:
    """What a bot in this seat could play now. It uses a lasting upgrade once a round."""
    if not state.knows_hand(faction):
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
    played = CardPlayed(card.faction, names.title(card), names.stored_power(card))
    state.note(log, card.faction, played)
    by_bot = state.is_shambler(card.faction)
    if card.is_upgrade and card.lasting:
        if by_bot:
            state.shambler_used[card.key] = state.round
    elif card.is_upgrade:
        state.in_play.remove(card)
        state.used_up.append(card)
        log.append(orders.counted_card(state, card, is_gained=False, done=not by_bot))
    elif by_bot:
        state.shambler_hand.remove(card)
        log.append(orders.counted_card(state, card, is_gained=False))
    else:
        log.append(orders.play(state, card))
