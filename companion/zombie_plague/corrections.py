"""What the table can correct, and how that changes the game."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from operator import setitem
from typing import Any

from companion.kit.corrections import Fix, yes_or_no
from companion.kit.errors import Refused
from companion.kit.events import Log
from companion.kit.language import marked, say, translated
from companion.kit.setup import Alternative, Plain
from companion.zombie_plague.board import zombie_slots
from companion.zombie_plague.events import Turned
from companion.zombie_plague.rules.cards import ITEMS, WEAPONS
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
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Fate, Human, Plague, Zombie
from companion.zombie_plague.steps import moving
from companion.zombie_plague.steps.fighting import turn
from companion.zombie_plague.texts.cards import NAMES, card_name
from companion.zombie_plague.texts.figures import figure_name
from companion.zombie_plague.texts.places import label

KINDS = {
    "ordinary": marked("Ordinary"),
    "bonus": marked("Bonus"),
    "surprise": marked("SURPRISE!!"),
    "turned": marked("Once a human"),
}
FATES = {
    "playing": marked("Playing"),
    "turned": marked("Turned"),
    "escaped": marked("Escaped"),
    "in the car": marked("In the car"),
}


def alternatives(values: Iterable[str], labels: Mapping[str, str]) -> tuple[Alternative, ...]:
    return tuple(Alternative(value, translated(labels[value])) for value in values)


@lru_cache(maxsize=64)
def squares_near(house: House, here: Square) -> tuple[Alternative, ...]:
    """Nearest first: a figure is seldom far from where Shambler has it."""
    squares = sorted(house.free, key=lambda square: (apart(square, here) if here else 0, square))
    return tuple(Alternative(name, name) for name in map(square_name, squares))


def pose_fixes(state: Plague, path: tuple[str, str], figure: Human | Zombie) -> Iterator[Fix]:
    """Only these have the figure's place, which the drawing taps."""
    group = say("Zombies") if isinstance(figure, Zombie) else say("Humans")
    about, place = (group, figure_name(figure.who)), state.place_of(figure)
    square = square_name(figure.square) if figure.pose else None
    squares = squares_near(state.house, figure.square)
    if isinstance(figure, Zombie):
        squares = Alternative(None, say("Off the board")), *squares
    fix = Fix((*path, "square"), *about, say("Square"), square, squares, place=place)
    yield fix.sets(partial(set_square, state, figure))
    facings = tuple(Alternative(facing, translated(facing)) for facing in FACINGS)
    facing = FACINGS[facing_of(figure.pose)]
    fix = Fix((*path, "facing"), *about, say("Facing"), facing, facings, place=place)
    yield fix.sets(partial(set_facing, figure))


def human_fixes(state: Plague, human: Human) -> Iterator[Fix]:
    path = "humans", human.name

    def fix(keys: tuple[str, ...], label: str, value: Plain, **limits: Any) -> Fix:
        return Fix(keys, say("Humans"), human.name, label, value, place="", **limits)

    yield from pose_fixes(state, path, human)
    weapon = fix(
        (*path, "weapon"), say("Weapon"), human.weapon, choices=alternatives(WEAPONS, NAMES)
    )
    yield weapon.sets(human.arm)
    loads = fix((*path, "loads"), say("Loaded barrels"), human.loads, max=2)
    yield loads.sets(partial(setattr, human, "loads"))
    for item in ITEMS:
        held = human.items.count(item)
        count = fix(
            (*path, "items", item), card_name(item), held, max=max(held, state.rules.sheets)
        )
        yield count.sets(partial(set_items, human, item))
    if human.name == state.turn and state.phase == "humans":
        left = fix(("ap",), say("AP left"), state.ap, max=2 * HUMAN_AP)
        yield left.sets(partial(setattr, state, "ap"))
    if human.square in state.house.car_doors or human.car_ap:
        most = max(human.car_ap, CAR_AP - 1)
        spent = fix((*path, "car_ap"), say("AP spent at the car"), human.car_ap, max=most)
        yield spent.sets(partial(setattr, human, "car_ap"))
    if state.phase != "setup":
        fates = [fate for fate in FATES if fate != "in the car" or state.rules.car == "stalls"]
        fate = fix((*path, "fate"), say("Fate"), human.fate, choices=alternatives(fates, FATES))
        yield fate.sets(partial(setattr, human, "fate"))


def house_fixes(state: Plague) -> Iterator[Fix]:
    house = state.house
    for edge in house.openings:
        name, about = edge_name(edge), (say("Barricades"), label(house.opening_spot(edge)))
        is_up = edge in state.barricades
        fix = Fix(("barricades", name), *about, say("Barricaded"), is_up, yes_or_no(), place=name)
        yield fix.sets(partial(state.set_barricade, edge))
    for square in searchable(state):
        name, about = square_name(square), (say("Searches"), label(house.search_spot(square)))
        for human in state.humans:
            path, has = ("searched", name, human.name), square in human.searched
            by = say("Searched by {name}", name=human.name)
            fix = Fix(path, *about, by, has, yes_or_no(), place=name)
            yield fix.sets(partial(set_searched, human, square))


def fixes(state: Plague) -> Iterator[Fix]:
    for human in state.humans:
        if human.fate not in ("waiting", "left"):
            yield from human_fixes(state, human)
    for zombie in zombie_slots(state) if state.phase != "setup" else ():
        path, about = ("zombies", str(zombie.number)), (say("Zombies"), figure_name(zombie.number))
        yield from pose_fixes(state, path, zombie)
        kinds = alternatives(KINDS, KINDS)
        fix = Fix((*path, "kind"), *about, say("Kind"), zombie.kind, kinds, place="")
        yield fix.sets(partial(setattr, zombie, "kind"))
    yield from house_fixes(state)
    for card, left in state.deck.items():
        about, most = (say("Cards"), say("Deck")), state.rules.sheets
        fix = Fix(("deck", card), *about, card_name(card), left, max=most, place="")
        yield fix.sets(partial(setitem, state.deck, card))
    about = say("Cards"), card_name("stench")
    fix = Fix(("stench",), *about, say("In force"), state.stench, yes_or_no(), place="")
    yield fix.sets(partial(setattr, state, "stench"))


def set_square(state: Plague, figure: Human | Zombie, name: str | None) -> None:
    """A zombie that is taken off in this way earns no card."""
    if isinstance(figure, Human):
        figure.car_ap = CAR_AP * (figure.car_ap == CAR_AP)
    elif name is None:
        state.zombies.remove(figure)
    else:
        state.zombies += [] if figure.square else [figure]
        figure.is_set_out, state.numbered = True, max(state.numbered, figure.number)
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
        raise Refused(
            say("Zombie {number} is off the board. Give it a square first.", number=number)
        )
    for human, was in zip(state.humans, fates, strict=True):
        if human.fate != was:
            follow_fate(state, human, was, log)
    moving.bring_on_the_near(state, log)
    if state.phase == "humans":
        state.besieged = sorted({*state.besieged, *unmobbed.intersection(mobbed_barricades(state))})


def follow_fate(state: Plague, human: Human, was: Fate, log: Log) -> None:
    """A human who turns leaves a zombie, unless the table gave one. Turning back removes it."""
    there = next((zombie for zombie in state.zombies if zombie.square == human.square), None)
    if human.fate == "turned" and there is None:
        turn(state, human, "", log, has_figure=was == "playing")
    elif human.fate == "turned":
        log.append(Turned(human.name))
    elif was == "turned" and there and there.kind == "turned":
        state.zombies.remove(there)
