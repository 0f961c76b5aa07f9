"""Goes through a picture for everything that might be a die, and gathers the evidence on each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from vision import pips
from vision.finder import Spot, find_spots
from vision.judge import Sighting, judge
from vision.pyramid import Pyramid

NARROWEST = 13
"""The narrowest die that the finder sees well, in pixels of the level that it scans."""
MOST_SCANNED = 1100 * 1100
"""Pixels in the largest level that is scanned, which bounds the time and the memory."""
FAINT, STRONG = 0.27, 0.55
"""Scores from the finder."""
MOST_LOOKS, MOST_FAINT_LOOKS = 80, 4
PATTERN_ODDS = {1: 2, 2: 2, 3: 4, 4: 8, 5: 20, 6: 20}
"""The odds of a die grow by this when its pips make the face: more pips, less chance of luck."""
GRAIN = 20
"""A camera's noise in the dark makes spots of nearly this contrast, of 255."""
AGREEMENT = 3.0
"""The odds of a face grow by this when the pips make that face."""
CONFIRMED, UNCONFIRMED, CONTRADICTED = 0.8, 0.95, 0.99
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

    @cached_property
    def face(self) -> int:
        return max(range(1, 7), key=self._weight)

    @cached_property
    def is_clear(self) -> bool:
        bar = {self.face: CONFIRMED, None: UNCONFIRMED}.get(self.counted.face, CONTRADICTED)
        share = self.sighting.chances[self.face] / self.sighting.presence
        return share >= bar and self.presence >= 0.9

    def weighed(self, factor: float) -> "Candidate":
        return self if factor == 1 else replace(self, odds=self.odds * factor)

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
    is_small = area <= 640 * 640 and not die_size
    might_be_finer = min(sizes) < (NARROWEST + 1) << first if sizes else is_small
    if finer and might_be_finer:
        found, also_finished = _examine(pyramid, find_spots(pyramid, finer), found)
        finished &= also_finished
    return found, finished


def _examine(
    pyramid: Pyramid, spots: Sequence[Spot], known: Sequence[Candidate]
) -> tuple[list[Candidate], bool]:
    found, looks, faint_looks = list(known), 0, 0
    settled = [each.spot for each in known if each.is_clear]
    for spot in spots:
        if any(_is_on(spot, die) for die in settled) or not _is_worth_a_look(spot, settled):
            continue
        if spot.score < FAINT and (faint_looks := faint_looks + 1) > MOST_FAINT_LOOKS:
            break
        if (looks := looks + 1) > MOST_LOOKS:
            return found, spot.score < STRONG
        sighting = judge(pyramid, spot)
        if spot.score > STRONG and sighting.presence < 0.5 and not settled:
            # With no outline to go by, the finder may take some of a die's pips for all of it.
            wider = judge(pyramid, replace(spot, size=spot.size * 1.5))
            sighting = max(sighting, wider, key=lambda each: each.presence)
        if sighting.presence > 0.05 or spot.score > STRONG:
            found.append(_with_pips(pyramid, sighting))
            if found[-1].is_clear:
                settled.append(sighting.spot)
    return found, True


def _is_worth_a_look(spot: Spot, settled: Sequence[Spot]) -> bool:
    """Once a die is known, the fainter a spot is, the nearer to that die's width it must be."""
    if not settled or spot.score > STRONG:
        return True
    misfit = min(abs(math.log(spot.size / die.size)) for die in settled)
    return misfit < (0.3 if spot.score < FAINT else 0.7)


def _is_on(spot: Spot, die: Spot) -> bool:
    near = spot.apart(die) < 0.5 * die.size
    return near and 0.45 < spot.size / die.size < 1.8


def _with_pips(pyramid: Pyramid, sighting: Sighting) -> Candidate:
    spot = sighting.spot
    face = pyramid.crop(spot.x, spot.y, sighting.axes / pips.SIDE, pips.SIDE)
    counted = pips.count_pips(face, as_six=sighting.face == 6)
    if sighting.face == 6 != counted.face:
        again = pips.count_pips(face)
        counted = again if again.face not in (None, 1) else counted
    odds = sighting.presence / max(sighting.chances[0], 1e-4)
    odds *= PATTERN_ODDS[sighting.face] if counted.face == sighting.face else 1 / AGREEMENT
    odds *= (spot.score / 0.5) ** 2
    # Clutter seldom persuades the finder, the judge and the count all at once.
    is_plain = (
        counted.face == sighting.face and sighting.chances[sighting.face] > 0.9 * sighting.presence
    )
    odds *= 2 if is_plain and spot.score > 0.5 else 0.6
    if counted.face == sighting.face > 3 and spot.score > STRONG:
        # On a table of its own colour a die has no outline, and its pips must speak for it.
        odds = max(odds, 1.5)
    odds *= min(1.0, counted.contrast / GRAIN) ** 3
    return Candidate(sighting, counted, max(odds, 1e-9))
