"""The town as phones and scripts see it, and the checks of a stored state."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from companion.kit.combat import MOST_UNITS
from companion.kit.language import translated
from companion.kit.prompts import Meter
from companion.pvz.board import cards_board
from companion.pvz.factions import FACTIONS, GNOMES
from companion.pvz.texts.names import pieces
from companion.pvz_town.maps.checks import TERRITORIES
from companion.pvz_town.rules.deployment import UNITS_FOR_COINS
from companion.pvz_town.rules.objectives import is_achieved
from companion.pvz_town.state import OBJECTIVES_TO_WIN, Town
from companion.pvz_town.steps.counting import QuerySum, Recount
from companion.pvz_town.steps.entering import OfferBoard
from companion.pvz_town.texts import news, questions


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
        "map": about_map if territories else None,
        "regions": {name: {"bonus": each.bonus} for name, each in chart.map.regions.items()},
        "territories": territories,
        "objectives": {
            name: {
                "title": translated(name),
                "collected_by": owner or None,
                "achieved_by": _achievers(state, name),
            }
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


def meters_of(state: Town) -> list[Meter]:
    tallies = {translated(side): state.tally(side) for side in FACTIONS}
    if state.rules.is_domination:
        counted = {side: each.territories for side, each in tallies.items() if each.counted}
        return [Meter(side, count, max(count, TERRITORIES)) for side, count in counted.items()]
    most = OBJECTIVES_TO_WIN
    return [Meter(side, min(most, each.objectives), most) for side, each in tallies.items()]


def belongings_of(state: Town, faction: str) -> list[str]:
    tally = state.tally(faction)
    lines = [] if state.rules.is_domination else [news.objectives_held(tally.objectives)]
    if tally.counted:
        lines += [questions.territories(tally.territories), pieces("wagons", tally.wagons)]
    return lines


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
        yield questions.no_faction_left()
    if all(state.tally(faction).objectives >= OBJECTIVES_TO_WIN for faction in FACTIONS):
        yield questions.both_have_won()


def _misfit(state: Town) -> str:
    """What only a damaged or forged file could hold."""
    offered = (step.chart for step in state.stack if isinstance(step, OfferBoard))
    for chart in state.chart, *offered, *filter(None, [state.own_chart]):
        if problem := chart.problem():
            return problem
    if state.faction not in FACTIONS or not {*state.objectives.values()} <= {"", *FACTIONS}:
        return "the factions are not the Plants and the Zombies"
    if state.now.coins and state.now.coins not in UNITS_FOR_COINS:
        return f"{state.now.coins} coins cannot be traded"
    counts = (step for step in state.stack if isinstance(step, QuerySum | Recount))
    if any(step.part not in ("territories", "wagons") or state.is_tracked for step in counts):
        return "there is no such count"
    places = state.chart.map.neighbours.keys()
    if not state.owners.keys() == state.units.keys() == places:
        return "the pieces are not on the map"
    if not {*state.owners.values()} <= {"", *FACTIONS, GNOMES}:
        return "a territory is held by no known side"
    if not state.is_tracked:
        return "" if {*state.told} == {*FACTIONS} else "a faction has no tally"
    if not {*state.wagons} <= places:
        return "the wagons are not on the map"
    if not state.objectives.keys() <= state.chart.objectives.keys():
        return "an objective is not the map's"
    if {*state.most_cards} != {side for side in FACTIONS if not state.is_shambler(side)}:
        return "the cards held are not the players'"
    return ""
