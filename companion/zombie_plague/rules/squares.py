"""Squares, facings, poses and edges: whole numbers in the rules, names like G14 for people."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from string import ascii_uppercase
from typing import TypeAlias

Square: TypeAlias = int
"""row * ROW + column, both from 1. The margin round the board stops a line from wrapping."""
Facing: TypeAlias = int
Pose: TypeAlias = int
"""A square and a facing."""
Edge: TypeAlias = int
"""The line between two squares, as the pose that looks across it to the east or south."""

ROW = 32
NORTH, EAST, SOUTH, WEST = range(4)
FACINGS = ("north", "east", "south", "west")
STRIDES = (-ROW, 1, ROW, -1)
FORWARD, BACK, LEFT, RIGHT, PUSHED = "FBLRP"
"""A step of a way, as orders store it."""


def square_at(column: int, row: int) -> Square:
    return row * ROW + column


def pose_at(square: Square, facing: Facing) -> Pose:
    return square * 4 + facing


def poses_on(square: Square) -> range:
    return range(square * 4, square * 4 + 4)


def square_of(pose: Pose) -> Square:
    return pose // 4


def facing_of(pose: Pose) -> Facing:
    return pose % 4


def turned(pose: Pose, rights: int) -> Pose:
    return pose - pose % 4 + (pose + rights) % 4


def forward(pose: Pose, squares: int = 1) -> Pose:
    return pose + 4 * squares * STRIDES[pose % 4]


def faced(pose: Pose) -> Square:
    return pose // 4 + STRIDES[pose % 4]


def opposite(pose: Pose) -> Pose:
    """The pose that looks back at this one from the next square."""
    return turned(forward(pose), 2)


@cache
def edge_ahead(pose: Pose) -> Edge:
    return pose if facing_of(pose) in (EAST, SOUTH) else opposite(pose)


def sides_of(edge: Edge) -> tuple[Square, Square]:
    return square_of(edge), faced(edge)


def apart(one: Square, other: Square) -> int:
    """Squares along the rows and columns, whatever stands between."""
    return abs(one // ROW - other // ROW) + abs(one % ROW - other % ROW)


@cache
def square_name(square: Square) -> str:
    row, column = divmod(square, ROW)
    return f"{ascii_uppercase[column - 1]}{row}"


@cache
def pose_name(pose: Pose) -> str:
    return f"{square_name(square_of(pose))} {FACINGS[facing_of(pose)]}"


@cache
def edge_name(edge: Edge) -> str:
    return "/".join(map(square_name, sides_of(edge)))


def stride_between(pose: Pose, after: Pose) -> str:
    if square_of(after) == square_of(pose):
        return RIGHT if after == turned(pose, 1) else LEFT
    return FORWARD if after == forward(pose) else BACK


def strides_of(way: Sequence[Pose]) -> str:
    """Such as "FFL", for every pose from the first to the last."""
    return "".join(stride_between(*pair) for pair in pairwise(way))


def route(way: Sequence[Pose]) -> tuple[str, ...]:
    return tuple(square_name(square) for square, _ in groupby(map(square_of, way)))


def square_named(name: str) -> Square:
    return square_at(ascii_uppercase.index(name[0]) + 1, int(name[1:]))


def pose_named(name: str) -> Pose:
    square, facing = name.split()
    return pose_at(square_named(square), FACINGS.index(facing))


def edge_named(name: str) -> Edge:
    one, other = map(square_named, name.split("/"))
    return edge_ahead(pose_at(one, STRIDES.index(other - one)))
