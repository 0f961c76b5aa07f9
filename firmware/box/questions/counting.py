"""A count that only the table knows: roughly how many, and then exactly."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.kit.language import say
from firmware.box.layout import Big, Sheet
from firmware.box.screens import UNLIT, Outcome, RoughMenu, Row, Screen, Spinner

LONGEST_TURNED = 10
"""Up to this many values, the count is simply turned to."""


class Band(NamedTuple):
    least: int
    start: int


BANDS = Band(0, 3), Band(6, 8), Band(11, 12), Band(14, 15), Band(17, 19)
"""Those that are further round the list are narrower, so that no count up to 21 takes more than
five presses."""


class FromLastTime(Spinner):
    """It opens on the last count, with a question mark. OK takes none until that has been turned,
    or has been agreed to by a first OK."""

    is_agreed = False

    def sheet(self) -> Sheet:
        sheet = super().sheet()
        return sheet if self.is_agreed else replace(sheet, control=Big(f"◂ {self.value}? ▸"))

    def move(self, steps: int) -> None:
        self.is_agreed = True
        super().move(steps)

    def ok(self) -> Outcome:
        was_agreed, self.is_agreed = self.is_agreed, True
        return super().ok() if was_agreed else None


def counting(
    heading: Sheet, values: range, then: Callable[[int], Outcome], is_lit: bool = False
) -> Screen:
    """Unless `is_lit`, OK does nothing until something has been picked, and the least, which is
    the likeliest, has a row of its own."""
    if len(values) <= LONGEST_TURNED or values[0] >= BANDS[1].least:
        return Spinner(heading, values, values[0] if is_lit else None, then)
    bands = [band for band in BANDS if band.least <= values[-1]]
    rows = []
    if not is_lit:
        fewest = values[0]
        rows.append(Row(Band(fewest, fewest), str(fewest), partial(then, fewest)))
        bands[0] = bands[0]._replace(least=fewest + 1)
    for band, after in zip(bands, [*bands[1:], None], strict=True):
        least = max(band.least, values[0])
        label = (
            say("{least} to {most}", least=least, most=after.least - 1)
            if after
            else say("{least} or more", least=least)
        )
        rows.append(Row(band, label, partial(Spinner, heading, values, band.start, then)))
    return RoughMenu(heading, rows, None if is_lit else UNLIT)
