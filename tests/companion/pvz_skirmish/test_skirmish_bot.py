"""The bot that plays either side, and how its turn is told."""

import numpy as np
import pytest

from companion.pvz_skirmish.bots import positions as at
from companion.pvz_skirmish.bots.judge import Judge, trained
from companion.pvz_skirmish.bots.search import position_of
from companion.pvz_skirmish.rules.yard import Spot, room_to_deploy
from companion.reports.simulate import Match, play_game
from tests.companion.pvz_skirmish.scenes import GAME, Scene
from tests.every_game import random_play

WALLS = " ".join(f"{lane}{n}:3p" for lane in "ABCE" for n in (8, 9))


def shambler(lawn, reserves=(0, 0)):
    """People throw its dice, so that a test can."""
    return Scene(lawn, reserves=reserves, alone=True, shambler_throws=False)


def test_its_moves_are_those_that_the_rules_allow():
    def ids(position):
        moves = zip(*at.open_moves(position)[1:4], strict=True)
        return {f"{at.VERBS[v]}:{Spot(*spot).name}" for v, *spot in moves if v != at.END}

    for state in random_play(GAME, 2, 80, lanes_to_breach=3):
        acting = position_of(state, 0, state.actions, is_acting=True)
        assert ids(acting) == {action.id for action in state.open_actions()}
        room = room_to_deploy(state.yard, state.faction)
        assert ids(position_of(state, 1, 1)) == {f"deploy:{spot.name}" for spot in room}


def test_it_weighs_a_ground_attack_by_the_exact_odds():
    position = position_of(Scene("A4:1z A5:1p").state, 0, 1, is_acting=True)
    results = at.results_of(position, at.open_moves(position).at([0]))
    lanes = {tuple(lane[4:6]): p for lane, p in zip(results.units, results.chance, strict=True)}
    assert lanes == pytest.approx({(0, -1): 15 / 36, (0, 1): 21 / 36})


def test_its_judgement_is_the_same_to_the_last_bit_in_whatever_order_it_is_added_up():
    position = position_of(Scene(f"A3:3z B1:2z {WALLS}", "Plants", (9, 9)).state, 3, 3)
    results, judge = at.results_of(position, at.open_moves(position)), trained()
    back = Judge(judge.squares[:, ::-1], judge.lanes[::-1], *(w[..., ::-1] for w in judge[2:]))
    assert np.array_equal(judge.after(position, results), back.of(results.positions(position)))


def test_it_deploys_in_the_lane_that_the_plants_left_open_and_says_so():
    scene = shambler(WALLS, (6, 15)).give([[3, 3]])
    assert "Lane D is their best way in." in scene.said
    assert scene.checklist[0] == "Put 3 zombies on Sidewalk D"


@pytest.mark.parametrize("lawn", ["A7:3z A6:3z E8:1z", "A8:1z B7:3z B9:1p"])
def test_it_spends_its_one_action_on_the_step_that_wins(lawn):
    assert shambler(lawn).give([[1, 1]]).state.result.winners == ["Shambler"]


def test_the_person_throws_both_sides_of_its_attack_and_cannot_call_it_off():
    scene = shambler("A7:3z A9:1p", (20, 0)).give([[1, 1]])
    assert (scene.prompt.actor, scene.prompt.short) == ("Ann", "A8 attacks A9, 3 v 1")
    assert scene.labels == ["Shambler throws", "Play a card"]


def test_its_turn_is_told_as_the_moves_that_it_really_made_with_its_dice():
    scene = Scene("C2:3z C4:3z", reserves=(0, 0), alone=True).give()
    assert scene.scenes[0].throw.hands[0].side == "Zombies"
    assert scene.checklist == [
        "Move the zombies on C4 and C2 one square on",
        "Move the zombies on C5 and C3 one square on",
    ]


def test_it_beats_plants_that_take_every_suggestion():
    games = [play_game(GAME, Match(1, {"preset": "even"}), n).state for n in range(6)]
    assert sum(state.result.winners == ["Shambler"] for state in games) >= 4
