"""The three screens of which nearly all others are made: a list, a number, and pages to read."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Self, TypeAlias

from firmware.box.layout import COLUMNS, LINES, Big, Line, Listed, Listing, Sheet, paged, paragraphs
from firmware.box.requests import Request
from firmware.parts import Press

MORE = "›"
LONGEST_TITLE = 15
"""What a heading holds beside a page count such as 10/12."""


class Leave(enum.Enum):
    CLOSE = "close"
    """Go back to the screen that opened this one."""
    CLOSE_ALL = "close all"
    """Go back to the game."""


class Screen(ABC):
    is_lasting = False
    """It and those that it opened hold work that outlasts somebody else's answer."""
    takes_every_press = False
    """Each press goes to `pressed`, and loses its usual meaning."""

    def pressed(self, press: Press) -> "Outcome":
        return None

    def lasting(self) -> Self:
        self.is_lasting = True
        return self

    @abstractmethod
    def sheet(self) -> Sheet: ...

    @abstractmethod
    def move(self, steps: int) -> None:
        """Next is 1, and previous is -1."""

    @abstractmethod
    def ok(self) -> "Outcome": ...

    def step_back(self) -> bool:
        """False if there is no step of its own to take back."""
        return False


Outcome: TypeAlias = Screen | Request | Leave | None
"""A screen to open, something to ask for, a way out, or nothing but a new look."""


class Row(NamedTuple):
    key: Hashable
    label: str
    act: Callable[[], Outcome]
    note: str = ""
    about: tuple[str, ...] = ()
    """Said above the list while the cursor is on this row."""


class Picker(Screen):
    """A list that wraps round. Its rows may change under it: the cursor keeps to its own row."""

    def __init__(self) -> None:
        self._key: Hashable = None

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    @abstractmethod
    def heading(self) -> Sheet:
        """All but the list."""

    def likely(self) -> Hashable:
        """The key of the row to start on. Any other value means the first."""
        return None

    def cursor(self, rows: Sequence[Row]) -> int:
        keys = [row.key for row in rows]
        return next((keys.index(key) for key in (self._key, self.likely()) if key in keys), 0)

    def sheet(self) -> Sheet:
        rows, above = self.rows(), self.heading()
        cursor = self.cursor(rows)
        listing = Listing(tuple(Listed(row.label, row.note) for row in rows), cursor)
        text = above.text + paragraphs(*rows[cursor].about)
        return Sheet(above.title, above.note, text, listing, above.hands)

    def move(self, steps: int) -> None:
        rows = self.rows()
        self._key = rows[(self.cursor(rows) + steps) % len(rows)].key

    def ok(self) -> Outcome:
        rows = self.rows()
        return rows[self.cursor(rows)].act()


class Menu(Picker):
    """A list given whole, or as a function where it may change."""

    def __init__(
        self,
        heading: Sheet,
        rows: Sequence[Row] | Callable[[], Sequence[Row]],
        start: Hashable = None,
    ) -> None:
        super().__init__()
        self._heading, self._rows, self._start = heading, rows, start

    def rows(self) -> Sequence[Row]:
        return self._rows() if callable(self._rows) else self._rows

    def heading(self) -> Sheet:
        return self._heading

    def likely(self) -> Hashable:
        return self._start


class Spinner(Screen):
    """A number that wraps round, so each end is one press from the other.

    With no `start` it shows none, and OK does nothing until it has been turned.
    """

    def __init__(
        self, heading: Sheet, values: range, start: int | None, then: Callable[[int], Outcome]
    ) -> None:
        self.values = values
        self.value = None if start is None else min(max(start, values[0]), values[-1])
        self._heading, self._then = heading, then

    def sheet(self) -> Sheet:
        above, shown = self._heading, "?" if self.value is None else self.value
        return Sheet(above.title, above.note, above.text, Big(f"◂ {shown} ▸"))

    def move(self, steps: int) -> None:
        if self.value is not None:
            at = self.values.index(self.value) + steps
        else:
            at = steps - 1 if steps > 0 else steps
        self.value = self.values[at % len(self.values)]

    def ok(self) -> Outcome:
        return None if self.value is None else self._then(self.value)


class Reader(Screen):
    """Pages that turn only when asked. OK turns them too, so none is passed unseen.

    The first page leaves `under_news` lines for what has just happened.
    """

    def __init__(
        self,
        title: str,
        text: Sequence[Line],
        then: Callable[[], Outcome] = lambda: Leave.CLOSE,
        under_news: int = 0,
    ) -> None:
        if len(title) > LONGEST_TITLE:
            title, text = "", [Line(title, "group"), *text]
        self.pages = paged(text, LINES, LINES - under_news)
        self._then, self._page = then, 0
        self._titles = list(_running_titles(title, self.pages))

    def sheet(self) -> Sheet:
        title, note = self._titles[self._page], "OK"
        if len(self.pages) > 1:
            count = f"{self._page + 1}/{len(self.pages)}"
            note = f"{count} OK" if len(f"{title} {count} OK") <= COLUMNS else count
        return Sheet(title, note, tuple(self.pages[self._page]))

    def move(self, steps: int) -> None:
        self._page = min(max(self._page + steps, 0), len(self.pages) - 1)

    def ok(self) -> Outcome:
        if self._page == len(self.pages) - 1:
            return self._then()
        self.move(1)
        return None

    def skip(self) -> Outcome:
        self.move(len(self.pages))
        return self.ok()

    def step_back(self) -> bool:
        was = self._page
        self.move(-1)
        return self._page != was


def _running_titles(title: str, pages: Sequence[Sequence[Line]]) -> Iterator[str]:
    """A page that carries on a group is headed by that group's name, if that fits."""
    group = title
    for page in pages:
        yield title if page and page[0].style == "group" else group
        for is_group, lines in groupby(page, lambda line: line.style == "group"):
            if is_group:
                name = " ".join(line.text for line in lines)
                group = name if len(name) <= LONGEST_TITLE else ""
