"""The cheapest ways across any board."""

import heapq
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

__all__ = ["Way", "cheapest_ways"]

Place = TypeVar("Place", bound=Hashable)
Cost = TypeVar("Cost", bound=float)


@dataclass(slots=True)
class Way(Generic[Place, Cost]):
    end: Place
    cost: Cost
    before: "Way[Place, Cost] | None"

    @property
    def places(self) -> tuple[Place, ...]:
        """From the start to the end, both included."""
        way, places = self, [self.end]
        while way.before is not None:
            way = way.before
            places.append(way.end)
        return tuple(reversed(places))


def cheapest_ways(
    starts: Mapping[Place, Cost], steps: Callable[[Place], Iterable[tuple[Place, Cost]]]
) -> Iterator[Way[Place, Cost]]:
    """One way to each place in reach, the cheapest first, so the caller can stop when it likes.

    Each start has a cost of its own. `steps` gives the places next to one, each with the cost of
    going there. Of equal ways, the first found is taken.
    """
    found = itertools.count()
    queue: list[tuple[Cost, int, Place, Way[Place, Cost] | None]] = [
        (cost, next(found), start, None) for start, cost in starts.items()
    ]
    heapq.heapify(queue)
    best = dict(starts)
    while queue:
        cost, _, here, before = heapq.heappop(queue)
        if cost > best[here]:
            continue
        yield (way := Way(here, cost, before))
        for there, toll in steps(here):
            total: Any = cost + toll
            if there not in best or total < best[there]:
                best[there] = total
                heapq.heappush(queue, (total, next(found), there, way))
