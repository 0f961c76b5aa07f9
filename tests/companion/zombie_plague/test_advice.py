"""The suggestion is a plan. tests/bench/plague.py measures it over whole games."""

import random

import pytest

from companion.kit.prompts import Choice
from companion.zombie_plague.events import BarricadeChanged
from companion.zombie_plague.rules.squares import square_named
from tests.companion.zombie_plague.scene import GAME, OUTER, SEARCHES, Scene, suggested_play


def suggestion(scene):
    return scene.prompt.options[0]


@pytest.mark.parametrize("humans", [1, 2])
def test_a_table_that_takes_every_suggestion_and_has_lucky_dice_wins(humans):
    *_, state = suggested_play(humans, seed=5)
    assert state.result.winners == [*GAME.colours[:humans]]


def test_it_never_takes_a_barricade_down_or_suggests_a_hopeless_attack():
    setup = GAME.setup(["Ann", "Bob"], {}, 3)
    people = GAME.stand_in(setup, ["survivor"] * 2, random.Random(3))
    state, log = GAME.start(setup)
    prompt = GAME.prompt(state)
    while prompt:
        if isinstance(prompt, Choice):
            (first,) = (option for option in prompt.options if option.id == prompt.default)
            assert not first.drastic
            assert first.odds is None or first.odds > 0.15
        prompt = GAME.play(state, prompt, people.answer(state, prompt), log)
        prompt = GAME.let_shambler_play(state, prompt, log)
    changes = [event.change for event in log if isinstance(event, BarricadeChanged)]
    assert "built" in changes
    assert "taken down" not in changes


def test_it_says_its_aim_by_the_room_and_then_by_the_furniture():
    others = [square for square in SEARCHES if square != "H19"]
    far = Scene("L11 south", weapon="bat", searched=others, barricades=OUTER)
    assert suggestion(far).label.startswith("To the kitchen, to search (")
    near = Scene("I14 north", weapon="bat", searched=others, barricades=OUTER)
    assert suggestion(near).label.startswith("To the cupboard, to search (")


def test_bare_hands_are_never_suggested_even_with_no_way_out():
    scene = Scene("M18 east", zombies=["N18 west"])
    assert scene.prompt.default == "done"
    assert (scene.prompt.options[0].id, scene.prompt.options[0].rare) == ("attack 1", False)


def test_the_last_gap_is_shut_from_the_side_where_the_work_is():
    garage = Scene("H14 west", weapon="bat", barricades=OUTER[1:], searched=SEARCHES[1:])
    assert garage.prompt.default == "barricade G14/H14 from G14 east"
    fight = Scene(
        "G14 east", weapon="bat", barricades=OUTER[1:], searched=SEARCHES, zombies=["P18 north"]
    )
    assert fight.prompt.default == "barricade G14/H14 from H14 west"


def test_a_friends_way_in_stays_open():
    scene = Scene(
        "H14 west", "C13 east", barricades=OUTER[1:], searched=SEARCHES, zombies=["P18 north"]
    )
    scene.state.humans[1].arm("bat")
    assert not scene.prompt.default.startswith("barricade")


def test_a_barricade_comes_down_only_where_there_is_no_other_way_and_is_the_main_button():
    scene = Scene("H14 west", weapon="bat", barricades=OUTER, searched=SEARCHES[1:])
    while not scene.prompt.default.startswith("clear"):
        scene.next_round() if scene.state.phase == "zombies" else scene.play(scene.prompt.default)
    assert not suggestion(scene).drastic


def test_with_no_weapon_to_be_had_it_leads_the_zombies_out():
    scene = Scene("I14 west", barricades=OUTER[1:], searched=SEARCHES, zombies=["P18 north"])
    assert suggestion(scene).label.startswith("Outside, to draw them out")


def test_the_last_human_drives_off_and_one_with_a_friend_only_late_in_the_night():
    assert Scene("G6 north", items=["car-keys"]).prompt.default == "car G6"
    scene = Scene("G6 north", "K14 east", items=["car-keys"])
    assert scene.prompt.default != "car G6"
    scene.state.round = 40
    assert scene.prompt.default == "car G6"


def test_humans_who_stand_in_each_other_s_way_do_not_wait_for_ever():
    scene = Scene("D4 north", "D5 north", "C4 north", weapon="bat")
    scene.ann.searched = [square_named("E4")]
    assert not scene.play(scene.prompt.default).at().startswith("D4 ")


def test_it_does_not_walk_to_and_fro_between_gaps_while_a_friend_is_cornered():
    gaps = {"L8/L9", "R12/S12", "R16/S16"}
    scene = Scene(
        "M14 east",
        "S5 west",
        zombies=["S4 south"],
        weapon="bat",
        barricades=set(OUTER) - gaps,
        searched=SEARCHES,
    )
    while not scene.state.result and scene.state.round < 12:
        if scene.prompt.actor == "Ann":
            scene.play(scene.prompt.default)
        else:
            scene.play(scene.ids[0] if scene.is_at("PlaceZombie") else "done")
    assert scene.state.result.winners == ["Ann", "Bob"]
