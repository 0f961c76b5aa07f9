"""Bots, leavers, latecomers, the zombies' seat, and calling it a night."""

from collections import Counter

import pytest

from companion.kit.changes import change_seat, end_early, join
from companion.kit.errors import Refused
from tests.companion.zombie_plague.scene import OUTER, SEARCHES, Scene

FAR_CORNER = ["X1 west", "X2 west", "X3 west", "X4 west"]


def test_a_bots_turn_is_a_scene_with_its_reason():
    scene = Scene("A1 east", "A13 east", bots=["Bob"], horde="shambling").play("done")
    assert (scene.prompt.actor, scene.state.round) == ("Ann", 2)
    bob, horde = scene.scenes
    assert bob.lines[0].text == f"Move Bob to {scene.at('Bob').replace(' ', ', facing ')}"
    assert bob.reason.startswith("To the ")
    assert horde.lines[0].text.startswith("Put Zombie 1 on")


def test_a_bot_draws_from_shambler_and_the_card_comes_out_of_the_real_deck():
    scene = Scene("A1 east", "M14 south", bots=["Bob"], horde="shambling")
    scene.state.deck = dict.fromkeys(scene.state.deck, 0) | {"bat": 1}
    assert scene.play("done").checklist[0] == "Give Bob the Baseball Bat from the deck, and shuffle"


def test_a_person_throws_for_the_zombie_that_they_move_at_a_bot_and_shambler_for_the_bot():
    scene = Scene("A1 east", "B10 north", zombies=["A10 east"]).to_zombies()
    scene.change(change_seat, "Bob", "bot").play("1 A10 east")
    assert (scene.prompt.actor, scene.prompt.defender) == ("Zed", "Bob")
    assert "Shambler throws" in scene.play((3, 3)).told


def test_a_bot_takes_over_in_mid_attack():
    scene = Scene("B14 north", "K14 east", zombies=["B13 south"], weapon="bat").play("attack 1")
    assert scene.change(change_seat, "Ann", "bot").prompt.actor == "Bob"
    assert "Shambler throws" in scene.told


def test_a_person_takes_the_zombies_seat_and_wins_with_them():
    scene = Scene("B10 north", zombies=["A10 east"], horde="shambling")
    scene.change(change_seat, "Shambler", "person", "Zed").to_zombies()
    assert (scene.prompt.actor, scene.state.turn) == ("Zed", "Zed")
    assert scene.play("1 A10 east", (2, 2), 1).state.result.winners == ["Zed"]


@pytest.mark.parametrize("plays", ["bot", "nobody"])
def test_shambler_moves_the_zombies_of_a_player_who_goes_home(plays):
    scene = Scene("A1 east", zombies=FAR_CORNER).to_zombies().change(change_seat, "Zed", plays)
    assert (scene.prompt.actor, scene.zombies[1]) == ("Ann", "V1 west")


def test_a_leavers_figure_comes_off_and_their_searches_still_count():
    scene = Scene("A1 east", "K14 east", searched=["T3"]).change(change_seat, "Bob", "nobody")
    assert scene.checklist == ["Take Bob off the board"]
    assert (scene.board["zombie_limit"], "T3" in scene.board["to_win"]["search"]) == (4, False)
    assert scene.play("done").state.phase == "zombies"


def test_the_last_human_cannot_leave():
    with pytest.raises(Refused, match="Seat a bot there, or call it a night"):
        Scene("A1 east").change(change_seat, "Ann", "nobody")


def test_a_leaver_comes_back_at_an_edge_with_what_they_held():
    scene = Scene("K14 east", "A1 east", weapon="rifle").change(change_seat, "Ann", "nobody")
    scene.change(change_seat, "Ann", "person").play("K20 north")
    assert (scene.at(), scene.ann.weapon, scene.prompt.actor) == ("K20 north", "rifle", "Bob")


def test_a_latecomer_joins_at_any_edge_and_moves_in_that_round():
    scene = Scene("K14 east", horde="shambling").change(join, "Bob")
    assert max(Counter(option.group for option in scene.prompt.options).values()) == 12
    assert {"K1 south", "X8 west", "K20 north", "A8 east"} <= set(scene.ids)
    assert scene.play("X8 west").checklist == ["Put Bob on X8, facing west"]
    assert (scene.play("done").prompt.actor, scene.board["zombie_limit"]) == ("Bob", 8)


def test_a_latecomer_during_set_up_lines_up_with_the_others(table):
    view = table.start("zombie-plague", ["Ann"])
    view = table.join(view.revision, "Bob", "bot")
    while view.phase == "setup":
        view = table.answer(view.revision, view.prompt.default)
    assert [human["square"][0] for human in view.board["humans"].values()] == ["A", "A"]
    assert view.board["zombies"]["8"]["square"]


@pytest.mark.parametrize(("barricades", "winners"), [(1, ["Zed"]), (2, ["Ann"])])
def test_on_standings_the_humans_need_over_half_of_the_14_jobs(barricades, winners):
    scene = Scene("K14 east", "A1 east", searched=SEARCHES, barricades=OUTER[:barricades])
    result = scene.correct(humans={"Bob": {"fate": "turned"}}).change(end_early).state.result
    assert result.winners == winners
    assert f"{6 + barricades} of the 14" in str(result.text)


def test_calling_it_a_night_finishes_the_zombies_turn_first():
    scene = Scene("B10 north", zombies=["A10 east"], horde="shambling").play("done")
    assert scene.change(end_early).is_at("Bite")
    assert scene.play((1, 2), (1, 2)).state.result.winners == ["Zombies"]


def sides_again(table, view):
    view = table.play_again(view.revision)
    zombies = [seat.name for seat in view.seats if seat.name not in view.board["humans"]]
    return [*view.board["humans"]], zombies


def test_play_again_keeps_people_on_their_sides(table):
    view = table.start("zombie-plague", ["Ann", "Zed"], {"zombie_players": 1})
    assert sides_again(table, table.join(view.revision, "Bob")) == (["Ann", "Bob"], ["Zed"])
    view = table.change_seat(table.view.revision, "Zed", "nobody")
    assert sides_again(table, view) == (["Ann", "Bob"], ["Shambler"])
    view = table.change_seat(table.view.revision, "Shambler", "person", "Cy")
    assert sides_again(table, view) == (["Ann", "Bob"], ["Cy"])
