"""A Raspberry Pi camera module, with its whole view and nothing left on automatic."""

import logging
import os
import time
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from companion.kit.language import marked, say, translated
from firmware.drivers.feed import NoCamera
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from vision.dice import Frame

FRAME_MICROSECONDS = 66_667
WAIT = 2.0
FIRST_WAIT = 5.0
SETTLING_FRAMES = 15
FOCUSING_FRAMES = 60
USUAL_FOCUS_CM = 30
"""An empty tray may give autofocus nothing to find."""
RELIGHT_AFTER = 5.0
"""The exposure is set again once the light has been unlike what was metered for this long."""
RELIGHT_RATIO = 2.5
RELIGHT_CLIPPED = 0.25
"""More of the picture than a hand and the dice cover."""
GAMMA = 2.2

DEVICES = Path("/dev")
VIDEO_NODES = Path("/sys/class/video4linux")
PROCESSORS = ("bcm2835-isp", "pispbe")
"""The image processors of the Pi 4 and earlier, and of the Pi 5."""

_NOT_FOUND = marked("No Pi camera found. Power off and check its ribbon at both ends.")
_LOCKED = ("ExposureTime", "AnalogueGain", "ColourGains")

log = logging.getLogger(__name__)


class Light(NamedTuple):
    level: float
    """The picture's mean in linear light, from 0 to 1: libcamera's gamma is undone."""
    clipped: float
    """The share of the picture that is as bright as it can be."""

    @classmethod
    def of(cls, frame: Frame) -> Self:
        samples = frame[::32, ::32] / 255
        return cls(float(np.mean(samples**GAMMA)) + 1e-3, float(np.mean(samples > 0.98)))

    def is_like(self, metered: "Light") -> bool:
        """A pale tray clips long before its level can rise by the ratio."""
        is_dazzled = self.clipped - metered.clipped > RELIGHT_CLIPPED
        return 1 / RELIGHT_RATIO < self.level / metered.level < RELIGHT_RATIO and not is_dazzled


class PiCamera:
    def __init__(self, settings: CameraSettings) -> None:
        self._settings = settings
        _check_processor()
        self._libcamera, picamera2 = _libraries()
        self._metered: Light | None = None
        self._lit_well_at = 0.0
        try:
            number, self.name = self._find(picamera2.Picamera2.global_camera_info())
            self._camera = picamera2.Picamera2(number)
        except (RuntimeError, IndexError, OSError) as error:
            raise PartFault(
                say(
                    "The Pi camera is busy or barred ({cause}). Stop any other program that uses "
                    "it, and check that this user is in the video group.",
                    cause=error,
                )
            ) from error

    def read(self) -> tuple[float, Frame]:
        try:
            if self._metered is None:
                self._start()
            frame: Frame = self._camera.capture_array("main", wait=WAIT)
        except (TimeoutError, CancelledError):
            raise PartFault(
                say("The Pi camera stopped sending pictures. Power off and reseat its ribbon.")
            ) from None
        except (RuntimeError, OSError) as error:
            raise PartFault(
                say("The Pi camera failed ({cause}). Restart the box.", cause=error)
            ) from error
        now = time.monotonic()
        self._watch_light(frame, now)
        return now, frame

    def interrupt(self) -> None:
        self._camera.cancel_all_and_flush()

    def close(self) -> None:
        # A capture that timed out is still queued, and stopping would wait behind it for ever.
        self._camera.cancel_all_and_flush()
        try:
            self._camera.close()
        except (RuntimeError, OSError) as error:
            log.warning("The Pi camera did not close: %s", error)

    def _find(self, cameras: list[dict[str, Any]]) -> tuple[int, str]:
        for number, camera in enumerate(cameras):
            if "/usb" not in camera["Id"]:
                # Each Picamera2 that fails to open leaks a pipe, so ask libcamera first.
                device = self._libcamera.CameraManager.singleton().cameras[camera["Num"]]
                device.acquire()
                device.release()
                return number, f"Pi camera {camera.get('Model', '')}".strip()
        raise NoCamera(translated(_NOT_FOUND))

    def _start(self) -> None:
        camera = self._camera
        camera.stop()
        # Half the sensor's size is the binned mode that sees everything. Smaller ones may crop.
        full_width, full_height = camera.sensor_resolution
        mode = (full_width // 2, full_height // 2)
        width = min(self._settings.width, mode[0]) // 2 * 2
        height = round(width * full_height / full_width / 2) * 2
        camera.configure(
            camera.create_preview_configuration(
                {"format": "RGB888", "size": (width, height)},  # its bytes are blue, green, red
                raw=None,
                sensor={"output_size": mode},
                buffer_count=3,
                queue=False,
            )
        )
        self._set(self._metering())
        camera.start()
        self._set(self._locks(self._settle()))
        for _ in range(4):  # controls take effect a few frames after they are set
            camera.capture_metadata(wait=WAIT)

    def _metering(self) -> dict[str, object]:
        controls = self._libcamera.controls
        wanted: dict[str, object] = {
            "FrameDurationLimits": (FRAME_MICROSECONDS, FRAME_MICROSECONDS),
            "ExposureTime": 0,  # zero hands a locked control back to the camera
            "AnalogueGain": 0.0,
            "AwbEnable": True,
            "AeFlickerMode": controls.AeFlickerModeEnum.Manual,
            "AeFlickerPeriod": 1_000_000 // (2 * self._settings.mains_hz),
        }
        if self._autofocuses():
            wanted["AfMode"] = controls.AfModeEnum.Auto
            wanted["AfTrigger"] = controls.AfTriggerEnum.Start
        return wanted

    def _autofocuses(self) -> bool:
        return "AfMode" in self._camera.camera_controls and not self._settings.focus_cm

    def _settle(self) -> dict[str, Any]:
        states = self._libcamera.controls.AfStateEnum
        metadata: dict[str, Any] = self._camera.capture_metadata(wait=FIRST_WAIT)
        for seen in range(FOCUSING_FRAMES):
            if seen >= SETTLING_FRAMES and metadata.get("AfState") != states.Scanning:
                break
            metadata = self._camera.capture_metadata(wait=WAIT)
        return metadata

    def _locks(self, settled: dict[str, Any]) -> dict[str, object]:
        controls = self._libcamera.controls
        locks = {name: settled[name] for name in _LOCKED if name in settled}
        focused = self._autofocuses() and settled.get("AfState") == controls.AfStateEnum.Focused
        dioptres = 100 / (self._settings.focus_cm or USUAL_FOCUS_CM)
        return locks | {
            "AwbEnable": False,
            "AfMode": controls.AfModeEnum.Manual,
            "LensPosition": settled["LensPosition"] if focused else dioptres,
        }

    def _set(self, wanted: dict[str, object]) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: wanted[name] for name in wanted if name in offered})

    def _watch_light(self, frame: Frame, now: float) -> None:
        """A box plugged in before the lamp was switched on must not stay dazzled all night."""
        light = Light.of(frame)
        self._metered = self._metered or light
        if light.is_like(self._metered):
            self._lit_well_at = now
        elif now - self._lit_well_at > RELIGHT_AFTER:
            self._metered = None


def _check_processor() -> None:
    """picamera2 decides which Pi this is once, on import, by opening each video device.

    Early in a boot they may be missing or still root's. It would then take a Pi 5 for a Pi 4.
    """
    try:
        nodes = {node: (node / "name").read_text() for node in VIDEO_NODES.glob("video*")}
    except OSError:  # a webcam was unplugged meanwhile
        nodes = {}
    if not any(name.startswith(PROCESSORS) for name in nodes.values()):
        raise NoCamera(translated(_NOT_FOUND))
    if not all(os.access(DEVICES / node.name, os.R_OK | os.W_OK) for node in nodes):
        raise PartFault(say("The Pi camera may not be opened. Add this user to the video group."))


def _libraries() -> tuple[Any, Any]:
    try:
        import libcamera
        import picamera2
    except ImportError:
        raise NoCamera(
            say("picamera2 is missing. Run: sudo apt install python3-picamera2")
        ) from None
    except ValueError as error:  # "numpy.dtype size changed"
        raise PartFault(
            say(
                "picamera2 needs the system's numpy ({cause}). Run the installer again.",
                cause=error,
            )
        ) from error
    return libcamera, picamera2
