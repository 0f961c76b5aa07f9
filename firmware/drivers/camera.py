"""A live camera that is found again whenever it is lost."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable

from companion.kit.language import say
from firmware.drivers.feed import Feed, NoCamera
from firmware.drivers.picamera import PiCamera
from firmware.drivers.webcam import Webcam, WebcamFinder
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from vision.dice import Frame

RETRY = 2.0


def is_live(source: str) -> bool:
    """Whether `source` names a camera, and not a video, a folder or nothing."""
    return re.fullmatch(r"auto|picamera|usb:\d+|/dev/(?!shm/).+", source) is not None


class LiveCamera:
    """The `Camera` for any source that `is_live`. It touches no device until the first `read`.

    While there is no camera, `read` paces its own attempts. One thread reads; any may close.
    """

    def __init__(self, settings: CameraSettings) -> None:
        self.name = ""
        """The make of the camera that last worked."""
        self._makes: deque[Callable[[], Feed]] = deque()
        if settings.source in ("auto", "picamera"):
            self._makes.append(lambda: PiCamera(settings))
        self._webcams = WebcamFinder(settings.source)
        if settings.source != "picamera":
            self._makes.append(lambda: Webcam(self._webcams.find(), settings))
        self._feed: Feed | None = None
        self._has_worked = False
        self._retry_at = 0.0
        self._reading = threading.Lock()
        self._closed = threading.Event()

    def read(self) -> tuple[float, Frame]:
        with self._reading:
            if self._closed.wait(max(0.0, self._retry_at - time.monotonic())):
                raise PartFault(say("The camera is closed."))
            try:
                if self._feed is None:
                    self._feed = self._find()
                    self.name = self._feed.name
                picture = self._feed.read()
                self._has_worked = True
                return picture
            except PartFault:
                self._drop()
                if self._has_worked:
                    self._webcams.pass_over_the_others()
                self._has_worked = False
                self._retry_at = time.monotonic() + RETRY
                raise

    def close(self) -> None:
        self._closed.set()
        while not self._reading.acquire(timeout=0.02):
            if feed := self._feed:
                feed.interrupt()
        try:
            self._drop()
        finally:
            self._reading.release()

    def _drop(self) -> None:
        feed, self._feed = self._feed, None
        if feed:
            feed.close()

    def _find(self) -> Feed:
        """A camera that is there and failing says more than one that was never fitted."""
        faults: list[PartFault] = []
        for _ in range(len(self._makes)):
            # The make that is tried goes last, so one that opens and then fails hides no other.
            self._makes.rotate(-1)
            try:
                return self._makes[-1]()
            except PartFault as fault:
                faults.append(fault)
        failing = [fault for fault in faults if not isinstance(fault, NoCamera)]
        if failing or len(faults) == 1:
            raise (failing or faults)[0]
        raise NoCamera(
            say(
                "No camera found. Plug in a webcam, or check the Pi camera's ribbon "
                "with the power off."
            )
        )
