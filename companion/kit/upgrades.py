"""What a game's `upgrades.py` works on: a stored step as raw JSON, so that old classes can go."""

from dataclasses import dataclass
from typing import Any

__all__ = ["OldStep"]


@dataclass
class OldStep:
    """A state from format 1 comes with the players' seats, but with none of Shambler's own.

    Formats 1 and 2 left out no option but those that were not yet there. A struct's default would
    fill such a gap, so write in the value that held then.
    """

    format: int
    state: dict[str, Any]
    events: list[dict[str, Any]]
