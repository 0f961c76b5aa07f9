"""The numbers of Last stand. `python -m tests.bench.last_stand` measures what they give."""

import itertools
from typing import NamedTuple

ROUNDS = 7
RISE = 0.1
"""Each round brings this share of the first round's armies more than the one before."""
ARMIES_A_ZOMBIE = 1.7
"""What three dice against three cost the side that loses ties."""
DIFFICULTIES = "easy", "normal", "hard"


class Scale(NamedTuple):
    """For one size of table."""

    homes: tuple[tuple[str, ...], ...]
    """Each player's continents."""
    hordes: int
    labs: int
    strength: int
    """About the armies that the whole table gets in a round. Stories and roles are sized by it."""


_NORTH, _SOUTH = "North America", "South America"
SCALES = {
    1: Scale(((_NORTH, _SOUTH, "Europe", "Africa", "Asia", "Australia"),), 4, 3, 22),
    2: Scale(((_NORTH, _SOUTH, "Europe"), ("Africa", "Asia", "Australia")), 5, 4, 26),
    3: Scale(((_NORTH, _SOUTH), ("Europe", "Africa"), ("Asia", "Australia")), 6, 4, 33),
    4: Scale(((_NORTH,), (_SOUTH, "Africa"), ("Europe", "Australia"), ("Asia",)), 6, 5, 38),
    5: Scale(((_NORTH,), (_SOUTH, "Australia"), ("Europe",), ("Africa",), ("Asia",)), 7, 6, 42),
}

NEEDED = {
    "cure": {1: 9, 2: 11, 3: 12, 4: 14, 5: 15},
    "evacuation": {1: 14, 2: 19, 3: 20, 4: 26, 5: 31},
    "hunt": {1: 6, 2: 7, 3: 9, 4: 10, 5: 11},
}
"""By scenario and number of players."""

ARMIES = {
    "cure": {
        1: (160, 125, 98),
        2: (110, 88, 70),
        3: (84, 68, 55),
        4: (68, 55, 44),
        5: (55, 46, 39),
    },
    "evacuation": {
        1: (210, 155, 115),
        2: (120, 95, 75),
        3: (95, 75, 58),
        4: (82, 67, 54),
        5: (72, 59, 48),
    },
    "hunt": {
        1: (210, 150, 105),
        2: (140, 100, 72),
        3: (112, 85, 64),
        4: (92, 69, 50),
        5: (70, 52, 38),
    },
}
"""Each player's, over a whole game at each difficulty."""


def by_round(armies: int) -> list[int]:
    """A game's armies, shared out so that no round brings fewer than the one before."""
    shares = [*itertools.accumulate((1 + RISE * n for n in range(ROUNDS)), initial=0.0)]
    so_far = [round(armies * share / shares[-1]) for share in shares]
    return sorted(after - before for before, after in itertools.pairwise(so_far))
