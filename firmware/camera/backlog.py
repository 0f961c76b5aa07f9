"""Frames that wait to be read, so that a slow processor sees all of a throw a moment later."""

import threading
from typing import NamedTuple

from companion.play.view import View
from firmware.camera.sources import Footage, Photo, Source

MOST_BYTES = 30_000_000
MOST_SECONDS = 3.0
"""How far the reading may fall behind the camera."""


class Capture(NamedTuple):
    source: Source
    view: View
    """The table as it stood when the source was asked."""
    picture: Footage | Photo | None = None
    fault: str = ""


class Backlog:
    """It never holds up the camera. When full it thins out older frames, and keeps the newest."""

    def __init__(self) -> None:
        self._waiting: list[Capture] = []
        self._changed = threading.Condition()
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, capture: Capture) -> None:
        with self._changed:
            if capture.picture or capture.fault or not self._waiting:
                self._waiting.append(capture)
            while (spare := self._least_needed()) is not None:
                del self._waiting[spare]
            self._changed.notify()

    def get(self) -> Capture | None:
        """Waits for the oldest. None once it is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            return None if self._is_closed else self._waiting.pop(0)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()

    def _least_needed(self) -> int | None:
        """The place of a frame that must go, if one must."""
        filmed = [(n, c.picture) for n, c in enumerate(self._waiting) if type(c.picture) is Footage]
        if len(filmed) < 3:
            return None
        times = [footage.seconds for _, footage in filmed]
        if times[-1] - times[0] > MOST_SECONDS:
            return filmed[0][0]
        if sum(footage.frame.nbytes for _, footage in filmed) <= MOST_BYTES:
            return None
        return filmed[min(range(1, len(times) - 1), key=lambda n: times[n + 1] - times[n - 1])][0]
