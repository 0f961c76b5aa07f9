"""Looks closely at spots: is each a die's top face, which face, and how does it lie?"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import networks
from vision.reading.finder import Spot
from vision.reading.pyramid import Pyramid

CROP = 40
REACH = 1.8
"""A crop is this many die widths across."""
SYMBOL = 7
"""The class of a face that shows a numeral or a logo. 0 is no die."""
CLASSES = 8
CLEAR = 0.95
HOPELESS = 0.03
TURNS = (0.0, 0.0, 0.25, -0.25, -0.4, 0.4)
"""Radians for each look. They are small, because in a slanted photo the top face is uppermost."""


@dataclass(frozen=True)
class Sighting:
    spot: Spot
    chances: tuple[float, ...]
    """That it is no die, then that it shows 1 to 6, then a symbol."""
    turn: float
    """Radians, as seen from straight above the face."""
    lean: tuple[float, float]
    """The way that the face points in the picture; its length is the sine of the slant."""

    @cached_property
    def face(self) -> int:
        return max(range(1, CLASSES), key=self.chances.__getitem__)

    @property
    def presence(self) -> float:
        return sum(self.chances[1:])

    @property
    def axes(self) -> NDArray[np.float64]:
        """The face's two edges in the picture, as columns."""
        lean = complex(*self.lean)
        squash = lean / (1 + math.sqrt(max(0.1, 1 - abs(lean) ** 2)))
        edge = cmath.rect(self.spot.size, self.turn)
        across, down = (e - squash * (e * lean.conjugate()).real for e in (edge, edge * 1j))
        return np.array([[across.real, down.real], [across.imag, down.imag]])


def judge(pyramid: Pyramid, spots: Sequence[Spot]) -> list[Sighting]:
    """Centres on each face, then looks again, mirrored and turned, while it is in doubt.

    All the spots share each pass of the network.
    """
    looks: list[list[Sighting]] = [[] for _ in spots]
    in_doubt = dict(enumerate(spots))
    for number, turn in enumerate(TURNS):
        if not in_doubt:
            break
        views = [(spot, cmath.rect(1, turn)) for spot in in_doubt.values()]
        seen = _look(pyramid, views, is_mirrored=number % 2 == 1)
        for (which, spot), look in zip(list(in_doubt.items()), seen, strict=True):
            in_doubt[which] = look.spot
            if not looks[which] and look.presence < HOPELESS * (1 - spot.score):
                looks[which].append(look)
                del in_doubt[which]
            elif number or _is_centred(look.spot, spot):
                looks[which].append(look)
                if _is_settled(looks[which]):
                    del in_doubt[which]
    return [_mean(each) for each in looks]


def leans_all_round(pyramid: Pyramid, spots: list[Spot]) -> list[list[complex]]:
    """For each face, its lean as seen at four quarter turns. One look can be 20 degrees off."""
    views = [(spot, 1j**quarter) for spot in spots for quarter in range(4)]
    leans = [complex(*look.lean) for look in _look(pyramid, views)] if spots else []
    return [leans[first : first + 4] for first in range(0, len(leans), 4)]


def _is_centred(face: Spot, crop: Spot) -> bool:
    return face.apart(crop) < 0.2 * crop.size and 0.77 < face.size / crop.size < 1.3


def _is_settled(looks: Sequence[Sighting]) -> bool:
    is_clear = min(each.chances[looks[-1].face] for each in looks) > CLEAR
    return is_clear or max(each.presence for each in looks) < 0.25


def _mean(looks: Sequence[Sighting]) -> Sighting:
    if len(looks) == 1:
        return looks[0]
    columns = zip(*(each.chances for each in looks), strict=True)
    best = max(looks, key=lambda each: each.presence)
    return Sighting(best.spot, tuple(sum(c) / len(looks) for c in columns), best.turn, best.lean)


def _look(
    pyramid: Pyramid, views: list[tuple[Spot, complex]], is_mirrored: bool = False
) -> list[Sighting]:
    """Each view is a spot, and the way across its crop unless that is mirrored."""
    ways = [(spot, -turn if is_mirrored else turn, turn * 1j) for spot, turn in views]
    planes = np.empty((len(views), 3, CROP, CROP), np.float32)
    for (spot, across, down), own in zip(ways, planes, strict=True):
        view = np.array([[across.real, down.real], [across.imag, down.imag]]) * (REACH / CROP)
        crop = pyramid.crop(spot.x, spot.y, view * spot.size, CROP)
        mean, spread = cv2.meanStdDev(crop[8:32, 8:32].reshape(24, -1))
        own[:] = crop.transpose(2, 0, 1)
        own -= mean.item()
        own /= spread.item() + 4
    answers = networks.run("judge", planes)
    odds = np.exp(answers[:, :CLASSES] - answers[:, :CLASSES].max(axis=1, keepdims=True)) + 1e-9
    chances, poses = odds / odds.sum(axis=1, keepdims=True), answers[:, CLASSES:].clip(-1, 1)
    sightings = []
    for way, each, pose in zip(ways, chances.tolist(), poses.tolist(), strict=True):
        spot, across, down = way
        dx, dy, growth, cos, sin, lean_x, lean_y = pose
        angle = math.atan2(sin, cos) / 4
        step, lean = (dx * across + dy * down) * spot.size, lean_x * across + lean_y * down
        edge = math.cos(angle) * across + math.sin(angle) * down
        face = Spot(
            spot.x + step.real, spot.y + step.imag, spot.size * math.exp(growth), spot.score
        )
        sightings.append(Sighting(face, tuple(each), cmath.phase(edge), (lean.real, lean.imag)))
    return sightings
