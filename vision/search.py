"""Goes through a picture for everything that might be a die, and gathers the evidence on each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision import pips
from vision.finder import Spot, find_spots
from vision.judge import Sighting, judge
from vision.pyramid import Pyramid

NARROWEST = 13
"""The narrowest die that the finder sees well, in pixels of the level that it scans."""
MOST_SCANNED = 1100 * 1100
"""Pixels in the largest level that is scanned, which bounds the time and the memory."""
MOST_LOOKS = 80
AGREEMENT = 3.0
"""The odds of a face, and of there being a die, grow by this when the pips make that face."""
CONFIRMED, UNCONFIRMED, CONTRADICTED = 0.9, 0.95, 0.99
"""How likely a face must be to be clear, when the count of pips agrees, fails or differs."""


@dataclass(frozen=True)
class Candidate:
    sighting: Sighting
    counted: pips.Pips
    odds: float
    """That it is a die at all."""

    @property
    def spot(self) -> Spot:
        return self.sighting.spot

    @property
    def presence(self) -> float:
        return self.odds / (1 + self.odds)

    @property
    def face(self) -> int:
        return max(range(1, 7), key=self._weight)

    @property
    def is_clear(self) -> bool:
        bar = {self.face: CONFIRMED, None: UNCONFIRMED}.get(self.counted.face, CONTRADICTED)
        share = self.sighting.chances[self.face] / self.sighting.presence
        return share >= bar and self.presence >= 0.9

    def weighed(self, factor: float) -> "Candidate":
        return replace(self, odds=self.odds * factor)

    def _weight(self, face: int) -> float:
        return self.sighting.chances[face] * (AGREEMENT if face == self.counted.face else 1)


def search(pyramid: Pyramid, die_size: float | None) -> tuple[list[Candidate], bool]:
    """The candidates, and whether there was time to look at every spot."""
    shorter, area = min(pyramid.width, pyramid.height), pyramid.width * pyramid.height
    levels = [k for k in range(12) if shorter >> k >= NARROWEST and area >> 2 * k <= MOST_SCANNED]
    # Half size shows dice of 26 pixels and up. Full size costs four times as much.
    first = max(0, math.floor(math.log2(die_size * 0.85 / NARROWEST))) if die_size else 1
    finer = [k for k in levels if k < first][-1:]
    spots = find_spots(pyramid, [k for k in levels if k >= first])
    found, finished = _examine(pyramid, spots, [])
    sizes = [each.spot.size for each in found if each.presence > 0.5]
    might_be_finer = min(sizes) < (NARROWEST + 1) << first if sizes else not die_size
    if finer and might_be_finer:
        found, also_finished = _examine(pyramid, find_spots(pyramid, finer), found)
        finished &= also_finished
    return found, finished


def _examine(
    pyramid: Pyramid, spots: Sequence[Spot], known: Sequence[Candidate]
) -> tuple[list[Candidate], bool]:
    found, looks = list(known), 0
    settled = [each.spot for each in known if each.is_clear]
    for spot in spots:
        if any(_is_on(spot, other) for other in settled):
            continue
        if looks == MOST_LOOKS:
            return found, spot.score < 0.5
        looks += 1
        sighting = judge(pyramid, spot)
        if sighting.presence > 0.05:
            found.append(_with_pips(pyramid, sighting))
            if found[-1].is_clear:
                settled.append(sighting.spot)
    return found, True


def _is_on(spot: Spot, die: Spot) -> bool:
    near = math.hypot(spot.x - die.x, spot.y - die.y) < 0.55 * die.size
    return near and 0.45 < spot.size / die.size < 1.8


def _with_pips(pyramid: Pyramid, sighting: Sighting) -> Candidate:
    spot = sighting.spot
    counted = pips.count_pips(pyramid.crop(spot.x, spot.y, sighting.axes / pips.SIDE, pips.SIDE))
    odds = sighting.presence / max(sighting.chances[0], 1e-4)
    if counted.face != sighting.face:
        odds /= AGREEMENT
    elif counted.face > 1:  # Any round mark passes for a one.
        odds *= AGREEMENT
    return Candidate(sighting, counted, odds * min(1.0, spot.score / 0.5) ** 2)
