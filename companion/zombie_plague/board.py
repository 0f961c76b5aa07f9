"""The board as data, for the drawing and for scripts."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from companion.kit.orders import Pieces, kind_of, whose
from companion.zombie_plague.orders import BARRICADE, piece_of
from companion.zombie_plague.rules.actions import actions
from companion.zombie_plague.rules.cards import BARE_HANDS, CARDS, ITEMS
from companion.zombie_plague.rules.figures import (
    about_to_fall,
    covered,
    highest_number,
    human_reach,
    intruders,
    searchable,
    unbarricaded,
    unsearched,
    zombie_limit,
)
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.squares import (
    FACINGS,
    Pose,
    Square,
    edge_name,
    edge_named,
    facing_of,
    pose_name,
    pose_named,
    square_at,
    square_name,
    square_of,
)
from companion.zombie_plague.state import Human, Plague, Zombie
from companion.zombie_plague.steps.human_turn import HumanActs
from companion.zombie_plague.texts.cards import card_name, effect, holdings
from companion.zombie_plague.texts.places import label, map_name


def names(squares: Iterable[Square]) -> list[str]:
    return [square_name(square) for square in squares]


def areas(by_square: Mapping[Square, str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for square in sorted(by_square):
        found.setdefault(by_square[square], []).append(square_name(square))
    return found


def labels(house: House) -> dict[str, str]:
    """What the players call the board, and each of its areas, search squares and openings."""
    named = house.rooms, house.outbuildings, house.paving, house.furniture
    return {
        **{square_name(square): label(house.search_spot(square)) for square in house.searches},
        **{edge_name(edge): label(house.opening_spot(edge)) for edge in house.openings},
        **{name: map_name(name) for each in named for name in dict.fromkeys(each.values())},
        house.name: map_name(house.name),
    }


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
        "furniture": areas(house.furniture),
        "labels": labels(house),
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
        "holds": holdings(human),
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
        "done_from": {
            deed.id: pose_name(deed.pose)
            for deed in actions(state, human, paths)
            if deed.is_nearest
        },
    }


def board(state: Plague) -> dict[str, Any]:
    house = state.house
    return {
        "house": house_board(house),
        "cards": {
            card: {"name": card_name(card), "effect": effect(card)} for card in (BARE_HANDS, *CARDS)
        },
        "humans": {human.name: human_board(state, human) for human in state.humans},
        "zombies": {str(z.number): zombie_board(z) for z in zombie_slots(state)},
        "screens_only": sorted(z.number for z in state.zombies if not z.is_set_out),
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


def with_pieces(state: Plague, pieces: Pieces) -> Plague:
    """A copy to draw, with the figures and barricades where these have them."""
    poses = {
        piece: pose_named(f"{place} {facing}")
        for place, standing in pieces.items()
        for piece, facing in standing.items()
        if isinstance(facing, str)
    }
    humans = []
    for human in state.humans:
        if pose := poses.get(piece_of(state, human)):
            humans.append(replace(human, fate="playing", pose=pose))
        else:
            humans.append(replace(human, fate="waiting") if human.fate == "playing" else human)
    zombies = {zombie.number: zombie for zombie in state.zombies if not zombie.is_set_out}
    for piece, pose in poses.items():
        if kind_of(piece) == "zombie":
            zombie = state.zombie(int(whose(piece))) or Zombie(int(whose(piece)), pose)
            zombies[zombie.number] = replace(zombie, pose=pose, is_set_out=True)
    barricades = tuple(edge_named(place) for place in pieces if BARRICADE in pieces[place])
    return replace(
        state, stack=[], humans=humans, zombies=[*zombies.values()], barricades=barricades
    )
