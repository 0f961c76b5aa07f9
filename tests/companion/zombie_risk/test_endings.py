import pytest

from companion.kit.changes import change_seat, end_early
from companion.zombie_risk.options import OVERRUN_BEFORE_RESCUE, RESCUE_ROUND
from companion.zombie_risk.world import classic_world
from tests.companion.zombie_risk.scene import WIN, Scene

OVERRUN = dict.fromkeys(classic_world().neighbours, 1)
AUSTRALIA = dict.fromkeys(classic_world().regions["Australia"].territories, "Ann 5")


def test_z18_the_horde_wins_when_no_human_is_left():
    scene = Scene(OVERRUN | {"Peru": "Ann 1", "Brazil": 9}, turn="Horde").throw(WIN)
    assert (scene.war.result.winners, scene.prompt) == (["Horde"], None)


def test_z18_partial_victory_is_offered_the_moment_it_holds():
    scene = Scene(OVERRUN | AUSTRALIA | {"Indonesia": "Ann 5+1"}).to_attack()
    assert "claim" not in scene.ids
    scene.give("purge:Indonesia").throw(WIN).give("claim")
    assert str(scene.war.result.text) == "Ann wins a partial victory, with Australia safe."


def test_z18_a_stake_in_another_continent_or_another_human_prevents_it():
    for siam in "Ann 1", "Bob 1":
        scene = Scene(OVERRUN | AUSTRALIA | {"Indonesia": "Ann 5+1", "Siam": siam}).to_attack()
        assert "claim" not in scene.give("purge:Indonesia").throw(WIN).ids


def test_z18_being_driven_out_of_a_continent_can_bring_it_about():
    scene = Scene(OVERRUN | AUSTRALIA | {"Argentina": "Ann 1", "Peru": 9}, turn="Horde").throw(WIN)
    assert (scene.war.phase, scene.ids) == ("horde", ["claim", "play-on"])


def test_z18_one_who_plays_on_is_not_nagged_and_may_still_claim():
    scene = Scene(OVERRUN | AUSTRALIA | {"Indonesia": "Ann 5+1"}).to_attack()
    scene.give("purge:Indonesia").throw(WIN).give("play-on").correct(sets_traded=1)
    assert scene.ids[:2] == ["done", "claim"]
    assert scene.give("claim").war.result.winners == ["Ann"]


def test_z18_total_victory_needs_all_42_clean():
    scene = Scene({"Peru": "Bob 1", "Brazil": "Ann 4", "Japan": "Ann 3+1"}, rest="Ann").to_attack()
    assert scene.give("Brazil>Peru").throw(WIN).war.result is None
    scene.give("purge:Japan").throw(WIN)
    assert str(scene.war.result.short) == "Total victory for Ann"
    assert scene.war.result.in_words().fates == {"Ann": "won", "Bob": "was conquered"}


def test_z18_option_the_last_human_wins_by_surviving_a_whole_round():
    territories = {"Peru": "Bob 1", "Brazil": "Ann 4", "Japan": "Ann 9+1"}
    for survival in True, False:
        scene = Scene(territories, rest="Ann", survival=survival).to_attack()
        scene.give("Brazil>Peru").throw(WIN).give("done", "done")
        assert (scene.war.round, scene.war.result) == (2, None)
        scene.to_attack().give("done", "done")
        assert (scene.war.result is not None) == survival


def test_one_who_played_on_still_has_the_partial_victory_when_it_is_called_a_night():
    scene = Scene(OVERRUN | AUSTRALIA | {"Indonesia": "Ann 5+1"}).to_attack()
    scene.give("purge:Indonesia").throw(WIN).give("play-on").change(end_early)
    assert str(scene.war.result.short) == "Partial victory for Ann"


def test_the_last_human_beside_a_leavers_armies_is_offered_the_victory():
    scene = Scene(AUSTRALIA | {"Japan": 2}, tracking="horde").change(change_seat, "Bob", "nobody")
    assert (scene.ids, scene.prompt.suggests) == (["play-on", "claim"], False)
    assert "claim" in scene.give("play-on").ids
    assert scene.give("end", "claim").war.result.winners == ["Ann"]


def test_those_who_lose_on_the_standings_have_survived():
    scene = Scene(OVERRUN | {"Peru": "Ann 9", "Siam": "Bob 9"}).change(end_early)
    assert scene.war.result.in_words().fates == {"Ann": "survived", "Bob": "survived"}


def test_calling_it_a_night_finishes_the_hordes_turn_first():
    scene = Scene({"Iceland": "Ann 1", "Argentina": 5}, turn="Horde").change(end_early)
    assert (scene.war.result, scene.kind) == (None, "roll")
    assert scene.throw(WIN).war.result.winners == ["Bob"]


@pytest.mark.parametrize("tracking", ["horde", "full"])
def test_the_rescue_ends_the_game_on_the_most_territories(tracking):
    scene = Scene({"Iceland": "Ann 1", "Japan": 1}, turn="Bob", tracking=tracking, rescue=True)
    scene.war.round = RESCUE_ROUND
    scene.give("end", {"Bob": 1}) if tracking == "horde" else scene.to_attack().end_turn()
    assert str(scene.war.result.text).startswith("The rescue ships land. Bob has kept the most")


@pytest.mark.parametrize("fewer", [0, 1])
def test_the_ships_turn_back_if_the_horde_has_overrun_enough(fewer):
    hordes = dict.fromkeys([*OVERRUN][: OVERRUN_BEFORE_RESCUE[2] - fewer], 1)
    scene = Scene(hordes | {"New Guinea": "Ann 1"}, turn="Bob", rescue=True, growth="human")
    scene.war.round = RESCUE_ROUND
    assert scene.to_attack().end_turn().war.result.winners == ["Bob" if fewer else "Horde"]
