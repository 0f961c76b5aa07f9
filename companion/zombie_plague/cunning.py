"""The second level of the horde, which plans together."""

from companion.zombie_plague.shambling import move, place, smash

__all__ = ["move", "place", "smash"]
