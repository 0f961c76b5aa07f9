"""From a switch opening and closing to the presses that a person meant. Keeps no clock."""

import math
from dataclasses import dataclass

from firmware.parts import Press

BOUNCE = 0.05
"""A worn or cheap switch can chatter for 40 ms. No finger taps twice in twice this."""
REPEAT_AFTER = 0.4
REPEAT_EVERY = 0.1
MENU_AFTER = 0.7
TOGETHER = 1.0
"""Previous and Next count as pressed together if both are down within this long."""
STUCK_AFTER = 15.0

HELD = {Press.OK: Press.MENU, Press.BACK: Press.STATUS}
"""These mean one thing when held, and so count on release. The others repeat."""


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
        if self.press in HELD:
            self._held_at = math.inf
            return HELD[self.press]
        self._held_at = now + REPEAT_EVERY
        return self.press

    def stop_repeating(self) -> None:
        if self.press not in HELD:
            self._held_at = math.inf

    def is_together_with(self, other: "Switch") -> bool:
        is_pair = {self.press, other.press} == {Press.PREVIOUS, Press.NEXT}
        return is_pair and other.down and abs(self._changed_at - other._changed_at) < TOGETHER

    def _pushed(self, now: float) -> Press | None:
        if self.press in HELD:
            self._held_at = now + MENU_AFTER
            return None
        self._held_at = now + REPEAT_AFTER
        return self.press

    def _released(self) -> Press | None:
        is_tap = self.press in HELD and self._held_at < math.inf
        self.stuck, self._held_at = False, math.inf
        return self.press if is_tap else None
