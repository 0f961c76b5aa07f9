"""What the drivers offer the rest of the box, so that it knows no make of any part."""

import enum
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # numpy is slow to load, and the buttons do without it
    from vision.dice import Frame

PI_MODEL = Path("/proc/device-tree/model")

log = logging.getLogger(__name__)


class Press(enum.Enum):
    PREVIOUS = "previous"
    NEXT = "next"
    OK = "ok"
    BACK = "back"
    MENU = "menu"
    """OK, held."""
    STATUS = "status"
    """Back, held."""
    END_TURN = "end-turn"
    """Previous and Next together."""


class PartFault(Exception):
    """A part is missing or failing. The message names the cause and the cure."""


class Camera(Protocol):
    def read(self) -> tuple[float, "Frame"]:
        """Wait a bounded time for the newest frame; return its monotonic seconds and picture.

        Raises PartFault while there is none. The next call tries to get the camera back.
        """

    def close(self) -> None: ...


class Part:
    """A driver that keeps trying by itself, and says what is wrong in the meantime."""

    def __init__(self, on_fault: Callable[[], None]) -> None:
        self.fault: str | None = None
        """The cause and the cure, or None while the part works."""
        self._on_fault = on_fault

    def _report(self, fault: str | None) -> None:
        if fault == self.fault:
            return
        self.fault = fault
        log.warning("%s", fault or f"{type(self).__name__}: working again.")
        try:
            self._on_fault()
        except Exception:
            log.exception("A part's fault could not be passed on.")


def on_a_pi() -> bool:
    return PI_MODEL.exists() and PI_MODEL.read_bytes().startswith(b"Raspberry Pi")
