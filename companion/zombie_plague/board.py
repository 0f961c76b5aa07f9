"""What the table is shown: the board's data and the forecast."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.kit.prompts import Item
from companion.zombie_plague.directions import route
from companion.zombie_plague.orders import is_on_the_table
from companion.zombie_plague.rules.actions import actions
from companion.zombie_plague.rules.cards import BARE_HANDS, CARDS, EFFECTS, ITEMS, NAMES
from companion.zombie_plague.rules.figures import (
    about_to_fall,
    covered,
    highest_number,
    human_reach,
    intruders,
    prey,
    searchable,
    unbarricaded,
    unsearched,
    zombie_limit,
    zombie_reach,
)
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.squares import (
    FACINGS,
    Pose,
    Square,
    edge_name,
    facing_of,
    pose_name,
    square_at,
    square_name,
    square_of,
)
from companion.zombie_plague.state import Human, Plague, Zombie
from companion.zombie_plague.steps.human_turn import HumanActs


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
        "place": state.place_of(human),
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
    last = min(max(zombies, default=0) + 1, highest_number(state))
    return [zombies.get(number) or Zombie(number, 0) for number in range(1, last + 1)]


def zombie_board(zombie: Zombie) -> dict[str, Any]:
    return {**pose_board(zombie.pose), "kind": zombie.kind, "player": zombie.player or None}


def moves_board(state: Plague) -> dict[str, Any]:
    """For the human who is choosing: the AP to each pose, the pose before it on the way there,
    and the pose that each deed is done from."""
    step = state.stack[-1] if state.stack else None
    if not isinstance(step, HumanActs):
        return {"reach": {}, "came_from": {}, "done_from": {}}
    human = state.human(step.name)
    paths = human_reach(state, human)
    return {
        "reach": {pose_name(pose): len(path) for pose, path in paths.items()},
        "came_from": {
            pose_name(pose): pose_name((human.pose, *path)[-2])
            for pose, path in paths.items()
            if path
        },
        "done_from": {deed.id: pose_name(deed.pose) for deed in actions(state, human, paths)},
    }


def board(state: Plague) -> dict[str, Any]:
    house = state.house
    return {
        "house": house_board(house),
        "cards": {
            card: {"name": NAMES[card], "effect": EFFECTS[card]} for card in (BARE_HANDS, *CARDS)
        },
        "humans": {human.name: human_board(state, human) for human in state.humans},
        "zombies": {str(z.number): zombie_board(z) for z in zombie_slots(state)},
        "screens_only": sorted(z.number for z in state.zombies if not is_on_the_table(state, z)),
        "zombie_limit": zombie_limit(state),
        "barricades": {edge_name(edge): edge in state.barricades for edge in house.openings},
        "besieged": [edge_name(edge) for edge in about_to_fall(state)],
        "searched": {
            square_name(square): {human.name: square in human.searched for human in state.humans}
            for square in searchable(state)
        },
        "deck": dict(state.deck),
        "ap": state.ap,
        "stench": state.stench,
        "car_is_gone": state.car_is_gone,
        **moves_board(state),
        "to_win": {
            "search": names(unsearched(state)),
            "barricade": [edge_name(edge) for edge in unbarricaded(state)],
            "kill": sorted(zombie.number for zombie in intruders(state)),
        },
    }


def forecast(state: Plague) -> list[Item]:
    """The barricades that would fall, and the zombies that could attack."""
    items = [
        Item(
            f"{edge_name(edge)} falls", "Barricades", "Four zombies are at it.", (edge_name(edge),)
        )
        for edge in about_to_fall(state)
    ]
    for zombie in state.zombies:
        for pose, path in zombie_reach(state, zombie, state.zombie_ap - 1).items():
            if human := prey(state, pose):
                text = f"{zombie.name} can attack {human.name}"
                items.append(Item(text, "Attacks", "", route((zombie.pose, *path, human.pose))))
                break
    return items
