"""Joins the tray to the table: it tells the tray of each roll, and answers it with the throw."""

import copy
import hashlib
import io
import logging
import threading
import time
from dataclasses import asdict
from pathlib import Path

import msgspec

from companion.kit.errors import NotSaved, Refused, Stale
from companion.kit.prompts import Roll
from companion.play.table import Table
from companion.play.view import View
from firmware.camera.keeping import MOST_CORRECTED, Keeper, jpeg
from firmware.camera.lessons import Lessons, Taken, faces_of
from firmware.camera.photos import refusing_bad_photos
from firmware.camera.sources import Demand, Footage, Photo, Source
from firmware.camera.status import Activity, SeenDie, TrayStatus
from vision.advice import advice
from vision.dice import Frame
from vision.photos import PhotoError, decode_photo
from vision.referee import Throw
from vision.sides import Side
from vision.tray import Area, Memory, State, Tray
from vision.watching.unread import UNREAD

log = logging.getLogger(__name__)

WATCHED_FOR = 3.0
HELD_FOR = 5.0
USUAL = ("red", "white")


def sides_of(view: View) -> tuple[Side, ...]:
    if not isinstance(view.prompt, Roll) or view.thinking:
        return ()
    return tuple(
        Side(dice.side, dice.min, dice.max, dice.colour or USUAL[place % 2])
        for place, dice in enumerate(view.prompt.dice)
    )


def moment_of(view: View) -> tuple[int, bool]:
    """Two views of one moment differ only in what the box's parts have published."""
    return view.revision, view.thinking


class TrayController:
    """Any thread may call its methods. A slow camera holds up none of them, nor the table."""

    def __init__(self, table: Table, folder: Path) -> None:
        self._table = table
        self.keeper = Keeper(folder, lambda fault: table.set_fault("camera files", fault))
        self._lock = threading.RLock()
        self._lessons = Lessons()
        self._armed = View(revision=-1)
        self._watched_until = self._held_until = 0.0
        self._last_photo: bytes | None = None
        self._encoded: tuple[Frame | None, bytes] = (None, b"")
        self._published: TrayStatus | None = None
        self._begin(Source())
        table.on_restore.append(self._recall)

    def _begin(self, source: Source) -> None:
        self.source = source
        self._frame: Frame | None = None
        # Only the box's own camera shows the same view and the same real dice after a restart.
        self._tray = Tray(self.keeper.recall(is_kept=source.kind == "camera"))
        self._known_before = copy.deepcopy(self._tray.memory)
        self._lessons.forget()
        self._taken: Taken | None = None
        self._must_arm, self._note = True, ""

    def _recall(self) -> None:
        """The box's files have been restored from a backup."""
        with self._lock:
            self._begin(self.source)

    # What people ask of it

    def change_source(self, source: Source) -> None:
        with self._lock:
            old = self.source
            self._begin(source)
            self._table.set_fault("camera", None)
            self._arm(self._table.view)
        old.close()

    def use_lying(self, revision: int, again: bool) -> None:
        """OK: take the dice that lie there. They may be all of the throw, or one side's."""
        with self._lock:
            self._arm_for(revision)
            if self._frame is None and not self._tray.shows_photo:
                raise Refused("The camera sees no tray. Enter the throw by hand.")
            before = self._tray.status
            if (throw := self._tray.use_lying(again)) is None:
                self._publish()
                if (after := self._tray.status).state == State.MOVING:
                    raise Refused("The tray is not still yet. Take your hand out, and try again.")
                if after.dice == before.dice:
                    raise Refused(after.text)
                return
        self._answer(revision, throw)

    def name_doubt(self, revision: int, face: int) -> None:
        """Say what the doubtful die shows, and keep the others."""
        with self._lock:
            self._arm_for(revision)
            if all(die.sure for dice in self._tray.status.dice for die in dice):
                raise Refused("No die is in doubt now. Look at the table again.")
            if not 1 <= face <= 6:
                raise Refused(f"A die has no {face}. Give a face from 1 to 6.")
            throw = self._tray.name_doubt(face)
            self._publish()
        if throw:
            self._answer(revision, throw)

    def photograph(self, revision: int, file: bytes) -> None:
        """A player's photo of the throw, or of one side's."""
        with refusing_bad_photos():
            photo, digest = decode_photo(io.BytesIO(file)), hashlib.sha256(file).digest()
        with self._lock:
            self._arm_for(revision)
            if digest == self._last_photo:
                raise Refused("That photo has been counted. Throw again, and take another.")
            throw = self._tray.ask_about_photo(photo)
            self._publish()
            if throw is None and not self._tray.shows_photo:
                raise Refused("No dice are in that photo. Take it from above, and nearer.")
            self._last_photo = digest
        if throw:
            self._answer(revision, throw)

    def restart_throw(self, revision: int) -> None:
        """Drop the dice that have been kept for this roll so far."""
        with self._lock:
            self._must_arm, self._last_photo = True, None
            self._arm_for(revision)

    def throw(self, revision: int) -> None:
        with self._lock:
            self._arm_for(revision)
            self.source.throw(self.demand(self._armed))
            self._publish()

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        """Watch only this part of the picture, given in fractions of it."""
        if not self.source.is_moving_picture:
            raise Refused("Only a camera or a video has a tray to mark. Photos are read whole.")
        try:
            area = Area(left, top, right, bottom)
        except ValueError as error:
            raise Refused(str(error)) from None
        with self._lock:
            self._tray.mark(area)
            self.keeper.remember(self._tray.memory)

    def forget(self) -> None:
        """For new dice: their colours and their size are learned again from the next throw."""
        with self._lock:
            self._tray.forget()
            self._lessons.forget()
            self._known_before = copy.deepcopy(self._tray.memory)
            self.keeper.remember(self._tray.memory)

    def hold(self) -> None:
        self._held_until = time.monotonic() + HELD_FOR

    def picture(self) -> bytes | None:
        """The newest frame as a JPEG."""
        self._watched_until = time.monotonic() + WATCHED_FOR
        frame, encoded = self._frame, self._encoded
        if frame is not None and frame is not encoded[0]:
            encoded = self._encoded = frame, jpeg(frame, quality=75)
        return None if frame is None else encoded[1]

    def report(self) -> dict[str, object]:
        """What the camera page shows of the tray, beside the picture."""
        with self._lock:
            frame, memory, dice = self._frame, copy.deepcopy(self._tray.memory), self._tray.lying
            is_moving, status = self._tray.is_moving, self._status()
        read = [die for die in dice if die.face != UNREAD]
        return {
            "tray": msgspec.to_builtins(status),
            "name": self.source.name,
            "fault": self._table.view.faults.get("camera"),
            "size": None if frame is None else frame.shape[1::-1],
            "dice": [] if is_moving or frame is None else [asdict(die) for die in dice],
            "advice": [] if frame is None else advice(*memory.area.around(frame, read)),
            "area": asdict(memory.area),
            "colours": {usual: seen.colour for usual, seen in memory.colours.of.items()},
            "corrected": self.keeper.corrected.names(),
            "most_corrected": MOST_CORRECTED,
        }

    # What the feed tells it

    def demand(self, view: View) -> Demand:
        now = time.monotonic()
        return Demand(
            view.revision,
            sides_of(view),
            is_undone=view.redo is not None,
            is_held=now < self._held_until,
            is_watched=now < self._watched_until,
        )

    def see(self, source: Source, view: View, picture: Footage | Photo | None) -> None:
        """`view` is the table as it stood when the source was asked for this picture."""
        throw = None
        with self._lock:
            if source is not self.source:
                return
            self._table.set_fault("camera", None)
            if moment_of(self._table.view) != moment_of(self._armed):
                self._tray.expect(())
                self._must_arm = True
            if isinstance(picture, Footage):
                self._frame = picture.frame
                throw = self._tray.see(*picture)
            # Only now, so that dice which landed before the prompt have been seen lying there.
            # A prompt that came and went during the frame is skipped, or the OLED would flicker.
            if view.revision == self._table.view.revision:
                self._arm(view)
                if isinstance(picture, Photo):
                    throw = self._see_photo(picture)
            revision = self._armed.revision
        if throw:
            self._answer(revision, throw)

    def fail(self, source: Source, message: str) -> None:
        with self._lock:
            if source is not self.source:
                return
            if source.is_moving_picture:
                self._frame = None
                self._tray.lose_sight()
            self._arm(self._table.view)
            self._table.set_fault("camera", message)

    def follow_table(self) -> None:
        """Take back what undone throws taught, and keep a throw that a person has corrected."""
        with self._lock:
            view, taken = self._table.view, self._taken
            if known := self._lessons.undone_by(view):
                self._know(known)
            if not taken or (right := taken.correction_in(view)) is None:
                return
            self._taken, read = None, faces_of(taken.throw)
            if right != read and right == read[::-1] and len(read) == 2 and taken.taught:
                self._lessons.note(view, copy.deepcopy(self._tray.memory))
                taken.taught.colours.swap(taken.sides)
                self._know(taken.taught)
        if right != read:
            self.keeper.keep_misread(taken.frames, taken.throw, right)

    # Shared by both

    def _know(self, memory: Memory) -> None:
        self._tray.know(memory)
        self._known_before = copy.deepcopy(memory)
        self.keeper.remember(self._tray.memory)

    def _see_photo(self, photo: Photo) -> Throw | None:
        throw = None
        if isinstance(photo.frame, PhotoError):
            problem = str(photo.frame)
        else:
            self._frame = photo.frame
            self._tray.forget()
            throw = self._tray.see_photo(photo.frame)
            problem = self._tray.status.cause
        self._note = problem and f"Passed over {photo.name}. {problem}"
        if problem:
            log.warning("Passed over %s. %s", photo.name, problem)
        self._publish()
        return throw

    def _arm(self, view: View) -> None:
        armed = self._armed
        is_new = moment_of(view) != moment_of(armed)
        if (is_new or self._must_arm) and view.revision >= armed.revision:
            if _has_counted_dice(armed, view):
                self._tray.count_lying()
            self._armed, self._note, self._must_arm = view, "", False
            self._tray.expect(sides_of(view))
            self._known_before = copy.deepcopy(self._tray.memory)
        self._publish()

    def _arm_for(self, revision: int) -> None:
        view = self._table.view
        if revision != view.revision:
            raise Stale("The table has moved on. Look at it again before you answer.")
        if not sides_of(view):
            raise Refused("No throw is wanted now. Answer the prompt first.")
        self._arm(view)

    def _answer(self, revision: int, throw: Throw) -> None:
        with self._lock:
            sides, before = sides_of(self._armed), self._known_before
            frames = tuple(self._tray.pictures) or (() if self._frame is None else (self._frame,))
            taught = copy.deepcopy(self._tray.memory) if self._tray.has_learned else None
            self._publish()
        colours = [[die.colour for die in dice] for dice in throw]
        try:
            view = self._table.answer(
                revision, faces_of(throw), "camera", colours, real=self.source.is_real
            )
        except (Refused, NotSaved):
            with self._lock:
                self._know(before)
                self._must_arm, self._last_photo = True, None
            raise
        with self._lock:
            self._taken = Taken(view.saved_id, view.step, sides, throw, frames, taught)
            self._lessons.note(view, before)
            self.keeper.remember(self._tray.memory)

    def _status(self) -> TrayStatus:
        tray, status, demand = self._tray, self._tray.status, self.demand(self._armed)
        is_in_view = tray.shows_photo or (self._frame is not None and not tray.is_moving)
        may_use = bool(demand.sides) and is_in_view
        return TrayStatus(
            source=self.source.kind,
            state=status.state.value if demand.sides else self._idle_state(),
            text=self._note or status.text,
            doubt=status.has_doubt,
            dice=[[SeenDie(die.face, die.sure, die.colour) for die in d] for d in status.dice],
            usable=may_use and tray.has_new_dice,
            counted=may_use and tray.has_counted_dice,
            can_throw=self.source.can_throw(demand),
        )

    def _idle_state(self) -> Activity:
        is_just_read = self._armed.recent and self._armed.recent[-1].given.source == "camera"
        return "read" if is_just_read else "idle"

    def _publish(self) -> None:
        has_nothing_to_say = self.source.kind == "none" and not self._tray.shows_photo
        status = None if has_nothing_to_say else self._status()
        if status != self._published:
            self._published = status
            self._table.set_status("tray", msgspec.to_builtins(status))


def _has_counted_dice(before: View, after: View) -> bool:
    """Whether the table has since been given real dice by hand, or has gone to another game."""
    if after.saved_id != before.saved_id:
        return before.saved_id is not None
    since = (entry.given for entry in after.recent if entry.step > before.step)
    return any(given.dice and given.source != "camera" for given in since)
