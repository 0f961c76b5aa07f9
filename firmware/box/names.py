"""A player whose name the font cannot draw goes by their colour on the OLED."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.saves.records import Player
from firmware.box.drawing import can_draw
from firmware.box.layout import Listed, Listing, Sheet


def legible(sheet: Sheet, players: Sequence[Player]) -> Sheet:
    colours = {p.name: p.colour for p in players if not all(map(can_draw, p.name))}
    if not colours:
        return sheet
    names = re.compile("|".join(map(re.escape, sorted(colours, key=len, reverse=True))))
    return _reworded(sheet, lambda text: names.sub(lambda name: colours[name[0]], text))


def _reworded(sheet: Sheet, change: Callable[[str], str]) -> Sheet:
    control = sheet.control
    if isinstance(control, Listing):
        rows = tuple(Listed(change(row.label), change(row.note)) for row in control.rows)
        control = control._replace(rows=rows)
    return replace(
        sheet,
        title=change(sheet.title),
        banner=change(sheet.banner),
        text=tuple(line._replace(text=change(line.text)) for line in sheet.text),
        score=tuple(each._replace(side=change(each.side)) for each in sheet.score),
        control=control,
    )
