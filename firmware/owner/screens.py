"""The OLED's screens for a change that an owner makes."""

import time
from collections.abc import Callable

from companion.kit.language import say
from firmware.box.layout import Sheet, paragraphs
from firmware.box.requests import Call
from firmware.box.screens import Leave, Outcome, Screen
from firmware.parts import Press

READING_SECONDS = 1.0
"""An OK that comes sooner was meant for the game."""


class Question(Screen):
    """OK is yes, and Back is no."""

    def __init__(
        self, words: Callable[[], str], yes: Callable[[], None], no: Callable[[], None]
    ) -> None:
        self._words, self._yes, self._no = words, yes, no
        self._ready_at = time.monotonic() + READING_SECONDS

    def sheet(self) -> Sheet:
        return Sheet(say("A phone asks"), "", paragraphs(self._words(), say("OK: yes  Back: no")))

    def step_back(self) -> bool:
        self._no()
        return False

    def move(self, steps: int) -> None:
        pass

    def ok(self) -> Outcome:
        return Call(self._yes) if time.monotonic() >= self._ready_at else None


class Notice(Screen):
    def __init__(self, title: Callable[[], str], words: Callable[[], str]) -> None:
        self._title, self._words = title, words

    def sheet(self) -> Sheet:
        return Sheet(self._title(), "OK", paragraphs(self._words()))

    def move(self, steps: int) -> None:
        pass

    def ok(self) -> Outcome:
        return Leave.CLOSE


class InTurn(Screen):
    """Each screen gives way to the next as it closes."""

    def __init__(self, *screens: Screen) -> None:
        self._screens = list(screens)

    @property
    def takes_every_press(self) -> bool:  # type: ignore[override]
        return self._screens[0].takes_every_press

    def sheet(self) -> Sheet:
        return self._screens[0].sheet()

    def move(self, steps: int) -> None:
        self._screens[0].move(steps)

    def ok(self) -> Outcome:
        return self._onward(self._screens[0].ok())

    def pressed(self, press: Press) -> Outcome:
        return self._onward(self._screens[0].pressed(press))

    def _onward(self, outcome: Outcome) -> Outcome:
        if outcome is Leave.CLOSE and len(self._screens) > 1:
            del self._screens[0]
            return None
        return outcome
