"""A board as the rules use it: all that stays the same through a game."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from companion.zombie_plague.rules.squares import (
    ROW,
    Edge,
    Facing,
    Pose,
    Square,
    apart,
    edge_ahead,
    faced,
    forward,
    opposite,
    poses_on,
    sides_of,
    square_at,
    square_name,
    square_of,
    turned,
)


class Spot(NamedTuple):
    """What people call a place, in a form that events can store."""

    kind: Literal["room", "thing", "door", "window", "search", "square"]
    """A door, window or search square with no name of its own has that of its room, if any."""
    name: str
    """As the board's file has it."""
    square: str = ""
    """Where it is, if its name could stand for more than one place."""


CAR = Spot("thing", "Car")


@dataclass(frozen=True, eq=False)
class House:
    name: str
    columns: int
    rows: int
    free: frozenset[Square]
    searches: tuple[Square, ...]
    rooms: dict[Square, str]
    """The room of each square of the house."""
    outbuildings: dict[Square, str]
    paving: dict[Square, str]
    furniture: dict[Square, str]
    opening_names: dict[Edge, str]
    walls: frozenset[Edge]
    openings: dict[Edge, str]
    """Each "door" and "window": all that can be barricaded (L4)."""
    garage_doors: frozenset[Edge]
    car: frozenset[Square]
    car_doors: tuple[Square, ...]

    @cached_property
    def squares(self) -> frozenset[Square]:
        rows, columns = range(1, self.rows + 1), range(1, self.columns + 1)
        return frozenset(square_at(column, row) for row in rows for column in columns)

    @cached_property
    def outer_openings(self) -> tuple[Edge, ...]:
        """L11: those that lead out of the house."""
        return tuple(
            edge
            for edge in self.openings
            if sum(side in self.rooms for side in sides_of(edge)) == 1
        )

    @cached_property
    def beside_car(self) -> frozenset[Square]:
        return frozenset(square_of(pose) for part in self.car for pose in self.poses_facing(part))

    @cached_property
    def clear(self) -> frozenset[Pose]:
        """The poses with no wall or obstacle ahead."""
        return frozenset(
            pose
            for square in self.free
            for pose in poses_on(square)
            if faced(pose) in self.free and edge_ahead(pose) not in self.walls
        )

    @cached_property
    def zombie_steps(self) -> list[tuple[Pose, ...]]:
        """Where 1 AP leads from each pose, on an empty board."""
        return self._steps(forwards=True, backwards=False)

    @cached_property
    def zombie_steps_reversed(self) -> list[tuple[Pose, ...]]:
        return self._steps(forwards=False, backwards=True)

    @cached_property
    def human_steps(self) -> list[tuple[Pose, ...]]:
        return self._steps(forwards=True, backwards=True)

    def _steps(self, forwards: bool, backwards: bool) -> list[tuple[Pose, ...]]:
        steps: list[tuple[Pose, ...]] = [()] * (4 * ROW * (self.rows + 2))
        for square in self.free:
            for pose in poses_on(square):
                ahead = [forward(pose)] * (forwards and pose in self.clear)
                behind = [forward(pose, -1)] * (backwards and turned(pose, 2) in self.clear)
                steps[pose] = (*ahead, turned(pose, -1), turned(pose, 1), *behind)
        return steps

    def is_open(self, pose: Pose, barricades: Collection[Edge]) -> bool:
        """L1: whether a step, a push or a blow can pass to the square ahead."""
        return pose in self.clear and edge_ahead(pose) not in barricades

    def neighbours(self, square: Square, barricades: Collection[Edge]) -> Iterator[Square]:
        return (faced(pose) for pose in poses_on(square) if self.is_open(pose, barricades))

    def poses_facing(self, square: Square) -> tuple[Pose, ...]:
        """Where a figure can stand to face it, with no wall between."""
        return self._facing[square]

    @cached_property
    def _facing(self) -> dict[Square, tuple[Pose, ...]]:
        return {
            square: tuple(
                opposite(pose)
                for pose in poses_on(square)
                if faced(pose) in self.free and edge_ahead(pose) not in self.walls
            )
            for square in self.squares
        }

    def poses_at(self, opening: Edge) -> tuple[Pose, ...]:
        """L4: where a human can stand to barricade it, indoors first."""
        poses = [pose for pose in (opening, opposite(opening)) if square_of(pose) in self.free]
        return tuple(sorted(poses, key=lambda pose: square_of(pose) not in self.rooms))

    def side(self, side: Facing) -> list[Square]:
        """Where figures come in by that edge of the board. A building there has its wall."""
        return self._sides[side]

    @cached_property
    def _sides(self) -> list[list[Square]]:
        edges = [self.edge_squares(side) for side in range(4)]
        outdoors = [[square for square in edge if not self.building(square)] for edge in edges]
        return outdoors if any(outdoors) else edges

    def edge_squares(self, side: Facing) -> list[Square]:
        return [s for s in sorted(self.free) if faced(poses_on(s)[side]) not in self.squares]

    def building(self, square: Square) -> str:
        """The name of its room or outbuilding, or "" outdoors."""
        return self.rooms.get(square) or self.outbuildings.get(square, "")

    def search_spot(self, square: Square) -> Spot:
        if square in self.furniture:
            twins = sum(self.furniture.get(s) == self.furniture[square] for s in self.searches)
            return Spot("thing", self.furniture[square], square_name(square) * (twins > 1))
        if square in self.car:
            return CAR
        area = self.building(square) or self.paving.get(square, "")
        return Spot("search", area, square_name(square))

    def opening_spot(self, edge: Edge) -> Spot:
        return self._opening_spots[edge]

    @cached_property
    def _opening_spots(self) -> dict[Edge, Spot]:
        spots = {}
        for edge, kind in self.openings.items():
            inside = max(sides_of(edge), key=lambda square: bool(self.building(square)))
            if edge in self.opening_names:
                spots[edge] = Spot("thing", self.opening_names[edge], square_name(inside))
            else:
                unnamed: Literal["door", "window"] = "door" if kind == "door" else "window"
                spots[edge] = Spot(unnamed, self.building(inside), square_name(inside))
        names = [spot[:2] for spot in spots.values()]
        return {
            edge: spot._replace(square="") if spot.name and names.count(spot[:2]) == 1 else spot
            for edge, spot in spots.items()
        }

    def spot_near(self, square: Square) -> Spot:
        """The room that it is in or, outdoors, the nearest thing with a name."""
        if room := self.building(square):
            return Spot("room", room)
        return self._landmarks[min(self._landmarks, key=lambda each: apart(each, square))]

    @cached_property
    def _landmarks(self) -> dict[Square, Spot]:
        areas = self.paving | self.outbuildings
        spots = {square: Spot("thing", name) for square, name in areas.items()}
        spots |= dict.fromkeys(self.car | self.beside_car, CAR)
        for edge in self.outer_openings:
            spots |= dict.fromkeys(sides_of(edge), self.opening_spot(edge))
        return spots
