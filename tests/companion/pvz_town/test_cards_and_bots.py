"""Cards in town, Shambler's zombies, and whole games."""

import pytest

from companion.pvz.cards import Card
from companion.reports.simulate import Match, outcome_of, play_game, report
from tests.companion.pvz_skirmish.scenes import card_file
from tests.companion.pvz_town.scenes import ADVANCED, BASIC, Scene, deployed, full, invading
from tests.every_game import random_play

ALONE = {"players": ["Ann"]}
EFFECTS = "bonus", "change-die", "dice", "re-roll", "add", "remove", "move"
CARDS = {
    "pvz-cards.toml": "format = 1\n"
    + "".join(
        f'[[card]]\nname = "{effect}"\nfaction = "{side}"\ncoins = 1\neffect = "{effect}"\n'
        "amount = 2\nreach = 1\n"
        for side in ("Plants", "Zombies")
        for effect in EFFECTS
    )
}
"""Made up for the tests."""


def test_a_card_changes_the_throw_just_made_and_takes_back_the_conquest():
    scene = deployed({"Peel Hill": 1, "Sock Marsh": 1}, {"Mulch Gate": 3}, files=CARDS)
    scene.give("Mulch Gate > Peel Hill", [[5, 1], [4]])
    assert scene.at("Peel Hill") == ("Zombies", 2)

    scene.give("play-card", "play:Plants:=bonus", "last")

    assert (scene.at("Peel Hill"), scene.at("Mulch Gate")) == (("Plants", 1), ("Zombies", 2))
    assert not scene.state.now.has_conquered


def test_a_card_changes_a_throw_in_light_tracking():
    scene = invading(files=CARDS).give([[5], [4]], "play-card", "play:Plants:=bonus", "last")
    assert "6: Zombies -1." in " ".join(scene.said)


def test_a_card_moves_units_as_far_as_its_reach():
    zombies = {"Mulch Gate": 5, "Peel Hill": 1, "Windy Knoll": 1}
    scene = deployed({"Sock Marsh": 1}, zombies, files=CARDS)
    scene.give("play-card", "play:Zombies:=move", 2)
    assert [scene.state.units[name] for name in zombies][:3] == [3, 3, 1]


def test_extra_dice_that_fell_both_sides_leave_the_defender_one_unit():
    scene = deployed({"Peel Hill": 1}, {"Mulch Gate": 2}, files=CARDS)
    scene.give("Mulch Gate > Peel Hill")
    for faction in "Plants", "Zombies":
        scene.give("play-card", f"play:{faction}:=dice")
    scene.give([[6, 1, 1], [2, 2, 2]])
    assert (scene.at("Peel Hill"), scene.at("Mulch Gate")) == (("Plants", 1), ("Zombies", 1))


@pytest.mark.parametrize("tracking", ["light", "full"])
def test_entering_cards_adds_no_question(tracking):
    def answers(files):
        return play_game(BASIC, Match(options={"tracking": tracking}, files=files)).answers

    assert answers(CARDS) == answers({})


def test_shambler_goes_for_an_objective_and_says_so():
    scene = full({"Clover Tip": 1}, {"Drowsy Ditch": 3}, **ALONE)
    assert scene.prompt.places == ("Drowsy Ditch", "Sock Marsh")
    assert scene.checklist == ["Put 3 zombies on Drowsy Ditch"]
    assert "Sock Marsh for “Hold the Water Tower”" in " ".join(scene.said)
    assert "done" not in scene.ids

    scene.give([[6, 6], [1]])
    while scene.kind == "roll":
        scene.give("shambler")
    assert scene.state.objectives["Hold the Water Tower"] == "Zombies"
    assert "The Zombies get “Hold the Water Tower”" in scene.checklist


def test_shambler_takes_a_win_that_it_has_in_hand():
    scene = deployed({"Clover Tip": 1}, {"Sock Marsh": 30}, "Plants", **ALONE)
    two = {name: {"collected_by": "Zombies"} for name in ("Hold six in fog", "Hold six wagons")}

    scene.correct(objectives=two).give("end-turn")

    assert scene.state.result.winners == ["Shambler"]
    assert not any("invade" in line for line in scene.said)


def test_shambler_makes_no_hopeless_attack_and_gives_up_a_lost_one():
    walls = dict.fromkeys(["Peel Hill", "Worm Rise"], 12)
    assert full(walls, {"Windy Knoll": 1}, **ALONE).state.faction == "Plants"

    scene = full(dict.fromkeys(walls, 3), {"Windy Knoll": 2}, **ALONE).give([[1, 1, 1], [6, 6]])
    assert any(line.startswith("They stop") for line in scene.said)


def test_shambler_trades_its_coins_and_plays_the_powers_that_were_entered():
    scene = deployed({"Peel Hill": 9, "Worm Rise": 9}, {"Windy Knoll": 1}, "Plants", **ALONE)
    two_coins = Card("", "Zombies", coins=2)
    scene.state.shambler_hand = [two_coins, two_coins, Card("More", "Zombies", 1, 0, "add", 2)]
    scene.give("done")
    while scene.state.faction == "Plants":
        scene.give("done")
    assert scene.state.units_of("Zombies") == 1 + 3 + 2 + 7
    assert scene.state.shambler_hand == []


@pytest.mark.parametrize(("throws", "asks"), [("never", True), ("gnomes", False)])
def test_shambler_can_throw_against_gnomes_by_itself(throws, asks):
    scene = full({"Gull Point": 1}, {"Drowsy Ditch": 3}, shambler_throws=throws, **ALONE)
    assert (scene.kind == "roll") == asks


def test_the_forecast_is_what_shambler_then_does():
    scene = full({"Clover Tip": 1, "Gull Point": 1}, {"Drowsy Ditch": 3}, "Plants", **ALONE)
    invades, deploys = BASIC.forecast(BASIC.copy(scene.state))
    scene.give({"Gull Point": 3}, "done")
    assert (deploys.text, invades.places) == ("3 more in Drowsy Ditch", scene.prompt.places)
    assert BASIC.forecast(Scene().state) == []


@pytest.mark.parametrize("game", [BASIC, ADVANCED])
def test_shambler_beats_a_random_player(game):
    match = Match(players=1, bots=["random"])
    played = report(outcome_of(play_game(game, match, number)) for number in range(5))
    assert played.winners == {"Shambler": 5}


@pytest.mark.parametrize("tracking", ["light", "full"])
@pytest.mark.parametrize("goal", ["objectives", "domination"])
def test_bots_finish_advanced_play(tracking, goal):
    result = play_game(ADVANCED, Match(options={"tracking": tracking, "goal": goal})).state.result
    assert ("Total Domination" in str(result.text)) == (goal == "domination")


@pytest.mark.parametrize(("game", "players"), [(BASIC, 1), (BASIC, 2), (ADVANCED, 1)])
def test_random_play_with_every_kind_of_card(game, players):
    states = list(random_play(game, 3, 120, CARDS, players, tracking="full"))
    assert states[-1].round > 1


def after_a_lasting_card():
    """In light tracking, the Zombies have won a throw with +1 for the invasion."""
    entry = {"name": "Cone", "faction": "Zombies", "coins": 1, "effect": "bonus", "lasting": True}
    scene = invading(files={"pvz-cards.toml": card_file(entry)})
    scene.give("play-card", "Zombies: Cone", [[4, 2, 1], [4]])
    assert scene.said[2:] == [
        "5-2-1 against 4: Plants -1.",
        "With Cone, 4-2-1 v 4 becomes 5-2-1 v 4.",
    ]
    return scene


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("A new invasion", "4-2-1 against 4-3: Zombies -2."),
        ("The same invasion", "5-2-1 against 4-3: Zombies -1, Plants -1."),
    ],
)
def test_light_asks_whether_a_card_for_one_invasion_still_counts(answer, verdict):
    scene = after_a_lasting_card().give([[4, 2, 1], [4, 3]])
    assert not scene.prompt.suggests

    assert scene.give(answer).said[0] == verdict
    assert bool(scene.state.in_play) == (answer == "The same invasion")


def test_it_is_not_asked_where_the_card_would_change_nothing():
    assert after_a_lasting_card().give([[6], [1]]).said[1:] == ["6 against 1: Plants -1."]


@pytest.mark.parametrize("answer", ["new-invasion", "gnomes", "fog", "done", "end-turn"])
def test_the_card_lapses_once_the_table_turns_to_something_else(answer):
    assert after_a_lasting_card().give(answer).state.in_play == []
