"""Whether an objective is achieved on the stored board."""

from companion.pvz.factions import GNOMES
from companion.pvz_town.maps.sheet import Objective
from companion.pvz_town.state import Town


def unclaimed(state: Town) -> list[Objective]:
    return [state.chart.objectives[name] for name, owner in state.objectives.items() if not owner]


def named_territories(state: Town, objective: Objective) -> list[str]:
    """Those of its sites and its region, each of which must be held."""
    chart = state.chart
    region = chart.map.regions[objective.region].territories if objective.region else []
    return [chart.sites[site] for site in objective.sites] + region


def is_achieved(state: Town, objective: Objective, faction: str) -> bool:
    """It is never so for one that Shambler cannot check. Anyone may have killed the last gnome."""
    held = set(state.held_by(faction))
    return (
        objective.is_checked
        and held.issuperset(named_territories(state, objective))
        and len(held) >= objective.territories
        and len(held.intersection(state.chart.fog)) >= objective.fog
        and len(held.intersection(state.wagons)) >= objective.wagons
        and len(state.chart.map.regions_within(held)) >= objective.regions
        and not (objective.no_gnomes and GNOMES in state.owners.values())
    )
