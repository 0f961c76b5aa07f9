"""House rules and corrections both set one of some choices, or else a number in a range."""

from collections.abc import Callable
from functools import partial

from companion.corrections import Fix
from companion.setup import Plain, Setting
from firmware.box.layout import Sheet
from firmware.box.screens import Menu, Outcome, Row, Screen, Spinner


def shown(field: Setting | Fix, value: Plain) -> str:
    labels = (choice.label for choice in field.choices if choice.value == value)
    return next(labels, "?" if value is None else str(value))


def value_screen(
    heading: Sheet, field: Setting | Fix, value: Plain, then: Callable[[Plain], Outcome]
) -> Screen:
    """It starts on the value in force."""
    if not field.choices:
        start = value if isinstance(value, int) else field.min
        return Spinner(heading, range(field.min, field.max + 1), start, then)
    rows = [Row((c.value,), c.label, partial(then, c.value)) for c in field.choices]
    return Menu(heading, rows, (value,))
