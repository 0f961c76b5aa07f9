import hashlib
import json
import random
from concurrent.futures import ThreadPoolExecutor
from importlib import resources

import cv2
import numpy as np
import pytest

from tests.bench.reader import Result
from tests.photos import PHOTOS, THROWS, labels, needs_photos, needs_throws
from tests.vision.laid import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    PATTERNS,
    RED,
    WHITE,
    battle,
    cloth,
    faces,
    lay,
)
from vision.dice import Hints
from vision.drawn import DrawnDie, Stage
from vision.photos import load_photo
from vision.reader import read_dice
from vision.reading.search import SURE_FROM


def doubts():
    return labels(THROWS / "doubts.jsonl") if THROWS.is_dir() else []


@pytest.mark.parametrize(
    ("word", "body", "paint"),
    [
        ("white", WHITE, BLACK),
        ("white", WHITE, RED),
        ("white", WHITE, BLUE),
        ("red", RED, WHITE),
        ("green", GREEN, WHITE),
        ("black", BLACK, WHITE),
        ("grey", GREY, WHITE),
    ],
)
def test_every_face_is_read_on_dice_of_each_colour(word, body, paint):
    picture = cloth()
    for face in range(1, 7):
        lay(picture, face, 90 * face, 60 * face, angle=17 * face, body=body, paint=paint)

    reading = read_dice(picture)

    assert (faces(reading), reading.sure) == ([1, 2, 3, 4, 5, 6], True)
    assert {die.colour for die in reading.dice} == {word}


@pytest.mark.parametrize("size", [20, 30, 45, 70, 110, 170, 260, 380])
def test_a_die_of_any_size_is_read_and_placed(size):
    (die,) = read_dice(lay(cloth(), 5, 300, 240, size, angle=12)).dice

    assert (die.face, die.sure) == (5, True)
    assert (die.x, die.y, die.size) == pytest.approx((300, 240, size), abs=max(3, size / 8))
    assert die.angle == pytest.approx(12, abs=6)


def test_an_oversized_red_pip_is_a_one():
    assert faces(read_dice(lay(cloth(), 1, 300, 200, paint=RED, pip=0.22))) == [1]


@pytest.mark.parametrize("numeral", "123456")
def test_a_numeral_is_never_sure(numeral):
    picture = lay(lay(cloth(), 0, 300, 200, 70, angle=0), 4, 100, 100, 70)
    cv2.putText(picture, numeral, (284, 216), 0, 1.6, BLACK, 4, cv2.LINE_AA)

    reading = read_dice(picture)

    assert not reading.sure
    assert [die.face for die in reading.dice if die.sure] == [4]


def test_a_ring_is_a_one():
    picture = lay(lay(cloth(), 1, 300, 200, 70, paint=RED, pip=0.24), 4, 100, 100, 70)
    cv2.circle(picture, (300, 200), 10, WHITE, -1, cv2.LINE_AA)

    assert faces(read_dice(picture)) == [4, 1]


def test_dice_that_touch_in_a_row_are_told_apart():
    picture = cloth()
    for place, face in enumerate([6, 6, 2, 4, 3]):
        lay(picture, face, 200 + 51 * place, 200, angle=0)

    assert faces(read_dice(picture)) == [6, 6, 2, 4, 3]


@pytest.mark.parametrize("light", [(0.2, 0.2, 0.2), (0.55, 0.8, 1.05)])
def test_dim_or_tinted_light_and_soft_focus_change_nothing(light):
    reading = read_dice(cv2.transform(cv2.GaussianBlur(battle(), (0, 0), 1.5), np.diag(light)))

    assert (faces(reading), reading.sure) == ([6, 4, 1, 5, 2], True)
    assert [die.colour for die in reading.dice] == ["red"] * 3 + ["white"] * 2


def test_rivets_a_blank_cube_and_a_round_tray_are_no_dice():
    picture = lay(lay(cloth(), 3, 320, 240, body=BLACK, paint=WHITE), 0, 560, 240)
    cv2.circle(picture, (320, 240), 110, (50, 60, 70), 12, cv2.LINE_AA)
    for corner in (40, 40), (600, 40), (40, 440), (600, 440):
        cv2.circle(picture, corner, 9, BLACK, -1, cv2.LINE_AA)

    assert faces(read_dice(picture)) == [3]


def test_a_square_tray_with_dice_where_pips_would_be_is_no_die():
    stage = Stage(random.Random(0), 320, felt=(46, 44, 44))
    stage.dice += [DrawnDie("white", 2 + n, 100 + n % 2 * 120, 60 + n // 2 * 120) for n in range(4)]

    assert sorted(faces(read_dice(stage.draw()))) == [2, 3, 4, 5]


def test_a_square_tray_with_two_ones_in_it_is_no_sure_two():
    ones = [DrawnDie("white", 1, 100, 60), DrawnDie("white", 1, 220, 180)]
    reading = read_dice(Stage(random.Random(0), 320, dice=ones).draw())

    assert not reading.sure or faces(reading) == [1, 1]


@pytest.mark.parametrize("has_cube", [False, True], ids=["round", "disc-faced"])
@pytest.mark.parametrize("face", range(1, 7))
def test_a_lone_die_that_looks_like_a_counter_is_never_left_out_of_a_sure_reading(face, has_cube):
    for disc, reach in (BLUE, 17), (RED, 11):
        picture = lay(cloth(), 0, 300, 200, 60) if has_cube else cloth()
        cv2.circle(picture, (300, 200), 28, disc, -1, cv2.LINE_AA)
        for across, down in PATTERNS[face]:
            cv2.circle(picture, (300 + reach * across, 200 + reach * down), 5, BLACK, -1)

        reading = read_dice(picture)

        assert not reading.sure or faces(reading) == [face]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 14), (27, 27), (480, 640)])
@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_of_any_shape_has_no_dice(shape, level):
    assert read_dice(np.full((*shape, 3), level, np.uint8)).dice == ()


@pytest.mark.parametrize("x", [625, 635])
def test_a_die_cut_by_the_edge_of_the_picture_is_not_sure(x):
    reading = read_dice(lay(battle(), 5, x, 60, angle=0))

    assert not reading.sure
    assert [die.face for die in reading.dice if die.sure] == [6, 4, 1, 5, 2]


@pytest.mark.parametrize("tilt", [32, 45])
@pytest.mark.parametrize("angle", [10, 130, 250])
def test_a_cocked_die_is_not_sure_and_the_others_are(tilt, angle):
    stage = Stage(random.Random(0), 480)
    stage.dice += [DrawnDie("red", 4, 100, 100), DrawnDie("white", 2, 220, 260, 30)]
    stage.dice.append(DrawnDie("red", 5, 330, 150, angle, tilt=tilt))

    reading = read_dice(stage.draw())

    assert not reading.sure
    assert [die.sure for die in reading.dice] == [True, True, False]
    assert faces(reading)[:2] == [4, 2]


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize(("face", "angle"), [(3, 190), (4, 250), (6, 310)])
def test_a_cocked_die_whose_side_has_the_floor_s_colour_is_not_sure(count, face, angle):
    dice = [DrawnDie("white", face, 200, 120, angle, tilt=36), DrawnDie("red", 4, 70, 70)]
    dice.append(DrawnDie("red", 2, 90, 180, 30))
    picture = Stage(random.Random(0), 320, felt=(150, 156, 160), dice=dice[:count]).draw()

    reading = read_dice(picture, Hints(earlier=()))

    assert [die.sure for die in reading.dice] == [True] * (count - 1) + [False]


def test_a_die_printed_on_the_empty_tray_is_no_die_even_in_other_light():
    empty = lay(cloth(), 3, 500, 100)
    thrown = cv2.convertScaleAbs(lay(empty.copy(), 6, 200, 300), alpha=0.6)

    assert faces(read_dice(thrown)) == [6, 3]
    assert faces(read_dice(thrown, Hints(empty=empty))) == [6]


def test_an_empty_tray_from_another_camera_is_ignored():
    assert read_dice(battle(), Hints(empty=cloth(320, 240))) == read_dice(battle())


@pytest.mark.parametrize("counts", [range(1, 3), range(7, 9), range(0)])
def test_an_expected_count_neither_hides_nor_invents_a_clear_die(counts):
    reading = read_dice(battle(), Hints(counts=counts))

    assert (faces(reading), reading.sure) == ([6, 4, 1, 5, 2], True)


@pytest.mark.parametrize("size", [14, 30, 60, 140])
def test_a_known_size_leads_to_dice_of_that_size(size):
    reading = read_dice(lay(cloth(1000, 750), 4, 300, 200, size), Hints(die_size=size))

    assert (faces(reading), reading.sure) == ([4], True)


def test_threads_may_read_at_once():
    pictures = [lay(cloth(200 + 8 * face, 160), face, 90, 80) for face in range(1, 7)] * 3

    with ThreadPoolExecutor(4) as pool:
        assert [faces(each) for each in pool.map(read_dice, pictures)] == [
            [1],
            [2],
            [3],
            [4],
            [5],
            [6],
        ] * 3


def test_the_record_is_of_the_stored_networks():
    models = resources.files("vision") / "models"
    record = json.loads((models / "record.json").read_text())

    assert record["sure"]["from"] == SURE_FROM
    assert record["sha256"] == {
        name: hashlib.sha256((models / name).read_bytes()).hexdigest()
        for name in ("finder.onnx", "judge.onnx")
    }


@needs_throws
def test_desk_clutter_is_no_die_and_a_rounded_one_beside_its_fellow_is():
    for label in labels(THROWS / "photos.jsonl"):
        assert sorted(faces(read_dice(load_photo(THROWS / label["file"])))) == label["faces"]


@needs_throws
@pytest.mark.parametrize("label", doubts(), ids=lambda label: label["file"])
def test_a_photo_that_misleads_is_read_right_or_is_not_sure(label):
    result = Result(label, read_dice(load_photo(THROWS / label["file"])), 0, 0)

    assert not result.is_sure_but_wrong
    assert len(result.reading.dice) == len(label["faces"])
    assert all(die.is_symbol for die in result.reading.dice) == label.get("numerals", False)


@needs_photos
def test_a_third_of_the_real_tray_photos_are_read_right():
    chosen = [label for label in labels() if label["view"] == "tray"][::3]
    readings = [read_dice(load_photo(PHOTOS / label["file"])) for label in chosen]

    wrong = [
        r for r, label in zip(readings, chosen, strict=True) if sorted(faces(r)) != label["faces"]
    ]
    assert len(wrong) <= 0.03 * len(chosen)
    assert sum(reading.sure for reading in wrong) <= 1
    assert sum(reading.sure for reading in readings) >= 0.9 * len(chosen)


@needs_photos
def test_a_four_whose_pips_fill_its_corners_keeps_the_colour_of_its_body():
    dice = read_dice(load_photo(PHOTOS / "byler/IMG_20191209_095929.jpg")).dice

    assert sorted((die.face, die.colour) for die in dice) == [(n, "grey") for n in (2, 2, 3, 4)]
