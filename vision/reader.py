"""Reads the dice in one picture. docs/dice-reader.md gives the method and its figures."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Die, Frame, Hints, Reading
from vision.reading import networks
from vision.reading.colours import colour_groups
from vision.reading.finder import Spot
from vision.reading.judge import HOPELESS, SYMBOL
from vision.reading.leaning import lie_flat
from vision.reading.pyramid import Pyramid
from vision.reading.search import EVEN, FAIR, GRAIN, STRONG, Candidate, search

__all__ = ["read_dice", "warm_up"]

SUSPICIOUS = 0.2
"""Anything this likely to be a die, and left out, makes the reading unsure."""
PASSED_OVER = 0.1
"""The finder's score times the judge's, past which a thing that is left out is a doubt."""
BOLD = 4 * GRAIN
"""Pips of this contrast, in a picture with no die, make it unsure whatever the judge says."""
SIZE_ODDS = ((0.2, 3.0), (0.35, 1.0), (0.5, 0.25), (0.7, 0.08), (math.inf, 0.01))
"""What a width does to the odds of a die, by the log of its ratio to a known die's width."""
TRAY_SIZED = 4
"""So many times as wide as the dice are known to be, a thing is none."""


def read_dice(image: Frame, hints: Hints | None = None) -> Reading:
    """Every die in the picture, from left to right."""
    hints = hints or Hints()
    pyramid = Pyramid(image)
    found, finished = search(pyramid, hints.die_size)
    if hints.empty is not None and hints.empty.shape == image.shape:
        found = _new(found, pyramid, Pyramid(hints.empty))
    if hints.die_size:
        found = [each for each in found if each.spot.size < TRAY_SIZED * hints.die_size]
    seen, found = found, _by_size(_distinct(found), hints.die_size)
    if hints.counts:
        found = _by_count(found, hints.counts)

    taken = sorted((each for each in found if each.presence > 0.5), key=lambda each: each.spot.x)
    colours = colour_groups([each.counted for each in taken])
    flat = lie_flat([each.sighting for each in taken], hints.earlier, pyramid)
    dice = tuple(
        Die(
            face=1 if each.face == SYMBOL else each.face,
            colour=colour.word,
            x=each.spot.x,
            y=each.spot.y,
            size=each.spot.size,
            angle=math.degrees(each.sighting.turn) % 90,
            rgb=each.counted.body,
            sure=each.is_clear
            and _is_whole(each.spot, pyramid)
            and is_flat
            and not _has_two_tops(each, seen, taken)
            and not _inside(each, seen),
            colour_sure=colour.is_sure,
            is_symbol=each.may_be_symbol,
            lean=each.sighting.lean,
        )
        for each, colour, is_flat in zip(taken, colours, flat, strict=True)
    )
    may_be_more = not finished or any(SUSPICIOUS < each.presence <= 0.5 for each in found)
    may_be_more |= any(_is_passed_over(each, taken, pyramid) for each in found)
    are_sure = all(die.sure and die.colour_sure for die in dice)
    return Reading(dice, are_sure and not may_be_more, may_be_more)


def warm_up() -> None:
    """Loads the networks, so that the first picture takes no longer than the rest."""
    networks.load("finder")
    networks.load("judge")


def _distinct(found: Sequence[Candidate]) -> list[Candidate]:
    """One candidate for each die: not its pips, its side faces or the round tray about it."""
    kept: list[Candidate] = []
    found = [each for each in found if not _holds_dice(each, found)]
    for each in sorted(found, key=lambda c: (c.is_clear and c.face > 1, c.odds), reverse=True):
        if not any(_is_part(each, other) for other in kept):
            kept.append(each)
    return kept


def _holds_dice(tray: Candidate, found: Sequence[Candidate]) -> bool:
    """A tray with dice where pips would be can pass for a die. A pip can pass only for a one."""
    return any(1 < die.face < SYMBOL for die in _inside(tray, found))


def _inside(thing: Candidate, found: Sequence[Candidate]) -> list[Candidate]:
    """The dice that lie where its pips would be."""
    small = (die for die in found if die.presence > 0.9 and die.spot.size < 0.3 * thing.spot.size)
    return [die for die in small if die.spot.apart(thing.spot) < 0.55 * thing.spot.size]


def _is_part(part: Candidate, die: Candidate) -> bool:
    step = complex(part.spot.x - die.spot.x, part.spot.y - die.spot.y)
    if die.presence <= 0.5 and die.spot.size > 1.6 * part.spot.size:
        return False
    if abs(step) < 0.55 * max(part.spot.size, die.spot.size):
        return True
    lean = complex(*die.sighting.lean)
    lies_alike = part.presence > 0.75 and abs(complex(*part.sighting.lean) - lean) < 0.4
    is_as_wide = part.spot.size > 0.7 * die.spot.size
    # The middle of the cube is half a width behind the middle of its top face.
    return abs(step / die.spot.size + lean / 2) < 0.72 and not (lies_alike and is_as_wide)


def _by_size(found: Sequence[Candidate], die_size: float | None) -> list[Candidate]:
    """Dice on one table are of much the same size."""
    clear = _main_set([each for each in found if each.is_clear])

    def fit(each: Candidate) -> float:
        # A one is the likeliest face to be something else, so it only vouches against the weaker.
        others = [c for c in clear if c is not each and (c.face > 1 or c.odds > each.odds)]
        sizes = [die_size] if die_size else [other.spot.size for other in others]
        score, counted = each.spot.score, each.counted
        is_marked = counted.contrast > GRAIN * (1 if score > STRONG else 2)
        has_pips = score > FAIR and counted.face and is_marked and each.face != SYMBOL
        if not sizes:
            # With no other die to go by, it must not pass for an empty tray on the judge's word.
            is_suspect = has_pips and each.sighting.presence > HOPELESS and score > STRONG
            return max(1, 2 * SUSPICIOUS / each.odds) if is_suspect else 1
        misfit = min(abs(math.log(each.spot.size / size)) for size in sizes)
        factor = next(factor for limit, factor in SIZE_ODDS if misfit < limit)
        if each.sighting.presence < 0.5:
            factor = min(factor, 2.0)
        is_likely = score > STRONG and each.sighting.presence > 0.4 and misfit < 0.5
        if is_likely or (has_pips and factor >= 1):
            # As wide as a die, with a die's pips: perhaps a make that the judge has never seen.
            is_one = each.face == 1 and score > STRONG
            is_fellow = is_one and any(_is_same_make(each, other) for other in others)
            return max(factor, (1.5 if is_fellow and has_pips else 2 * SUSPICIOUS) / each.odds)
        return factor

    return [each.weighed(fit(each)) for each in found]


def _is_same_make(one: Candidate, die: Candidate) -> bool:
    """A rounded one looks like a counter, but a counter seldom has a die's width and colours."""
    pairs = zip(one.counted.body, die.counted.body, strict=True)
    ratios = [math.log((a + 24) / (b + 24)) for a, b in pairs]
    is_same_body = max(ratios) - min(ratios) < 0.2 and max(map(abs, ratios)) < 0.4
    are_darker = {sum(each.counted.paint) < sum(each.counted.body) for each in (one, die)}
    is_as_wide = abs(math.log(one.spot.size / die.spot.size)) < 0.35
    return is_same_body and len(are_darker) == 1 and is_as_wide and one.counted.face == 1


def _main_set(clear: Sequence[Candidate]) -> list[Candidate]:
    """Those of the size with the most evidence. Specks must not vouch for one another."""
    sets = (
        [each for each in clear if abs(math.log(each.spot.size / one.spot.size)) < 0.5]
        for one in clear
    )
    return max(sets, key=lambda dice: sum(math.log(each.odds) ** 2 for each in dice), default=[])


def _by_count(found: Sequence[Candidate], counts: range) -> list[Candidate]:
    """The count settles whether a doubtful thing is a die. It leaves the clear ones alone."""
    ranked = sorted(found, key=lambda each: -each.odds)
    return [
        each.weighed(1 if each.is_clear else 5 if n <= counts[0] else 0.1 if n > counts[-1] else 1)
        for n, each in enumerate(ranked, 1)
    ]


def _new(found: Sequence[Candidate], pyramid: Pyramid, empty: Pyramid) -> list[Candidate]:
    """What is in the empty tray too is no die, however like one it looks."""
    return [
        each.weighed(3)
        for each in found
        if not was_there(each.spot.x, each.spot.y, each.spot.size, pyramid, empty)
    ]


def was_there(x: float, y: float, size: float, picture: Pyramid, earlier: Pyramid) -> bool:
    """Whether an earlier picture of the same view shows the same thing there, in any light."""
    now, before = (
        cv2.cvtColor(each.crop(x, y, np.eye(2) * size / 20, side), cv2.COLOR_BGR2GRAY)
        for each, side in ((picture, 24), (earlier, 30))
    )
    likeness = float(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max())
    return bool(likeness > 0.88 and now.std() < 4 * before.std())


def _is_whole(spot: Spot, pyramid: Pyramid) -> bool:
    """No pip can be hiding beyond the edge of the picture."""
    return min(spot.x, spot.y, pyramid.width - spot.x, pyramid.height - spot.y) > 0.41 * spot.size


def _is_passed_over(thing: Candidate, dice: Sequence[Candidate], pyramid: Pyramid) -> bool:
    """The judge turns down a round die as a counter, half a die, and one in glare or on edge."""
    if not dice and thing.counted.face and thing.counted.contrast > BOLD:
        return True
    if thing.presence > 0.5 or thing.spot.score <= EVEN:
        return False
    misfit = min((abs(math.log(thing.spot.size / die.spot.size)) for die in dice), default=0)
    if dice and misfit < 0.2 and not _is_whole(thing.spot, pyramid):
        return True
    return misfit < 0.35 and thing.spot.score * thing.sighting.presence > PASSED_OVER


def _has_two_tops(die: Candidate, seen: Sequence[Candidate], dice: Sequence[Candidate]) -> bool:
    """A die balanced on its edge shows a second face as well as it shows the first."""
    return any(
        other.presence > 0.5
        and other.face != die.face
        and 0.6 < other.spot.size / die.spot.size < 1.5
        and _is_part(other, die)
        and all(other.spot.apart(each.spot) > 0.35 * each.spot.size for each in dice)
        for other in seen
    )
