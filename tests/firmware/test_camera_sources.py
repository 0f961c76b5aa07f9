"""What stands in for a camera: a folder of photos, a video and the drawn tray."""

import random
import time

import cv2
import pytest

from firmware.camera.sources import Album, CameraSource, Demand, DrawnTray, VideoSource, open_source
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from tests.firmware.linked import started, thrown, to_roll, tray_of, until
from tests.vision.night import Night, battle, film
from tests.vision.scenes import the_same_faces_twice
from vision.drawn import Stage


@pytest.fixture
def start(table, tmp_path, monkeypatch):
    yield from started(table, tmp_path, monkeypatch)


@pytest.fixture
def photos(tmp_path):
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


def photo(path, **faces):
    stage = Stage(random.Random(path.name), 400)
    list(stage.tumble([(colour, face) for colour in faces for face in faces[colour]], 0))
    draft = path.with_name(".draft")
    draft.write_bytes(cv2.imencode(path.suffix.lower(), stage.draw())[1])
    draft.replace(path)


def next_throw(table):
    revision = to_roll(table).revision
    until(lambda: table.view.revision > revision)
    return thrown(table)


def test_each_value_of_the_camera_flag_opens_its_source(tmp_path):
    (tmp_path / "night.mp4").touch()
    (tmp_path / "one.JPG").touch()
    for source, on_pi, kind in [
        ("none", True, type(None)),
        ("auto", True, CameraSource),
        ("auto", False, DrawnTray),
        ("drawn", True, DrawnTray),
        ("usb:0", False, CameraSource),
        ("picamera", False, CameraSource),
        (tmp_path, True, Album),
        (tmp_path / "one.JPG", True, Album),
        (tmp_path / "night.mp4", True, VideoSource),
    ]:
        assert type(open_source(CameraSettings(source=str(source)), on_pi)) is kind
    with pytest.raises(PartFault, match=r"called webcam\. Give auto, none"):
        open_source(CameraSettings(source="webcam"), on_pi=False)


def test_each_roll_takes_the_next_photo_as_people_count(table, start, photos):
    photo(photos / "Wurf 10.JPG", white=[6, 6], red=[1, 2])
    photo(photos / "wurf 2.png", green=[2], black=[5, 4, 3])
    photo(photos / "wurf 11 é.webp", white=[1], blue=[3])
    (photos / "notes.txt").write_text("not a photo")
    start(photos)
    assert [next_throw(table) for _ in range(3)] == [[[5, 4, 3], [2]], [[2, 1], [6, 6]], [[3], [1]]]


def test_photos_of_one_side_each_make_one_throw(table, start, photos):
    photo(photos / "a.png", white=[6, 4, 1])
    photo(photos / "b.png", white=[5, 5])
    start(photos)
    assert next_throw(table) == [[6, 4, 1], [5, 5]]


def test_a_photo_that_is_no_throw_is_passed_over_aloud(table, start, photos, caplog):
    (photos / "1.jpg").write_text("not a photo")
    photo(photos / "2.png")
    photo(photos / "3.png", red=[1, 2, 3, 4], white=[1, 2, 3])
    start(photos)
    to_roll(table)
    assert "add more" in until(lambda: table.view.faults.get("camera"))
    assert tray_of(table)["text"] == "Passed over 3.png. Its dice do not fit this roll."
    assert [record.args[0] for record in caplog.records] == ["1.jpg", "2.png", "3.png"]

    photo(photos / "0.png", red=[2], white=[1])
    assert until(lambda: thrown(table)) == [[2], [1]]
    assert not table.view.faults


def test_a_photo_that_was_still_being_copied_is_read_once_it_is_whole(table, start, photos):
    photo(photos / "1.jpg", red=[2], white=[1])
    whole = (photos / "1.jpg").read_bytes()
    (photos / "1.jpg").write_bytes(whole[:2000])
    start(photos)
    to_roll(table)
    until(lambda: table.view.faults)
    (photos / "1.jpg").write_bytes(whole)
    assert until(lambda: thrown(table)) == [[2], [1]]


def test_a_folder_leaves_time_to_check_a_verdict(photos, monkeypatch):
    photo(photos / "1.png", red=[2], white=[1])
    album, demand = Album(photos), Demand(1, tuple(battle()), follows_verdict=True)
    taken = []
    for now in (0, 5, 7):
        monkeypatch.setattr("firmware.camera.sources.monotonic", lambda now=now: now)
        taken.append(album.take(demand) is not None)
    assert taken == [False, False, True]


def rests(table, seconds=0.15):
    revision = table.view.revision
    time.sleep(seconds)
    return table.view.revision == revision


def test_a_folder_waits_after_an_undo_and_while_somebody_fixes(table, start, photos, monkeypatch):
    for face in (1, 2, 3):
        photo(photos / f"{face}.png", red=[face], white=[6])
    link = start(photos)
    assert next_throw(table) == [[1], [6]]
    undone = table.undo(table.view.revision).revision
    assert until(lambda: tray_of(table)["can_throw"])
    assert rests(table)
    link.throw(undone)
    until(lambda: tray_of(table)["reason"] == "waits-for-next")
    table.next(undone, len(table.view.scenes) - 1)
    until(lambda: table.view.revision > undone)
    assert thrown(table) == [[2], [6]]

    link.hold()
    if (view := to_roll(table)).dice_wait:
        table.next(view.revision, len(view.scenes) - 1)
    assert rests(table)
    monkeypatch.setattr("firmware.camera.commands.HELD_FOR", 0)
    link.hold()
    assert until(lambda: thrown(table) == [[3], [6]])


def test_a_folder_can_be_set_to_throw_on_request(table, start, photos):
    photo(photos / "1.png", red=[5], white=[6])
    link = start(photos, photos="asked")
    revision = to_roll(table).revision
    assert until(lambda: tray_of(table).get("can_throw"))
    assert rests(table)
    link.throw(revision)
    assert until(lambda: thrown(table)) == [[5], [6]]


def test_a_video_plays_only_while_a_throw_is_wanted(table, start, tmp_path, monkeypatch):
    monkeypatch.setattr("firmware.camera.sources.sleep", lambda seconds: None)
    night = Night(4, is_filmed=True)
    the_same_faces_twice(night)
    film(tmp_path / "night.avi", night.frames, night.stage.rate)
    link = start(tmp_path / "night.avi")
    until(link.picture)
    assert [next_throw(table), next_throw(table)] == night.due
    to_roll(table)
    assert "night.avi has ended" in until(lambda: table.view.faults.get("camera"))


def test_a_file_that_is_no_video_is_a_fault(table, start, tmp_path):
    (tmp_path / "notes.txt").write_text("no film")
    start(tmp_path / "notes.txt")
    assert "not a video" in until(lambda: table.view.faults.get("camera"))


def test_the_drawn_tray_throws_when_asked_and_is_read_right(table, start, tmp_path, monkeypatch):
    monkeypatch.setattr("firmware.camera.sources.sleep", lambda seconds: None)
    drawn = DrawnTray(random.Random(5))
    monkeypatch.setattr("firmware.camera.sources.DrawnTray", lambda: drawn)
    link = start("auto")
    for _ in range(2):
        until(lambda: not drawn.is_busy)
        revision = to_roll(table).revision
        assert until(lambda: tray_of(table).get("can_throw"))
        link.throw(revision)
        until(lambda: table.view.revision > revision)  # noqa: B023
        assert thrown(table) == [
            sorted((die.face for die in drawn.stage.dice if die.colour == colour), reverse=True)
            for colour in ("red", "white")
        ]
    assert not (tmp_path / "tray.json").exists()
