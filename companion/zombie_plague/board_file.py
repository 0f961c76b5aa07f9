"""Reading the board's file."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta, Struct

from companion.kit.errors import Refused
from companion.kit.language import marked, say
from companion.kit.owner_files import AS_TYPED, read_file, shipped_text, tidy
from companion.kit.words import quoted
from companion.zombie_plague.rules.board_mistakes import MOST_OPENINGS, mistakes, new_mistakes
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.squares import (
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
    square_at,
    square_name,
    square_named,
    square_of,
)

FILE_NAME = "plague-board.toml"
FORMAT = 1
COLUMNS = range(6, 27)
ROWS = range(6, 41)
AUTHORS_BOARD = shipped_text(__package__, "house.toml")

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Places = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=500)]


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    squares: Places


class NamedOpening(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    edges: Places


Areas = Annotated[tuple[Area, ...], Meta(max_length=30)]


class Plan(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The file as it was written, less its comments. Each game keeps a copy."""

    format: int
    squares: Annotated[str, Meta(max_length=8000), AS_TYPED]
    rooms: Areas
    name: Name = marked("Your board")
    outbuildings: Areas = ()
    paving: Areas = ()
    walls: Places = ()
    doors: Places = ()
    windows: Places = ()
    garage_doors: Places = ()
    car: Places = ()
    car_doors: Places = ()
    furniture: Annotated[tuple[Area, ...], Meta(max_length=100)] = ()
    opening_names: Annotated[tuple[NamedOpening, ...], Meta(max_length=MOST_OPENINGS)] = ()

    @cached_property
    def house(self) -> House:
        return house_of(self)


def authors_board() -> str:
    return AUTHORS_BOARD


@contextmanager
def naming_the_file() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise Refused(f"{FILE_NAME}: {error}") from None


@lru_cache(maxsize=4)
def read_plan(text: str) -> Plan:
    """Raises Refused unless a game can be played and won on it."""
    plan = read_file(text, FILE_NAME, FORMAT, Plan)
    with naming_the_file():
        refuse_first(mistakes(plan.house))
    return plan


def check_new_board(text: str) -> None:
    """Also refuses what can be played but was hardly meant. A board in use keeps such things."""
    plan = read_file(text, FILE_NAME, FORMAT, Plan)
    with naming_the_file():
        refuse_first(numbering_mistakes(plan.squares))
        house = plan.house
        refuse_first(mistakes(house))
        walls = read_edges("walls", plan.walls, square_at(house.columns, house.rows))
        refuse_first(new_mistakes(house, house.walls.union(walls)))


def refuse_first(found: Iterator[str]) -> None:
    if mistake := next(found, None):
        raise Refused(mistake)


@lru_cache(maxsize=4)
def house_of(plan: Plan) -> House:
    grid = read_grid(plan.squares)
    last = max(grid)
    rooms = read_areas("rooms", plan.rooms, last)
    outbuildings = read_areas("outbuildings", plan.outbuildings, last)
    kinds = read_openings(plan, last)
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
        furniture=read_areas("furniture", plan.furniture, last),
        opening_names={
            edge: tidy(named.name)
            for named in plan.opening_names
            for edge in read_edges(f"opening_names ({named.name})", named.edges, last)
        },
        walls=frozenset(walls - kinds.keys()),
        openings={edge: kind for edge, kind in kinds.items() if kind != "garage_door"},
        garage_doors=frozenset(edge for edge, kind in kinds.items() if kind == "garage_door"),
        car=frozenset(read_squares("car", plan.car, last)),
        car_doors=tuple(dict.fromkeys(read_squares("car_doors", plan.car_doors, last))),
    )


def read_openings(plan: Plan, last: Square) -> dict[Edge, str]:
    kinds: dict[Edge, str] = {}
    for kind in "door", "window", "garage_door":
        for edge in read_edges(f"{kind}s", getattr(plan, f"{kind}s"), last):
            if kinds.setdefault(edge, kind) != kind:
                keys = {"one": f"{kinds[edge]}s", "other": f"{kind}s", "edge": edge_name(edge)}
                raise Refused(say("{edge} is in {one} and {other}. Keep one.", **keys))
    return kinds


def numbered_rows(text: str) -> list[tuple[str, str]]:
    """Each row's number as it was typed, if it was, and its marks. A phone makes "…" of "..."."""
    lines = ["".join(line.upper().replace("…", "...").split()) for line in text.splitlines()]
    rows = [(line, line.lstrip("0123456789")) for line in lines]
    return [
        (line.removesuffix(marks), marks)
        for line, marks in rows
        if not ascii_uppercase.startswith(marks)
    ]


def numbering_mistakes(text: str) -> Iterator[str]:
    for row, (number, _) in enumerate(numbered_rows(text), 1):
        if number and number.lstrip("0") != str(row):
            yield say(
                "Row {row} of squares is numbered {number}. Add the row that is missing, or "
                "number the rows from 1 down.",
                row=row,
                number=number[:9],
            )


def read_grid(text: str) -> dict[Square, str]:
    rows = [marks for _, marks in numbered_rows(text)]
    width = max(map(len, rows), key=[len(row) for row in rows].count, default=0)
    if width not in COLUMNS or len(rows) not in ROWS:
        raise Refused(
            say(
                "squares has {columns} columns and {rows} rows. "
                "Give it 6 to 26 columns and 6 to 40 rows.",
                columns=width,
                rows=len(rows),
            )
        )
    grid = {}
    for row, marks in enumerate(rows, 1):
        if len(marks) != width:
            sizes = {"row": row, "squares": len(marks), "width": width}
            raise Refused(
                say("Row {row} of squares has {squares} squares. Give it {width}.", **sizes)
            )
        for column, mark in enumerate(marks, 1):
            square = square_at(column, row)
            if mark not in ".#X":
                found = {"square": square_name(square), "mark": quoted(mark)}
                raise Refused(say("{square} is {mark}. Make it ., # or X.", **found))
            grid[square] = mark
    return grid


def read_square(key: str, text: str, last: Square) -> Square:
    name = "".join(text.upper().split())
    if re.fullmatch("[A-Z][1-9][0-9]?", name):
        square = square_named(name)
        if square % ROW <= last % ROW and square <= last:
            return square
    found = {"text": quoted(text), "key": key, "last": square_name(last)}
    raise Refused(say("{text} in {key} is no square. Give one from A1 to {last}.", **found))


def rectangle(one: Square, other: Square) -> list[Square]:
    (top, bottom), (left, right) = map(
        sorted, zip(divmod(one, ROW), divmod(other, ROW), strict=True)
    )
    return [square_at(c, r) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def each_of(texts: Iterable[str]) -> list[str]:
    """People often put several between one pair of quotes."""
    parts = (part.strip() for text in texts for part in re.split("[,;]", text))
    return [*filter(None, dict.fromkeys(parts))]


def read_squares(key: str, texts: Iterable[str], last: Square) -> Iterator[Square]:
    for text in each_of(texts):
        ends = re.split(r"(?i)[-–—:]|\sto\s", text, maxsplit=1)
        corners = [read_square(key, corner, last) for corner in ends]
        yield from rectangle(corners[0], corners[-1])


def read_areas(key: str, areas: Iterable[Area], last: Square) -> dict[Square, str]:
    return {
        square: name
        for area in areas
        for name in [tidy(area.name)]
        for square in read_squares(f"{key} ({name})", area.squares, last)
    }


def read_edge(key: str, text: str, last: Square) -> Edge:
    sides = [read_square(key, side, last) for side in text.split("/")] if "/" in text else []
    if len(sides) != 2 or sides[1] - sides[0] not in STRIDES:
        raise Refused(
            say(
                "{text} in {key} is no edge. "
                "Name two squares side by side, with a slash between them, like A1/B1.",
                text=quoted(text),
                key=key,
            )
        )
    return edge_ahead(pose_at(sides[0], STRIDES.index(sides[1] - sides[0])))


def read_edges(key: str, texts: Iterable[str], last: Square) -> Iterator[Edge]:
    for text in each_of(texts):
        ends = [read_edge(key, end, last) for end in re.split(r"(?i)\sto\s", text, maxsplit=1)]
        facing = facing_of(ends[0])
        run = rectangle(square_of(ends[0]), square_of(ends[-1]))
        if facing != facing_of(ends[-1]) or run[0] + STRIDES[facing] in run:
            found = {"text": quoted(text), "key": key}
            raise Refused(say("{text} in {key} is not a straight run. Give it in parts.", **found))
        yield from (pose_at(square, facing) for square in run)


def outline(areas: dict[Square, str], grid: dict[Square, str]) -> Iterator[Edge]:
    for square, name in areas.items():
        for pose in poses_on(square):
            if faced(pose) in grid and areas.get(faced(pose)) != name:
                yield edge_ahead(pose)
