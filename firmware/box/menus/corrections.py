"""Correcting the board by buttons: a group, a subject in it, then that subject's fields."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from companion.kit.corrections import Fix
from companion.kit.setup import Plain
from companion.kit.words import counted
from firmware.box.layout import Sheet, paragraphs
from firmware.box.menus.values import shown, value_screen
from firmware.box.questions.folding import LONGEST_UNFOLDED
from firmware.box.requests import Correct
from firmware.box.screens import MORE, Leave, Menu, Outcome, Row, Screen


class Correction:
    """A subject's fields go to the table together.

    So do those of a correction that the table has just refused, as its cure may lie in another
    subject: a player who is out must not hold a territory.
    """

    def __init__(self, fixes: Sequence[Fix], likely: Sequence[str] = ()) -> None:
        self._fixes = fixes
        self._likely = next((fix for fix in fixes if fix.place in likely), None)
        self._sent: dict[Fix, Plain] = {}

    def screen(self) -> Screen:
        heading = Sheet("Correct")
        groups = _by(self._fixes, lambda fix: fix.group)
        if len(groups) == 1 or len({fix.subject for fix in self._fixes}) <= LONGEST_UNFOLDED:
            return self._subjects(heading, self._fixes)
        rows = [
            Row(
                name,
                name or "Others",
                partial(self._subjects, Sheet(name or "Others"), fixes),
                MORE,
            )
            for name, fixes in groups.items()
        ]
        return Menu(heading, rows, self._likely and self._likely.group)

    def _subjects(self, heading: Sheet, fixes: Sequence[Fix]) -> Screen:
        subjects = _by(fixes, lambda fix: fix.subject)
        if len(subjects) == 1:
            return self._subject(fixes)
        rows = [Row(name, name, partial(self._subject, own)) for name, own in subjects.items()]
        return Menu(heading, rows, self._likely and self._likely.subject)

    def _subject(self, fixes: Sequence[Fix]) -> Screen:
        changes = dict(self._sent)

        def keep(fix: Fix, value: Plain) -> Outcome:
            changes[fix] = value
            if value == fix.value:
                del changes[fix]
            return self._send(changes) if len(fixes) == 1 else Leave.CLOSE

        def change(fix: Fix) -> Screen:
            heading = Sheet(fix.subject, "", paragraphs(fix.label))
            return value_screen(heading, fix, changes.get(fix, fix.value), partial(keep, fix))

        def rows() -> list[Row]:
            fields = [
                Row(
                    fix.path,
                    fix.label,
                    partial(change, fix),
                    shown(fix, changes.get(fix, fix.value)),
                )
                for fix in fixes
            ]
            save = Row("", f"Save {counted(len(changes), 'change')}", partial(self._send, changes))
            return [*fields, save] if changes else fields

        return change(fixes[0]) if len(fixes) == 1 else Menu(Sheet(fixes[0].subject), rows)

    def _send(self, changes: dict[Fix, Plain]) -> Outcome:
        self._sent = dict(changes)
        board: dict[str, Any] = {}
        for fix, value in changes.items():
            part = board
            for key in fix.path[:-1]:
                part = part.setdefault(key, {})
            part[fix.path[-1]] = value
        return Correct(board) if board else Leave.CLOSE


def _by(fixes: Iterable[Fix], name: Callable[[Fix], str]) -> dict[str, list[Fix]]:
    named: dict[str, list[Fix]] = {}
    for fix in fixes:
        named.setdefault(name(fix), []).append(fix)
    return named
