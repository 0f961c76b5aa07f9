"""What the horde decides, as pure functions of what is known of the board."""

from collections.abc import Iterable, Sequence

from companion.kit.combat import MOST_UNITS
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
    beaten = set(outranked(war, names))
    if war.is_horde_level:
        left = [*winning_counts(war, names)]
        return [name for name in left if name not in beaten] or left
    left = war.chance.by_lot(most_alluring(war, names), "lure", war.round)
    beaten.update([name for name in left if war.zones[name].known][1:])
    return [name for name in left if name not in beaten] or left


def tie_order(war: War, names: Sequence[str]) -> list[str]:
    """The order in which the horde prefers zones with equal armies, where it knows the zombies."""
    by_lot = war.chance.by_lot(names, "lure", war.round)
    return sorted(by_lot, key=lambda name: not war.zones[name].is_infected)


def winning_counts(war: War, names: Sequence[str]) -> dict[str, range]:
    """At the `horde` level: each zone that may be the horde's pick, and with how many armies."""
    order = tie_order(war, names)
    counts = {}
    for name in order:
        zone = war.zones[name]
        most = war.this_turn.at_most.get(name, MOST_UNITS)
        counts[name] = range(zone.armies, zone.armies + 1) if zone.known else range(1, most + 1)
    leader = max(order, key=lambda name: counts[name].start, default="")
    found = {}
    for place, name in enumerate(order):
        least = counts[leader].start + (place > order.index(leader))
        if least < counts[name].stop:
            found[name] = range(least, counts[name].stop)
    return found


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
