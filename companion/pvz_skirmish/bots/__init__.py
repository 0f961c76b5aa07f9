"""The bots that take a seat, and the stand-ins for people in a simulation."""

from companion.pvz_skirmish.bots.stand_in import STYLES, Bots

__all__ = ["STYLES", "Bots"]
