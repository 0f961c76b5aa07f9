"""A drawn tray, for a machine with no camera. Its frames go through the real reader."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame

Colour = tuple[int, int, int]
"""Blue, green, red."""
Point = tuple[float, float]

BODIES: dict[str, Colour] = {
    "red": (38, 34, 196),
    "white": (226, 232, 236),
    "green": (70, 160, 40),
    "grey": (128, 124, 122),
    "black": (30, 28, 28),
    "blue": (190, 90, 30),
}
FELT: Colour = (62, 92, 40)
SKIN: Colour = (132, 160, 214)
DICE_ACROSS = 10
"""The tray is this many dice wide."""

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_FINE = 4
"""Shapes are placed to a sixteenth of a pixel."""


@dataclass(eq=False)
class DrawnDie:
    colour: str
    face: int
    x: float
    y: float
    angle: float = 0.0
    lift: float = 0.0
    """Height above the floor, in die widths."""
    tilt: float = 0.0
    """Degrees that it leans, showing a second face."""
    is_blurred: bool = False
    """It spins too fast for its pips to show."""


@dataclass
class Stage:
    """A tray, and the moves that can be played in it. Each move yields once for each frame."""

    chance: random.Random
    width: int = 640
    rate: int = 20
    """Frames a second."""
    felt: Colour = FELT
    skin: Colour = SKIN
    dice: list[DrawnDie] = field(default_factory=list)
    hand: Point | None = None

    def __post_init__(self) -> None:
        self.height = self.width * 3 // 4
        self.size = self.width / DICE_ACROSS
        self.floor = self._draw_floor()

    def steps(self, seconds: float) -> Iterator[float]:
        """How far along a move of this length each of its frames is, ending on 1."""
        count = max(1, round(seconds * self.rate))
        return (step / count for step in range(1, count + 1))

    def free_spot(self, taken: Sequence[Point] = ()) -> Point:
        """Somewhere for a die to lie, as far from the others as a few tries can find."""
        others = [*taken, *((die.x, die.y) for die in self.dice)]
        margin = 1.2 * self.size
        spots = [
            (
                self.chance.uniform(margin, self.width - margin),
                self.chance.uniform(margin, self.height - margin),
            )
            for _ in range(60)
        ]

        def room(spot: Point) -> float:
            return min([1.8 * self.size, *(math.dist(spot, other) for other in others)])

        return max(spots, key=room)

    def tumble(
        self, dice: Sequence[tuple[str, int]], seconds: float, start: Point | None = None
    ) -> Iterator[None]:
        """Dice of these colours bounce from a point, or over the near wall, to these faces."""
        chance, spots = self.chance, list[Point]()
        for _ in dice:
            spots.append(self.free_spot(spots))
        x, y = start or (chance.uniform(0.2, 0.8) * self.width, self.height + self.size)
        flights = []
        for (colour, face), spot in zip(dice, spots, strict=True):
            start = (x + chance.uniform(-1, 1) * self.size, y)
            die = DrawnDie(colour, face, *start)
            self.dice.append(die)
            turn = (chance.uniform(0, 90), chance.choice((-1, 1)) * chance.uniform(300, 700))
            flights.append((die, face, start, spot, turn, chance.uniform(1, 1.3)))
        for done in self.steps(seconds):
            for die, face, start, spot, (angle, spin), haste in flights:
                left = max(0.0, 1 - done * haste)
                die.x, die.y = _between(spot, start, left**1.6)
                die.angle = angle + spin * left**1.3
                die.lift = left * abs(math.sin(9 * left))
                die.face = chance.randint(1, 6) if left > 0.1 else face
                die.tilt = chance.uniform(0, 45) if left > 0.1 else 0
            yield

    def reach(
        self, spot: Point, seconds: float, holding: Sequence[DrawnDie] = ()
    ) -> Iterator[None]:
        """Move the hand, and any dice in its fingers. It comes in from the near wall."""
        start = self.hand or self.outside(spot)
        grips = [(die, die.x - start[0], die.y - start[1]) for die in holding]
        for done in self.steps(seconds):
            self.hand = x, y = _between(start, spot, done)
            for die, across, down in grips:
                die.x, die.y = x + across, y + down
            yield

    def withdraw(self, seconds: float, holding: Sequence[DrawnDie] = ()) -> Iterator[None]:
        if self.hand:
            yield from self.reach(self.outside(self.hand), seconds, holding)
        self.dice = [die for die in self.dice if die not in holding]
        self.hand = None

    def pick_up(self, dice: Sequence[DrawnDie], seconds: float = 0.5) -> Iterator[None]:
        """The hand closes on each die in turn, and leaves with them all."""
        for die in sorted(dice, key=lambda die: die.x):
            yield from self.reach((die.x, die.y), 0.6 * seconds / len(dice))
            self.dice.remove(die)
        yield from self.withdraw(0.4 * seconds)

    def outside(self, spot: Point) -> Point:
        return spot[0], self.height + 3.5 * self.size

    def draw(self) -> Frame:
        frame = self.floor.copy()
        shade = (self.felt[0] * 0.62, self.felt[1] * 0.62, self.felt[2] * 0.62)
        for die in self.dice:
            drop = (0.07 + 0.4 * die.lift) * self.size
            _fill(frame, _square(die.angle, self.size) + drop, die, shade)
        for die in sorted(self.dice, key=lambda die: die.lift):
            self._draw_die(frame, die)
        if self.hand:
            self.draw_hand(frame, *self.hand)
        return frame

    def _draw_floor(self) -> Frame:
        grain = np.random.default_rng(self.chance.getrandbits(32)).normal(1, 0.025, (60, 80))
        nap = cv2.resize(grain, (self.width, self.height), interpolation=cv2.INTER_CUBIC)
        floor: Frame = (nap[..., None] * self.felt).clip(0, 255).astype(np.uint8)
        corner = (self.width - 1, self.height - 1)
        cv2.rectangle(floor, (0, 0), corner, (40, 66, 104), round(0.4 * self.size))
        return floor

    def _draw_die(self, frame: Frame, die: DrawnDie) -> None:
        body = BODIES[die.colour]
        pip = (24, 22, 22) if die.colour == "white" else (240, 240, 240)
        size = self.size * (1 + 0.25 * die.lift)
        if die.is_blurred:
            smear = [0.85 * b + 0.15 * p for b, p in zip(body, pip, strict=True)]
            _fill(frame, _circle(0.6 * size), die, smear)
            return
        top, side = math.cos(math.radians(die.tilt)), math.sin(math.radians(die.tilt))
        beside = next(face for face in (2, 3) if face not in (die.face, 7 - die.face))
        faces = [(beside, side, top / 2, 1 - 0.4 * top), (die.face, top, -side / 2, 1.0)]
        for face, squash, offset, light in faces[0 if die.tilt else 1 :]:
            shapes = [(_square(0, 1), body)]
            shapes += [(_circle(0.095) + np.multiply(spot, 0.26), pip) for spot in _PIPS[face]]
            for shape, colour in shapes:
                outline = _turned((shape * (squash, 1) + (offset, 0)) * size, die.angle)
                _fill(frame, outline, die, [level * light for level in colour])

    def draw_hand(self, frame: Frame, x: float, y: float) -> None:
        def limb(start: Point, end: Point, width: float, light: float) -> None:
            ends = [(round(x + a * self.size), round(y + b * self.size)) for a, b in (start, end)]
            colour = [level * light for level in self.skin]
            cv2.line(frame, ends[0], ends[1], colour, round(width * self.size), cv2.LINE_AA)

        limb((0.2, 1.5), (1.5, 12), 2.1, 0.92)
        limb((-0.8, 1.2), (-1.9, 0), 0.75, 0.9)
        for finger, length in enumerate((1.9, 2.2, 2.0, 1.5)):
            limb((0.6 * finger - 0.9, 0), (0.72 * finger - 1.1, -length), 0.66, 1 - 0.04 * finger)
        limb((0, 0.2), (0.1, 0.9), 2.6, 1)


def _between(start: Point, end: Point, done: float) -> Point:
    return start[0] + (end[0] - start[0]) * done, start[1] + (end[1] - start[1]) * done


_Shape = NDArray[np.float64]
_TURN = np.linspace(0, 2 * np.pi, 20, endpoint=False) + np.pi / 20
_RING = np.stack([np.cos(_TURN), np.sin(_TURN)], axis=1)
_ROUNDED_SQUARE = 0.38 * np.sign(_RING) + 0.12 * _RING


def _circle(radius: float) -> _Shape:
    return np.asarray(_RING * radius, np.float64)


def _square(angle: float, size: float) -> _Shape:
    return _turned(_ROUNDED_SQUARE * size, angle)


def _turned(shape: _Shape, angle: float) -> _Shape:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.asarray(shape @ np.array([[cos, sin], [-sin, cos]]), np.float64)


def _fill(frame: Frame, outline: _Shape, die: DrawnDie, colour: Sequence[float]) -> None:
    points = (np.add(outline, (die.x, die.y)) * 2**_FINE).astype(np.int32)
    cv2.fillConvexPoly(frame, points, colour, cv2.LINE_AA, _FINE)
