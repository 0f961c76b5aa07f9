"""The view that every screen shows, and waiting for the next one."""

import threading
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.play.view import View

SAVES = "saves"
"""In `View.status`: a number that grows when the saved games or the owner's files change."""


class Publisher:
    """Any thread may call any method."""

    def __init__(self) -> None:
        self._news = threading.Condition()
        self.closed = False
        self._show(View(revision=0))

    @property
    def view(self) -> View:
        return self._shown[0]

    @property
    def shown(self) -> tuple[View, bytes]:
        """The view with its JSON, which is made once however many phones want it."""
        return self._shown

    def wait(self, serial: int, timeout: float | None = None) -> View:
        """The view, as soon as its serial is past this one, the time is up or the table closes."""
        with self._news:
            self._news.wait_for(lambda: self.view.serial > serial or self.closed, timeout)
            return self.view

    def set_status(self, part: str, status: object) -> None:
        """Publish what a part is doing, as JSON would hold it, or None. The revision stays."""
        with self._news:
            if self.view.status.get(part) != status:
                self._publish(status=_with(self.view.status, part, status))

    def set_fault(self, part: str, message: str | None) -> None:
        """Publish what is wrong with a part, or None once it works. The revision stays."""
        with self._news:
            if self.view.faults.get(part) != message:
                self._publish(faults=_with(self.view.faults, part, message))

    def saves_changed(self) -> None:
        """Tell every screen that its list of saved games or of the owner's files is stale."""
        with self._news:
            self.set_status(SAVES, self.view.status.get(SAVES, 0) + 1)

    def close(self) -> None:
        with self._news:
            self.closed = True
            self._news.notify_all()

    def _turn_to(self, view: View, revision: int, **faults: str | None) -> View:
        """Show another position. The parts' status stays, and their faults but for these."""
        with self._news:
            old = self.view
            kept = {part: text for part, text in {**old.faults, **faults}.items() if text}
            serial = old.serial + 1
            self._show(
                replace(view, revision=revision, serial=serial, status=old.status, faults=kept)
            )
            return self.view

    def _publish(self, **changes: object) -> None:
        with self._news:
            self._show(replace(self.view, serial=self.view.serial + 1, **changes))

    def _show(self, view: View) -> None:
        with self._news:
            self._shown = view, msgspec.json.encode(view)
            self._news.notify_all()


def _with(parts: Mapping[str, Any], part: str, value: object) -> dict[str, Any]:
    return {key: each for key, each in {**parts, part: value}.items() if each is not None}
