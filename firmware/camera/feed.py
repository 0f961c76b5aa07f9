"""Carries pictures from the source to the tray's controller: one thread takes, another reads."""

import logging
import threading
import time

from companion.kit.errors import NotSaved, Stale
from companion.kit.language import say
from companion.play.table import Table
from companion.play.view import View
from firmware.camera import sources
from firmware.camera.backlog import Backlog, Capture
from firmware.camera.controller import TrayController, moment_of
from firmware.parts import PartFault

log = logging.getLogger(__name__)


class Feed:
    def __init__(self, table: Table, controller: TrayController) -> None:
        self._table, self._controller = table, controller
        self._backlog = Backlog()
        self._closed = threading.Event()
        self._threads = [
            threading.Thread(target=self._keep_taking, name="camera", daemon=True),
            threading.Thread(target=self._keep_reading, name="tray", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closed.set()
        self._backlog.close()
        self._controller.source.close()
        for thread in self._threads:
            thread.join(1)

    def _keep_taking(self) -> None:
        while not self._closed.is_set() and not self._table.closed:
            source, view = self._controller.source, self._table.view
            demand = self._controller.demand(view)
            try:
                capture = Capture(source, view, source.take(demand))
            except PartFault as fault:
                capture = Capture(source, view, fault=str(fault))
            except Exception:
                capture = Capture(source, view, fault=_unreadable())
            if source.is_live:
                self._backlog.put(capture)
            else:
                self._read(capture)  # A stand-in can wait for the reading, and loses nothing.
            self._rest(source, view, sources.IDLE_PAUSE if capture.fault else source.pause(demand))
        self._backlog.close()

    def _keep_reading(self) -> None:
        while capture := self._backlog.get():
            self._read(capture)

    def _read(self, capture: Capture) -> None:
        source, view, picture, fault = capture
        try:
            self._controller.follow_table()
            if not fault:
                self._controller.see(source, view, picture)
        except (Stale, NotSaved):
            pass  # Somebody answered first, or the table is showing the disk's fault.
        except Exception:
            fault = _unreadable()
        if fault and not self._closed.is_set():
            self._controller.fail(source, fault)

    def _rest(self, source: sources.Source, view: View, seconds: float) -> None:
        """Until the time is up, the table moves on, or the source is changed or closed."""
        until = time.monotonic() + seconds
        while source is self._controller.source and (left := until - time.monotonic()) > 0:
            now = self._table.view
            has_moved_on = (moment_of(now), now.dice_wait) != (moment_of(view), view.dice_wait)
            if self._closed.is_set() or self._table.closed or has_moved_on:
                return
            self._table.wait(now.serial, min(left, 0.25))


def _unreadable() -> str:
    log.exception("The tray could not be watched")
    return say("The dice could not be read. Throw again, or enter the throw by hand.")
