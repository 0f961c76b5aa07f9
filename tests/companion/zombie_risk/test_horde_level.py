"""Humans live on the board, and zombies live in the box."""

import pytest

from companion.kit.answers import checked
from companion.kit.errors import Refused
from tests.companion.zombie_risk import scene as scenes
from tests.companion.zombie_risk.scene import GAME, LOSE, WIN
from tests.scene import Scene

THREE = "Ann", "Bob", "Cy"


def table(territories, **options):
    return scenes.Scene(territories, tracking="horde", **options)


def zombies(scene, *names):
    return [scene.war.territories[name].zombies for name in names]


def test_it_draws_the_first_outbreak_and_asks_only_who_holds_those_territories():
    scene = Scene(GAME, *GAME.start(GAME.setup(THREE, {"tracking": "horde"}, seed=2)))
    drawn = [*scene.prompt.default]
    scene.give(scene.prompt.default)
    assert scene.checklist == [f"{name}: put on 3 zombies" for name in drawn]
    for name in drawn:
        assert (scene.prompt.places, scene.prompt.suggests) == ((name,), False)
        scene.give("Bob")
    assert (scene.state.turn, scene.state.phase) == ("Ann", "reinforce")
    assert scene.board["horde"] == {"size": 18, "cap": 180}
    assert scene.board["territories"][drawn[0]] == {"owner": "Bob", "armies": None, "zombies": 3}


def test_a_quiet_turn_is_one_answer_from_any_phase_and_ok_steps_through_them():
    for oks, phase in enumerate(["reinforce", "attack", "fortify"]):
        scene = table({})
        for _ in range(oks):
            scene.give(scene.prompt.default)
        assert scene.war.phase == phase
        assert scene.give("End turn").war.turn == "Bob"


def test_a_throw_starts_the_attack_and_a_clean_battle_is_nothing_more():
    scene = table({}).give([[6, 4, 1], [5, 4]])
    assert (scene.war.phase, scene.checklist) == ("attack", [])
    assert scene.said[-1] == "6-4-1 against 5-4: 1 lost by Ann, 1 lost by Defender."


INFECTED = {"Peru": "Ann 1+3", "Ural": "Ann 4+1", "Egypt": "Bob 1+2"}


def test_z3_ending_the_turn_settles_the_infection_by_shamblers_reckoning():
    scene = table(INFECTED).give("End turn: Peru falls")
    assert (scene["Peru"], zombies(scene, "Ural", "Egypt")) == (4, [2, 2])
    assert scene.checklist == [
        "Peru: take off 1 army, put on 1 more zombie (4 in all)",
        "Ural: take off 1 army, put on 1 more zombie (2 in all)",
    ]


def test_the_player_overrules_the_reckoning_for_one_territory_or_several():
    assert table(INFECTED).give("End turn, but Peru holds").war.overrun_territories() == []
    assert table(INFECTED).give("End turn, but Ural falls").war.overrun_territories() == [
        "Peru",
        "Ural",
    ]
    scene = table(INFECTED).give("End turn, but more differ", {"Ural": 1})
    assert scene.war.overrun_territories() == ["Ural"]


def test_the_last_players_infection_goes_on_the_board_before_the_horde_asks_for_armies():
    scene = table({"Egypt": "Bob 3+2", "Congo": 9}, turn="Bob").give("end")
    assert scene.checklist == ["Egypt: take off 1 army, put on 1 more zombie (3 in all)"]
    assert (scene.give(None).prompt.places, scene.checklist) == (("Congo",), [])


def test_each_territory_with_zombies_in_reach_is_one_tap():
    australia = dict.fromkeys(["Indonesia", "New Guinea", "Western Australia"], 2)
    options = table(INFECTED | australia | {"Eastern Australia": 2}).prompt.options
    assert {option.places: option.label for option in options if option.places} == {
        ("Peru",): "Purge Peru",
        ("Ural",): "Purge Ural",
        ("Egypt",): "Attack Egypt",
        ("Indonesia",): "Reclaim Indonesia",
    }


def test_z10_the_fallen_of_a_purge_rise_and_can_be_purged_with_no_second_tap():
    scene = table(INFECTED).give("Purge Peru", [[6, 4, 1], [5, 4]])
    assert (zombies(scene, "Peru"), scene.checklist) == ([2], [])
    assert scene.throw(WIN).checklist == ["Peru: put on 1 zombie"]
    assert zombies(scene.throw(WIN), "Peru") == [0]
    assert "Purge Ural" in scene.labels


def test_whatever_the_player_does_next_calls_a_battle_off():
    def losing():
        return table(INFECTED).give("Purge Ural").throw(LOSE)

    assert zombies(losing(), "Ural") == [1]
    scene = losing().give("Attack Egypt")
    assert (zombies(scene, "Ural"), scene.prompt.defender) == ([2], "Bob")
    assert (zombies(ended := losing().give("end"), "Ural"), ended.war.turn) == ([3], "Bob")


def test_two_dice_are_two_armies_so_losing_both_loses_the_territory():
    scene = table(INFECTED).give("Purge Peru", [[1, 1], [6, 6]])
    assert (scene["Peru"], scene.war.phase) == (5, "attack")


def test_one_who_throws_fewer_dice_on_purpose_is_asked_instead():
    scene = table(INFECTED).give("Purge Peru", "Throw fewer dice", [[1, 1], [6, 6]])
    assert scene.prompt.short == "Has Ann any army left in Peru?"
    assert scene.give("Some left; stop").war.territories["Peru"].is_infected


def test_z12_a_defender_who_loses_both_dice_may_have_more_and_is_asked():
    def beaten():
        return table(INFECTED).give("Attack Egypt", [[6, 6, 6], [1, 1]])

    assert beaten().prompt.default is None
    for scene, risen in (beaten().give("None left"), 2), (beaten().give([[6, 6, 6], [1]]), 3):
        assert (scene.war.territories["Egypt"].owner, zombies(scene, "Egypt")) == (
            "Ann",
            [2 + risen],
        )
        assert scene.checklist[0].endswith("move the attackers in")


def test_z11_a_costly_reclaim_leaves_the_winner_an_infected_territory_and_says_to_move_in():
    scene = table({"Japan": 2}).give("Reclaim Japan", [[6, 1, 1], [5, 5]]).throw(WIN)
    assert scene.board["territories"]["Japan"] == {"owner": "Ann", "armies": None, "zombies": 1}
    assert scene.checklist == ["Japan: put on 1 zombie, move the attackers in"]


def test_shambler_never_throws_more_dice_than_there_are_armies():
    scene = table(INFECTED).give("Purge Peru", "shambler")
    assert (scene.kind, scene.log) == ("number", [])
    assert [len(faces) for faces in scene.give(2).log[0].faces] == [2, 2]


def test_z19_the_last_zombie_earns_an_extra_card():
    scene = table({"Ural": "Ann 4+1"}).give("Purge Ural").throw(WIN).give("end")
    assert scene.checklist == ["Ann draws an extra card"]


def test_z13_a_trade_asks_who_holds_only_the_territories_that_it_newly_infects():
    scene = table(INFECTED | {"Japan": 1}).give("trade", {"Peru": 1, "Japan": 1, "Siam": 1})
    assert scene.prompt.places == ("Siam",)
    assert (zombies(scene, "Peru", "Japan", "Siam"), scene.give("Bob").war.turn) == (
        [6, 4, 3],
        "Ann",
    )


def test_z6_an_attack_is_one_answer_that_starts_from_what_shambler_last_heard():
    scene = table({"Venezuela": 8, "Peru": "Bob 4+1"}, turn="Horde")
    assert (scene.prompt.default, scene.prompt.suggests) == ("Peru:4", True)
    assert [o.label for o in scene.prompt.options if o.places == ("Brazil",)][:3] == ["1", "2", "3"]
    assert scene.give("Brazil:5").prompt.short == "Venezuela attacks Brazil: 8 v 5"
    assert not table({"Venezuela": 8}, turn="Horde").prompt.suggests


def test_z6_one_army_means_that_all_have_one_so_shambler_breaks_the_tie():
    for answer in "All have 1 army", "Brazil:1", "Peru:1":
        scene = table({"Venezuela": 8, "Peru": "Bob 4+1"}, turn="Horde").give(answer)
        assert scene.prompt.short == "Venezuela attacks Peru: 8 v 1"


def test_a_count_beyond_the_keys_is_asked_for():
    scene = table({"Argentina": 8, "Brazil": 1}, turn="Horde").give("Peru:more", 40)
    assert scene.prompt.short == "Argentina attacks Peru: 8 v 40"


def test_it_never_asks_twice_in_one_turn_of_the_horde():
    scene = table({"Venezuela": 9, "Argentina": 3, "Central America": 1}, turn="Horde")
    scene.give("All have 1 army").throw(WIN)
    assert scene.prompt.short.startswith("Argentina attacks")

    scene = table({"Venezuela": 9, "Argentina": 3, "Central America": 1}, turn="Horde")
    scene.give("Peru:3").throw(WIN)
    with pytest.raises(Refused):
        checked(scene.prompt, "Brazil:4")


def test_z9_who_holds_a_territory_is_asked_only_if_the_horde_leaves_it_infected():
    scene = table({"Argentina": 3, "Brazil": 1}, turn="Horde").give("Peru:5")
    assert (scene.prompt.actor, scene.prompt.defender) == ("Everyone", "")
    scene.give([[6, 1, 1], [5, 5, 5]]).throw(LOSE).give("done", None)
    assert scene.prompt.short == "Who holds Peru?"


def test_z17_a_player_who_may_have_lost_their_last_territory_is_asked_and_the_cap_rises_first():
    def eaten(territories_held):
        territories = {"Peru": "Ann 1+29", "Japan": 1}
        return table(territories, players=THREE, fewest={"Ann": territories_held}, cap=30).give(
            "end"
        )

    assert (eaten(2).war.turn, eaten(2)["Peru"]) == ("Bob", 29)
    assert (eaten(1).prompt.text, eaten(1).prompt.suggests) == (
        "Was Peru Ann's last territory?",
        False,
    )
    assert eaten(1).give("No").war.living == [*THREE]
    scene = eaten(1).give("last", {"Japan": 1})
    assert (scene["Peru"], scene["Japan"], scene.war.cap) == (30, 5, 60)


def at_bay(**options):
    territories = {"Argentina": 20, "Brazil": 1}
    return table(
        territories, turn="Horde", players=THREE, fewest={"Bob": 1}, routs="settle", **options
    )


def test_one_who_says_that_it_is_their_last_territory_throws_for_it():
    scene = at_bay().give("It is Bob's last", "Peru:1")
    assert (scene.kind, scene.prompt.actor) == ("roll", "Bob")
    assert scene.throw(WIN).war.humans["Bob"].turned


def test_if_nobody_said_so_it_asks_after_the_hordes_attacks():
    scene = at_bay().give("Peru:1")
    assert (scene.labels, scene.prompt.suggests) == (["No", "Yes, Bob's"], False)
    assert scene.give("Yes, Bob's").war.cap == 360


def test_a_player_who_may_be_out_is_asked_who_did_it_when_their_turn_comes():
    scene = table({}, players=THREE, fewest={"Bob": 1}).give([[6], [1]], "end")
    in_view = [
        option.label for option in scene.prompt.options if option.drastic and not option.rare
    ]
    assert in_view == ["Zombies finished Bob", "Ann finished Bob", "Cy finished Bob"]
    scene.give("Ann finished Bob")
    assert (scene.war.turn, scene.war.cap, scene.war.humans["Bob"].turned) == ("Cy", 180, False)


def test_z18_the_last_human_is_offered_partial_victory_the_moment_it_holds():
    world = dict.fromkeys(table({}).war.territories, 1)
    australia = dict.fromkeys(["Eastern Australia", "New Guinea", "Western Australia"], "Ann 1")
    scene = table(world | australia | {"Indonesia": "Ann 5+1"}).give("Ann finished Bob")
    assert scene.give("Purge Indonesia").throw(WIN).ids == ["claim", "play-on"]


def test_a_correction_sets_zombies_overruns_a_territory_and_gives_one_back():
    scene = table(INFECTED | {"Japan": 2})
    scene.correct(
        territories={"Peru": {"armies": 0}, "Japan": {"owner": "Bob"}, "Siam": {"zombies": 2}}
    )
    assert (scene["Peru"], scene.war.territories["Japan"].is_infected) == (3, True)
    assert scene.prompt.short == "Who holds Siam?"
