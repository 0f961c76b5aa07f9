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
    assert scene.war.result.text == "Ann wins a partial victory, with Australia safe."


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
    assert scene.war.result.short == "Total victory for Ann"
    assert scene.war.result.fates == {"Ann": "won", "Bob": "conquered"}


def test_z18_option_the_last_human_wins_by_surviving_a_whole_round():
    territories = {"Peru": "Bob 1", "Brazil": "Ann 4", "Japan": "Ann 9+1"}
    for survival in True, False:
        scene = Scene(territories, rest="Ann", survival=survival).to_attack()
        scene.give("Brazil>Peru").throw(WIN).give("done", "done", None)
        assert (scene.war.round, scene.war.result) == (2, None)
        scene.to_attack().give("done", "done", None)
        assert (scene.war.result is not None) == survival
