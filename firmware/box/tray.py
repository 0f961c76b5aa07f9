"""What the screens read from the status that the camera publishes."""

import msgspec

from companion.play.view import View
from firmware.camera.status import SeenDie, TrayStatus

__all__ = ["SeenDie", "TrayStatus", "has_camera", "tray_in", "tray_question"]


def tray_in(view: View) -> TrayStatus | None:
    """None with no camera, or one that has failed."""
    status = view.status.get("tray")
    return msgspec.convert(status, TrayStatus) if status and "camera" not in view.faults else None


def has_camera(tray: TrayStatus | None) -> bool:
    return tray is not None and tray.source != "none"


def tray_question(tray: TrayStatus) -> str:
    """What the table should do about the dice, when that is more than to throw."""
    return tray.text
