"""What the horde decides, as pure functions of what is known of the board."""

from collections.abc import Mapping, Sequence
from functools import cache

from companion.kit.chance import Chance
from companion.kit.combat import MOST_UNITS
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.state import War
from companion.zombie_risk.world import classic_world


def by_lot(war: War, names: Sequence[str], *occasion: str) -> list[str]:
    """The same order all through one turn of the horde, so equal hordes break a tie alike."""
    return Chance(war.this_turn.lots).by_lot(names, *occasion)


def human_neighbours(war: War, name: str) -> list[str]:
    return [other for other in war.world.neighbours[name] if war.territories[other].armies]


def largest_first(war: War) -> list[str]:
    """The overrun territories. Equal hordes keep the board's order."""
    return sorted(war.overrun_territories(), key=lambda name: -war.territories[name].zombies)


def growth(war: War, name: str) -> int:
    """Z5."""
    everyone = war.rules.growth == "all"
    return max(1, len(war.world.neighbours[name] if everyone else human_neighbours(war, name)) // 2)


def will_attack(war: War, name: str) -> bool:
    """Z6."""
    territory = war.territories[name]
    is_restless = territory.is_overrun and territory.zombies >= RESTLESS
    return is_restless and bool(human_neighbours(war, name))


def contenders(war: War, names: Sequence[str]) -> dict[str, range]:
    """Z6 and Z15: the horde goes for the most armies, then an infected territory, then by lot.

    Gives each of these that may be its pick, with the armies that would make it so. One is left
    once enough is known.
    """
    order = sorted(by_lot(war, names), key=lambda name: not war.territories[name].is_infected)
    counts = {name: _possible_armies(war, name) for name in order}
    leader = max(order, key=lambda name: counts[name].start, default="")
    found = {}
    for name in names:
        least = counts[leader].start + (order.index(name) > order.index(leader))
        if least < counts[name].stop:
            found[name] = range(least, counts[name].stop)
    return found


def _possible_armies(war: War, name: str) -> range:
    territory = war.territories[name]
    if territory.known:
        return range(territory.armies, territory.armies + 1)
    return range(1, war.this_turn.at_most.get(name, MOST_UNITS) + 1)


def hear_most_armies(war: War, asked: Sequence[str], named: Mapping[str, int]) -> None:
    """The table has `named` those with the most, so the others that it was asked of have fewer."""
    at_most, fewer = war.this_turn.at_most, max(1, max(named.values()) - 1)
    for name in asked:
        if war.territories[name].known:
            continue
        at_most[name] = min(fewer, at_most.get(name, fewer))
        if name in named or at_most[name] == 1:
            war.hear(name, named.get(name, 1))


def marchers(war: War, name: str) -> int:
    """Z15 and Z4: all but one leave a territory with no human neighbour, unless they are spent."""
    if human_neighbours(war, name) or not war.territories[name].is_overrun:
        return 0
    return max(0, war.territories[name].zombies - max(1, war.this_turn.spent.get(name, 0)))


@cache
def _borders_from(name: str) -> dict[str, int]:
    return classic_world().distances([name])


def ways_out(war: War, source: str) -> dict[str, list[str]]:
    """Z15: the nearest human territories, each with the first steps of the shortest ways to it."""
    away = {
        name: far for name, far in _borders_from(source).items() if war.territories[name].armies
    }
    least = min(away.values(), default=0)
    return {
        name: [step for step in war.world.neighbours[source] if _borders_from(step)[name] < least]
        for name, far in away.items()
        if far == least
    }
