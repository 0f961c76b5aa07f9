"""A live camera that is found again whenever it is lost."""

import re
import threading
import time
from collections.abc import Callable

from firmware.drivers.feed import Feed, NoCamera
from firmware.drivers.picamera import PiCamera
from firmware.drivers.webcam import Webcam, WebcamFinder
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from vision.dice import Frame

RETRY = 2.0


def is_live(source: str) -> bool:
    """Whether `source` names a camera, and not a video, a folder or nothing."""
    return re.fullmatch(r"auto|picamera|usb:\d+|/dev/.+", source) is not None


class LiveCamera:
    """The `Camera` for any source that `is_live`. It touches no device until the first `read`.

    While there is no camera, `read` paces its own attempts. One thread reads; any may close.
    """

    def __init__(self, settings: CameraSettings) -> None:
        self.name = ""
        """The make of the camera that last worked."""
        self._settings = settings
        self._webcams = WebcamFinder(settings.source)
        self._feed: Feed | None = None
        self._retry_at = 0.0
        self._reading = threading.Lock()
        self._closed = threading.Event()

    def read(self) -> tuple[float, Frame]:
        with self._reading:
            if self._closed.wait(max(0.0, self._retry_at - time.monotonic())):
                raise PartFault("The camera is closed.")
            try:
                if self._feed is None:
                    self._feed = self._find()
                    self.name = self._feed.name
                return self._feed.read()
            except PartFault:
                self._drop()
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
        if self._settings.source == "picamera":
            return self._pi_camera()
        if self._settings.source != "auto":
            return self._webcam()
        return _first_of(self._pi_camera, self._webcam)

    def _pi_camera(self) -> Feed:
        return PiCamera(self._settings)

    def _webcam(self) -> Feed:
        return Webcam(self._webcams.find(), self._settings)


def _first_of(*openers: Callable[[], Feed]) -> Feed:
    """A camera that is there and failing says more than one that was never fitted."""
    failing: PartFault | None = None
    for opener in openers:
        try:
            return opener()
        except NoCamera:
            continue
        except PartFault as fault:
            failing = failing or fault
    raise failing or NoCamera(
        "No camera found. Plug in a webcam, or check the Pi camera's ribbon with the power off."
    )
