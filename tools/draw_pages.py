"""Takes the docs' pictures of the pages from seeded games: `python -m tools.draw_pages`."""

import io
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from companion.kit.prompts import Allocate, Roll
from companion.play.table import Table
from companion.play.view import View
from tests.browser import CODE, Phones, chromium
from tests.web.players import People, button, caught_up
from web.app import create_app
from web.server import Server

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
NAMES = "Ada", "Bram", "Cleo", "Dev"
TV, GAP = (1280, 720), 8


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side."""
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for place, picture in enumerate(pictures):
        strip.paste(picture, (place * (width + GAP), 0))
    strip.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


def draw(table: Table, phones: Phones, port: int) -> None:
    phone = phones.open(port, device_scale_factor=1.25)
    stage = phones.open(port, "/tv", TV, device_scale_factor=1.25)
    button(stage, "No").click()

    def when(people: People, page: Page, is_there: Callable[[View], object]) -> Image.Image:
        assert people.play_until(is_there).prompt, "The game ended first. Choose another seed."
        page.reload()  # which drops its word that another game is on the table
        caught_up(page, table)
        page.wait_for_timeout(3000)  # for the drawing to load, and the moves to end
        return Image.open(io.BytesIO(page.screenshot()))

    def tells(scenes: int, from_round: int = 3) -> Callable[[View], bool]:
        return lambda view: view.round >= from_round and len(view.scenes) >= scenes

    risk = People(table, "zombie-risk", NAMES, seed=7)
    steps: list[Callable[[View], object]] = [
        lambda view: view.round > 2 and view.phase == "attack",
        lambda view: view.phase == "horde" and view.checklist,
        lambda view: isinstance(view.prompt, Allocate) and view.prompt.level,
        lambda view: view.phase == "horde" and view.amend and isinstance(view.prompt, Roll),
    ]
    save("dashboard-phones", *(when(risk, phone, step) for step in steps))
    risk = People(table, "zombie-risk", NAMES, seed=7, tracking="full")
    save("dashboard-tv", when(risk, stage, tells(4, from_round=4)))
    save("zombie-plague", when(People(table, "zombie-plague", NAMES, seed=7), stage, tells(2, 5)))
    save("skirmish", when(People(table, "pvz-skirmish", NAMES[:1]), stage, tells(3)))
    save("town", when(People(table, "pvz-basic", NAMES[:1]), stage, tells(2, 2)))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Table(Path(folder)) as table,
        Server(create_app(table, CODE), "127.0.0.1", 0) as server,
        closing(Phones(chromium())) as phones,
    ):
        draw(table, phones, server.port)
