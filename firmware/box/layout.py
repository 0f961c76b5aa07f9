"""Fits words to the panel: a heading, then five lines of 21 characters. Nothing is cut off.

What is too long for one page goes on pages before it. Only a press turns a page. A sentence that
needs a sixth line has it, on a page of its own.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from companion.kit.language import say

COLUMNS = 21
LINES = 5
BIG_COLUMNS = 12
BIG_LINES = 2
QR_COLUMNS = 10
MOST_DICE = 6
MOST_SIDES = 2
NOTE_BESIDE_DICE = 4
BANNER_BESIDE_NOTE = 10
NO_BREAK = "\N{NO-BREAK SPACE}"
MORE = "›"
PICK = "◂ ▸"
"""The heading's note while no row is lit, when OK does nothing."""

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.) ")
_CLAUSE_END = re.compile(r"(?<=[;,]) ")
_UNBROKEN = re.compile(r"\d v \d|\b[A-Z]\. [A-Z]|(?<=: )\d+ |(?<=\w) \d+$")
"""No line ends within "3 v 2" or "W. Europe", or parts a number from its word, as in
"Peru: 3 zombies" or "Rifle v Zombie 1"."""

Hands: TypeAlias = tuple[tuple[int, ...], ...]
"""The faces of each side. 0 is a die not thrown."""
UNREAD = -1
"""The face of a die that could not be read."""


class Line(NamedTuple):
    text: str
    style: Literal["plain", "aside", "news", "large", "group", "row", "chosen"] = "plain"
    """An aside is left out where there is no room for it. A large line is as tall as two."""


class Big(NamedTuple):
    """A value in the large font."""

    text: str


class BigDice(NamedTuple):
    hands: Hands
    cursor: int | None
    """Which die is in hand, counting across the sides."""
    turning: bool = True
    """Previous and next change its face, and do not move to another die."""


class Squares(NamedTuple):
    """Places as they lie on the board, a letter for each. It fills the page, beside a key."""

    rows: tuple[str, ...]
    cursor: tuple[int, int]
    key: tuple[str, ...]


class Listed(NamedTuple):
    label: str
    note: str = ""


class Listing(NamedTuple):
    rows: tuple[Listed, ...]
    cursor: int | None
    is_dense: bool = False
    """Its page may take a sixth line."""


class Score(NamedTuple):
    """One side of a battle, after a throw."""

    side: str
    lost: int
    left: str


@dataclass(frozen=True)
class Sheet:
    """What a screen has to say, before it is fitted."""

    title: str
    note: str = ""
    text: tuple[Line, ...] = ()
    """Paragraphs of any length."""
    control: Listing | Big | BigDice | Squares | None = None
    hands: Hands = ()
    """Dice to picture in place of the title."""
    qr: str = ""
    score: tuple[Score, ...] = ()
    frame: bool = False
    """A line round the whole glass, which shows whether any edge is lost."""
    banner: str = ""
    """A name to show large, in place of the title."""
    about: tuple[str, ...] = ()
    """Help, of which as many sentences are shown as there is room for."""
    title_asks: bool = False
    """The question starts in the title, which must therefore stay with the text."""


@dataclass(frozen=True)
class Page:
    """All that is on the glass at one moment. With a QR code, the lines go beside it."""

    title: str
    note: str = ""
    lines: tuple[Line, ...] = ()
    big: Big | BigDice | Squares | None = None
    hands: Hands = ()
    qr: str = ""
    scroll: tuple[int, int] | None = None
    """The cursor's row and the number of rows, where some are out of sight."""
    score: tuple[Score, ...] = ()
    banner: str = ""
    frame: bool = False
    has_more_about: bool = False
    legend: str = ""
    """Names the gestures that work here."""

    def words(self) -> str:
        """For those who cannot see it. The chosen row is in brackets."""
        hands = self.big.hands if isinstance(self.big, BigDice) else self.hands
        dice = " v ".join("-".join(figure(face) for face in faces) for faces in hands)
        score = [f"{side} {loss(lost)} {left}".strip() for side, lost, left in self.score]
        lines = [f"[{line.text}]" if line.style == "chosen" else line.text for line in self.lines]
        big = self.big.text if isinstance(self.big, Big) else ""
        return "\n".join(
            filter(None, [self.banner or self.title, dice, self.note, *score, *lines, big])
        )


def figure(face: int) -> str:
    return "?" if face == UNREAD else str(face or "_")


def loss(count: int) -> str:
    return f"-{count}" if count else "0"


def paragraphs(*texts: str) -> tuple[Line, ...]:
    return tuple(Line(text) for text in texts if text)


def can_picture(hands: Sequence[Sequence[int]]) -> bool:
    """Whether these dice fit in one row: in the heading beside a note, or drawn large."""
    return len(hands) <= MOST_SIDES and sum(map(len, hands)) <= MOST_DICE


def percent(chance: float | None) -> str:
    """Only a certainty reads 0% or 100%."""
    if chance is None:
        return ""
    return f"{round(chance * 100) if chance in (0, 1) else min(99, max(1, round(chance * 100)))}%"


@lru_cache(maxsize=512)
def wrapped(line: Line) -> tuple[Line, ...]:
    """The rest of a row is set in."""
    text = _UNBROKEN.sub(lambda found: found[0].replace(" ", NO_BREAK), line.text)
    parts = textwrap.wrap(text, COLUMNS, subsequent_indent=" " * (line.style == "row"))
    return tuple(Line(part.replace(NO_BREAK, " "), line.style) for part in parts)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def height(text: Iterable[Line]) -> int:
    return sum(BIG_LINES if line.style == "large" else len(wrapped(line)) for line in text)


def paged(text: Iterable[Line], first: int = LINES) -> list[list[Line]]:
    """The paragraphs of each page, of which the first has room for `first` lines."""
    pages: list[list[Line]] = [[]]
    for block in blocks(text):
        room = first if len(pages) == 1 else LINES
        if height([*pages[-1], *block]) > room and (pages[-1] or room < LINES):
            pages.append([])
        pages[-1] += block
    return pages


def blocks(text: Iterable[Line]) -> Iterator[list[Line]]:
    """What must share a page. A name or a headline stays with its first item where both fit."""
    name: list[Line] = []
    for piece in (piece for paragraph in text for piece in _pieces(paragraph)):
        is_name = piece.style in ("group", "news")
        if name and (is_name or height([*name, piece]) > LINES):
            yield name
            name = []
        if is_name:
            name = [piece]
        else:
            yield [*name, piece]
            name = []
    if name:
        yield name


def _pieces(paragraph: Line) -> Iterator[Line]:
    """Itself, if a page can hold it. Otherwise as many sentences at a time as a page holds."""
    for run in _runs(sentences(paragraph.text)):
        for piece in _clauses(run) if height([Line(run)]) > LINES + 1 else [run]:
            yield Line(piece, paragraph.style)


def _clauses(sentence: str) -> Iterator[str]:
    """Each part of a long list has the list's head, so every page can be obeyed on its own."""
    head, colon, items = sentence.partition(": ")
    is_list = ", " in items and height([Line(head)]) <= LINES // 2
    head, items = (head + colon, items) if is_list else ("", sentence)
    for run in _runs(_CLAUSE_END.split(items), head):
        if height([Line(run)]) > LINES + 1:
            yield from (line.text for line in wrapped(Line(run)))
        else:
            yield re.sub(",$", ".", run) if is_list else run


def _runs(parts: Iterable[str], head: str = "") -> list[str]:
    """As many parts at a time as a page holds, each time after `head`."""
    runs: list[str] = []
    for part in parts:
        if runs and height([Line(f"{runs[-1]} {part}")]) <= LINES:
            runs[-1] += f" {part}"
        else:
            runs.append(head + part)
    return runs


def room_in(sheet: Sheet) -> int:
    """The lines left over by all that must be in view at once. Negative if that is too much.

    Dice or a banner in the heading push the legend down into the last line.
    """
    text = [line for line in _titled(sheet).text if line.style != "aside"]
    taken = (
        bool(sheet.hands or sheet.banner) + BIG_LINES * bool(sheet.score) + _control_height(sheet)
    )
    is_lone = not taken and len(text) == 1 and height(text) == LINES + 1
    return LINES + is_lone - taken - height(text)


def _control_height(sheet: Sheet) -> int:
    match sheet.control:
        case Listing(rows, cursor):
            return len(_row(rows[cursor or 0], "row"))
        case Squares():
            return LINES
        case None:
            return 0
        case _:
            return BIG_LINES


def _titled(sheet: Sheet) -> Sheet:
    """A title that is too long for the heading starts the text."""
    if len(f"{sheet.title} {sheet.note}".strip()) <= COLUMNS:
        return sheet
    return replace(sheet, title="", text=(Line(sheet.title, "group"), *sheet.text))


def fitted(sheet: Sheet) -> list[Page]:
    """The page with the control, after any that its text needs."""
    if sheet.qr:
        big = sheet.control if isinstance(sheet.control, Big) else None
        return [Page(sheet.title, "", sheet.text, big, qr=sheet.qr)]
    sheet = _titled(sheet)
    if room_in(sheet) >= 0:
        return [_page(sheet)]
    text = [line for line in sheet.text if line.style != "aside"]
    if _control_height(sheet) > LINES:
        assert isinstance(sheet.control, Listing)
        text += paragraphs(*sheet.control.rows[sheet.control.cursor or 0])
    bare = replace(sheet, text=(), hands=(), score=(), banner="")
    *before, last = paged(text)
    tail: list[Line] = []
    while last and (not sheet.control or height([last[-1], *tail]) <= room_in(bare)):
        tail.insert(0, last.pop())
    title = sheet.title if len(f"{sheet.title} {turning()}") <= COLUMNS else ""
    pages = [Sheet(title, turning(), tuple(lines)) for lines in (*before, last) if lines]
    return [*map(_page, pages), _page(replace(bare, text=tuple(tail)))]


def turning() -> str:
    """The heading's note on a page that OK turns."""
    return say("OK") + MORE


def _page(sheet: Sheet) -> Page:
    spare, text = room_in(sheet), []
    for line in sheet.text:
        if line.style != "aside" or height([line]) <= spare:
            spare -= height([line]) * (line.style == "aside")
            text.append(line)
    listing = sheet.control if isinstance(sheet.control, Listing) else None
    about = _as_fits(sheet.about, spare)
    if listing and len(listing.rows) > 1 and about != list(paragraphs(*sheet.about)):
        about = _as_fits(sheet.about, spare - 1) or about
    lines = [line for paragraph in (*text, *about) for line in wrapped(paragraph)]
    rows: list[Line] = []
    scroll = None
    if listing:
        is_dense = listing.is_dense and not (sheet.hands or sheet.banner)
        room = spare - height(about) + _control_height(sheet) + is_dense
        rows, scroll = _window(listing, room)
        if listing.cursor is None and not sheet.note and len(f"{sheet.title} {PICK}") <= COLUMNS:
            sheet = replace(sheet, note=PICK)
    return Page(
        sheet.title,
        sheet.note,
        (*lines, *rows),
        None if isinstance(sheet.control, Listing) else sheet.control,
        sheet.hands,
        scroll=scroll,
        score=sheet.score,
        banner=sheet.banner,
        frame=sheet.frame,
        has_more_about=about != list(paragraphs(*sheet.about)),
    )


def _as_fits(about: Sequence[str], room: int) -> list[Line]:
    """Whole sentences, from the start."""
    shown: list[Line] = []
    for paragraph in filter(None, about):
        parts = sentences(paragraph)
        starts = (Line(" ".join(parts[:count])) for count in range(len(parts), 0, -1))
        start = next((line for line in starts if height([*shown, line]) <= room), None)
        shown += [start] if start else []
        if start != Line(paragraph):
            break
    return shown


def _row(row: Listed, style: Literal["row", "chosen"]) -> list[Line]:
    """The note goes at the right of the last line, or on lines of its own."""
    lines = [line.text for line in wrapped(Line(row.label, "row"))] or [""]
    if row.note and len(lines[-1]) + len(row.note) < COLUMNS:
        lines[-1] += row.note.rjust(COLUMNS - len(lines[-1]))
    else:
        lines += [line.text.rjust(COLUMNS) for line in wrapped(Line(row.note))]
    return [Line(line, style) for line in lines]


def _window(listing: Listing, room: int) -> tuple[list[Line], tuple[int, int] | None]:
    """The chosen row amid as many whole neighbours as fit. It scrolls only when it must."""
    at = listing.cursor or 0
    rows = [
        _row(row, "chosen" if n == listing.cursor else "row")
        for n, row in enumerate(listing.rows)
        if abs(n - at) <= room
    ]
    first = last = min(at, room)
    lines = rows[first][:LINES]
    ahead = () if listing.is_dense else (1,)
    for step in (*ahead, *[-1] * room, *[1] * room):
        beside = last + 1 if step > 0 else first - 1
        if 0 <= beside < len(rows) and len(lines) + len(rows[beside]) <= room:
            lines = lines + rows[beside] if step > 0 else rows[beside] + lines
            first, last = min(first, beside), max(last, beside)
    is_whole = last - first + 1 == len(listing.rows)
    return lines, None if is_whole else (at, len(listing.rows))
