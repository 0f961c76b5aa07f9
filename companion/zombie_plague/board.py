"""What the table is shown: the board's data, Shambler's checklist, and the forecast."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise
from typing import Any

from companion.kit.prompts import Item
from companion.zombie_plague.cards import BARE_HANDS, CARDS, EFFECTS, ITEMS, NAMES
from companion.zombie_plague.house import House
from companion.zombie_plague.human_turn import HumanActs
from companion.zombie_plague.paths import Path
from companion.zombie_plague.rules import (
    covered,
    human_reach,
    intruders,
    mobbed_barricades,
    prey,
    searchable,
    unbarricaded,
    unsearched,
    zombie_limit,
    zombie_reach,
)
from companion.zombie_plague.squares import (
    FACINGS,
    Pose,
    Square,
    edge_name,
    facing_of,
    pose_name,
    square_at,
    square_name,
    square_of,
    turned,
)
from companion.zombie_plague.state import ZOMBIE_AP, Human, Plague, Zombie


def names(squares: Iterable[Square]) -> list[str]:
    return [square_name(square) for square in squares]


def areas(by_square: Mapping[Square, str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for square in sorted(by_square):
        found.setdefault(by_square[square], []).append(square_name(square))
    return found


def house_board(house: House) -> dict[str, Any]:
    marks = dict.fromkeys(house.free, ".") | dict.fromkeys(house.searches, "X")
    return {
        "name": house.name,
        "squares": [
            "".join(marks.get(square_at(c, r), "#") for c in range(1, house.columns + 1))
            for r in range(1, house.rows + 1)
        ],
        "rooms": areas(house.rooms),
        "outbuildings": areas(house.outbuildings),
        "paving": areas(house.paving),
        "walls": [edge_name(edge) for edge in sorted(house.walls)],
        "openings": {edge_name(edge): kind for edge, kind in house.openings.items()},
        "garage_doors": [edge_name(edge) for edge in sorted(house.garage_doors)],
        "car": names(sorted(house.car)),
        "car_doors": names(house.car_doors),
    }


def pose_board(pose: Pose) -> dict[str, Any]:
    """Pose 0 is off the board."""
    square = square_name(square_of(pose)) if pose else None
    return {"square": square, "facing": FACINGS[facing_of(pose)]}


def human_board(state: Plague, human: Human) -> dict[str, Any]:
    covers = covered(state, human, human.pose, state.figures()) if human.fate == "playing" else []
    return {
        **pose_board(human.pose),
        "fate": human.fate,
        "weapon": human.weapon,
        "wields": human.wields,
        "loads": human.loads,
        "items": {item: human.items.count(item) for item in ITEMS},
        "car_ap": human.car_ap,
        "covers": names(covers),
    }


def zombie_slots(state: Plague) -> list[Zombie]:
    """Each zombie, and one off the board for each free number, for a correction to bring on."""
    zombies = {zombie.number: zombie for zombie in state.zombies}
    return [zombies.get(n) or Zombie(n, 0) for n in range(1, max(zombies, default=0) + 2)]


def reach_board(state: Plague) -> dict[str, int]:
    """The AP that each pose would cost the human who is choosing."""
    step = state.stack[-1] if state.stack else None
    if not isinstance(step, HumanActs):
        return {}
    paths = human_reach(state, state.human(step.name))
    return {pose_name(pose): len(path) for pose, path in paths.items()}


def board(state: Plague) -> dict[str, Any]:
    house = state.house
    return {
        "house": house_board(house),
        "cards": {
            card: {"name": NAMES[card], "effect": EFFECTS[card]} for card in (BARE_HANDS, *CARDS)
        },
        "humans": {human.name: human_board(state, human) for human in state.humans},
        "zombies": {
            str(z.number): {**pose_board(z.pose), "kind": z.kind, "player": z.player or None}
            for z in zombie_slots(state)
        },
        "zombie_limit": zombie_limit(state),
        "barricades": {edge_name(edge): edge in state.barricades for edge in house.openings},
        "besieged": [
            edge_name(edge) for edge in state.besieged if edge in mobbed_barricades(state)
        ],
        "searched": {
            square_name(square): {human.name: square in human.searched for human in state.humans}
            for square in searchable(state)
        },
        "deck": dict(state.deck),
        "ap": state.ap,
        "stench": state.stench,
        "car_is_gone": state.car_is_gone,
        "reach": reach_board(state),
        "to_win": {
            "search": names(unsearched(state)),
            "barricade": [edge_name(edge) for edge in unbarricaded(state)],
            "kill": sorted(zombie.number for zombie in intruders(state)),
        },
    }


def directions(poses: Iterable[Pose]) -> str:
    """ "Turn left, 2 forward": the real board has no coordinates on it."""
    steps = [
        "turn left"
        if after == turned(pose, -1)
        else "turn right"
        if after == turned(pose, 1)
        else ""
        for pose, after in pairwise(poses)
    ]
    runs = [(step, len(list(run))) for step, run in groupby(steps)]
    return ", ".join(
        f"{count} forward" if not step else "turn round" if count == 2 else step
        for step, count in runs
    ).capitalize()


def route(poses: Path) -> tuple[str, ...]:
    return tuple(names(square for square, _ in groupby(map(square_of, poses))))


def checklist(state: Plague) -> tuple[Item, ...]:
    """All that Shambler has done since a person last answered, with final squares and facings."""
    items = []
    for zombie in state.zombies:
        if trail := state.trails.get(zombie.number):
            name = f"New zombie {zombie.number}" if trail.is_new else zombie.name
            how = "" if trail.is_new else directions(trail.poses)
            items.append(
                Item(
                    f"{name}: {pose_name(zombie.pose)}",
                    state.house.area(zombie.square),
                    " ".join(f"{part}." for part in (how, trail.reason) if part),
                    route((*trail.poses, zombie.pose)),
                )
            )
    groups = list(dict.fromkeys(item.group for item in items))
    return (*state.chores, *sorted(items, key=lambda item: groups.index(item.group)))


def forecast(state: Plague) -> list[Item]:
    """The barricades that would fall, and the zombies that could attack."""
    items = [
        Item(
            f"{edge_name(edge)} falls", "Barricades", "Four zombies are at it.", (edge_name(edge),)
        )
        for edge in mobbed_barricades(state)
        if edge in state.besieged
    ]
    ap = ZOMBIE_AP * (1 + state.stench)
    for zombie in state.zombies:
        for pose, path in zombie_reach(state, zombie, ap - 1).items():
            if human := prey(state, pose):
                text = f"{zombie.name} can attack {human.name}"
                items.append(Item(text, "Attacks", "", route((zombie.pose, *path, human.pose))))
                break
    return items
