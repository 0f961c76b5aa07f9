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

TASKS = {
    "cure": {
        1: ((8, 143), (9, 127), (10, 111)),
        2: ((9, 82), (10, 70), (11, 60)),
        3: ((11, 79), (12, 67), (14, 62)),
        4: ((13, 60), (15, 54), (16, 46)),
        5: ((14, 50), (16, 45), (18, 40)),
    },
    "evacuation": {
        1: ((13, 141), (15, 142), (16, 119)),
        2: ((15, 70), (16, 62), (18, 58)),
        3: ((18, 80), (20, 74), (22, 67)),
        4: ((22, 65), (24, 57), (26, 50)),
        5: ((27, 55), (29, 47), (32, 43)),
    },
    "hunt": {
        1: ((5, 146), (7, 131), (9, 109)),
        2: ((5, 115), (7, 85), (9, 71)),
        3: ((5, 83), (7, 74), (9, 62)),
        4: ((6, 64), (10, 55), (12, 50)),
        5: ((9, 52), (13, 48), (16, 41)),
    },
}
"""By scenario, players and difficulty: the points needed, and each player's armies in all."""


def by_round(armies: int) -> list[int]:
    """A game's armies, shared out so that no round brings fewer than the one before."""
    shares = [*itertools.accumulate((1 + RISE * n for n in range(ROUNDS)), initial=0.0)]
    so_far = [round(armies * share / shares[-1]) for share in shares]
    return sorted(after - before for before, after in itertools.pairwise(so_far))
