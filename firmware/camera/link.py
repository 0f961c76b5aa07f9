"""One thread that watches the tray for the table, and answers its rolls."""

import copy
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.kit.errors import NotSaved, Refused, Stale
from companion.kit.prompts import Roll
from companion.play.table import Table
from companion.play.view import View
from firmware.camera.keeping import MOST_CORRECTED, Corrected, jpeg, load_memory, save_memory
from firmware.camera.sources import Album, DrawnTray, Film, open_source
from firmware.parts import Camera, PartFault
from firmware.settings import CameraSettings
from vision.advice import advice
from vision.dice import Frame
from vision.photos import PhotoError, load_photo
from vision.referee import Throw
from vision.sides import Side
from vision.tray import Area, State, Tray
from vision.unread import UNREAD

log = logging.getLogger(__name__)

IDLE_PAUSE = 1.0
"""Seconds between frames while no roll is wanted and nobody looks at the picture."""
PHOTO_PAUSE = 1.0
"""Seconds for which a roll is shown before a folder's photo answers it."""
WATCHED_FOR = 3.0
USUAL = ("red", "white")
KINDS: dict[type, str] = {Album: "folder", DrawnTray: "drawn", Film: "video", type(None): "none"}


@dataclass(frozen=True)
class _Taken:
    """The last throw that the camera gave, in case it is corrected."""

    place: tuple[int | None, int]
    sides: tuple[Side, ...]
    throw: Throw
    frames: tuple[Frame, ...]


def sides_of(view: View) -> tuple[Side, ...]:
    if not isinstance(view.prompt, Roll) or view.thinking:
        return ()
    return tuple(
        Side(dice.side, dice.min, dice.max, dice.colour or USUAL[place % 2])
        for place, dice in enumerate(view.prompt.dice)
    )


def _faces(throw: Throw) -> list[list[int]]:
    return [[die.face for die in dice] for dice in throw]


class CameraLink:
    """Any thread may call its methods. A slow camera holds up none of them, nor the table."""

    def __init__(self, table: Table, folder: Path, settings: CameraSettings, on_pi: bool) -> None:
        self._table = table
        self._source = open_source(settings, on_pi)
        self.kind = KINDS.get(type(self._source), "camera")
        # A stand-in's dice and view must not be taken for the real table's.
        self._memory_file = folder / "tray.json" if self.kind == "camera" else None
        self._corrected = Corrected(folder / "corrected")
        self._tray = Tray()
        self._remembered = copy.deepcopy(self._tray.memory)
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._armed = View(revision=-1)
        self._must_arm = True
        self._frame: Frame | None = None
        self._encoded: tuple[Frame | None, bytes] = (None, b"")
        self._taken: _Taken | None = None
        self._note = ""
        self._looked_at = -WATCHED_FOR

    def start(self) -> None:
        if self._memory_file:
            with self._keeping():
                self._tray = Tray(load_memory(self._memory_file))
            self._remembered = copy.deepcopy(self._tray.memory)
        if self._source:
            self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._source:
            self._source.close()
        if self._thread.is_alive():
            self._thread.join(2 * IDLE_PAUSE)

    # What people ask of it

    def use_lying(self, revision: int) -> None:
        """OK: take the dice that lie there. They may be all of the throw, or one side's."""
        with self._lock:
            self._arm_for(revision)
            if self._frame is None:
                raise Refused("The camera sees no tray. Enter the throw by hand.")
            before = self._tray.status
            if (throw := self._tray.use_lying()) is None:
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

    def restart_throw(self, revision: int) -> None:
        """Drop the dice that have been kept for this roll so far."""
        with self._lock:
            self._arm_for(revision)
            self._tray.expect(sides_of(self._armed))
            self._publish()

    def throw(self, revision: int) -> None:
        if not isinstance(self._source, DrawnTray):
            raise Refused("Only the drawn tray throws for you. Throw the real dice.")
        with self._lock:
            self._arm_for(revision)
            self._source.throw(sides_of(self._armed))

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        """Watch only this part of the picture, given in fractions of it."""
        if self.kind in ("folder", "none"):
            raise Refused("Only a camera or a video has a tray to mark. Photos are read whole.")
        try:
            area = Area(left, top, right, bottom)
        except ValueError as error:
            raise Refused(str(error)) from None
        with self._lock:
            self._tray.mark(area)
            self._remember()

    def forget(self) -> None:
        """For new dice: their colours and their size are learned again from the next throw."""
        with self._lock:
            self._tray.forget()
            self._remember()

    def picture(self) -> bytes | None:
        """The newest frame as a JPEG."""
        self._looked_at = time.monotonic()
        frame, encoded = self._frame, self._encoded
        if frame is not None and frame is not encoded[0]:
            encoded = self._encoded = frame, jpeg(frame, quality=75)
        return None if frame is None else encoded[1]

    def report(self) -> dict[str, object]:
        """All that the camera page shows beside the picture."""
        with self._lock:
            frame, memory, dice = self._frame, copy.deepcopy(self._tray.memory), self._tray.lying
            is_moving, status = self._tray.is_moving, self._status()
        read = [die for die in dice if die.face != UNREAD]
        return {
            "tray": status,
            "fault": self._table.view.faults.get("camera"),
            "size": None if frame is None else frame.shape[1::-1],
            "dice": [] if is_moving or frame is None else [asdict(die) for die in dice],
            "advice": [] if frame is None else advice(*memory.area.around(frame, read)),
            "area": asdict(memory.area),
            "colours": {usual: seen.colour for usual, seen in memory.colours.of.items()},
            "corrected": self._corrected.names(),
            "most_corrected": MOST_CORRECTED,
        }

    def corrected(self, name: str) -> bytes | None:
        return self._corrected.load(name)

    # The thread

    def _run(self) -> None:
        assert self._source is not None
        while not self._closed.is_set() and not self._table.closed:
            view = self._table.view
            try:
                self._keep_if_corrected(view)
                if isinstance(self._source, Album):
                    self._throw_photo(self._source, view)
                else:
                    self._watch(self._source, view)
            except PartFault as fault:
                self._fail(str(fault))
            except (Stale, NotSaved):
                pass  # Somebody answered first, or the table is showing the disk's fault.
            except Exception:
                log.exception("The tray could not be watched")
                self._fail("The dice could not be read. Throw again, or enter the throw by hand.")

    def _watch(self, camera: Camera, view: View) -> None:
        is_wanted = bool(sides_of(view))
        is_paused = self.kind == "video" and not is_wanted and self._frame is not None
        seen = None if is_paused else camera.read()
        throw = None
        with self._lock:
            if not self._is_current():
                self._tray.expect(())
                self._must_arm = True
            if seen:
                self._frame = seen[1]
                throw = self._tray.see(*seen)
                self._table.set_fault("camera", None)
            # Only now, so that dice which landed before the prompt have been seen lying there.
            # A prompt that came and went during the frame is skipped, or the OLED would flicker.
            if view.revision == self._table.view.revision:
                self._arm(view)
            revision = self._armed.revision
        if throw:
            self._answer(revision, throw)
        elif not is_wanted and not (isinstance(camera, DrawnTray) and camera.is_busy):
            is_watched = not is_paused and time.monotonic() - self._looked_at < WATCHED_FOR
            self._pause(view, 0.1 if is_watched else IDLE_PAUSE)

    def _throw_photo(self, album: Album, view: View) -> None:
        with self._lock:
            self._arm(view)
        if not sides_of(view):
            self._table.set_fault("camera", None)
            self._pause(view, IDLE_PAUSE)
            return
        path = album.next_photo()
        self._table.set_fault("camera", None)
        self._pause(view, PHOTO_PAUSE)
        if self._closed.is_set() or not self._is_current():
            return
        album.thrown.add(path)
        try:
            photo = load_photo(path)
        except PhotoError as error:
            self._pass_over(path, str(error))
            return
        with self._lock:
            self._frame, self._note = photo, ""
            self._tray.forget()
            if (throw := self._tray.see_photo(photo)) is None:
                if (status := self._tray.status).has_doubt:
                    self._pass_over(path, status.text.split(". ")[0].rstrip(".") + ".")
                self._publish()
                return
        self._answer(view.revision, throw)

    def _pass_over(self, path: Path, reason: str) -> None:
        log.warning("Passed over %s. %s", path.name, reason)
        with self._lock:
            self._note = f"Passed over {path.name}. {reason}"
            self._publish()

    def _pause(self, view: View, seconds: float) -> None:
        """Until the time is up, the table moves on or the link is closed."""
        until = time.monotonic() + seconds
        while not self._closed.is_set() and (left := until - time.monotonic()) > 0:
            now = self._table.view
            if self._table.closed or (now.revision, now.thinking) != (view.revision, view.thinking):
                return
            self._table.wait(now.serial, min(left, 0.25))

    def _fail(self, message: str) -> None:
        if self._closed.is_set():
            return
        view = self._table.view
        with self._lock:
            if self.kind != "folder":
                self._frame = None
                self._tray.lose_sight()
            self._arm(view)
        self._table.set_fault("camera", message)
        self._pause(view, IDLE_PAUSE)

    # Shared by both

    def _is_current(self) -> bool:
        view = self._table.view
        return (view.revision, view.thinking) == (self._armed.revision, self._armed.thinking)

    def _arm(self, view: View) -> None:
        armed = self._armed
        is_new = (view.revision, view.thinking) != (armed.revision, armed.thinking)
        if (is_new or self._must_arm) and view.revision >= armed.revision:
            self._armed, self._note, self._must_arm = view, "", False
            self._tray.expect(sides_of(view))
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
            sides, frames = sides_of(self._armed), tuple(self._tray.pictures)
            frames = frames or (() if self._frame is None else (self._frame,))
            self._publish()
        colours = [[die.colour for die in dice] for dice in throw]
        try:
            view = self._table.answer(revision, _faces(throw), "camera", colours)
        except (Refused, NotSaved):
            self._must_arm = True
            raise
        with self._lock:
            self._taken = _Taken((view.saved_id, view.step), sides, throw, frames)
            self._remember()

    def _status(self) -> dict[str, object]:
        status, prompt = self._tray.status, self._armed.prompt
        is_wanted = bool(sides_of(self._armed)) and self._frame is not None
        lies = any(die.face != UNREAD for die in self._tray.lying) and not self._tray.is_moving
        # Dice that were counted once must not take OK from a roll that has another use for it.
        is_spent = not self._tray.has_new_dice and self._armed.redo is None
        has_default = isinstance(prompt, Roll) and prompt.default is not None
        return {
            "source": self.kind,
            "state": status.state.value if sides_of(self._armed) else self._idle_state(),
            "text": self._note or status.text,
            "doubt": status.has_doubt,
            "dice": [
                [{"face": die.face, "colour": die.colour, "sure": die.sure} for die in dice]
                for dice in status.dice
            ],
            "usable": is_wanted and lies and not (is_spent and has_default),
        }

    def _idle_state(self) -> str:
        is_just_read = self._armed.recent and self._armed.recent[-1].given.source == "camera"
        return State.READ.value if is_just_read else "idle"

    def _publish(self) -> None:
        self._table.set_status("tray", self._status())

    def _keep_if_corrected(self, view: View) -> None:
        """A person gave other faces for the camera's throw, by a fix or after an undo."""
        taken = self._taken
        if taken is None or taken.place != (view.saved_id, view.step):
            return
        given, throw = view.recent[-1].given, view.recent[-1].throw
        if given.source == "camera" or not given.dice or throw is None:
            return
        self._taken = None
        read, right = _faces(taken.throw), [sorted(h.faces, reverse=True) for h in throw.hands]
        if right == read:
            return
        with self._keeping():
            self._corrected.keep(taken.frames, taken.throw, right)
        if len(read) == 2 and right == read[::-1]:
            with self._lock:
                self._tray.memory.colours.swap(taken.sides)
                self._remember()

    def _remember(self) -> None:
        if self._memory_file and self._tray.memory.differs_from(self._remembered):
            with self._keeping():
                save_memory(self._memory_file, self._tray.memory)
                self._remembered = copy.deepcopy(self._tray.memory)

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        """A full card must not stop the game."""
        try:
            yield
        except OSError as error:
            problem = f"The camera cannot keep its files: {error.strerror}. Check the card."
            self._table.set_fault("camera files", problem)
        else:
            self._table.set_fault("camera files", None)
