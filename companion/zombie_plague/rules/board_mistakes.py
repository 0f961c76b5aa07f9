"""What a board must have for a game to be played and won on it. Each mistake names its place."""

from collections.abc import Collection, Iterator

from companion.kit.language import say
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.paths import FAR, human_costs
from companion.zombie_plague.rules.squares import (
    STRIDES,
    Edge,
    edge_name,
    facing_of,
    pose_at,
    sides_of,
    square_name,
    turned,
)
from companion.zombie_plague.texts.places import side_name

MOST_SEARCHES = 30
MOST_OPENINGS = 60
FEWEST_ON_A_SIDE = 4


def mistakes(house: House) -> Iterator[str]:
    if not 1 <= len(house.searches) <= MOST_SEARCHES:
        counts = {"found": len(house.searches), "most": MOST_SEARCHES}
        yield say("squares has {found} search squares. Mark 1 to {most} with X.", **counts)
    if len(house.openings) > MOST_OPENINGS:
        counts = {"found": len(house.openings), "most": MOST_OPENINGS}
        yield say("There are {found} doors and windows. Keep to {most}.", **counts)
    if not house.outer_openings:
        yield say("No door or window leads into the house. Check rooms, doors and windows.")
    for name in map(square_name, sorted(house.rooms.keys() & house.outbuildings.keys())):
        yield say("{square} is in both rooms and outbuildings. Take it out of one.", square=name)
    for side in range(4):
        if len(house.edge_squares(side)) < FEWEST_ON_A_SIDE:
            yield say(
                "The {side} edge is too full to enter by. Free {least} squares on it.",
                side=side_name(side),
                least=FEWEST_ON_A_SIDE,
            )
    for edge in house.openings:
        for square in set(sides_of(edge)) - house.free:
            yield say(
                "The opening {edge} is blocked by {square}. Free that square, or move the opening.",
                edge=edge_name(edge),
                square=square_name(square),
            )
    yield from of_the_car(house)
    yield from out_of_reach(house)


def of_the_car(house: House) -> Iterator[str]:
    for name in map(square_name, sorted(house.car & house.free)):
        yield say("The car stands on {square}, which is free. Mark it # or X.", square=name)
    if house.car and not house.car_doors:
        yield say("The car has no car_doors. Name a free square beside it.")
    for name in map(square_name, sorted(set(house.car_doors) - house.beside_car)):
        yield say("{square} in car_doors is no free square by the car. Move it.", square=name)


def out_of_reach(house: House) -> Iterator[str]:
    """Every free square must join every other, or a figure could be placed out of play."""
    start = house.edge_squares(0)[0]
    costs = human_costs(house, (pose_at(start, 0),))
    lost = [square for square in sorted(house.free) if costs[pose_at(square, 0)] == FAR]
    if len(lost) > len(house.free) / 2:
        yield say(
            "{square} is cut off from most of the board. Clear a way to it, or add a door.",
            square=square_name(start),
        )
    for square in house.searches:
        if all(costs[pose] == FAR for pose in house.poses_facing(square)):
            yield say(
                "Nobody can reach the search square {square}. Clear a way to it, or add a door.",
                square=square_name(square),
            )
    for name in map(square_name, lost):
        yield say("Nobody can reach {square}. Clear a way to it, or mark it #.", square=name)


def new_mistakes(house: House, walls: Collection[Edge]) -> Iterator[str]:
    """What does not stop a game. `walls` has those that an opening has replaced, too."""
    for edge in *house.openings, *house.garage_doors:
        one, other = sides_of(edge)
        along = STRIDES[facing_of(turned(edge, 1))]
        in_line = [pose_at(one + stride, facing_of(edge)) for stride in (-along, 0, along)]
        if house.building(one) == house.building(other) and not any(e in walls for e in in_line):
            yield say(
                "The opening {edge} is on no wall. "
                "Move it to the edge of a room, or add its wall to walls.",
                edge=edge_name(edge),
            )
    for name in map(edge_name, house.opening_names.keys() - house.openings.keys()):
        yield say("{edge} in opening_names is in neither doors nor windows. Add it.", edge=name)
    for name in map(square_name, sorted(house.furniture.keys() & house.free)):
        yield say("{square} in furniture is free. Mark it # or X, or leave it out.", square=name)
    if sum(not house.building(s) for side in range(4) for s in house.side(side)) < FEWEST_ON_A_SIDE:
        yield say("The buildings leave no way in from the board's edge. Add a row of free squares.")
