"""Names the colour of each die, so that dice that look alike in one picture share a word."""

import colorsys
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class _Look:
    """A die's body with the tint of the light taken out."""

    hue: float
    saturation: float
    tone: float
    """Brightness against the die's own pips, which a shadow leaves as it is."""
    has_coloured_pips: bool

    @property
    def is_coloured(self) -> bool:
        if self.tone > 1:
            return self.saturation > 0.3
        return self.saturation > 0.36 and self.saturation * self.tone > 0.11


def colour_words(dice: Sequence[Pips]) -> list[str]:
    """One word for each die, in the same order."""
    light = _light(dice)
    looks = [_look(die, light) for die in dice]
    groups: list[list[_Look]] = []
    for look in looks:
        joined = [group for group in groups if any(_alike(look, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([look, *(other for group in joined for other in group)])
    typical = [sorted(group, key=lambda look: look.tone)[len(group) // 2] for group in groups]
    words = {
        look: _word(group, middle, typical)
        for group, middle in zip(groups, typical, strict=True)
        for look in group
    }
    return [words[look] for look in looks]


def _hsv(rgb: Rgb, light: Rgb = (1, 1, 1)) -> tuple[float, float, float]:
    balanced = (level * max(light) / max(tint, 1) for level, tint in zip(rgb, light, strict=True))
    hue, saturation, brightness = colorsys.rgb_to_hsv(*balanced)
    return hue * 360, saturation, brightness


def _light(dice: Sequence[Pips]) -> Rgb:
    """Most dice have a white body or white pips, and the palest of those shows the lamp's tint."""
    whites = [max(die.body, die.paint, key=sum) for die in dice]
    palest = min(whites, key=lambda rgb: _hsv(rgb)[1], default=(1, 1, 1))
    hue, saturation, brightness = _hsv(palest)
    is_warm = 15 < hue < 60
    return palest if brightness and saturation < (0.58 if is_warm else 0.42) else (1, 1, 1)


def _look(die: Pips, light: Rgb) -> _Look:
    hue, saturation, brightness = _hsv(die.body, light)
    _, pip_saturation, pip_brightness = _hsv(die.paint, light)
    tone = (brightness + 1) / (pip_brightness + 1)
    if (
        sum(die.body) > sum(die.paint) and tone > 0.75
    ):  # Red pips on white are as bright as the body, but darker.
        tone = max(tone, (sum(die.body) + 1) / (sum(die.paint) + 1))
    return _Look(hue, saturation, tone, tone < 1 and pip_saturation > 0.55)


def _alike(a: _Look, b: _Look) -> bool:
    if (a.tone > 1) != (b.tone > 1) or a.has_coloured_pips != b.has_coloured_pips:
        return False
    same_hue = abs((a.hue - b.hue + 180) % 360 - 180) < 12
    if a.is_coloured and b.is_coloured:
        return same_hue
    if a.is_coloured or b.is_coloured:
        return same_hue and abs(a.saturation - b.saturation) < 0.12
    return a.tone > 1 or a.has_coloured_pips or abs(a.tone - b.tone) < 0.17


def _word(group: Sequence[_Look], look: _Look, others: Sequence[_Look]) -> str:
    if 2 * sum(each.is_coloured for each in group) > len(group):
        hue = (statistics.median((each.hue + 30) % 360 for each in group) - 30) % 360
        word = next(word for end, word in HUES if hue <= end)
        return "brown" if word == "orange" and look.saturation < 0.6 else word
    if look.tone > 1:
        return "white"
    blackest = min(other.tone for other in others if other is look or not other.is_coloured)
    return "grey" if look.tone > min(0.36, 1.2 * blackest) else "black"
