"""What the table is told after an undo or a mended throw, for pieces counted and not."""

import pytest

from tests.companion.zombie_risk.scene import GAME

INFECTED = "Peru", "Siam", "Ural", "Egypt"
SET = {"Peru": 1, "Japan": 1, "Ural": 1}


@pytest.fixture
def ann(table):
    """Ann's first turn at the `horde` level. She holds infected Peru."""
    table.start(GAME.id, ["Ann", "Bob"], seed=1)
    give(table, dict.fromkeys(INFECTED, 1), {"Peru": 1})
    return table


def give(table, *answers):
    for value in answers:
        table.answer(table.view.revision, value)


def owed(table):
    return [item.text for item in table.view.checklist]


def undo(table):
    table.undo(table.view.revision)
    return owed(table)


def test_an_undone_throw_between_players_costs_nobody_anything(ann):
    give(ann, [[2, 2, 1], [4, 3]])
    assert "The throw 2-2-1 v 4-3 did not happen, and costs nobody anything." in undo(ann)


def test_a_mended_throw_says_what_it_now_costs_each_side(ann):
    give(ann, [[6, 5, 1], [4, 3]])
    ann.amend(ann.view.revision, [[6, 5, 1], [6, 3]])
    assert "The throw 6-5-1 v 6-3 costs Ann 1, and the defender 1." in owed(ann)


def test_a_battle_with_zombies_gives_its_whole_cost_and_the_zombies_that_stand_there(ann):
    give(ann, "fight:Peru", [[6, 1, 1], [5, 5]], [[2, 2, 1], [6, 6]])
    lines = undo(ann)
    assert "The battle for Peru has cost 1 of Ann's armies in all. No army has moved in." in lines
    assert "Peru: Ann's armies, 2 zombies" in lines


def test_an_undone_trade_gives_back_the_cards_and_takes_back_the_armies(ann):
    give(ann, "trade", SET)
    lines = undo(ann)
    assert "That trade did not happen: Ann still holds Peru, Japan and Ural." in lines
    assert "That set gives Ann no armies." in lines
    assert "Japan: no zombies" in lines


def test_an_undone_end_of_turn_takes_back_the_card_and_the_infection(ann):
    give(ann, "fight:Siam", [[6, 6, 6], [1]], "end", {})
    assert "That infection did not happen, and costs Ann no army in Peru and Siam." in undo(ann)
    assert "Ann has drawn no card for that turn." in undo(ann)


def test_setting_up_again_at_the_horde_level_has_what_was_taken_down(ann):
    ann.take_down(ann.view.revision)
    give(ann, {"Peru": 4})
    give(ann, {option.id: 2 for option in ann.view.prompt.options}, {"Bob": 3})
    ann.set_up_board(ann.view.revision)
    assert {"Peru: 4 of Ann's armies, 3 zombies", "Bob holds 3 cards."} <= {*owed(ann)}
    assert {check.place for item in ann.view.checklist for check in item.checks} > {
        *ann.view.board["territories"]
    }
