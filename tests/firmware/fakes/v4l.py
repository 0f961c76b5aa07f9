"""Webcams as OpenCV's V4L2 backend shows them: numbered as they come, with four frames queued."""

import collections
import threading
import time
from pathlib import Path

import cv2
import numpy as np


class UsbCamera:
    def __init__(self, shade, frame_seconds):
        self.scene = np.full((6, 8, 3), shade, np.uint8)
        self.frame_seconds = frame_seconds
        self.busy = False
        self.flowing = threading.Event()
        """Cleared, it silently stops."""
        self.flowing.set()
        self.plugged = True
        self.broken_jpegs = 0
        self.grabbed = self.decoded = 0
        self.size = (640, 480)
        self.formats = ["MJPG", "YUYV"]
        self.format = "YUYV"


class Usb:
    def __init__(self, devices):
        self.by_id = devices / "v4l" / "by-id"
        self._devices = devices
        self._cameras = {}

    def plug(self, name, number, shade=100, frame_seconds=0.002):
        self.by_id.mkdir(parents=True, exist_ok=True)
        for index in (0, 1):  # the second node carries no pictures
            node = self._devices / f"video{number + index}"
            node.touch()
            (self.by_id / f"usb-{name}-video-index{index}").symlink_to(node)
        camera = self._cameras[f"video{number}"] = UsbCamera(shade, frame_seconds)
        return camera

    def unplug(self, name):
        for link in self.by_id.glob(f"usb-{name}-*"):
            if camera := self._cameras.pop(link.resolve().name, None):
                camera.plugged = False
            link.resolve().unlink()
            link.unlink()

    def open(self, path, backend):
        assert backend == cv2.CAP_V4L2
        return Capture(self._cameras.get(Path(path).resolve().name))


class Capture:
    def __init__(self, camera):
        self._camera = None if camera is None or camera.busy else camera
        if self._camera:
            camera.busy = True
            self._queued = collections.deque([camera.scene] * 4)

    def isOpened(self):  # noqa: N802
        return self._camera is not None

    def set(self, key, value):
        camera = self._camera
        if key == cv2.CAP_PROP_FOURCC:
            # OpenCV meets a format that is not offered by choosing another, and says nothing.
            wanted = value.to_bytes(4, "little").decode()
            camera.format = wanted if wanted in camera.formats else camera.formats[0]
        elif key == cv2.CAP_PROP_FRAME_WIDTH and camera.format == "MJPG":
            camera.size = (value, camera.size[1])
        elif key == cv2.CAP_PROP_FRAME_HEIGHT and camera.format == "MJPG":
            camera.size = (camera.size[0], value)

    def get(self, key):
        assert key == cv2.CAP_PROP_FOURCC
        return float(cv2.VideoWriter.fourcc(*self._camera.format))

    def grab(self):
        time.sleep(self._camera.frame_seconds)
        self._queued.append(self._camera.scene)
        self._grabbed = self._queued.popleft()
        self._camera.grabbed += 1
        return self._camera.flowing.wait(0.3) and self._camera.plugged

    def retrieve(self):
        if self._camera.broken_jpegs:
            self._camera.broken_jpegs -= 1
            return False, None
        self._camera.decoded += 1
        frame = cv2.resize(self._grabbed, self._camera.size)
        return True, frame.reshape(1, -1) if self._camera.format == "BGR3" else frame

    def release(self):
        if self._camera:
            self._camera.busy = False
