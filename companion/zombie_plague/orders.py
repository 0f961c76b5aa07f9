"""What stands on the real board, and the words for moving it."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from companion.kit.checklist import Pieces
from companion.kit.prompts import Change, Item, Standing
from companion.kit.words import listed
from companion.zombie_plague.directions import directions, route
from companion.zombie_plague.rules.cards import WEAPONS
from companion.zombie_plague.rules.paths import Path, squares_to_walk
from companion.zombie_plague.rules.squares import (
    FACINGS,
    Pose,
    apart,
    edge_name,
    facing_of,
    pose_named,
    sides_of,
    square_name,
    square_of,
)
from companion.zombie_plague.state import HUMAN_AP, ZOMBIE_AP, Human, Plague, Zombie

BARRICADES, HUMANS, HORDE = "Barricades", "Humans", "Zombies"
NOTICE = ZOMBIE_AP
"""A figure comes on this many squares before it could matter, which is a zombie's whole turn."""
SLACK = 3
"""It goes off again only when it is this much farther still."""


def squares_to_spare(state: Plague, zombie: Zombie, human: Human) -> int:
    """How far it is beyond all that this human could reach or shoot in a turn, or be bitten at."""
    weapon = WEAPONS[human.weapon]
    ap = HUMAN_AP * (2 if "power-drink" in human.items else 1)
    if human.name == state.turn:
        ap = max(ap, state.ap)
    walk = squares_to_walk(state.house, human.square)[zombie.square]
    to_a_bite = walk - ap - state.zombie_ap
    if weapon.spreads:  # Its outer lanes pass corners, and by a house rule walls too.
        return min(to_a_bite, apart(human.square, zombie.square) - ap - weapon.range)
    return min(to_a_bite, walk - (ap - 1) - weapon.range)


def is_near(state: Plague, zombie: Zombie, margin: int) -> bool:
    """One in the house or at a barricade matters wherever the humans are."""
    square = zombie.square
    if square in state.house.rooms or any(square in sides_of(edge) for edge in state.barricades):
        return True
    placed = (human for human in state.in_play if human.fate != "waiting")
    return any(squares_to_spare(state, zombie, human) <= margin for human in placed)


def is_on_the_table(state: Plague, zombie: Zombie) -> bool:
    return state.rules.pieces == "all" or zombie.is_set_out or is_near(state, zombie, NOTICE)


def take_stock(state: Plague) -> None:
    """As each turn begins, so that a figure does not come and go with every step of a human."""
    for zombie in state.zombies if state.rules.pieces == "front" else ():
        zombie.is_set_out = is_near(state, zombie, NOTICE + SLACK if zombie.is_set_out else NOTICE)


def standing(pose: Pose) -> Standing:
    return {"square": square_name(square_of(pose)), "facing": FACINGS[facing_of(pose)]}


def pose_in(figure: Standing) -> str:
    return f"{figure['square']} {figure['facing']}" if figure else ""


def pieces(state: Plague) -> Pieces:
    found: Pieces = {edge_name(edge): {"barricade": 1} for edge in state.barricades}
    for human in state.standing:
        found[state.place_of(human)] = {"seat": state.seat(human.name).id, **standing(human.pose)}
    for zombie in state.zombies:
        if is_on_the_table(state, zombie):
            found[zombie.name] = {"zombie": zombie.number, **standing(zombie.pose)}
    return found


def change_words(state: Plague, change: Change) -> Item:
    place, before, after = change.place, change.before, change.after
    piece = after or before
    if "barricade" in piece:
        verb, short = ("put on a", "Barricade") if after else ("take off the", "Clear")
        return Item(f"{place}: {verb} barricade", BARRICADES, short=f"{short} {place}")
    name, short_name = names_of(state, piece)
    if not after:
        deed = short = f"take off {before['square']}"
    elif not before:
        deed, short = f"put on {after['square']}, facing {after['facing']}", f"on {pose_in(after)}"
    else:
        deed = f"move from {before['square']} to {after['square']}, facing {after['facing']}"
        short = f"to {pose_in(after)}"
    group = HUMANS if "seat" in piece else HORDE
    return Item(f"{name}: {deed}", group, short=f"{short_name}: {short}")


def shared_lines(state: Plague, lines: list[Item]) -> list[Item]:
    """Puts each move in steps. Zombies with the same thing to do share a line."""
    alike: dict[object, list[Item]] = {}
    for line in lines:
        (change,) = line.changes
        way = way_of(state, change)
        line = in_steps(state, line, way) if way else replace(line, places=squares_of(change))
        key: object = change.place
        if line.group == HORDE and not (change.before and change.after):
            key = "facing", change.after.get("facing")
        elif line.group == HORDE and way and is_straight(way):
            key = "steps", directions(walk_and_turn(way)[0])
        alike.setdefault(key, []).append(line)
    shared = [same[0] if len(same) == 1 else one_line(state, same) for same in alike.values()]
    return sorted(shared, key=order)


def is_straight(way: Path) -> bool:
    """Whether its two ends are enough to draw it."""
    return len({square_of(b) - square_of(a) for a, b in pairwise(way)} - {0}) <= 1


def walk_and_turn(way: Path) -> tuple[Path, Path]:
    """The way to its last square, and the turning there. Zombies that walk alike move alike."""
    arrival = [*map(square_of, way)].index(square_of(way[-1]))
    return way[: arrival + 1], way[arrival:]


def order(line: Item) -> tuple[bool, bool]:
    """Pieces come off first, and new figures come on last, to find their squares free."""
    change = line.changes[0]
    return bool(change.after), line.group == HORDE and not change.before


def squares_of(change: Change) -> tuple[str, ...]:
    ends = (str(each.get("square", change.place)) for each in (change.before, change.after) if each)
    return tuple(dict.fromkeys(ends))


def way_of(state: Plague, change: Change) -> Path:
    """The poses that a figure went through, if they lead from where it stands to where it goes."""
    names = state.to_do.paths.get(change.place, ())
    if names and (names[0], names[-1]) == (pose_in(change.before), pose_in(change.after)):
        return tuple(map(pose_named, names))
    return ()


def in_steps(state: Plague, line: Item, way: Path) -> Item:
    after, steps = line.changes[0].after, directions(way)
    name, short_name = names_of(state, after)
    text = f"{name}: {steps}, to {pose_in(after)}"
    return replace(line, text=text, short=f"{short_name}: {steps}", places=route(way))


def names_of(state: Plague, figure: Standing) -> tuple[str, str]:
    """In full, and for the OLED."""
    if "seat" in figure:
        name = state.seat_with_id(figure["seat"]).name
        return name, name
    return f"Zombie {figure['zombie']}", f"Z{figure['zombie']}"


def one_line(state: Plague, lines: Sequence[Item]) -> Item:
    """It has no `places`: a drawing marks each of its `changes`."""
    changes = sorted((line.changes[0] for line in lines), key=number_of)
    numbers = [str(number_of(change)) for change in changes]
    squares = [str((change.after or change.before)["square"]) for change in changes]
    reasons = shared_reasons(lines)
    first = changes[0]
    if not first.before:
        spots = [f"{number} on {square}" for number, square in zip(numbers, squares, strict=True)]
        text = f"Put on, facing {first.after['facing']}: zombie {listed(spots)}"
        short = f"Facing {first.after['facing']}: Z{', '.join(spots)}"
    else:
        deed = shared_steps(state, changes) if first.after else "take off"
        text, short = f"Zombies {listed(numbers)}: {deed}", f"Z{','.join(numbers)}: {deed}"
        reasons.insert(0, f"{'To' if first.after else 'From'} {listed(squares)}.")
    return Item(text, HORDE, " ".join(reasons), (), short, tuple(changes))


def shared_reasons(lines: Sequence[Item]) -> list[str]:
    """Each reason once, with the zombies that it is for unless it is for them all."""
    whose: dict[str, list[str]] = {}
    for line in lines:
        whose.setdefault(line.reason, []).append(f"Z{number_of(line.changes[0])}")
    if len(whose) == 1:
        return [reason for reason in whose if reason]
    return [f"{listed(names)}: {reason}" for reason, names in whose.items() if reason]


def shared_steps(state: Plague, changes: Sequence[Change]) -> str:
    """Such as "1 forward; then Z3 and Z7 turn left, Z9 turns right"."""
    turning: dict[str, list[str]] = {}
    for change in changes:
        walk, turn = walk_and_turn(way_of(state, change))
        turning.setdefault(directions(turn), []).append(f"Z{number_of(change)}")
    if len(turning) == 1:
        return directions(way_of(state, changes[0]))
    turns = ", ".join(
        f"{listed(names)} {turn if names[1:] else turn.replace('turn', 'turns')}"
        for turn, names in turning.items()
        if turn
    )
    return f"{directions(walk)}; then {turns}" if walk[1:] else turns


def number_of(change: Change) -> int:
    return int((change.after or change.before)["zombie"])
