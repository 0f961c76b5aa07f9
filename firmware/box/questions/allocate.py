"""Sharing a total among options: armies to place, cards to pick, counts to bring up to date."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from companion.kit.language import say, say_count
from companion.kit.prompts import Allocate, Option
from firmware.box.layout import NO_BREAK, Sheet, paragraphs
from firmware.box.questions.counting import counting
from firmware.box.questions.folding import Fold, folded, lights
from firmware.box.requests import Answer
from firmware.box.screens import MORE, UNLIT, Leave, Lit, Outcome, Picker, Row, Spinner

ACCEPT = ("accept",)
NONE = ("none",)
FIELDS_IN_SIGHT = 3
FEW = 5
"""With no more than these to pick, the next is seldom in the same group, so the group closes."""


class Shares:
    """The answer so far.

    Where the options compete for a total it starts empty, and is sent when the total is spent.
    Where they do not, it starts as the suggestion, so that only what differs need be touched.
    """

    def __init__(self, prompt: Allocate) -> None:
        self.prompt = prompt
        self.compete = prompt.max < sum(option.max or 0 for option in prompt.options)
        self.default = {key: count for key, count in prompt.default.items() if count}
        if not prompt.suggests:
            self.default = {}
        self.counts = {} if self.compete else dict(self.default)
        self.is_form = (
            prompt.suggests and not self.compete and len(prompt.options) <= FIELDS_IN_SIGHT
        )
        """All its counts are in sight, so the default needs no row of its own."""
        self.is_touched = False

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def wanted(self) -> str:
        missing = self.prompt.min - self.total
        return say_count("{count} left", "{count} left", missing) if missing > 0 else ""

    def set(self, option: Option, count: int) -> Answer | None:
        self.is_touched = True
        self.counts = {key: n for key, n in {**self.counts, option.id: count}.items() if n}
        return Answer(self.counts) if self.compete and self.total == self.prompt.max else None

    def choose(self, option: Option) -> Outcome:
        """An option with room for only one is ticked. Any other asks how many."""
        own = self.counts.get(option.id, 0)
        most = min(option.max or 0, self.prompt.max - self.total + own)
        is_few = self.compete and self.prompt.max <= FEW
        if most == 1:
            return self.set(option, 1 - own) or (Leave.CLOSE_ALL if is_few else None)
        heading = Sheet(option.label, self.wanted, paragraphs(say("How many?")))
        values = range(0 if own else 1, most + 1)

        def keep(count: int) -> Outcome:
            return self.set(option, count) or (Leave.CLOSE_ALL if is_few else Leave.CLOSE)

        if own or self.compete:
            return Spinner(heading, values, own or self.prompt.min - self.total, keep)
        return counting(heading, values, keep, is_lit=True)

    def row(self, entry: Option | Fold) -> Row:
        if isinstance(entry, Option):
            count = self.counts.get(entry.id, 0)
            shown = str(count) if count or self.is_form else ""
            note = "•" * count if entry.max == 1 else shown
            return Row(entry.id, entry.label, partial(self.choose, entry), note, (), lights(entry))
        count = sum(self.counts.get(option.id, 0) for option in entry.options)
        return Row(
            entry,
            entry.name,
            partial(_Group, self, entry),
            f"{count or ''}{MORE}",
            (),
            lights(entry),
        )

    def done(self) -> list[Row]:
        is_ready = (self.is_touched or self.is_form) and not self.wanted
        return [Row(ACCEPT, say("Done"), partial(Answer, self.counts))] if is_ready else []

    def suggestions(self) -> list[Row]:
        none = [] if self.prompt.min else [Row(NONE, say("None"), partial(Answer, {}))]
        if not self.prompt.suggests:
            return none
        taken = Row(ACCEPT, suggestion(self.prompt), partial(Answer, self.default))
        return [taken, *none] if self.default else [taken]


def suggestion(prompt: Allocate) -> str:
    """In one row, which cannot be taken for one of the options."""
    is_ticked = all(option.max == 1 for option in prompt.options)
    named = [
        option.label if is_ticked else f"{option.label}{NO_BREAK}×{prompt.default[option.id]}"
        for option in prompt.options
        if prompt.default.get(option.id)
    ]
    return ", ".join(named) or say("None")


class Allocating(Picker):
    def __init__(self, prompt: Allocate, heading: Sheet) -> None:
        super().__init__()
        self.shares = Shares(prompt)
        self._heading = heading
        self._entries = folded(prompt.options)

    @property
    def options(self) -> list[Option]:
        """In the order in which they are listed."""
        return [o for e in self._entries for o in (e.options if isinstance(e, Fold) else [e])]

    def heading(self) -> Sheet:
        shares = self.shares
        return replace(self._heading, note=shares.wanted) if shares.is_touched else self._heading

    def likely(self) -> Hashable:
        return None if self.shares.prompt.suggests else UNLIT

    def rows(self) -> Sequence[Row]:
        shares = self.shares
        first = shares.done() if shares.is_touched or shares.is_form else shares.suggestions()
        return [*first, *map(shares.row, self._entries)]

    def lit(self, outer: Lit) -> Lit:
        return super().lit(Lit(counts=self.shares.counts))


class _Group(Picker):
    def __init__(self, shares: Shares, fold: Fold) -> None:
        super().__init__()
        self._shares, self._fold = shares, fold

    def heading(self) -> Sheet:
        return Sheet(self._fold.name, self._shares.wanted)

    def rows(self) -> Sequence[Row]:
        return [*self._shares.done(), *map(self._shares.row, self._fold.options)]

    def likely(self) -> Hashable:
        keys = self._fold.ids
        return next((key for key in keys if key in self._shares.default), keys[0])
