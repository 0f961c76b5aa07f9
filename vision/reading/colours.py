"""Groups the dice of one picture by how they differ in its light, and then names each group."""

import cmath
import colorsys
import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vision.dice import Rgb
from vision.reading.pips import Pips

HUES = (
    (16, "red"),
    (36, "orange"),
    (68, "yellow"),
    (156, "green"),
    (190, "teal"),
    (258, "blue"),
    (325, "purple"),
    (360, "red"),
)
"""Each word, after the degree of hue at which it ends."""
PARTED = 1.25
"""Equal dice differ by under 1, on the scale of `_difference`. From there to this is doubt."""
HUE_SPREAD = 8.0
"""Degrees by which the hues of equal dice differ."""
TINT_SPREAD = 0.16
"""The same for pale dice, in the log of one primary against another."""
TONE_SPREAD = 0.19
"""The same for black and grey dice, in the brightness of the body against that of the pips."""
CHROMA_SPREAD = 0.36
COLOURLESS = 0.085
"""The `chroma` of a black or grey die."""
BURNT_OUT = 250


class Colour(NamedTuple):
    word: str
    """Dice share it if they are of one group, and only then."""
    is_sure: bool
    """False if the group is nearly like another, and may be part of it."""


@dataclass(frozen=True, eq=False)
class _Look:
    """A die with the tint of the light taken out."""

    seen: Pips
    hue: float
    saturation: float
    chroma: float
    """How coloured the body is, against the brightest of body and pips. Glare adds none."""
    tone: float
    """Brightness against the die's own pips, which a shadow leaves as it is."""
    has_coloured_pips: bool

    @property
    def is_pale(self) -> bool:
        return self.tone > 1

    @property
    def is_coloured(self) -> bool:
        return self.saturation > 0.3 if self.is_pale else self.chroma > 1.3 * COLOURLESS


def colour_groups(dice: Sequence[Pips]) -> list[Colour]:
    """For each die, in the same order."""
    light = _light(dice)
    looks = [_look(die, light) for die in dice]
    groups = [[look] for look in looks]
    near = []
    for a, b in itertools.combinations(looks, 2):
        if (difference := _difference(a, b)) < 1:
            joined = [group for group in groups if a in group or b in group]
            groups = [group for group in groups if group not in joined]
            groups.append([look for group in joined for look in group])
        elif difference < PARTED:
            near.append((a, b))
    colours: dict[_Look, Colour] = {}
    for group, word in _named(groups):
        is_sure = all((a in group) == (b in group) for a, b in near)
        colours |= dict.fromkeys(group, Colour(word, is_sure))
    return [colours[look] for look in looks]


def _hsv(rgb: Rgb, light: Rgb = (1, 1, 1)) -> tuple[float, float, float]:
    balanced = (level * max(light) / max(tint, 1) for level, tint in zip(rgb, light, strict=True))
    hue, saturation, brightness = colorsys.rgb_to_hsv(*balanced)
    return hue * 360, saturation, brightness


def _light(dice: Sequence[Pips]) -> Rgb:
    """White pips show the lamp's tint. Failing those, the palest body may."""
    for whites in (
        [die.paint for die in dice if sum(die.paint) > sum(die.body)],
        [die.body for die in dice if sum(die.paint) <= sum(die.body)],
    ):
        palest = min(whites, key=lambda rgb: _hsv(rgb)[1], default=(0, 0, 0))
        hue, saturation, brightness = _hsv(palest)
        if brightness and saturation < (0.58 if 15 < hue < 60 else 0.42):
            return palest
    return 1, 1, 1


def _look(die: Pips, light: Rgb) -> _Look:
    hue, saturation, brightness = _hsv(die.body, light)
    _, pip_saturation, pip_brightness = _hsv(die.paint, light)
    tone = (brightness + 1) / (pip_brightness + 1)
    if sum(die.body) > sum(die.paint) and tone > 0.9:
        # Red pips on white are as bright as the body, but darker.
        tone = max(tone, (sum(die.body) + 1) / (sum(die.paint) + 1))
    chroma = saturation * min(1, tone)
    return _Look(die, hue, saturation, chroma, tone, tone < 1 and pip_saturation > 0.55)


def _difference(a: _Look, b: _Look) -> float:
    """1 is as much as shadow and glare make equal dice differ."""
    faint, strong = sorted((a, b), key=lambda look: look.chroma)
    turn = abs((a.hue - b.hue + 180) % 360 - 180)
    by_hue = turn / (HUE_SPREAD + 0.9 / max(faint.chroma, 0.01))
    are_vivid = min(a.saturation, b.saturation) > 0.5 and faint.chroma > 2 * COLOURLESS
    if a.is_pale and b.is_pale:
        return by_hue if are_vivid else _tint_difference(a.seen.body, b.seen.body)
    if a.is_pale or b.is_pale:
        return by_hue if are_vivid else math.inf
    if a.has_coloured_pips != b.has_coloured_pips:
        # Blur gives white pips the body's own hue.
        coloured = a if a.has_coloured_pips else b
        is_blur = _turn(coloured.seen.paint, coloured.seen.body) < 3 * HUE_SPREAD
        return by_hue if are_vivid and is_blur else math.inf
    if a.has_coloured_pips and not are_vivid:
        pip_turn = _turn(a.seen.paint, b.seen.paint)
        return max(_tint_difference(a.seen.body, b.seen.body) / 2, pip_turn / (3 * HUE_SPREAD))
    # Glare lightens a body and leaves its hue. Burnt-out pips hide how much light there is.
    haze = abs((a.tone - a.chroma) - (b.tone - b.chroma)) / TONE_SPREAD
    if faint.chroma > COLOURLESS:
        paler = (faint.tone - faint.chroma) - (strong.tone - strong.chroma)
        duller = max(0.0, strong.chroma - faint.chroma - max(0.0, paler)) / CHROMA_SPREAD
        return max(math.hypot(by_hue, duller), haze / 2)
    are_burnt = min(max(a.seen.paint), max(b.seen.paint)) >= BURNT_OUT
    apart = abs(cmath.rect(strong.chroma, math.radians(turn)) - faint.chroma)
    return max(apart / COLOURLESS, haze / 2 if are_burnt else haze)


def _turn(a: Rgb, b: Rgb) -> float:
    return abs((_hsv(a)[0] - _hsv(b)[0] + 180) % 360 - 180)


def _tint_difference(a: Rgb, b: Rgb) -> float:
    """A shadow deepens whatever tint the light has, and the darker it is the more."""
    dark, light = ([math.log(level + 8) for level in rgb] for rgb in sorted((a, b), key=sum))
    shade = max(0.0, max(light) - max(dark))

    def spread(deepening: float) -> float:
        ratios = [d - deepening * lit for d, lit in zip(dark, light, strict=True)]
        return max(ratios) - min(ratios)

    least = min(spread(1 + step * shade) for step in (0, 0.6, 1.2, 1.8, 2.4))
    # The tint of a burnt-out die is lost, and a strong tint is not the same all over a tray.
    is_burnt = min(max(a, b, key=sum)) >= BURNT_OUT > max(min(a, b, key=sum))
    tint = max(light) - min(light)
    return least / (TINT_SPREAD * (1 + is_burnt / 2) + 0.1 * shade + 0.08 * tint)


def _named(groups: Sequence[list[_Look]]) -> Iterator[tuple[list[_Look], str]]:
    """The group that a word fits best has it, and the others take their next best."""
    wishes = [_words(group) for group in groups]
    free = dict(enumerate(groups))
    taken = set()
    for _, number, word in sorted(
        (misfit, number, word) for number, words in enumerate(wishes) for word, misfit in words
    ):
        if number in free and word not in taken:
            taken.add(word)
            yield free.pop(number), word
    for number, group in free.items():  # There are more colours than words for them.
        yield group, min(wishes[number], key=lambda wish: wish[1])[0]


def _words(group: Sequence[_Look]) -> list[tuple[str, float]]:
    """What it could be called, and how badly each fits. Its own word has under 1."""
    ranked = sorted(group, key=lambda look: look.saturation)
    # Glare pales a die with light pips, and shadow tints one with dark pips.
    look = ranked[0 if ranked[0].is_pale or ranked[0].has_coloured_pips else -1]
    if not look.is_coloured and look.is_pale:
        return [("white", look.saturation), ("ivory", 1 + look.saturation), ("grey", 3)]
    if not look.is_coloured:
        tone = min(each.tone for each in group) + 0.3 * look.has_coloured_pips
        own, other = ("black", "grey") if tone < 0.36 else ("grey", "black")
        return [(own, tone / 2 if own == "black" else 1 - tone / 2), (other, 2), ("brown", 3)]
    hue = (statistics.median((each.hue + 30) % 360 for each in group) - 30) % 360
    words = []
    for (start, _), (end, word) in itertools.pairwise([(0, ""), *HUES]):
        start, end = (-35, 16) if word == "red" else (start, end)
        off = abs((hue - (start + end) / 2 + 180) % 360 - 180) - (end - start) / 2
        misfit = 1 + off / 30 if off > 0 else (1 + off / 50) / (1 + look.saturation)
        words.append(("brown" if word == "orange" and look.saturation < 0.6 else word, misfit))
    return words
