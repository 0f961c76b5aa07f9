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

    def turn_checklist_into_events(self) -> None:
        """Its tasks stay as sentences, and its places get check lines."""
        to_do = self.state.pop("to_do", {})
        for task in to_do.get("tasks", ()):
            place = next(iter(task.get("places", ())), "")
            said = {"says": task["text"], "reason": task.get("reason", "")}
            self.events.append({"event": "Order", "verb": "task", "place": place, **said})
        if places := [*to_do.get("set_out", ())]:
            self.events.append({"event": "Recheck", "places": places})
