"""The guided check of a new box."""

import io
import json
import random
import zipfile
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.kit.errors import Stale
from firmware.box import model
from firmware.box.layout import fitted
from firmware.doctor import guided
from firmware.doctor.guided import GuidedCheck
from firmware.doctor.guided_screen import GuidedScreen
from firmware.parts import Press
from firmware.settings import CameraSettings
from tests.firmware.box_pins import QUIET, served
from tests.firmware.fakes.pi import eventually
from tests.firmware.test_owner import press, words
from tests.service import Phone
from vision.drawn import DrawnDie, Stage

WIRING = {Press.PREVIOUS: 5, Press.NEXT: 6, Press.OK: 17, Press.BACK: 27}


class Builder:
    """At the box's own screen, with a camera that sees what the test lays."""

    def __init__(self, folder, patch):
        patch.setattr(GuidedCheck, "_watch", lambda _: None)
        self.now, self.throws = 0, 0
        self.sight = SimpleNamespace(has_picture=True, dice=[], advice=[])
        self.check = GuidedCheck(folder, WIRING, lambda: self.sight, lambda: None, lambda: self.now)
        self.screen = GuidedScreen(self.check)
        self.check.start()

    def reads(self):
        self.check.look_round()
        (page,) = fitted(self.screen.sheet())
        return page.words().replace("\n", " ")

    def press(self, *presses):
        for each in presses:
            self.reads()
            self.screen.pressed(each)

    def lay(self, *faces):
        """0 is a die in doubt."""
        self.throws += 1
        self.sight.dice = [
            SimpleNamespace(face=face, sure=bool(face), x=60 * place, y=50 * self.throws, size=41)
            for place, face in enumerate(faces)
        ]

    def to_mend(self):
        return [finding.text for finding in self.check.findings()]


@pytest.fixture
def builder(tmp_path, monkeypatch):
    return Builder(tmp_path, monkeypatch)


def test_a_sound_box_has_nothing_to_mend(builder):
    builder.press(*WIRING)
    assert builder.screen.sheet().frame
    builder.press(Press.OK)
    builder.lay(1, 2, 3, 4)
    assert "It sees 4" in builder.reads()
    builder.press(Press.OK)
    for number in range(1, 11):
        builder.press(Press.OK)
        assert f"Throw {number} of 10 Throw five dice" in builder.reads()
        builder.lay(2, 6, 6, 1, 5)
        assert "Is it 6 6 5 2 1?" in builder.reads()
        builder.press(Press.OK)

    assert "Nothing to mend" in builder.reads()
    assert builder.check.record.die_pixels == 41


def test_each_fault_ends_as_something_to_mend(builder, tmp_path):
    builder.press(Press.NEXT, Press.PREVIOUS, Press.OK)
    builder.now += guided.BUTTON_SECONDS
    builder.press(Press.BACK)
    builder.lay(1, 2, 3)
    builder.sight.advice = ["Too dark. Add a lamp, to one side so that it does not glare."]
    builder.press(Press.OK, Press.BACK)
    for faces, answer in [((6, 0), Press.OK), ((3, 3), Press.BACK), *[((1, 2), Press.OK)] * 7]:
        builder.lay(*faces)
        builder.press(answer)

    cures = ["Previous is on GPIO 6", "Next is on GPIO 5", "GPIO 27 and ground", "its way up"]
    cures += ["Raise it", "Too dark", "7 of 10"]
    assert [cure in text for cure, text in zip(cures, builder.to_mend(), strict=True)] == [True] * 7
    after_a_restart = GuidedCheck(tmp_path, WIRING, None, None)
    assert after_a_restart.findings() == builder.check.findings()


def test_two_people_do_not_answer_one_step_twice_and_a_check_that_is_left_ends(builder):
    serial = builder.check.serial
    builder.check.answer(False, serial)
    with pytest.raises(Stale):
        builder.check.answer(False, serial)

    builder.press(Press.NEXT, Press.OK, Press.BACK)
    builder.now += guided.ABANDONED_SECONDS
    builder.check.look_round()
    assert builder.check.stage == "none"


def test_it_is_offered_at_the_first_start_alone_and_ends_in_the_report(table, pi, air, monkeypatch):
    monkeypatch.setenv("SHAMBLER_POWER_OFF", "unused")
    monkeypatch.setattr(model, "REACTION", 0)
    monkeypatch.setattr(guided, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(guided, "THROWS", 1)
    stage, webcam = Stage(random.Random(1)), pi.usb.plug("Acme", 0)
    stage.dice = [DrawnDie("white", 1, x, y) for x in (120, 520) for y in (110, 370)]
    webcam.scene = stage.draw()
    with served(table, replace(QUIET, camera=CameraSettings(width=640))) as box:
        phone = Phone(box.server.port, "KXTR")
        assert "KXTR" in words(box)
        press(box, Press.OK)
        assert "A new box" in words(box)
        press(box, Press.OK, *WIRING)
        step = phone.get("/api/diagnostics/guided")
        phone.post("/api/diagnostics/guided", answer="yes", serial=step["serial"])
        eventually(lambda: "It sees 4" in words(box), 30)
        press(box, Press.OK)
        stage.dice = [DrawnDie("white", 5, 250, 200), DrawnDie("white", 2, 400, 280)]
        webcam.scene = stage.draw()
        eventually(lambda: "Is it 5 2?" in words(box), 30)
        press(box, Press.OK)
        assert "Nothing to mend" in words(box)

        with zipfile.ZipFile(io.BytesIO(phone.download("/api/diagnostics/bug-report"))) as report:
            record = json.loads(report.read("report.json"))["guided_check"]["record"]
        assert record["throws"][0]["verdict"] == "right"
    with served(table) as box:
        assert box.guided.stage == "none"
