"""What the table can correct, and how that changes the game."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import setitem
from typing import Any, get_args

from companion.kit.corrections import YES_OR_NO, Fix
from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.setup import Alternative, Plain
from companion.zombie_plague.board import zombie_slots
from companion.zombie_plague.events import Turned
from companion.zombie_plague.rules.cards import CARDS, ITEMS, NAMES, WEAPONS
from companion.zombie_plague.rules.figures import mobbed_barricades, searchable
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.squares import (
    FACINGS,
    Square,
    apart,
    edge_name,
    facing_of,
    pose_at,
    square_name,
    square_named,
)
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Fate, Human, Kind, Plague, Zombie
from companion.zombie_plague.steps.fighting import turn
from companion.zombie_plague.steps.searching import arm


def alternatives(values: Iterable[str]) -> tuple[Alternative, ...]:
    return tuple(Alternative(value, NAMES.get(value, value.capitalize())) for value in values)


KINDS = tuple(Alternative(kind, kind.capitalize()) for kind in get_args(Kind))
OFF_THE_BOARD = Alternative(None, "Off the board")


@lru_cache(maxsize=64)
def squares_near(house: House, here: Square) -> tuple[Alternative, ...]:
    """Nearest first: a figure is seldom far from where Shambler has it."""
    squares = sorted(house.free, key=lambda square: (apart(square, here) if here else 0, square))
    return tuple(Alternative(name, name) for name in map(square_name, squares))


def pose_fixes(state: Plague, path: tuple[str, str], figure: Human | Zombie) -> Iterator[Fix]:
    """Only these have the figure's place, so that no other fix ticks off its move."""
    about, place = (path[0].capitalize(), figure.name), state.place_of(figure)
    square = square_name(figure.square) if figure.pose else None
    squares = squares_near(state.house, figure.square)
    if isinstance(figure, Zombie):
        squares = OFF_THE_BOARD, *squares
    fix = Fix((*path, "square"), *about, "Square", square, squares, place=place)
    yield fix.sets(partial(set_square, state, figure))
    facing = FACINGS[facing_of(figure.pose)]
    fix = Fix((*path, "facing"), *about, "Facing", facing, alternatives(FACINGS), place=place)
    yield fix.sets(partial(set_facing, figure))


def human_fixes(state: Plague, human: Human) -> Iterator[Fix]:
    path = "humans", human.name

    def fix(keys: tuple[str, ...], label: str, value: Plain, **limits: Any) -> Fix:
        return Fix(keys, "Humans", human.name, label, value, place="", **limits)

    yield from pose_fixes(state, path, human)
    weapon = fix((*path, "weapon"), "Weapon", human.weapon, choices=alternatives(WEAPONS))
    yield weapon.sets(partial(arm, human))
    loads = fix((*path, "loads"), "Loaded barrels", human.loads, max=2)
    yield loads.sets(partial(setattr, human, "loads"))
    for item in ITEMS:
        held = human.items.count(item)
        count = fix((*path, "items", item), NAMES[item], held, max=max(held, state.rules.sheets))
        yield count.sets(partial(set_items, human, item))
    if human.name == state.turn and state.phase == "humans":
        yield fix(("ap",), "AP left", state.ap, max=2 * HUMAN_AP).sets(
            partial(setattr, state, "ap")
        )
    if human.square in state.house.car_doors:
        most = max(human.car_ap, CAR_AP - 1)
        spent = fix((*path, "car_ap"), "AP spent at the car", human.car_ap, max=most)
        yield spent.sets(partial(setattr, human, "car_ap"))
    if state.phase != "setup":
        fates = ["playing", "turned", "escaped"]
        if state.rules.car == "stalls":
            fates.append("in the car")
        fate = fix((*path, "fate"), "Fate", human.fate, choices=alternatives(fates))
        yield fate.sets(partial(setattr, human, "fate"))


def fixes(state: Plague) -> Iterator[Fix]:
    for human in state.humans:
        if human.fate not in ("waiting", "left"):
            yield from human_fixes(state, human)
    for zombie in zombie_slots(state) if state.phase != "setup" else ():
        path = "zombies", str(zombie.number)
        yield from pose_fixes(state, path, zombie)
        fix = Fix((*path, "kind"), "Zombies", zombie.name, "Kind", zombie.kind, KINDS, place="")
        yield fix.sets(partial(setattr, zombie, "kind"))
    for edge in state.house.openings:
        name, is_up = edge_name(edge), edge in state.barricades
        fix = Fix(("barricades", name), "Barricades", name, "Barricaded", is_up, YES_OR_NO)
        yield fix.sets(partial(state.set_barricade, edge))
    for square in searchable(state):
        for human in state.humans:
            name, label = square_name(square), f"Searched by {human.name}"
            has = square in human.searched
            fix = Fix(("searched", name, human.name), "Searches", name, label, has, YES_OR_NO)
            yield fix.sets(partial(set_searched, human, square))
    for card, left in state.deck.items():
        most = state.rules.sheets
        fix = Fix(("deck", card), "Cards", "Deck", CARDS[card], left, max=most, place="")
        yield fix.sets(partial(setitem, state.deck, card))
    fix = Fix(("stench",), "Cards", "Stench of Fear", "In force", state.stench, YES_OR_NO, place="")
    yield fix.sets(partial(setattr, state, "stench"))


def set_square(state: Plague, figure: Human | Zombie, name: str | None) -> None:
    """A zombie that is taken off in this way earns no card."""
    if isinstance(figure, Human):
        figure.car_ap = 0
    elif name is None:
        state.zombies.remove(figure)
    elif not figure.square:
        state.zombies.append(figure)
    figure.pose = pose_at(square_named(name) if name else 0, facing_of(figure.pose))


def set_facing(figure: Human | Zombie, facing: str) -> None:
    figure.pose = pose_at(figure.square, FACINGS.index(facing))


def set_items(human: Human, item: str, count: int) -> None:
    human.items = [each for each in human.items if each != item] + [item] * count


def set_searched(human: Human, square: Square, has_searched: bool) -> None:
    others = [each for each in human.searched if each != square]
    human.searched = [*others, square] if has_searched else others


@contextmanager
def tidied(state: Plague, paths: Collection[tuple[str, ...]], log: Log) -> Iterator[None]:
    """Around the setting of these fixes: what follows from them together.

    L5: zombies that are set at a barricade are taken to have stood there since their turn ended.
    """
    unmobbed = set(state.barricades) - set(mobbed_barricades(state))
    fates = [human.fate for human in state.humans]
    named = {int(path[1]) for path in paths if path[0] == "zombies"}
    new = named - {zombie.number for zombie in state.zombies}
    yield
    for number in new - {zombie.number for zombie in state.zombies}:
        raise Refused(f"Zombie {number} is off the board. Give it a square first.")
    for human, was in zip(state.humans, fates, strict=True):
        if human.fate != was:
            follow_fate(state, human, was, log)
    if state.phase == "humans":
        state.besieged = sorted({*state.besieged, *unmobbed.intersection(mobbed_barricades(state))})


def follow_fate(state: Plague, human: Human, was: Fate, log: Log) -> None:
    """A human who turns leaves a zombie, unless the table gave one. Turning back removes it."""
    there = next((zombie for zombie in state.zombies if zombie.square == human.square), None)
    if human.fate == "turned" and there is None:
        turn(state, human, "", log)
    elif human.fate == "turned":
        log.append(Turned(human.name))
    elif was == "turned" and there and there.kind == "turned":
        state.zombies.remove(there)
