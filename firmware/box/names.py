"""A player whose name the font cannot draw goes by their colour on the OLED."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.saves.records import Player
from firmware.box.drawing import can_draw
from firmware.box.layout import Listed, Listing, Sheet


def legible(
    sheet: Sheet, news: Sequence[str], players: Sequence[Player]
) -> tuple[Sheet, Sequence[str]]:
    colours = {p.name: p.colour for p in players if _is_mostly_missing(p.name)}
    if not colours:
        return sheet, news
    names = re.compile("|".join(map(re.escape, sorted(colours, key=len, reverse=True))))

    def renamed(text: str) -> str:
        return names.sub(lambda name: colours[name[0]], text)

    return _reworded(sheet, renamed), [renamed(line) for line in news]


def _is_mostly_missing(name: str) -> bool:
    letters = name.replace(" ", "")
    return 2 * sum(map(can_draw, letters)) < len(letters)


def _reworded(sheet: Sheet, change: Callable[[str], str]) -> Sheet:
    control = sheet.control
    if isinstance(control, Listing):
        rows = tuple(Listed(change(row.label), change(row.note)) for row in control.rows)
        control = control._replace(rows=rows)
    text = tuple(line._replace(text=change(line.text)) for line in sheet.text)
    return replace(sheet, title=change(sheet.title), text=text, control=control)
