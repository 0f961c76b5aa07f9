"""A page as pixels.

Two-colour panels have 16 yellow rows and then a gap, so the heading ends above row 16 and the
lines start on it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import segno
from PIL import Image, ImageDraw, ImageFont

from firmware.box.layout import (
    BIG_LINES,
    LINES,
    Big,
    BigDice,
    Hands,
    Line,
    Page,
    Score,
    Squares,
    figure,
    loss,
)

WIDTH, HEIGHT = 128, 64
BODY = 16
TINY, SMALL, LARGE = (4, 6), (6, 10), (10, 20)
SCORE = 23
"""The height of a battle's losses."""
SIDE_COLUMNS, LEFT_COLUMNS = 10, 6
PITCH = 9
"""A small letter's top row is blank but for accents, so lines may share it."""
QR_LEFT = WIDTH - HEIGHT

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Places on a grid of three by three, in reading order."""
_DOTS = {".": (6,), ":": (2, 6)}
"""The top rows of square dots. The small font's own are crosses, which read as plus signs."""
_SIGNS = {
    (TINY, "◂"): "..# .## ### .## ..#",
    (TINY, "▸"): "#.. ##. ### ##. #..",
    (SMALL, "◂"): ". ...# ..## .### #### .### ..## ...#",
    (SMALL, "▸"): ". .#... .##.. .###. .#### .###. .##.. .#...",
    (SMALL, "↷"): ". ...#. ##### #..#. #.... #.... #.... #....",
    (SMALL, "↶"): ". .#... ##### .#..# ....# ....# ....# ....#",
    (SMALL, "█"): ". . ###### ###### ###### ###### ######",
    (SMALL, "░"): ". . #.#.#. . . . #.#.#.",
}
"""Those that the fonts lack or draw too large, row by row."""


def drawn(page: Page) -> Image.Image:
    picture = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    if page.qr:
        _beside_qr(pen, page)
        picture.paste(_qr(page.qr), (QR_LEFT, 0))
        return picture
    _heading(pen, page)
    _score(pen, page.score)
    below = _lines(pen, page)
    foot = TINY[1] * bool(page.hands or page.banner)
    top = (below + HEIGHT - foot - LARGE[1]) // 2
    match page.big:
        case Big(text):
            _centred(pen, top, text)
        case BigDice():
            _large_dice(pen, page.big, top)
        case Squares():
            _squares(pen, page.big)
    if page.frame:
        pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
    return picture


@cache
def _font(cell: tuple[int, int]) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / "{}x{}.pcf.gz".format(*cell)
    return ImageFont.truetype(path, cell[1], layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(letter: str, cell: tuple[int, int] = SMALL) -> Image.Image:
    """Each letter has one cell, whatever the font thinks of it, so a line's width is its length."""
    mask = Image.new("1", cell)
    if cell == SMALL and letter in _DOTS:
        for top in _DOTS[letter]:
            mask.paste(1, (2, top, 4, top + 2))
        return mask
    if sign := _SIGNS.get((cell, letter)):
        rows = enumerate(sign.split())
        dots = [(x, y) for y, row in rows for x, dot in enumerate(row) if dot == "#"]
        ImageDraw.Draw(mask).point(dots, fill=1)
        return mask
    ImageDraw.Draw(mask).text((0, 0), letter, fill=1, font=_font(cell))
    return mask


def can_draw(letter: str) -> bool:
    """The font draws the same dotted box for each letter that it lacks."""
    return _glyph(letter) != _glyph("\N{ZOMBIE}")


def _write(
    pen: ImageDraw.ImageDraw, x: int, y: int, text: str, ink: int = 1, font: tuple[int, int] = SMALL
) -> None:
    for column, letter in enumerate(text):
        pen.bitmap((x + column * font[0], y), _glyph(letter, font), fill=ink)


def _centred(pen: ImageDraw.ImageDraw, y: int, text: str) -> None:
    _write(pen, (WIDTH - len(text) * LARGE[0]) // 2, y, text, font=LARGE)


def _small_print(pen: ImageDraw.ImageDraw, x: int, y: int, text: str) -> None:
    for word in text.split(" "):
        _write(pen, x, y, word, font=TINY)
        x += len(word) * TINY[0] + _space_in(text)


def _space_in(text: str) -> int:
    """Half as wide as a letter, or less where the line would not fit."""
    spaces = text.count(" ")
    return 2 if (len(text) - spaces) * TINY[0] + 2 * spaces <= WIDTH else 1


def small_print_width(text: str) -> int:
    """In pixels."""
    return len(text.replace(" ", "")) * TINY[0] + text.count(" ") * _space_in(text)


def _heading(pen: ImageDraw.ImageDraw, page: Page) -> None:
    """The legend goes under the title, or at the foot where dice or a name fill the heading."""
    is_full = bool(page.hands or page.banner)
    top = 0 if page.legend and not is_full else 2
    note_left = WIDTH - len(page.note) * SMALL[0]
    if len(page.banner) * LARGE[0] < note_left:
        _write(pen, note_left, top, page.note)
    _write(pen, 0, BODY - LARGE[1] + 1, page.banner, font=LARGE)
    if not is_full:
        _write(pen, 0, top, page.title)
    if page.legend:
        left = WIDTH - small_print_width(page.legend)
        y = (HEIGHT if is_full else BODY) - TINY[1]
        _small_print(pen, left, y, page.legend)
        if left > 4:
            pen.line((0, y + 2, left - 4, y + 2), fill=1)
    elif not is_full:
        pen.line((0, 13, WIDTH, 13), fill=1)
    for x, side, face in _places(page.hands, 0, 16, 7):
        _die(pen, x, 0, 14, face, is_solid=side == 0)
    if len(page.hands) > 1:
        _write(pen, len(page.hands[0]) * 16, 2, "v")


def _score(pen: ImageDraw.ImageDraw, score: Sequence[Score]) -> None:
    """A column for each side: its name, its losses in large type, and what it has left."""
    for column, (side, lost, left) in enumerate(score):
        x, losses = column * (WIDTH // 2 + 1), loss(lost)
        if len(side) <= SIDE_COLUMNS:
            _write(pen, x, BODY - 1, side)
        else:
            _small_print(pen, x, BODY + 2, side[: (WIDTH // 2 - 1) // TINY[0]])
        _write(pen, x, BODY + 5, losses, font=LARGE)
        right = x + WIDTH // 2 - 3
        if len(left) <= LEFT_COLUMNS:
            _write(pen, right - len(left) * SMALL[0], BODY + 10, left)
        else:
            _small_print(pen, right - small_print_width(left), BODY + 13, left)
    if score:
        pen.point([(WIDTH // 2 - 2, y) for y in range(BODY, BODY + SCORE - 1, 2)], fill=1)


def _squares(pen: ImageDraw.ImageDraw, squares: Squares) -> None:
    for row, letters in enumerate(squares.rows):
        for column, letter in enumerate(letters):
            x, y = column * PITCH, BODY + 1 + row * PITCH
            is_lit = (row, column) == squares.cursor
            if is_lit:
                pen.rectangle((x, y, x + PITCH - 1, y + PITCH - 1), fill=1)
            _write(pen, x + 2, y, letter, ink=not is_lit)
    left = len(squares.rows[0]) * PITCH + 1
    pen.line((left, BODY + 1, left, HEIGHT - 3), fill=1)
    for row, text in enumerate(squares.key):
        _write(pen, left + 4, BODY + 1 + row * PITCH, text)


def _lines(pen: ImageDraw.ImageDraw, page: Page) -> int:
    """Returns where they end. Any rows to spare go round the chosen lines, which are lit."""
    is_dense = len(page.lines) > LINES
    y, was_chosen, tops = BODY - is_dense + SCORE * bool(page.score), False, []
    is_tight, pitch = page.score or is_dense, PITCH - is_dense
    for line in page.lines:
        is_chosen = line.style == "chosen"
        y += is_chosen != was_chosen and not is_tight
        tops.append(y)
        y, was_chosen = y + pitch * (BIG_LINES if line.style == "large" else 1), is_chosen
    placed = list(zip(tops, page.lines, strict=True))
    for top, line in placed:
        if line.style == "chosen":
            pen.rectangle((0, top, WIDTH - 1, top + pitch - bool(page.score)), fill=1)
    for top, line in placed:
        _line(pen, top, line)
    if page.scroll:
        first = next(top for top, line in placed if line.style in ("row", "chosen"))
        cursor, rows = page.scroll
        thumb = first + (y - 4 - first) * cursor // (rows - 1)
        pen.line((WIDTH - 1, first, WIDTH - 1, y), fill=0)
        pen.line((WIDTH - 1, thumb, WIDTH - 1, thumb + 3), fill=1)
        pen.point([(WIDTH - 1, dot) for dot in range(first, y, 3)], fill=1)
    return y


def _line(pen: ImageDraw.ImageDraw, y: int, line: Line) -> None:
    """Rows have a bar beside them, news a dotted one, and a group's name a rule after it."""
    if line.style == "large":
        _centred(pen, y - 1, line.text)
        return
    is_set_in = line.style in ("news", "row", "chosen")
    _write(pen, 2 * is_set_in, y, line.text, ink=line.style != "chosen")
    if line.style == "row":
        pen.line((0, y, 0, y + PITCH - 1), fill=1)
    elif line.style == "news":
        pen.point([(0, dot) for dot in range(y + y % 2, y + PITCH, 2)], fill=1)
    elif line.style == "group":
        after = len(line.text) * SMALL[0] + 4
        pen.point([(x, y + 5) for x in range(after, WIDTH, 2)], fill=1)


def _places(hands: Hands, x: int, pitch: int, gap: int) -> list[tuple[int, int, int]]:
    """Each die's left edge, side and face."""
    places = []
    for side, faces in enumerate(hands):
        for face in faces:
            places.append((x, side, face))
            x += pitch
        x += gap
    return places


def _large_dice(pen: ImageDraw.ImageDraw, dice: BigDice, top: int) -> None:
    """The die in hand is solid while it turns, and underlined while it is being picked."""
    width = sum(map(len, dice.hands)) * 20 + (len(dice.hands) - 1) * 8 - 3
    for die, (x, _, face) in enumerate(_places(dice.hands, (WIDTH - width) // 2, 20, 8)):
        _die(pen, x, top, 17, face, is_solid=dice.turning and die == dice.cursor)
        if die == dice.cursor:
            pen.rectangle((x, top + 18, x + 16, top + 19), fill=1)


def _die(pen: ImageDraw.ImageDraw, x: int, y: int, size: int, face: int, is_solid: bool) -> None:
    """A die that is not thrown is a dash, and one that a rule has lifted past 6 a numeral."""
    if not face:
        pen.line((x + 4, y + size // 2, x + size - 5, y + size // 2), fill=1)
        return
    pen.rounded_rectangle((x, y, x + size - 1, y + size - 1), 2, fill=is_solid, outline=1)
    if face not in _PIPS:
        _write(pen, x + (size - 4) // 2, y + (size - 9) // 2, figure(face), ink=not is_solid)
        return
    pip, step = size // 5, 4
    first = (size - pip) // 2 - step
    for row, column in (divmod(int(place), 3) for place in _PIPS[face]):
        left, top = x + first + column * step, y + first + row * step
        pen.rectangle((left, top, left + pip - 1, top + pip - 1), fill=not is_solid)


def _beside_qr(pen: ImageDraw.ImageDraw, page: Page) -> None:
    _write(pen, 0, 0, page.title)
    _small_print(pen, 0, BODY - TINY[1], page.legend)
    if isinstance(page.big, Big):
        _write(pen, 0, BODY, page.big.text, font=LARGE)
    first = LINES - 3 if page.big else 0
    for row, line in enumerate(page.lines, first):
        _write(pen, 0, BODY + 2 + row * PITCH, line.text)


@lru_cache(maxsize=2)
def _qr(content: str) -> Image.Image:
    """Dark on light, as phones expect, with what margin there is room for."""
    matrix = segno.make_qr(content, error="L").matrix
    size = len(matrix)
    code = Image.frombytes("L", (size, size), b"".join(matrix)).point(lambda dark: 255 * (not dark))
    side = size * ((HEIGHT - 4) // size)
    square = Image.new("1", (HEIGHT, HEIGHT), 1)
    square.paste(code.resize((side, side), Image.Resampling.NEAREST), ((HEIGHT - side) // 2,) * 2)
    return square
