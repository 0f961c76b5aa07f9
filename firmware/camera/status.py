"""What the tray is doing, as the OLED and the pages are told it in the table's `status.tray`."""

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from msgspec import Struct

if TYPE_CHECKING:
    from vision.dice import Die

Kind: TypeAlias = Literal["camera", "phone", "drawn", "video", "folder", "none"]
Activity: TypeAlias = Literal["idle", "waiting", "moving", "still", "read"]


class SeenDie(Struct, frozen=True):
    face: int
    sure: bool
    colour: str = ""
    symbol: bool = False
    """It shows a numeral or a logo, so its `face` means nothing."""


class TrayStatus(Struct, frozen=True):
    source: Kind = "camera"
    state: Activity = "waiting"
    text: str = ""
    """What the table should do, when that is more than to throw."""
    reason: str = ""
    """The id of that text: a `vision.reasons.Why`, "waits-for-next" or "passed-over"."""
    doubt: bool = False
    dice: list[list[SeenDie]] = []
    """What each side has thrown so far."""
    usable: bool = False
    """Dice lie there that have not been counted, so the main button may use them."""
    counted: bool = False
    """Dice lie there that have been counted. Only a deliberate choice uses them again."""
    can_throw: bool = False
    """A stand-in waits to be told to throw."""
    photo: bool = False
    """The dice are those of a player's photo, which needs no working camera."""
    mended: list[list[int]] = []
    """The last throw with the dice that landed late, for `Table.amend`."""

    @property
    def kept(self) -> tuple[tuple[int, ...], ...]:
        """The faces of a throw that is not yet whole."""
        if self.state in ("idle", "read") or not any(self.dice):
            return ()
        return tuple(tuple(die.face for die in dice) for dice in self.dice)

    @property
    def asks_face(self) -> bool:
        return any(not die.sure for dice in self.dice for die in dice)

    @property
    def guess(self) -> int | None:
        """The face that the doubtful die most likely shows, unless it shows no pips."""
        doubt = next((die for dice in self.dice for die in dice if not die.sure), None)
        return None if doubt is None or doubt.symbol else doubt.face


class Sight(NamedTuple):
    """What lies in the tray, for a check of the camera."""

    has_picture: bool
    dice: "tuple[Die, ...]"
    """Empty while anything moves."""
    advice: list[str]
