"""Correcting the board by buttons: a group, a subject in it, then that subject's fields."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from companion.kit.corrections import Fix
from companion.kit.language import say, say_count
from companion.kit.setup import Plain
from firmware.box.layout import MORE, Sheet, paragraphs
from firmware.box.menus.values import shown, value_screen
from firmware.box.questions.folding import LONGEST_UNFOLDED
from firmware.box.requests import Correct
from firmware.box.screens import Leave, Menu, Outcome, Picker, Row, Screen

SAVE = ("save",)
CHANGED = "•"


class Correction:
    """All the changes of one visit go to the table together, and every list offers to save them.

    They are kept if the table refuses them, as the cure may lie in another subject: a player who
    is out must not hold a territory.
    """

    def __init__(self, fixes: Sequence[Fix], likely: Sequence[str] = ()) -> None:
        self._fixes = fixes
        self._likely = next((fix for fix in fixes if fix.place in likely), None)
        self.changes: dict[Fix, Plain] = {}

    def screen(self) -> Screen:
        groups = _by(self._fixes, lambda fix: fix.group)
        likely = self._likely
        if len(groups) == 1 or len({fix.subject for fix in self._fixes}) <= LONGEST_UNFOLDED:
            rows = partial(self._subjects, self._fixes)
            return _Outermost(self, rows, likely and likely.subject)
        return _Outermost(self, partial(self._groups, groups), likely and likely.group)

    def _groups(self, groups: dict[str, list[Fix]]) -> list[Row]:
        rows = []
        for group, fixes in groups.items():
            name, subjects = group or say("Others"), partial(self._subjects, fixes)
            opened = partial(Menu, Sheet(name), subjects, self._likely and self._likely.subject)
            rows.append(Row(group, name, opened, self._mark(fixes) + MORE))
        return self._with_save(rows, lambda fix: fix.group)

    def _subjects(self, fixes: Sequence[Fix]) -> list[Row]:
        rows = [
            Row(name, name, partial(Menu, Sheet(name), partial(self._fields, own)), self._mark(own))
            if len(own) > 1
            else self._field(own[0])._replace(key=name, label=name)
            for name, own in _by(fixes, lambda fix: fix.subject).items()
        ]
        return self._with_save(rows, lambda fix: fix.subject)

    def _fields(self, fixes: Sequence[Fix]) -> list[Row]:
        return self._with_save([*map(self._field, fixes)], lambda fix: fix.path)

    def _field(self, fix: Fix) -> Row:
        value, heading = (
            self.changes.get(fix, fix.value),
            Sheet(fix.subject, "", paragraphs(fix.label)),
        )
        change = partial(value_screen, heading, fix, value, partial(self._keep, fix))
        return Row(fix.path, fix.label, change, self._mark([fix]) + shown(fix, value))

    def _keep(self, fix: Fix, value: Plain) -> Outcome:
        self.changes.pop(fix, None)
        if value != fix.value:
            self.changes[fix] = value
        return Leave.CLOSE

    def _mark(self, fixes: Iterable[Fix]) -> str:
        return CHANGED * any(fix in self.changes for fix in fixes)

    def _with_save(self, rows: list[Row], key: Callable[[Fix], object]) -> list[Row]:
        """Straight after the row of the last change, or else at the end."""
        if self.changes:
            keys, last = [row.key for row in rows], key([*self.changes][-1])
            rows.insert(keys.index(last) + 1 if last in keys else len(rows), self.save_row())
        return rows

    def save_row(self) -> Row:
        label = say_count("Save {count} change", "Save {count} changes", len(self.changes))
        return Row(SAVE, label, self._send)

    def _send(self) -> Correct:
        board: dict[str, Any] = {}
        for fix, value in self.changes.items():
            part = board
            for key in fix.path[:-1]:
                part = part.setdefault(key, {})
            part[fix.path[-1]] = value
        return Correct(board, told=tuple(fix.described(to) for fix, to in self.changes.items()))


class _Outermost(Picker):
    """Leaving it with changes that are not saved asks what to do with them."""

    def __init__(
        self, correction: Correction, rows: Callable[[], list[Row]], start: object
    ) -> None:
        super().__init__()
        self._correction, self._rows, self._start = correction, rows, start
        self._is_leaving = False

    def heading(self) -> Sheet:
        return Sheet(say("Not saved yet") if self._is_leaving else say("Correct"))

    def likely(self) -> object:
        return self._start

    def rows(self) -> Sequence[Row]:
        if not self._is_leaving:
            return self._rows()
        drop = Row(("drop",), say("Change nothing"), lambda: Leave.CLOSE_ALL)
        return [self._correction.save_row(), drop]

    def step_back(self) -> bool:
        self._is_leaving = bool(self._correction.changes) and not self._is_leaving
        return bool(self._correction.changes)


def _by(fixes: Iterable[Fix], name: Callable[[Fix], str]) -> dict[str, list[Fix]]:
    named: dict[str, list[Fix]] = {}
    for fix in fixes:
        named.setdefault(name(fix), []).append(fix)
    return named
