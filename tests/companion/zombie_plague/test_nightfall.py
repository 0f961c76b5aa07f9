"""Our shorter game. tests/bench/plague.py measures its chances."""

import pytest

from companion.zombie_plague.board_file import FILE_NAME
from companion.zombie_plague.rules.nightfall import EVENINGS
from tests import scene
from tests.companion.zombie_plague.scene import GAME, suggested_play
from tests.companion.zombie_plague.test_board_file import COTTAGE


def begun(humans, files=None):
    setup = GAME.setup(GAME.colours[:humans], {"goal": "nightfall"}, 1, files)
    game = scene.Scene(GAME, *GAME.start(setup))
    while game.state.phase == "setup":
        game.give(game.prompt.default)
    return game


@pytest.mark.parametrize(("humans", "evening"), EVENINGS.items())
def test_the_humans_start_indoors_with_bats_and_work_to_suit_their_number(humans, evening):
    game = begun(humans)
    for human in game.state.humans:
        assert (human.weapon, human.square in game.state.house.rooms) == ("bat", True)
    left = game.board["to_win"]
    assert (len(left["search"]), len(left["barricade"])) == (
        evening.searches,
        8 - evening.barricades,
    )
    assert f"by round {evening.last_round}:" in GAME.goal(game.state)
    assert evening.last_round <= 20


def test_the_zombies_win_once_the_humans_have_had_their_last_round():
    game = begun(1)
    game.state.round = game.state.last_round - 1
    assert "This is the last round before dark." in game.give("done").said
    result = game.give("done").state.result.in_words()
    assert (result.winners, result.fates) == (["Zombies"], {"Red": "overrun"})


def test_a_small_board_keeps_one_opening_to_shut():
    assert begun(1, {FILE_NAME: COTTAGE}).board["to_win"]["barricade"] == ["D5/D6"]


def test_lucky_humans_win_it_without_the_searches_that_do_not_count():
    *_, state = suggested_play(2, seed=1, goal="nightfall")
    assert state.result.in_words().short == "The humans win"
    assert not any(GAME.board(state)["searched"]["T3"].values())
