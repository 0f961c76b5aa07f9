import random

import cv2
import numpy as np
import pytest

from tests.vision import lost_views, real_cameras, scenes, tricky_dice
from tests.vision.night import Night, WrongVerdict, battle
from tests.vision.scenes import SCENES
from vision.drawn import SKIN, DrawnDie, Stage
from vision.tray import RESTLESS, Area, State, Tray, Why

BOOK = lost_views.a_book_of_the_floor_s_colour_passes_over


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_no_phantom_and_no_missed_throw_and_a_verdict_within_300_ms(scene):
    night = Night(scene.__name__)
    scene(night)
    assert night.taken == night.due != []
    assert all(delay <= 0.3 for delay in night.delays)


@pytest.mark.parametrize(
    ("scene", "seed"),
    [
        (real_cameras.pieces_are_moved_beside_the_tray, "bench 28"),
        (real_cameras.the_first_frame_has_a_hand_in_it, "bench 123"),
        (real_cameras.the_video_is_compressed_hard, "bench 212"),
        (scenes.a_die_spins_for_seconds, "held out 218"),
        (scenes.a_die_spins_for_seconds, "tune a_die_spins_for_seconds 6"),
        (BOOK, f"tune {BOOK.__name__} 43"),
        (tricky_dice.a_die_lands_late, "more 819"),
        (scenes.a_die_spins_for_seconds, "evening 780"),
        (lost_views.the_camera_is_knocked_while_it_is_covered, "evening 117"),
    ],
    ids=[
        "a counter of a die's width",
        "a die where the hand was",
        "a smear",
        "a die spins early",
        "a pale die spins on a pale floor",
        "a printed book rests on the tray",
        "a late die is not seen to tumble",
        "a die spins beside another",
        "print passes for a die",
    ],
)
def test_hard_cases_are_taken_whole_and_with_no_question(scene, seed):
    night = Night(seed)
    scene(night)
    assert night.taken == night.due != []


@pytest.mark.parametrize(
    "seed",
    ["fresh 115", "kept apart 427", "kept apart 544", "evening 613"]
    + [f"tune a_hand_snatches_a_die_as_it_stops {number}" for number in (70, 101, 464)],
)
def test_a_die_that_is_snatched_as_it_stops_is_not_left_out_unasked(seed):
    night = Night(seed)
    tricky_dice.a_hand_snatches_a_die_as_it_stops(night)
    assert night.taken == night.due != []


def test_a_die_that_lands_just_as_an_old_one_lay_is_not_left_out_unasked():
    night = Night("sequence 90")
    with pytest.raises(WrongVerdict):
        scenes.a_lamp_is_switched_on(night)
    assert (night.taken, night.why) == ([], Why.IS_THAT_ALL)


def test_the_state_goes_from_waiting_through_moving_and_still_to_read():
    night, states = Night(1), []
    night.prompt()
    for colour in ("red", "white"):
        states.append(night.tray.status.state)
        night.toss(wait=0, **{colour: [4, 2]})
        states.append(night.tray.status.state)
        night.wait()
    assert states == [State.WAITING, State.MOVING, State.STILL, State.MOVING]
    assert night.tray.status.state == State.READ


def test_the_reader_runs_once_for_a_throw_and_never_while_dice_move_or_lie():
    night = Night(2)
    night.prompt()
    before = night.reads
    night.toss(wait=0, red=[6, 3], white=[2])
    assert night.reads == before
    night.wait(3)
    assert night.reads == before + 1


def test_one_throw_teaches_the_colours_and_the_size_of_the_dice():
    """Three green dice can only be the attacker's. After that, two against two is clear."""
    night = Night(3, knows_colours=False)
    night.prompt()
    night.toss(green=[6, 5, 1], black=[3, 2])
    night.prompt()
    night.clear()
    night.toss(black=[6, 6], green=[2, 1])
    assert night.taken == [[[6, 5, 1], [3, 2]], [[2, 1], [6, 6]]]
    assert night.tray.memory.die_size == pytest.approx(night.stage.size, rel=0.15)


def test_dice_that_were_put_down_are_offered_and_ok_takes_them():
    night = Night(4)
    stage = night.stage
    night.prompt()
    night.play(stage.reach((160, 100), 0.3))
    stage.dice += [DrawnDie("red", 5, 160, 90), DrawnDie("white", 2, 165, 135)]
    night.play(stage.withdraw(0.3))
    night.wait()
    assert night.taken == []
    assert night.why == Why.NOT_SEEN
    night.note(night.tray.use_lying())
    assert night.taken == [[[5], [2]]]


def test_dice_that_lie_there_at_the_start_may_have_been_counted():
    night = Night(4)
    night.tray.lose_sight()
    night.leave_dice()
    night.wait()
    assert (night.tray.has_new_dice, night.tray.has_counted_dice) == (False, True)


def test_a_counted_die_stays_counted_when_it_is_nudged():
    night = Night(4)
    night.prompt()
    night.throw()
    night.prompt()
    night.play(night.slide(night.stage.dice[0], 1, face=night.stage.dice[0].face % 6 + 1))
    night.wait()
    assert not night.tray.has_new_dice
    assert night.tray.use_lying(again=False) is None


def resting_hand(night):
    night.stage.skin = SKIN
    night.play(night.stage.reach((60, 170), 0.2))
    night.stage.free_spot = lambda taken: (200 + 60 * len(taken), 70)


def test_a_hand_that_rests_in_view_does_not_hold_up_a_full_throw():
    night = Night(5)
    night.prompt(battle(attack=1, defence=1))
    resting_hand(night)
    night.toss(red=[4], white=[3])
    assert night.taken == [[[4], [3]]]


def test_a_die_that_rolled_under_a_resting_hand_is_waited_for():
    night = Night(5)
    night.prompt()
    resting_hand(night)
    night.stage.dice.append(DrawnDie("red", 6, 60, 180))
    night.toss(wait=1.2, red=[4], white=[3])
    assert night.taken == []
    night.play(night.stage.withdraw(0.2))
    night.wait()
    assert night.taken == [[[6, 4], [3]]]


def test_movement_outside_the_marked_area_is_ignored():
    def throw_beside_a_fidgeter(area):
        stage, tray, taken = Stage(random.Random(6), 320, 15), Tray(), []
        tray.mark(area)
        tray.expect(battle())
        script = [None] * 5, stage.tumble([("red", 5), ("white", 1)], 0.4), range(140)
        for number, _ in enumerate(step for move in script for step in move):
            frame = cv2.copyMakeBorder(stage.draw(), 0, 0, 160, 0, cv2.BORDER_CONSTANT)
            cv2.circle(frame, (80, 40 + 30 * (number % 5)), 30, (200, 200, 200), -1)
            taken += filter(None, [tray.see(number / 15, frame)])
        return tray, stage, taken

    tray, _, taken = throw_beside_a_fidgeter(Area())
    assert RESTLESS < 140 / 15
    assert (taken, tray.status.reason.why) == ([], Why.RESTLESS)

    tray, stage, taken = throw_beside_a_fidgeter(Area(left=1 / 3))
    assert [[die.face for die in side] for side in taken[0]] == [[5], [1]]
    drawn = sorted(160 + die.x for die in stage.dice)
    assert sorted(die.x for die in tray.lying) == pytest.approx(drawn, abs=3)


def test_a_mark_does_not_hold_once_the_phone_has_turned():
    night = Night(8)
    night.tray.mark(Area(right=0.5), np.zeros((320, 240, 3), np.uint8))
    night.stage.free_spot = lambda taken: (50 + 55 * len(taken), 120)
    night.wait()
    night.prompt()
    night.throw([[6, 4, 1], [5, 3]])


def test_a_die_that_comes_to_rest_outside_the_mark_is_asked_about():
    night = Night(8)
    night.tray.mark(Area(right=0.75))
    spots = iter([(50, 120), (105, 120), (280, 120), (160, 120)])
    night.stage.free_spot = lambda taken: next(spots)
    night.wait()
    night.prompt()
    night.toss(red=[6, 4, 1], white=[5])
    assert (night.taken, night.why) == ([], Why.IS_THAT_ALL)


def test_dice_that_appear_while_the_camera_is_away_were_not_thrown():
    night = Night(7)
    night.prompt()
    night.tray.lose_sight()
    night.stage.dice += [DrawnDie("red", 5, 80, 90), DrawnDie("white", 2, 200, 130)]
    night.finish()
    assert night.taken == night.due


@pytest.mark.parametrize(
    "edges", [(0.5, 0, 0.55, 1), (0.8, 0, 0.2, 1), (-0.1, 0, 1, 1), (0, 0, 1, float("nan"))]
)
def test_an_area_that_could_hold_no_tray_is_refused(edges):
    with pytest.raises(ValueError, match="Mark a larger box"):
        Area(*edges)


@pytest.mark.parametrize(
    ("is_wanted", "pause", "late", "mended"),
    [
        (True, 0, [5, 2], [[5, 4, 2], [3]]),
        (False, 2, [5], [[5, 4], [3]]),
        (True, 2, [5], None),
        (True, 0, [5, 2, 1], None),
    ],
    ids=["two at once", "no throw is wanted", "the next throw", "no room"],
)
def test_dice_after_a_verdict_are_late_unless_they_are_more_likely_a_new_throw(
    is_wanted, pause, late, mended
):
    night = Night(9)
    night.prompt()
    night.throw([[4], [3]])
    night.prompt(None if is_wanted else [])
    night.wait(pause)
    night.toss(red=late)
    assert (night.tray.verdict and night.tray.verdict.mended) == mended
    assert night.why == (None if mended else Why.NEXT_SIDE)


@pytest.mark.parametrize("angle", range(0, 360, 45))
def test_a_cocked_die_alone_in_a_photo_is_asked_about_whichever_way_it_leans(angle):
    tray, cocked = Tray(), DrawnDie("red", 4, 200, 120, angle, tilt=35)
    tray.expect(battle()[:1])
    assert tray.ask_about_photo(Stage(random.Random(0), 320, dice=[cocked]).draw()) is None
    assert tray.status.reason.why == Why.DOUBTFUL_FACE
