"""Nightfall, our own shorter game: start indoors with a bat, and secure the house before dark."""

from typing import NamedTuple

from companion.zombie_plague.rules.squares import Square, apart, square_of
from companion.zombie_plague.state import Plague


class Evening(NamedTuple):
    last_round: int
    searches: int
    """How many of the search squares count."""
    barricades: int
    """How many are up at the start."""


EVENINGS = {1: Evening(13, 2, 5), 2: Evening(19, 2, 0), 3: Evening(14, 4, 0), 4: Evening(14, 6, 0)}
"""By number of humans, set so that bots win half of their games on the authors' board."""


def begin(state: Plague) -> None:
    """The searches nearest the middle of the house count, and windows are the first to be shut."""
    house, evening = state.house, EVENINGS[len(state.humans)]

    def remoteness(square: Square) -> tuple[bool, int]:
        gaps = (apart(square, square_of(edge)) for edge in house.outer_openings)
        return square not in house.rooms, sum(gaps)

    state.last_round, state.side = evening.last_round, state.chance.below(4)
    state.waived = sorted(house.searches, key=remoteness)[evening.searches :]
    openings = sorted(house.outer_openings, key=lambda edge: house.openings[edge] != "window")
    state.barricades = tuple(sorted(openings[: min(evening.barricades, len(openings) - 1)]))
    for human in state.humans:
        human.arm("bat")
