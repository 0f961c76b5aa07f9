"""What the screens read from the status that the camera publishes."""

import msgspec

from companion.play.view import View
from firmware.box.layout import UNREAD, Hands, can_picture
from firmware.camera.status import TrayStatus

__all__ = ["LATE_DIE", "WAITING", "TrayStatus", "has_camera", "kept", "tray_in", "tray_question"]

LATE_DIE, WAITING = "late-die", "waits-for-next"
"""Reasons that are not about the throw that is asked for."""


def tray_in(view: View) -> TrayStatus | None:
    """None with no camera, or one that has failed, unless a photo stands in for it."""
    if not (status := view.status.get("tray")):
        return None
    tray = msgspec.convert(status, TrayStatus)
    return tray if tray.photo or "camera" not in view.faults else None


def has_camera(tray: TrayStatus | None) -> bool:
    return tray is not None and tray.source != "none"


def tray_question(tray: TrayStatus) -> str:
    """What the table should do about its throw, when that is more than to throw."""
    return "" if tray.reason in (LATE_DIE, WAITING) else tray.text


def kept(tray: TrayStatus) -> Hands:
    """The throw so far, to picture."""
    hands = tuple(tuple(UNREAD if die.symbol else die.face for die in dice) for dice in tray.dice)
    return hands if tray.kept and can_picture(hands) else ()
