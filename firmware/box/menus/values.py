"""House rules and corrections both set one of some choices, or else a number in a range."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial

from companion.kit.corrections import Fix
from companion.kit.language import say
from companion.kit.setup import Plain, Setting
from firmware.box.layout import Sheet
from firmware.box.screens import MORE, Menu, Outcome, Row, Screen, Spinner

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
    return (Menu if len(rows) <= LONGEST_FLAT_LIST else _ByInitial)(heading, rows, (value,))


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


class _ByInitial(Screen):
    """Two lists as one screen, so that closing it closes both."""

    def __init__(self, heading: Sheet, rows: Sequence[Row], start: Hashable) -> None:
        runs: dict[str, list[Row]] = {}
        for row in rows:
            runs.setdefault(row.label[:1], []).append(row)
        folds = [
            Row(
                initial,
                say("{least} to {most}", least=run[0].label, most=run[-1].label),
                partial(self._open, run),
                MORE,
            )
            if len(run) > 1
            else run[0]._replace(key=initial)
            for initial, run in sorted(runs.items())
        ]
        likely = next((row.label[:1] for row in rows if row.key == start), None)
        self._heading, self._start = heading, start
        self._lists = [Menu(heading, folds, likely)]

    def _open(self, run: Sequence[Row]) -> None:
        self._lists.append(Menu(self._heading, run, self._start))

    def sheet(self) -> Sheet:
        return self._lists[-1].sheet()

    def move(self, steps: int) -> None:
        self._lists[-1].move(steps)

    def ok(self) -> Outcome:
        return self._lists[-1].ok()

    def step_back(self) -> bool:
        was_open = len(self._lists) > 1
        del self._lists[1:]
        return was_open
