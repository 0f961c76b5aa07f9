"""Whether a die lies flat, by how it leans against the others and against those seen before."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from vision.dice import Die
from vision.reading.judge import Sighting, leans_all_round
from vision.reading.pyramid import Pyramid

STEEPEST = math.sin(math.radians(42))
COCKED = math.sin(math.radians(19))
"""How far a die may lean from the way that the others lie."""
FROM_ABOVE = math.sin(math.radians(25))
"""How far a photo that was taken from above may slant."""
PLAINLY_FLAT = math.sin(math.radians(7))
"""One look at a die in a photo will do if it leans no more than this against the others."""


class _Pose(NamedTuple):
    at: complex
    """From the middle of the picture, whose corners are 1 away."""
    lean: complex
    doubt: float = 0.0
    """How far the looks at it scatter."""


def lie_flat(
    dice: Sequence[Sighting], earlier: Sequence[Die] | None, pyramid: Pyramid
) -> list[bool]:
    """For each die. `earlier` is None unless the camera is known to look straight down."""
    middle = complex(pyramid.width, pyramid.height) / 2

    def place(x: float, y: float) -> complex:
        return (complex(x, y) - middle) / abs(middle)

    poses = [_Pose(place(die.spot.x, die.spot.y), complex(*die.lean)) for die in dice]
    known = [_Pose(place(die.x, die.y), complex(*die.lean)) for die in earlier or ()]
    is_tray = earlier is not None
    # In a photo from the table's edge, top faces point up the picture, and must be seen that way.
    is_from_edge = not is_tray and all(_points_up(pose.lean) for pose in poses)
    is_strict = is_tray or (len(poses) == 2 and not is_from_edge)

    def astray(number: int) -> float:
        others = [*poses[:number], *poses[number + 1 :]]
        return _astray(poses[number], others + known if len(others) < 2 else others, is_strict)

    numbers = range(len(poses))
    if not is_from_edge:
        unclear = [n for n in numbers if is_tray or astray(n) > PLAINLY_FLAT]
        looks = leans_all_round(pyramid, [dice[n].spot for n in unclear])
        for n, leans in zip(unclear, looks, strict=True):
            poses[n] = _averaged(poses[n].at, leans)
    limit = COCKED if is_tray or len(poses) > 1 else STEEPEST if is_from_edge else FROM_ABOVE
    return [abs(poses[n].lean) <= STEEPEST and astray(n) < limit for n in numbers]


def _points_up(lean: complex) -> bool:
    return abs(lean) > FROM_ABOVE and abs(lean.real) < -0.7 * lean.imag


def _averaged(at: complex, leans: Sequence[complex]) -> _Pose:
    mean = sum(leans) / len(leans)
    return _Pose(at, mean, math.sqrt(statistics.fmean(abs(each - mean) ** 2 for each in leans)))


def _astray(die: _Pose, others: list[_Pose], is_strict: bool) -> float:
    """Flat dice all lean one way, but for a spread from the middle that depends on the lens.

    Unless it `is_strict`, a die has the benefit of any lens that the others allow.
    """
    slant = abs(die.lean) + 2 * die.doubt
    if not others or slant <= PLAINLY_FLAT:
        return slant

    def fit(spread: float) -> tuple[float, float]:
        """How far the others stray from their usual lean, and how far this die does."""
        leans = [each.lean - spread * each.at for each in others]
        if is_strict and len(others) == 1:
            leans.append(0j)  # One die fits any lens.
        usual = complex(
            statistics.median(each.real for each in leans),
            statistics.median(each.imag for each in leans),
        )
        own = die.lean - spread * die.at
        scatter = statistics.fmean(abs(each - usual) for each in leans)
        return scatter, min(abs(own - usual), abs(own))

    fits = [fit(spread) for spread in (0, 0.3, 0.6)]
    likely = [own for scatter, own in fits if scatter < min(fits)[0] + 0.03]
    return likely[0] + die.doubt if is_strict else min(likely)
