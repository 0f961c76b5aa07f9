"""The options `pieces` and `routs`, and the checklist that they shorten."""

import pytest

from companion.kit.changes import change_rules
from companion.kit.errors import Refused
from companion.kit.events import BattleEnded
from tests.companion.zombie_risk.scene import GAME, WIN, Scene
from tests.scene import Scene as AnyScene

AUSTRALIA = {"Eastern Australia": 6, "New Guinea": 5, "Western Australia": 4, "Indonesia": 7}


def on_board(scene, *names):
    return [GAME.pieces(scene.war)[name]["zombie"] for name in names]


@pytest.mark.parametrize("tracking", ["horde", "full"])
@pytest.mark.parametrize(
    ("pieces", "shown"), [("all", [7, 5]), ("front", [7, 1]), ("markers", [1, 1])]
)
def test_pieces_says_which_zombies_stand_on_the_board(tracking, pieces, shown):
    scene = Scene(
        {"Peru": "Ann 1", "Iceland": "Ann 1"} | AUSTRALIA, tracking=tracking, pieces=pieces
    )
    assert on_board(scene, "Indonesia", "New Guinea") == shown
    assert scene.board["territories"]["New Guinea"]["zombies"] == 5


def test_a_territory_that_comes_to_the_front_gets_its_line():
    scene = Scene(AUSTRALIA | {"Indonesia": 1}, tracking="horde", pieces="front")
    assert scene.give("Reclaim Indonesia").throw(WIN).checklist == [
        "Take 1 zombie off Indonesia.",
        "Move 3 or more of Ann's attackers into Indonesia.",
        "Add 4 zombies to New Guinea.",
        "Add 3 zombies to Western Australia.",
    ]


def test_the_hordes_turn_has_three_acts():
    pieces = {
        "Iceland": "Ann 1",
        "Irkutsk": "Ann 1",
        "Japan": 12,
        "Mongolia": "Bob 2",
        "Argentina": 6,
        "Peru": 1,
        "Brazil": 1,
    }
    grows, attacks, marches = Scene(pieces, turn="Horde", routs="settle").scenes
    assert [line.text for line in grows.lines] == [
        "Add 1 zombie each to Argentina, Peru and Japan.",
        "Add 2 zombies to Brazil.",
    ]
    assert [line.short for line in grows.lines] == [
        "+1 each: Argentina, Peru, Japan",
        "+2 zombies: Brazil",
    ]
    assert (attacks.places, attacks.lines[-1].text) == (
        ("Japan", "Mongolia"),
        "Slide in from Japan, leaving 1.",
    )
    assert attacks.throw
    assert marches.lines[0].text.startswith("Slide all but 1 from Argentina to ")


def test_orders_leave_a_territory_unnamed_only_where_the_headline_says_that_it_falls():
    scene = Scene({"Argentina": 7, "Peru": "Bob 5", "Iceland": "Ann 1"}, turn="Horde")
    assert scene.throw(WIN).checklist == ["Take 3 armies off Peru."]
    assert scene.throw([[6, 6, 6], [1, 1]]).checklist[0] == "Swap 2 armies for 5 zombies."


def test_a_territory_that_ends_as_it_began_has_no_line():
    territories = {"Iceland": "Ann 1", "Argentina": 1, "Peru": 1, "Brazil": 1}
    assert not any("Argentina:" in line for line in Scene(territories, turn="Horde").checklist)


def rout(zombies, armies, **territories):
    territories = {"Iceland": "Ann 1", "Argentina": zombies, "Peru": f"Bob {armies}"} | territories
    return Scene(territories, turn="Horde", routs="settle")


def test_shambler_settles_only_the_attacks_at_95_percent_or_better():
    scene = rout(12, 2)
    (battle,) = [event for event in scene.log if isinstance(event, BattleEnded)]
    assert (battle.odds >= 0.95, scene.war.turn) == (True, "Ann")
    assert any(line.startswith(("The zombies take Peru", "Peru falls")) for line in scene.said)
    assert 0.9 < rout(4, 2).prompt.odds < 0.95


def test_a_player_always_throws_for_their_last_territory():
    scene = rout(12, 1, Iceland="Bob 1", Peru="Ann 2")
    assert (scene.kind, scene.prompt.actor, scene.prompt.defender) == ("roll", "Ann", "Ann")


def test_five_rules_change_between_turns_and_the_board_is_told():
    scene = Scene({"Peru": "Ann 2", "Iceland": "Ann 1"} | AUSTRALIA)
    new = {"pieces": "front", "routs": "settle", "show_odds": False, "horde_dice": 2, "cap": 60}
    assert (
        "Leave just 1 zombie in Eastern Australia, New Guinea and Western Australia."
        in scene.change(change_rules, new).checklist
    )
    with pytest.raises(Refused, match="between turns"):
        scene.to_attack().change(change_rules, {"cap": 90})


def test_starting_armies_taken_as_suggested_are_a_checklist():
    scene = AnyScene(GAME, *GAME.start(GAME.setup(["Ann", "Bob"], {"tracking": "full"})))
    scene.give(scene.prompt.default)
    suggested = scene.prompt.default
    assert {
        order.place
        for s in scene.give(suggested).scenes
        for line in s.lines
        for order in line.orders
    } == {*suggested}
    assert scene.give({scene.ids[0]: scene.prompt.max}).checklist == []


def test_the_losses_of_a_battle_that_shambler_finishes_get_their_lines():
    scene = Scene({"Siam": "Ann 1", "Peru": "Ann 30", "Brazil": "Bob 6"}).to_attack()
    scene.give("Peru>Brazil", "finish")
    assert "Take 6 armies off Brazil." in scene.checklist
    assert scene.give(4).checklist == []


def test_a_correction_in_the_hordes_turn_that_moves_the_front_orders_the_figures():
    scene = Scene(AUSTRALIA | {"Iceland": "Ann 1"}, turn="Horde", pieces="front")
    scene.correct(territories={"Western Australia": {"owner": "Ann"}})
    assert on_board(scene, "New Guinea", "Eastern Australia") == [6, 7]
