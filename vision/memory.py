"""What a tray knows of its table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from vision.dice import Die, Frame
from vision.sides import Colours

SMALLEST_AREA = 0.15
"""Of the picture's width and of its height."""


@dataclass(frozen=True)
class Area:
    """The part of the picture that is tray, in fractions of its width and height."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def __post_init__(self) -> None:
        for start, end in ((self.left, self.right), (self.top, self.bottom)):
            if not (start >= 0 and end <= 1 and end - start >= SMALLEST_AREA):
                raise ValueError(
                    f"The tray's area must lie inside the picture and span {SMALLEST_AREA:.0%} "
                    "of it each way. Mark a larger box."
                )

    def corner(self, frame: Frame) -> tuple[int, int]:
        return round(self.left * frame.shape[1]), round(self.top * frame.shape[0])

    def around(self, frame: Frame, dice: Sequence[Die]) -> tuple[Frame, list[Die]]:
        """The tray's part of a frame, with dice of the whole frame placed in it."""
        left, top = self.corner(frame)
        return self.cut(frame), [replace(die, x=die.x - left, y=die.y - top) for die in dice]

    def cut(self, frame: Frame) -> Frame:
        left, top = self.corner(frame)
        return frame[
            top : round(self.bottom * frame.shape[0]), left : round(self.right * frame.shape[1])
        ]


@dataclass
class Memory:
    """What a tray knows of its table, and should know again after a restart."""

    colours: Colours = field(default_factory=Colours)
    die_size: float | None = None
    """In pixels."""
    area: Area = field(default_factory=Area)
    marked_on: tuple[int, int] | None = None
    """The width and height of the picture in which the area was first used."""

    def __post_init__(self) -> None:
        if self.die_size is not None and not 4 <= self.die_size <= 4000:
            raise ValueError(f"No die is {self.die_size} pixels wide. Leave the size out.")

    def area_in(self, frame: Frame) -> Area:
        """All of a picture of another shape, as from a phone that has turned: the mark is off."""
        width, height = self.marked_on or frame.shape[1::-1]
        fits = math.isclose(width * frame.shape[0], height * frame.shape[1], rel_tol=0.02)
        return self.area if fits else Area()

    def differs_from(self, other: "Memory") -> bool:
        """By enough to be worth writing down: every throw moves the figures a little."""
        sizes = self.die_size or 0, other.die_size or 0
        return (
            (self.area, self.marked_on) != (other.area, other.marked_on)
            or abs(sizes[0] - sizes[1]) > 0.1 * max(sizes)
            or self.colours.in_words() != other.colours.in_words()
        )
