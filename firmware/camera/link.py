"""All that the pages and the buttons may ask of the camera."""

from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from companion.kit.errors import Refused
from companion.kit.language import say
from companion.play.table import Table
from firmware.camera.status import Sight
from firmware.parts import PartFault
from firmware.settings import CameraSettings

if TYPE_CHECKING:
    from firmware.camera.choosing import Chooser
    from firmware.camera.commands import Commands
    from firmware.camera.controller import TrayController
    from firmware.camera.feed import Feed
    from firmware.camera.viewer import Viewer


class _Parts(NamedTuple):
    controller: "TrayController"
    chooser: "Chooser"
    commands: "Commands"
    viewer: "Viewer"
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
        from firmware.camera.commands import Commands
        from firmware.camera.controller import TrayController
        from firmware.camera.feed import Feed
        from firmware.camera.viewer import Viewer

        controller = TrayController(self._table, self._folder)
        chooser = Chooser(controller, self._settings, self._on_pi)
        commands, viewer = Commands(controller), Viewer(controller)
        feed = Feed(self._table, controller)
        self._loading.set_result(_Parts(controller, chooser, commands, viewer, feed))

    def close(self) -> None:
        if not self._loading.cancel():
            self._parts.feed.close()

    @property
    def _parts(self) -> _Parts:
        try:
            return self._loading.result()
        except CancelledError:
            raise Refused(say("The camera did not start. Shambler's log has the cause.")) from None

    # The throw

    def use_lying(self, revision: int, again: bool = True) -> None:
        """Take the dice that lie there. Without `again`, only those that were not counted."""
        self._parts.commands.use_lying(revision, again)

    def name_doubt(self, revision: int, face: int) -> None:
        self._parts.commands.name_doubt(revision, face)

    def restart_throw(self, revision: int) -> None:
        self._parts.commands.restart_throw(revision)

    def throw(self, revision: int) -> None:
        self._parts.commands.throw(revision)

    def photograph(self, revision: int, file: IO[bytes]) -> None:
        self._parts.commands.photograph(revision, file)

    def hold(self) -> None:
        """Somebody is fixing something, so a folder or a video must not throw for a few seconds."""
        if self._loading.done() and not self._loading.cancelled():
            self._parts.commands.hold()

    # The camera page

    def report(self) -> dict[str, object]:
        return self._parts.viewer.report()

    def picture(self) -> bytes | None:
        return self._parts.viewer.picture()

    def corrected(self, name: str) -> bytes | None:
        return self._parts.controller.keeper.corrected.load(name)

    def mark(self, left: float, top: float, right: float, bottom: float) -> None:
        self._parts.commands.mark(left, top, right, bottom)

    def forget(self) -> None:
        self._parts.commands.forget()

    def choices(self) -> dict[str, object]:
        return self._parts.chooser.choices()

    def choose(self, source: str) -> None:
        try:
            self._parts.chooser.choose(source)
        except PartFault as fault:
            raise Refused(str(fault)) from None

    # The box's own pages

    def try_out(self) -> Sight:
        """What lies in the tray. For a few seconds after each call, no throw answers a roll."""
        return self._parts.viewer.try_out()

    def reconfigure(self, settings: CameraSettings) -> None:
        """Open the box's camera again with these settings."""
        self._parts.chooser.reconfigure(settings)

    # A phone as the camera

    def begin_phone(self, last_ticket: str = "") -> dict[str, object]:
        return self._parts.chooser.begin_phone(last_ticket)

    def phone_frame(self, ticket: str, seconds: float, jpeg: bytes) -> int:
        return self._parts.chooser.phone(ticket).receive(seconds, jpeg)

    def end_phone(self, ticket: str) -> None:
        self._parts.chooser.end_phone(ticket)
