"""A camera module behind the fake libcamera, and the real picamera2 loaded over both."""

import collections
import importlib
import os
import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np

from tests.firmware.fakes import libcamera
from tests.firmware.fakes.libcamera import ControlId, controls

MODES = {
    "ov5647": [(640, 480), (1296, 972), (1920, 1080), (2592, 1944)],
    "imx219": [(640, 480), (1640, 1232), (1920, 1080), (3280, 2464)],
    "imx708": [(1536, 864), (2304, 1296), (4608, 2592)],
}
EXPOSURE = ["ExposureTime", "AnalogueGain", "ColourGains", "AwbEnable", "FrameDurationLimits"]
FLICKER = ["AeFlickerMode", "AeFlickerPeriod"]
FOCUS = ["AfMode", "AfTrigger", "LensPosition"]
UNUSED = ("kms", "prctl", "piexif", "simplejpeg", "pidng", "pidng.camdefs", "pidng.core", "av")
"""What picamera2 imports for previews, files and video."""


def exposed(scene, gain):
    """Light adds up in linear terms, clips, and only then gets the gamma that a picture has."""
    linear = np.minimum(1, (np.arange(256) / 255) ** 2.2 * gain)
    return cv2.LUT(scene, np.round(255 * linear ** (1 / 2.2)).astype(np.uint8))


class Sensor(libcamera.Camera):
    """Films `scene` under `light`, and meters it until it is given an exposure."""

    def __init__(self, model="imx219", frame_seconds=0.002, usb=False):
        self.id = f"/base/{'usb' if usb else 'i2c'}/{model}"
        self.properties = {ControlId("Model"): model, ControlId("ColorFilterArrangement"): 0}
        offered = EXPOSURE + FLICKER + (FOCUS if model == "imx708" else [])
        self.controls = {
            ControlId(name): SimpleNamespace(min=0, max=1, default=0) for name in offered
        }
        self.scene = np.full((6, 8, 3), (30, 60, 120), np.uint8)
        self.light = 1.0
        self.finds_focus = True
        self.cabled = True
        self.acquired = False
        self.given = {}
        """The newest value of each control, by name."""
        self.given_at_start = {}
        self._modes = MODES[model]
        self._frame_seconds = frame_seconds
        self._requests = collections.deque()
        self._stopped = threading.Event()
        self._thread = None

    def acquire(self):
        if self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        formats = SimpleNamespace(
            pixel_formats=["SRGGB10_CSI2P"],
            sizes=lambda _: [libcamera.Size(*mode) for mode in self._modes],
        )
        return libcamera.CameraConfiguration(
            SimpleNamespace(stream=object(), formats=formats) for _ in roles
        )

    def configure(self, configuration):
        self.mode = configuration.sensor_config.output_size.to_tuple()
        self._main = configuration.at(0)

    def create_request(self, cookie):
        return libcamera.Request(cookie)

    def queue_request(self, request):
        self._requests.append(request)

    def start(self, given):
        self.given_at_start = {control.name: value for control, value in given.items()}
        self.given |= self.given_at_start
        self._frames = 0
        self._stopped.clear()
        self._thread = threading.Thread(target=self._film, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopped.set()
        self._thread.join()
        self._requests.clear()

    def _film(self):
        while not self._stopped.wait(self._frame_seconds):
            if self.cabled and self._requests:
                request = self._requests.popleft()
                self.given |= {control.name: value for control, value in request.controls.items()}
                self._frames += 1
                metadata = self._metadata()
                request.metadata = {ControlId(name): value for name, value in metadata.items()}
                gain = self.light * metadata["ExposureTime"] / 20_000
                self._paint(request.buffers[self._main.stream], gain)
                libcamera.CameraManager.complete(request)

    def _metadata(self):
        metered = round(20_000 / self.light) if self._frames > 8 else 1000
        metadata = {
            "ExposureTime": self.given.get("ExposureTime") or metered,
            "AnalogueGain": 2.0,
            "ColourGains": (1.5, 1.75),
        }
        if self.given.get("ExposureTimeMode") == 0:
            metadata["ExposureTime"] = metered
        if self.given.get("AfMode") == controls.AfModeEnum.Auto:
            states = controls.AfStateEnum
            ending = states.Focused if self.finds_focus else states.Failed
            done = self._frames > 25
            metadata["AfState"] = ending if done else states.Scanning
            metadata["LensPosition"] = 4.5 if done and self.finds_focus else 1.0
        return metadata

    def _paint(self, buffer, gain):
        """libcamera names a format from its last byte to its first."""
        scene = self.scene
        if buffer.painted and buffer.painted[0] is scene and buffer.painted[1] == gain:
            return
        width, height = self._main.size.to_tuple()
        picture = cv2.resize(exposed(scene, gain), (width, height))
        if self._main.pixel_format != "RGB888":
            picture = picture[:, :, ::-1]
        rows = np.full((height, self._main.stride), 0xEE, np.uint8)
        rows[:, : width * 3] = picture.reshape(height, -1)
        os.pwrite(buffer.planes[0].fd, rows.data, 0)
        buffer.painted = (scene, gain)


def load_picamera2(patch):
    """Fails without the package: pip install --no-deps picamera2 videodev2"""
    patch.setitem(sys.modules, "libcamera", libcamera)
    for name in UNUSED:
        patch.setitem(sys.modules, name, MagicMock())
    module = importlib.import_module("picamera2.picamera2")

    class MemoryAllocator(sys.modules["picamera2.allocators"].Allocator):
        _buffers = ()

        def allocate(self, configuration, use_case):
            self.close()
            self._buffers = {
                each.stream: [
                    libcamera.FrameBuffer(each.frame_size) for _ in range(each.buffer_count)
                ]
                for each in configuration
            }

        def buffers(self, stream):
            return self._buffers[stream]

        def close(self):
            for stream in self._buffers:
                for buffer in self._buffers[stream]:
                    os.close(buffer.planes[0].fd)
            self._buffers = ()

        __del__ = close

    patch.setattr(module, "DmaAllocator", MemoryAllocator)
