"""The skirmish as phones and scripts see it, and the corrections that they can make."""

from collections.abc import Mapping
from typing import Any

from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.errors import Refused
from companion.kit.prompts import Item
from companion.kit.setup import Alternative, Plain
from companion.pvz.cards import Card, power_of
from companion.pvz.factions import FACTIONS, PLANTS, ZOMBIES
from companion.pvz.game import cards_board, cards_fixes, set_cards
from companion.pvz_skirmish.events import pieces
from companion.pvz_skirmish.state import MOST_IN_RESERVE, Skirmish
from companion.pvz_skirmish.yard import ADVANCE_ORDER, LANES, PORCH, SIDEWALK, SPOTS, Spot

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
        count, lane = state.count_at(spot), f"Lane {LANES[spot.lane]}"
        units = {PLANTS: max(0, count), ZOMBIES: max(0, -count)}
        for side in FACTIONS if _takes_plants(spot) else [ZOMBIES]:
            path = "squares", place, side.lower()
            fixes.append(Fix(path, lane, place, side, units[side], max=MOST_IN_A_SQUARE))
        if units[state.faction] and spot.square < PORCH and state.phase == "act":
            path = "squares", place, "acted"
            fixes.append(Fix(path, lane, place, "Has acted", place in state.acted, YES_OR_NO))
    for side, left in state.reserves.items():
        fixes.append(
            Fix(("reserves", side), "Reserves", side, "Reserve", left, max=MOST_IN_RESERVE)
        )
    if state.phase in ("deploy", "advance", "act"):
        left = state.actions
        fixes.append(Fix(("actions",), "This turn", "This turn", "Actions", left, max=MOST_ACTIONS))
    states = tuple(Alternative(*pair) for pair in _UPGRADE_STATES.items())
    for card in _upgrades(state):
        where, now = ("upgrades", card.faction, card.name, "state"), _state_of(state, card)
        fixes.append(Fix(where, f"{card.faction}' upgrades", card.name, "Upgrade", now, states))
    return fixes + cards_fixes(state)


def set_board(state: Skirmish, changes: Mapping[tuple[str, ...], Plain]) -> None:
    """Units given to one side replace the other's, so one field at a time is enough."""
    for place in dict.fromkeys(path[1] for path in changes if path[0] == "squares"):
        _set_square(state, place, changes)
    for path, value in changes.items():
        match path, value:
            case ("reserves", side), int(units):
                state.reserves[side] = units
            case ("actions",), int(actions):
                state.actions = actions
            case ("upgrades", side, name, _), _:
                card = next(c for c in _upgrades(state) if (c.faction, c.name) == (side, name))
                state.in_play = [c for c in state.in_play if c != card] + [card] * (
                    value == "owned"
                )
                state.used_up = [c for c in state.used_up if c != card] + [card] * (value == "used")
    set_cards(state, changes)
    state.check_ending()


def _set_square(state: Skirmish, place: str, changes: Mapping[tuple[str, ...], Plain]) -> None:
    spot = SPOTS[place]
    given = {side: changes.get(("squares", place, side.lower())) for side in FACTIONS}
    if all(given.values()):
        raise Refused(f"Plants and zombies cannot share {place}. Set one of them to 0.")
    for side, units in sorted(given.items(), key=lambda each: bool(each[1])):
        if isinstance(units, int):
            state.put(spot, side, units)
    acted = changes.get(("squares", place, "acted"), place in state.acted)
    theirs = (state.count_at(spot) > 0) == (state.faction == PLANTS) and state.count_at(spot)
    state.acted = [each for each in state.acted if each != place] + [place] * bool(acted and theirs)


def problems_of(state: Skirmish) -> list[str]:
    problems = [f"the {side} have a reserve of {n}" for side, n in state.reserves.items() if n < 0]
    if [len(lane) for lane in state.yard] != [PORCH] * len(LANES) or len(state.porch) != len(LANES):
        return [*problems, "the yard is not 5 lanes of 9 squares"]
    for place, spot in SPOTS.items():
        if state.count_at(spot) > 0 and not _takes_plants(spot):
            problems.append(f"plants stand on {place}")
    return problems + [f"{state.actions} actions are left"] * (state.actions < 0)


def _takes_plants(spot: Spot) -> bool:
    return SIDEWALK < spot.square < PORCH


def _upgrades(state: Skirmish) -> list[Card]:
    return [card for card in state.cards if card.is_upgrade]


def _state_of(state: Skirmish, upgrade: Card) -> str:
    return (
        "owned" if upgrade in state.in_play else "used" if upgrade in state.used_up else "for sale"
    )
