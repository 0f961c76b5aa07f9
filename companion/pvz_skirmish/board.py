"""The skirmish as phones and scripts see it, and the corrections that they can make."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.errors import Refused
from companion.kit.prompts import Item
from companion.kit.setup import Alternative, Plain
from companion.pvz.board import cards_board, cards_fixes
from companion.pvz.cards import Card, power_of
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES, pieces
from companion.pvz_skirmish.options import MOST_IN_RESERVE
from companion.pvz_skirmish.rules.yard import (
    ADVANCE_ORDER,
    LANES,
    PORCH,
    SIDEWALK,
    SPOTS,
    Spot,
    side_of,
)
from companion.pvz_skirmish.state import Skirmish

MOST_IN_A_SQUARE = 99
MOST_ACTIONS = 50
_UPGRADE_STATES = {"for sale": "For sale", "owned": "Owned", "used": "Used up"}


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
    for card in _upgrades(state):
        about = {"state": _state_of(state, card), "cost": card.cost, "power": power_of(card)}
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
            ahead, zombies = spot.nearer_house, pieces(ZOMBIES, state.units_at(spot))
            eats = state.count_at(ahead) > 0
            if eats or ahead in staying:
                staying.add(spot)
            if ahead not in staying:
                text = f"{spot.name} {'eats at' if eats else '→'} {ahead.name}: {zombies}"
                items.append(Item(text, "The free advance", places=(spot.name, ahead.name)))
    return items


def fixes_of(state: Skirmish) -> list[Fix]:
    fixes = []
    for place, spot in SPOTS.items():
        count, about = state.count_at(spot), (spot.lane_name, place)
        units = {PLANTS: max(0, count), ZOMBIES: max(0, -count)}
        for side in FACTIONS if _takes_plants(spot) else [ZOMBIES]:
            fix = Fix(
                ("squares", place, side.lower()), *about, side, units[side], max=MOST_IN_A_SQUARE
            )
            fixes.append(fix.sets(partial(_set_units, state, spot, side)))
        if units[state.faction] and spot.square < PORCH and state.phase == "act":
            fix = Fix(
                ("squares", place, "acted"), *about, "Has acted", place in state.acted, YES_OR_NO
            )
            fixes.append(fix.sets(partial(_set_acted, state, spot)))
    for side, left in state.reserves.items():
        fix = Fix(
            ("reserves", side), "Reserves", side, "Reserve", left, max=MOST_IN_RESERVE, place=""
        )
        fixes.append(fix.sets(partial(state.reserves.__setitem__, side)))
    if state.phase in ("deploy", "advance", "act"):
        about = "This turn", "This turn"
        fix = Fix(("actions",), *about, "Actions", state.actions, max=MOST_ACTIONS, place="")
        fixes.append(fix.sets(partial(setattr, state, "actions")))
    states = tuple(Alternative(*pair) for pair in _UPGRADE_STATES.items())
    for card in _upgrades(state):
        path, about = (
            ("upgrades", card.faction, card.name, "state"),
            (f"{card.faction}' upgrades", card.name),
        )
        fix = Fix(path, *about, "Upgrade", _state_of(state, card), states, place="")
        fixes.append(fix.sets(partial(_set_upgrade, state, card)))
    return fixes + cards_fixes(state)


def _set_units(state: Skirmish, spot: Spot, side: str, units: int) -> None:
    """Units given to one side replace the other's, so one field at a time is enough."""
    holder = side_of(state.count_at(spot))
    if units or holder == side:
        state.put(spot, side, units)
    if units and holder != side:
        _set_acted(state, spot, False)


def _set_acted(state: Skirmish, spot: Spot, has_acted: bool) -> None:
    state.acted = [place for place in state.acted if place != spot.name]
    if has_acted and side_of(state.count_at(spot)) == state.faction:
        state.acted.append(spot.name)


def _set_upgrade(state: Skirmish, upgrade: Card, now: str) -> None:
    for cards, name in (state.in_play, "owned"), (state.used_up, "used"):
        cards[:] = [card for card in cards if card != upgrade]
        if now == name:
            cards.append(upgrade)


def refuse_shared_squares(changes: Mapping[tuple[str, ...], Plain]) -> None:
    for place in SPOTS:
        if all(changes.get(("squares", place, side.lower())) for side in FACTIONS):
            raise Refused(f"Plants and zombies cannot share {place}. Set one of them to 0.")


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
        if state.count_at(spot) > 0 and not _takes_plants(spot):
            yield f"plants stand on {place}"
    if state.actions < 0 or state.to_deploy < 0:
        yield f"{state.actions} actions and {state.to_deploy} units are left"


def _takes_plants(spot: Spot) -> bool:
    return SIDEWALK < spot.square < PORCH


def _upgrades(state: Skirmish) -> list[Card]:
    return [card for card in state.cards if card.is_upgrade]


def _state_of(state: Skirmish, upgrade: Card) -> str:
    return (
        "owned" if upgrade in state.in_play else "used" if upgrade in state.used_up else "for sale"
    )
