"""A phone as the camera: its page posts frames, and they wait here for the feed."""

import contextlib
import hashlib
import queue
import threading
from collections import deque
from time import monotonic

from companion.kit.language import say
from firmware.camera.photos import refusing_bad_photos
from firmware.camera.sources import SHORT_PAUSE, Demand, Footage, Source
from firmware.camera.status import Kind
from firmware.parts import PartFault
from vision.photos import decode_frame
from web.camera import TooFast

SILENCE = 3.0
"""Seconds without a frame after which the phone has gone."""
LONG_SIDE = 1280
MOST_A_SECOND = 20
QUICK_MS, SLOW_MS = 66, 250
"""How often the phone is asked to send: while a throw is wanted or somebody looks, and else."""
MOST_WAITING = 8


def digest_of(ticket: str) -> str:
    return hashlib.sha256(ticket.encode(errors="replace")).hexdigest()


class PhoneSource(Source):
    kind: Kind = "phone"
    is_moving_picture = is_live = True

    def __init__(self, digest: str) -> None:
        self.name = say("A phone")
        self.digest = digest
        """Of the ticket that tells this phone's frames from another's."""
        self._waiting: queue.Queue[Footage] = queue.Queue(MOST_WAITING)
        self._arrivals: deque[float] = deque(maxlen=MOST_A_SECOND)
        self._heard_at = monotonic()
        self._last_seconds = -1.0
        self._interval_ms = QUICK_MS
        self._lock = threading.Lock()

    @property
    def has_gone(self) -> bool:
        return monotonic() - self._heard_at > SILENCE

    def receive(self, seconds: float, jpeg: bytes) -> int:
        """`seconds` is the phone's own clock. Returns the milliseconds to the next frame."""
        with self._lock:
            now = monotonic()
            if len(self._arrivals) == MOST_A_SECOND and now - self._arrivals[0] < 1:
                raise TooFast(
                    say("That is over {most} frames a second. Send fewer.", most=MOST_A_SECOND)
                )
            self._arrivals.append(now)
            if seconds <= self._last_seconds:
                return self._interval_ms  # The Wi-Fi held it up, and a later one has come.
            with refusing_bad_photos():
                frame = decode_frame(jpeg, LONG_SIDE)
            self._heard_at, self._last_seconds = now, seconds
            if self._waiting.full():
                with contextlib.suppress(queue.Empty):
                    self._waiting.get_nowait()  # The newest frames win.
            self._waiting.put(Footage(seconds, frame))
        return self._interval_ms

    def take(self, demand: Demand) -> Footage | None:
        self._interval_ms = QUICK_MS if demand.sides or demand.is_watched else SLOW_MS
        try:
            return self._waiting.get(timeout=SHORT_PAUSE)
        except queue.Empty:
            if self.has_gone:
                raise PartFault(
                    say(
                        "The phone that is the camera has gone to sleep or left. "
                        "Wake it, or choose another camera on the camera page."
                    )
                ) from None
            return None

    def pause(self, demand: Demand) -> float:
        return 0
