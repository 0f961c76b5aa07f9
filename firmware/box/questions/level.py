"""One option and its number, such as the neighbour with the most armies and how many it has."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from companion.kit.language import say
from companion.kit.prompts import Allocate, Option
from firmware.box.layout import COLUMNS, MORE, Listing, Sheet, room_in
from firmware.box.questions.counting import counting
from firmware.box.questions.folding import lights
from firmware.box.requests import Answer
from firmware.box.screens import UNLIT, Menu, Outcome, Picker, Row, Screen

TIE = ("tie",)
TIED = ("tied",)


def levelling(prompt: Allocate, heading: Sheet) -> Screen:
    if len(prompt.options) == 1:
        return counting(heading, _counts(prompt, prompt.options), partial(_answer, prompt.options))
    return _Picking(prompt, heading)


def _counts(prompt: Allocate, picked: Sequence[Option]) -> range:
    return range(max(1, prompt.min), min(prompt.max, *(each.max or 0 for each in picked)) + 1)


def _answer(picked: Sequence[Option], count: int) -> Answer:
    return Answer({option.id: count for option in picked})


def _how_many(prompt: Allocate, picked: Sequence[Option]) -> Outcome:
    if len(counts := _counts(prompt, picked)) == 1:
        return _answer(picked, counts[0])
    name = picked[0].label if len(picked) == 1 else say("How many in each?")
    return counting(Sheet(name), counts, partial(_answer, picked), is_lit=True)


class _Picking(Picker):
    """So that six options are in view at once, the question goes in the heading where it fits.

    A longer one gives way to them at the first press.
    """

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
        listing = sheet.control
        assert isinstance(listing, Listing)
        if listing.cursor is not None and room_in(sheet) + 1 < len(self._prompt.options):
            sheet = replace(sheet, text=())
        return replace(sheet, control=listing._replace(is_dense=True))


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
