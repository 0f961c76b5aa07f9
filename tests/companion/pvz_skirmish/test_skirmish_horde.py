import pytest

from companion.pvz_skirmish.bots.outlook import after_action, after_advance, survivors
from companion.reports.simulate import Match, play_game
from tests.companion.pvz_skirmish.scenes import GAME, Scene

WALLS = " ".join(f"{lane}{n}:3p" for lane in "ABCE" for n in (8, 9))


def shambler(lawn, reserve=0):
    """People throw its dice, so that a test can."""
    return Scene(lawn, reserves=(0, reserve), alone=True, shambler_throws=False)


def row(lawn):
    return (*Scene(lawn).state.yard[0], 0)


def test_it_looks_at_every_way_a_meal_can_go():
    assert after_advance(row("A3:1z A4:3z A5:2p")) == {
        row("A3:1z A4:3z A5:2p"): 1 / 8,
        row("A3:1z A4:3z A5:1p"): 3 / 8,
        row("A4:1z A5:3z"): 4 / 8,
    }


def test_it_weighs_a_ground_attack_by_the_exact_odds():
    assert after_action(row("A4:1z A5:1p"), 4) == pytest.approx(
        {row("A5:1z"): 15 / 36, row("A5:1p"): 21 / 36}
    )


def test_it_foresees_that_a_long_walk_under_fire_kills():
    assert 0 < survivors(row("A0:2z")) < survivors(row("A9:2z")) == 2
    assert survivors(row("A0:2z A9:3p")) == -3
    assert survivors(row("A7:3z A6:3z A9:3p")) > 0


def test_it_deploys_in_the_lane_that_the_plants_left_open_and_says_why():
    scene = shambler(WALLS, 30).give([[3, 3]])

    assert "Best lane for more zombies: D (no plants)." in scene.said
    assert scene.checklist == ["D2: put on 3 zombies"]


def test_it_takes_the_higher_die_for_units_on_an_empty_lawn():
    assert shambler("", 30).give([[6, 1]]).state.reserves["Zombies"] == 24


def test_it_takes_the_higher_die_for_actions_when_attacks_can_break_through():
    scene = shambler("A7:3z B7:3z C7:3z D7:3z A9:1p B9:1p C9:1p D9:1p E9:3p", 30).give([[1, 2]])

    assert "Zombies take 1 unit, 2 actions." in scene.said


def test_it_spends_its_one_action_on_the_step_that_wins():
    assert shambler("A7:3z A6:3z E8:1z").give([[1, 1]]).state.result.winners == ["Shambler"]


def test_a_lone_zombie_does_not_throw_itself_at_three_plants():
    scene = shambler("A0:3z A5:1z A7:3p").give([[6, 6]])

    assert (scene.lawn, scene.state.turn) == ("A2:3z A6:1z A7:3p", "Ann")


def test_it_risks_an_attack_to_reach_the_last_square():
    assert shambler("A7:3z A9:2p").give([[1, 1]]).prompt.short == "A8 attacks A9, 3 v 2"


def test_the_person_throws_both_sides_of_its_attack_and_cannot_call_it_off():
    scene = shambler("A6:3z A8:1p").give([[1, 1]])

    assert (scene.prompt.actor, scene.dice) == ("Ann", [("Zombies", 3, 3), ("Plants", 1, 1)])
    assert scene.labels == ["Shambler throws", "Play a card"]


def test_its_whole_turn_reaches_the_table_as_one_checklist_of_final_positions():
    scene = Scene("A1:2z A2:3z", reserves=(0, 0), alone=True).give()
    assert scene.prompt.short == "Plants: throw 2 dice"

    assert [item.places for item in scene.prompt.checklist] == [("A2", "A4"), ("A1", "A3")]


def test_it_beats_the_sensible_plants_more_often_than_random_lanes_do():
    def zombie_wins(*bots):
        games = [play_game(GAME, Match(len(bots), bots=bots), n).state for n in range(20)]
        assert all(state.result for state in games)
        return sum(state.result.winners != ["Plants"] for state in games)

    assert zombie_wins("sensible") >= zombie_wins("sensible", "scatter") + 4
