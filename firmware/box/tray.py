"""What the screens read from the status that the camera publishes."""

import msgspec
from msgspec import Struct

from companion.play.view import View
from firmware.box.layout import Hands


class SeenDie(Struct, frozen=True):
    face: int
    sure: bool


class TrayStatus(Struct, frozen=True):
    state: str = "waiting"
    text: str = ""
    dice: tuple[tuple[SeenDie, ...], ...] = ()
    usable: bool = False
    doubt: bool = False

    @property
    def kept(self) -> Hands:
        """The faces of a throw that is not yet whole."""
        if self.state in ("idle", "read") or not any(self.dice):
            return ()
        return tuple(tuple(die.face for die in dice) for dice in self.dice)

    @property
    def guess(self) -> int | None:
        """The face that the doubtful die most likely shows."""
        return next((die.face for dice in self.dice for die in dice if not die.sure), None)


def tray_in(view: View) -> TrayStatus | None:
    """None with no camera, or one that has failed."""
    status = view.status.get("tray")
    return msgspec.convert(status, TrayStatus) if status and "camera" not in view.faults else None
