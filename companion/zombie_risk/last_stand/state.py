"""What Last stand adds to the state of a game, and its numbers."""

from typing import NamedTuple

from msgspec import Struct

LAST_ROUND = 8


class Stand(Struct):
    needed: int
    """The parts of the cure that win the game."""
    labs: list[str] = []
    found: int = 0
    closed: list[str] = []
    """Former labs that gave a part of the cure, and whose cards are on its pile."""
    airdrop: bool = False
    """The radio called for more armies in this round."""


class Scale(NamedTuple):
    """The numbers for one size of table. tests/bench/last_stand.py measures what they give."""

    homes: tuple[tuple[str, ...], ...]
    """Each player's continents."""
    hordes: int
    labs: int
    supply: int
    """Each player's armies in the first round."""
    rise: int
    """How many more each round brings than the one before."""
    airdrop: int
    parts: dict[str, int]
    """Of the cure, by difficulty."""


_NORTH, _SOUTH = "North America", "South America"
_HOMES = {
    1: ((_NORTH, _SOUTH, "Europe", "Africa", "Asia", "Australia"),),
    2: ((_NORTH, _SOUTH, "Europe"), ("Africa", "Asia", "Australia")),
    3: ((_NORTH, _SOUTH), ("Europe", "Africa"), ("Asia", "Australia")),
    4: ((_NORTH,), (_SOUTH, "Africa"), ("Europe", "Australia"), ("Asia",)),
    5: ((_NORTH,), (_SOUTH, "Australia"), ("Europe",), ("Africa",), ("Asia",)),
}


def _parts(easy: int, normal: int, hard: int) -> dict[str, int]:
    return {"easy": easy, "normal": normal, "hard": hard}


SCALES = {
    1: Scale(_HOMES[1], hordes=4, labs=3, supply=12, rise=3, airdrop=9, parts=_parts(8, 10, 12)),
    2: Scale(_HOMES[2], hordes=5, labs=4, supply=9, rise=2, airdrop=6, parts=_parts(12, 14, 17)),
    3: Scale(_HOMES[3], hordes=6, labs=4, supply=8, rise=1, airdrop=3, parts=_parts(11, 13, 15)),
    4: Scale(_HOMES[4], hordes=6, labs=5, supply=6, rise=1, airdrop=3, parts=_parts(13, 16, 19)),
    5: Scale(_HOMES[5], hordes=7, labs=6, supply=5, rise=1, airdrop=2, parts=_parts(13, 15, 18)),
}
