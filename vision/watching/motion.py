"""What changed between two pictures, whatever the light did.

All of it works on thumbnails that hold the logarithm of each colour, so that a change of
light adds the same amount to neighbouring pixels and can be taken away again.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Frame

Mask: TypeAlias = NDArray[np.uint8]
"""A thumbnail's worth of ones and zeros."""

LONG_SIDE = 192
DOUBLING = 62
"""Twice the light adds this much to a thumbnail's pixel."""

_MOVED = 19
MOVED_VALUES = 4
_SLACK = 0.25
"""Of the step at an edge, the share that a tremble of the camera may add or take away."""
_UNLIKE = 18
_FAINT = 11
_DEEP = 55
_SHARP_EDGE = 8
_AROUND = np.ones((3, 3), np.uint8)


def shrunk(frame: Frame) -> Frame:
    """Each pixel averages up to sixteen of the frame's, so the cost is the same at any size."""
    rows, columns = frame.shape[:2]
    shrink = max(2.0, max(rows, columns) / LONG_SIDE)
    width, height = max(8, round(columns / shrink)), max(8, round(rows / shrink))
    double = cv2.resize(frame, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def curve(gain: NDArray[np.float32]) -> Frame:
    """The table that makes a thumbnail of a shrunk frame, with this gain for each colour."""
    levels = np.minimum(np.arange(256)[None, :, None] * gain, 255)
    return np.asarray(DOUBLING * np.log2(1 + levels / 16), np.uint8)


def thumbnail(small: Frame) -> Frame:
    return np.asarray(cv2.LUT(small, curve(np.ones(3, np.float32))), np.uint8)


def brightness(view: Frame) -> NDArray[np.float32]:
    """The levels of the frame that a thumbnail was made from."""
    return np.asarray(16 * (np.exp2((view + np.float32(0.5)) / DOUBLING) - 1), np.float32)


def differences(before: Frame, after: Frame) -> int:
    """A quick count of the values that changed. In a still tray there are next to none."""
    return int(np.count_nonzero(cv2.absdiff(after, before) > _MOVED))


def movement(before: Frame, after: Frame) -> Mask | None:
    """Where there are sharp changes, if anywhere: flicker, its bands and shadows are smooth."""
    if differences(before, after) < MOVED_VALUES:
        return None
    change = cv2.subtract(after, before, dtype=cv2.CV_16S)
    # The small blur evens out the ringing of a webcam's JPEG frames.
    sharp = cv2.convertScaleAbs(cv2.blur(change, (2, 2)) - cv2.blur(change, (7, 7)))
    noise = sharp.reshape(len(sharp), -1)[::5, ::7]
    level = max(_MOVED, 9 * min(float(noise.mean()), float(np.median(noise)) + 0.5))
    if np.count_nonzero(sharp > level) < MOVED_VALUES:
        return None
    edges = cv2.min(*(cv2.morphologyEx(v, cv2.MORPH_GRADIENT, _AROUND) for v in (before, after)))
    # Black and burnt-out white do not follow the light, so its changes leave faint edges.
    relit = cv2.convertScaleAbs(cv2.blur(change, (31, 31)))
    slack = cv2.max(
        cv2.convertScaleAbs(edges, None, _SLACK, 0.6 * level), np.full_like(edges, min(level, 255))
    )
    moved = sharp > cv2.addWeighted(relit, 0.5, slack, 1, 0)
    if np.count_nonzero(moved) < MOVED_VALUES:
        return None
    return np.asarray(moved[..., 0] | moved[..., 1] | moved[..., 2]).view(np.uint8)


def things_on(floor: Frame, view: Frame) -> Mask:
    """Where a view differs from the bare floor by more than light and soft shadow.

    A shadow or a glow changes all three colours by about as much, and not very far. So does a
    hand over wood of its own hue, which only its sharp edge gives away.
    """
    change = cv2.subtract(view, floor, dtype=cv2.CV_32F)
    blue, green, red = cv2.split(cv2.subtract(change, _light(np.asarray(change, np.float32))))
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    unlike = ((most > _UNLIKE) | (least < -_UNLIKE)).view(np.uint8)
    shadow = ((least < -_FAINT) & (least > -_DEEP) & (most < 0.55 * least + 4)).view(np.uint8)
    glow = ((most > _FAINT) & (most < _DEEP) & (least > 0.3 * most - 4)).view(np.uint8)
    things = unlike & (1 - shadow)
    if (shade := thicker_than(shadow, 5)).any() and _has_sharp_edge(shade, least):
        things = unlike | shade
    if (patch := thicker_than(glow, 15)).any() and not _has_sharp_edge(patch, most):
        things[cv2.bitwise_and(glow, cv2.dilate(patch, _AROUND, iterations=4)) > 0] = 0
    return np.asarray(cv2.morphologyEx(things, cv2.MORPH_CLOSE, _AROUND), np.uint8)


def faint_movement(before: Frame, after: Frame, die_width: float) -> Mask | None:
    """Where something without sharp edges has moved: a blurred die, or a hand over wood."""
    expected = trembled(before, after, *extremes(before))
    moved = thicker_than(things_on(expected, after), max(3, 0.45 * die_width))
    return moved if np.count_nonzero(moved) > 0.4 * die_width**2 else None


def extremes(view: Frame) -> tuple[Frame, Frame]:
    """The darkest and the lightest that is within a pixel of each place."""
    darkest, lightest = cv2.erode(view, _AROUND), cv2.dilate(view, _AROUND)
    return np.asarray(darkest, np.uint8), np.asarray(lightest, np.uint8)


def trembled(before: Frame, after: Frame, darkest: Frame, lightest: Frame) -> Frame:
    """As near to `after` as a tremble of under a pixel could bring `before`."""
    nearest = np.clip(after, darkest, lightest)
    return np.asarray(cv2.addWeighted(nearest, 0.6, before, 0.4, 0), np.uint8)


def unchanged(before: Frame, after: Frame) -> Mask:
    blue, green, red = cv2.split(cv2.absdiff(before, after))
    return (cv2.max(cv2.max(blue, green), red) < 1.5 * _UNLIKE).view(np.uint8)


def _has_sharp_edge(blob: Mask, change: cv2.typing.MatLike) -> bool:
    rim = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, _AROUND).astype(bool)
    edges = cv2.morphologyEx(change, cv2.MORPH_GRADIENT, _AROUND)[rim]
    return 2 * int(np.count_nonzero(edges > _SHARP_EDGE)) > len(edges)


def _light(change: NDArray[np.float32]) -> NDArray[np.float32]:
    """The smooth part of a change: a bowl fitted to it, ignoring what does not fit."""
    terms = _bowl_terms()
    samples = cv2.resize(change, (16, 12), interpolation=cv2.INTER_NEAREST_EXACT).reshape(-1, 3)
    third = len(samples) // 3
    # A hand may fill half of the picture, so "no change" competes with the median.
    fitted = min(
        (np.zeros(3), np.sort(samples, axis=0)[len(samples) // 2]),
        key=lambda level: 4 * level.any() + np.sort(np.abs(samples - level).sum(axis=1))[third],
    )
    for _ in range(3):
        misfit = np.abs(samples - fitted).sum(axis=1)
        kept = terms * (misfit <= 12 + np.sort(misfit)[third])[:, None]
        fitted = terms @ np.linalg.solve(kept.T @ terms + 0.01 * np.eye(6), kept.T @ samples)
    bowl = fitted.reshape(12, 16, 3).astype(np.float32)
    return np.asarray(cv2.resize(bowl, change.shape[1::-1]), np.float32)


@cache
def _bowl_terms() -> NDArray[np.float64]:
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(-1, 1, 16), np.linspace(-1, 1, 12)))
    return np.stack([np.ones_like(x), x, y, x * y, x * x, y * y], axis=1)


def thicker_than(mask: Mask, width: float) -> Mask:
    side = max(3, round(width) | 1)
    square = np.ones((side, side), np.uint8)
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, square), np.uint8)


def grown(mask: Mask, by: float) -> Mask:
    side = 2 * round(by) + 1
    return np.asarray(cv2.dilate(mask, np.ones((side, side), np.uint8)), np.uint8)


def touched_by(mask: Mask, touch: Mask) -> Mask:
    """The blobs that have a pixel of `touch`."""
    count, found = cv2.connectedComponents(mask)
    labels = np.asarray(found, np.int32)
    touches = np.zeros(count, np.uint8)
    touches[labels[touch > 0]] = 1
    touches[0] = 0
    return np.asarray(touches.take(labels), np.uint8)


def at_the_edge(mask: Mask) -> Mask:
    """The blobs that touch the edge of the picture."""
    edge = np.ones_like(mask)
    edge[2:-2, 2:-2] = 0
    return touched_by(mask, edge)


def ghosts_in(mask: Mask, view: Frame, floor: Frame) -> Mask:
    """The blobs that are things gone from the floor, as a hand is that was in the first frame."""
    ghosts = np.zeros_like(mask)
    count, labels = cv2.connectedComponents(mask)
    for blob in ((labels == label).view(np.uint8) for label in range(1, count)):
        gains = _outline_gains(blob, view, floor)
        if -gains.min() > max(_SHARP_EDGE / 2, gains.max()):
            ghosts |= blob
    return ghosts


def hands_in(mask: Mask, die_width: float, dice: Mask) -> Mask:
    """A hand has an arm: it reaches in from the edge, and is far bigger than a die.

    What lies under `dice` adds nothing to its size, since a heap of them at the wall is no hand.
    """
    count, labels, stats, _ = cv2.connectedComponentsWithStats(thicker_than(mask, 0.4 * die_width))
    left, top, width, height, area = stats.T
    area = area - np.bincount(labels[dice.astype(bool)], minlength=count)
    rows, columns = mask.shape
    # The arm may vanish against a wall of its own colour.
    at_edge = np.min([left, top, columns - left - width, rows - top - height], 0) < die_width / 2
    is_hand = area > np.where(at_edge, 2.5, 9) * die_width**2
    # What spans the whole picture is the tray itself, shoved, or the camera.
    is_hand &= (width < 0.9 * columns) | (height < 0.9 * rows)
    is_hand[0] = False
    return np.asarray(is_hand.view(np.uint8).take(labels), np.uint8)


def is_outlined(blob: Mask, view: Frame, floor: Frame) -> bool:
    """Whether a blob is a thing in the view, and not a soft shadow or a thing that has gone."""
    return bool(_outline_gains(blob, view, floor).max() > _SHARP_EDGE / 2)


def _outline_gains(blob: Mask, view: Frame, floor: Frame) -> NDArray[np.float64]:
    """For each colour, how much sharper the blob's rim is in the view than on the floor."""
    rim = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, _AROUND).astype(bool)
    now, then = (
        cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _AROUND)[rim].astype(np.int16)
        for picture in (view, floor)
    )
    return np.asarray(np.median(now - then, axis=0)) if len(now) else np.zeros(3)


def paint_out(view: Frame, spot: Mask, around: Mask, old_floor: Frame) -> None:
    """Put back the floor that was seen there, if what is around it still fits; else go plain."""
    inside = spot.astype(bool)
    ring = around.astype(bool) if around.any() else ~inside | inside.all()
    change = view[ring].astype(np.int16) - old_floor[ring]
    relit = np.median(change, axis=0)
    if old_floor.any() and np.median(np.abs(change - relit)) < _UNLIKE / 3:
        view[inside] = (old_floor[inside] + relit).clip(0, 255)
    else:
        view[inside] = np.median(view[ring], axis=0)


def discs(shape: tuple[int, ...], circles: Iterable[tuple[float, float, float]]) -> Mask:
    mask = np.zeros(shape[:2], np.uint8)
    for x, y, radius in circles:
        cv2.circle(mask, (int(x * 8 - 4), int(y * 8 - 4)), round(radius * 8), (1,), -1, shift=3)
    return mask
