"""The board as everybody sees it, and what a correction can set on it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import to_builtins

from companion.kit.combat import MOST_UNITS
from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.setup import Alternative
from companion.pvz.board import cards_board, cards_fixes
from companion.pvz.factions import FACTIONS, GNOMES
from companion.pvz.steps.hand import MOST_IN_HAND
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.rules.objectives import is_achieved
from companion.pvz_town.state import MOST_WAGONS, OBJECTIVES_TO_WIN, Town, objective_place
from companion.pvz_town.steps.deploy import MOST_REGION_BONUS, UNITS_FOR_COINS
from companion.pvz_town.steps.entering import OfferBoard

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
    about_map: dict[str, Any] = {"name": chart.name, "practice": chart.practice}
    if chart.photo:
        about_map["photo"] = to_builtins(chart.photo)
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
        "map": about_map if state.is_tracked else None,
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
            Fix(
                ("factions", side, part),
                side,
                side,
                label,
                getattr(told, part),
                (),
                least,
                most,
                "",
            ).sets(partial(_tell, state, side, part))
            for side, told in state.told.items()
            for part, (label, least, most) in TOLD.items()
            if part != "objectives" or not state.rules.is_domination
        ]
    fixes = []
    for name, region, side, units in state.forces():
        path, about = ("territories", name), (region, name)
        count = Fix((*path, "units"), *about, "Units", units, min=1, max=MOST_UNITS)
        owner = Fix((*path, "owner"), *about, "Held by", side or None, SIDES)
        wagon = Fix((*path, "wagon"), *about, "Wagon", name in state.wagons, YES_OR_NO)
        fixes += [
            count.sets(partial(state.units.__setitem__, name)),
            owner.sets(partial(_set_owner, state, name)),
            wagon.sets(partial(_set_wagon, state, name)),
        ]
    for name, side in state.objectives.items():
        at, place = ("objectives", name, "collected_by"), objective_place(name)
        fix = Fix(at, "Objectives", name, "Collected by", side or None, COLLECTORS, place=place)
        fixes.append(fix.sets(partial(_set_collector, state, name)))
    for side, cards in state.most_cards.items():
        at = "factions", side, "most_cards"
        fix = Fix(at, "Cards", side, "Cards held", cards, max=MOST_IN_HAND, place="")
        fixes.append(fix.sets(partial(state.most_cards.__setitem__, side)))
    return fixes + cards_fixes(state)


def _tell(state: Town, faction: str, part: str, count: int) -> None:
    """A faction that has fewer objectives than it had named gives those back."""
    setattr(state.told[faction], part, count)
    named = [name for name, owner in state.objectives.items() if owner == faction]
    for name in named[state.told[faction].objectives :]:
        state.objectives[name] = ""


def _set_owner(state: Town, name: str, side: str) -> None:
    state.set_force(name, side, max(1, state.units[name]))


def _set_wagon(state: Town, name: str, has_one: bool) -> None:
    state.wagons = [each for each in state.wagons if each != name]
    if has_one:
        state.wagons.append(name)


def _set_collector(state: Town, name: str, faction: str | None) -> None:
    state.objectives[name] = faction or ""


def problems_of(state: Town) -> Iterator[str]:
    if problem := _misfit(state):
        yield problem
        return
    for name, owner in state.owners.items():
        units = state.units[name]
        if not owner and (units or state.phase != "setup"):
            yield f"nobody holds {name}"
        elif owner and not 1 <= units <= MOST_UNITS:
            yield f"{name} has {units} units"
    if set(state.owners.values()) == {GNOMES}:
        yield "neither faction holds a territory"
    if all(state.tally(faction).objectives >= OBJECTIVES_TO_WIN for faction in FACTIONS):
        yield "both factions have three objectives"


def _misfit(state: Town) -> str:
    """What only a damaged or forged file could hold."""
    offered = (step.chart for step in state.stack if isinstance(step, OfferBoard))
    for chart in state.chart, *offered:
        if problem := chart.problem():
            return problem
    if state.faction not in FACTIONS or not {*state.objectives.values()} <= {"", *FACTIONS}:
        return "the factions are not the Plants and the Zombies"
    if state.now.coins and state.now.coins not in UNITS_FOR_COINS:
        return f"{state.now.coins} coins cannot be traded"
    if not state.is_tracked:
        return "" if {*state.told} == {*FACTIONS} else "a faction has no tally"
    places = state.chart.map.neighbours.keys()
    if not state.owners.keys() == state.units.keys() == places or not {*state.wagons} <= places:
        return "the pieces are not on the map"
    if not {*state.owners.values()} <= {"", *FACTIONS, GNOMES}:
        return "a territory is held by no known side"
    if not state.objectives.keys() <= state.chart.objectives.keys():
        return "an objective is not the map's"
    if {*state.most_cards} != {side for side in FACTIONS if not state.is_shambler(side)}:
        return "the cards held are not the players'"
    return ""
