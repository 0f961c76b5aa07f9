"""The board's file: reading it, and naming the place of each mistake in it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta, Struct

from companion.kit.errors import Refused
from companion.kit.owner_files import AS_TYPED, read_file, shipped_text, tidy
from companion.kit.words import quoted
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.paths import FAR, human_costs
from companion.zombie_plague.rules.squares import (
    FACINGS,
    ROW,
    STRIDES,
    Edge,
    Square,
    edge_ahead,
    edge_name,
    faced,
    facing_of,
    pose_at,
    poses_on,
    sides_of,
    square_at,
    square_name,
    square_named,
    square_of,
    turned,
)

FILE_NAME = "plague-board.toml"
FORMAT = 1
COLUMNS = range(6, 27)
ROWS = range(6, 41)
MOST_SEARCHES = 30
MOST_OPENINGS = 60
FEWEST_ON_A_SIDE = 4
AUTHORS_BOARD = shipped_text(__package__, "house.toml")

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Places = Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=500)]


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    squares: Places


Areas = Annotated[tuple[Area, ...], Meta(max_length=30)]


class Plan(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The file as it was written, less its comments. Each game keeps a copy."""

    format: int
    squares: Annotated[str, Meta(max_length=8000), AS_TYPED]
    rooms: Areas
    name: Name = "Your board"
    outbuildings: Areas = ()
    paving: Areas = ()
    walls: Places = ()
    doors: Places = ()
    windows: Places = ()
    garage_doors: Places = ()
    car: Places = ()
    car_doors: Places = ()

    @cached_property
    def house(self) -> House:
        return house_of(self)


def authors_board() -> str:
    return AUTHORS_BOARD


@lru_cache(maxsize=4)
def read_plan(text: str) -> Plan:
    """Raises Refused unless a game can be played and won on it."""
    plan = read_file(text, FILE_NAME, FORMAT, Plan)
    try:
        check(plan.house)
    except Refused as error:
        raise Refused(f"{FILE_NAME}: {error}") from None
    return plan


def check_new_board(text: str) -> None:
    """Also refuses an opening on no wall. That can be played, so a board in use keeps its own."""
    plan = read_plan(text)
    house = plan.house
    walls = house.walls.union(read_edges("walls", plan.walls, square_at(house.columns, house.rows)))
    areas = house.rooms | house.outbuildings
    kinds = dict.fromkeys(house.garage_doors, "garage door") | house.openings
    for edge, kind in kinds.items():
        one, other = sides_of(edge)
        along = STRIDES[facing_of(turned(edge, 1))]
        in_line = [pose_at(one + stride, facing_of(edge)) for stride in (-along, 0, along)]
        if areas.get(one) == areas.get(other) and walls.isdisjoint(in_line):
            raise Refused(
                f"{FILE_NAME}: The {kind} {edge_name(edge)} is on no wall. "
                "Move it to the edge of a room, or add its wall to walls."
            )


@lru_cache(maxsize=4)
def house_of(plan: Plan) -> House:
    grid = read_grid(plan.squares)
    last = max(grid)
    rooms = read_areas("rooms", plan.rooms, last)
    outbuildings = read_areas("outbuildings", plan.outbuildings, last)
    kinds: dict[Edge, str] = {}
    for kind in "door", "window", "garage_door":
        for edge in read_edges(f"{kind}s", getattr(plan, f"{kind}s"), last):
            if kinds.setdefault(edge, kind) != kind:
                raise Refused(f"{edge_name(edge)} is in {kinds[edge]}s and {kind}s. Keep one.")
    walls = {*read_edges("walls", plan.walls, last), *outline(dict.fromkeys(rooms, ""), grid)}
    walls.update(outline(outbuildings, grid))
    return House(
        name=tidy(plan.name),
        columns=last % ROW,
        rows=last // ROW,
        free=frozenset(square for square, mark in grid.items() if mark == "."),
        searches=tuple(square for square, mark in grid.items() if mark == "X"),
        rooms=rooms,
        outbuildings=outbuildings,
        paving=read_areas("paving", plan.paving, last),
        walls=frozenset(walls - kinds.keys()),
        openings={edge: kind for edge, kind in kinds.items() if kind != "garage_door"},
        garage_doors=frozenset(edge for edge, kind in kinds.items() if kind == "garage_door"),
        car=frozenset(read_squares("car", plan.car, last)),
        car_doors=tuple(dict.fromkeys(read_squares("car_doors", plan.car_doors, last))),
    )


def read_grid(text: str) -> dict[Square, str]:
    lines = ["".join(line.upper().split()).lstrip("0123456789") for line in text.splitlines()]
    rows = [line for line in lines if not ascii_uppercase.startswith(line)]
    width = max(map(len, rows), key=[len(row) for row in rows].count, default=0)
    if width not in COLUMNS or len(rows) not in ROWS:
        raise Refused(
            f"squares has {width} columns and {len(rows)} rows. Give it {COLUMNS[0]} to "
            f"{COLUMNS[-1]} columns and {ROWS[0]} to {ROWS[-1]} rows."
        )
    grid = {}
    for row, marks in enumerate(rows, 1):
        if len(marks) != width:
            raise Refused(f"Row {row} of squares has {len(marks)} squares. Give it {width}.")
        for column, mark in enumerate(marks, 1):
            square = square_at(column, row)
            if mark not in ".#X":
                raise Refused(f"{square_name(square)} is {quoted(mark)}. Make it ., # or X.")
            grid[square] = mark
    return grid


def read_square(key: str, text: str, last: Square) -> Square:
    name = "".join(text.upper().split())
    if re.fullmatch("[A-Z][1-9][0-9]?", name):
        square = square_named(name)
        if square % ROW <= last % ROW and square <= last:
            return square
    raise Refused(f"{quoted(text)} in {key} is no square. Give one from A1 to {square_name(last)}.")


def rectangle(one: Square, other: Square) -> list[Square]:
    (top, bottom), (left, right) = map(
        sorted, zip(divmod(one, ROW), divmod(other, ROW), strict=True)
    )
    return [square_at(c, r) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def read_squares(key: str, texts: Iterable[str], last: Square) -> Iterator[Square]:
    for text in dict.fromkeys(texts):
        corners = [read_square(key, corner, last) for corner in re.split("[-–]", text, maxsplit=1)]
        yield from rectangle(corners[0], corners[-1])


def read_areas(key: str, areas: Iterable[Area], last: Square) -> dict[Square, str]:
    return {
        square: tidy(area.name)
        for area in areas
        for square in read_squares(f"{key} ({area.name})", area.squares, last)
    }


def read_edge(key: str, text: str, last: Square) -> Edge:
    sides = [read_square(key, side, last) for side in text.split("/")] if "/" in text else []
    if len(sides) != 2 or sides[1] - sides[0] not in STRIDES:
        raise Refused(
            f"{quoted(text)} in {key} is no edge. "
            "Name two squares side by side, with a slash between them, like A1/B1."
        )
    return edge_ahead(pose_at(sides[0], STRIDES.index(sides[1] - sides[0])))


def read_edges(key: str, texts: Iterable[str], last: Square) -> Iterator[Edge]:
    for text in texts:
        ends = [read_edge(key, end, last) for end in re.split(r"(?i)\sto\s", text, maxsplit=1)]
        facing = facing_of(ends[0])
        run = rectangle(square_of(ends[0]), square_of(ends[-1]))
        if facing != facing_of(ends[-1]) or run[0] + STRIDES[facing] in run:
            raise Refused(f"{quoted(text)} in {key} is not a straight run. Give it in parts.")
        yield from (pose_at(square, facing) for square in run)


def outline(areas: dict[Square, str], grid: dict[Square, str]) -> Iterator[Edge]:
    for square, name in areas.items():
        for pose in poses_on(square):
            if faced(pose) in grid and areas.get(faced(pose)) != name:
                yield edge_ahead(pose)


def check(house: House) -> None:
    if mistake := next(mistakes(house), None):
        raise Refused(mistake)


def mistakes(house: House) -> Iterator[str]:
    if not 1 <= len(house.searches) <= MOST_SEARCHES:
        yield f"squares has {len(house.searches)} search squares. Mark 1 to {MOST_SEARCHES} with X."
    if len(house.openings) > MOST_OPENINGS:
        yield f"There are {len(house.openings)} doors and windows. Keep to {MOST_OPENINGS}."
    if not house.outer_openings:
        yield "No door or window leads into the house. Check rooms, doors and windows."
    for square in sorted(house.rooms.keys() & house.outbuildings.keys()):
        yield f"{square_name(square)} is in both rooms and outbuildings. Take it out of one."
    for side, name in enumerate(FACINGS):
        if len(house.side(side)) < FEWEST_ON_A_SIDE:
            yield f"The {name} edge is too full to enter by. Free {FEWEST_ON_A_SIDE} squares on it."
    for edge in house.openings:
        for square in sides_of(edge):
            if square not in house.free:
                yield (
                    f"The {house.openings[edge]} {edge_name(edge)} is blocked by "
                    f"{square_name(square)}. Free that square, or move the opening."
                )
    for square in sorted(house.car & house.free):
        yield f"The car stands on {square_name(square)}, which is free. Mark it # or X."
    if house.car and not house.car_doors:
        yield "The car has no car_doors. Name a free square beside it."
    for square in house.car_doors:
        if square not in house.beside_car:
            yield f"{square_name(square)} in car_doors is no free square by the car. Move it."
    yield from out_of_reach(house)


def out_of_reach(house: House) -> Iterator[str]:
    """Every free square must join every other, or a figure could be placed out of play."""
    start = house.side(0)[0]
    costs = human_costs(house, (pose_at(start, 0),))
    lost = [square for square in sorted(house.free) if costs[pose_at(square, 0)] == FAR]
    cure = "Clear a way to it, or add a door."
    if len(lost) > len(house.free) / 2:
        yield f"{square_name(start)} is cut off from most of the board. {cure}"
    for square in house.searches:
        if all(costs[pose] == FAR for pose in house.poses_facing(square)):
            yield f"Nobody can reach the search square {square_name(square)}. {cure}"
    for square in lost:
        yield f"Nobody can reach {square_name(square)}. Clear a way to it, or mark it #."
