"""What a human can do with the AP that they have left."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from companion.zombie_plague.rules.cards import WEAPONS
from companion.zombie_plague.rules.figures import searchable, targets
from companion.zombie_plague.rules.paths import Path
from companion.zombie_plague.rules.squares import (
    STRIDES,
    Pose,
    Square,
    apart,
    edge_ahead,
    edge_name,
    faced,
    forward,
    pose_at,
    pose_name,
    poses_on,
    square_name,
    square_of,
)
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Human, Plague, Zombie

Verb = Literal["search", "car", "attack", "barricade", "clear"]
"""In the order that they are offered."""
DRINK, RELOAD = "drink", "reload"


class Action(NamedTuple):
    verb: Verb
    target: int
    """A zombie's number, a square or an edge."""
    pose: Pose
    walk: int
    """The AP that it takes to get there."""
    is_nearest: bool
    """No other pose does it for less."""

    @property
    def id(self) -> str:
        if self.verb == "attack":
            return f"attack {self.target}"
        name = edge_name if self.verb in ("barricade", "clear") else square_name
        return f"{self.verb} {name(self.target)}"

    @property
    def steered_id(self) -> str:
        return f"{self.id} from {pose_name(self.pose)}"

    @property
    def answer(self) -> str:
        return self.id if self.is_nearest else self.steered_id


def free_deeds(state: Plague, human: Human, has_begun: bool) -> list[str]:
    """What costs no AP. `has_begun` is whether they have done anything this turn."""
    deeds = []
    if "power-drink" in human.items and not has_begun and state.ap == HUMAN_AP:
        deeds.append(DRINK)
    if "ammo" in human.items and human.loads < WEAPONS[human.weapon].barrels:
        deeds.append(RELOAD)
    return deeds


def is_car_ready(state: Plague) -> bool:
    """L13, nobody left behind: its 4 AP are spent, and it waits for everybody."""
    return any(human.car_ap == CAR_AP for human in state.standing)


def can_use_car(state: Plague, human: Human) -> bool:
    is_taken = any(each.fate in ("in the car", "escaped") for each in state.humans)
    return "car-keys" in human.items and bool(state.house.car_doors) and not is_taken


@lru_cache(maxsize=4096)
def aimed_at(square: Square, wields: str) -> Path:
    """The poses from which the weapon would cover the square if nothing were in the way."""
    weapon = WEAPONS[wields]
    lanes = (-1, 0, 1) if weapon.spreads else (0,)
    return tuple(
        forward(pose_at(square + lane * STRIDES[facing - 1], facing), -far)
        for facing in range(4)
        for lane in lanes
        for far in range(1, weapon.range + 1)
    )


def actions(state: Plague, human: Human, paths: Mapping[Pose, Path]) -> list[Action]:
    """Each deed within reach, from each pose that it can be done from."""
    found: list[Action] = []
    seen: set[tuple[Verb, int]] = set()
    for verb, target, pose in deeds_by_pose(state, human, paths):
        found.append(Action(verb, target, pose, len(paths[pose]), (verb, target) not in seen))
        seen.add((verb, target))
    return sorted(found, key=lambda action: (action.walk > 0, get_args(Verb).index(action.verb)))


def deeds_by_pose(
    state: Plague, human: Human, paths: Mapping[Pose, Path]
) -> Iterator[tuple[Verb, int, Pose]]:
    house, figures = state.house, state.figures()
    searches = [square for square in searchable(state) if square not in human.searched]
    doors = house.car_doors if can_use_car(state, human) and not is_car_ready(state) else ()
    within = state.ap + WEAPONS[human.wields].range + 1
    aimed = {
        pose
        for zombie in state.zombies
        if apart(zombie.square, human.square) <= within
        for pose in aimed_at(zombie.square, human.wields)
    }
    for pose, path in paths.items():
        if len(path) >= state.ap:
            break
        edge = edge_ahead(pose)
        if faced(pose) in searches and edge not in house.walls:
            yield "search", faced(pose), pose
        if square_of(pose) in doors:
            yield "car", square_of(pose), pose
        if edge in state.barricades:
            if state.rules.take_down:
                yield "clear", edge, pose
        elif edge in house.openings:
            yield "barricade", edge, pose
        if pose in aimed and (hit := targets(state, human, pose, figures)):
            yield "attack", next(each.number for each in hit if isinstance(each, Zombie)), pose


def car_poses(state: Plague, human: Human) -> Path:
    """Where they must be to escape: at a door with the keys, or beside a car that waits."""
    house = state.house
    if is_car_ready(state):
        return tuple(pose for square in sorted(house.beside_car) for pose in poses_on(square))
    doors = house.car_doors if can_use_car(state, human) else ()
    return tuple(pose for door in doors for pose in poses_on(door))
