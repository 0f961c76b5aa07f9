"""What every make of camera offers, from being opened until it first fails."""

from typing import Protocol

from firmware.parts import Camera, PartFault


class NoCamera(PartFault):
    """No camera of this make is there at all."""


class Feed(Camera, Protocol):
    name: str

    def interrupt(self) -> None:
        """From another thread, make a waiting `read` raise PartFault."""
