"""What it would take to have a lab in human hands at dawn, by a bot's rules of thumb."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.kit.paths import cheapest_ways
from companion.zombie_risk.last_stand.labs import open_to, stand_of
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.rules.horde import growth, human_neighbours
from companion.zombie_risk.state import War

ARMIES_A_ZOMBIE = 1.7
"""What three dice against three cost the side that loses ties."""
FEWEST_IN = 3
"""The armies that threw the last dice of a reclaim must move in."""


class Raid(NamedTuple):
    path: tuple[str, ...]
    """From a human territory to the lab. Only the lab, if humans hold it."""
    lacks: float
    """The armies that the first territory needs. Below zero if it has some to spare."""
    decoys: dict[str, int] | None = None
    """The armies that others need to draw every horde away. None if the lab must fight."""

    @property
    def is_hiding(self) -> bool:
        """The lab is held and relies on decoys, so more armies there would draw the hordes."""
        return len(self.path) == 1 and bool(self.decoys)

    @property
    def cost(self) -> float:
        return max(0, self.lacks) + sum((self.decoys or {}).values())


def cost_of_beating(zombies: int) -> float:
    """The armies lost, on average. The last two zombies throw fewer dice, and so come cheaper."""
    return ARMIES_A_ZOMBIE * (zombies - 1.2) if zombies > 1 else zombies / 2


def threats(war: War, name: str, cleared: Collection[str] = ()) -> dict[str, int]:
    """The hordes that could attack it tonight, once grown, if `cleared` is reclaimed first."""
    grown = {
        other: war.territories[other].zombies + growth(war, other)
        for other in war.world.neighbours[name]
        if not war.territories[other].armies and other not in cleared
    }
    return {horde: zombies for horde, zombies in grown.items() if zombies >= RESTLESS}


def garrison(war: War, name: str, cleared: Collection[str] = ()) -> float:
    """Enough to beat off every threat, with one army left and one for the infection."""
    return 2 + sum(cost_of_beating(zombies - 1) for zombies in threats(war, name, cleared).values())


def decoys_for(
    war: War, lab: str, armies: int, cleared: Collection[str] = (), allowed: Collection[str] = ()
) -> dict[str, int] | None:
    """Z6: a territory for each threat to prefer to a lab with these armies, and what each lacks.

    Only those in `allowed` can be given any. A decoy is no use if a larger horde takes it first.
    """
    decoys: dict[str, int] = {}
    for horde, zombies in threats(war, lab, cleared).items():
        lacking = {}
        for name in human_neighbours(war, horde):
            territory = war.territories[name]
            lacks = max(0, armies + 1 + territory.is_infected - territory.armies)
            if name in stand_of(war).labs or name in decoys or (lacks and name not in allowed):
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
    """The armies that do not go on a raid: one, or a lab's garrison."""
    return garrison(war, source, path) if source in stand_of(war).labs else 1


def _paths_to(war: War, player: str, lab: str) -> Iterator[tuple[float, tuple[str, ...]]]:
    """From each of the player's territories, through overrun ones, with what each lacks."""
    territories = war.territories

    def steps(here: str) -> Iterator[tuple[str, float]]:
        for name in war.world.neighbours[here]:
            if not territories[name].armies:
                yield name, cost_of_beating(territories[name].zombies) + 1

    for way in cheapest_ways({lab: cost_of_beating(territories[lab].zombies)}, steps):
        path = way.places[::-1]
        for name in war.world.neighbours[way.end]:
            if territories[name].owner == player:
                yield (
                    way.cost + kept_back(war, name, path) - territories[name].armies,
                    (name, *path),
                )


def _best_raid(war: War, player: str, lab: str, allowed: Collection[str]) -> Raid | None:
    path: tuple[str, ...]
    if armies := war.territories[lab].armies:
        lacks, path = -float(armies), (lab,)
    elif way := min(_paths_to(war, player, lab), default=None):
        (lacks, path), armies = way, FEWEST_IN
    else:
        return None
    fight = Raid(path, lacks + garrison(war, lab, path))
    decoys = decoys_for(war, lab, armies, path, allowed) if fight.cost else None
    if not decoys:
        return fight
    return min(fight, Raid(path, lacks + max(2, armies), decoys), key=lambda raid: raid.cost)


def raids(war: War, player: str, has_armies_to_place: bool = False) -> list[Raid]:
    """The best one for each lab that the player can reach, the cheapest first."""
    allowed = open_to(war, player) if has_armies_to_place else ()
    found = [_best_raid(war, player, lab, allowed) for lab in stand_of(war).labs]
    return sorted(filter(None, found), key=lambda raid: (raid.cost, raid.lacks))
