"""The page that stands in for the box, on the real service."""

import base64
import io
import random
import time

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from firmware.box import model
from firmware.camera import sources
from firmware.settings import CameraSettings
from tests.browser import serious_violations
from tests.firmware.box_glass import shows
from tests.firmware.box_pins import QUIET, served
from tests.firmware.fakes.pi import eventually
from vision.drawn import Stage
from web.app import create_app
from web.box import Shown, box_routes
from web.server import Server


def test_a_game_is_played_by_clicks_keys_holds_and_the_drawn_tray(table, phones, monkeypatch):
    monkeypatch.setattr(model, "REACTION", 0)
    monkeypatch.setattr(sources, "Stage", lambda _: Stage(random.Random(1)))
    with served(table, replace(QUIET, camera=CameraSettings("drawn"))) as box:
        page = phones.open(box.server.port, "/box?code=KXTR", code=None)
        oled = page.locator("#words")
        expect(oled).to_contain_text("KXTR")
        table.start("toy", ["Ann", "Bo"], seed=1)
        expect(oled).to_contain_text("it is your turn")

        page.get_by_role("button", name="OK").click()
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(oled).to_contain_text("What stake?")
        png = base64.b64decode(page.get_attribute("#oled", "src").partition(",")[2])
        assert shows(Image.open(io.BytesIO(png)), "What stake")

        page.keyboard.down("ArrowRight")
        eventually(lambda: "3" in box.loop.page.words())
        page.keyboard.up("ArrowRight")
        page.keyboard.down("Enter")
        expect(oled).to_contain_text("Menu")
        page.keyboard.up("Enter")
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")

        expect(page.get_by_role("button", name="Throw")).to_be_enabled()
        page.keyboard.press("T")
        expect(oled).to_contain_text("5-3-1 v 4-1")
        assert table.view.recent[-1].given.source == "camera"
        page.keyboard.press("Escape")
        expect(oled).to_contain_text("Undid")
        eventually(lambda: table.view.status["tray"]["counted"])
        assert not table.view.status["tray"]["usable"]
        expect(page.get_by_role("button", name="Throw")).to_be_enabled()

        assert serious_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        phones.close()


def test_after_a_restart_under_another_code_the_page_asks_to_join(table, phones):
    class Blank:
        def next_screen(self, after, timeout):
            return time.sleep(timeout) if after else Shown(None, "", "A blank screen")

    def serve(code, port):
        return Server(create_app(table, code, [box_routes(Blank())]), "127.0.0.1", port)

    with serve("KXTR", 0) as first:
        page = phones.open(first.port, "/box", code="KXTR")
        expect(page.locator("#words")).to_have_text("A blank screen")
    with serve("WXYZ", first.port):
        expect(page.get_by_label("Type the table code")).to_be_visible()
        phones.close()


@pytest.fixture
def client(table):
    return create_app(table, "KXTR", [box_routes(None)]).test_client()


def test_strangers_can_neither_see_the_oled_nor_press(client):
    assert client.get("/api/box/screen").status_code == 401
    assert client.post("/api/box/press", json={"button": "ok"}).status_code == 401
    assert b"KXTR" not in client.get("/box").data


@pytest.mark.parametrize("body", [{}, {"button": "up"}, {"button": "ok", "down": "yes"}])
def test_a_press_of_no_button_is_refused(client, body):
    client.post("/api/join", json={"code": "KXTR"})
    response = client.post("/api/box/press", json=body)
    assert response.status_code in (400, 422)
    assert response.json["error"]
