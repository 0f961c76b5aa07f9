"""One option and its number, such as the neighbour with the most armies and how many it has."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from companion.kit.language import say
from companion.kit.prompts import Allocate, Option
from firmware.box.layout import COLUMNS, LINES, MORE, Listing, Sheet, paragraphs, room_in, sentences
from firmware.box.questions.counting import counting
from firmware.box.questions.folding import lights
from firmware.box.requests import Answer
from firmware.box.screens import UNLIT, Lit, Menu, Outcome, Picker, Row, Screen

ALL_ONE = ("all have one",)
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


def _together(picked: Sequence[Option], lit: Lit) -> Lit:
    places = dict.fromkeys([*lit.places, *(place for each in picked for place in each.places)])
    return Lit(lit.option, places=(*places,), counts={each.id: 1 for each in picked})


def _how_many(prompt: Allocate, picked: Sequence[Option]) -> Outcome:
    if len(counts := _counts(prompt, picked)) == 1:
        return _answer(picked, counts[0])
    heading = Sheet(say("How many in each?"))
    if len(picked) == 1:
        name, asked = picked[0].label, say("How many?")
        heading = Sheet(name, asked if len(f"{name} {asked}") <= COLUMNS else "")
    return counting(heading, counts, partial(_answer, picked), is_lit=True)


class _Picking(Picker):
    """So that the options are in view at once, the question starts in the heading where it fits.

    If they still have no room, the rest of it gives way at the first press.
    """

    def __init__(self, prompt: Allocate, heading: Sheet) -> None:
        super().__init__()
        self._prompt, self._heading = prompt, heading
        first, *rest = (each for line in heading.text for each in sentences(line.text))
        if len(first) <= COLUMNS:
            self._heading = Sheet(first, text=paragraphs(*rest), title_asks=True)

    def heading(self) -> Sheet:
        return self._heading

    def likely(self) -> Hashable:
        return next(iter(self._prompt.default), None) if self._prompt.suggests else UNLIT

    def rows(self) -> Sequence[Row]:
        prompt = self._prompt
        rows = [
            Row(each.id, each.label, partial(_how_many, prompt, [each]), lights=lights(each))
            for each in prompt.options
        ]
        if 1 in _counts(prompt, prompt.options):
            every = _together(prompt.options, Lit())
            all_one = partial(_answer, prompt.options, 1)
            # A list that fills the page comes first, so that its middle is no further away.
            is_usual = len(rows) <= LINES
            rows.append(Row(ALL_ONE, say("All have 1"), all_one, lights=every, is_usual=is_usual))
        ties = Row(TIE, say("Several tie"), partial(_ticking, prompt), MORE, is_usual=False)
        return [*rows, ties]

    def sheet(self) -> Sheet:
        sheet = super().sheet()
        listing = sheet.control
        assert isinstance(listing, Listing)
        lacking = len(self._prompt.options) - 1 - room_in(sheet)
        if lacking > 1 and listing.cursor is not None:
            sheet = replace(sheet, text=())
        return replace(sheet, control=listing._replace(is_dense=lacking >= 0))


def _ticking(prompt: Allocate) -> Screen:
    ticked: set[str] = set()

    def rows() -> list[Row]:
        picked = [option for option in prompt.options if option.id in ticked]
        rows = [
            Row(
                option.id,
                option.label,
                partial(ticked.symmetric_difference_update, {option.id}),
                "•" * (option.id in ticked),
                lights=_together(picked, lights(option)),
            )
            for option in prompt.options
        ]
        counted = partial(_how_many, prompt, picked)
        done = Row(TIED, say("Only these"), counted, MORE, lights=_together(picked, Lit()))
        return [*rows, done] if len(picked) > 1 else rows

    return Menu(Sheet(say("Which ones tie?")), rows)
