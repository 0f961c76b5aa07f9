"""Fits words to the panel: a heading, then five lines of 21 characters. Nothing is cut off.

What is too long for one page goes on several, which take turns while the controls stay put.
"""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

COLUMNS = 21
LINES = 5
BIG_COLUMNS = 12
BIG_LINES = 2
QR_COLUMNS = 10
MOST_DICE = 6
MOST_SIDES = 2
NOTE_BESIDE_DICE = 4
TALLEST_PINNED_ROW = 3
NO_BREAK = "\N{NO-BREAK SPACE}"

Hands: TypeAlias = tuple[tuple[int, ...], ...]
"""The faces of each side. 0 is a die not thrown."""


class Line(NamedTuple):
    text: str
    style: Literal["plain", "aside", "news", "group", "row", "chosen"] = "plain"
    """An aside is a hint, left out where it would crowd the question or the news."""


class Big(NamedTuple):
    """A value in the large font."""

    text: str


class BigDice(NamedTuple):
    hands: Hands
    cursor: int
    """Which die is in hand, counting across the sides."""
    turning: bool = True
    """Previous and next change its face, and do not move to another die."""


class Listed(NamedTuple):
    label: str
    note: str = ""


class Listing(NamedTuple):
    rows: tuple[Listed, ...]
    cursor: int


@dataclass(frozen=True)
class Sheet:
    """What a screen has to say, before it is fitted."""

    title: str
    note: str = ""
    text: tuple[Line, ...] = ()
    """Paragraphs of any length."""
    control: Listing | Big | BigDice | None = None
    hands: Hands = ()
    """Dice to picture in place of the title."""
    qr: str = ""


@dataclass(frozen=True)
class Page:
    """All that is on the glass at one moment. With a QR code, the lines go beside it."""

    title: str
    note: str = ""
    lines: tuple[Line, ...] = ()
    big: Big | BigDice | None = None
    hands: Hands = ()
    qr: str = ""
    scroll: tuple[int, int] | None = None
    """The cursor's row and the number of rows, where some are out of sight."""
    turn: tuple[int, int] = (0, 1)
    """Which of how many pages that take turns."""

    def words(self) -> str:
        """For those who cannot see it. The chosen row is in brackets."""
        hands = self.big.hands if isinstance(self.big, BigDice) else self.hands
        dice = " v ".join("-".join(str(face or "_") for face in faces) for faces in hands)
        lines = [f"[{line.text}]" if line.style == "chosen" else line.text for line in self.lines]
        big = self.big.text if isinstance(self.big, Big) else ""
        return "\n".join(filter(None, [self.title, dice, self.note, *lines, big]))


def paragraphs(*texts: str) -> tuple[Line, ...]:
    return tuple(Line(text) for text in texts if text)


def can_picture(hands: Sequence[Sequence[int]]) -> bool:
    """Whether these dice fit in one row: in the heading beside the odds, or drawn large."""
    return len(hands) <= MOST_SIDES and sum(map(len, hands)) <= MOST_DICE


def percent(chance: float | None) -> str:
    """Only a certainty reads 0% or 100%."""
    if chance is None:
        return ""
    return f"{round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))}%"


@lru_cache(maxsize=512)
def wrapped(line: Line) -> tuple[Line, ...]:
    """It breaks neither at a no-break space nor within "3 v 2"."""
    text = re.sub(r"(?<=\d) v (?=\d)", f"{NO_BREAK}v{NO_BREAK}", line.text)
    return tuple(Line(p.replace(NO_BREAK, " "), line.style) for p in textwrap.wrap(text, COLUMNS))


def paged(text: Iterable[Line], room: int, first: int | None = None) -> list[list[Line]]:
    """Pages of `room` lines, or `first` on the first. A paragraph that fits a page is not split."""
    pages: list[list[Line]] = [[]]
    for block in _blocks(text):
        free = (first if first and len(pages) == 1 else room) - len(pages[-1])
        if pages[-1] and free < len(block) <= room:
            pages.append([])
        for line in block:
            if len(pages[-1]) == (first if first and len(pages) == 1 else room):
                pages.append([])
            pages[-1].append(line)
    return pages


def _blocks(text: Iterable[Line]) -> Iterable[list[Line]]:
    """A group's name stays with its first item."""
    block: list[Line] = []
    for paragraph in text:
        block += wrapped(paragraph)
        if paragraph.style != "group":
            yield block
            block = []
    yield block


def fitted(sheet: Sheet, news: Sequence[str] = (), hint: str = "") -> list[Page]:
    """The pages that take turns on the glass. The hint takes a line that nothing else wants."""
    big = sheet.control if isinstance(sheet.control, Big | BigDice) else None
    if sheet.qr:
        return [Page(sheet.title, "", sheet.text, big, qr=sheet.qr)]
    title, text = sheet.title, list(sheet.text)
    if len(f"{title} {sheet.note}".strip()) > COLUMNS:
        title, text = "", [Line(title, "group"), *text]
    listing = sheet.control if isinstance(sheet.control, Listing) else None
    pinned = _row(listing.rows[listing.cursor], "chosen") if listing else []
    if len(pinned) > TALLEST_PINNED_ROW:
        text, pinned = [*text, *pinned], []
    room = LINES - len(pinned) - (BIG_LINES if big else 0)
    turns = _turns([Line(line, "news") for line in news], text, room)
    rows, scroll = _window(listing, pinned, LINES - len(turns[0])) if listing else ([], None)
    if hint and not big and max(map(len, turns)) + len(rows) < LINES:
        rows = [*rows, Line(hint.rjust(COLUMNS), "aside")]
    return [
        Page(title, sheet.note, (*lines, *rows), big, sheet.hands, "", scroll, (turn, len(turns)))
        for turn, lines in enumerate(turns)
    ]


def _turns(news: list[Line], text: list[Line], room: int) -> list[list[Line]]:
    """Pages of one height. The text stays put if each piece of news can pass whole above it."""
    if height([*news, *text]) > room:
        text = [line for line in text if line.style != "aside"]
    spare = room - height(text)
    if spare > 0 and all(height([line]) <= spare for line in news):
        staying = [line for paragraph in text for line in wrapped(paragraph)]
        return [lines + staying for lines in _levelled(paged(news, spare))]
    return _levelled(paged([*news, *text], room))


def height(text: Iterable[Line]) -> int:
    return sum(len(wrapped(line)) for line in text)


def _levelled(pages: list[list[Line]]) -> list[list[Line]]:
    return [lines + [Line("")] * (max(map(len, pages)) - len(lines)) for lines in pages]


def _row(row: Listed, style: Literal["row", "chosen"]) -> list[Line]:
    """The note goes at the right of the last line, or on lines of its own."""
    lines = [line.text for line in wrapped(Line(row.label))] or [""]
    if row.note and len(lines[-1]) + len(row.note) < COLUMNS:
        lines[-1] += row.note.rjust(COLUMNS - len(lines[-1]))
    else:
        lines += [line.text.rjust(COLUMNS) for line in wrapped(Line(row.note))]
    return [Line(line, style) for line in lines]


def _window(
    listing: Listing, chosen: list[Line], room: int
) -> tuple[list[Line], tuple[int, int] | None]:
    """The chosen row amid as many whole neighbours as fit, the next one first. Alone, it says
    which of how many it is."""
    rows, first, last, lines = listing.rows, listing.cursor, listing.cursor, chosen
    for _ in range(room if chosen else 0):
        below = _row(rows[last + 1], "row") if last + 1 < len(rows) else []
        if below and len(lines) + len(below) <= room:
            last, lines = last + 1, lines + below
        above = _row(rows[first - 1], "row") if first else []
        if above and len(lines) + len(above) <= room:
            first, lines = first - 1, above + lines
    if last - first + 1 == len(rows):
        return lines, None
    counted = _row(Listed(rows[first].label, f"{first + 1}/{len(rows)}"), "chosen")
    is_alone = first == last and not rows[first].note and len(counted) == len(lines)
    return counted if is_alone else lines, (listing.cursor, len(rows))
