"""What follows when a seat in town changes hands. A bot needs the whole board."""

from collections.abc import Mapping

from companion.kit.errors import Refused
from companion.pvz.cards import MOST_IN_HAND
from companion.pvz.factions import FACTIONS
from companion.pvz.steps.hand import ShowHand
from companion.pvz_town.maps.chart import chart_of
from companion.pvz_town.maps.file import scenario_in, sheet_in
from companion.pvz_town.state import Town
from companion.pvz_town.steps.entering import BoardTaken, OfferBoard
from companion.pvz_town.texts import set_up as texts


def is_asking_for_the_board(state: Town) -> bool:
    """In light tracking: for a bot, or to pack it away."""
    asking = any(isinstance(step, OfferBoard | BoardTaken) for step in state.stack)
    return asking and not state.is_tracked


def offer_board(state: Town, files: Mapping[str, str]) -> None:
    if state.is_tracked or not any(map(state.is_shambler, FACTIONS)):
        return
    if any(isinstance(step, OfferBoard) for step in state.stack):
        return
    if is_asking_for_the_board(state):
        raise Refused(texts.answer_first())
    if state.is_playing_a_card():
        raise Refused(texts.finish_the_card())
    sheet = sheet_in(files, state.rules.map)
    state.push(OfferBoard(chart_of(sheet), scenario_in(sheet, state.rules.scenario_number)))


def player_changed(state: Town, faction: str) -> None:
    if not state.is_tracked:
        return
    if not state.is_shambler(faction):
        state.most_cards.setdefault(faction, min(MOST_IN_HAND, len(state.hand_of(faction))))
    elif state.most_cards.pop(faction) and state.phase != "setup":
        state.push(ShowHand(faction))
