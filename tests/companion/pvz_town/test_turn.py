"""The rulebook's worked examples and rulings P1 to P3, at both levels of tracking."""

import pytest

from companion.kit.errors import Refused
from companion.pvz_town.rules.deployment import units_due
from companion.pvz_town.state import Tally
from tests.companion.pvz_town.scenes import deployed, examples_map, full, invading, light

MUSTY_ACRES = "Leaf Drift", "Tine Cross", "Barrow Yard", "Shed Alley", "Twig Wharf"
RANCH, GLEN, SCHOOL = "Harvey's RV Ranch", "Pituitary Glen", "Brainsborough High School"
FIELD, BOTTOM, CANYON, MALL = "Potter's Field", "Foggy Bottom", "Cattail Canyon", "Milliner Mall"
SIXES = [[6, 6, 6], [1]]


def dice(scene):
    return [(each.side, each.min, each.max, each.colour) for each in scene.prompt.dice]


def test_ten_territories_three_wagons_musty_acres_and_four_coins_deploy_14_in_light():
    scene = light().give(10, 3)
    assert "Deploy 4 zombies" in scene.prompt.text
    scene.give("regions", 3, "trade", "4")
    assert "Deploy 14 zombies" in scene.prompt.text
    assert scene.give("done").said == ["14 zombies deployed."]


def test_ten_territories_three_wagons_musty_acres_and_four_coins_deploy_14_in_full():
    zombies = dict.fromkeys([*MUSTY_ACRES, RANCH, GLEN, FIELD, CANYON, MALL], 1)
    scene = full({"Heap Top": 1}, zombies, wagons=[RANCH, GLEN, MALL, "Heap Top"], cards=3)

    scene.give({RANCH: 7}, "trade", "4")
    assert "Deploy 7 zombies for your 4 coins" in scene.prompt.text
    scene.give({RANCH: 5, GLEN: 2})

    assert scene.state.units_of("Zombies") == 10 + 14


@pytest.mark.parametrize(("territories", "wagons", "units"), [(1, 0, 3), (11, 0, 3), (11, 1, 4)])
def test_at_least_three_units_are_deployed(territories, wagons, units):
    assert units_due(Tally(territories, wagons)) == units


def test_coins_buy_the_units_of_the_chart():
    bonuses = [units_due(Tally(1), coins) - 3 for coins in range(2, 11)]
    assert bonuses == [2, 4, 7, 10, 13, 17, 21, 25, 30]


def test_all_units_must_be_deployed_into_ones_own_territories():
    scene = full({RANCH: 1}, {GLEN: 1, MALL: 1})
    for wrong in {GLEN: 2}, {GLEN: 4}, {RANCH: 3}:
        with pytest.raises(Refused):
            scene.give(wrong)


@pytest.mark.parametrize("coins", ["0", "1", "11"])
def test_p2_a_trade_is_of_two_to_ten_coins(coins):
    with pytest.raises(Refused):
        light().give(7, 0, "trade", coins)


def test_p2_there_is_one_trade_a_turn():
    assert "trade" not in light().give(7, 0, "trade", "2").ids
    scene = deployed({RANCH: 1}, {GLEN: 4}, cards=9).give("trade", "2", {GLEN: 2})
    assert "trade" not in scene.ids


def test_no_trade_follows_a_battle_or_exceeds_the_cards_drawn():
    assert "trade" not in deployed({RANCH: 1}, {GLEN: 4}).ids
    assert deployed({RANCH: 1}, {GLEN: 4}, cards=2).give("trade").ids[:4] == [*"234", "done"]
    scene = deployed({RANCH: 5}, {GLEN: 4}, cards=2)
    assert "trade" not in scene.give(f"{GLEN} > {RANCH}", [[1], [2]], "done").ids


def test_a_region_is_asked_about_again_only_of_whoever_had_one():
    rest_of_turn = "done", "done", "done", None
    scene = light().give(10, 3, "regions", 3, *rest_of_turn).give(7, 0, *rest_of_turn)
    assert scene.prompt.default == 10
    assert scene.give(10, 3).prompt.default == 3


def test_three_units_attack_with_two_dice_and_three_defend_with_two():
    scene = deployed({GLEN: 3}, {RANCH: 3}).give(f"{RANCH} > {GLEN}")
    assert dice(scene) == [("Zombies", 1, 2, "grey"), ("Plants", 1, 2, "green")]


def test_five_plants_attack_into_fog_with_two_dice():
    scene = deployed({FIELD: 5}, {BOTTOM: 3}, "Plants").give(f"{FIELD} > {BOTTOM}")
    told = invading("Plants").give("fog")
    for each in scene, told:
        assert dice(each) == [("Plants", 1, 2, "green"), ("Zombies", 1, 2, "grey")]
        with pytest.raises(Refused):
            each.give([[6, 6, 6], [1, 1]])


def test_fog_does_not_hinder_an_attack_out_of_it():
    scene = deployed({FIELD: 3}, {BOTTOM: 5}).give(f"{BOTTOM} > {FIELD}")
    assert scene.prompt.dice[0].max == 3


def test_6_4_1_against_5_4_costs_each_side_a_unit():
    scene = deployed({CANYON: 3}, {FIELD: 10}).give(f"{FIELD} > {CANYON}")
    for each in scene, invading():
        each.give([[6, 4, 1], [5, 4]])
        assert each.said[1] == "6-4-1 against 5-4: Zombies -1, Plants -1."
    assert (scene.at(FIELD), scene.at(CANYON)) == (("Zombies", 9), ("Plants", 2))


def test_p1_the_other_player_throws_all_the_gnomes_dice():
    scene = deployed({RANCH: 1}, {FIELD: 4}).correct(territories={CANYON: {"units": 3}})
    assert dice(scene.give(f"{FIELD} > {CANYON}"))[1] == ("Gnomes", 2, 2, "green")
    told = invading("Plants").give("gnomes")
    assert dice(told)[1] == ("Gnomes", 1, 2, "grey")
    assert told.give([[6], [1]]).said[1].endswith("Gnomes -1.")


def test_only_neighbours_can_be_invaded_and_only_with_a_unit_to_spare():
    scene = deployed({RANCH: 1}, {MALL: 2, SCHOOL: 1})
    from_mall = {each for each in scene.ids if each.startswith((MALL, SCHOOL))}
    assert from_mall == {f"{MALL} > Slug Sands", f"{MALL} > Nettle Bank"}


def test_the_odds_are_shown_unless_they_are_switched_off():
    def odds(**options):
        return deployed({RANCH: 1}, {GLEN: 2}, **options).give(f"{GLEN} > {RANCH}").prompt.odds

    assert odds() == pytest.approx(15 / 36, abs=1e-4)
    assert odds(show_odds=False) is None


def test_those_who_fought_move_in_and_one_stays_behind():
    scene = deployed({RANCH: 1}, {FIELD: 10}).give(f"{FIELD} > {CANYON}", SIXES)
    assert (scene.prompt.min, scene.prompt.max) == (3, 9)
    scene.give(4)
    assert (scene.at(FIELD), scene.at(CANYON)) == (("Zombies", 6), ("Zombies", 4))


def test_shambler_can_finish_a_battle_and_says_where_it_ended():
    scene = deployed({RANCH: 1}, {FIELD: 30}).give(f"{FIELD} > {CANYON}", "to-the-end")
    assert scene.checklist[-2:] == [
        f"Take 1 gnome off {CANYON}",
        f"Move 3 zombies from {FIELD} to {CANYON}",
    ]
    assert scene.give(5).checklist == [], "whoever says how many move in has moved them"


def test_p3_a_conquest_earns_one_card_unasked():
    scene = deployed({RANCH: 1}, {FIELD: 10})
    scene.give(f"{FIELD} > {CANYON}", SIXES, 3, f"{FIELD} > Heap Top", [[6, 6], [1]], 2)
    assert scene.give("done").checklist == ["Bo: draw a card"]
    assert scene.state.most_cards["Zombies"] == 1
    assert deployed({RANCH: 1}, {FIELD: 10}).give("done").state.most_cards["Zombies"] == 0


def test_p3_one_objective_is_collected_in_place_of_the_card_and_then_comes_the_maneuver():
    scene = deployed({RANCH: 1}, {FIELD: 4, "Sock Marsh": 1, "Tuba Green": 1})
    scene.give(f"{FIELD} > {CANYON}", SIXES, "done")
    bandstand, tower = "objective:Hold the Bandstand", "objective:Hold the Water Tower"
    assert scene.ids[:3] == [bandstand, tower, "card"]

    scene.give(tower)

    assert scene.state.phase == "maneuver"
    assert scene.state.most_cards["Zombies"] == 0
    assert scene.state.tally("Zombies").objectives == 1


def test_an_objective_never_changes_hands():
    scene = deployed({"Sock Marsh": 1}, {FIELD: 1}, "Plants")
    scene.correct(objectives={"Hold the Water Tower": {"collected_by": "Zombies"}}).give("done")
    assert scene.state.faction == "Zombies"
    assert scene.state.objectives["Hold the Water Tower"] == "Zombies"


def test_an_objective_that_cannot_be_checked_is_taken_on_the_players_word():
    text = examples_map().replace("wagons = 6\n", "")
    scene = deployed({RANCH: 1}, {FIELD: 1}, files={"pvz-map.toml": text}).give("done")
    assert scene.prompt.default == "done"
    scene.give("objective:Hold six wagons")
    assert scene.state.objectives["Hold six wagons"] == "Zombies"


def test_two_of_five_maneuver_from_the_mall_through_the_school_to_the_glen():
    scene = deployed({RANCH: 1}, {MALL: 5, SCHOOL: 1, GLEN: 1})
    scene.give("done", f"from:{MALL}", f"to:{GLEN}")
    assert scene.prompt.max == 4
    scene.give(2)
    assert [scene.state.units[name] for name in (MALL, SCHOOL, GLEN)] == [3, 1, 3]
    assert scene.state.faction == "Plants"


def test_no_maneuver_passes_through_gnomes():
    scene = deployed({RANCH: 1}, {MALL: 5, "Slug Sands": 1, GLEN: 1})
    assert f"to:{GLEN}" not in scene.give("done", f"from:{MALL}").ids


def test_a_correction_changes_the_units_to_deploy_and_the_dice_of_a_battle():
    scene = full({RANCH: 1}, dict.fromkeys(MUSTY_ACRES[1:], 4))
    assert scene.correct(territories={"Leaf Drift": {"owner": "Zombies"}}).prompt.max == 6
    scene = deployed({CANYON: 3}, {FIELD: 10}).give(f"{FIELD} > {CANYON}")
    assert scene.correct(territories={FIELD: {"units": 2}}).prompt.dice[0].max == 1
    assert scene.correct(territories={FIELD: {"units": 1}}).kind == "choice"
