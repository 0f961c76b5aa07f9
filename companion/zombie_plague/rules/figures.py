"""Figures on the board: lines of fire, pushes, sieges and work left."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from companion.kit.paths import cheapest_ways
from companion.zombie_plague.rules.cards import WEAPONS
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.paths import Path, reach
from companion.zombie_plague.rules.squares import (
    Edge,
    Facing,
    Pose,
    Square,
    apart,
    edge_ahead,
    faced,
    forward,
    pose_at,
    sides_of,
    square_of,
    turned,
)
from companion.zombie_plague.state import ZOMBIES_A_HUMAN, Human, Plague, Zombie

BREAK_IN = 4
Figures = Mapping[Square, Human | Zombie]


def human_reach(state: Plague, human: Human) -> dict[Pose, Path]:
    return reach(state.house.human_steps, human.pose, state.ap, state.figures(), state.barricades)


def zombie_reach(state: Plague, zombie: Zombie, ap: int) -> dict[Pose, Path]:
    return reach(state.house.zombie_steps, zombie.pose, ap, state.figures(), state.barricades)


def lane(house: House, barricades: Collection[Edge], pose: Pose, length: int) -> list[Square]:
    """L10: the squares ahead, up to a wall, barricade or obstacle."""
    squares: list[Square] = []
    while len(squares) < length and house.is_open(pose, barricades):
        pose = forward(pose)
        squares.append(square_of(pose))
    return squares


def blast(state: Plague, pose: Pose, length: int) -> list[Square]:
    """L10: a shotgun's three lanes. A wall alongside the middle one shuts out the lane beyond."""
    house, barricades = state.house, state.barricades
    sides = {rights: turned(forward(turned(pose, rights)), -rights) for rights in (-1, 1)}
    if state.rules.shotgun == "all":
        starts = pose, *sides.values()
        every = [square_of(forward(start, far)) for start in starts for far in range(1, length + 1)]
        return [square for square in every if square in house.free]
    squares = lane(house, barricades, pose, length)
    for rights, beside in sides.items():
        crossed = edge_ahead(beside), edge_ahead(turned(forward(pose), rights))
        if faced(beside) in house.free and not any(
            edge in house.walls or edge in barricades for edge in crossed
        ):
            squares += [faced(beside), *lane(house, barricades, forward(beside), length - 1)]
    return squares


def covered(state: Plague, human: Human, pose: Pose, figures: Figures) -> list[Square]:
    """The squares that their attack would reach from this pose, nearest first."""
    weapon = WEAPONS[human.wields]
    if weapon.spreads:
        return sorted(blast(state, pose, weapon.range), key=lambda s: apart(s, square_of(pose)))
    squares = lane(state.house, state.barricades, pose, weapon.range)
    for far, square in enumerate(squares, 1):
        if figures.get(square, human) is not human:
            return squares[:far]
    return squares


def targets(state: Plague, human: Human, pose: Pose, figures: Figures) -> list[Human | Zombie]:
    """Everybody whom their attack would roll for. None, unless a zombie is among them."""
    squares = covered(state, human, pose, figures)
    hit = [figures[square] for square in squares if figures.get(square, human) is not human]
    return hit if any(isinstance(figure, Zombie) for figure in hit) else []


def prey(state: Plague, pose: Pose) -> Human | None:
    """The human whom a zombie could attack from this pose."""
    ahead = faced(pose)
    for human in state.humans:
        if human.pose // 4 == ahead and human.fate == "playing":
            return human if state.house.is_open(pose, state.barricades) else None
    return None


def pushed_line(state: Plague, figure: Human | Zombie, towards: Facing) -> list[Human | Zombie]:
    """L9: a whole line of zombies gives way, or none does. L6: a human needs a free square."""
    figures, line = state.figures(), [figure]
    while state.house.is_open(pose := pose_at(line[-1].square, towards), state.barricades):
        behind = figures.get(faced(pose))
        if behind is None:
            return line
        if isinstance(behind, Human) or isinstance(figure, Human):
            break
        line.append(behind)
    return []


def inward(square: Square, side: Facing) -> Pose:
    """How a figure stands as it comes in by this edge of the board."""
    return turned(pose_at(square, side), 2)


def mob_at(state: Plague, square: Square, zombies: Collection[Square]) -> list[Square]:
    """L5: the zombies joined side to side with the one on this square, with no wall between."""

    def joined(here: Square) -> list[tuple[Square, int]]:
        return [(s, 1) for s in state.house.neighbours(here, state.barricades) if s in zombies]

    return [way.end for way in cheapest_ways({square: 0}, joined)]


def is_mobbed(state: Plague, squares: Iterable[Square]) -> bool:
    zombies = {zombie.square for zombie in state.zombies}
    return any(len(mob_at(state, s, zombies)) >= BREAK_IN for s in squares if s in zombies)


def mobbed_barricades(state: Plague) -> list[Edge]:
    return [edge for edge in state.barricades if is_mobbed(state, sides_of(edge))]


def about_to_fall(state: Plague) -> list[Edge]:
    """L5: those that four zombies stood at when their last turn ended, and still do."""
    return [edge for edge in state.besieged if is_mobbed(state, sides_of(edge))]


def window_at(house: House, poses: Iterable[Pose]) -> Edge | None:
    """A window of the house that one of these poses stands outside of."""
    squares = {square_of(pose) for pose in poses} - house.rooms.keys()
    windows = (edge for edge in house.outer_openings if house.openings[edge] == "window")
    return next((edge for edge in windows if not squares.isdisjoint(sides_of(edge))), None)


def nearest_free(state: Plague, square: Square) -> list[Square]:
    """The free squares that are fewest steps from it. Figures may be stepped over, walls not."""
    house, figures = state.house, state.figures()
    starts = [square] if square in house.free else map(square_of, house.poses_facing(square))
    ways = cheapest_ways(
        dict.fromkeys(starts, 0),
        lambda here: ((there, 1) for there in house.neighbours(here, state.barricades)),
    )
    by_distance = groupby((way for way in ways if way.end not in figures), lambda way: way.cost)
    return next((sorted(way.end for way in nearest) for _, nearest in by_distance), [])


def empty_rooms(state: Plague) -> list[Square]:
    """The free squares of every room that holds no figure."""
    house = state.house
    occupied = {house.rooms.get(square) for square in state.figures()}
    return [s for s, room in house.rooms.items() if room not in occupied and s in house.free]


def zombie_limit(state: Plague) -> int:
    return ZOMBIES_A_HUMAN * len(state.in_play)


def highest_number(state: Plague) -> int:
    """No board holds more zombies than it has free squares."""
    return len(state.house.free)


def is_under_limit(state: Plague) -> bool:
    """L3: bonus zombies and turned humans do not count."""
    return sum(zombie.kind == "ordinary" for zombie in state.zombies) < zombie_limit(state)


def searchable(state: Plague) -> list[Square]:
    """A search square in the car leaves with it."""
    house, gone = state.house, state.car_is_gone
    return [square for square in house.searches if not (gone and square in house.car)]


def searches_that_count(state: Plague) -> list[Square]:
    return [square for square in searchable(state) if square not in state.waived]


def unsearched(state: Plague) -> list[Square]:
    searched = {square for human in state.humans for square in human.searched}
    return [square for square in searches_that_count(state) if square not in searched]


def unbarricaded(state: Plague) -> list[Edge]:
    return [edge for edge in state.house.outer_openings if edge not in state.barricades]


def intruders(state: Plague) -> list[Zombie]:
    rooms = state.house.rooms
    return [zombie for zombie in state.zombies if zombie.square in rooms]
