"""The board as everybody sees it, and what a correction can set on it."""

from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.errors import Refused
from companion.kit.setup import Alternative
from companion.pvz.factions import FACTIONS, GNOMES
from companion.pvz.game import cards_board, cards_fixes, set_cards
from companion.pvz.hand import MOST_IN_HAND
from companion.pvz_town.deployment import MOST_REGION_BONUS, MOST_WAGONS
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.objectives import is_achieved
from companion.pvz_town.state import OBJECTIVES_TO_WIN, Town

SIDES = tuple(Alternative(side, side) for side in (*FACTIONS, GNOMES))
COLLECTORS = (Alternative(None, "Nobody"), *SIDES[:2])
TOLD = {
    "objectives": ("Objectives", 0, OBJECTIVES_TO_WIN),
    "territories": ("Territories", 1, TERRITORIES - 1),
    "wagons": ("Wagons", 0, MOST_WAGONS),
    "region_bonus": ("Region bonus", 0, MOST_REGION_BONUS),
}


def board_of(state: Town) -> dict[str, Any]:
    chart = state.chart
    sites = {territory: site for site, territory in chart.sites.items()}
    territories = {
        force.place: {
            "owner": force.side or None,
            "units": force.units,
            "wagon": force.place in state.wagons,
            "fog": force.place in chart.fog,
            "site": sites.get(force.place),
            "region": force.group,
            "borders": list(chart.map.neighbours[force.place]),
            "at": list(chart.at[force.place]),
        }
        for force in state.forces()
    }
    return {
        "map": {"name": chart.name, "practice": chart.practice} if state.is_tracked else None,
        "regions": {name: {"bonus": each.bonus} for name, each in chart.map.regions.items()},
        "territories": territories,
        "objectives": {
            name: {"collected_by": owner or None, "achieved_by": _achievers(state, name)}
            for name, owner in state.objectives.items()
        },
        "factions": {faction: _faction(state, faction) for faction in FACTIONS},
        "cards": cards_board(state),
    }


def _achievers(state: Town, name: str) -> list[str]:
    if not state.is_tracked or state.objectives[name]:
        return []
    return [side for side in FACTIONS if is_achieved(state, state.chart.objectives[name], side)]


def _faction(state: Town, faction: str) -> dict[str, Any]:
    return {
        "player": state.player_of(faction),
        "units": state.units_of(faction) if state.is_tracked else None,
        "most_cards": state.most_cards.get(faction),
        **to_builtins(state.tally(faction)),
    }


def fixes_of(state: Town) -> list[Fix]:
    if not state.is_tracked:
        return [
            Fix(("factions", side, part), side, side, label, getattr(told, part), (), least, most)
            for side, told in state.told.items()
            for part, (label, least, most) in TOLD.items()
            if part != "objectives" or not state.rules.is_domination
        ]
    fixes = []
    for name, region, side, units in state.forces():
        path, wagon = ("territories", name), name in state.wagons
        fixes += [
            Fix((*path, "units"), region, name, "Units", units, min=1, max=MOST_UNITS),
            Fix((*path, "owner"), region, name, "Held by", side or None, SIDES),
            Fix((*path, "wagon"), region, name, "Wagon", wagon, YES_OR_NO),
        ]
    for name, side in state.objectives.items():
        at = "objectives", name, "collected_by"
        fixes.append(Fix(at, "Objectives", name, "Collected by", side or None, COLLECTORS))
    for side, cards in state.most_cards.items():
        at = "factions", side, "most_cards"
        fixes.append(Fix(at, "Cards", side, "Cards held", cards, max=MOST_IN_HAND))
    return fixes + cards_fixes(state)


def set_board(state: Town, changes: Mapping[tuple[str, ...], Any]) -> None:
    set_cards(state, changes)
    for path, value in changes.items():
        match path:
            case "territories", name, "units":
                state.units[name] = value
            case "territories", name, "owner":
                state.set_force(name, value, max(1, state.units[name]))
            case "territories", name, "wagon":
                state.wagons = [each for each in state.wagons if each != name] + [name] * value
            case "objectives", name, _:
                state.objectives[name] = value or ""
            case "factions", faction, "most_cards":
                state.most_cards[faction] = value
            case "factions", faction, part:
                setattr(state.told[faction], part, value)
    if problems := problems_of(state):
        raise Refused(f"That board is impossible: {problems[0]}. Correct that part too.")
    if state.phase != "setup":
        state.end_if_won()


def problems_of(state: Town) -> list[str]:
    problems = []
    for name, owner in state.owners.items():
        units = state.units[name]
        if not owner and (units or state.phase != "setup"):
            problems.append(f"nobody holds {name}")
        elif owner and not 1 <= units <= MOST_UNITS:
            problems.append(f"{name} has {units} units")
    if set(state.owners.values()) == {GNOMES}:
        problems.append("neither faction holds a territory")
    if all(state.tally(faction).objectives >= OBJECTIVES_TO_WIN for faction in FACTIONS):
        problems.append("both factions have three objectives")
    return problems
