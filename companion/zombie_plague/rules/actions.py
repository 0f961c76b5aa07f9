"""What a human can do with the AP that they have left, and how it is offered."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.kit.prompts import DONE, Option
from companion.zombie_plague.directions import directions
from companion.zombie_plague.rules.cards import WEAPONS, kill_chance
from companion.zombie_plague.rules.figures import searchable, targets, unbarricaded, unsearched
from companion.zombie_plague.rules.paths import FAR, Path, human_costs
from companion.zombie_plague.rules.squares import (
    ROW,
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

Verb = Literal["attack", "search", "car", "barricade", "clear"]
VERBS: dict[Verb, tuple[str, str]] = {
    "search": ("Search", "search for 1 AP"),
    "car": ("Open the car at", f"spend {CAR_AP} AP in a row to get in"),
    "attack": ("Attack zombie", "attack for 1 AP a throw"),
    "barricade": ("Barricade", "barricade it for 1 AP"),
    "clear": ("Take down", "take the barricade down for 1 AP"),
}
"""In the order that they are offered, each with the start of its label and its detail."""
NEAREST_SEARCHES, NEAREST_OPENINGS = 3, 2
DRINK = Option("drink", "Use Power Drink", detail="8 AP this turn")
RELOAD = Option("reload", "Reload", detail="Uses your Ammo, and no AP")
END_TURN = Option(DONE, "End turn")


class Action(NamedTuple):
    verb: Verb
    target: int
    """A zombie's number, a square or an edge."""
    pose: Pose
    walk: int
    """The AP that it takes to get there."""

    @property
    def id(self) -> str:
        if self.verb == "attack":
            return f"attack {self.target}"
        name = edge_name if self.verb in ("barricade", "clear") else square_name
        return f"{self.verb} {name(self.target)}"

    @property
    def label(self) -> str:
        return f"{VERBS[self.verb][0]} {self.id.split()[1]}"


def free_options(state: Plague, human: Human, has_begun: bool) -> list[Option]:
    """What costs no AP. `has_begun` is whether they have done anything this turn."""
    options = []
    if "power-drink" in human.items and not has_begun and state.ap == HUMAN_AP:
        options.append(DRINK)
    if "ammo" in human.items and human.loads < WEAPONS[human.weapon].barrels:
        options.append(RELOAD)
    return options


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
    """Each deed within reach, from the pose where it costs least."""
    house, figures = state.house, state.figures()
    searches = [square for square in searchable(state) if square not in human.searched]
    doors = house.car_doors if can_use_car(state, human) and human.car_ap < CAR_AP else ()
    within = state.ap + WEAPONS[human.wields].range + 1
    aimed = {
        pose
        for zombie in state.zombies
        if apart(zombie.square, human.square) <= within
        for pose in aimed_at(zombie.square, human.wields)
    }
    found: dict[tuple[Verb, int], Action] = {}

    def add(verb: Verb, target: int, pose: Pose) -> None:
        found.setdefault((verb, target), Action(verb, target, pose, len(paths[pose])))

    for pose, path in paths.items():
        if len(path) >= state.ap:
            break
        edge = edge_ahead(pose)
        if faced(pose) in searches and edge not in house.walls:
            add("search", faced(pose), pose)
        if square_of(pose) in doors:
            add("car", square_of(pose), pose)
        if edge in state.barricades:
            if state.rules.take_down:
                add("clear", edge, pose)
        elif edge in house.openings:
            add("barricade", edge, pose)
        if pose in aimed and (hit := targets(state, human, pose, figures)):
            add("attack", next(each.number for each in hit if isinstance(each, Zombie)), pose)
    return sorted(found.values(), key=lambda action: (action.walk > 0, [*VERBS].index(action.verb)))


def action_option(state: Plague, human: Human, action: Action, path: Path) -> Option:
    start = f"{directions((human.pose, *path))}, then " if path else ""
    place, deed, chance = action.id.split()[1], VERBS[action.verb][1], None
    if action.verb == "car":
        place = "car"
    elif action.verb == "attack":
        hit = targets(state, human, action.pose, state.figures())
        place = square_name(next(each.square for each in hit if isinstance(each, Zombie)))
        chance = kill_chance(human.wields) if state.rules.show_odds else None
        if len(hit) > 1:
            deed = f"fire at {', '.join(each.name for each in hit)} for 1 AP"
    detail = start + deed
    is_drastic = action.verb == "clear" or (action.verb == "car" and not human.car_ap)
    detail = detail[0].upper() + detail[1:]
    return Option(action.id, action.label, "", (place,), detail, chance, drastic=is_drastic)


def car_poses(state: Plague, human: Human) -> Path:
    """Where they must be to escape: at a door with the keys, or beside a car that waits."""
    house = state.house
    if any(other.car_ap == CAR_AP for other in state.standing if other is not human):
        return tuple(pose for square in sorted(house.beside_car) for pose in poses_on(square))
    doors = house.car_doors if can_use_car(state, human) else ()
    return tuple(pose for door in doors for pose in poses_on(door))


def errands(state: Plague, human: Human) -> Iterator[tuple[str, str, Path]]:
    """What is worth walking to, most useful first: a word, a phrase, and the poses that serve."""
    house, needed = state.house, unsearched(state)

    def cost(poses: Path) -> int:
        return human_costs(house, poses)[human.pose]

    if poses := car_poses(state, human):
        yield "car", "the car", poses
    searches = [square for square in searchable(state) if square not in human.searched]
    searches.sort(key=lambda square: (square not in needed, cost(house.poses_facing(square))))
    del searches[NEAREST_SEARCHES:]
    openings = sorted(unbarricaded(state), key=lambda edge: cost(house.poses_at(edge)[:1]))
    for is_needed in True, False:
        for square in searches:
            if (square in needed) == is_needed:
                name = square_name(square)
                yield name, f"the search square {name}", house.poses_facing(square)
        for edge in openings[:NEAREST_OPENINGS] if is_needed else ():
            kind = house.openings[edge]
            yield kind, f"the {kind} {edge_name(edge)}", house.poses_at(edge)[:1]
    indoors = [zombie for zombie in state.zombies if zombie.square in house.rooms]
    if indoors and not needed:
        zombie = min(indoors, key=lambda zombie: apart(zombie.square, human.square))
        yield "fight", zombie.name, house.poses_facing(zombie.square)


def useful_moves(state: Plague, human: Human, paths: Mapping[Pose, Path]) -> dict[Pose, Option]:
    """The best pose on the way to each errand that cannot be done this turn, and one to flee to."""
    useful: dict[Pose, Option] = {}

    def add(pose: Pose, word: str, phrase: str) -> None:
        if square_of(pose) != human.square and pose not in useful:
            useful[pose] = move_with_reason((human.pose, *paths[pose]), phrase, word)

    toll = 2 if state.rules.take_down else FAR
    for word, phrase, goals in errands(state, human):
        costs = human_costs(state.house, goals, state.barricades, toll)
        best = min(paths, key=costs.__getitem__)
        if costs[best] or len(paths[best]) == state.ap:
            add(best, word, f"Towards {phrase}")
    near = [z.square for z in state.zombies if apart(z.square, human.square) <= 3]
    if near:
        room = {s: min(apart(s, z) for z in near) for s in set(map(square_of, paths))}
        add(max(paths, key=lambda pose: room[square_of(pose)]), "away", "Away from the zombies")
    return useful


@lru_cache(maxsize=4096)
def move_option(way: Path) -> Option:
    """`way` has every pose from the first to the last."""
    name, group = pose_name(way[-1]), f"Move to row {square_of(way[-1]) // ROW}"
    return Option(name, name, group, tuple(name.split()), directions(way).capitalize())


def move_with_reason(way: Path, reason: str, word: str = "") -> Option:
    """A move that stands apart from the rows. With no word for its goal, its steps name it."""
    plain = move_option(way)
    if word:
        label, detail = f"{plain.label} ({word})", f"{plain.detail}. {reason}"
    else:
        label, detail = plain.detail, f"{plain.label}, {reason[0].lower()}{reason[1:]}"
    return replace(plain, label=label, group="", detail=detail)
