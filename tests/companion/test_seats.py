"""Seats, rules and an early end, on the toy game."""

import pytest

from companion.kit.errors import Refused
from companion.kit.prompts import Notice


@pytest.fixture
def toy(table):
    table.start("toy", ["Ann", "North"], seed=1)
    return table


def test_a_bot_takes_over_at_once_in_one_step_that_undo_takes_back(toy):
    before = toy.view
    view = toy.change_seat(before.revision, "ann", "bot")
    assert (view.step, view.turn, view.headline[0].short) == (1, "North", "A bot now plays Ann")
    assert view.checklist
    undone = toy.undo(view.revision)
    assert (undone.seats, undone.board) == (before.seats, before.board)


def test_a_rename_keeps_the_seat_and_leaves_a_place_of_that_name_alone(toy):
    view = toy.change_seat(toy.view.revision, "North", rename="  Cy ")
    assert view.board == {"points": {"Ann": 0, "Cy": 0}, "troops": {"North": 0, "South": 0}}
    assert (view.seats[1].id, view.seats[1].name, view.players[1].name) == ("2", "Cy", "Cy")


def test_a_person_who_takes_shamblers_seat_is_asked_its_questions(toy):
    view = toy.change_seat(toy.view.revision, "Shambler", "person")
    for value in None, {"North": 3}, "done":
        view = toy.answer(view.revision, value)
    assert (view.prompt.actor, view.prompt.text) == ("Grey", "Raid?")


def test_bots_alone_wait_for_the_table_after_each_round(table):
    view = table.start("toy", ["Ann", "Bob"], {"goal": 999}, bots=["Ann", "Bob"])
    for round_ in 2, 3:
        assert isinstance(view.prompt, Notice)
        assert (view.round, view.prompt.actor) == (round_, "Everyone")
        view = table.answer(view.revision, None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t, r: t.change_seat(r, "Zed", "bot"), "Nobody here is called 'Zed'"),
        (lambda t, r: t.change_seat(r, "Ann", "person"), "leaves Ann as they are"),
        (lambda t, r: t.change_seat(r, "Ann", "nobody"), "Choose person or bot"),
        (lambda t, r: t.change_seat(r, "Ann", rename="NORTH"), "Two players"),
        (lambda t, r: t.change_seat(r, "Ann", rename="Shambler"), "uses the name"),
        (lambda t, r: t.join(r, "Cy"), "Nobody can join"),
        (lambda t, r: t.change_rules(r, {"goal": 3}), "These can change: Raids"),
        (lambda t, r: t.change_rules(r, {"raids": True}), "the rules already"),
        (lambda t, r: t.start("toy", ["Ann"], bots=["Bob"]), "Give one of Ann"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(toy, change, cause):
    before = toy.view
    with pytest.raises(Refused, match=cause):
        change(toy, before.revision)
    assert toy.view is before


def test_a_rule_changes_in_one_step(toy):
    view = toy.change_rules(toy.view.revision, {"raids": False})
    assert (view.options.raids, view.undo.full) == (False, "New rules: Raids: Off")
    assert toy.undo(view.revision).options.raids


def test_a_night_is_called_on_the_standings_and_played_again_by_the_same_table(table):
    view = table.start("toy", ["Ann", "Bob"], {"goal": 7}, colours=["Pink", "Red"], bots=["Bob"])
    for value in None, {"North": 3}, "attack", 3, [[6, 6], [1, 1]]:
        view = table.answer(view.revision, value)
    ended = table.end(view.revision)
    assert ended.result.winners == ["Ann"]
    again = table.play_again(ended.revision)
    assert (again.seats, again.options, again.step) == (ended.seats, ended.options, 0)
    assert again.saved_id != ended.saved_id
