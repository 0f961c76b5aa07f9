import pytest

from companion.kit.errors import Refused
from companion.zombie_risk.options import rising_set_value
from tests.companion.zombie_risk.scene import LOSE, WIN, Scene

SOUTH_AMERICA = dict.fromkeys(["Argentina", "Brazil", "Peru", "Venezuela"], "Ann 1")
SET = {"Japan": 1, "Siam": 1, "Ural": 1}


def test_reinforcements_are_a_third_of_the_territories_and_whole_continents():
    assert Scene({"Peru": "Ann 1", "Siam": "Ann 1"}).prompt.max == 3
    assert Scene(SOUTH_AMERICA | {"Peru": "Ann 1+9"}).prompt.max == 3 + 2
    assert Scene({"Siam": "Bob 1"}, rest="Ann").prompt.max == 41 // 3 + 5 + 2 + 5 + 3 + 2


def test_a_player_with_one_territory_is_told_and_not_asked():
    scene = Scene({"Peru": "Ann 1"})
    assert scene.war.phase == "attack"
    assert scene.checklist == ["Add 3 of Ann's armies to Peru."]


def battle(**territories):
    return Scene({"Siam": "Ann 1"} | territories).to_attack()


def test_the_defender_wins_ties_and_one_army_stays_home():
    scene = battle(Peru="Ann 4", Brazil="Bob 3").give("Peru>Brazil")
    assert scene.dice == [3, 2]
    scene.give([[6, 4, 1], [5, 4]])
    assert (scene["Peru"], scene["Brazil"], scene.dice) == ("Ann 3", "Bob 2", [2, 2])


def test_at_least_as_many_move_in_as_dice_were_thrown_and_one_card_is_earned():
    scene = battle(Peru="Ann 9").give("Peru>Brazil", [[6, 6], [1]])
    assert (scene.prompt.min, scene.prompt.max) == (2, 8)
    scene.give(5, "Brazil>Venezuela", [[6], [1]], 1).end_turn()
    assert (scene["Peru"], scene["Brazil"], scene["Venezuela"]) == ("Ann 4", "Ann 4", "Ann 1")
    assert scene.war.humans["Ann"].cards == 1
    assert scene.checklist == ["Ann draws 1 card."]


def test_a_battle_can_be_called_off_finished_or_given_its_result():
    def begun():
        return battle(Peru="Ann 30", Brazil="Bob 3").give("Peru>Brazil").throw(LOSE)

    assert begun().give("done")["Peru"] == "Ann 28"
    assert begun().give("finish").war.territories["Brazil"].owner == "Ann"
    given = begun().give("result", {"attacker": 4, "defender": 3}, 23)
    assert (given["Peru"], given["Brazil"]) == ("Ann 1", "Ann 23")
    with pytest.raises(Refused):
        begun().give("result", {"attacker": 27, "defender": 3})


def test_odds_are_shown_unless_hidden():
    territories = {"Siam": "Ann 1", "Peru": "Ann 6", "Brazil": "Bob 3"}
    assert Scene(territories).to_attack().give("Peru>Brazil").prompt.odds == 0.7694
    hidden = Scene(territories, show_odds=False).to_attack()
    assert {option.odds for option in hidden.prompt.options} == {None}
    assert hidden.give("Peru>Brazil").prompt.odds is None


def test_z3_each_infected_territory_turns_one_army_and_the_last_overruns_it():
    scene = battle(Peru="Ann 3+1", Brazil="Ann 1+3", Egypt="Bob 2+2").end_turn()
    assert (scene["Peru"], scene["Brazil"], scene["Egypt"]) == ("Ann 2+2", 4, "Bob 2+2")


def test_z10_every_army_may_purge_and_the_fallen_rise_when_it_ends():
    scene = battle(Peru="Ann 3+3").give("purge:Peru")
    assert scene.dice == [3, 2]
    scene.give([[6, 4, 1], [5, 4]])
    assert scene["Peru"] == "Ann 2+2"
    scene.throw(WIN)
    assert scene["Peru"] == "Ann 2+1"
    assert scene.give("purge:Peru").throw(WIN)["Peru"] == "Ann 2"


def test_z10_the_fallen_rise_when_the_player_stops_or_dies():
    assert battle(Peru="Ann 5+3").give("purge:Peru").throw(LOSE).give("done")["Peru"] == "Ann 3+5"
    assert battle(Peru="Ann 2+3").give("purge:Peru").throw(LOSE)["Peru"] == 5


def test_z10_options_three_zombie_dice_and_the_fallen_stay_dead():
    territories = {"Siam": "Ann 1", "Peru": "Ann 6+3"}
    scene = (
        Scene(territories, purge_dice=3, purge_fallen="stay-dead").to_attack().give("purge:Peru")
    )
    assert scene.dice == [3, 3]
    assert scene.throw(LOSE, WIN)["Peru"] == "Ann 3"


def test_z11_a_costly_reclaim_leaves_the_territory_infected_and_earns_no_card():
    scene = battle(Peru="Ann 7", Brazil=3).give("Peru>Brazil")
    assert scene.dice == [3, 3]
    scene.give([[6, 4, 3], [5, 4, 3]]).throw(WIN).give(4)
    assert (scene["Peru"], scene["Brazil"]) == ("Ann 1", "Ann 4+2")
    assert scene.end_turn().war.humans["Ann"].cards == 0


def test_z11_the_fallen_stay_in_the_territory_when_the_attack_is_called_off():
    scene = battle(Peru="Ann 7", Brazil=3).give("Peru>Brazil").throw(LOSE)
    assert scene["Brazil"] == 3
    assert scene.give("done")["Brazil"] == 6


def test_z11_option_the_fallen_join_at_each_throw():
    territories = {"Siam": "Ann 1", "Peru": "Ann 7", "Brazil": 2}
    scene = Scene(territories, reclaim_fallen="each-throw").to_attack().give("Peru>Brazil")
    assert scene.give([[6, 4, 3], [5, 4]])["Brazil"] == 2
    assert scene.throw(WIN).give(5)["Brazil"] == "Ann 5"


def test_z12_in_an_infected_territory_the_dead_of_both_sides_rise_and_a_card_is_earned():
    scene = battle(Peru="Ann 6", Brazil="Bob 2+1").give("Peru>Brazil", [[6, 4, 1], [5, 4]])
    assert scene["Brazil"] == "Bob 1+1"
    scene.throw(WIN).give(4)
    assert scene["Brazil"] == "Ann 4+4"
    assert scene.end_turn().war.humans["Ann"].cards == 1


def test_z12_attacking_out_of_an_infected_territory_raises_nobody_and_zombies_stay():
    scene = battle(Peru="Ann 6+2", Brazil="Bob 2").give("Peru>Brazil", [[6, 4, 1], [5, 4]])
    scene.throw(WIN).give(4)
    assert (scene["Peru"], scene["Brazil"]) == ("Ann 1+2", "Ann 4")


def test_z13_each_traded_card_starts_an_outbreak_before_the_armies_are_placed():
    scene = Scene(SOUTH_AMERICA | {"Ural": 2}, cards={"Ann": 3})
    scene.give("trade", {"Peru": 1, "Ural": 1, "wild": 1}, "Egypt")
    assert (scene["Peru"], scene["Ural"], scene["Egypt"]) == ("Ann 3+3", 5, "Bob 1+3")
    assert scene.prompt.max == 3 + 2 + 4
    assert (scene.war.humans["Ann"].cards, scene.war.sets_traded) == (0, 1)


def test_the_territory_bonus_is_two_armies_once_a_turn():
    scene = Scene(SOUTH_AMERICA, cards={"Ann": 6})
    scene.give({"Peru": 1, "Brazil": 1, "Ural": 1})
    assert scene.ids == ["Brazil", "Peru"]
    scene.give("Brazil", "trade", {"Argentina": 1, "Siam": 1, "Japan": 1})
    assert (scene["Brazil"], scene["Argentina"]) == ("Ann 3+3", "Ann 1+3")
    assert scene.prompt.max == 5 + 4 + 6


def test_z20_five_cards_force_a_trade_and_any_three_are_taken_for_a_set():
    assert Scene(SOUTH_AMERICA, cards={"Ann": 2}).prompt.max == 5
    assert Scene(SOUTH_AMERICA, cards={"Ann": 4}).ids == ["trade", "done"]
    forced = Scene(SOUTH_AMERICA, cards={"Ann": 5})
    assert "wild" in forced.ids
    assert forced.give(SET).prompt.max == 9


@pytest.mark.parametrize(("taken", "trades"), [(3, 0), (4, 1), (6, 2)])
def test_eliminating_a_player_takes_their_cards_and_six_force_trades_down_to_four(taken, trades):
    territories = {"Siam": "Ann 1", "Peru": "Ann 4", "Brazil": "Cy 1"}
    scene = Scene(
        territories, players=("Ann", "Bob", "Cy"), cards={"Ann": 2, "Cy": taken}
    ).to_attack()
    scene.give("Peru>Brazil").throw(WIN).give(*[{"Japan": 1, "Ural": 1, "Egypt": 1}] * trades)
    assert scene.war.humans["Cy"].out
    assert scene.war.cap == 180
    assert scene.war.humans["Ann"].cards == 2 + taken - 3 * trades
    assert getattr(scene.prompt, "max", 0) == [0, 4, 10][trades]


def test_z19_the_last_zombie_earns_a_card_only_once_the_fallen_are_dead_too():
    scene = battle(Peru="Ann 5+1").give("purge:Peru").throw(LOSE, WIN)
    assert not scene.war.this_turn.last_zombie
    assert scene.give("purge:Peru").throw(WIN).end_turn().war.humans["Ann"].cards == 1
    other_left = battle(Peru="Ann 5+1", Ural="Bob 1+1").give("purge:Peru").throw(WIN)
    assert other_left.end_turn().war.humans["Ann"].cards == 0


def test_z22_sets_rise_in_value_or_are_fixed_by_insignia():
    assert [rising_set_value(n) for n in range(8)] == [4, 6, 8, 10, 12, 15, 20, 25]
    scene = Scene(SOUTH_AMERICA, cards={"Ann": 3}, sets="fixed").give("trade", SET, "cavalry")
    assert scene.prompt.max == 5 + 8


@pytest.mark.parametrize(
    ("rule", "targets"),
    [("adjacent", {"Brazil", "Peru"}), ("connected", {"Brazil", "Peru", "Venezuela"})],
)
def test_z22_fortifying_goes_to_a_neighbour_or_along_own_land(rule, targets):
    territories = SOUTH_AMERICA | {"Argentina": "Ann 5", "Siam": "Ann 2"}
    scene = Scene(territories, fortify=rule).to_attack()
    scene.give("done")
    assert {option.places[1] for option in scene.prompt.options[1:]} == targets
    scene.give("Argentina>Peru", 3)
    assert (scene["Argentina"], scene["Peru"], scene.war.turn) == ("Ann 2", "Ann 4", "Bob")


def test_z20_shambler_suggests_nothing_for_cards_that_were_shown():
    scene = Scene(SOUTH_AMERICA, cards={"Ann": 5}, sets="fixed")
    assert [scene.prompt.suggests, scene.give(SET).prompt.suggests] == [False, False]
