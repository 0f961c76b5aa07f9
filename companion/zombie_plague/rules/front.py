"""With `pieces` at `front`: which zombies are near enough to need a figure on the real board."""

from companion.zombie_plague.rules.cards import WEAPONS
from companion.zombie_plague.rules.paths import squares_to_walk
from companion.zombie_plague.rules.squares import apart, sides_of
from companion.zombie_plague.state import HUMAN_AP, ZOMBIE_AP, Human, Plague, Zombie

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


def needs_a_figure(state: Plague, zombie: Zombie) -> bool:
    margin = NOTICE + SLACK * zombie.is_set_out
    return state.rules.pieces == "all" or is_near(state, zombie, margin)
