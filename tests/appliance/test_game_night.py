"""One evening on a fake Pi, as a real process under a stand-in for systemd. Everything breaks."""

import signal
import socket
import threading
import time

import cv2
import numpy as np
import pytest

from tests.appliance.running import OnFakePi
from tests.firmware.fakes.pi import eventually
from tests.service import CODE

NEXT, OK, BACK = 6, 17, 27
YEAR = 365 * 86_400


@pytest.fixture
def systemd(tmp_path):
    """The environment of a unit, and all that its service has said."""
    path, heard = str(tmp_path / "notify"), []
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(path)
        thread = threading.Thread(target=heard.extend, args=[iter(lambda: listener.recv(99), b"")])
        thread.start()
        yield {"NOTIFY_SOCKET": path}, heard
        listener.sendto(b"", path)
        thread.join()


def scanned(glass):
    picture = np.pad(np.asarray(glass.convert("L")), 8).repeat(5, 0).repeat(5, 1)
    return cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]


def table_when(phone, check):
    try:
        return eventually(lambda: check(view := phone.table()) and view, seconds=20)
    except AssertionError:
        pytest.fail(f"The table stayed at {phone.table()}")


def press(box, phone, pin):
    """The box ignores OK and Back for a moment after a phone has changed what they would do."""
    before = phone.table()["revision"]
    for _ in range(5):
        time.sleep(0.45)
        box.pi("tap", pin)
        for _ in range(150):
            if (view := phone.table())["revision"] > before:
                return view
            time.sleep(0.02)
    return pytest.fail("the press did nothing")


def to_the_roll(phone):
    view = phone.table()
    while view["prompt"]["kind"] != "roll":
        view = phone.answer(view, view["prompt"].get("default"))
    return view


def the_address_changes(box):
    for address in ("192.0.2.7", "192.0.2.99"):
        box.pi("move_to", address)
        wanted = f"http://{address}:{box.port}/?code={CODE}".lower()
        eventually(lambda wanted=wanted: scanned(box.pi("glass")).lower() == wanted)


def the_oled_fails_under_a_held_button(box, phone):
    view = phone.start("toy", goal=999)
    for value in (None, {"North": 3}, "attack"):
        view = phone.answer(view, value)
    table_when(phone, lambda _: not scanned(box.pi("glass")))

    box.pi("garble", 10**6)
    box.pi("hold", NEXT, True)
    assert "OLED" in table_when(phone, lambda view: "panel" in view["faults"])["faults"]["panel"]
    box.pi("hold", NEXT, False)
    assert press(box, phone, OK)["recent"][-1]["given"]["source"] == "buttons"

    box.pi("garble", 0)
    table_when(phone, lambda view: "panel" not in view["faults"])
    assert box.pi("glass").getbbox()


def awaits_a_throw(view):
    return not view["faults"] and view["status"].get("tray", {}).get("state") == "waiting"


def the_webcam_comes_and_goes(box, phone):
    for number, face in ((0, 6), (4, 2)):
        table_when(phone, lambda view: "camera" in view["faults"])
        phone.answer(to_the_roll(phone), [[1], [1]])
        to_the_roll(phone)

        box.lay([])
        box.pi("plug_webcam", number)
        waiting = table_when(phone, awaits_a_throw)
        time.sleep(1)  # Dice that lie there as the view comes back are no throw.
        box.lay([("red", face), ("white", 3)])
        view = table_when(phone, lambda now, then=waiting: now["revision"] > then["revision"])
        assert [hand["faces"] for hand in view["last_throw"]["hands"]] == [[face], [3]]
        box.pi("unplug_webcam")


def the_clock_jumps(box, phone):
    stream = phone.watch()
    for seconds in (-20 * YEAR, 40 * YEAR):
        box.pi("jump_clock", seconds)
        before = phone.table()
        undone = press(box, phone, BACK)
        assert any(view["revision"] == undone["revision"] for view in stream)
        assert phone.post("/api/redo", revision=undone["revision"])["step"] == before["step"]


def test_the_game_outlasts_every_part(tmp_path, systemd):
    environment, heard = systemd
    with OnFakePi(tmp_path, "--camera", "auto", env=environment) as box:
        phone = box.phone()

        the_address_changes(box)
        the_oled_fails_under_a_held_button(box, phone)
        the_webcam_comes_and_goes(box, phone)
        the_clock_jumps(box, phone)

        streams = [box.phone().watch() for _ in range(8)]
        assert box.ended(signal.SIGTERM) == 0, box.said
        assert all(list(stream) for stream in streams), "each stream ends in good order"
    assert "Traceback" not in box.said
    eventually(lambda: heard[-1] == b"STOPPING=1")
    assert (heard[0], set(heard[1:-1])) == (b"READY=1", {b"WATCHDOG=1"})


def test_a_box_that_cannot_start_says_why_on_its_oled(tmp_path, systemd):
    settings = tmp_path / "settings.toml"
    settings.write_text("buttons.ok = 99")

    with OnFakePi(tmp_path, "--settings", settings, env=systemd[0]) as box:
        eventually(lambda: box.pi("glass").getbbox())
        assert box.ended(signal.SIGTERM) == 2

    assert "buttons: ok cannot be 99" in box.said
