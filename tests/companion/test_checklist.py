"""The checklist is a difference, on the toy game: Ann places troops, and Shambler raids them."""

import pytest

from companion.kit.checklist import take_off_put_on

ANN, BOB, ZOMBIES = ("Ann", "army", "armies"), ("Bob", "army", "armies"), ("", "zombie", "zombies")


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ({BOB: 2}, {ZOMBIES: 8}, "take off Bob's 2 armies, put on 8 zombies"),
        ({BOB: 1}, {ANN: 3}, "take off Bob's 1 army, put on Ann's 3 armies"),
        ({BOB: 5, ZOMBIES: 1}, {BOB: 4, ZOMBIES: 2},
         "take off 1 of Bob's armies (4 left), put on 1 more zombie (2 in all)"),
        ({ANN: 1, ZOMBIES: 3}, {ANN: 3, ZOMBIES: 1},
         "take off 2 zombies (1 left), put on 2 more armies for Ann (3 in all)"),
    ],
)  # fmt: skip
def test_a_line_has_verbs_units_and_what_is_left(before, after, words):
    assert take_off_put_on(before, after) == words


def play(table, *values):
    for value in values:
        table.answer(table.view.revision, value)
    return [item.text for item in table.view.checklist]


RAID = ["North: take off 2 troops (1 left)"]


@pytest.fixture
def raided(table):
    table.start("toy", ["Ann"], seed=1)
    assert play(table, None, {"North": 3}) == []
    assert play(table, "done") == RAID
    return table


def test_it_goes_with_the_next_answer(raided):
    assert play(raided, None) == []


def test_undo_says_what_to_put_back_and_a_second_one_repeats_nothing(raided):
    raided.undo(raided.view.revision)
    assert play(raided) == ["North: put on 2 more troops (3 in all)"]
    view = raided.undo(raided.view.revision)
    assert play(raided) == ["North: take off 3 troops"]
    assert [item.text for item in view.put_back.from_first] == ["North: take off 1 troop"]
    raided.go_to(view.revision, 3)
    assert play(raided) == ["North: put on 1 troop"]


def test_a_correction_drops_the_line_of_its_own_place_only(raided):
    raided.correct(raided.view.revision, {"troops": {"South": 4}})
    assert play(raided) == RAID
    raided.correct(raided.view.revision, {"troops": {"North": 9}})
    assert play(raided) == []


def test_a_correction_after_an_undo_does_not_bring_back_lines_that_were_done(raided):
    play(raided, None)
    raided.correct(raided.undo(raided.view.revision).revision, {"troops": {"South": 4}})
    assert play(raided) == []


def test_a_bots_winning_move_is_on_the_last_view(table):
    view = table.start("toy", ["Ann", "Bot"], {"goal": 1, "raids": False}, seed=1, bots=["Bot"])
    while not view.result:
        play(table, None, {"South": 3}, "done")
        view = table.view
    assert view.result.winners == ["Bot"]
    assert view.checklist[0].changes[0].after == {"troops": view.board["troops"]["North"]}
