"""What the tray is doing, as the OLED and the pages are told it in the table's `status.tray`."""

from typing import Literal, TypeAlias

from msgspec import Struct

Kind: TypeAlias = Literal["camera", "phone", "drawn", "video", "folder", "none"]
Activity: TypeAlias = Literal["idle", "waiting", "moving", "still", "read"]


class SeenDie(Struct, frozen=True):
    face: int
    sure: bool
    colour: str = ""


class TrayStatus(Struct, frozen=True):
    source: Kind = "camera"
    state: Activity = "waiting"
    text: str = ""
    """What the table should do, when that is more than to throw."""
    doubt: bool = False
    dice: list[list[SeenDie]] = []
    """What each side has thrown so far."""
    usable: bool = False
    """Dice lie there that have not been counted, so the main button may use them."""
    counted: bool = False
    """Dice lie there that have been counted. Only a deliberate choice uses them again."""
    can_throw: bool = False
    """A stand-in waits to be told to throw."""

    @property
    def kept(self) -> tuple[tuple[int, ...], ...]:
        """The faces of a throw that is not yet whole."""
        if self.state in ("idle", "read") or not any(self.dice):
            return ()
        return tuple(tuple(die.face for die in dice) for dice in self.dice)

    @property
    def guess(self) -> int | None:
        """The face that the doubtful die most likely shows."""
        return next((die.face for dice in self.dice for die in dice if not die.sure), None)
