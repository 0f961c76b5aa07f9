"""What each territory is worth taking, given the objectives that are left."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.kit.paths import cheapest_ways
from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz_town.maps.sheet import Objective
from companion.pvz_town.rules.objectives import is_achieved, named_territories, unclaimed
from companion.pvz_town.state import Town

FOG_TOLL = 1.6
"""Two dice against two lose about this many units for each that they kill."""


class Aim(NamedTuple):
    worth: float
    why: str
    about: str = ""
    """The faction, region or objective that `why` speaks of."""


class Roads:
    """The cheapest way to conquer each territory, in units expected to be spent."""

    def __init__(self, state: Town, faction: str) -> None:
        fog, owners = set(state.chart.fog), state.owners
        self.tolls = {
            name: 0.0 if owners[name] == faction else 1 + units * (FOG_TOLL if name in fog else 0.9)
            for name, units in state.units.items()
        }
        neighbours = state.chart.map.neighbours
        starts = dict.fromkeys(sorted(state.held_by(faction)), 0.0)
        ways = cheapest_ways(starts, lambda here: ((t, self.tolls[t]) for t in neighbours[here]))
        self.ways = {way.end: way for way in ways}

    def nearest(self, names: Iterable[str], count: int) -> list[str]:
        return sorted(names, key=lambda name: self.ways[name].cost)[:count]

    def to(self, names: Iterable[str]) -> list[str]:
        """All that must be conquered to hold these."""
        passed = (place for name in names for place in reversed(self.ways[name].places))
        return [place for place in dict.fromkeys(passed) if self.tolls[place]]

    def cost(self, names: Iterable[str]) -> float:
        return sum(self.tolls[name] for name in self.to(names))


def needed_for(state: Town, objective: Objective, roads: Roads) -> list[str]:
    """The cheapest territories that would achieve it, those already held among them."""
    needed = named_territories(state, objective)
    if objective.no_gnomes:
        needed += state.held_by(GNOMES)
    if objective.regions:
        regions = [region.territories for region in state.chart.map.regions.values()]
        for region in sorted(regions, key=roads.cost)[: objective.regions]:
            needed += region
    for names, count in (
        (state.chart.fog, objective.fog),
        (state.wagons, objective.wagons),
        (state.owners, objective.territories),
    ):
        if count:
            needed += roads.nearest(names, count)
    return needed


def aims_of(state: Town) -> dict[str, Aim]:
    """For whoever's turn it is: every territory that they do not hold."""
    faction, enemy = state.faction, enemy_of(state.faction)
    roads = Roads(state, faction)
    urges: dict[str, list[Aim]] = {}
    for name, owner in state.owners.items():
        if owner == enemy:
            urges[name] = [Aim(2.0, "weaken", enemy)]
        elif owner != faction:
            urges[name] = [Aim(1.0, "ground")]

    def urge(names: Iterable[str], worth: float, why: str, about: str = "") -> None:
        for name in names:
            if name in urges:
                urges[name].append(Aim(worth, why, about))

    urge(state.wagons, 1.05, "wagon")
    for name, region in state.chart.map.regions.items():
        if all(state.owners[each] == enemy for each in region.territories):
            urge(region.territories, 1.5 * region.bonus, "break", name)
        elif cost := roads.cost(region.territories):
            urge(region.territories, 6 * region.bonus / (cost + 3), "region", name)
    for objective in unclaimed(state):
        way = roads.to(needed_for(state, objective, roads))
        worth = 1500 / (roads.cost(way) + 6) ** 2
        urge(way, worth, "objective", objective.name)
        if is_achieved(state, objective, enemy):
            theirs = needed_for(state, objective, Roads(state, enemy))
            urge(theirs, 8, "deny", objective.name)
    return {
        name: max(each)._replace(worth=sum(a.worth for a in each)) for name, each in urges.items()
    }
