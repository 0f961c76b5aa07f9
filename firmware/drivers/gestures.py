"""From a switch opening and closing to the presses that a person meant. Keeps no clock."""

import math
from dataclasses import dataclass

from firmware.parts import Press

BOUNCE = 0.02
REPEAT_AFTER = 0.4
REPEAT_EVERY = 0.1
MENU_AFTER = 0.7
STUCK_AFTER = 15.0


@dataclass
class Switch:
    """One button. Times are monotonic seconds."""

    press: Press
    closed: bool = False
    """What the pin last said, bounce and all."""
    down: bool = False
    stuck: bool = False
    _changed_at: float = -math.inf
    _held_at: float = math.inf
    """When holding it next means something."""

    def due(self) -> float:
        """When `advance` next has something to do."""
        if self.closed != self.down:
            return self._changed_at + BOUNCE
        if self.down and not self.stuck:
            return min(self._held_at, self._changed_at + STUCK_AFTER)
        return math.inf

    def advance(self, now: float) -> Press | None:
        """The first edge counts at once; what follows within BOUNCE waits until that has passed."""
        if now < self.due():
            return None
        if self.closed != self.down:
            self.down, self._changed_at = self.closed, now
            return self._pushed(now) if self.down else self._released()
        if now >= self._changed_at + STUCK_AFTER:
            self.stuck, self._held_at = True, math.inf
            return None
        if self.press is Press.OK:
            self._held_at = math.inf
            return Press.MENU
        self._held_at = now + REPEAT_EVERY
        return self.press

    def stop_repeating(self) -> None:
        if self.press is not Press.OK:
            self._held_at = math.inf

    def _pushed(self, now: float) -> Press | None:
        if self.press is Press.OK:
            self._held_at = now + MENU_AFTER
            return None
        if self.press is not Press.BACK:
            self._held_at = now + REPEAT_AFTER
        return self.press

    def _released(self) -> Press | None:
        tapped_ok = self.press is Press.OK and self._held_at < math.inf
        self.stuck, self._held_at = False, math.inf
        return Press.OK if tapped_ok else None
