"""What the screens read from the status that the camera publishes."""

import msgspec

from companion.play.view import View
from firmware.camera.status import SeenDie, TrayStatus

__all__ = ["SeenDie", "TrayStatus", "tray_in"]


def tray_in(view: View) -> TrayStatus | None:
    """None with no camera, or one that has failed."""
    status = view.status.get("tray")
    return msgspec.convert(status, TrayStatus) if status and "camera" not in view.faults else None
