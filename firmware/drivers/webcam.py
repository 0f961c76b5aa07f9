"""A webcam. On Linux it is known by the name that it keeps through replugging and reboots."""

import os
import queue
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import cv2

from companion.kit.language import marked, say, translated
from firmware import main_thread
from firmware.drivers.feed import NoCamera
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from vision.dice import Frame

SYSTEM: str = sys.platform
BY_ID = Path("/dev/v4l/by-id")
WAIT = 2.0
FIRST_WAIT = 5.0
FRAMES_A_SECOND = 15
SIZES = ((640, 480), (1280, 720), (1920, 1080))
"""The sizes that nearly every webcam offers."""

_BARRED = {
    "win32": marked(
        "The webcam is busy or barred. Stop any other program that uses it, "
        "and let desktop apps use the camera in Settings, Privacy, Camera."
    ),
    "darwin": marked(
        "The webcam is busy or barred. Stop any other program that uses it, "
        "and let the terminal use the camera in System Settings, Privacy & Security, Camera."
    ),
    "linux": marked(
        "The webcam is busy or barred. Stop any other program that uses it, "
        "and check that this user is in the video group."
    ),
}


@dataclass(frozen=True)
class FoundWebcam:
    source: str
    """What `camera.source` takes to open it."""
    name: str


def list_webcams() -> list[FoundWebcam]:
    """In the order that `usb:N` counts them. It opens none, so it disturbs none that is in use."""
    if SYSTEM == "linux":
        paths = sorted(BY_ID.glob("*-video-index0"))
        return [FoundWebcam(str(path), _plain_name(path)) for path in paths]
    from cv2_enumerate_cameras import enumerate_cameras, supported_backends

    # The first backend is the one with which OpenCV opens a bare number.
    cameras = main_thread.call(lambda: enumerate_cameras(supported_backends[0]))
    return [FoundWebcam(f"usb:{camera.index}", camera.name) for camera in cameras]


def _plain_name(path: Path) -> str:
    return path.name.removeprefix("usb-").removesuffix("-video-index0").replace("_", " ")


class WebcamFinder:
    """`usb:N` is the Nth webcam, from 0. On Linux, once seen, it means that same webcam."""

    def __init__(self, source: str) -> None:
        self._number = int(source.removeprefix("usb:")) if source.startswith("usb:") else 0
        self._path = Path(source) if source.startswith("/") else None
        self._any = source == "auto"
        self._others: set[str] = set()

    def pass_over_the_others(self) -> None:
        """The tray's camera is lost. Webcams that were plugged in beside it look elsewhere."""
        if self._any and SYSTEM == "linux":
            self._others = {webcam.source for webcam in list_webcams()} - {str(self._path)}

    def find(self) -> Path | int:
        if self._path is None or (self._any and not self._path.exists()):
            webcams = [each for each in list_webcams() if each.source not in self._others]
            if self._number >= len(webcams):
                raise NoCamera(
                    say(
                        "There is no webcam usb:{number}; {found} found, counted "
                        "from usb:0. Plug it in, or choose another.",
                        number=self._number,
                        found=len(webcams),
                    )
                )
            if SYSTEM != "linux":
                return self._number
            self._path = Path(webcams[self._number].source)
        if not self._path.exists():
            raise NoCamera(
                say(
                    "The webcam {name} is unplugged. Plug it in again.",
                    name=_plain_name(self._path),
                )
            )
        return self._path


class Webcam:
    """OpenCV queues old frames, so a thread grabs them all and decodes only those asked for."""

    def __init__(self, device: Path | int, settings: CameraSettings) -> None:
        self.name = f"webcam {_plain_name(Path(str(device)))}"
        self._capture = main_thread.call(lambda: _open(device, settings.width))
        self._frames: queue.SimpleQueue[tuple[float, Frame] | None] = queue.SimpleQueue()
        self._wanted = threading.Event()
        self._ended = threading.Event()
        self._patience = FIRST_WAIT
        self._thread = threading.Thread(target=self._run, name="webcam", daemon=True)
        self._thread.start()

    def read(self) -> tuple[float, Frame]:
        self._wanted.set()
        try:
            picture = self._frames.get(timeout=self._patience)
        except queue.Empty:
            picture = None
        if picture is None:
            raise PartFault(
                say(
                    "The webcam sends no pictures. Plug it in again, "
                    "and stop any other program that uses it."
                )
            )
        self._patience = WAIT
        return picture

    def interrupt(self) -> None:
        self._ended.set()
        self._frames.put(None)

    def close(self) -> None:
        self.interrupt()
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        try:
            self._capture.grab()  # a webcam that is slow to start may miss this one
            while not self._ended.is_set() and self._capture.grab():
                if self._wanted.is_set():
                    self._decode(time.monotonic())
        except cv2.error:
            pass  # the reader reports the silence
        finally:
            self._capture.release()
            self._frames.put(None)

    def _decode(self, now: float) -> None:
        """Webcams send the odd broken JPEG. The next frame then serves."""
        decoded, frame = self._capture.retrieve()
        if decoded and frame.ndim == 3 and frame.shape[2] == 3:
            self._wanted.clear()
            self._frames.put((now, cast(Frame, frame)))


def _open(device: Path | int, width: int) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
    if isinstance(device, int):
        capture = cv2.VideoCapture(device)
    else:
        capture = cv2.VideoCapture(str(device), cv2.CAP_V4L2)
    if not capture.isOpened():
        capture.release()
        raise PartFault(translated(_BARRED.get(SYSTEM, _BARRED["linux"])))
    width, height = min(SIZES, key=lambda size: abs(size[0] - width))
    # The format goes first: uncompressed, most webcams offer large sizes only at a crawl.
    compressed = cv2.VideoWriter.fourcc(*"MJPG")
    capture.set(cv2.CAP_PROP_FOURCC, compressed)
    if SYSTEM == "linux" and capture.get(cv2.CAP_PROP_FOURCC) != compressed:
        # OpenCV would choose BGR3 where it is offered, and give each frame as one flat row.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"YUYV"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
    capture.set(cv2.CAP_PROP_FPS, FRAMES_A_SECOND)
    return capture
