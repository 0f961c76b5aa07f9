"""What the table can correct, how that changes the game, and what no board can show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, get_args

from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.errors import Refused
from companion.kit.setup import Alternative, Plain
from companion.zombie_plague.board import zombie_slots
from companion.zombie_plague.cards import CARDS, ITEMS, NAMES, WEAPONS
from companion.zombie_plague.house import House
from companion.zombie_plague.rules import mobbed_barricades, searchable
from companion.zombie_plague.searching import arm
from companion.zombie_plague.squares import (
    FACINGS,
    Square,
    apart,
    edge_name,
    edge_named,
    facing_of,
    pose_at,
    square_name,
    square_named,
)
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Human, Kind, Plague, Zombie


def alternatives(values: Iterable[str]) -> tuple[Alternative, ...]:
    return tuple(Alternative(value, NAMES.get(value, value.capitalize())) for value in values)


KINDS = tuple(Alternative(kind, kind.capitalize()) for kind in get_args(Kind))
OFF_THE_BOARD = Alternative(None, "Off the board")


@lru_cache(maxsize=64)
def squares_near(house: House, here: Square) -> tuple[Alternative, ...]:
    """Nearest first: a figure is seldom far from where Shambler has it."""
    squares = sorted(house.free, key=lambda square: (apart(square, here) if here else 0, square))
    return tuple(Alternative(name, name) for name in map(square_name, squares))


def pose_fixes(
    house: House, path: tuple[str, str], figure: Human | Zombie, *others: Alternative
) -> Iterator[Fix]:
    about = path[0].capitalize(), figure.name
    square = square_name(figure.square) if figure.pose else None
    squares = *others, *squares_near(house, figure.square)
    yield Fix((*path, "square"), *about, "Square", square, squares)
    facing = FACINGS[facing_of(figure.pose)]
    yield Fix((*path, "facing"), *about, "Facing", facing, alternatives(FACINGS))


def human_fixes(state: Plague, human: Human) -> Iterator[Fix]:
    path, about = ("humans", human.name), ("Humans", human.name)
    yield from pose_fixes(state.house, path, human)
    yield Fix((*path, "weapon"), *about, "Weapon", human.weapon, alternatives(WEAPONS))
    yield Fix((*path, "loads"), *about, "Loaded barrels", human.loads, max=2)
    for item in ITEMS:
        held = human.items.count(item)
        yield Fix(
            (*path, "items", item), *about, NAMES[item], held, max=max(held, state.rules.sheets)
        )
    if human.name == state.turn and state.phase == "humans":
        yield Fix(("ap",), *about, "AP left", state.ap, max=2 * HUMAN_AP)
    if human.square in state.house.car_doors:
        yield Fix(
            (*path, "car_ap"),
            *about,
            "AP spent at the car",
            human.car_ap,
            max=max(human.car_ap, CAR_AP - 1),
        )
    if state.phase != "setup":
        fates = ["playing", "turned", "escaped", *["in the car"] * (state.rules.car == "stalls")]
        yield Fix((*path, "fate"), *about, "Fate", human.fate, alternatives(fates))


def fixes(state: Plague) -> Iterator[Fix]:
    for human in state.humans:
        if human.fate != "waiting":
            yield from human_fixes(state, human)
    for zombie in zombie_slots(state) if state.phase != "setup" else ():
        path = "zombies", str(zombie.number)
        yield from pose_fixes(state.house, path, zombie, OFF_THE_BOARD)
        yield Fix((*path, "kind"), "Zombies", zombie.name, "Kind", zombie.kind, KINDS)
    for edge in state.house.openings:
        name, is_up = edge_name(edge), edge in state.barricades
        yield Fix(("barricades", name), "Barricades", name, "Barricaded", is_up, YES_OR_NO)
    for square in searchable(state):
        for human in state.humans:
            name, label = square_name(square), f"Searched by {human.name}"
            has = square in human.searched
            yield Fix(("searched", name, human.name), "Searches", name, label, has, YES_OR_NO)
    for card, left in state.deck.items():
        yield Fix(("deck", card), "Cards", "Deck", CARDS[card], left, max=state.rules.sheets)
    yield Fix(("stench",), "Cards", "Stench of Fear", "In force", state.stench, YES_OR_NO)


def set_pose(figure: Human | Zombie, part: str, value: Any) -> None:
    if part == "facing":
        figure.pose = pose_at(figure.square, FACINGS.index(value))
    else:
        figure.pose = pose_at(square_named(value) if value else 0, facing_of(figure.pose))


def set_human(human: Human, path: list[str], value: Any) -> None:
    match path:
        case ["square" | "facing" as part]:
            set_pose(human, part, value)
            human.car_ap *= part == "facing"
        case ["weapon"]:
            arm(human, value)
        case ["items", item]:
            human.items = [each for each in human.items if each != item] + [item] * value
        case [field]:
            setattr(human, field, value)


def set_board(state: Plague, changes: Mapping[tuple[str, ...], Plain]) -> None:
    """A zombie taken off in this way earns no card.

    L5: zombies that are set at a barricade are taken to have stood there since their turn ended.
    """
    unmobbed = set(state.barricades) - set(mobbed_barricades(state))
    slots = {str(zombie.number): zombie for zombie in zombie_slots(state)}
    value: Any
    for path, value in sorted(changes.items(), key=lambda c: c[0][-1] in ("loads", "car_ap")):
        match path:
            case ("humans", name, *rest):
                set_human(state.human(name), rest, value)
            case ("zombies", number, "kind"):
                slots[number].kind = value
            case ("zombies", number, part):
                set_pose(slots[number], part, value)
                state.trails.pop(int(number), None)
            case ("barricades", name):
                state.set_barricade(edge_named(name), value)
            case ("searched", name, who):
                human, square = state.human(who), square_named(name)
                human.searched = [s for s in human.searched if s != square] + [square] * value
            case ("deck", card):
                state.deck[card] = value
            case (field,):
                setattr(state, field, value)
    for number in {path[1] for path in changes if path[0] == "zombies"}:
        if not slots[number].square and slots[number] not in state.zombies:
            raise Refused(f"Zombie {number} is off the board. Give it a square first.")
    new = [zombie for zombie in slots.values() if zombie not in state.zombies]
    state.zombies = [zombie for zombie in state.zombies + new if zombie.square]
    if state.phase == "humans":
        state.besieged = sorted({*state.besieged, *unmobbed.intersection(mobbed_barricades(state))})


def problems(state: Plague) -> Iterator[str]:
    house = state.house
    figures: list[Human | Zombie] = [*state.standing, *state.zombies]
    for square, count in Counter(figure.square for figure in figures).items():
        names = " and ".join(figure.name for figure in figures if figure.square == square)
        if count > 1:
            yield f"{names} are both on {square_name(square)}"
        if square not in house.free:
            yield f"{names} is not on a free square"
    if len({zombie.number for zombie in state.zombies}) < len(state.zombies):
        yield "two zombies have the same number"
    for human in state.humans:
        if human.loads > WEAPONS[human.weapon].barrels:
            yield f"{human.name} has more loaded barrels than the weapon has"
        if human.car_ap and human.square not in house.car_doors:
            yield f"{human.name} is unlocking the car, but is not at its door"
        if human.fate in ("in the car", "escaped") and not house.car:
            yield f"{human.name} cannot use a car that this board does not have"
    if sum(human.fate == "in the car" for human in state.humans) > (not state.car_is_gone):
        yield "there is only one car, for one driver"
    if not set(state.barricades) <= house.openings.keys():
        yield "a barricade is not on a door or window"
    if state.ap < 0 or any(left < 0 for left in state.deck.values()):
        yield "a count is below zero"
