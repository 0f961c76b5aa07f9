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


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    sure: bool
    """Every die is sure, and nothing else in the picture might be one."""


@dataclass(frozen=True)
class Hints:
    """What a tray has learned of its table. The reader needs none of it."""

    die_size: float | None = None
    empty: Frame | None = None
    """The same view with no dice in it."""
    counts: range | None = None
    """How many dice there should be. It never invents or hides a clear die."""
