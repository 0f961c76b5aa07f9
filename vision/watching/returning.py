"""Knows dice again when they come back into view, however they were hidden.

No throw puts a die on the very spot, face and turn of an earlier one, nor several in the very
pattern of earlier ones. Such dice lay there all along.
"""

import cmath
import itertools
import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Die, Frame
from vision.likeness import alike
from vision.watching.motion import Mask

LAYOUTS_KEPT = 3
SAME_SPOT = 0.2
"""In die widths."""
SAME_TURN = 12
"""In degrees."""
SAME_FLOOR = 12
"""In thumbnail levels."""


class _Layout(NamedTuple):
    dice: tuple[Die, ...]
    view: Frame
    under_dice: Mask


class Layouts:
    """How the dice lay when the tray was last at rest, and the times before."""

    def __init__(self) -> None:
        self._layouts: deque[_Layout] = deque(maxlen=LAYOUTS_KEPT)

    def note(self, dice: Sequence[Die], view: Frame, under_dice: Mask) -> None:
        """A layout is forgotten once the same floor, in the same light, is seen without dice."""
        if dice:
            over = [old for old in self._layouts if len(_pairs(old.dice, dice)) == len(old.dice)]
        else:
            over = [old for old in self._layouts if _is_same_floor(old, view)]
        kept = [old for old in self._layouts if not any(old is each for each in over)]
        self._layouts = deque(kept, LAYOUTS_KEPT)
        if dice:
            self._layouts.append(_Layout(tuple(dice), view, under_dice))

    def returned(self, dice: Sequence[Die]) -> dict[Die, Die]:
        """Those of these that lay there before, each under how it read then."""
        best: dict[Die, Die] = {}
        for layout in reversed(self._layouts):
            best = max(best, _pairs(layout.dice, dice), key=len)
            for turn, shift in _moves(layout.dice, dice):
                if len(moved := _pairs(layout.dice, dice, turn, shift)) == len(dice):
                    return moved
        return best


def _place(die: Die) -> complex:
    return complex(die.x, die.y)


def _pairs(
    old: Sequence[Die], new: Sequence[Die], turn: complex = 1, shift: complex = 0
) -> dict[Die, Die]:
    """`turn` and `shift` are how the camera has moved."""
    degrees = math.degrees(cmath.phase(turn))
    return {
        before: die
        for before, die in itertools.product(old, new)
        if abs(_place(before) * turn + shift - _place(die)) < SAME_SPOT * die.size
        and abs((before.angle + degrees - die.angle + 45) % 90 - 45) < SAME_TURN
        and (before.face == die.face or not (before.sure and die.sure))
        and alike(before, die)
    }


def _moves(old: Sequence[Die], new: Sequence[Die]) -> Iterator[tuple[complex, complex]]:
    """Each move of the camera that takes two old dice to the new ones that are farthest apart."""
    if not 2 <= len(new) <= len(old):
        return
    c, d = max(itertools.combinations(map(_place, new), 2), key=lambda two: abs(two[0] - two[1]))
    for a, b in itertools.permutations(map(_place, old), 2):
        if a != b and abs(abs(a - b) - abs(c - d)) < SAME_SPOT * new[0].size:
            turn = (c - d) / (a - b)
            yield turn, c - a * turn


def _is_same_floor(layout: _Layout, view: Frame) -> bool:
    if layout.view.shape != view.shape:
        return False
    is_other = np.asarray(cv2.absdiff(layout.view, view)).max(axis=2) > SAME_FLOOR
    return bool((is_other > layout.under_dice).mean() < 0.03)
