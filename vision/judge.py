"""Looks closely at one spot: is it a die's top face, which face, and how does it lie?"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import networks
from vision.finder import Spot
from vision.pyramid import Pyramid

CROP = 40
REACH = 1.8
"""A crop is this many die widths across."""
CLEAR = 0.98
HOPELESS = 0.03
TURNS = (0.0, 0.0, 0.25, -0.25)
"""Radians for each look. They are small, because in a slanted photo the top face is uppermost."""


@dataclass(frozen=True)
class Sighting:
    spot: Spot
    chances: tuple[float, ...]
    """That it is no die, then that it shows 1 to 6."""
    turn: float
    """Radians, as seen from straight above the face."""
    lean: tuple[float, float]
    """The way that the face points in the picture; its length is the sine of the slant."""

    @cached_property
    def face(self) -> int:
        return max(range(1, 7), key=self.chances.__getitem__)

    @property
    def presence(self) -> float:
        return sum(self.chances[1:])

    @property
    def axes(self) -> NDArray[np.float64]:
        """The face's two edges in the picture, as columns."""
        lean = np.array(self.lean)
        squash = np.eye(2) - np.outer(lean, lean) / (1 + math.sqrt(max(0.1, 1 - lean @ lean)))
        edges: NDArray[np.float64] = squash @ _rotation(self.turn) * self.spot.size
        return edges


def judge(pyramid: Pyramid, spot: Spot) -> Sighting:
    """Centres on the face, then looks again, mirrored and turned, for as long as it is in doubt."""
    looks: list[Sighting] = []
    for number, turn in enumerate(TURNS):
        look = _look(pyramid, spot, _rotation(turn) * ((-1) ** number, 1))
        slip = math.hypot(look.spot.x - spot.x, look.spot.y - spot.y) / spot.size
        centred = slip < 0.2 and 0.77 < look.spot.size / spot.size < 1.3
        if not looks and look.presence < HOPELESS * (1 - spot.score):
            return look
        if centred or number:
            looks.append(look)
            is_clear = min(each.chances[look.face] for each in looks) > CLEAR
            if is_clear or max(each.presence for each in looks) < 0.25:
                break
        spot = look.spot
    chances = np.mean([each.chances for each in looks], axis=0)
    best = max(looks, key=lambda each: each.presence)
    return Sighting(best.spot, tuple(chances.tolist()), best.turn, best.lean)


def _rotation(turn: float) -> NDArray[np.float64]:
    return np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])


def _look(pyramid: Pyramid, spot: Spot, view: NDArray[np.float64]) -> Sighting:
    crop = pyramid.crop(spot.x, spot.y, view * (spot.size * REACH / CROP), CROP)
    mean, spread = cv2.meanStdDev(crop[8:32, 8:32].reshape(24, -1))
    planes = (np.array(cv2.split(crop), np.float32) - mean.item()) / (spread.item() + 4)
    answer = networks.run("judge", planes)
    odds = np.exp(answer[:7] - answer[:7].max()) + 1e-9
    dx, dy, growth, cos, sin, *lean = np.clip(answer[7:], -1, 1).tolist()
    turn = math.atan2(sin, cos) / 4
    step, edge, lean = (
        np.array([(dx, dy), (math.cos(turn), math.sin(turn)), lean]) @ view.T
    ).tolist()
    x, y = spot.x + step[0] * spot.size, spot.y + step[1] * spot.size
    return Sighting(
        Spot(x, y, spot.size * math.exp(growth), spot.score),
        tuple((odds / odds.sum()).tolist()),
        math.atan2(edge[1], edge[0]),
        (lean[0], lean[1]),
    )
