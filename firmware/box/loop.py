"""Runs the box: one thread takes the presses, and another follows the table."""

import contextlib
import logging
import math
import queue
import threading
import time
from collections.abc import Callable, Sequence
from typing import Protocol

import msgspec
from PIL import Image

from companion.kit.errors import NotSaved, Refused, Stale
from companion.kit.language import say
from companion.play.table import Table
from companion.play.view import View
from firmware.box import requests
from firmware.box.drawing import drawn
from firmware.box.joining import Address
from firmware.box.layout import Page
from firmware.box.menus.looking import Lookups
from firmware.box.model import Box
from firmware.box.questions.kinds import turn_ender
from firmware.box.screens import Row, Screen
from firmware.parts import PartFault, Press

log = logging.getLogger(__name__)

LOOK_SECONDS = 3.0
"""How often the screen is drawn with no news from the table, as the address may have changed."""
STUCK_SECONDS = 25.0
"""A press or a drawing that has taken this long will not end."""
LOCK_SECONDS = 5.0


class Glass(Protocol):
    def show(self, picture: Image.Image) -> None: ...

    def wake(self) -> bool:
        """True if it was dark."""


class Camera(Protocol):
    def use_lying(self, revision: int, again: bool) -> None: ...
    def name_doubt(self, revision: int, face: int) -> None: ...
    def restart_throw(self, revision: int) -> None: ...
    def hold(self) -> None: ...


def lookups(
    table: Table, address: Callable[[], Address], extras: Callable[[], Sequence[Row]] = tuple
) -> Lookups:
    return Lookups(
        table.games,
        table.fixes,
        table.saved_games,
        table.forecast,
        table.forecast_places,
        address,
        table.shelf.has,
        extras,
    )


def carry_out(request: requests.Request, revision: int, table: Table, camera: Camera) -> None:
    match request:
        case requests.Answer(value, then_ends_turn):
            asked = table.view
            view = table.answer(revision, value, "buttons")
            is_same_turn = (view.turn, view.round) == (asked.turn, asked.round)
            ending = turn_ender(view.prompt)
            if then_ends_turn and is_same_turn and ending and not view.checklist:
                table.answer(view.revision, ending.id, "buttons")
        case requests.Next(through):
            table.next(revision, through)
        case requests.Amend(faces):
            table.amend(revision, faces, "buttons")
        case requests.Correct(board):
            table.correct(revision, board, "buttons")
        case requests.Undo():
            table.undo(revision)
        case requests.Redo():
            table.redo(revision)
        case requests.Start(game, players, options, colours, bots, teach):
            table.start(
                game, players, options, colours=colours, source="buttons", bots=bots, teach=teach
            )
        case requests.Teach(on):
            table.teach(revision, on, "buttons")
        case requests.PlayAgain():
            table.play_again(revision, "buttons")
        case requests.ChangeSeat(name, plays, rename):
            table.change_seat(revision, name, plays, rename, "buttons")
        case requests.Join(name):
            table.join(revision, name, source="buttons")
        case requests.ChangeRules(options):
            table.change_rules(revision, options, "buttons")
        case requests.CallItANight():
            table.end(revision, "buttons", ask=True)
        case requests.SetUpBoard():
            table.set_up_board(revision)
        case requests.TakeDown():
            table.take_down(revision, "buttons")
        case requests.Resume(saved_id):
            table.resume(saved_id)
        case requests.UseTray(again):
            camera.use_lying(revision, again)
        case requests.NameDie(face):
            camera.name_doubt(revision, face)
        case requests.ThrowAgain():
            camera.restart_throw(revision)
        case requests.Call(action):
            action()


class Loop:
    """The table is never asked anything under the lock, so the glass follows a slow answer."""

    def __init__(
        self,
        table: Table,
        camera: Camera,
        address: Callable[[], Address],
        power_off: Callable[[], None],
        extras: Callable[[], Sequence[Row]] = tuple,
    ) -> None:
        self._table, self._camera, self._power_off = table, camera, power_off
        self._box = Box(table.view, lookups(table, address, extras))
        self._presses: queue.Queue[tuple[Press, float] | None] = queue.Queue()
        self._changed = threading.Condition()
        self._is_closed = False
        self._threads: list[threading.Thread] = []
        self._followed_at = self._thought_at = time.monotonic()
        self._pressed_at = math.inf
        """When the press that is being carried out was taken up."""
        self._taken_back_at: int | None = None
        """The revision whose answer was last taken back while Shambler thought."""
        self._handed_over_at: int | None = None
        """The revision at which a player was last called on."""
        self.page: Page | None = None
        """What is on the glass."""

    def start(
        self, glass: Glass, hear: Callable[[View, View], None], beep: Callable[[], None]
    ) -> None:
        """`hear` is given the views before and after each change. `beep` goes with the first page
        that shows whose turn it has become."""
        self._glass, self._beep = glass, beep
        self.redraw()
        self._threads = [
            threading.Thread(target=self._take_presses, name="presses", daemon=True),
            threading.Thread(target=self._follow, args=[hear], name="screen", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def is_healthy(self) -> bool:
        """False if a restart would help: a thread has died or hangs. Shambler may think on."""
        if not self._changed.acquire(timeout=LOCK_SECONDS):
            return False
        self._changed.release()
        now = time.monotonic()
        if self._table.view.thinking:
            self._thought_at = now
        since = min(max(self._pressed_at, self._thought_at), self._followed_at)
        return now - since < STUCK_SECONDS and all(thread.is_alive() for thread in self._threads)

    def deliver(self, press: Press) -> None:
        view = self._table.view
        if press is Press.BACK and view.thinking:
            # The thread that takes presses may be the one that is thinking.
            threading.Thread(target=self._stop_thinking, args=[view.revision], daemon=True).start()
        else:
            self._presses.put((press, time.monotonic()))

    def _stop_thinking(self, revision: int) -> None:
        self._taken_back_at = revision
        with contextlib.suppress(Stale, NotSaved):
            self._table.undo(revision)

    def show(self, screen: Screen) -> None:
        """Lay it over all else, until it closes or is dismissed."""
        with self._changed:
            self._box.show(screen, time.monotonic())
            self._glass.wake()
            self.redraw()

    def dismiss(self, screen: Screen) -> None:
        with self._changed:
            self._box.dismiss(screen, time.monotonic())
            self.redraw()

    def settle(self) -> None:
        """Wait until each press delivered so far has been carried out and drawn."""
        self._presses.join()

    def next_page(self, shown: Page | None, timeout: float) -> Page | None:
        """The page on the glass once it is another than this, or else when the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.page != shown, timeout)
            return self.page

    def redraw(self) -> None:
        with self._changed:
            self._box.keep_up(time.monotonic())
            if (page := self._box.page()) != self.page:
                self._glass.show(drawn(page))
                self.page = page
                self._changed.notify_all()
            if self._box.is_handing_over and self._handed_over_at != self._box.view.revision:
                self._handed_over_at = self._box.view.revision
                self._beep()

    def close(self) -> None:
        self._is_closed = True
        self._presses.put(None)

    def _take_presses(self) -> None:
        while pressed := self._presses.get():
            self._pressed_at = time.monotonic()
            try:
                self._take(*pressed)
            except (Refused, NotSaved, PartFault) as error:
                self._refuse(str(error))
            except Exception:
                log.exception("A press of %s failed.", pressed[0].value)
                self._refuse(say("Shambler went wrong there. Try another answer, or undo."))
            finally:
                self._pressed_at = math.inf
                self._presses.task_done()
        self._presses.task_done()

    def _take(self, press: Press, at: float) -> None:
        with self._changed:
            request = None if self._glass.wake() else self._box.press(press, at)
            revision = self._box.view.revision
            if self._box.is_in_menu:
                self._camera.hold()
        if request:
            if isinstance(request, requests.ShutDown):
                self._power_off()
            try:
                carry_out(request, revision, self._table, self._camera)
            except Stale:
                if revision != self._taken_back_at:
                    raise
            with self._changed:
                self._box.done(self._table.view, time.monotonic())
        self.redraw()
        self._tell_what_is_lit()

    def _tell_what_is_lit(self) -> None:
        with self._changed:
            lit, revision = self._box.lit(), self._box.view.revision
        self._table.set_status("lit", lit and {"revision": revision, **msgspec.to_builtins(lit)})

    def _refuse(self, message: str) -> None:
        with self._changed, contextlib.suppress(Exception):
            self._box.refused(message, self._table.view, time.monotonic())
            self.redraw()

    def _follow(self, hear: Callable[[View, View], None]) -> None:
        view = self._box.view
        while not self._is_closed and not self._table.closed:
            before, view = view, self._table.wait(view.serial, LOOK_SECONDS)
            self._followed_at = time.monotonic()
            try:
                with self._changed:
                    self._box.see(view, time.monotonic())
                    self.redraw()
                    if self._box.is_in_menu:
                        self._camera.hold()
                hear(before, view)
            except Exception:
                log.exception("The screen could not be drawn.")
