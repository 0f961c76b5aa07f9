"""What each territory is worth taking, given the objectives that are left."""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from companion.pvz.factions import GNOMES, enemy_of
from companion.pvz_town.maps.sheet import Objective
from companion.pvz_town.rules.objectives import is_achieved, named_territories, unclaimed
from companion.pvz_town.state import Town

FOG_TOLL = 1.6
"""Two dice against two lose about this many units for each that they kill."""


class Aim(NamedTuple):
    worth: float
    why: str


class Roads:
    """The cheapest way to conquer each territory, in units expected to be spent."""

    def __init__(self, state: Town, faction: str) -> None:
        fog, owners = set(state.chart.fog), state.owners
        self.tolls = {
            name: 0.0 if owners[name] == faction else 1 + units * (FOG_TOLL if name in fog else 0.9)
            for name, units in state.units.items()
        }
        self.costs: dict[str, float] = {}
        self.before: dict[str, str] = {}
        queue = [(0.0, name, name) for name in sorted(state.held_by(faction))]
        while queue:
            cost, here, before = heapq.heappop(queue)
            if here not in self.costs:
                self.costs[here], self.before[here] = cost, before
                for there in state.chart.map.neighbours[here]:
                    if there not in self.costs:
                        heapq.heappush(queue, (cost + self.tolls[there], there, here))

    def nearest(self, names: Iterable[str], count: int) -> list[str]:
        return sorted(names, key=self.costs.__getitem__)[:count]

    def to(self, names: Iterable[str]) -> list[str]:
        """All that must be conquered to hold these."""
        way: dict[str, None] = {}
        for name in names:
            while self.tolls[name] and name not in way:
                way[name] = None
                name = self.before[name]
        return list(way)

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
            urges[name] = [Aim(2.0, f"to weaken the {enemy}")]
        elif owner != faction:
            urges[name] = [Aim(1.0, "to gain ground")]

    def urge(names: Iterable[str], worth: float, why: str) -> None:
        for name in names:
            if name in urges:
                urges[name].append(Aim(worth, why))

    urge(state.wagons, 1.05, "for its wagon")
    for name, region in state.chart.map.regions.items():
        if all(state.owners[each] == enemy for each in region.territories):
            urge(region.territories, 1.5 * region.bonus, f"to break the {enemy}' hold on {name}")
        elif cost := roads.cost(region.territories):
            urge(region.territories, 6 * region.bonus / (cost + 3), f"to hold all of {name}")
    for objective in unclaimed(state):
        way = roads.to(needed_for(state, objective, roads))
        worth = 1500 / (roads.cost(way) + 6) ** 2
        urge(way, worth, f'for the objective "{objective.name}"')
        if is_achieved(state, objective, enemy):
            theirs = needed_for(state, objective, Roads(state, enemy))
            urge(theirs, 8, f'to deny the {enemy} "{objective.name}"')
    return {name: Aim(sum(a.worth for a in each), max(each).why) for name, each in urges.items()}
