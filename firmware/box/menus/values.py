"""House rules and corrections both set one of some choices, or else a number in a range."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial

from companion.kit.corrections import Fix
from companion.kit.language import say
from companion.kit.setup import Plain, Setting
from firmware.box.layout import Sheet
from firmware.box.screens import MORE, Menu, Outcome, RoughMenu, Row, Screen, Spinner

LONGEST_FLAT_LIST = 30
"""More choices than this, such as the squares of a board, fold by their first letter."""


def shown(field: Setting | Fix, value: Plain) -> str:
    labels = (choice.label for choice in field.choices if choice.value == value)
    return next(labels, "?" if value is None else str(value))


def value_screen(
    heading: Sheet,
    field: Setting | Fix,
    value: Plain,
    then: Callable[[Plain], Outcome],
    players: int = 0,
) -> Screen:
    """It starts on the value in force. A choice says how it played with this many `players`."""
    if not field.choices:
        start = value if isinstance(value, int) else field.min
        return Spinner(heading, range(field.min, field.max + 1), start, then)
    rows = [
        Row(
            (c.value,),
            c.label,
            partial(then, c.value),
            about=((c.measured or {}).get(players, ""),),
        )
        for c in sorted(field.choices, key=lambda choice: choice.rare)
    ]
    return (Menu if len(rows) <= LONGEST_FLAT_LIST else _by_initial)(heading, rows, (value,))


def setting_rows(
    settings: Iterable[Setting],
    values: Mapping[str, Plain],
    keep: Callable[[Setting, Plain], Outcome],
) -> list[Row]:
    """Each rule with its value, leading to the screen that changes it."""
    return [
        Row(
            setting.id,
            setting.label,
            partial(
                value_screen, about(setting), setting, values[setting.id], partial(keep, setting)
            ),
            shown(setting, values[setting.id]),
        )
        for setting in settings
    ]


def about(setting: Setting) -> Sheet:
    return Sheet(setting.label, about=(setting.help,))


def _by_initial(heading: Sheet, rows: Sequence[Row], start: Hashable) -> Screen:
    runs: dict[str, list[Row]] = {}
    for row in rows:
        runs.setdefault(row.label[:1], []).append(row)
    folds = []
    for initial, run in sorted(runs.items()):
        span = say("{least} to {most}", least=run[0].label, most=run[-1].label)
        fold = Row(initial, span, partial(Menu, heading, run, start), MORE)
        folds.append(fold if len(run) > 1 else run[0]._replace(key=initial))
    return RoughMenu(heading, folds, next((r.label[:1] for r in rows if r.key == start), None))
