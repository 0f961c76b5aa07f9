"""What it would take to get a point from each goal by dawn, by a bot's rules of thumb."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.kit.paths import cheapest_ways
from companion.zombie_risk.last_stand.dangers import threats
from companion.zombie_risk.last_stand.goals import goal_places, open_to, scenario_of, stand_of
from companion.zombie_risk.last_stand.numbers import ARMIES_A_ZOMBIE
from companion.zombie_risk.rules.horde import human_neighbours
from companion.zombie_risk.state import War

FEWEST_IN = 3
"""The armies that threw the last dice of a reclaim must move in."""


class Raid(NamedTuple):
    path: tuple[str, ...]
    """From a human territory to the goal. Only the goal, if humans hold it."""
    lacks: float
    """The armies that the first territory needs. Below zero if it has some to spare."""
    decoys: dict[str, int] | None = None
    """The armies that others need to draw every horde away. None if the goal must fight."""

    @property
    def is_hiding(self) -> bool:
        """The goal is held and relies on decoys, so more armies there would draw the hordes."""
        return len(self.path) == 1 and bool(self.decoys)

    @property
    def cost(self) -> float:
        return max(0, self.lacks) + sum((self.decoys or {}).values())


def cost_of_beating(zombies: int) -> float:
    """The armies lost, on average. The last two zombies throw fewer dice, and so come cheaper."""
    return ARMIES_A_ZOMBIE * (zombies - 1.2) if zombies > 1 else zombies / 2


def garrison(war: War, name: str, cleared: Collection[str] = ()) -> float:
    """Enough to beat off every threat, with one army left and one for the infection."""
    return 2 + sum(cost_of_beating(zombies - 1) for zombies in threats(war, name, cleared).values())


def decoys_for(
    war: War, goal: str, armies: int, cleared: Collection[str] = (), allowed: Collection[str] = ()
) -> dict[str, int] | None:
    """Z6: a territory for each threat to prefer to a goal with these armies, and what each lacks.

    Only those in `allowed` can be given any. A decoy is no use if a larger horde takes it first.
    """
    decoys: dict[str, int] = {}
    for horde, zombies in threats(war, goal, cleared).items():
        lacking = {}
        for name in human_neighbours(war, horde):
            territory = war.territories[name]
            lacks = max(0, armies + 1 + territory.is_infected - territory.armies)
            if name in goal_places(war) or name in decoys or (lacks and name not in allowed):
                continue
            rivals = threats(war, name, [horde, *cleared]).values()
            if (
                territory.armies + lacks - sum(cost_of_beating(n) for n in rivals if n >= zombies)
                > armies
            ):
                lacking[name] = lacks
        if not lacking:
            return None
        decoy = min(lacking, key=lacking.__getitem__)
        decoys[decoy] = lacking[decoy]
    return decoys


def kept_back(war: War, source: str, path: Collection[str]) -> float:
    """The armies that do not go on a raid: one, or a goal's garrison."""
    return garrison(war, source, path) if source in goal_places(war) else 1


def _paths_to(war: War, player: str, goal: str) -> Iterator[tuple[float, tuple[str, ...]]]:
    """From each of the player's territories, through overrun ones, with what each lacks."""
    territories = war.territories

    def steps(here: str) -> Iterator[tuple[str, float]]:
        for name in war.world.neighbours[here]:
            if not territories[name].armies:
                yield name, cost_of_beating(territories[name].zombies) + 1

    for way in cheapest_ways({goal: cost_of_beating(territories[goal].zombies)}, steps):
        path = way.places[::-1]
        for name in war.world.neighbours[way.end]:
            if territories[name].owner == player:
                yield (
                    way.cost + kept_back(war, name, path) - territories[name].armies,
                    (name, *path),
                )


def _best_raid(war: War, player: str, goal: str, allowed: Collection[str]) -> Raid | None:
    path: tuple[str, ...]
    if armies := war.territories[goal].armies:
        lacks, path = -float(armies), (goal,)
    elif way := min(_paths_to(war, player, goal), default=None):
        (lacks, path), armies = way, FEWEST_IN
    else:
        return None
    if scenario_of(war).goals_are == "hordes" or goal not in goal_places(war):
        return Raid(path, lacks + 1)
    fight = Raid(path, lacks + garrison(war, goal, path))
    decoys = decoys_for(war, goal, armies, path, allowed) if fight.cost else None
    if not decoys:
        return fight
    return min(fight, Raid(path, lacks + max(2, armies), decoys), key=lambda raid: raid.cost)


def _targets(war: War) -> list[str]:
    """A port must last every night, so the hordes near it are best cleared while they are small."""
    goals = [*goal_places(war)]
    if scenario_of(war).goals_are != "held":
        return goals
    far, nights = war.world.distances(goals), stand_of(war).last_round - war.round
    near = [name for name in war.overrun_territories() if 0 < far[name] <= min(nights, 2)]
    return goals + [name for name in near if human_neighbours(war, name)]


def raids(war: War, player: str, has_armies_to_place: bool = False) -> list[Raid]:
    """The best one for each goal that the player can reach, the cheapest first."""
    allowed = open_to(war, player) if has_armies_to_place else ()
    found = [_best_raid(war, player, goal, allowed) for goal in _targets(war)]
    return sorted(filter(None, found), key=lambda raid: (raid.cost, raid.lacks))
