"""What an owner changes from a phone, on the whole service and a fake Pi."""

import io
import zipfile

import pytest
from msgspec.structs import replace

from companion.kit import language
from firmware.box import model
from firmware.owner import approval, screens
from firmware.owner.changed_settings import FILE, ChangedSettings
from firmware.parts import Press
from firmware.service import Service
from firmware.settings import PanelSettings, Settings
from tests.firmware.box_glass import shows
from tests.firmware.box_pins import QUIET, served
from tests.firmware.fakes.network_manager import Router
from tests.firmware.fakes.pi import eventually
from tests.service import Phone
from web.app import create_app
from web.diagnostics import owner_routes

CODE = "KXTR"


@pytest.fixture(autouse=True)
def _quick_people(monkeypatch):
    monkeypatch.setattr(model, "REACTION", 0)
    monkeypatch.setattr(screens, "READING_SECONDS", 0)


def press(box, *presses):
    for each in presses:
        box.loop.deliver(each)
        box.loop.settle()


def words(box):
    return box.loop.page.words().replace("\n", " ")


def choose(box, label):
    press(box, Press.MENU, Press.PREVIOUS, Press.OK)
    eventually(lambda: f"[{label}" in words(box) or press(box, Press.NEXT))
    press(box, Press.OK)


def state(phone):
    return phone.get("/api/change")["change"]["state"]


def test_a_setting_waits_for_ok_takes_effect_at_once_and_outlasts_a_restart(table, pi):
    pi.oled.controller = "sh1106"
    with served(table) as box:
        phone = Phone(box.server.port, CODE)
        phone.post("/api/settings", **{"panel.controller": "sh1106", "buzzer.kind": "active"})
        assert "SH1106?" in words(box)
        assert (state(phone), pi.gpio.outputs) == ("waiting", [])
        assert phone.get("/api/settings")["settings"]["panel.controller"] == "ssd1306"

        press(box, Press.OK)

        assert state(phone) == "done"
        eventually(lambda: shows(pi.oled.glass(), "Table code") and (22, 1) in pi.gpio.outputs)
    with served(table):
        eventually(lambda: shows(pi.oled.glass(), "Table code"))


def test_with_no_ok_nothing_changes_and_the_game_is_not_answered(table, monkeypatch):
    table.start("toy", ["Ann"])
    asking = "POST", "/api/settings", {"camera.mains_hz": 60}
    with served(table) as box:
        phone = Phone(box.server.port, CODE)
        with monkeypatch.context() as patch:
            patch.setattr(approval, "PATIENCE", 0)
            patch.setattr(screens, "READING_SECONDS", 60)
            assert phone.call(*asking)[0] == 202
            press(box, Press.OK)
            assert (state(phone), "busy" in phone.call(*asking)[1]["error"]) == ("waiting", True)
            box.controls.approval.expire()
        assert (state(phone), "60 Hz" in words(box)) == ("failed", False)

        phone.call(*asking)
        press(box, Press.BACK)

        assert "just said no" in phone.call(*asking)[1]["error"]
        assert phone.get("/api/settings")["settings"]["camera.mains_hz"] == 50
    assert table.view.step == 0


def test_a_setting_that_a_phone_may_not_have_is_refused_by_name(table):
    with served(table) as box:
        phone = Phone(box.server.port, CODE)
        for values, cause in [
            ({"camera.source": "/etc"}, "may change only"),
            ({}, "may change only"),
            ({"camera.mains_hz": 55}, "camera.mains_hz cannot"),
            ({"hotspot.password": "secret"}, "8 to 63"),
            ({"hotspot.password": ""}, "8 to 63"),
            ({"hotspot.name": "é" * 17}, "1 to 32"),
        ]:
            status, reply = phone.call("POST", "/api/settings", values)
            assert (status, cause in reply["error"]) == (422, True), reply
        assert phone.get("/api/wifi") == {"wifi": None}
        assert phone.call("POST", "/api/wifi/forget", {"name": "Home"})[0] == 422


def test_whichever_was_changed_last_stands_the_file_or_the_phone(tmp_path):
    def controller(in_file):
        kept = ChangedSettings(tmp_path, Settings(panel=PanelSettings(controller=in_file)))
        kept.settle()
        return kept.settings.panel.controller

    ChangedSettings(tmp_path, Settings()).change({"panel.controller": "sh1106"})
    assert [controller(each) for each in ("ssd1306", "none", "ssd1306")] == [
        "sh1106",
        "none",
        "ssd1306",
    ]


def test_any_name_can_be_drawn_in_the_question(table):
    with served(table) as box:
        box.controls.approval.ask(lambda: "Join \0李\n\u202e{x}🧟?", list)
        assert "{x}" in words(box)


def test_each_box_has_a_password_of_its_own_that_only_it_can_read(tmp_path):
    def password(folder):
        kept = ChangedSettings(tmp_path / folder, Settings())
        kept.settle()
        return kept.settings.hotspot.password

    assert password("one") == password("one") != password("other")
    assert (tmp_path / "one" / FILE).stat().st_mode & 0o077 == 0
    (tmp_path / "one" / FILE).write_bytes(b'{"format": 1, "changes": \xff')
    assert len(password("one")) == 10


def test_changes_stored_in_format_1_open(tmp_path):
    (tmp_path / FILE).write_text(
        '{"format":1,"changes":{"language":{"value":"de","in_place_of":""},'
        '"panel.address":{"value":61,"in_place_of":60},"gone":{"value":1,"in_place_of":2}}}'
    )
    wanted = Settings(language="de", panel=PanelSettings(address=0x3D))
    assert ChangedSettings(tmp_path, Settings()).settings == wanted


def test_a_new_code_signs_every_phone_out_and_is_shown(table, pi):
    with Service(table, table.folder, QUIET) as box:
        phone = Phone(box.server.port, box.address.code)

        choose(box, "New table code")
        press(box, Press.OK)

        status, refusal = phone.call("GET", "/api/table")
        assert (status, "sudo shambler doctor" in refusal["error"]) == (401, True)
        assert box.address.code in words(box)
        phone = Phone(box.server.port, box.address.code)
    with Service(table, table.folder, QUIET) as box:
        phone.port = box.server.port
        assert phone.table()["game"] is None


def test_at_a_friends_house_a_phone_puts_the_box_on_their_wifi(table, pi, air, monkeypatch):
    monkeypatch.setenv("SHAMBLER_POWER_OFF", "unused")
    air.routers[b"Bo's"] = Router("open sesame")
    before = table.start("toy", ["Ann"])
    with served(table) as box:
        phone = Phone(box.server.port, CODE)
        choose(box, "Open own Wi-Fi")
        press(box, Press.OK)
        eventually(lambda: "is open" in words(box))
        press(box, Press.OK)
        own_password = box.address.wifi[1]
        assert box.loop.page.qr == f"WIFI:T:WPA;S:Shambler;P:{own_password};;"

        for password, shown in (
            ("close sesame", "refused the password"),
            ("open sesame", "is on Bo's"),
        ):
            phone.post("/api/wifi/join", name="Bo's", password=password)
            assert ("Join the Wi-Fi Bo's?" in words(box), air.is_hotspot) == (True, True)
            press(box, Press.OK)
            eventually(lambda: shown in words(box))  # noqa: B023
            assert shown in phone.get("/api/change")["change"]["text"]

        assert (air.ssid, box.address.wifi, table.view.revision) == (b"Bo's", None, before.revision)
        with zipfile.ZipFile(io.BytesIO(phone.download("/api/diagnostics/bug-report"))) as report:
            told = b"".join(map(report.read, report.namelist())) + phone.download("/api/settings")
        assert b"sesame" not in told
        assert own_password.encode() not in told


@pytest.fixture
def german(tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text('msgid "Table code"\nmsgstr "Tischcode"\n')
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    yield
    language.set_language("en")


def test_a_new_box_offers_the_browsers_language_and_keeps_the_one_chosen(table, german):
    with served(table) as box:
        browser = create_app(table, CODE, [owner_routes(box.controls)]).test_client()
        browser.post("/api/join", json={"code": CODE})
        browser.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr, de-AT;q=0.8, en;q=0.5"
        assert browser.get("/api/language").json["offered"] == "de"
        assert browser.post("/api/language", json={"language": "fr"}).status_code == 422

        spoken = browser.post("/api/language", json={"language": "de"}).json

        assert (spoken["language"], spoken["offered"]) == ("de", None)
        assert table.view.status["language"] == "de"
        eventually(lambda: "Tischcode" in words(box))
    for in_file, option, wanted in ("", "en", "en"), ("", None, "de"), ("en", None, "en"):
        with Service(table, table.folder, replace(QUIET, language=in_file), CODE, option):
            assert language.language() == wanted
