"""Bots on either side, leavers, standings, and cards that are named in play."""

from functools import partial

import pytest

from companion.kit.changes import change_seat, end_early
from companion.pvz.card_file import NAME, read_cards
from companion.pvz.cards import Card
from companion.pvz.steps.naming import learn_card
from companion.pvz.texts.names import titles
from tests.companion.pvz_skirmish.scenes import GAME, Scene, card_file
from tests.companion.pvz_town import scenes as town
from tests.scene import Scene as AnyScene

PEA = {"name": "Pea", "faction": "Plants", "coins": 1, "effect": "remove", "amount": 2}


def test_a_bots_plants_take_a_whole_turn_and_say_why():
    scene = Scene("C6:2z", "Plants", (30, 0), bots=["Ann"]).give()

    assert scene.prompt.short == "Units and actions"
    assert scene.scenes[0].reason == "Lane C needs them most."


def test_a_person_throws_for_a_bots_plants_if_the_table_wants():
    scene = Scene("A1:3z A5:1p", "Plants", bots=["Ann"], shambler_throws=False).give([[1, 1]])
    assert (scene.prompt.short, scene.prompt.actor) == ("A5 shoots A1: needs 6", "Bob")


def test_a_bot_that_takes_over_is_told_the_hand_and_plays_it_and_a_person_gets_it_back():
    scene = Scene("A1:3z", cards=[PEA]).change(change_seat, "Ann", "bot").give("Pea", "Pea", "done")
    assert scene.board["cards"]["shambler_plants"]["Pea"] == 2
    taken_back = AnyScene(GAME, *change_seat(GAME, scene.state, "Ann", "person"))
    assert taken_back.checklist == ["Plants: pick up the bot's cards"]

    assert scene.give([[1, 1]], "done").state.result.winners == ["Ann"]


def test_a_bot_plays_the_plants_in_town():
    scene = town.full({"Drowsy Ditch": 3, "Heap Top": 1}, {"Clover Tip": 1}, "Plants", bots=["Ann"])

    assert (scene.prompt.actor, scene.prompt.places) == ("Bo", ("Drowsy Ditch", "Sock Marsh"))
    assert scene.scenes[0].reason.startswith("They want Sock Marsh")


def test_a_leavers_units_stay_and_only_defend():
    scene = town.deployed({"Peel Hill": 4}, {"Mulch Gate": 5}).give("Mulch Gate > Peel Hill")
    scene.change(change_seat, "Bo", "nobody").give("Peel Hill > Mulch Gate")
    assert (scene.prompt.dice[1].min, scene.prompt.dice[1].max) == (2, 2)

    scene.give("done", "done")
    assert (scene.state.turn, scene.state.round) == ("Ann", 2)
    assert scene.at("Mulch Gate") == ("Zombies", 5)


def test_the_table_is_told_where_a_leavers_units_are_placed_in_the_set_up():
    scene = town.Scene(town.ADVANCED, tracking="full").give(None, "Plants")
    scene.change(change_seat, "Bo", "nobody").give(scene.prompt.default)
    assert scene.checklist == [f"Put 1 zombie on {scene.state.held_by('Zombies')[0]}"]


def test_zombies_whose_player_has_left_stand_still_and_get_no_reserve():
    scene = Scene("A1:1z A9:1p", reserves=(0, 9)).change(change_seat, "Bob", "nobody")
    assert scene.give([[1, 1]], [[1]]).lawn == "A1:1z A9:1p"

    assert scene.give([[1, 1]], [[6]]).state.result.in_words().fates == {
        "Ann": "Won",
        "Bob": "Left",
    }


def enter_the_board(scene):
    return scene.give("enter", {"Peel Hill": 1}, {"Sock Marsh": 1, "Mulch Gate": 1}, *[4] * 30)


def test_light_tracking_goes_on_in_full_in_mid_turn_once_the_board_is_entered():
    files = {"pvz-map.toml": town.examples_map()}
    scene = town.invading().correct(factions={"Plants": {"objectives": 1}}).give([[6], [1]])
    enter_the_board(scene.change(change_seat, "Ann", "bot", files=files))
    scene.give({"Hold six wagons": 1}, "no", "2 coins", "No more cards")

    assert (scene.state.rules.tracking, scene.state.phase) == ("full", "invade")
    assert "Mulch Gate > Peel Hill" in scene.ids
    assert scene.state.objectives["Hold six wagons"] == "Plants"
    assert (scene.checklist, len(scene.state.wagons)) == (["Ann's cards: a 2-coin card"], 8)


def test_with_no_map_of_ones_own_the_bot_can_be_put_off():
    before = town.invading().state
    scene = town.invading().change(change_seat, "Ann", "bot")
    assert (scene.prompt.link.path, scene.prompt.suggests) == ("/town/map", False)

    assert scene.give("Not now").state == before


def test_a_bot_that_joins_during_the_set_up_gets_the_scenario_in_full():
    scene = town.Scene().change(change_seat, "Bo", "bot").give("enter")

    assert "Peel Hill, Heap Top: 3 plants and 1 wagon" in scene.checklist


def test_a_lone_player_with_no_map_is_told_what_works_tonight():
    advice = town.BASIC.advice([])[1]

    assert all(way in advice for way in ("Skirmish", "trace", "practice map"))
    assert town.BASIC.advice(["pvz-map.toml"]) == {}


@pytest.mark.parametrize(("counts", "winners"), [((9, 8), ["Ann"]), ((8, 8), ["Ann", "Bo"])])
def test_light_asks_for_the_territories_that_the_standings_need(counts, winners):
    assert town.invading().change(end_early).give(*counts).state.result.winners == winners


def test_objectives_come_first_in_the_standings_and_then_nothing_is_asked():
    scene = town.invading().correct(factions={"Zombies": {"objectives": 1}}).change(end_early)

    assert str(scene.state.result.text).endswith("Bo. Objectives: Plants 0, Zombies 1.")


def test_a_skirmish_is_ended_on_the_units_that_are_left():
    assert Scene("A1:3z A9:1p", reserves=(4, 1)).change(end_early).state.result.winners == ["Ann"]


def learn(scene, card):
    return scene.change(partial(learn_card, card))


def test_a_card_that_is_named_as_it_is_played_takes_effect_and_is_kept():
    scene = learn(Scene("A1:3z A9:1p").give("play-card"), Card(**PEA))
    assert read_cards(GAME.learned(scene.state, scene.log[0], {})[NAME]) == [Card(**PEA)]

    assert scene.give(2).lawn == "A1:1z A9:1p"


def test_a_card_that_was_entered_wrongly_is_mended_wherever_it_lies():
    wrong = {"name": "Cone", "faction": "Zombies", "coins": 1, "effect": "dice", "whose": "enemy"}
    right = Card(**wrong | {"name": "cone", "amount": -1})
    scene = Scene("A3:3z A5:2p", cards=[wrong, PEA]).give([[1, 1]], "play-card", "Zombies: Cone")
    assert scene.dice[1] == ("Plants", 1, 3)

    assert learn(scene, right).dice[1] == ("Plants", 1, 1)
    files = GAME.learned(scene.state, scene.log[0], {NAME: card_file(wrong, PEA)})
    assert read_cards(files[NAME]) == scene.state.cards == [right, Card(**PEA)]


def test_with_two_people_each_card_says_whose_it_is_and_shows_on_the_throw():
    scene = Scene("A3:3z A5:2p").give([[1, 1]], "play-card")
    assert {"Plants: One more die", "Zombies: One more die"} < set(scene.labels)
    assert len(set(scene.labels)) == len(scene.labels)
    scene.give("Zombies: One more die")
    assert scene.prompt.text.endswith("“One more die” counts for the Zombies.")
    assert scene.prompt.short.endswith("(Zombies: One more die)")
    assert scene.prompt.options[-1].at_hand


@pytest.mark.parametrize(
    ("players", "change", "seats"),
    [
        (["Ann"], ("Shambler", "person", "Cy"), [("Ann", "person"), ("Cy", "person")]),
        (["Ann", "Bob"], ("Bob", "nobody"), [("Ann", "person")]),
        (["Ann", "Bob"], ("Ann", "nobody"), [("Plants", "bot"), ("Bob", "person")]),
    ],
)
def test_in_another_game_people_keep_their_sides(players, change, seats):
    state = change_seat(GAME, GAME.start(GAME.setup(players))[0], *change)[0]
    assert [(seat.name, seat.plays) for seat in GAME.again(state).seats] == seats


def test_a_card_that_is_named_as_it_is_drawn_joins_the_bots_hand():
    scene = Scene("A1:1z", alone=True, bots_draw=True).give()
    assert (scene.prompt.suggests, scene.prompt.link.path) == (False, "/cards?learn=Zombies")

    assert learn(scene, Card("Cone", "Zombies", 2)).board["cards"]["shambler"]["Cone"] == 1
    assert scene.state.turn == "Ann"


def test_cards_that_are_alike_are_counted():
    one, two = Card("", "Zombies", 1), Card("", "Zombies", 2)

    assert [*map(str, titles([one, one, two, one]))] == ["3 × 1-coin cards", "a 2-coin card"]


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda state: setattr(state.stack[-1], "target", "Oz"), "no place called 'Oz'"),
        (lambda state: setattr(state.stack[0], "faction", "Elves"), "no faction called"),
        (lambda state: state.in_play.append(Card("X", "Plants", effect="?")), "is no card"),
        (lambda state: state.chart.map.neighbours["Peel Hill"].append("Oz"), "not on the map"),
        (lambda state: state.wagons.append("Oz"), "not on the map"),
    ],
)
def test_a_forged_state_has_a_problem(spoil, problem):
    state = town.deployed({"Peel Hill": 4}, {"Mulch Gate": 5}).give("Mulch Gate > Peel Hill").state
    spoil(state)

    assert problem in town.BASIC.problems(state)[0]
