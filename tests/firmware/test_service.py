"""The service in this process: on mock pins, and on a Pi faked below the real drivers."""

import threading

import pytest
from msgspec.structs import replace

from companion.play.table import Table
from firmware import service
from firmware.box import model
from firmware.drivers import buttons
from firmware.drivers.buzzer import Sound
from firmware.parts import Press
from firmware.settings import CameraSettings, PanelSettings
from firmware.table_code import FILE, new_code, stored_code
from tests.firmware.box_glass import LARGE, shows
from tests.firmware.box_pins import QUIET, Fingers, served
from tests.firmware.fakes.pi import eventually
from tests.service import Phone
from tests.toy_game import TOY, Toy
from web import guards

OK_PIN = QUIET.buttons.ok


@pytest.fixture(autouse=True)
def quick_people(monkeypatch):
    monkeypatch.setattr(model, "REACTION", 0)


def says(box, words):
    return eventually(lambda: words in box.loop.page.words().replace("\n", " "))


def test_on_a_pi_real_pins_answer_and_the_real_panel_shows_it(table, pi):
    table.start("toy", ["Ann"])
    with served(table):
        eventually(lambda: shows(pi.oled.glass(), "KXTR", LARGE))
        for words in ("Play on", "it is your turn", "Place 3 troops"):
            pi.gpio.tap(OK_PIN)
            eventually(lambda: shows(pi.oled.glass(), words))  # noqa: B023
    assert table.view.step == 1


def test_a_pi_has_no_page_that_presses_its_buttons(table, pi):
    with served(table) as box:
        assert Phone(box.server.port, "KXTR").request("POST", "/api/box/press", {})[0] == 404


def test_phones_hear_of_a_dead_panel_and_the_buttons_play_on(table, pi):
    with served(table) as box:
        pi.oled.unplug()
        table.start("toy", ["Ann"])
        assert "does not answer" in eventually(lambda: table.view.faults.get("panel"))
        pi.oled.plug()
        box.hardware.panel.wake()
        eventually(lambda: not table.view.faults)
        says(box, "it is your turn")
        pi.gpio.tap(OK_PIN)
        eventually(lambda: table.view.step == 1)


def test_the_press_that_wakes_a_dark_panel_answers_nothing(table, pi):
    with served(table, replace(QUIET, panel=PanelSettings(rest_minutes=0.003))) as box:
        table.start("toy", ["Ann"])
        says(box, "it is your turn")
        eventually(lambda: box.hardware.panel.resting)
        box.loop.deliver(Press.OK)
        box.loop.settle()
        assert table.view.step == 0


def test_the_menu_asks_the_system_to_power_off(table, tmp_path, monkeypatch):
    with served(table) as box:
        fingers = Fingers(box, monkeypatch)
        fingers.press(Press.MENU, *[Press.PREVIOUS, Press.OK] * 2, Press.OK)
        assert shows(fingers.glass(), "Only an installed box can power off")

        monkeypatch.setenv("SHAMBLER_POWER_OFF", str(tmp_path / "off"))
        fingers.press(Press.OK, Press.OK)
        assert (tmp_path / "off").exists()
        assert shows(fingers.glass(), "Shutting down")


def test_the_join_screen_follows_the_address(table, monkeypatch):
    """The server stays on loopback. Only the address that is looked up changes."""
    urls = [None]
    monkeypatch.setattr(service, "table_url", lambda *_: urls[-1])
    with served(table) as box:
        says(box, "No network")
        urls.append("http://10.0.0.7")
        box.find_address()
        says(box, "10.0.0.7")


def test_systemd_hears_of_the_box_only_while_it_is_healthy(table, monkeypatch):
    heard, health, stop = [], [False, True, False], threading.Event()

    def is_healthy():
        if len(health) == 1:
            stop.set()
        return health.pop()

    monkeypatch.setattr(service, "ROUND_SECONDS", 0.001)
    monkeypatch.setattr(service.system, "_notify", heard.append)
    monkeypatch.setattr(table, "is_healthy", is_healthy)
    with served(table) as box:
        box.run_until(stop)
    assert heard == ["READY=1", "WATCHDOG=1", "STOPPING=1"]


def test_hung_buttons_or_pages_are_noticed_and_missing_parts_are_not(table, pi, monkeypatch):
    freed = threading.Event()
    pi.oled.unplug()
    monkeypatch.setattr(service, "table_url", lambda *_: None)
    with served(table, replace(QUIET, camera=CameraSettings())) as box:
        eventually(lambda: {"camera", "panel"} <= table.view.faults.keys())
        assert box.hung() is None

        with monkeypatch.context() as patch:
            patch.setattr(buttons, "HUNG_AFTER", 0.05)
            patch.setattr(pi.gpio, "gpio_read", lambda *_: freed.wait())
            eventually(lambda: box.hung() == "the buttons")
            freed.set()
        eventually(lambda: box.hung() is None)

        freed.clear()
        monkeypatch.setattr(service, "PAGES_PATIENCE", 0.05)
        monkeypatch.setattr(guards, "is_local", lambda _: freed.wait())
        assert box.hung() == "the pages"
        freed.set()


def test_the_buzzer_tells_a_taken_throw_and_a_doubt_and_nothing_else(table, monkeypatch):
    sounds = []
    with served(table) as box:
        monkeypatch.setattr(box.hardware.buzzer, "play", sounds.append)
        table.start("toy", ["Ann"])
        for value in (None, {"North": 3}, "attack", 1):
            table.answer(table.view.revision, value)
        table.set_status("tray", {"doubt": True})
        eventually(lambda: sounds)
        table.answer(table.view.revision, [[6], [1]], "camera")
        eventually(lambda: len(sounds) == 2)
    assert sounds == [Sound.DOUBT, Sound.TAKEN]


def test_the_next_player_is_called_on_with_one_beep(table, monkeypatch):
    sounds = []
    table.start("toy", ["Ann", "Bob"])
    for value in None, {"North": 3}:
        table.answer(table.view.revision, value)
    with served(table) as box:
        monkeypatch.setattr(box.hardware.buzzer, "play", sounds.append)
        table.answer(table.view.revision, "done")
        eventually(lambda: sounds)
        assert box.loop.page.banner == "Bob"
        box.loop.redraw()
    assert sounds == [Sound.TURN]


def test_the_glass_says_that_shambler_is_thinking_and_presses_made_meanwhile_are_dropped(tmp_path):
    thought = threading.Event()

    class Slow(Toy):
        def think(self, state, prompt):
            thought.wait(10)
            return TOY.think(state, prompt)

    with Table(tmp_path, {"toy": Slow()}) as table, served(table) as box:
        table.start("toy", ["Ann"])
        for value in (None, {"North": 3}):
            table.answer(table.view.revision, value)
        says(box, "Attack?")
        box.loop.deliver(Press.NEXT)
        box.loop.deliver(Press.OK)
        says(box, "Thinking")
        box.loop.deliver(Press.OK)
        thought.set()
        box.loop.settle()
        assert table.view.step == 3


def test_a_mistake_in_a_game_is_told_and_the_buttons_still_work(table, monkeypatch):
    with served(table) as box:
        fingers = Fingers(box, monkeypatch)
        table.start("toy", ["Ann"])
        says(box, "it is your turn")
        with monkeypatch.context() as patch:
            patch.setattr(TOY, "play", None)
            fingers.press(Press.OK)
        assert shows(fingers.glass(), "Shambler went wrong")
        fingers.press(Press.OK, Press.OK)
        assert table.view.step == 1


def test_the_table_code_is_kept_and_a_damaged_one_replaced(tmp_path):
    (tmp_path / FILE).write_text('{"format":1,"code":"KXTR"}')
    assert stored_code(tmp_path) == "KXTR"

    (tmp_path / FILE).write_bytes(b"\xff\0")
    assert stored_code(tmp_path) is None
    assert new_code(tmp_path) == stored_code(tmp_path)
    assert (tmp_path / FILE).stat().st_mode & 0o077 == 0
