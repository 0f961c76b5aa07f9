import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from firmware.camera.keeping import MOST_CORRECTED, Corrected, Keeper, load_kept
from vision.dice import Die
from vision.memory import Area, Memory

SAMPLE = Path(__file__).with_name("tray-1.json")
FRAME = np.zeros((8, 8, 3), np.uint8)
FOUR = Die(4, "red", 20.0, 30.0, 40.0, 15.0, (196, 34, 38), sure=True)


def test_the_stored_sample_of_version_1_loads_and_is_saved_whole(tmp_path):
    (tmp_path / "tray.json").write_bytes(SAMPLE.read_bytes())
    memory = load_kept(tmp_path / "tray.json").tray
    assert (memory.colours.of["red"].colour, memory.die_size) == ("blue", 52.5)
    assert memory.area == Area(0.1, 0, 0.9, 0.8)
    keeper = Keeper(tmp_path, lambda fault: None)
    keeper.recall("phone")
    keeper.remember(memory, [])
    assert load_kept(tmp_path / "tray-phone.json").tray == memory


def test_the_stored_sample_with_players_own_dice_loads_whole(tmp_path):
    (tmp_path / "tray.json").write_bytes(SAMPLE.with_name("tray-1-players.json").read_bytes())
    colours = load_kept(tmp_path / "tray.json").tray.colours
    assert {name: seen.colour for name, seen in colours.players.items()} == {
        "Ann": "blue",
        "Bob": "green",
    }
    assert (colours.go_with_players, colours.is_settled) == (True, True)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"version": 1', '"version": 2'),
        ("0.9", "0.1"),
        ("52.5", "-1"),
        ("[30, 90, 190]", "[-30, 90, 190]"),
        ("}\n}", ""),
    ],
)
def test_a_memory_that_cannot_be_used_is_set_aside_and_not_lost(tmp_path, right, wrong):
    text = SAMPLE.read_text().replace(right, wrong)
    (tmp_path / "tray.json").write_text(text)
    assert load_kept(tmp_path / "tray.json").tray == Memory()
    assert (tmp_path / "tray.unreadable").read_text() == text


def test_a_corrected_throw_is_written_as_the_stored_sample(tmp_path):
    corrected = Corrected(tmp_path)
    corrected.keep([FRAME, FRAME], ((FOUR,),), [[5]])
    with zipfile.ZipFile(io.BytesIO(corrected.load("throw-000001.zip"))) as archive:
        assert archive.namelist() == ["throw.json", "frame-1.jpg", "frame-2.jpg"]
        note = json.loads(archive.read("throw.json"))
    assert note == json.loads(SAMPLE.with_name("throw-1.json").read_text())


def test_the_oldest_corrected_throws_make_room(tmp_path):
    corrected = Corrected(tmp_path / "corrected")
    for _ in range(MOST_CORRECTED + 2):
        corrected.keep([FRAME], ((FOUR,),), [[5]])
    assert corrected.names() == [f"throw-{n:06}.zip" for n in range(MOST_CORRECTED + 2, 2, -1)]
    (tmp_path / "tray.json").touch()
    assert corrected.load("throw-000001.zip") is corrected.load("../tray.json") is None
