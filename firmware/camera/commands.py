"""What people ask of the tray. Whatever cannot be done raises Refused."""

import hashlib
import time
from typing import IO

from companion.kit.errors import Refused
from companion.kit.language import say
from firmware.camera.controller import TrayController
from firmware.camera.photos import refusing_bad_photos
from firmware.camera.texts import reason_text
from vision.memory import SMALLEST_AREA, Area
from vision.photos import decode_photo
from vision.tray import State

HELD_FOR = 5.0


class Commands:
    def __init__(self, controller: TrayController) -> None:
        self._controller = controller

    def use_lying(self, revision: int, again: bool) -> None:
        """OK: take the dice that lie there. They may be all of the throw, or one side's."""
        controller = self._controller
        with controller.lock:
            controller.arm_for(revision)
            tray, throw = controller.tray, controller.waiting
            if not throw and controller.frame is None and not tray.shows_photo:
                raise Refused(say("The camera sees no tray. Enter the throw by hand."))
            before = tray.status
            if (throw := throw or tray.use_lying(again)) is None:
                controller.publish()
                if (after := tray.status).state == State.MOVING:
                    raise Refused(say("The tray is not still. Take your hand out, and try again."))
                if after.dice == before.dice and after.reason:
                    raise Refused(reason_text(after.reason))
                return
        controller.answer(revision, throw)

    def name_doubt(self, revision: int, face: int) -> None:
        """Say what the doubtful die shows, and keep the others."""
        controller = self._controller
        with controller.lock:
            controller.arm_for(revision)
            if all(die.sure for dice in controller.tray.status.dice for die in dice):
                raise Refused(say("No die is in doubt now. Look at the table again."))
            if not 1 <= face <= 6:
                raise Refused(say("A die has no {face}. Give a face from 1 to 6.", face=face))
            throw = controller.tray.name_doubt(face)
            controller.publish()
        if throw:
            controller.land(revision, throw)

    def photograph(self, revision: int, file: IO[bytes]) -> None:
        """A player's photo of the throw, or of one side's."""
        with refusing_bad_photos():
            photo = decode_photo(file)
        controller, digest = self._controller, hashlib.sha256(photo.data).digest()
        with controller.lock:
            controller.arm_for(revision)
            if digest == controller.last_photo:
                raise Refused(say("That photo has been counted. Throw again, and take another."))
            if controller.waiting:
                raise Refused(controller.status().text)
            throw = controller.tray.ask_about_photo(photo)
            controller.publish()
            if throw is None and not controller.tray.shows_photo:
                raise Refused(say("No dice are in that photo. Take it from above, and nearer."))
            controller.last_photo = digest
        if throw:
            controller.land(revision, throw)

    def restart_throw(self, revision: int) -> None:
        """Drop the dice that have been kept for this roll so far."""
        with self._controller.lock:
            self._controller.arm_for(revision, afresh=True)

    def throw(self, revision: int) -> None:
        controller = self._controller
        with controller.lock:
            controller.arm_for(revision)
            controller.source.throw(controller.demand(controller.armed))
            controller.publish()

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        """Watch only this part of the picture, given in fractions of it."""
        controller = self._controller
        if not controller.source.is_moving_picture:
            raise Refused(say("Photos are read whole, so there is no tray to mark."))
        try:
            area = Area(left, top, right, bottom)
        except ValueError:
            raise Refused(
                say(
                    "The tray must lie inside the picture and span {percent}% of it each way. "
                    "Mark a larger box.",
                    percent=round(100 * SMALLEST_AREA),
                )
            ) from None
        with controller.lock:
            controller.tray.mark(area, controller.frame)
            controller.lessons.save()

    def forget(self) -> None:
        """For new dice: their colours and their size are learned again from the next throw."""
        with self._controller.lock:
            self._controller.lessons.forget()

    def hold(self) -> None:
        self._controller.held_until = time.monotonic() + HELD_FOR
