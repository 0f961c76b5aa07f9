"""A Raspberry Pi with everything wired, faked below the real gpiozero, luma and picamera2."""

import contextlib
import importlib
import sys
import time
import warnings

import cv2
import smbus2

from firmware import parts
from firmware.drivers import picamera, pins, webcam
from tests.firmware.fakes import libcamera
from tests.firmware.fakes.i2c import Oled
from tests.firmware.fakes.lgpio import Lgpio
from tests.firmware.fakes.sensor import Sensor, load_picamera2
from tests.firmware.fakes.v4l import Usb

PI_5 = 0xC04170
CHIPS = {0: "gpio-brcmstb@107d508500", 2: "gpio-brcmstb@107d517c00", 13: "pinctrl-rp1"}


class FakePi:
    """`patch` is a pytest MonkeyPatch, or anything with its `setattr` and `setitem`."""

    def __init__(self, folder, patch):
        self._patch = patch
        self.devices = folder / "dev"
        self.devices.mkdir(exist_ok=True)
        (folder / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
        patch.setattr(parts, "PI_MODEL", folder / "model")

        for number in CHIPS:
            (self.devices / f"gpiochip{number}").touch()
        self.gpio = Lgpio(dict(CHIPS))
        patch.setitem(sys.modules, "lgpio", self.gpio)
        patch.setattr(importlib.import_module("gpiozero.pins.lgpio"), "lgpio", self.gpio)
        patch.setattr(sys.modules["gpiozero.pins.local"], "get_pi_revision", lambda: PI_5)
        patch.setattr(pins, "DEVICES", self.devices)

        self.oled = Oled()
        patch.setattr(smbus2, "SMBus", lambda port: self.oled.open_bus(port))

        self.usb = Usb(self.devices)
        patch.setattr(webcam, "BY_ID", self.usb.by_id)
        patch.setattr(cv2, "VideoCapture", self.usb.open)

        self.processor = folder / "video4linux" / "video20" / "name"
        self.processor.parent.mkdir(parents=True, exist_ok=True)
        self.processor.write_text("pispbe-input\n")
        (self.devices / "video20").touch()
        patch.setattr(picamera, "DEVICES", self.devices)
        patch.setattr(picamera, "VIDEO_NODES", folder / "video4linux")
        load_picamera2(patch)
        patch.setattr(libcamera.CameraManager, "cameras", [])

    def fit_camera(self, *arguments, **options):
        sensor = Sensor(*arguments, **options)
        libcamera.CameraManager.cameras.append(sensor)
        return sensor


@contextlib.contextmanager
def fake_pi(folder, patch):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "setDaemon", DeprecationWarning)  # inside picamera2
        pi = FakePi(folder, patch)
        yield pi
        pi.gpio.end()


def eventually(check, seconds=10):
    """Wait for another thread or process to make `check` true, and return what it gives."""
    deadline, pause = time.monotonic() + seconds, 0.002
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(0.05, pause * 1.5))
    return result
