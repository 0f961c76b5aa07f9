"""All that the pages and the buttons may ask of the camera."""

from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.kit.errors import Refused
from companion.play.table import Table
from firmware.parts import PartFault
from firmware.settings import CameraSettings

if TYPE_CHECKING:
    from firmware.camera.choosing import Chooser
    from firmware.camera.controller import TrayController
    from firmware.camera.feed import Feed


class _Parts(NamedTuple):
    controller: "TrayController"
    chooser: "Chooser"
    feed: "Feed"


class CameraLink:
    """Making one is quick, so that the pages and the OLED need not wait for OpenCV to load.

    Any thread may call its methods. Until `start` has loaded the rest, they wait.
    """

    def __init__(self, table: Table, folder: Path, settings: CameraSettings, on_pi: bool) -> None:
        self._table, self._folder, self._settings, self._on_pi = table, folder, settings, on_pi
        self._loading: Future[_Parts] = Future()

    def start(self) -> None:
        """Raises PartFault if the settings name a source that does not exist."""
        from firmware.camera.choosing import Chooser
        from firmware.camera.controller import TrayController
        from firmware.camera.feed import Feed

        controller = TrayController(self._table, self._folder)
        chooser = Chooser(controller, self._settings, self._on_pi)
        self._loading.set_result(_Parts(controller, chooser, Feed(self._table, controller)))

    def close(self) -> None:
        if not self._loading.cancel():
            self._parts.feed.close()

    @property
    def _parts(self) -> _Parts:
        try:
            return self._loading.result()
        except CancelledError:
            raise Refused("The camera did not start. Shambler's log has the cause.") from None

    # The throw

    def use_lying(self, revision: int, again: bool = True) -> None:
        """Take the dice that lie there. Without `again`, only those that were not counted."""
        self._parts.controller.use_lying(revision, again)

    def name_doubt(self, revision: int, face: int) -> None:
        self._parts.controller.name_doubt(revision, face)

    def restart_throw(self, revision: int) -> None:
        self._parts.controller.restart_throw(revision)

    def throw(self, revision: int) -> None:
        self._parts.controller.throw(revision)

    def photograph(self, revision: int, file: bytes) -> None:
        self._parts.controller.photograph(revision, file)

    def hold(self) -> None:
        """Somebody is fixing something, so a folder or a video must not throw for a few seconds."""
        if self._loading.done() and not self._loading.cancelled():
            self._parts.controller.hold()

    # The camera page

    def report(self) -> dict[str, object]:
        return self._parts.controller.report()

    def picture(self) -> bytes | None:
        return self._parts.controller.picture()

    def corrected(self, name: str) -> bytes | None:
        return self._parts.controller.keeper.corrected.load(name)

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        self._parts.controller.mark(left, top, right, bottom)

    def forget(self) -> None:
        self._parts.controller.forget()

    def choices(self) -> dict[str, object]:
        return self._parts.chooser.choices()

    def choose(self, source: str) -> None:
        try:
            self._parts.chooser.choose(source)
        except PartFault as fault:
            raise Refused(str(fault)) from None

    # A phone as the camera

    def begin_phone(self) -> dict[str, object]:
        return self._parts.chooser.begin_phone()

    def phone_frame(self, ticket: str, seconds: float, jpeg: bytes) -> int:
        return self._parts.chooser.phone(ticket).receive(seconds, jpeg)

    def end_phone(self, ticket: str) -> None:
        self._parts.chooser.end_phone(ticket)
