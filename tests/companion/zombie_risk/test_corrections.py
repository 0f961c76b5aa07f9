import pytest

from companion.kit.errors import Refused
from tests.companion.zombie_risk.scene import GAME, LOSE, WIN, Scene


def mid_battle():
    territories = {"Siam": "Ann 1", "Peru": "Ann 9", "Brazil": "Bob 4+1"}
    return Scene(territories).to_attack().give("Peru>Brazil").throw(LOSE)


def test_a_battle_goes_on_with_the_corrected_pieces():
    scene = mid_battle().correct(territories={"Peru": {"armies": 3}, "Brazil": {"armies": 1}})
    assert scene.dice == [2, 1]
    assert scene.throw(WIN)["Brazil"] == "Ann 2+4"


@pytest.mark.parametrize("brazil", [{"owner": "Ann"}, {"armies": 0}, {"owner": None}])
def test_a_battle_whose_defender_is_corrected_away_just_ends(brazil):
    scene = mid_battle().correct(territories={"Brazil": brazil})
    assert scene.war.territories["Brazil"].zombies == 1
    assert (scene.war.phase, scene.ids[0]) == ("attack", "done")
    assert not scene.war.this_turn.conquered


def test_a_correction_pays_no_bonus_for_what_it_overruns_or_eliminates():
    names = "Argentina", "Brazil", "Peru", "Venezuela"
    territories = {"Siam": "Ann 1", "Ural": "Ann 1", "Peru": "Cy 1"}
    scene = Scene(territories, players=("Ann", "Bob", "Cy"), cards={"Cy": 2})
    scene.correct(territories={name: {"armies": 0, "zombies": 2} for name in names})
    assert (scene.war.horde_size, scene.war.fallen) == (8, ["South America"])
    assert scene.war.humans["Cy"].out
    assert not scene.correct(territories={"Peru": {"owner": "Cy"}}).war.humans["Cy"].out


def test_the_whole_board_can_be_sent_back_with_one_change():
    scene = mid_battle()
    board = GAME.board(scene.war)
    board["territories"]["Japan"]["armies"] = 7
    assert scene.correct(**board)["Japan"] == "Bob 7"


@pytest.mark.parametrize(
    ("territories", "cause"),
    [
        ({"Atlantis": {"armies": 1}}, "no 'Atlantis'"),
        ({"Japan": {"armies": -1}}, "from 0 to 999"),
        ({"Japan": {"armies": 1000}}, "from 0 to 999"),
        ({"Japan": {"armies": "3"}}, "whole number"),
        ({"Japan": {"armies": True}}, "whole number"),
        ({"Japan": {"armies": 0}}, "neither an army nor a zombie"),
        ({"Japan": {"owner": "Zed"}}, "cannot be 'Zed'"),
        ({"Japan": {"owner": None, "armies": 1}}, "armies but no owner"),
        ({"Japan": {"owner": "Bob", "armies": 0, "zombies": 2}}, "with no army"),
        ({"Japan": 3}, "cannot be corrected"),
        ([], "cannot be corrected"),
    ],
)
def test_an_impossible_correction_is_refused_by_its_cause(territories, cause):
    with pytest.raises(Refused, match=cause):
        mid_battle().correct(territories=territories)


def test_a_territory_cannot_be_emptied_during_set_up_either():
    war, _ = GAME.start(GAME.setup(["Ann", "Bob"], {"tracking": "full"}))
    with pytest.raises(Refused, match="neither an army nor a zombie"):
        GAME.correct(war, {"territories": {"Peru": {"armies": 0}}})


@pytest.mark.parametrize(("cards", "is_forced"), [(5, True), (3, False)])
def test_cards_corrected_while_placing_armies_bring_the_trade_back(cards, is_forced):
    scene = Scene({"Siam": "Ann 1", "Peru": "Ann 1"}).correct(players={"Ann": {"cards": cards}})
    assert ("wild" in scene.ids, "trade" in scene.ids) == (is_forced, not is_forced)


def test_a_player_named_after_a_territory_shares_no_correction_with_it():
    scene = Scene({"Siam": "India 1"}, turn="India", players=("India", "Bob"))
    assert {fix.path[0] for fix in GAME.fixes(scene.war) if fix.place == "India"} == {"territories"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda war: setattr(war, "turn", "Zed"), "Zed is not playing"),
        (lambda war: setattr(war.stack[-1], "target", "Mu"), "Mu is not on the map"),
        (lambda war: war.fallen.append("Mu"), "Mu is not on the map"),
        (lambda war: war.world.neighbours["Peru"].pop(), "the map is not the classic board"),
        (
            lambda war: setattr(war.territories["Peru"], "armies", 10**6),
            "Peru has more than 100,000",
        ),
    ],
)
def test_a_state_that_no_play_can_reach_has_a_problem(spoil, cause):
    war = mid_battle().war
    spoil(war)
    assert GAME.problems(war)[0].startswith(cause)


def test_armies_corrected_in_a_conquered_territory_are_the_ones_that_moved_in():
    scene = Scene({"Siam": "Ann 1", "Peru": "Ann 9", "Brazil": "Bob 1"}).to_attack()
    scene.give("Peru>Brazil").throw(WIN)
    assert scene.kind == "number"
    scene.correct(territories={"Brazil": {"armies": 4}})
    assert (scene["Brazil"], scene["Peru"], scene.kind) == ("Ann 4", "Ann 6", "choice")
    assert [*GAME.pieces(scene.war)["Brazil"].values()] == [4]
    assert scene.checklist == ["Peru: 6 of Ann's armies"]
