"""Draws the OLED pictures in docs/playing.md from real games: `python -m tools.draw_screens`."""

import tempfile
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from PIL import Image, ImageChops

from companion.play.table import Table
from firmware.box.drawing import BODY, HEIGHT, WIDTH, drawn
from firmware.box.layout import Page, Squares
from tests.firmware.box_desk import NEXT, OK, PREVIOUS, STATUS, Desk
from tests.firmware.box_evening import evening, own_choices

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
MARGIN, GAP, SCALE = 4, 4, 2
STEPS = 120


def side_by_side(pages: Sequence[Page], across: int = 3) -> Image.Image:
    """In the colours of the common yellow and blue panel."""
    colours = Image.new("RGB", (WIDTH, HEIGHT), "#9fe3ff")
    colours.paste("#ffd94a", (0, 0, WIDTH, BODY))
    width, height = WIDTH + 2 * MARGIN + GAP, HEIGHT + 2 * MARGIN + GAP
    sheet = Image.new("RGBA", (across * width - GAP, -(-len(pages) // across) * height - GAP))
    for place, page in enumerate(pages):
        left, top = place % across * width, place // across * height
        sheet.paste("black", (left, top, left + width - GAP, top + height - GAP))
        lit = ImageChops.multiply(drawn(page).convert("RGB"), colours)
        sheet.paste(lit, (left + MARGIN, top + MARGIN))
    return sheet.resize((sheet.width * SCALE, sheet.height * SCALE), Image.Resampling.NEAREST)


def save(name: str, pages: Sequence[Page]) -> None:
    side_by_side(pages).save(PICTURES / f"oled-{name}.png", optimize=True)


def draw(table: Table) -> None:
    desk = Desk(table)

    def after(*presses: object) -> Page:
        desk.press(*presses)
        page: Page = desk.look()
        return page

    def played(game: str) -> Callable[[Callable[[Page], object]], Page]:
        """Finds the first page of some kind in a game."""
        steps = islice(evening(table, game, ["Ann", "Bob"], {}, 3, own=own_choices(3)), STEPS)
        pages: list[Page] = [page for step in steps for page in step.pages]
        return lambda is_wanted: next(filter(is_wanted, pages))

    join = after()
    desk.press(OK)
    desk.pick("Zombie Risk", "Red", "Blue")
    save("start", [join, after(), after(PREVIOUS, OK, NEXT)])

    skirmish, plague = played("pvz-skirmish"), played("zombie-plague")
    risk = played("zombie-risk")
    battle = risk(lambda page: page.score and page.score[0].left and "Throw" in page.words())
    save("playing", [risk(lambda page: page.banner), battle, after(STATUS)])
    steering = plague(lambda page: "2 AP" in page.note and "turn ▸" in page.words())
    lawn = skirmish(
        lambda page: (
            isinstance(page.big, Squares) and "▸ →" in page.big.key and page.note == "1 left"
        )
    )
    neighbours = risk(lambda page: "Most armies" in page.words() and "[" in page.words())
    save("picking", [steering, lawn, neighbours])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        draw(table)
