"""Shambler's two hordes and the human bot. tests/bench/plague.py has the long matches."""

import random

import pytest

from companion.reports.simulate import Match, play_game
from companion.zombie_plague.bots import cunning, shambling
from companion.zombie_plague.rules.squares import pose_name
from tests.companion.zombie_plague.scene import GAME, OUTER, SEARCHES, Scene

CORNER = ["A1 east", "B1 east", "C1 east"]
"""Zombies that fill the limit, so that none enters."""


def wait(scene, rounds):
    """The humans stand still, and every attack misses."""
    last = scene.state.round + rounds
    while scene.state.round < last:
        scene.play((1, 2) if scene.is_at("Bite") else "done")
    return scene


def test_a_shambler_counts_its_turns_in_finding_the_nearest_human():
    """Bob is 3 squares behind it, which is 4 AP; Ann is 4 squares ahead, which is 3."""
    scene = Scene("V8 north", "V15 north", zombies=["V12 north"], horde="shambling")
    assert wait(scene, 1).zombies[1] == "V10 north"


def test_a_shambler_goes_round_by_the_door_and_not_at_the_wall():
    scene = Scene("P14 north", zombies=["Q12 south", *CORNER], horde="shambling")
    assert wait(scene, 1).zombies[1] == "P12 west"


def test_the_cunning_horde_brings_four_to_one_barricade_where_shamblers_scatter():
    def barricades_left(horde):
        zombies = ["C12 east", "C18 east", "L5 south", "D8 east"]
        return len(
            wait(Scene("L11 east", zombies=zombies, barricades=OUTER, horde=horde), 11).barricades
        )

    assert barricades_left("cunning") < barricades_left("shambling") == 8


def test_the_cunning_horde_guards_the_last_search():
    scene = Scene("A20 east", zombies=["N4 east", *CORNER], searched=SEARCHES[1:], horde="cunning")
    wait(scene, 1)
    assert [str(getattr(e, "reason", "")) for e in scene.log].count("To guard the workbench") == 2
    assert wait(scene, 5).zombies[1].startswith("S3")


def test_the_cunning_horde_stands_in_the_last_opening():
    scene = Scene(
        "H11 east",
        zombies=["V16 west", *CORNER],
        searched=SEARCHES,
        barricades=OUTER[:-1],
        horde="cunning",
    )
    assert wait(scene, 3).zombies[1].startswith("R16")


def test_the_cunning_horde_surrounds_where_shamblers_queue():
    def beside_ann(horde):
        column = ["V14 north", "V15 north", "V16 north", "V17 north"]
        scene = wait(Scene("V11 south", zombies=column, horde=horde), 6)
        return sum(pose[:3] in ("V12", "U11", "W11", "V10") for pose in scene.zombies.values())

    assert beside_ann("cunning") >= 3
    assert beside_ann("cunning") > beside_ann("shambling")


def test_the_cunning_horde_keeps_out_of_a_line_of_fire():
    def step(level, facing):
        state = Scene(f"W18 {facing}", zombies=["V9 east"], weapon="rifle").state
        state.zombies[0].ap = 2
        return pose_name(level.move(state, state.zombies[0])[0])

    assert step(shambling, "north") == step(cunning, "west") == "W9 south"
    assert step(cunning, "north") == "V10 south"


def test_the_cunning_horde_smashes_the_outer_barricade_that_it_can_use():
    barricades = ["G14/H14", "N13/N14", "R16/S16"]
    scene = Scene("M14 south", zombies=["V16 west"], barricades=barricades, horde="cunning")
    assert scene.play("search M15", "smash").barricades == {"G14/H14", "N13/N14"}
    assert scene.checklist == ["Take the barricade off the study window"]


def test_the_cunning_horde_puts_a_dead_resident_on_an_unsearched_square():
    scene = Scene("M14 south", searched=["N11", "H19"], horde="cunning")
    assert scene.play("search M15", "dead-resident").zombies == {1: "P18 north"}


def test_the_bot_searches_arms_itself_barricades_and_wins():
    state = play_game(GAME, Match(2, {"starting_zombies": 2}, seed=2)).state
    assert state.result.in_words().short == "The humans win"
    assert len(state.barricades) >= 8
    assert any(human.weapon != "hands" for human in state.humans)


@pytest.mark.parametrize(("style", "drives"), [("driver", True), ("survivor", False)])
def test_only_a_driver_leaves_a_friend_at_once(style, drives):
    scene = Scene("G6 west", "K14 east", items=["car-keys"], horde="cunning")
    people = GAME.stand_in(GAME.setup(["Ann"]), [style], random.Random(1))
    assert (people.answer(scene.state, scene.prompt) == "car G6") == drives


def test_a_bot_can_take_the_zombie_players_seat():
    options = {"zombie_players": 1, "how_boring": True, "car": "stalls"}
    state = play_game(GAME, Match(2, options, ["driver"], seed=5)).state
    assert state.result.in_words().fates["Blue"] == "played the zombies"


def test_cunning_zombies_go_on_into_the_house_and_leave_the_door_free():
    queue = ["S12 west", "T12 west", "U12 west", "V12 west"]
    scene = Scene("A1 east", zombies=queue, searched=SEARCHES, horde="cunning")
    inside = {pose.split()[0] for pose in wait(scene, 6).zombies.values()}
    assert scene.board["to_win"]["kill"] == [1, 2, 3, 4]
    assert "R12" not in inside
