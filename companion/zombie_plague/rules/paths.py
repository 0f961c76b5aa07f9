"""What it costs in AP to get about, turns included.

`reach` and `costs_to` run for every figure at every move. On tables of whole numbers they take a
fifth of the time that the kit's `cheapest_ways` does, or less, so they do not use it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from companion.kit.paths import cheapest_ways
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.squares import (
    Edge,
    Pose,
    Square,
    edge_ahead,
    faced,
    poses_on,
    sides_of,
    square_of,
)

Path: TypeAlias = tuple[Pose, ...]
"""A pose for each AP spent. The start is not in it."""
Costs: TypeAlias = Sequence[int]
"""By pose."""
Tolls: TypeAlias = dict[Square, dict[Square, int]]
"""The extra cost to enter a square, by the square that is left."""

FAR = 999
"""The cost from where there is no way."""


@lru_cache(maxsize=16)
def crossings(barricades: tuple[Edge, ...]) -> Mapping[Square, list[Square]]:
    """For each square beside a barricade, the squares that lie beyond one."""
    beyond: dict[Square, list[Square]] = {}
    for one, other in map(sides_of, barricades):
        beyond.setdefault(one, []).append(other)
        beyond.setdefault(other, []).append(one)
    return beyond


def reach(
    steps: Sequence[Path],
    start: Pose,
    ap: int,
    taken: Collection[Square],
    barricades: tuple[Edge, ...],
) -> dict[Pose, Path]:
    """The cheapest path to each pose within `ap`, cheapest first, round figures and barricades."""
    barred = crossings(barricades)
    paths: dict[Pose, Path] = {start: ()}
    queue, home = [start], square_of(start)
    for pose in queue:
        path, here = paths[pose], pose // 4
        if len(path) >= ap:
            break
        for after in steps[pose]:
            there = after // 4
            if after in paths or (there in taken and there != home):
                continue
            if here not in barred or there not in barred[here]:
                paths[after] = (*path, after)
                queue.append(after)
    return paths


def tolls_for(
    barricades: tuple[Edge, ...], toll: int, crowd: Mapping[Square, int] | None = None
) -> Tolls:
    """`toll` to pass each barricade, and its own toll to enter each square of `crowd`."""
    tolls = {
        square: {faced(pose): cost for pose in poses_on(square)}
        for square, cost in (crowd or {}).items()
    }
    for there, beyond in crossings(barricades).items():
        entries = tolls.setdefault(there, {})
        for here in beyond:
            entries[here] = entries.get(here, 0) + toll
    return tolls


def costs_to(
    steps_reversed: Sequence[Path],
    goals: Mapping[Pose, int],
    tolls: Tolls,
    limit: int = FAR - 1,
    start: Pose | None = None,
) -> list[int]:
    """The cost from every pose to the cheapest goal, each goal adding a cost of its own.

    The search stops at `limit`, or a little past `start`, and leaves the rest FAR.
    """
    costs = [FAR] * len(steps_reversed)
    due: defaultdict[int, list[Pose]] = defaultdict(list)
    for goal, cost in goals.items():
        due[cost].append(goal)
    while due and (cost := min(due)) <= limit:
        if start is not None and cost > costs[start] + 3:
            break
        following: list[Pose] = []
        for pose in due.pop(cost):
            if costs[pose] != FAR:
                continue
            costs[pose] = cost
            if pose // 4 not in tolls:
                following += steps_reversed[pose]
                continue
            entries = tolls[pose // 4]
            for before in steps_reversed[pose]:
                due[cost + 1 + entries.get(before // 4, 0)].append(before)
        if following:
            due[cost + 1] += following
    return costs


def downhill(steps: Sequence[Path], costs: Costs, start: Pose) -> list[Pose]:
    """A way from `start`, itself included, on which the cost falls at every step."""
    way = [start]
    while costs[after := min(steps[way[-1]], key=costs.__getitem__)] < costs[way[-1]]:
        way.append(after)
    return way


@lru_cache(maxsize=128)
def zombie_costs(house: House, goals: Path, barricades: tuple[Edge, ...], toll: int) -> Costs:
    """With no figure in the way. A goal that faces a barricade lies beyond it."""
    beyond = {pose: toll * (edge_ahead(pose) in barricades) for pose in goals}
    return costs_to(house.zombie_steps_reversed, beyond, tolls_for(barricades, toll))


@lru_cache(maxsize=128)
def human_costs(
    house: House, goals: Path, barricades: tuple[Edge, ...] = (), toll: int = 0
) -> Costs:
    """With no figure in the way."""
    return costs_to(house.human_steps, dict.fromkeys(goals, 0), tolls_for(barricades, toll))


@lru_cache(maxsize=64)
def squares_to_walk(house: House, start: Square) -> Mapping[Square, int]:
    """To each free square, round walls and obstacles, whichever way a figure faces."""
    ways = cheapest_ways({start: 0}, lambda here: ((s, 1) for s in house.neighbours(here, ())))
    return {way.end: way.cost for way in ways}
