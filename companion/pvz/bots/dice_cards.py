"""When a bot plays a card on a throw."""

import itertools
from collections.abc import Iterator
from statistics import fmean
from typing import TypeAlias

from companion.kit.events import Log
from companion.pvz.cards import Card
from companion.pvz.factions import FACTIONS
from companion.pvz.rules.durations import played
from companion.pvz.rules.throws import Faces, ThrowFacts
from companion.pvz.state import PvzState, faces_of
from companion.pvz.steps.dice_cards import pick_up, set_die
from companion.pvz.steps.hand import bot_powers, lay_down

Die: TypeAlias = tuple[int, int]
"""Its side, and its place among that side's dice."""

WORTH_A_CARD = 0.3
"""The units that a bot must expect to gain before it gives up a card."""


def _playable(state: PvzState, facts: ThrowFacts) -> list[Card]:
    cards = (card for faction in FACTIONS for card in bot_powers(state, faction))
    return [card for card in cards if facts.sides_for(card)]


def card_before_throw(state: PvzState, facts: ThrowFacts) -> Card | None:
    """A card that is best played before the dice, unless one like it is in play."""
    for card in _playable(state, facts):
        is_early = card.effect == "dice" or (card.effect == "bonus" and card.lasting)
        if is_early and (card.amount > 0) == (card.whose == "own"):
            alike = facts.working(state.in_play, card.effect)
            if all(other.faction != card.faction for other in alike):
                return card
    return None


def play_on_throw(state: PvzState, facts: ThrowFacts, log: Log) -> bool:
    """Play one card on the dice that lie, if one is expected to save or take enough units."""
    lying, bonuses = faces_of(state.dice), facts.working(state.in_play, "bonus")
    for card in _playable(state, facts):
        enough = facts.gain(card.faction, lying, bonuses) + WORTH_A_CARD
        if card.effect == "bonus":
            if facts.gain(card.faction, lying, [*bonuses, card]) >= enough:
                lay_down(state, card, log)
                state.in_play.append(played(card))
                return True
        elif card.effect in ("change-die", "re-roll"):
            gains = {
                dice: fmean(facts.gain(card.faction, faces, bonuses) for faces in results)
                for dice, results in _changes(card, lying, facts)
            }
            best = max(gains, key=gains.__getitem__)
            if gains[best] >= enough:
                lay_down(state, card, log)
                if card.effect == "re-roll":
                    pick_up(state, best)
                else:
                    side, die = best[0]
                    set_die(state, side, die, _best_face(card, facts.sides[side]), log)
                return True
    return False


def _best_face(card: Card, side: str) -> int:
    return 6 if side == card.faction else 1


def _changes(
    card: Card, lying: Faces, facts: ThrowFacts
) -> Iterator[tuple[tuple[Die, ...], list[Faces]]]:
    """Each set of dice that a card could change, three at most, and all that could come of it."""
    dice = [(side, die) for side in facts.sides_for(card) for die in range(len(lying[side]))]
    rerolls = card.effect == "re-roll"
    for count in range(1, min(3, card.amount if rerolls else 1) + 1):
        for chosen in itertools.combinations(dice, count):
            new = [
                range(1, 7) if rerolls else [_best_face(card, facts.sides[side])]
                for side, _ in chosen
            ]
            results = []
            for faces in itertools.product(*new):
                result = [list(each) for each in lying]
                for (side, die), face in zip(chosen, faces, strict=True):
                    result[side][die] = face
                results.append(result)
            yield chosen, results
