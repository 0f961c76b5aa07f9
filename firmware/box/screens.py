"""The three screens of which nearly all others are made: a list, a number, and pages to read."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self, TypeAlias

from msgspec import Struct

from firmware.box.layout import (
    COLUMNS,
    MORE,
    Big,
    Line,
    Listed,
    Listing,
    Page,
    Sheet,
    fitted,
    paged,
    turning,
)
from firmware.box.requests import Request
from firmware.parts import Press

__all__ = [
    "MORE",
    "UNLIT",
    "Leave",
    "Lit",
    "Menu",
    "Outcome",
    "Picker",
    "Pile",
    "Reader",
    "RoughMenu",
    "Row",
    "Screen",
    "Spinner",
]

LONGEST_TITLE = 17
"""What a heading holds beside its note."""
UNLIT = ("unlit",)
"""In place of a row to start on: none is lit, so OK does nothing until one has been picked."""


class Leave(enum.Enum):
    CLOSE = "close"
    """Go back to the screen that opened this one."""
    CLOSE_ALL = "close all"
    """Go back to the game's question."""


class Lit(Struct, frozen=True):
    """Where the buttons are in an answer, for the phones and the TV to follow."""

    option: str = ""
    group: str = ""
    places: tuple[str, ...] = ()
    counts: dict[str, int] = {}
    number: int | None = None


class Screen(ABC):
    is_lasting = False
    """It and those that it opened hold work that outlasts somebody else's answer."""
    is_first_half = False
    """It only leads to another screen, and closes when that one has done its work."""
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

    @property
    def has_a_list(self) -> bool:
        """Holding OK opens that, and holding it again the menu."""
        return False

    def held(self) -> "Outcome":
        return None

    def lit(self, outer: Lit) -> Lit:
        """`outer` is what the screens that opened this one have lit."""
        return outer


Outcome: TypeAlias = Screen | Request | Leave | None
"""A screen to open, something to ask for, a way out, or nothing but a new look."""


class Row(NamedTuple):
    key: Hashable
    label: str
    act: Callable[[], Outcome]
    note: str = ""
    about: tuple[str, ...] = ()
    """Said above the list while the cursor is on this row."""
    lights: Lit = Lit()
    is_usual: bool = True
    """In an unlit list, Previous lights the last row that is."""


def last_usual(rows: Sequence[Row]) -> int:
    return max((at for at, row in enumerate(rows) if row.is_usual), default=len(rows) - 1)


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
        """The key of the row to start on, or UNLIT. Any other value means the first."""
        return None

    def cursor(self, rows: Sequence[Row]) -> int | None:
        keys, likely = [row.key for row in rows], self.likely()
        unpicked = None if likely == UNLIT else 0
        return next((keys.index(key) for key in (self._key, likely) if key in keys), unpicked)

    def sheet(self) -> Sheet:
        rows, above = self.rows(), self.heading()
        cursor = self.cursor(rows)
        listing = Listing(tuple(Listed(row.label, row.note) for row in rows), cursor)
        about = () if cursor is None else rows[cursor].about
        return replace(above, control=listing, about=(*about, *above.about))

    def move(self, steps: int) -> None:
        rows = self.rows()
        if (cursor := self.cursor(rows)) is None:
            cursor = -1 if steps > 0 else last_usual(rows) + 1
        self._key = rows[(cursor + steps) % len(rows)].key

    def ok(self) -> Outcome:
        rows = self.rows()
        cursor = self.cursor(rows)
        return None if cursor is None else rows[cursor].act()

    def lit(self, outer: Lit) -> Lit:
        rows = self.rows()
        cursor = self.cursor(rows)
        own = Lit() if cursor is None else rows[cursor].lights
        counts = own.counts or outer.counts
        return outer if own == Lit() else Lit(own.option, own.group, own.places, counts)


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


class RoughMenu(Menu):
    """It narrows a long range down, for the screen that it opens."""

    is_first_half = True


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
        shown = "?" if self.value is None else self.value
        return replace(self._heading, control=Big(f"◂ {shown} ▸"))

    def move(self, steps: int) -> None:
        if self.value is not None:
            at = self.values.index(self.value) + steps
        else:
            at = steps - 1 if steps > 0 else steps
        self.value = self.values[at % len(self.values)]

    def ok(self) -> Outcome:
        return None if self.value is None else self._then(self.value)

    def lit(self, outer: Lit) -> Lit:
        return Lit(outer.option, outer.group, outer.places, outer.counts, self.value)


class Reader(Screen):
    """Pages to read. OK turns them too, so none is passed unseen."""

    def __init__(
        self, title: str, text: Sequence[Line], then: Callable[[], Outcome] = lambda: Leave.CLOSE
    ) -> None:
        if len(title) > LONGEST_TITLE:
            title, text = "", [Line(title, "group"), *text]
        self.pages = paged(text)
        self._then, self._page = then, 0
        self._titles = list(_running_titles(title, self.pages))

    def sheet(self) -> Sheet:
        title = self._titles[self._page]
        note = page_note(title, self._page, len(self.pages))
        return Sheet(title, note, tuple(self.pages[self._page]))

    def move(self, steps: int) -> None:
        self._page = min(max(self._page + steps, 0), len(self.pages) - 1)

    def ok(self) -> Outcome:
        if self._page == len(self.pages) - 1:
            return self._then()
        self.move(1)
        return None

    def step_back(self) -> bool:
        was = self._page
        self.move(-1)
        return self._page != was


def page_note(title: str, page: int, pages: int) -> str:
    """That OK goes on, and which page this is if there is room beside the title."""
    counted = f"{page + 1}/{pages} {turning()}"
    return counted if pages > 1 and len(f"{title} {counted}") <= COLUMNS else turning()


def _running_titles(title: str, pages: Sequence[Sequence[Line]]) -> Iterator[str]:
    """A page that carries on a group is headed by that group's name, if that fits."""
    group = title
    for page in pages:
        yield title if page and page[0].style == "group" else group
        for line in page:
            if line.style == "group":
                group = line.text if len(line.text) <= LONGEST_TITLE else ""


class Pile:
    """Screens that opened one another. The top one is shown, after any pages that its text needs.

    `kept` says how many at the bottom cannot be closed.
    """

    def __init__(
        self, *screens: Screen, kept: int = 0, reworded: Callable[[Sheet], Sheet] = lambda s: s
    ) -> None:
        self.screens = [*screens]
        self._kept, self._reworded = kept, reworded
        self._turned: dict[Screen, tuple[tuple[Line, ...], int | None]] = {}
        """For each screen, a text and the page of it that is shown. None once all has been."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def _place(self) -> tuple[Sheet, list[Page], int]:
        sheet = self._reworded(self.top.sheet())
        pages = fitted(sheet)
        text, page = self._turned.get(self.top, ((), 0))
        if not {line for line in sheet.text if line.style != "aside"} <= {*text}:
            page = 0
        return sheet, pages, len(pages) - 1 if page is None else min(page, len(pages) - 1)

    def page(self) -> Page:
        _, pages, at = self._place()
        return pages[at]

    @property
    def is_reading(self) -> bool:
        """More text comes before the top screen's control."""
        _, pages, at = self._place()
        return at < len(pages) - 1

    def press(self, press: Press) -> Request | None:
        """Previous, Next or OK."""
        sheet, pages, at = self._place()
        if at < len(pages) - 1:
            self._turned[self.top] = sheet.text, max(0, at + (press != Press.PREVIOUS) * 2 - 1)
            return None
        self._turned[self.top] = sheet.text, None
        if press is Press.OK:
            return self.take(self.top.ok())
        self.top.move(1 if press is Press.NEXT else -1)
        return None

    def back(self) -> bool:
        """False if there is nothing here to take back."""
        sheet, pages, at = self._place()
        if 0 < at < len(pages) - 1:
            self._turned[self.top] = sheet.text, at - 1
        elif not self.top.step_back():
            if len(self.screens) == self._kept:
                return False
            self._close()
        return True

    def _close(self) -> None:
        self._turned.pop(self.screens.pop(), None)

    def take(self, outcome: Outcome) -> Request | None:
        match outcome:
            case Screen():
                self.screens.append(outcome)
            case Leave.CLOSE:
                self._close()
                if len(self.screens) > self._kept and self.top.is_first_half:
                    self._close()
            case Leave.CLOSE_ALL:
                del self.screens[self._kept :]
            case Request():
                return outcome
        return None

    def lit(self) -> Lit:
        lit = Lit()
        for screen in self.screens:
            lit = screen.lit(lit)
        return lit
