"""Telling dice apart by colour from one throw to the next, while the light changes."""

import math
from dataclasses import dataclass
from typing import Protocol

ALIKE, RELIT = 0.2, 0.9
"""How far apart the same dice may look: under different words, and under the same word."""


class Coloured(Protocol):
    @property
    def colour(self) -> str: ...
    @property
    def rgb(self) -> tuple[int, int, int]: ...


@dataclass(frozen=True)
class SideColour:
    """The dice that a side throws."""

    colour: str
    rgb: tuple[int, int, int]
    dice: int
    """The most of them that have been thrown at once."""

    def __post_init__(self) -> None:
        if not all(0 <= level <= 255 for level in self.rgb):
            raise ValueError(f"{self.rgb} is no colour. Each level runs from 0 to 255.")


def distance(one: Coloured, other: Coloured) -> float:
    """Hue counts for far more than brightness, which any lamp changes. Words count for nothing."""
    ratios = [math.log((a + 24) / (b + 24)) for a, b in zip(one.rgb, other.rgb, strict=True)]
    return 0.7 * (max(ratios) - min(ratios)) + 0.3 * abs(sum(ratios) / 3)


def alike(one: Coloured, other: Coloured) -> bool:
    """Whether they could be the same dice under another light."""
    return distance(one, other) < (RELIT if one.colour == other.colour else ALIKE)
