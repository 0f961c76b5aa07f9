"""The skirmish as phones and scripts see it."""

from collections.abc import Iterator
from typing import Any

from companion.kit.language import translated
from companion.kit.prompts import Item, Meter
from companion.pvz.board import cards_board
from companion.pvz.cards import Card
from companion.pvz.factions import FACTIONS, ZOMBIES
from companion.pvz.texts.names import power
from companion.pvz_skirmish.options import MOST_IN_RESERVE
from companion.pvz_skirmish.rules.yard import ADVANCE_ORDER, LANES, PORCH, SPOTS
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.advance import Advance
from companion.pvz_skirmish.texts import news


def board_of(state: Skirmish) -> dict[str, Any]:
    squares = {}
    for place, spot in SPOTS.items():
        count = state.count_at(spot)
        squares[place] = {
            "plants": max(0, count),
            "zombies": max(0, -count),
            "acted": place in state.acted,
        }
    upgrades: dict[str, Any] = {faction: {} for faction in FACTIONS}
    for card in upgrades_of(state):
        about = {"state": state_of(state, card), "cost": card.cost, "power": power(card)}
        upgrades[card.faction][card.name] = about
    return {
        "squares": squares,
        "reserves": dict(state.reserves),
        "players": {faction: state.player_of(faction) for faction in FACTIONS},
        "faction": state.faction,
        "actions": state.actions,
        "upgrades": upgrades,
        "cards": cards_board(state),
    }


def next_advance(state: Skirmish) -> list[Item]:
    """The free advance as the lawn stands. A group behind a meal waits on its dice."""
    items, staying = [], set()
    for spot in ADVANCE_ORDER:
        if state.count_at(spot) < 0:
            ahead = spot.nearer_house
            eats = state.count_at(ahead) > 0
            if eats or ahead in staying:
                staying.add(spot)
            if ahead not in staying:
                places = spot.name, ahead.name
                zombies = state.units_at(spot)
                text = news.will_eat(*places) if eats else news.will_step(*places, zombies)
                items.append(Item(text, places=places))
    return items


def meters_of(state: Skirmish) -> list[Meter]:
    zombies, lanes = state.units_left(ZOMBIES), state.rules.lanes_to_breach
    furthest = max((s.square for s in SPOTS.values() if state.count_at(s) < 0), default=0)
    return [
        Meter(translated(news.SQUARES_WALKED), furthest, PORCH)
        if lanes == 1
        else Meter(translated(news.LANES_BREACHED), min(lanes, len(state.breached())), lanes),
        Meter(translated(news.ZOMBIES_LEFT), zombies, max(zombies, state.rules.zombie_reserve)),
    ]


def problems_of(state: Skirmish) -> Iterator[str]:
    if [len(lane) for lane in state.yard] != [PORCH] * len(LANES) or len(state.porch) != len(LANES):
        yield "the yard is not 5 lanes of 9 squares"
        return
    if set(state.reserves) != set(FACTIONS) or state.faction not in FACTIONS:
        yield "the factions are not the Plants and the Zombies"
    for side, left in state.reserves.items():
        if not 0 <= left <= MOST_IN_RESERVE:
            yield f"the {side} have a reserve of {left}"
    for place, spot in SPOTS.items():
        if state.count_at(spot) > 0 and not spot.takes_plants:
            yield f"plants stand on {place}"
    advancing = (step.places or () for step in state.stack if isinstance(step, Advance))
    if not {place for places in advancing for place in places} <= {s.name for s in ADVANCE_ORDER}:
        yield "zombies advance from a place that is not on the lawn"
    if state.actions < 0 or state.to_deploy < 0:
        yield f"{state.actions} actions and {state.to_deploy} units are left"


def upgrades_of(state: Skirmish) -> list[Card]:
    return [card for card in state.cards if card.is_upgrade]


def state_of(state: Skirmish, upgrade: Card) -> str:
    return (
        "owned" if upgrade in state.in_play else "used" if upgrade in state.used_up else "for sale"
    )
