"""Joins the tray to the table: it tells the tray of each roll, and answers it with the throw."""

import logging
import threading
import time
from pathlib import Path

import msgspec

from companion.kit.errors import NotSaved, Refused, Stale
from companion.kit.language import say
from companion.kit.prompts import Roll
from companion.play.table import Table
from companion.play.view import View
from firmware.camera.keeping import Keeper
from firmware.camera.lessons import Lessons, faces_of
from firmware.camera.photos import photo_problem
from firmware.camera.sources import Demand, Footage, Photo, Source
from firmware.camera.status import Activity, SeenDie, TrayStatus
from firmware.camera.texts import photo_text, reason_text
from vision.dice import Frame
from vision.photos import PhotoError
from vision.referee import Throw
from vision.sides import Side
from vision.tray import Tray

log = logging.getLogger(__name__)

CALM_AFTER = 2.0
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
    """Any thread may call its methods. Whoever uses its `tray` or `lessons` holds its `lock`."""

    def __init__(self, table: Table, folder: Path) -> None:
        self.table = table
        self.keeper = Keeper(folder, lambda fault: table.set_fault("camera files", fault))
        self.lock = threading.RLock()
        self.armed = View(revision=-1)
        """The table as it stood when the tray was last told what to wait for."""
        self.watched_until = self.held_until = self.tried_until = 0.0
        self._is_on_trial, self._moved_at = False, 0.0
        self._published: TrayStatus | None = None
        self._begin(Source())
        table.on_restore.append(self._recall)

    def _begin(self, source: Source) -> None:
        self.source = source
        self.frame: Frame | None = None
        kept = self.keeper.recall(source.kind)
        self.tray = Tray(kept.tray)
        self.lessons = Lessons(self.tray, self.keeper, kept.lessons)
        self.waiting: Throw | None = None
        """A whole throw that landed while the table still had orders to carry out."""
        self.last_photo: bytes | None = None
        """The digest of the last photo that a player sent."""
        self._must_arm, self._passed_over = True, ""

    def _recall(self) -> None:
        """The box's files have been restored from a backup."""
        with self.lock:
            self._begin(self.source)

    def change_source(self, source: Source) -> None:
        with self.lock:
            old = self.source
            self._begin(source)
            self.table.set_fault("camera", None)
            self._arm(self.table.view)
        old.close()

    # What the feed tells it

    def demand(self, view: View) -> Demand:
        now = time.monotonic()
        return Demand(
            view.revision,
            sides_of(view),
            is_undone=view.redo is not None,
            is_held=now < max(self.held_until, self.tried_until) or self.waiting is not None,
            must_wait=view.dice_wait,
            is_watched=now < max(self.watched_until, self.tried_until),
            follows_verdict=_is_just_read(view),
            is_calm=now > self._moved_at + CALM_AFTER,
        )

    def see(self, source: Source, view: View, picture: Footage | Photo | None) -> None:
        """`view` is the table as it stood when the source was asked for this picture."""
        throw = None
        with self.lock:
            if source is not self.source:
                return
            self.table.set_fault("camera", None)
            is_on_trial = time.monotonic() < self.tried_until
            has_moved_on = moment_of(self.table.view) != moment_of(self.armed)
            if has_moved_on or is_on_trial != self._is_on_trial:
                if self._is_on_trial:
                    self.tray.count_lying()
                self.tray.expect(())
                self._must_arm, self._is_on_trial = True, is_on_trial
            if isinstance(picture, Footage):
                self.frame = picture.frame
                throw = self.tray.see(*picture)
                if self.tray.is_moving:
                    self._moved_at = time.monotonic()
            # Only now, so that dice which landed before the prompt have been seen lying there.
            # A prompt that came and went during the frame is skipped, or the OLED would flicker.
            if view.revision == self.table.view.revision:
                self._arm(view)
                if isinstance(picture, Photo):
                    throw = self._see_photo(picture)
            revision = self.armed.revision
        if throw:
            self.land(revision, throw)

    def fail(self, source: Source, message: str) -> None:
        with self.lock:
            if source is not self.source:
                return
            if source.is_moving_picture:
                self.frame = None
                self.tray.lose_sight()
            self._arm(self.table.view)
            self.table.set_fault("camera", message)

    def follow_table(self) -> None:
        """Learn from an undo or a fix, and give the throw that was waiting for Next."""
        with self.lock:
            view = self.table.view
            self.lessons.follow(view)
            throw = self.waiting if moment_of(view) == moment_of(self.armed) else None
        if throw and not view.dice_wait:
            self.answer(view.revision, throw)

    def _see_photo(self, photo: Photo) -> Throw | None:
        throw, problem = None, ""
        if isinstance(photo.frame, PhotoError):
            problem = photo_problem(photo.frame)
        else:
            self.frame = photo.frame
            self.tray.forget()
            throw = self.tray.see_photo(photo.frame)
            if (status := self.tray.status).has_doubt and status.reason:
                problem = photo_text(status.reason)
        self._passed_over = ""
        if problem:
            self._passed_over = say("Passed over {file}. {why}", file=photo.name, why=problem)
            log.warning("Passed over %s. %s", photo.name, problem)
        self.publish()
        return throw

    # The roll

    def arm_for(self, revision: int, afresh: bool = False) -> None:
        """Make sure that the tray waits for the roll that a person is looking at."""
        view = self.table.view
        if revision != view.revision:
            raise Stale(say("The table has moved on. Look at it again before you answer."))
        if not sides_of(view):
            raise Refused(say("No throw is wanted now. Answer the prompt first."))
        if afresh or self._is_on_trial:
            self._must_arm, self.last_photo = True, None
            self._is_on_trial, self.tried_until = False, 0.0
        self._arm(view)

    def _arm(self, view: View) -> None:
        armed = self.armed
        is_new = moment_of(view) != moment_of(armed)
        if (is_new or self._must_arm) and view.revision >= armed.revision:
            if _has_counted_dice(armed, view):
                self.tray.count_lying()
            if view.saved_id != armed.saved_id:
                self.tray.memory.colours.is_settled = False
            self.armed, self.waiting, self._passed_over, self._must_arm = view, None, "", False
            self.tray.expect(() if self._is_on_trial else sides_of(view))
            self.lessons.begin_roll()
        self.publish()

    def land(self, revision: int, throw: Throw) -> None:
        """Dice alone must not clear orders that the table has yet to see, so they wait for Next."""
        with self.lock:
            view = self.table.view
            if view.dice_wait and view.revision == revision:
                self.waiting = throw
                self.publish()
                return
        self.answer(revision, throw)

    def answer(self, revision: int, throw: Throw) -> None:
        with self.lock:
            self.waiting = None
            self.tray.count_lying()
            taken = self.lessons.taking(sides_of(self.armed), throw, self.frame)
            self.publish()
        colours = [[die.colour for die in dice] for dice in throw]
        try:
            view = self.table.answer(
                revision, faces_of(throw), "camera", colours, real=self.source.is_real
            )
        except (Refused, NotSaved):
            with self.lock:
                self.lessons.drop(taken)
                self._must_arm, self.last_photo = True, None
            raise
        with self.lock:
            self.lessons.keep(taken, view)

    # What the screens are told

    def publish(self) -> None:
        has_nothing_to_say = self.source.kind == "none" and not self._shows_photo()
        status = None if has_nothing_to_say else self.status()
        if status != self._published:
            self._published = status
            self.table.set_status("tray", msgspec.to_builtins(status))

    def status(self) -> TrayStatus:
        tray, seen, demand = self.tray, self.tray.status, self.demand(self.armed)
        state: Activity = "read" if _is_just_read(self.armed) else "idle"
        if is_rolling := bool(sides_of(self.armed)):
            state = "still" if self.waiting else seen.state.value
        why, verdict, mended = seen.reason, tray.verdict, []
        if not why and verdict and self.lessons.stands(verdict.throw, self.armed):
            why, mended = verdict.question, verdict.mended
        reason, text = (why.why.value, reason_text(why)) if why else ("", "")
        if self.waiting:
            reason, text = "waits-for-next", say("These dice count once you press Next.")
        elif self._passed_over:
            reason, text = "passed-over", self._passed_over
        is_in_view = tray.shows_photo or (self.frame is not None and not tray.is_moving)
        may_use = is_rolling and is_in_view and not self.waiting
        return TrayStatus(
            source=self.source.kind,
            state=state,
            reason=reason,
            text=text,
            doubt=seen.has_doubt,
            dice=[[SeenDie(d.face, d.sure, d.colour, d.is_symbol) for d in s] for s in seen.dice],
            usable=may_use and tray.has_new_dice,
            counted=may_use and tray.has_counted_dice,
            can_throw=self.source.can_throw(demand) and not self.waiting,
            photo=self._shows_photo(),
            mended=mended,
        )

    def _shows_photo(self) -> bool:
        return self.tray.shows_photo or (self.waiting is not None and self.frame is None)


def _is_just_read(view: View) -> bool:
    return bool(view.recent) and view.recent[-1].given.source == "camera"


def _has_counted_dice(before: View, after: View) -> bool:
    """Whether the table has since been given real dice by hand, or has gone to another game."""
    if after.saved_id != before.saved_id:
        return before.saved_id is not None
    since = (entry.given for entry in after.recent if entry.step > before.step)
    return any(given.dice and given.source != "camera" for given in since)
