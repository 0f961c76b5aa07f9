"""Goes through a picture for everything that might be a die, and gathers the evidence on each."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from vision.dice import Frame
from vision.reading import pips
from vision.reading.finder import Spot, find_spots
from vision.reading.judge import CLASSES, SYMBOL, Sighting, judge
from vision.reading.pyramid import Pyramid

NARROWEST, WIDEST = 13, 30
"""The dice that the finder sees well, in pixels of the level that it scans."""
MOST_SCANNED = 1100 * 1100
"""Pixels in the largest level that is scanned, which bounds the time and the memory."""
FAINT, FAIR, STRONG = 0.27, 0.35, 0.55
"""Scores from the finder."""
EVEN = 0.45
"""The score that speaks neither for a die nor against one."""
MOST_LOOKS, MOST_FAINT_LOOKS = 80, 4
MOST_AT_ONCE = 8
"""Spots that the judge sees in one pass. What they show may spare it the next."""
MIXED_SIZES = 1.5
"""Dice on one table may differ this much in width."""
PATTERN_ODDS = {1: 2, 2: 2, 3: 4, 4: 8, 5: 20, 6: 20}
"""The odds of a die grow by this when its pips make the face: more pips, less chance of luck."""
GRAIN = 20
"""A camera's noise in the dark makes spots of nearly this contrast, of 255."""
AGREEMENT = 3.0
"""The odds of a face grow by this when the pips make that face."""
SURE_FROM = {"agrees": 0.7, "nothing": 0.9, "differs": 0.98}
"""How likely a face must be to be clear, by what the count of pips says. Training sets these."""
CERTAIN = 0.99
ROUND = 0.5
MAY_BE_SYMBOL = 0.15
"""A blot passes for one pip, so the count cannot vouch for a one that may be a numeral."""


@dataclass(frozen=True)
class Candidate:
    sighting: Sighting
    counted: pips.Pips
    odds: float
    """That it is a die at all."""
    is_round: bool = True
    """The mark on a one is. No numeral is."""

    @property
    def spot(self) -> Spot:
        return self.sighting.spot

    @property
    def presence(self) -> float:
        return self.odds / (1 + self.odds)

    @cached_property
    def face(self) -> int:
        return max(range(1, CLASSES), key=self._weight)

    @property
    def share(self) -> float:
        """How likely that face is, if it is a die."""
        return self.sighting.chances[self.face] / self.sighting.presence

    @property
    def may_be_symbol(self) -> bool:
        bar = MAY_BE_SYMBOL if self.is_round else MAY_BE_SYMBOL / 10
        return self.face == SYMBOL or (self.face == 1 and self.sighting.chances[SYMBOL] > bar)

    @property
    def count_says(self) -> str:
        return {self.face: "agrees", None: "nothing"}.get(self.counted.face, "differs")

    @cached_property
    def is_clear(self) -> bool:
        """It is a die, and its pips are beyond doubt."""
        is_firm = self.share >= SURE_FROM[self.count_says] and not self.may_be_symbol
        return is_firm and self.presence >= 0.9

    def weighed(self, factor: float) -> "Candidate":
        return self if factor == 1 else replace(self, odds=self.odds * factor)

    def _weight(self, face: int) -> float:
        return self.sighting.chances[face] * (AGREEMENT if 1 < face == self.counted.face else 1)


def search(pyramid: Pyramid, die_size: float | None) -> tuple[list[Candidate], bool]:
    """The candidates, and whether there was time to look at every spot.

    Dice on one table are of much the same size, so those that are found spare it the levels
    that could only show far smaller or far larger ones.
    """
    shorter, area = min(pyramid.width, pyramid.height), pyramid.width * pyramid.height
    levels = [k for k in range(12) if shorter >> k >= NARROWEST and area >> 2 * k <= MOST_SCANNED]
    # Half size shows dice of 26 pixels and up. Each level costs four times the next.
    first = max(0, math.floor(math.log2(die_size * 0.85 / NARROWEST))) if die_size else 1
    large = MIXED_SIZES * NARROWEST * 2 ** (first + 1)
    found: list[Candidate] = []
    finished = True

    def look_at(spots: Sequence[Spot]) -> None:
        nonlocal found, finished
        found, had_time = _examine(pyramid, spots, found)
        finished &= had_time

    top = first + 1
    spots = find_spots(pyramid, [k for k in levels if k == top])
    if len(strong := _strong_sizes(spots)) < 2 or max(strong) * MIXED_SIZES > WIDEST * 2**top:
        top += 1
        spots = find_spots(pyramid, [k for k in levels if k == top], spots)
        strong = _strong_sizes(spots)
    if len(strong) > 1 and statistics.median(strong) > large:
        look_at(spots)
        spots = []
    if not _is_proven(found) or min(_sizes(found)) < large:
        look_at(find_spots(pyramid, [k for k in levels if k == first], spots))
    if not _is_proven(found) or max(_sizes(found)) * MIXED_SIZES > WIDEST * 2**top:
        look_at(find_spots(pyramid, [k for k in levels if k > top]))
    sizes, is_small = _sizes(found), area <= 640 * 640 and not die_size
    if min(sizes) < (NARROWEST + 1) << first if sizes else is_small:
        look_at(find_spots(pyramid, [k for k in levels if k < first][-1:]))
    return found, finished


def _strong_sizes(spots: Sequence[Spot]) -> list[float]:
    return [spot.size for spot in spots if spot.score > STRONG]


def _sizes(found: Sequence[Candidate]) -> list[float]:
    return [each.spot.size for each in found if each.presence > 0.5]


def _is_proven(found: Sequence[Candidate]) -> bool:
    """It takes two dice, since a tray with dice for pips can pass for one."""
    return sum(each.is_clear and each.counted.face == each.face > 1 for each in found) > 1


def _examine(
    pyramid: Pyramid, spots: Sequence[Spot], known: Sequence[Candidate]
) -> tuple[list[Candidate], bool]:
    found, looks, faint_looks = list(known), MOST_LOOKS, MOST_FAINT_LOOKS
    settled = [each.spot for each in known if each.is_clear]
    waiting = list(spots)
    while waiting := [spot for spot in waiting if _is_worth_a_look(spot, settled)]:
        is_faint = waiting[0].score < FAINT
        batch, waiting = _next_batch(waiting, min(looks, faint_looks if is_faint else MOST_AT_ONCE))
        if not batch:
            return found, waiting[0].score < STRONG
        looks -= len(batch)
        faint_looks -= len(batch) if is_faint else 0
        if is_faint and settled:  # The finder's width for a faint spot is a poor guess.
            width = statistics.median(die.size for die in settled)
            batch = [replace(spot, size=width) for spot in batch]
        sightings = judge(pyramid, batch)
        if not settled and all(each.presence < 0.98 for each in sightings):
            sightings = _tried_wider(pyramid, batch, sightings)
        for each in sightings:
            if each.presence > 0.05 or each.spot.score > FAIR or not found:
                found.append(_with_pips(pyramid, each))
        settled = [each.spot for each in found if each.is_clear]
    return found, True


def _next_batch(waiting: Sequence[Spot], most: int) -> tuple[list[Spot], list[Spot]]:
    """The likeliest spots, of one grade and no two on one die; and those that are left."""
    least = next(grade for grade in (STRONG, FAINT, 0) if waiting[0].score >= grade)
    batch: list[Spot] = []
    left: list[Spot] = []
    for spot in waiting:
        fits = len(batch) < most and spot.score >= least
        (batch if fits and not any(_is_on(spot, other) for other in batch) else left).append(spot)
    return batch, left


def _tried_wider(pyramid: Pyramid, spots: list[Spot], sightings: list[Sighting]) -> list[Sighting]:
    """With no outline to go by, the finder may take some of a die's pips for all of it."""
    best = dict(zip(spots, sightings, strict=True))
    failed = [spot for spot in spots if spot.score > STRONG and best[spot].presence < 0.5]
    wider = judge(pyramid, [replace(spot, size=spot.size * 1.5) for spot in failed])
    for spot, sighting in zip(failed, wider, strict=True):
        if sighting.presence > 2 * best[spot].presence:
            best[spot] = sighting
    return list(best.values())


def _is_worth_a_look(spot: Spot, settled: Sequence[Spot]) -> bool:
    """Once a die is known, the fainter a spot is, the nearer to that die's width it must be."""
    if settled and spot.score <= STRONG:
        misfit = min(abs(math.log(spot.size / die.size)) for die in settled)
        if misfit >= (0.4 if spot.score < FAINT else 0.7):
            return False
    return not any(_is_on(spot, die) for die in settled)


def _is_on(spot: Spot, die: Spot) -> bool:
    return spot.apart(die) < 0.5 * die.size and 0.45 < spot.size / die.size < 1.8


def _counted(face: Frame, sighting: Sighting) -> pips.Pips:
    """No count could change a verdict as firm as `CERTAIN`, so then it takes only the colours."""
    shows = sighting.face
    known = None if shows == SYMBOL or sighting.presence < 0.5 else pips.known_pips(face, shows)
    is_certain = shows > 1 and sighting.chances[shows] > CERTAIN and sighting.spot.score > STRONG
    if known and is_certain and known.contrast > 3 * GRAIN:
        return known
    has_two_rows = shows in (4, 6)
    counted = pips.count_pips(face, as_six=has_two_rows)
    if has_two_rows and shows != counted.face:
        again = pips.count_pips(face)
        counted = again if again.face not in (None, 1) else counted
    # A failed count may have taken the body for the paint, and a glint may hide a one's paint.
    if known and known.contrast > counted.contrast / 5 and (shows == 1 or shows != counted.face):
        return replace(known, face=counted.face)
    return counted


def _with_pips(pyramid: Pyramid, sighting: Sighting) -> Candidate:
    spot = sighting.spot
    face = pyramid.crop(spot.x, spot.y, sighting.axes / pips.SIDE, pips.SIDE)
    counted = _counted(face, sighting)
    may_matter = sighting.face == 1 and sighting.chances[SYMBOL] > MAY_BE_SYMBOL / 10
    is_round = not may_matter or pips.roundness(face, counted.body) > ROUND
    return Candidate(sighting, counted, _odds(sighting, counted, pyramid), is_round)


def _odds(sighting: Sighting, counted: pips.Pips, pyramid: Pyramid) -> float:
    """That it is a die."""
    spot = sighting.spot
    odds = sighting.presence / max(sighting.chances[0], 1e-4)
    odds *= PATTERN_ODDS[sighting.face] if counted.face == sighting.face else 1 / AGREEMENT
    odds *= (spot.score / EVEN) ** 2
    # Clutter seldom persuades the finder, the judge and the count all at once.
    is_plain = (
        counted.face == sighting.face and sighting.chances[sighting.face] > 0.9 * sighting.presence
    )
    odds *= 2 if is_plain and spot.score > EVEN else 0.6
    # On a table of its own colour a die has no outline, and its pips must speak for it.
    has_many_pips = sighting.face in (4, 5, 6) and spot.score > STRONG
    is_close_up = spot.size > min(pyramid.width, pyramid.height) / 2 and spot.score > FAIR
    if counted.face == sighting.face and (has_many_pips or is_close_up):
        odds = max(odds, 10 if is_close_up and is_plain and spot.score > STRONG else 1.5)
    if sighting.face == 1 and sighting.presence < 0.3 and spot.score < STRONG:
        odds /= 4  # Any round thing has a one's pattern.
    odds *= min(1.0, counted.contrast / GRAIN) ** 3
    return max(odds, 1e-9)
