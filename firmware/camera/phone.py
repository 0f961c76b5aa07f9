"""A phone as the camera: its page posts frames, and they wait here for the feed."""

import hmac
import queue
import secrets
import threading
from collections import deque
from time import monotonic

from companion.kit.errors import Refused
from firmware.camera.sources import SHORT_PAUSE, Demand, Footage, Source
from firmware.camera.status import Kind
from firmware.parts import PartFault
from vision.photos import PhotoError, decode_frame
from web.camera import TooFast

SILENCE = 3.0
"""Seconds without a frame after which the phone has gone."""
LONG_SIDE = 1280
MOST_A_SECOND = 20
QUICK_MS, SLOW_MS = 66, 250
"""How often the phone is asked to send: while a throw is wanted or somebody looks, and else."""
MOST_WAITING = 8
GONE = "The phone that is the camera has gone to sleep or left. Wake it, or enter throws by hand."


class PhoneSource(Source):
    kind: Kind = "phone"
    name = "A phone"
    is_moving_picture = True

    def __init__(self) -> None:
        self.ticket = secrets.token_urlsafe(12)
        """Tells this phone's frames from another's."""
        self._waiting: queue.Queue[Footage] = queue.Queue(MOST_WAITING)
        self._arrivals: deque[float] = deque(maxlen=MOST_A_SECOND)
        self._heard_at = monotonic()
        self._last_seconds = -1.0
        self._interval_ms = QUICK_MS
        self._lock = threading.Lock()

    @property
    def has_gone(self) -> bool:
        return monotonic() - self._heard_at > SILENCE

    def is_held_by(self, ticket: str) -> bool:
        return hmac.compare_digest(ticket.encode(), self.ticket.encode())

    def receive(self, seconds: float, jpeg: bytes) -> int:
        """`seconds` is the phone's own clock. Returns the milliseconds to the next frame."""
        with self._lock:
            now = monotonic()
            if len(self._arrivals) == MOST_A_SECOND and now - self._arrivals[0] < 1:
                raise TooFast(f"That is over {MOST_A_SECOND} frames a second. Send fewer.")
            self._arrivals.append(now)
            if seconds <= self._last_seconds:
                return self._interval_ms  # The Wi-Fi held it up, and a later one has come.
            try:
                frame = decode_frame(jpeg, LONG_SIDE)
            except PhotoError as error:
                raise Refused(str(error)) from None
            self._heard_at, self._last_seconds = now, seconds
            if not self._waiting.full():  # A slow box drops frames, as it does a camera's.
                self._waiting.put(Footage(seconds, frame))
        return self._interval_ms

    def take(self, demand: Demand) -> Footage | None:
        self._interval_ms = QUICK_MS if demand.sides or demand.is_watched else SLOW_MS
        try:
            return self._waiting.get(timeout=SHORT_PAUSE)
        except queue.Empty:
            if self.has_gone:
                raise PartFault(GONE) from None
            return None

    def pause(self, demand: Demand) -> float:
        return 0
