"""A phone's change of network or setting waits for OK on the box, as the code never expires."""

import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from companion.kit.errors import NotSaved, Refused
from companion.kit.language import say
from firmware.box.screens import Screen
from firmware.owner.screens import Question

PATIENCE = 60.0
AFTER_A_NO = 30.0
"""Time to make a new table code, before whoever was refused can cover the menu again."""


class Glass(Protocol):
    def show(self, screen: Screen) -> None: ...
    def dismiss(self, screen: Screen) -> None: ...
    def redraw(self) -> object: ...


class Progress(NamedTuple):
    state: Literal["waiting", "working", "done", "failed"]
    words: Callable[[], str]


class Approval:
    """One change at a time. `progress` says how the last one stands."""

    def __init__(self, glass: Glass, clock: Callable[[], float] = time.monotonic) -> None:
        self._glass, self._clock = glass, clock
        self.progress: Progress | None = None
        self._question: Question | None = None
        self._expires_at = self._quiet_until = 0.0
        self._lock = threading.RLock()

    def ask(self, words: Callable[[], str], change: Callable[[], None]) -> None:
        """Returns at once. A `change` that takes a while sets `progress` itself."""

        def yes() -> None:
            if self._take(question, Progress("done", lambda: say("Done."))):
                try:
                    change()
                except (Refused, NotSaved) as error:
                    self.progress = Progress("failed", error.__str__)
                    raise

        def no() -> None:
            if self._take(question, Progress("failed", lambda: say("The box said no."))):
                self._quiet_until = self._clock() + AFTER_A_NO

        question = Question(words, yes, no)
        with self._lock:
            if self.progress and self.progress.state in ("waiting", "working"):
                raise Refused(say("The box is busy with another change. Look at its screen."))
            if self._clock() < self._quiet_until:
                raise Refused(say("The box has just said no. Try again in half a minute."))
            self._question, self._expires_at = question, self._clock() + PATIENCE
            self.progress = Progress("waiting", lambda: say("Press OK on the box."))
        self._glass.show(question)

    def expire(self) -> None:
        """Called every few seconds."""
        if self._clock() >= self._expires_at:
            self.withdraw()

    def withdraw(self) -> None:
        unanswered = Progress("failed", lambda: say("Nobody pressed OK on the box. Try again."))
        if (question := self._question) and self._take(question, unanswered):
            self._glass.dismiss(question)

    def _take(self, question: Question, progress: Progress) -> bool:
        """Only its first answer counts."""
        with self._lock:
            if question is not self._question:
                return False
            self._question, self.progress = None, progress
            return True
