"""What the horde decides, as pure functions of what is known of the board."""

from collections.abc import Iterable, Sequence

from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.state import War, Zone


def human_neighbours(war: War, name: str) -> list[str]:
    return [other for other in war.world.neighbours[name] if war.zones[other].armies]


def largest_first(war: War) -> list[str]:
    """The overrun zones. Equal hordes keep the board's order."""
    return sorted(war.overrun_zones(), key=lambda name: -war.zones[name].zombies)


def growth(war: War, name: str) -> int:
    """Z5."""
    everyone = war.rules.growth == "all"
    return max(1, len(war.world.neighbours[name] if everyone else human_neighbours(war, name)) // 2)


def will_attack(war: War, name: str) -> bool:
    """Z6."""
    zone = war.zones[name]
    return zone.is_overrun and zone.zombies >= RESTLESS and bool(human_neighbours(war, name))


def lure_of(zone: Zone) -> tuple[int, bool]:
    """Z6 and Z15: the horde goes for the most armies, then for an infected zone."""
    return zone.armies, zone.is_infected


def most_alluring(war: War, names: Sequence[str]) -> list[str]:
    """Those still tied among the known zones, with every zone that is not known."""
    best = max((lure_of(war.zones[name]) for name in names if war.zones[name].known), default=None)
    return [name for name in names if not war.zones[name].known or lure_of(war.zones[name]) == best]


def contenders(war: War, names: Sequence[str]) -> list[str]:
    """Those that may yet be the horde's pick, in the order in which lots break a tie.

    One is left if every zone is known. Lots are drawn once a round, from the seed, so undo
    cannot change them, and what the table says of two zones holds for every horde near them.
    """
    left = war.chance.by_lot(most_alluring(war, names), "lure", war.round)
    beaten = set(outranked(war, names))
    beaten.update([name for name in left if war.zones[name].known][1:])
    return [name for name in left if name not in beaten] or left


def outranked(war: War, names: Iterable[str]) -> list[str]:
    """Every zone that, by the table's answers, lures the horde no more than one of these."""
    below = [lower for name in names for lower in war.this_turn.outranks.get(name, ())]
    for name in below:
        below += [lower for lower in war.this_turn.outranks.get(name, ()) if lower not in below]
    return below


def migrants(war: War, name: str) -> int:
    """Z15 and Z4: all but one leave a zone with no human neighbour, unless they are spent."""
    if human_neighbours(war, name):
        return 0
    return max(0, war.zones[name].zombies - max(1, war.this_turn.spent.get(name, 0)))


def ways_out(war: War, source: str) -> dict[str, list[str]]:
    """Z15: the nearest human zones, each with the first steps of the shortest paths to it."""
    neighbours = war.world.neighbours
    seen = {source}
    ring = {name: {name} for name in neighbours[source]}
    while ring:
        if found := {name: sorted(steps) for name, steps in ring.items() if war.zones[name].armies}:
            return found
        seen.update(ring)
        further: dict[str, set[str]] = {}
        for name, steps in ring.items():
            for other in neighbours[name]:
                if other not in seen:
                    further.setdefault(other, set()).update(steps)
        ring = further
    return {}
