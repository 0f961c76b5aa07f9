"""What the reader sees in one picture."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

__all__ = ["Die", "Hints", "Reading"]

Frame: TypeAlias = NDArray[np.uint8]
"""A picture as OpenCV holds it: rows, columns, then blue, green and red."""

Rgb: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Die:
    """One die. Positions and sizes are in pixels of the picture that was read."""

    face: int
    colour: str
    """The body's colour in a word. Dice that look alike in one picture share a word."""
    x: float
    y: float
    size: float
    """The width of the top face."""
    angle: float
    """Degrees that the face is turned, from 0 to 90."""
    rgb: Rgb
    """The body's colour as the camera saw it."""
    sure: bool
    """False for a doubtful or cocked die, whose `face` is then only the best guess."""
    colour_sure: bool = True
    """False if dice of another word are so like it that they may be of one set."""
    is_symbol: bool = False
    """It shows a numeral or a logo. It is never sure, and its `face` means nothing."""
    lean: tuple[float, float] = (0.0, 0.0)
    """The way that the face points in the picture; its length is the sine of its slant."""


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    sure: bool
    """Every die is sure, of its face and its colour, and nothing else might be one."""
    may_be_more: bool = False
    """Something else in the picture might be a die."""


@dataclass(frozen=True)
class Hints:
    """What a tray has learned of its table. The reader needs none of it."""

    die_size: float | None = None
    empty: Frame | None = None
    """The same view with no dice in it."""
    counts: range | None = None
    """How many dice there should be. It never invents or hides a clear die."""
    earlier: tuple[Die, ...] | None = None
    """Dice that lay in this view before, whose lean shows how the floor lies."""
