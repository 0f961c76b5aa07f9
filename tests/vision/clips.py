"""The real clips in ../shared/real-throws, as they are and as other cameras might show them."""

import math
import time
from collections import Counter
from itertools import islice
from unittest import mock

import cv2
import numpy as np

from firmware.camera.backlog import Backlog, Capture
from firmware.camera.sources import Footage
from tests.photos import THROWS, labels
from vision import video
from vision.watch import Watcher

IN_TIME = 0.5
"""Seconds after the last die stops."""


def clips():
    return labels(THROWS / "videos.jsonl") if THROWS.is_dir() else []


def each(change):
    return lambda frames: ((at, change(at, frame)) for at, frame in frames)


def swayed(at, frame):
    """As from a hand, by up to 2% of the picture and a degree."""
    reach = 0.012 * max(frame.shape)
    warp = cv2.getRotationMatrix2D((frame.shape[1] / 2, len(frame) / 2), math.sin(1.9 * at), 1)
    warp[0, 2] += reach * (math.sin(1.3 * at) + 0.1 * math.sin(23 * at))
    warp[1, 2] += reach * (math.sin(2.1 * at + 2) + 0.1 * math.sin(29 * at))
    return cv2.warpAffine(frame, warp, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def jolted(at, frame):
    """As from an unsteady hand, by up to 3% of the picture, with a tremor on top."""
    sway = 2 * np.sin([2.9 * at, 2.3 * at + 1]) + 0.35 * np.sin([17 * at, 21 * at])
    warp = np.column_stack([np.eye(2), 0.012 * max(frame.shape) * sway])
    return cv2.warpAffine(frame, warp, frame.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def grey(at, frame):
    return cv2.cvtColor(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def hunting(at, frame):
    tint = 0.06 * math.sin(2.3 * at) * np.array([-1, 0, 1])
    return cv2.transform(frame, np.diag(np.exp(0.3 * math.sin(3.1 * at) + tint)))


def coarse(at, frame):
    smaller = cv2.resize(frame, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    return cv2.imdecode(cv2.imencode(".jpg", smaller, [cv2.IMWRITE_JPEG_QUALITY, 35])[1], 1)


def stuttering(frames):
    """About ten frames a second."""
    due = 0
    for at, frame in frames:
        if at >= due:
            due = at + 0.085
            yield at, frame


COPIES = {
    "swayed": each(swayed),
    "jolted": each(jolted),
    "grey": each(grey),
    "exposure hunting": each(hunting),
    "smaller, compressed": each(coarse),
    "every other frame": lambda frames: islice(frames, 1, None, 2),
    "ten frames a second": stuttering,
    "begun 0.7 s late": lambda frames: ((at, frame) for at, frame in frames if at > 0.7),
}


def slowed(times):
    """As a live camera's frames reach a processor that takes so many times as long over each."""

    def copy(frames):
        backlog, now = Backlog(), 0.0

        def read_until(seconds):
            nonlocal now
            while len(backlog) and now < seconds:
                footage, started = backlog.get().picture, time.thread_time()
                yield footage
                now = max(now, footage.seconds) + times * (time.thread_time() - started)

        for at, frame in frames:
            yield from read_until(at)
            backlog.put(Capture(None, None, Footage(at, frame)))
        yield from read_until(math.inf)

    return copy


def score(clip, copy=iter):
    """How many of its throws were right in time, and how many others were given."""
    path, marks = THROWS / clip["file"], Counter()
    with mock.patch.object(video, "frames", return_value=copy(video.frames(path))):
        seen = list(video.throws(path))
    for filmed in seen:
        faces = sorted(die.face for die in filmed.reading.dice)
        delays = [filmed.seconds - t["rest_s"] for t in clip["throws"] if t["faces"] == faces]
        if any(-0.3 < delay <= IN_TIME for delay in delays):
            marks["right"] += 1
        elif any(delay > 0 for delay in delays):
            marks["late"] += 1
        else:
            marks["wrong and sure" if filmed.reading.sure else "wrong"] += 1
    return marks


def blacked_out(frame, done):
    return np.zeros_like(frame)


def under_a_book(frame, done):
    picture, width = frame.copy(), frame.shape[1]
    start, end = (round(width * np.clip(3 * done - late, 0, 1)) for late in (2, 0))
    picture[:, start:end] = 225, 230, 232
    return picture


def counted_again(clip, hide):
    """The throws that are seen when the view is lost for 0.6 s after the clip's first throw."""
    watcher, seconds, frame = Watcher(), 0, None
    for seconds, frame in video.frames(THROWS / clip["file"]):
        if (change := watcher.see(seconds, frame)) and any(die.sure for die in change.thrown):
            break
    after = [*[frame] * 6, *(hide(frame, n / 9) for n in range(1, 10)), *[frame] * 20]
    changes = [watcher.see(seconds + n / 15, picture) for n, picture in enumerate(after, 1)]
    return sum(bool(change and change.thrown) for change in changes)
