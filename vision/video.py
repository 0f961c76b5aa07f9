"""The frames of a video file, and the throws in it."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.dice import Die, Frame, Reading
from vision.watch import HAND_PATIENCE, SECOND_LOOK, Watcher
from vision.watching import motion
from vision.watching.unread import UNREAD

__all__ = ["Filmed", "VideoError", "frames", "is_video", "throws"]

SUFFIXES = {".avi", ".h264", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov", ".mp4", ".mpg", ".webm"}
MOST_PIXELS = 7680 * 4320
LONG_SIDE = 1280
"""Larger frames are scaled down to this."""
ENDS_STILL = 0.06
"""Seconds for which nothing may move at a clip's end. A frame that was stored twice is no proof."""


class VideoError(Exception):
    """A file cannot be played. The message names the cause and the cure."""


@dataclass(frozen=True)
class Filmed:
    """One throw in a video."""

    seconds: float
    reading: Reading
    """The dice that were thrown, without any that already lay there."""
    ms: float
    """How long the verdict took to work out, once the tray was still."""


def is_video(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def frames(path: Path) -> Iterator[tuple[float, Frame]]:
    """Each frame, with its seconds from the start.

    If the clip ends still, its last frame is held for a moment, so that the throw is not missed.
    """
    if not path.is_file():
        raise VideoError(f"There is no file {path}. Check the name.")
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MOST_PIXELS:
            raise VideoError(f"{path.name} is larger than 8K. Save it at a lower resolution.")
        rate = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / rate if 0 < rate <= 1000 else 1 / 30
        seconds = None
        last: deque[tuple[float, Frame]] = deque()
        while (grabbed := capture.read())[0]:
            # Phones vary their frame rate, and raw streams carry no times at all.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = 0.0 if seconds is None else stamp if stamp > seconds else seconds + step
            frame = _scaled_down(np.asarray(grabbed[1], np.uint8))
            last.append((seconds, motion.shrunk(frame)))
            while len(last) > 2 and last[1][0] <= seconds - ENDS_STILL:
                last.popleft()
            yield seconds, frame
        if seconds is None:
            raise VideoError(f"{path.name} is not a video that can be played. Save it as MP4.")
        before, after = (motion.thumbnail(last[n][1]) for n in (0, -1))
        if before.shape == after.shape and motion.movement(before, after) is None:
            yield seconds + HAND_PATIENCE, frame
    finally:
        capture.release()


def _scaled_down(frame: Frame) -> Frame:
    scale = LONG_SIDE / max(frame.shape[:2])
    if scale >= 1:
        return frame
    smaller = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(smaller, np.uint8)


def throws(path: Path) -> Iterator[Filmed]:
    """Each throw, in order. Sides that throw in turn make one each."""
    watcher = Watcher()
    doubtful: Filmed | None = None
    for seconds, frame, is_filmed in _to_the_end(frames(path), watcher):
        started = time.perf_counter()
        change = watcher.see(seconds, frame)
        ms = 1000 * (time.perf_counter() - started)
        if change is None:
            continue
        change = replace(change, may_be_more=change.may_be_more or not is_filmed)
        dice = change.placed if change.is_muddled else change.thrown
        if doubtful:
            # A die that was still spinning, or was blurred, has had until now to show its face.
            earlier, doubtful = doubtful, None
            now = tuple(change.stayed[die] for die in earlier.reading.dice if die in change.stayed)
            if dice or len(now) < len(earlier.reading.dice):
                yield _without_unread(earlier)
            elif any(die.face == UNREAD for die in now):
                doubtful = replace(earlier, reading=Reading(now, sure=False))
            elif _adds_to(earlier, now, seconds):
                dice = now
            else:
                yield earlier
        if any(die.face != UNREAD for die in dice):
            is_whole = not (change.is_muddled or change.may_be_more or change.is_one_gone)
            is_whole &= all(die.colour_sure for die in dice)
            if all(die.sure for die in dice):
                yield Filmed(seconds, Reading(dice, is_whole), ms)
            elif change.is_muddled:
                yield _without_unread(Filmed(seconds, Reading(dice, sure=False), ms))
            else:
                doubtful = Filmed(seconds, Reading(dice, sure=False), ms)
    if doubtful:
        yield _without_unread(doubtful)


def _to_the_end(
    filmed: Iterator[tuple[float, Frame]], watcher: Watcher
) -> Iterator[tuple[float, Frame, bool]]:
    """A clip that ends on the move gets one more look, though its dice may be in the air."""
    last = None
    for last in filmed:
        yield *last, True
    if last and watcher.is_moving:
        yield last[0] + HAND_PATIENCE, last[1], False


def _adds_to(earlier: Filmed, dice: tuple[Die, ...], seconds: float) -> bool:
    """Whether a later look gave other faces, or settled the doubt while that was still news."""
    is_prompt = seconds - earlier.seconds < 2 * SECOND_LOOK
    are_other = [die.face for die in dice] != [die.face for die in earlier.reading.dice]
    return are_other or (is_prompt and all(die.sure for die in dice))


def _without_unread(filmed: Filmed) -> Filmed:
    dice = tuple(die for die in filmed.reading.dice if die.face != UNREAD)
    return replace(filmed, reading=Reading(dice, sure=False))
