"""One thread that carries pictures from the source to the tray's controller."""

import logging
import threading
import time

from companion.kit.errors import NotSaved, Stale
from companion.play.table import Table
from companion.play.view import View
from firmware.camera import sources
from firmware.camera.controller import TrayController, moment_of
from firmware.parts import PartFault

log = logging.getLogger(__name__)

UNREADABLE = "The dice could not be read. Throw again, or enter the throw by hand."


class Feed:
    def __init__(self, table: Table, controller: TrayController) -> None:
        self._table, self._controller = table, controller
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._controller.source.close()
        self._thread.join(2)

    def _run(self) -> None:
        while not self._closed.is_set() and not self._table.closed:
            source, view = self._controller.source, self._table.view
            self._rest(source, view, self._carry(source, view))

    def _carry(self, source: sources.Source, view: View) -> float:
        """Returns the seconds to rest before the next picture."""
        try:
            self._controller.follow_table()
            demand = self._controller.demand(view)
            self._controller.see(source, view, source.take(demand))
            return source.pause(demand)
        except (Stale, NotSaved):
            return 0  # Somebody answered first, or the table is showing the disk's fault.
        except PartFault as error:
            fault = str(error)
        except Exception:
            log.exception("The tray could not be watched")
            fault = UNREADABLE
        if not self._closed.is_set():
            self._controller.fail(source, fault)
        return sources.IDLE_PAUSE

    def _rest(self, source: sources.Source, view: View, seconds: float) -> None:
        """Until the time is up, the table moves on, or the source is changed or closed."""
        until = time.monotonic() + seconds
        while source is self._controller.source and (left := until - time.monotonic()) > 0:
            now = self._table.view
            if self._closed.is_set() or self._table.closed or moment_of(now) != moment_of(view):
                return
            self._table.wait(now.serial, min(left, 0.25))
