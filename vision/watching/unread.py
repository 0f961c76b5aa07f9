"""What the bare floor gives away that the reader cannot see: dice with no face, and cocked ones."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Die, Frame
from vision.watching.motion import Mask, discs, is_outlined, thicker_than

UNREAD = 0
"""The face of something that is the size of a die and shows none: it spins, or stands on edge."""
LIT = 10
"""Thumbnail levels above the floor's, in any colour, at which a thing is no shadow."""
SHADOW_REACH = 2.0
"""How far from a die's centre its shadow or its side may lie, in die widths."""


def unread_dice(
    frame: Frame, view: Frame, floor: Frame, things: Mask, dice: Sequence[Die], width: float
) -> Iterator[Die]:
    """Those of `things` that have a die's shape. `width` is a die's, in the thumbnail `view`."""
    scale = view.shape[1] / frame.shape[1]
    count, labels, _, centres = cv2.connectedComponentsWithStats(thicker_than(things, width / 2))
    for label in range(1, count):
        blob = (labels == label).view(np.uint8)
        short, long = sorted(cv2.minAreaRect(cv2.findNonZero(blob))[1])
        if short + 1 < 0.7 * width or long > 2.8 * width or not is_outlined(blob, view, floor):
            continue
        x, y = (float(along) for along in (centres[label] + 0.5) / scale)
        colour = cv2.mean(view, blob)
        contrast = math.dist(colour, bare := cv2.mean(floor, blob))
        is_lit = np.subtract(colour, bare).max() > LIT
        is_near = any(math.hypot(x - die.x, y - die.y) < SHADOW_REACH * die.size for die in dice)
        if is_near and not (is_lit and short + 1 >= 0.9 * width):
            # Beside a die it is most likely a shadow, unless it has the colour of the dice.
            tops = (discs(view.shape, [(d.x * scale, d.y * scale, 0.45 * width)]) for d in dice)
            if min(math.dist(colour, cv2.mean(view, top)) for top in tops) > 0.4 * contrast:
                continue
        rows, columns = ((axis / scale).astype(int) for axis in np.nonzero(blob))
        inside = frame[rows.clip(max=len(frame) - 1), columns.clip(max=frame.shape[1] - 1)]
        blue, green, red = (int(level) for level in np.median(inside, axis=0))
        yield Die(UNREAD, "", x, y, width / scale, 0, (red, green, blue), sure=False)


def faintly_lit(view: Frame, floor: Frame, width: float) -> Mask:
    """Patches no larger than a die that are a little paler than the floor: one may spin there."""
    paler = (np.asarray(cv2.subtract(view, floor)).min(axis=2) > LIT).view(np.uint8)
    return thicker_than(paler, width / 2) & (1 - thicker_than(paler, 1.5 * width))


def floor_dimmed(frame: Frame, things: Mask) -> Frame:
    """A die as bright as the floor, though of another hue, stands out in this."""
    inside = cv2.resize(things * 255, frame.shape[1::-1]) > 160
    return np.where(inside[..., None], frame, frame // 4)


def doubting_fingered(dice: Sequence[Die], hand: Mask, scale: float) -> tuple[Die, ...]:
    """A die under a finger can pass for one with fewer pips. A tip only makes it look smaller."""
    least = 0.8 * statistics.median_low([die.size for die in dice if die.sure] or [0])

    def is_fingered(die: Die) -> bool:
        around = discs(hand.shape, [(die.x * scale, die.y * scale, die.size * scale)])
        return die.size < least or (hand & around).sum() > 0.1 * around.sum()

    return tuple(replace(die, sure=False) if is_fingered(die) else die for die in dice)


def doubting_cocked(
    dice: Sequence[Die], change: Frame, things: Mask, hand: Mask, scale: float
) -> tuple[Die, ...]:
    """A cocked die hides more of the floor than fellows that all hide about the same.

    So does a flat die far from the middle, but that one shows its side towards the middle.
    `change` is how far the view differs from the floor. A die beside a hand cannot be measured.
    """

    def around(die: Die, widths: float) -> Mask:
        return discs(things.shape, [(die.x * scale, die.y * scale, widths * die.size * scale)])

    clear = [die for die in dice if die.sure and not (hand & around(die, 1.2)).any()]
    if len(clear) < 3:
        return tuple(dice)
    width = statistics.median(die.size for die in clear) * scale
    middle, strength = complex(things.shape[1], things.shape[0]) / 2, change.max(axis=2)

    def footprint(die: Die) -> tuple[float, complex]:
        """Its area, and how far its middle lies from that of the top face, in die widths."""
        others = ((d.x * scale, d.y * scale, 0.7 * width) for d in dice if d is not die)
        own = discs(things.shape, [(die.x * scale, die.y * scale, 1.2 * width)])
        # Compression smears a strong colour faintly over the floor around it.
        is_plain = strength > 0.35 * cv2.mean(strength, around(die, 0.4))[0]
        moments = cv2.moments(things & own & is_plain & (1 - discs(things.shape, others)))
        area = max(1.0, moments["m00"])
        centre = complex(moments["m10"] / area + 0.5, moments["m01"] / area + 0.5)
        return area, (centre - complex(die.x, die.y) * scale) / width

    prints = {die: footprint(die) for die in clear}

    def is_cocked(die: Die) -> bool:
        areas, shifts = zip(*(prints[other] for other in clear if other is not die), strict=True)
        area, shift = prints[die]
        shift -= sum(shifts) / len(shifts)
        inwards = (middle - complex(die.x, die.y) * scale) / abs(middle)
        is_side = abs(shift) > 0.1 > min(abs(shift - k * inwards) for k in (0.15, 0.25, 0.35))
        stands_out = max(areas) < 1.2 * min(areas) and area > 1.28 * statistics.median(areas)
        return stands_out and not is_side and die.size * scale < 1.25 * width

    cocked = [die for die in clear if is_cocked(die)]
    return tuple(replace(die, sure=False) if die in cocked else die for die in dice)
