"""What the drivers offer the rest of the box, so that it knows no make of any part."""

import enum
from typing import Protocol

from vision.dice import Frame


class Press(enum.Enum):
    PREVIOUS = "previous"
    NEXT = "next"
    OK = "ok"
    BACK = "back"
    MENU = "menu"
    """OK, held."""


class PartFault(Exception):
    """A part is missing or failing. The message names the cause and the cure."""


class Camera(Protocol):
    def read(self) -> tuple[float, Frame]:
        """Wait a bounded time for the newest frame; return its monotonic seconds and picture.

        Raises PartFault while there is none. The next call tries to get the camera back.
        """

    def close(self) -> None: ...
