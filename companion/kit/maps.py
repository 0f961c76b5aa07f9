"""Maps of territories, for every game that has one."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from companion.kit.language import say
from companion.kit.paths import cheapest_ways

__all__ = ["Map", "Region", "base_reinforcements"]


class Region(Struct, frozen=True):
    """A continent, in Risk's own words."""

    bonus: int
    territories: list[str]


class Map(Struct, frozen=True):
    regions: dict[str, Region]
    neighbours: dict[str, list[str]]
    """Every territory, in the order in which they are listed to people."""

    def region_of(self) -> dict[str, str]:
        return {t: name for name, region in self.regions.items() for t in region.territories}

    def regions_within(self, held: Collection[str]) -> list[str]:
        """The regions all of whose territories are among these."""
        return [
            name
            for name, region in self.regions.items()
            if all(territory in held for territory in region.territories)
        ]

    def distances(
        self, starts: Iterable[str], through: Collection[str] | None = None
    ) -> dict[str, int]:
        """Borders to cross from the nearest of `starts`, entering only `through` if given."""

        def borders(here: str) -> Iterable[tuple[str, int]]:
            return ((t, 1) for t in self.neighbours[here] if through is None or t in through)

        return {way.end: way.cost for way in cheapest_ways(dict.fromkeys(starts, 0), borders)}

    def problems(self) -> list[str]:
        """Each mistake, naming its territory."""
        placed = [t for region in self.regions.values() for t in region.territories]
        problems = [
            say("{name} is in a region but not on the map", name=t)
            for t in placed
            if t not in self.neighbours
        ]
        for name, neighbours in self.neighbours.items():
            if placed.count(name) != 1:
                problems.append(
                    say(
                        "{name} must be in one region, and is in {count}",
                        name=name,
                        count=placed.count(name),
                    )
                )
            for other in neighbours:
                if other == name:
                    problems.append(say("{name} borders itself", name=name))
                elif other not in self.neighbours:
                    problems.append(
                        say(
                            "{name} borders {other}, which is not on the map",
                            name=name,
                            other=other,
                        )
                    )
                elif name not in self.neighbours[other]:
                    problems.append(
                        say(
                            "{name} borders {other}, but {other} does not border {name}",
                            name=name,
                            other=other,
                        )
                    )
        if self.neighbours and not problems:
            first = next(iter(self.neighbours))
            reached = self.distances([first])
            problems += [
                say("{name} cannot be reached from {other}", name=name, other=first)
                for name in self.neighbours
                if name not in reached
            ]
        return problems


def base_reinforcements(holdings: int) -> int:
    """One for every three, and never fewer than three."""
    return max(3, holdings // 3)
