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


def test_set_up_asks_each_player_at_most_once_which_infected_territories_are_theirs():
    scene = Scene(GAME, *GAME.start(GAME.setup(THREE, seed=2)))
    drawn = [*scene.prompt.default]
    scene.give(scene.prompt.default)
    assert (scene.prompt.actor, scene.ids, scene.prompt.suggests) == ("Ann", drawn, False)
    scene.give({drawn[0]: 1}, {drawn[1]: 1, drawn[2]: 1})
    assert (scene.state.turn, scene.state.phase) == ("Ann", "reinforce")
    assert [scene.state.territories[name].owner for name in drawn] == [
        "Ann",
        "Bob",
        "Bob",
        *["Cy"] * 3,
    ]
    assert scene.board["territories"][drawn[0]] == {"owner": "Ann", "armies": None, "zombies": 3}


def test_a_quiet_turn_is_one_answer_from_any_phase_and_ok_steps_through_them():
    for oks, phase in enumerate(["reinforce", "attack", "fortify"]):
        scene = table({})
        for _ in range(oks):
            scene.give(scene.prompt.default)
        assert scene.war.phase == phase
        assert scene.give("End turn").war.turn == "Bob"


def test_a_throw_starts_the_attack_and_its_losses_are_orders():
    scene = table({}).give([[6, 4, 1], [5, 4]])
    assert scene.war.phase == "attack"
    assert scene.checklist == ["Take off 1 of Ann's attackers.", "Take off 1 of the defenders."]


def test_shambler_asks_for_the_dice_before_it_throws_for_a_clean_territory():
    scene = table({}).give("shambler")
    assert (scene.log, scene.prompt.suggests) == ([], False)
    assert [len(faces) for faces in scene.give("2 dice against 1").log[0].faces] == [2, 1]


INFECTED = {"Peru": "Ann 1+3", "Ural": "Ann 4+1", "Egypt": "Bob 1+2"}


def test_z3_there_is_one_way_to_end_the_turn_and_it_then_asks_what_the_infection_takes():
    scene = table(INFECTED)
    assert [option.label for option in scene.prompt.options if option.ends_turn] == ["End turn"]
    assert (scene.give("end").ids, scene.prompt.suggests) == (["Peru", "Ural"], False)
    scene.give({"Peru": 1})
    assert (scene["Peru"], zombies(scene, "Ural", "Egypt")) == (4, [2, 2])
    assert scene.checklist == ["Swap 1 army for 1 zombie each in Peru and Ural."]


def test_a_purge_that_cost_two_armies_is_no_reason_to_guess_that_one_is_left():
    scene = table({"Alaska": "Ann 10+3"}).give("Purge Alaska").throw(LOSE).give("end")
    assert (scene.prompt.text, scene.prompt.suggests) == ("Does Alaska have just 1 army?", False)
    assert scene.give("No, more").war.territories["Alaska"].is_infected


def test_the_last_players_infection_is_ordered_before_the_horde_asks_for_armies():
    scene = table({"Egypt": "Bob 3+2", "Congo": 9}, turn="Bob").give("end", "not-last")
    assert scene.checklist == ["Swap 1 army for 1 zombie in Egypt.", "Add 1 zombie to Congo."]
    assert scene.prompt.places == ("Congo",)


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
    assert (zombies(scene, "Peru"), scene.checklist) == (
        [2],
        ["Take 1 army off Peru.", "Take 1 zombie off Peru."],
    )
    assert scene.throw(WIN).checklist == ["Take 2 zombies off Peru.", "Add 1 zombie to Peru."]
    assert zombies(scene.throw(WIN), "Peru") == [0]
    assert "Purge Ural" in scene.labels


def test_whatever_the_player_does_next_calls_a_battle_off():
    def losing():
        return table(INFECTED).give("Purge Ural").throw(LOSE)

    assert zombies(losing(), "Ural") == [1]
    scene = losing().give("Attack Egypt")
    assert (zombies(scene, "Ural"), scene.prompt.defender) == ([2], "Bob")
    assert (zombies(ended := losing().give("end", {}), "Ural"), ended.war.turn) == ([3], "Bob")


def test_two_dice_are_two_armies_so_losing_both_loses_the_territory():
    scene = table(INFECTED).give("Purge Peru", [[1, 1], [6, 6]])
    assert (scene["Peru"], scene.war.phase) == (5, "attack")


def test_one_who_throws_fewer_dice_on_purpose_is_asked_instead():
    scene = table(INFECTED).give("Purge Peru", "Throw fewer dice", [[1, 1], [6, 6]])
    assert scene.prompt.short == "Any army left in Peru?"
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
        assert "Move 3 or more of Ann's attackers into Egypt." in scene.checklist
        assert scene.give("end", {}).checklist[0] == "Ann draws 1 card."


def test_z11_a_costly_reclaim_leaves_the_winner_an_infected_territory_and_says_to_move_in():
    scene = table({"Japan": 2}).give("Reclaim Japan", [[6, 1, 1], [5, 5]]).throw(WIN)
    assert scene.board["territories"]["Japan"] == {"owner": "Ann", "armies": None, "zombies": 1}
    assert scene.checklist == [
        "Take 1 zombie off Japan.",
        "Move 3 or more of Ann's attackers into Japan.",
        "Add 1 zombie to Japan.",
    ]


def test_shambler_never_throws_more_dice_than_there_are_armies():
    scene = table(INFECTED).give("Purge Peru", "shambler")
    assert (scene.kind, scene.log) == ("number", [])
    assert [len(faces) for faces in scene.give(2).log[0].faces] == [2, 2]


def test_z19_the_last_zombie_earns_an_extra_card():
    scene = table({"Ural": "Ann 4+1"}).give("Purge Ural").throw(WIN).give("end")
    assert scene.checklist == ["Ann draws 1 card."]


def test_z13_a_trade_asks_who_holds_only_the_territories_that_it_newly_infects():
    scene = table(INFECTED | {"Japan": 1}).give("trade", {"Peru": 1, "Japan": 1, "Siam": 1})
    assert scene.prompt.places == ("Siam",)
    assert (zombies(scene, "Peru", "Japan", "Siam"), scene.give("Bob").war.turn) == (
        [6, 4, 3],
        "Ann",
    )


def test_the_armies_for_a_set_and_for_ones_own_card_are_orders():
    scene = table(INFECTED).give("trade", {"Peru": 1, "Egypt": 1, "Siam": 1})
    assert "Ann places 4 armies for the set." in scene.checklist
    assert scene.give("Bob").checklist == ["Add 2 of Ann's armies to Peru."]


def attacked(scene):
    return scene.prompt.places[1], scene.war.territories[scene.prompt.places[1]].armies


def test_z6_an_attack_is_one_answer_and_none_is_suggested():
    scene = table({"Venezuela": 8, "Peru": "Bob 4+1"}, turn="Horde")
    assert (scene.ids, scene.prompt.suggests) == (["Brazil", "Central America", "Peru"], False)
    assert attacked(scene.give({"Brazil": 40})) == ("Brazil", 40)


def test_z6_ties_are_shamblers_to_break():
    def target(answer, seed):
        return attacked(
            table({"Venezuela": 8, "Peru": "Bob 4+1"}, turn="Horde", seed=seed).give(answer)
        )[0]

    assert {target({"Brazil": 3, "Peru": 3}, seed) for seed in range(6)} == {"Peru"}
    assert {target({"Brazil": 1}, seed) for seed in range(6)} == {"Peru"}
    tied = {"Brazil": 3, "Central America": 3}
    assert {target(tied, seed) for seed in range(6)} == {*tied}


def test_z15_a_march_asks_only_where_the_way_hangs_on_it_and_breaks_its_own_ties():
    def marched(answer, seed=1):
        walled_in = {"Peru": 8, "Argentina": 1, "Brazil": 1, "Venezuela": 1}
        scene = table(walled_in, turn="Horde", seed=seed)
        assert sorted(scene.ids) == ["Central America", "North Africa"]
        return max(["Brazil", "Venezuela"], key=scene.give(answer).__getitem__)

    assert (marched({"North Africa": 2}), marched({"Central America": 2})) == (
        "Brazil",
        "Venezuela",
    )
    assert {marched({"North Africa": 1}, seed) for seed in range(6)} == {"Brazil", "Venezuela"}


def test_an_answer_is_reused_for_the_rest_of_the_night():
    def after(answer):
        pieces = {"Venezuela": 9, "Argentina": 3, "Central America": 1}
        return table(pieces, turn="Horde").give(answer).throw(WIN)

    assert after({"Peru": 1}).kind == after({"Peru": 2}).kind == "roll"
    with pytest.raises(Refused):
        checked(after({"Peru": 3}).prompt, {"Brazil": 3})


def test_z9_who_holds_a_territory_is_asked_only_if_the_horde_leaves_it_infected():
    scene = table({"Argentina": 3, "Brazil": 1}, turn="Horde").give({"Peru": 5})
    assert (scene.prompt.actor, scene.prompt.defender) == ("Everyone", "")
    scene.give([[6, 1, 1], [5, 5, 5]]).throw(LOSE).give("done")
    assert scene.prompt.text == "Who holds Peru?"


def test_z17_one_whom_the_infection_may_have_finished_is_asked_and_the_cap_rises_first():
    def eaten(held):
        pieces = {"Peru": "Ann 1+29", "Japan": 1}
        return table(pieces, players=THREE, fewest={"Ann": held}, cap=30).give("end", "last")

    assert (eaten(2).war.turn, eaten(2)["Peru"]) == ("Bob", 29)
    assert (eaten(1).prompt.text, eaten(1).prompt.suggests) == (
        "Was Peru Ann's last territory?",
        False,
    )
    assert eaten(1).give("No").war.living == [*THREE]
    scene = eaten(1).give("last", {"Japan": 1})
    assert (scene["Peru"], scene["Japan"], scene.war.cap) == (30, 5, 60)


def at_bay():
    pieces = {"Madagascar": 27, "Japan": 1, "Peru": "Ann 5+2"}
    return table(pieces, turn="Horde", players=THREE, fewest={"Bob": 1}, routs="settle", cap=30)


def test_z17_it_asks_before_the_attacks_who_may_fall_so_the_cap_rises_in_time():
    scene = at_bay()
    assert (scene.ids, scene.prompt.suggests) == (["Bob"], False)
    scene.give({"Bob": 1}, {"East Africa": 1}, {"East Africa": 6})
    assert (scene.kind, scene.prompt.actor) == ("roll", "Bob"), "he throws for his last territory"
    scene.throw(WIN, WIN).give({"Japan": 1, "wild": 1})
    assert (scene["East Africa"], scene.war.cap) == (34, 60)


def test_while_nobody_can_fall_it_does_not_ask_whose_territory_is_attacked():
    assert at_bay().give({}, {"East Africa": 2}).war.turn == "Ann"


def test_a_conquest_between_players_is_asked_about_once_at_the_end_of_the_turn():
    scene = table({}, players=THREE, fewest={"Bob": 1}).give([[6], [1]], [[6], [1]], "end")
    assert (scene.labels, scene.prompt.suggests) == (["No", "Bob is out"], False)
    assert scene.give("Bob is out").checklist == ["Give Bob's cards to Ann.", "Ann draws 1 card."]
    assert (scene.war.turn, scene.war.cap, scene.war.humans["Bob"].turned) == ("Cy", 180, False)


@pytest.mark.parametrize("move", ["end", "trade", "Reclaim North Africa"])
def test_z18_a_conquest_that_may_leave_one_human_is_asked_about_before_the_victory_is_lost(move):
    south_america = dict.fromkeys(["Argentina", "Brazil", "Peru", "Venezuela"], "Ann 1")
    scene = table(dict.fromkeys(table({}).war.territories, 1) | south_america, fewest={"Bob": 1})
    assert scene.give([[6], [1]], move, "Bob is out").ids == ["claim", "play-on"]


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
    assert scene.prompt.text == "Who holds Siam?"
