"""Last stand's rules, as docs/last-stand.md gives them."""

import pytest

from companion.kit.changes import change_seat, end_early
from companion.kit.prompts import DONE
from companion.kit.setup import settings_of
from companion.reports.simulate import Match, play_game
from companion.zombie_risk.last_stand.raids import decoys_for
from companion.zombie_risk.last_stand.rounds import Dawn, StandRound
from companion.zombie_risk.last_stand.state import LAST_ROUND, SCALES
from companion.zombie_risk.state import Territory
from companion.zombie_risk.steps.rounds import Turn
from tests import scene as any_game
from tests.companion.zombie_risk.scene import GAME, Scene

STAND = {"goal": "last-stand", "tracking": "full"}
TWO = SCALES[2]


def stand(territories, labs, at, round_=1, found=0, **scene):
    """Ann and Bob, as the turn of `at` begins, or at "dawn"."""
    war = Scene(territories, **scene, **STAND).war
    war.round, war.stand.labs, war.stand.found, war.stack = round_, [*labs], found, []
    war.result = None
    for human in war.humans.values():
        human.out = False
    order = [*war.players, "Horde", "dawn"]
    war.push(*[Turn(name) for name in order[order.index(at) : -1]], Dawn(), StandRound())
    played = Scene.__new__(Scene)
    any_game.Scene.__init__(played, GAME, war)
    return played


@pytest.mark.parametrize("players", SCALES)
def test_the_set_up_is_one_short_checklist_and_gives_everyone_a_lab(players):
    scene = any_game.Scene(
        GAME, *GAME.start(GAME.setup(GAME.colours[:players], STAND, seed=players))
    )
    war = scene.state
    assert len(scene.checklist) == players + len(["colour", "hordes", "labs"])
    assert all(war.territories[lab].is_overrun for lab in war.stand.labs)
    beside_labs = {
        war.territories[t].owner for lab in war.stand.labs for t in war.world.neighbours[lab]
    }
    assert beside_labs >= set(war.players)


def test_a_lab_with_an_army_in_it_at_dawn_gives_a_part_and_is_replaced():
    territories = {"Peru": "Ann 1+9", "Japan": 2, "Siam": 2, "Ural": 2, "Congo": 2}
    scene = stand(territories, ["Peru", "Japan", "Siam", "Ural"], "dawn")
    assert scene.board["last_stand"]["found"] == 1
    assert scene.board["last_stand"]["labs"] == ["Japan", "Siam", "Ural", "Congo"]
    assert "Move Peru to the cure's pile." in scene.checklist
    assert GAME.goal(scene.war).startswith(f"Cure 1 of {TWO.parts['normal']}, round 2 of 8.")


def test_each_outbreak_is_larger_than_the_last():
    sizes = [stand({}, ["Peru"], "dawn", round_).war.horde_size for round_ in (1, 2, 3)]
    assert sizes == [3, 4, 5]


def test_the_last_part_wins_for_everyone_even_with_no_land():
    scene = stand({}, ["Peru"], "dawn", LAST_ROUND, found=TWO.parts["normal"] - 1)
    assert scene.war.result.winners == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("round_", "missing", "why"), [(8, 1, "time has run out"), (7, TWO.labs + 1, "out of reach")]
)
def test_the_horde_wins_once_the_cure_cannot_be_finished(round_, missing, why):
    result = stand({"Peru": 1}, ["Peru"], "dawn", round_, TWO.parts["normal"] - missing).war.result
    assert result.winners == ["Horde"]
    assert why in result.text


def radio():
    return stand({"Peru": 11, "Siam": 1}, ["Peru"], "dawn")


def test_an_air_strike_destroys_half_of_a_horde():
    assert radio().give("Strike Peru")["Peru"] == 6


def test_an_airdrop_lasts_one_round_for_every_player():
    scene = radio().give("airdrop").give("Brazil")
    assert scene.prompt.max == TWO.supply + TWO.rise + TWO.airdrop
    assert scene.to_attack().end_turn().prompt.max == TWO.supply + TWO.rise + TWO.airdrop


def test_a_lab_that_is_given_up_is_replaced_by_another():
    labs = radio().give("Give up Peru").war.stand.labs
    assert "Peru" not in labs
    assert len(labs) == TWO.labs


def test_armies_can_go_to_a_friend_in_or_beside_a_lab_and_nobody_attacks_a_friend():
    scene = stand({"Peru": 3, "Argentina": "Ann 5"}, ["Peru", "Japan"], "Ann")
    assert set(scene.ids) == {"Argentina", "Brazil", "Venezuela", "Japan", "Kamchatka", "Mongolia"}
    scene.give({"Brazil": TWO.supply})
    assert scene["Brazil"] == f"Bob {TWO.supply + 1}"
    assert scene.ids == [DONE, "Argentina>Peru", "end"]


def test_one_who_loses_everything_takes_over_a_territory_on_their_next_turn():
    scene = stand({"Argentina": 30, "Peru": "Ann 2", "Ural": "Bob 4"}, ["Argentina"], "Horde")
    scene.give("finish")
    assert (scene.war.held_by("Ann"), scene.war.living, scene.war.cap) == ([], ["Ann", "Bob"], 180)
    scene.give("airdrop", "Ural")
    assert scene["Ural"] == "Ann 4"
    assert scene.checklist == ["Swap Bob's armies in Ural for as many of Ann's."]


def test_the_armies_of_one_who_leaves_are_shared_out():
    scene = stand({"Peru": 3, "Argentina": "Ann 5"}, ["Peru"], "Ann")
    assert scene.change(change_seat, "Bob", "nobody").prompt.max == 2 * TWO.supply


@pytest.mark.parametrize(("more", "winners"), [(0, ["Horde"]), (1, ["Ann", "Bob"])])
def test_called_a_night_the_table_wins_if_it_is_ahead_of_the_clock(more, winners):
    scene = stand({"Peru": 3}, ["Peru"], "Ann", 5, found=TWO.parts["normal"] // 2 + more)
    assert scene.change(end_early).war.result.winners == winners


def test_a_bot_draws_a_horde_off_a_lab_with_a_decoy():
    territories = {"Argentina": 20, "Peru": "Ann 2", "Brazil": "Ann 1"}
    scene = stand(territories, ["Peru"], "Ann")
    assert decoys_for(scene.war, "Peru", 2) is None
    scene.change(change_seat, "Ann", "bot")
    assert "To draw hordes off Peru." in scene.said
    assert scene.war.territories["Brazil"].armies > scene.war.territories["Peru"].armies
    scene.war.territories["Brazil"] = Territory(zombies=1)
    assert decoys_for(scene.war, "Peru", 2, allowed=scene.war.territories) is None


@pytest.mark.parametrize("style", ["turtle", "random"])
def test_those_who_do_not_play_for_the_labs_lose(style):
    played = play_game(GAME, Match(1, STAND, [style], seed=1))
    assert played.state.result.winners == ["Horde"]


def test_the_set_up_screens_have_a_figure_for_each_choice_and_size_of_table():
    settings = {setting.id: setting for setting in settings_of(GAME.rules_type)}
    for choice in *settings["goal"].choices, *settings["difficulty"].choices:
        assert [*choice.measured] == [*GAME.player_counts]


def test_at_the_horde_level_a_quiet_turn_is_one_answer_and_no_holder_is_asked_for():
    setup = GAME.setup(["Ann", "Bob"], STAND | {"tracking": "horde"}, seed=1)
    scene = any_game.Scene(GAME, *GAME.start(setup)).give(None)
    assert scene.prompt.text.startswith(f"Ann places {TWO.supply} armies.")
    assert not any(label.startswith(("Attack", "Trade")) for label in scene.labels)
    assert scene.give("End turn").prompt.actor == "Bob"
    assert all(
        territory.owner or territory.is_overrun for territory in scene.state.territories.values()
    )


@pytest.mark.parametrize(("players", "style"), [(1, "cleanser"), (4, "cleanser"), (3, "random")])
def test_the_horde_level_plays_the_same_game_as_full(players, style):
    horde, full = (
        play_game(GAME, Match(players, STAND | {"tracking": level}, [style], seed=5)).state
        for level in ("horde", "full")
    )
    assert (horde.result, horde.stand, horde.round) == (full.result, full.stand, full.round)
    assert [z.zombies for z in horde.territories.values()] == [
        z.zombies for z in full.territories.values()
    ]


def test_a_person_and_two_bots_play_to_an_end_within_eight_rounds():
    setup = GAME.setup(["Ann", "Bob", "Cy"], STAND, seed=3, bots=["Bob", "Cy"])
    scene = any_game.Scene(GAME, *GAME.start(setup))
    while scene.prompt:
        assert scene.prompt.actor in ("Ann", "Everyone")
        scene.give(getattr(scene.prompt, "default", None) or _to_the_end(scene))
    assert scene.state.round <= LAST_ROUND
    assert scene.state.stand.found


def _to_the_end(scene):
    return "finish" if scene.kind == "roll" else None
