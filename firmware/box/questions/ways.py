"""The moves that lead from one place on a screen to the others."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import TypeVar

from companion.kit.paths import cheapest_ways

Place = TypeVar("Place", bound=Hashable)
Move = TypeVar("Move")


def ways_from(
    start: Place,
    moves: Callable[[Place], Mapping[Move, Place]],
    cost: Callable[[Move, Place], int] = lambda move, there: 1,
) -> Iterator[tuple[Place, tuple[Move, ...]]]:
    """Each place in reach with the moves to it, the cheapest first."""

    def steps(here: Place) -> Iterator[tuple[Place, int]]:
        return ((there, cost(move, there)) for move, there in moves(here).items())

    made: dict[Place, tuple[Move, ...]] = {start: ()}
    for way in cheapest_ways({start: 0}, steps):
        if way.before:
            last = next(move for move, there in moves(way.before.end).items() if there == way.end)
            made[way.end] = (*made[way.before.end], last)
        yield way.end, made[way.end]
