import io
import json
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest
from msgspec.structs import replace as changed

from companion.kit.errors import Refused, Stale
from firmware.camera.keeping import load_kept
from firmware.camera.link import CameraLink
from firmware.settings import CameraSettings
from tests.firmware.linked import StagedCamera, started, thrown, to_roll, tray_of, until
from tests.toy_game import Fight
from vision.dice import Reading
from vision.reader import read_dice
from vision.tray import Memory, Tray


@pytest.fixture
def start(table, tmp_path, monkeypatch):
    yield from started(table, tmp_path, monkeypatch)


@pytest.fixture
def camera():
    return StagedCamera()


def wait_for_roll(table):
    revision = to_roll(table).revision
    until(lambda: tray_of(table).get("state") == "waiting")
    return revision


def throw(table, camera, **faces):
    revision = wait_for_roll(table)
    camera.toss(**faces)
    until(lambda: table.view.revision > revision)


def test_a_throw_answers_the_roll_with_its_faces_and_colours(table, start, camera):
    start(camera)
    throw(table, camera, blue=[2, 6, 5], white=[5, 1])
    assert thrown(table) == [[6, 5, 2], [5, 1]]
    assert [hand.colours for hand in table.view.last_throw.hands] == [["blue"] * 3, ["white"] * 2]
    assert table.view.recent[-1].given.source == "camera"
    assert until(lambda: tray_of(table)["state"] == "read")


def test_half_a_throw_is_published_and_can_be_dropped(table, start, camera):
    link = start(camera)
    revision = wait_for_roll(table)
    camera.toss(red=[4])
    until(lambda: tray_of(table)["text"] == "Now Guard.")
    assert tray_of(table)["dice"] == [
        [{"face": 4, "colour": "red", "sure": True, "symbol": False}],
        [],
    ]
    link.restart_throw(revision)
    assert (tray_of(table)["state"], tray_of(table)["dice"]) == ("waiting", [[], []])


def test_dice_thrown_before_the_roll_or_left_after_an_undo_wait_for_ok(table, start, camera):
    link = start(camera)
    camera.toss(red=[3, 3], white=[6])
    revision = wait_for_roll(table)
    camera.play()
    assert table.view.revision == revision
    assert tray_of(table)["usable"]
    link.use_lying(revision)
    assert thrown(table) == [[3, 3], [6]]

    undone = table.undo(table.view.revision).revision
    camera.play()
    assert table.view.revision == undone
    with pytest.raises(Stale):
        link.use_lying(revision)
    link.use_lying(undone, again=True)
    assert thrown(table) == [[3, 3], [6]]


def offers(table):
    return {name for name in ("usable", "counted") if tray_of(table)[name]}


def test_counted_dice_are_not_offered_at_the_next_roll_after_an_undo_or_in_a_new_game(
    table, start, camera
):
    link = start(camera)
    throw(table, camera, red=[3], white=[6])
    for move_on in (
        lambda: None,
        lambda: table.go_to(table.view.revision, 4),
        lambda: table.start("toy", ["Bob"], {"goal": 999}, seed=1),
    ):
        move_on()
        revision = to_roll(table).revision
        link.restart_throw(revision)
        assert offers(table) == {"counted"}
        with pytest.raises(Refused, match="have been counted"):
            link.use_lying(revision, again=False)
        assert table.view.revision == revision


def test_dice_whose_faces_were_entered_by_hand_are_counted(table, start, camera):
    link = start(camera)
    camera.toss(red=[3], white=[6])
    revision = wait_for_roll(table)
    assert until(lambda: offers(table)) == {"usable"}
    table.answer(revision, [[3], [6]])
    link.restart_throw(to_roll(table).revision)
    assert offers(table) == {"counted"}


def test_counted_dice_that_are_used_again_teach_nothing(table, start, camera, monkeypatch):
    """Here the white dice can only attack, and that must not make white the attacker's colour."""
    link = start(camera)
    throw(table, camera, red=[6], white=[3, 2])
    ask = Fight.ask

    def two_against_one(*args):
        roll = ask(*args)
        return changed(roll, dice=[changed(roll.dice[0], max=2), changed(roll.dice[1], max=1)])

    monkeypatch.setattr(Fight, "ask", two_against_one)
    link.use_lying(to_roll(table).revision, again=True)
    assert thrown(table) == [[3, 2], [6]]
    assert link.report()["colours"] == {"red": "red", "white": "white"}


@pytest.mark.parametrize("restarts", [False, True])
def test_undo_takes_back_what_a_throw_taught(table, start, camera, tmp_path, restarts):
    link = start(camera)
    throw(table, camera, blue=[4, 5, 6], black=[1, 2])
    until((tmp_path / "tray.json").exists)
    if restarts:
        link.close()
        link = start(StagedCamera())
    assert link.report()["colours"] == {"red": "blue", "white": "black"}
    table.undo(table.view.revision)
    until(lambda: load_kept(tmp_path / "tray.json").tray == Memory())
    assert link.report()["colours"] == {}


def test_ok_says_why_it_cannot_use_the_tray(table, start, camera):
    link = start(camera)
    with pytest.raises(Refused, match="No throw is wanted"):
        link.use_lying(table.view.revision)
    revision = wait_for_roll(table)
    with pytest.raises(Refused, match="no dice in the tray"):
        link.use_lying(revision)
    with pytest.raises(Refused, match="No die is in doubt"):
        link.name_doubt(revision, 3)
    with pytest.raises(Refused, match="Only the drawn tray"):
        link.throw(revision)


def test_a_doubtful_die_is_named_and_the_others_are_kept(table, start, camera, monkeypatch):
    def doubting_fours(image, hints):
        dice = tuple(replace(die, sure=die.face != 4) for die in read_dice(image, hints).dice)
        return Reading(dice, all(die.sure for die in dice))

    monkeypatch.setattr(
        "firmware.camera.controller.Tray", lambda *memory: Tray(read=doubting_fours)
    )
    link = start(camera)
    revision = wait_for_roll(table)
    camera.toss(red=[4, 6], white=[2])
    until(lambda: tray_of(table)["doubt"])
    with pytest.raises(Refused, match="from 1 to 6"):
        link.name_doubt(revision, 7)
    link.name_doubt(revision, 5)
    assert thrown(table) == [[6, 5], [2]]


def test_a_lost_camera_is_a_fault_until_it_returns_and_dice_it_missed_are_no_throw(
    table, start, camera
):
    link = start(camera)
    revision = wait_for_roll(table)
    camera.fault = "Check the ribbon."
    until(lambda: table.view.faults == {"camera": "Check the ribbon."})
    assert link.picture() is None
    list(camera.stage.tumble([("red", 1), ("white", 1)], 0.1))
    camera.return_later()
    until(lambda: not table.view.faults)
    camera.clear()
    assert table.view.revision == revision
    throw(table, camera, red=[5], white=[4])
    assert thrown(table) == [[5], [4]]


def test_the_pi_camera_is_found_when_it_is_fitted_later(table, tmp_path, pi, monkeypatch):
    monkeypatch.setattr("firmware.drivers.camera.RETRY", 0.01)
    monkeypatch.setattr("firmware.camera.sources.IDLE_PAUSE", 0.01)
    link = CameraLink(table, tmp_path, CameraSettings(), on_pi=True)
    link.start()
    try:
        assert "No camera found" in until(lambda: table.view.faults.get("camera"))
        pi.fit_camera()
        assert until(link.picture).startswith(b"\xff\xd8")
        assert until(lambda: not table.view.faults)
    finally:
        link.close()


def test_colours_and_the_marked_area_outlast_a_restart(table, start, camera):
    link = start(camera)
    link.mark(0.01, 0.01, 0.99, 1)
    throw(table, camera, black=[1, 2], blue=[4, 5, 6])
    link.close()

    camera = StagedCamera()
    link = start(camera)
    assert link.report()["area"] == {"left": 0.01, "top": 0.01, "right": 0.99, "bottom": 1}
    throw(table, camera, black=[6], blue=[3])
    assert thrown(table) == [[3], [6]]
    link.forget()
    link.close()
    assert start(StagedCamera()).report()["colours"] == {}


@pytest.mark.parametrize("by_undo", [False, True], ids=["fixed twice", "undone and entered"])
def test_a_corrected_throw_is_kept_with_its_frame(table, start, camera, by_undo):
    link = start(camera)
    throw(table, camera, red=[6, 2], white=[3])
    if by_undo:
        table.answer(table.undo(table.view.revision).revision, [[6, 3], [3]])
    else:
        table.amend(table.view.revision, [[6, 4], [3]])
        first_fix = link.corrected(until(lambda: link.report()["corrected"])[0])
        table.amend(table.view.revision, [[6, 3], [3]])
        until(lambda: link.corrected("throw-000001.zip") != first_fix)

    (name,) = until(lambda: link.report()["corrected"])
    with zipfile.ZipFile(io.BytesIO(link.corrected(name))) as archive:
        note = json.loads(archive.read("throw.json"))
        frame = cv2.imdecode(np.frombuffer(archive.read("frame-1.jpg"), np.uint8), cv2.IMREAD_COLOR)
    assert [[die["face"] for die in side] for side in note["read"]] == [[6, 2], [3]]
    assert note["corrected_to"] == [[6, 3], [3]]
    assert sorted(die.face for die in read_dice(frame).dice) == [2, 3, 6]


def test_swapping_the_sides_of_a_throw_swaps_their_colours_until_that_is_undone(
    table, start, camera
):
    link = start(camera)
    throw(table, camera, red=[6], white=[3])
    table.amend(table.view.revision, [[3], [6]])
    assert until(lambda: link.report()["colours"] == {"red": "white", "white": "red"})
    table.undo(table.view.revision)
    assert until(lambda: link.report()["colours"] == {})


def test_each_game_must_show_anew_whether_colours_go_with_players(table, start, camera):
    link = start(camera)
    link.restart_throw(to_roll(table).revision)
    colours = link._parts.controller.tray.memory.colours
    colours.is_settled = True
    throw(table, camera, red=[6], white=[3])
    assert colours.is_settled
    table.start("toy", ["Bob"], {"goal": 999}, seed=1)
    until(lambda: not colours.is_settled)


def test_a_card_that_keeps_nothing_is_a_fault_and_the_game_goes_on(table, start, camera, tmp_path):
    (tmp_path / "tray.json.part").mkdir()
    start(camera)
    throw(table, camera, red=[6], white=[3])
    assert "Check the card" in until(lambda: table.view.faults.get("camera files"))
    assert thrown(table) == [[6], [3]]


def test_while_the_camera_is_tried_out_it_shows_the_dice_and_answers_nothing(
    table, start, camera, monkeypatch
):
    link = start(camera)
    revision = wait_for_roll(table)
    monkeypatch.setattr("firmware.camera.viewer.WATCHED_FOR", 600)
    link.try_out()
    camera.play()
    camera.toss(red=[6], white=[3])
    assert sorted(die.face for die in until(lambda: link.try_out().dice)) == [3, 6]
    assert table.view.revision == revision

    monkeypatch.setattr("firmware.camera.viewer.WATCHED_FOR", 0)
    link.try_out()
    assert until(lambda: offers(table) == {"counted"})


def test_dice_that_land_while_orders_are_owed_count_at_next(table, start, camera):
    start(camera)
    throw(table, camera, red=[6], white=[3])
    camera.clear()
    undone = table.undo(table.view.revision)
    assert undone.dice_wait
    until(lambda: tray_of(table)["state"] == "waiting")
    camera.toss(red=[2, 1], white=[5])
    until(lambda: tray_of(table)["reason"] == "waits-for-next")
    assert (table.view.revision, table.view.checklist) == (undone.revision, undone.checklist)
    assert offers(table) == set()

    table.next(undone.revision, len(undone.scenes) - 1)
    until(lambda: table.view.revision > undone.revision)
    assert thrown(table) == [[2, 1], [5]]


def test_a_die_that_lands_after_the_verdict_is_asked_about_until_the_throw_is_mended(
    table, start, camera
):
    start(camera)
    throw(table, camera, red=[4], white=[3])
    camera.toss(red=[6])
    assert until(lambda: tray_of(table)["mended"]) == [[6, 4], [3]]
    assert tray_of(table)["text"] == "Ann: 6 landed late. Was that part of the last throw?"
    camera.clear()
    table.amend(table.view.revision, tray_of(table)["mended"])
    assert thrown(table) == [[6, 4], [3]]
    until(lambda: not tray_of(table)["text"])
    assert tray_of(table)["mended"] == []
