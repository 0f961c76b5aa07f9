"""Takes the docs' pictures of the play screen from seeded games: `python -m tools.draw_pages`."""

import io
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PIL import Image

from companion.kit.prompts import Choice, Notice, Roll
from companion.play.table import Table
from companion.play.view import View
from tests.browser import CODE, PHONE, Phones, chromium
from tests.web.players import People, caught_up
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
    page = phones.open(port, device_scale_factor=1.25)

    def when(
        people: People, size: tuple[int, int], is_there: Callable[[View], object]
    ) -> Image.Image:
        """The page follows every step, so that it spells out the rules no more than it would."""
        page.set_viewport_size({"width": size[0], "height": size[1]})
        people.play_until(lambda view: caught_up(page, table) or is_there(view))
        page.reload()  # which drops its word that another game is on the table
        page.wait_for_timeout(1000)  # for the drawing to load, and the map to move in
        return Image.open(io.BytesIO(page.screenshot()))

    def asks(kind: type, phase: str, lines: int = 0) -> Callable[[View], bool]:
        return lambda view: (
            (type(view.prompt), view.phase) == (kind, phase)
            and view.round > 2
            and len(view.checklist) >= lines
        )

    less_work = {"tracking": "horde", "pieces": "front", "routs": "settle"}
    risk = People(table, "zombie-risk", NAMES, seed=7, **less_work)
    steps = (Roll, "attack"), (Choice, "horde"), (Roll, "horde"), (Notice, "horde")
    save("dashboard-phones", *(when(risk, PHONE, asks(*step)) for step in steps))
    save("dashboard-tv", when(risk, TV, asks(Notice, "horde")))
    plague = People(table, "zombie-plague", NAMES, seed=7, pieces="front")
    save("zombie-plague", when(plague, TV, asks(Choice, "humans", 4)))
    save("skirmish", when(People(table, "pvz-skirmish", NAMES[:1]), TV, asks(Roll, "roll", 6)))
    save("town", when(People(table, "pvz-basic", NAMES[:1]), TV, asks(Roll, "invade", 2)))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Table(Path(folder)) as table,
        Server(create_app(table, CODE), "127.0.0.1", 0) as server,
        closing(Phones(chromium())) as phones,
    ):
        draw(table, phones, server.port)
