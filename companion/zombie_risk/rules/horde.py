"""What the horde decides, as pure functions of what is known of the board."""

from collections.abc import Iterable, Sequence

from companion.kit.chance import Chance
from companion.kit.combat import MOST_UNITS
from companion.zombie_risk.options import RESTLESS
from companion.zombie_risk.state import Territory, War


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
    return (
        territory.is_overrun and territory.zombies >= RESTLESS and bool(human_neighbours(war, name))
    )


def lure_of(territory: Territory) -> tuple[int, bool]:
    """Z6 and Z15: the horde goes for the most armies, then for an infected territory."""
    return territory.armies, territory.is_infected


def most_alluring(war: War, names: Sequence[str]) -> list[str]:
    """Those still tied among the known territories, with every territory that is not known."""
    best = max(
        (lure_of(war.territories[name]) for name in names if war.territories[name].known),
        default=None,
    )
    return [
        name
        for name in names
        if not war.territories[name].known or lure_of(war.territories[name]) == best
    ]


def contenders(war: War, names: Sequence[str]) -> list[str]:
    """Those that may yet be the horde's pick, in the order in which lots break a tie.

    One is left if every territory is known. Lots are drawn once a round, from the seed, so undo
    cannot change them, and what the table says of two territories holds for every horde near them.
    """
    beaten = set(outranked(war, names))
    if war.is_horde_level:
        left = [*winning_counts(war, names)]
        return [name for name in left if name not in beaten] or left
    left = by_lot(war, most_alluring(war, names))
    beaten.update([name for name in left if war.territories[name].known][1:])
    return [name for name in left if name not in beaten] or left


def tie_order(war: War, names: Sequence[str]) -> list[str]:
    """The order in which the horde prefers territories with equal armies, where it knows the zombies."""
    return sorted(by_lot(war, names), key=lambda name: not war.territories[name].is_infected)


def winning_counts(war: War, names: Sequence[str]) -> dict[str, range]:
    """At the `horde` level: each territory that may be the horde's pick, and with how many armies."""
    order = tie_order(war, names)
    counts = {}
    for name in order:
        territory = war.territories[name]
        most = war.this_turn.at_most.get(name, MOST_UNITS)
        counts[name] = (
            range(territory.armies, territory.armies + 1) if territory.known else range(1, most + 1)
        )
    leader = max(order, key=lambda name: counts[name].start, default="")
    found = {}
    for place, name in enumerate(order):
        least = counts[leader].start + (place > order.index(leader))
        if least < counts[name].stop:
            found[name] = range(least, counts[name].stop)
    return found


def outranked(war: War, names: Iterable[str]) -> list[str]:
    """Every territory that, by the table's answers, lures the horde no more than one of these."""
    below = [lower for name in names for lower in war.this_turn.outranks.get(name, ())]
    for name in below:
        below += [lower for lower in war.this_turn.outranks.get(name, ()) if lower not in below]
    return below


def migrants(war: War, name: str) -> int:
    """Z15 and Z4: all but one leave a territory with no human neighbour, unless they are spent."""
    if human_neighbours(war, name):
        return 0
    return max(0, war.territories[name].zombies - max(1, war.this_turn.spent.get(name, 0)))


def ways_out(war: War, source: str) -> dict[str, list[str]]:
    """Z15: the nearest human territories, each with the first steps of the shortest paths to it."""
    neighbours = war.world.neighbours
    seen = {source}
    ring = {name: {name} for name in neighbours[source]}
    while ring:
        if found := {
            name: sorted(steps) for name, steps in ring.items() if war.territories[name].armies
        }:
            return found
        seen.update(ring)
        further: dict[str, set[str]] = {}
        for name, steps in ring.items():
            for other in neighbours[name]:
                if other not in seen:
                    further.setdefault(other, set()).update(steps)
        ring = further
    return {}
