"""The screen for each of the five kinds of prompt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from companion.kit.language import say
from companion.kit.prompts import Allocate, Choice, Notice, Number, Option, Prompt, Roll
from firmware.box.layout import COLUMNS, Sheet, paragraphs, percent, turning
from firmware.box.questions.allocate import Allocating
from firmware.box.questions.counting import FromLastTime, counting
from firmware.box.questions.folding import choices, folded, suggested
from firmware.box.questions.grid import Placing, can_draw_grid
from firmware.box.questions.level import levelling
from firmware.box.questions.roll import Rolling
from firmware.box.questions.steering import Steering
from firmware.box.requests import Answer
from firmware.box.screens import UNLIT, Menu, Outcome, Screen, Spinner
from firmware.box.tray import TrayStatus

FEW_WAYS = 3
"""With no suggestion and no more options than these, the lit one says what it leads to."""


def heading_of(prompt: Prompt) -> Sheet:
    """Odds stand beside the name of the side whose chance they are."""
    text = paragraphs(prompt.short or prompt.text)
    if prompt.odds is None:
        return Sheet(prompt.actor, "", text)
    side = prompt.dice[0].side if isinstance(prompt, Roll) else prompt.actor
    if side == prompt.defender:
        return Sheet(prompt.actor, "", text)
    title = say("Odds for {side}", side=side)
    is_roomy = len(f"{title} {percent(prompt.odds)}") < COLUMNS
    return Sheet(title if is_roomy else side, percent(prompt.odds), text)


def screen_for(
    prompt: Prompt,
    tray: Callable[[], TrayStatus | None] = lambda: None,
    heading: Sheet | None = None,
) -> Screen:
    heading = heading or heading_of(prompt)
    match prompt:
        case Notice():
            return Telling(heading, partial(Answer, None))
        case Choice():
            return _choosing(prompt, heading)
        case Number():
            values = range(prompt.min, prompt.max + 1)
            if prompt.suggests:
                return Spinner(heading, values, prompt.default, Answer)
            if prompt.default > prompt.min:
                return FromLastTime(heading, values, prompt.default, Answer)
            return counting(heading, values, Answer)
        case Allocate():
            if prompt.grid and can_draw_grid(prompt):
                return Placing(prompt, prompt.grid, heading)
            return levelling(prompt, heading) if prompt.level else Allocating(prompt, heading)
        case Roll():
            return Rolling(prompt, heading, tray)
        case _:
            assert_never(prompt)


def _choosing(prompt: Choice, heading: Sheet) -> Screen:
    if prompt.walk:
        return Steering(prompt, prompt.walk, heading)
    if default := suggested(prompt):
        return Menu(heading, choices(folded(prompt.options), default.id), default.id)
    rows = choices(folded(prompt.options))
    if len(prompt.options) <= FEW_WAYS:
        details = {option.id: (option.detail,) for option in prompt.options if option.detail}
        rows = [row._replace(about=details.get(str(row.key), ())) for row in rows]
    return Menu(heading, rows, UNLIT)


def turn_ender(prompt: Prompt | None) -> Option | None:
    options = prompt.options if isinstance(prompt, Choice | Roll) else ()
    return next((option for option in options if option.ends_turn), None)


class Telling(Screen):
    """Words with nothing to choose."""

    def __init__(self, heading: Sheet, then: Callable[[], Outcome]) -> None:
        self._heading, self._then = heading, then

    def sheet(self) -> Sheet:
        return replace(self._heading, note=turning())

    def move(self, steps: int) -> None:
        pass

    def ok(self) -> Outcome:
        return self._then()
