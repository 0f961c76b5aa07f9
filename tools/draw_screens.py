"""Draws the OLED pictures in docs/playing.md from a real game: `python -m tools.draw_screens`."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops

from companion.play.table import Table
from firmware.box.drawing import BODY, HEIGHT, WIDTH, drawn
from firmware.box.layout import Page
from firmware.box.questions.kinds import ON_THE_BOARD
from tests.firmware.box_desk import BACK, MENU, NEXT, OK, PREVIOUS, Desk

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
MARGIN, GAP, SCALE = 4, 4, 2


def save(name: str, pages: Sequence[Page]) -> None:
    """Side by side, in the colours of the common yellow and blue panel."""
    colours = Image.new("RGB", (WIDTH, HEIGHT), "#9fe3ff")
    colours.paste("#ffd94a", (0, 0, WIDTH, BODY))
    width, height = WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN
    strip = Image.new("RGBA", (len(pages) * (width + GAP) - GAP, height))
    for place, page in enumerate(pages):
        left = place * (width + GAP)
        strip.paste("black", (left, 0, left + width, height))
        strip.paste(
            ImageChops.multiply(drawn(page).convert("RGB"), colours), (left + MARGIN, MARGIN)
        )
    strip = strip.resize((strip.width * SCALE, height * SCALE), Image.Resampling.NEAREST)
    strip.save(PICTURES / f"oled-{name}.png", optimize=True)


def draw(table: Table) -> None:
    desk = Desk(table)

    def after(*presses: object) -> Page:
        desk.press(*presses)
        page: Page = desk.look()[0]
        return page

    def play_until(kind: str, phase: str) -> None:
        while (type(table.view.prompt).__name__, table.view.phase) != (kind, phase):
            desk.press(OK)

    join = after()
    desk.press(OK)
    desk.pick("Zombie Risk", "Red", "Blue")
    save("start", [join, after(), after(PREVIOUS, OK)])

    table.start("zombie-risk", ["Red", "Blue", "Green"], {"tracking": "full"}, seed=3)
    checklist = after(OK)
    play_until("Allocate", "reinforce")
    while ON_THE_BOARD in desk.words:
        desk.press(OK)
    suggestion = after()
    play_until("Choice", "attack")
    save("questions", [suggestion, after(), checklist])

    play_until("Roll", "attack")
    entering = after(OK, PREVIOUS, OK, NEXT, NEXT)
    desk.press(BACK, BACK)
    desk.answer([[6, 3, 2], [6]])
    table.set_status("tray", {"state": "waiting"})
    save("dice", [after(), entering, after(MENU, OK, NEXT)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
        draw(table)
