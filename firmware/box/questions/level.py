"""One option and its number, such as the neighbour with the most armies and how many it has."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from companion.kit.language import say
from companion.kit.prompts import Allocate, Option
from firmware.box.layout import COLUMNS, MORE, Listing, Sheet
from firmware.box.questions.counting import counting
from firmware.box.questions.folding import lights
from firmware.box.requests import Answer
from firmware.box.screens import UNLIT, Menu, Picker, Row, Screen

TIE = ("tie",)
TIED = ("tied",)


def levelling(prompt: Allocate, heading: Sheet) -> Screen:
    if len(prompt.options) == 1:
        return _how_many(prompt, prompt.options, heading, is_lit=False)
    return _Picking(prompt, heading)


def _how_many(
    prompt: Allocate, picked: Sequence[Option], heading: Sheet | None = None, is_lit: bool = True
) -> Screen:
    most = min(prompt.max, *(option.max or 0 for option in picked))
    name = picked[0].label if len(picked) == 1 else say("How many in each?")
    return counting(
        heading or Sheet(name),
        range(max(1, prompt.min), most + 1),
        lambda count: Answer({option.id: count for option in picked}),
        is_lit,
    )


class _Picking(Picker):
    """The question goes in the heading where it fits, so that six options are in view at once."""

    def __init__(self, prompt: Allocate, heading: Sheet) -> None:
        super().__init__()
        self._prompt, self._heading = prompt, heading
        if len(heading.text) == 1 and len(heading.text[0].text) <= COLUMNS:
            self._heading = Sheet(heading.text[0].text)

    def heading(self) -> Sheet:
        return self._heading

    def likely(self) -> Hashable:
        return next(iter(self._prompt.default), None) if self._prompt.suggests else UNLIT

    def last_usual(self, rows: Sequence[Row]) -> int:
        return len(self._prompt.options) - 1

    def rows(self) -> Sequence[Row]:
        prompt = self._prompt
        rows = [
            Row(each.id, each.label, partial(_how_many, prompt, [each]), lights=lights(each))
            for each in prompt.options
        ]
        return [*rows, Row(TIE, say("Several tie"), partial(_ticking, prompt), MORE)]

    def sheet(self) -> Sheet:
        sheet = super().sheet()
        assert isinstance(sheet.control, Listing)
        return replace(sheet, control=sheet.control._replace(is_dense=True))


def _ticking(prompt: Allocate) -> Screen:
    ticked: set[str] = set()

    def rows() -> list[Row]:
        rows = [
            Row(
                option.id,
                option.label,
                partial(ticked.symmetric_difference_update, {option.id}),
                "•" * (option.id in ticked),
                lights=lights(option),
            )
            for option in prompt.options
        ]
        picked = [option for option in prompt.options if option.id in ticked]
        done = Row(TIED, say("Only these"), partial(_how_many, prompt, picked), MORE)
        return [*rows, done] if len(picked) > 1 else rows

    return Menu(Sheet(say("Which ones tie?")), rows)
