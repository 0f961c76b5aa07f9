"""Naming a card in the middle of a game, or mending one that was entered wrongly."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.game import Game
from companion.kit.state import State
from companion.pvz.card_file import NAME, entered_cards, read_cards, written
from companion.pvz.cards import DICE_EFFECTS, Card
from companion.pvz.events import CardLearned
from companion.pvz.rules.durations import played
from companion.pvz.state import PvzState
from companion.pvz.steps.hand import DrawForShambler, ShowHand
from companion.pvz.steps.play_card import PickCard, offers
from companion.pvz.texts import questions


def learn_card(
    card: Card, game: Game[Any], state: State, old: Card | None = None, answers: bool = True
) -> tuple[State, Log]:
    """The game knows this card from now on, in place of `old` or of any with its name.

    With `answers`, it is also the answer to a question about which card is played or drawn.
    """
    if not isinstance(state, PvzState) or state.result:
        raise Refused(questions.no_game_to_learn())
    learned: PvzState = game.copy(state)
    (card,) = read_cards(written([card]))
    old = _namesake(state.cards, old or card) or _namesake(state.cards, card)
    learned.cards = read_cards(written(_with_card(state.cards, card, old)))
    log: Log = [CardLearned(card, old)]
    if old:
        if any(getattr(step, "card", None) == old for step in state.stack):
            raise Refused(questions.cannot_mend(old.name))
        _mend(learned, old, card)
        learned.revise_last_throw(lambda before: _mend(before, old, card))
    prompt = game.settle(learned, log)
    if prompt and answers and (answer := _answer_with(learned, card)):
        game.play(learned, prompt, answer, log)
    return learned, log


def _namesake(cards: Iterable[Card], card: Card) -> Card | None:
    return next((each for each in cards if each.key.casefold() == card.key.casefold()), None)


def _with_card(cards: list[Card], card: Card, old: Card | None) -> list[Card]:
    return [card if each == old else each for each in cards] if old else [*cards, card]


def _mend(state: PvzState, old: Card, new: Card) -> None:
    """Wherever the old one lies, the new one takes its place, if it can lie there."""

    def mended(cards: list[Card], can_lie_there: bool) -> list[Card]:
        return [new if each == old else each for each in cards if each != old or can_lie_there]

    is_a_bots = state.is_shambler(new.faction) and not new.is_upgrade
    state.shambler_hand = mended(state.shambler_hand, is_a_bots)
    state.used_up = mended(state.used_up, new.is_upgrade)
    in_play, state.in_play = state.in_play, []
    for card in in_play:
        if card.key != old.key:
            state.in_play.append(card)
        elif card.is_upgrade:
            state.in_play += [new] * new.is_upgrade
        elif new.effect in DICE_EFFECTS and (new.works_unasked or not card.begun):
            state.in_play.append(replace(played(new), begun=card.begun, in_doubt=card.in_doubt))


def _answer_with(state: PvzState, card: Card) -> str | None:
    step = state.stack[-1]
    if isinstance(step, PickCard):
        found = (key for key, offer in offers(state).items() if offer.card == card)
        return next((key for key in found if not key.startswith("end:")), None)
    if isinstance(step, DrawForShambler | ShowHand):
        deck = state.deck_of(step.faction)
        return f"card-{deck.index(card)}" if card in deck else None
    return None


def files_with(lesson: CardLearned, files: Mapping[str, str]) -> dict[str, str]:
    """The owner's cards with this one, in place of any of its name and of the one that it mends."""
    cards = entered_cards(files)
    old = _namesake(cards, lesson.card)
    if lesson.mends and (mended := _namesake(cards, lesson.mends)):
        cards, old = [each for each in cards if each != old or each == mended], mended
    return {NAME: written(_with_card(cards, lesson.card, old))}
