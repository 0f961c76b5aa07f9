"""What the camera page and the box's checks are shown of the tray."""

import copy
import time
from dataclasses import asdict

import msgspec

from firmware.camera.controller import TrayController
from firmware.camera.keeping import MOST_CORRECTED, jpeg
from firmware.camera.status import Sight
from firmware.camera.texts import advice_text
from vision.advice import advice
from vision.dice import Die, Frame
from vision.memory import Memory
from vision.watching.unread import UNREAD

WATCHED_FOR = 3.0
"""Seconds for which one look keeps the frames coming."""


class Viewer:
    def __init__(self, controller: TrayController) -> None:
        self._controller = controller
        self._encoded: tuple[Frame | None, bytes] = (None, b"")

    def picture(self) -> bytes | None:
        """The newest frame as a JPEG."""
        self._controller.watched_until = time.monotonic() + WATCHED_FOR
        frame, encoded = self._controller.frame, self._encoded
        if frame is not None and frame is not encoded[0]:
            encoded = self._encoded = frame, jpeg(frame, quality=75)
        return None if frame is None else encoded[1]

    def try_out(self) -> Sight:
        """What lies in the tray. For a few seconds after each call, no throw answers a roll."""
        controller = self._controller
        controller.tried_until = time.monotonic() + WATCHED_FOR
        with controller.lock:
            frame, memory = controller.frame, copy.deepcopy(controller.tray.memory)
            dice = [] if controller.tray.is_moving else _with_faces(controller.tray.lying)
        return Sight(frame is not None, tuple(dice), _advice(frame, memory, dice))

    def report(self) -> dict[str, object]:
        """What the camera page shows of the tray, beside the picture."""
        controller = self._controller
        with controller.lock:
            frame, tray, status = controller.frame, controller.tray, controller.status()
            memory, dice, is_moving = copy.deepcopy(tray.memory), tray.lying, tray.is_moving
        return {
            "tray": msgspec.to_builtins(status),
            "name": controller.source.name,
            "fault": controller.table.view.faults.get("camera"),
            "size": None if frame is None else frame.shape[1::-1],
            "moving": is_moving,
            "dice": [] if is_moving or frame is None else [asdict(die) for die in dice],
            "advice": _advice(frame, memory, _with_faces(dice)),
            "area": asdict(memory.area if frame is None else memory.area_in(frame)),
            "colours": {usual: seen.colour for usual, seen in memory.colours.of.items()},
            "corrected": controller.keeper.corrected.names(),
            "most_corrected": MOST_CORRECTED,
        }


def _with_faces(dice: tuple[Die, ...]) -> list[Die]:
    return [die for die in dice if die.face != UNREAD]


def _advice(frame: Frame | None, memory: Memory, dice: list[Die]) -> list[str]:
    if frame is None:
        return []
    return [advice_text(each) for each in advice(*memory.area_in(frame).around(frame, dice))]
