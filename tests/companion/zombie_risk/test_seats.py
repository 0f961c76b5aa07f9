"""Bots and leavers in the players' seats, entering the board, and calling it a night."""

import pytest

from companion.kit.changes import change_seat, end_early, take_down
from companion.kit.errors import Refused
from companion.kit.prompts import DONE
from tests import scene as any_game
from tests.companion.zombie_risk.scene import GAME, LOSE, WIN, Scene

THREE = "Ann", "Bob", "Cy"


def seated(scene, **seats):
    for name, plays in seats.items():
        scene.change(change_seat, name, plays)
    return scene


def test_one_player_is_told_how_to_play_alone():
    with pytest.raises(Refused, match="add a bot or choose Last stand"):
        GAME.setup(["Ann"])


def test_a_game_that_starts_with_a_bot_tracks_the_whole_board():
    assert GAME.setup(["Ann", "Bob"], bots=["Bob"]).rules.tracking == "full"


def bot_beside_ann(**scene):
    """Bob's bot has only Argentina, and Ann has the rest of the world."""
    territories = {"Argentina": "Bob 9", "Peru": "Ann 2", "Brazil": "Ann 30"}
    return seated(Scene(territories, turn="Bob", rest="Ann", **scene), Bob="bot")


def test_a_person_throws_the_dice_when_a_bot_attacks_them():
    scene = bot_beside_ann()
    assert (scene.kind, scene.prompt.actor, scene.prompt.defender) == ("roll", "Ann", "Ann")
    assert DONE not in scene.ids, "only the bot may call its attack off"
    assert [(dice.min, dice.max) for dice in scene.prompt.dice] == [(3, 3), (1, 2)]


def test_a_bot_calls_off_an_attack_that_has_gone_badly():
    scene = bot_beside_ann()
    while scene.war.turn == "Bob":
        scene.throw(LOSE)
    assert scene["Argentina"] == "Bob 2"
    assert "Bob gives up in Peru, as the odds have turned." in scene.said


def test_a_bots_turn_is_told_as_scenes_with_reasons():
    scene = bot_beside_ann()
    attack = scene.scenes[-1]
    assert (attack.headline[0].full, attack.reason) == (
        "Bob attacks Peru from Argentina.",
        "To take South America.",
    )
    assert scene.throw(WIN).checklist == [
        "Take 2 armies off Peru.",
        "Move 11 armies from Argentina to Peru.",
    ]
    while scene.war.turn == "Bob":
        scene.throw(WIN)
    assert "Leave the deck alone: Shambler keeps Bob's cards." in scene.checklist
    assert len(scene.war.bot_hands["Bob"]) == scene.board["players"]["Bob"]["cards"] == 1


def test_a_bot_trades_the_cards_that_shambler_dealt_it():
    scene = Scene({"Argentina": "Bob 1", "Peru": "Ann 99", "Brazil": "Ann 99"}, rest="Ann")
    seated(scene.correct(players={"Bob": {"cards": 5}}), Bob="bot")
    dealt = scene.war.bot_hands["Bob"]
    scene.to_attack().end_turn()
    kept = scene.war.bot_hands["Bob"]
    (trade,) = [line for line in scene.said if line.startswith("Bob trades ") and " for 4" in line]
    assert len(kept) == 2
    assert [card for card in dealt if card not in trade] == kept


def test_the_real_cards_go_back_for_a_bot_and_are_dealt_anew_for_a_person():
    scene = seated(Scene({"Peru": "Ann 3"}, cards={"Bob": 2}), Bob="bot")
    assert scene.checklist == ["Put Bob's cards back in the deck."]
    seated(scene, Bob="person")
    assert scene.checklist == ["Bob draws 2 cards."]
    assert not scene.war.bot_hands


def take_bobs_last_territory(plays):
    territories = {"Peru": "Ann 5", "Siam": "Ann 1", "Brazil": "Bob 1"}
    scene = seated(Scene(territories, rest="Cy", players=THREE, cards={"Bob": 2}), Bob=plays)
    return scene.to_attack().give("Peru>Brazil").throw(WIN)


def test_whoever_conquers_a_bot_draws_real_cards_for_its_hand():
    scene = take_bobs_last_territory("bot")
    assert "Ann draws 2 cards." in scene.checklist


def test_nobody_is_said_to_eliminate_one_who_has_left():
    scene = take_bobs_last_territory("nobody")
    assert scene["Brazil"] == "Ann 3"
    assert not any("eliminate" in line for line in scene.said)
    with pytest.raises(Refused, match="None of Bob's armies is left"):
        seated(scene, Bob="person")


def test_neutrals_take_no_turn_and_defend_against_the_horde_unasked():
    territories = {"Peru": "Ann 3", "Japan": 9, "Mongolia": "Bob 2", "Siam": "Bob 4+1"}
    scene = Scene(territories, rest="Ann", turn="Bob")
    seated(scene, Bob="nobody")
    assert any("Japan attacks Mongolia" in line for line in scene.said)
    scene.to_attack().end_turn()
    assert "Round 2: Bob's turn." not in scene.said


def test_the_last_player_in_the_game_cannot_leave():
    scene = Scene({}, rest="Ann")
    with pytest.raises(Refused, match="Call it a night"):
        seated(scene, Ann="nobody")


def test_armies_move_in_before_the_lighter_level_is_offered():
    territories = {"Peru": "Ann 9", "Siam": "Ann 1", "Brazil": "Bob 1", "Japan": "Bob 1"}
    scene = Scene(territories, rest="Cy", players=THREE)
    seated(scene.to_attack(), Cy="bot").give("Peru>Brazil").throw(WIN)
    assert seated(scene, Cy="person").prompt.short == "Move to Brazil"
    assert scene.give(4).prompt.short == "No bots. Follow what?"


def horde_game():
    return Scene({"Japan": 5}, tracking="horde")


def test_the_board_is_entered_once_and_play_goes_on_in_full():
    scene = seated(horde_game(), Bob="bot").give("Enter the board")
    assert scene.give({"Peru": 4}).board["entered"] == {"Peru": {"owner": "Ann", "armies": 4}}
    scene.give(dict.fromkeys(set(scene.ids) - {"Japan", "Siam"}, 2))
    assert scene.prompt.text == "Who holds Siam?"
    scene.give("Ann", {"Siam": 7}, {"Bob": 3})
    assert [scene[name] for name in ("Japan", "Peru", "Siam", "Ural")] == [
        5, "Ann 4", "Ann 7", "Bob 2",
    ]  # fmt: skip
    assert scene.war.level.counts_armies
    assert scene.prompt.text.startswith("Ann places 3 armies")
    assert scene.checklist == ["Put Bob's cards back in the deck."]


def test_at_the_horde_level_only_armies_are_asked_for():
    setup = GAME.setup(["Ann", "Bob"], {"goal": "last-stand"}, seed=1)
    scene = any_game.Scene(GAME, *GAME.start(setup)).give(None)
    homes = {name: scene.state.held_by(name) for name in ("Ann", "Bob")}
    seated(scene, Bob="bot").give("Enter the board")
    assert scene.ids == homes["Ann"]
    before = scene.give(dict.fromkeys(homes["Ann"], 2)).state
    after = scene.give(dict.fromkeys(homes["Bob"], 1)).state
    assert (after.level.counts_armies, after.horde_size, scene.checklist) == (
        True,
        before.horde_size,
        [],
    )


def test_in_mid_turn_a_person_finishes_it_before_the_board_is_entered():
    scene = seated(horde_game().give(DONE), Ann="bot").give("Enter the board")
    assert (scene.war.phase, scene.prompt.actor) == ("attack", "Bob")
    scene.give(DONE, DONE)
    assert scene.prompt.short == "Ann's armies?"


def test_a_table_that_will_not_enter_the_board_keeps_its_person():
    scene = horde_game()
    before = scene.prompt
    seated(scene, Bob="bot").give("No bot after all")
    assert (scene.war.plays("Bob"), scene.prompt) == ("person", before)


def test_the_most_territories_win_a_game_that_is_called_a_night():
    scene = Scene({"Peru": "Ann 90"}, players=THREE).change(end_early)
    assert scene.war.result.winners == ["Bob"]


def test_equals_share_the_win_and_neutrals_do_not_count():
    scene = Scene({"Peru": "Ann 9", "Siam": "Cy 1"}, players=THREE)
    result = seated(scene, Bob="nobody").change(end_early).war.result
    assert result.in_words().fates == {"Ann": "won", "Bob": "left", "Cy": "won"}


@pytest.mark.parametrize(("overrun", "winner"), [(21, "Bob"), (22, "Horde")])
def test_the_horde_wins_the_standings_with_more_than_half_of_the_world(overrun, winner):
    territories = dict.fromkeys([*Scene({}).war.territories][:overrun], 1) | {"Siam": "Ann 1"}
    assert Scene(territories).change(end_early).war.result.winners == [winner]


def test_a_level_that_does_not_know_the_standings_asks():
    scene = horde_game().change(end_early)
    assert not scene.prompt.suggests
    assert scene.give({"Bob": 1}).war.result.winners == ["Bob"]


def test_once_no_bot_is_left_the_game_can_go_back_to_the_horde_level():
    scene = seated(Scene({"Peru": "Ann 3", "Siam": "Ann 2+1"}), Bob="bot")
    seated(scene, Bob="person").give("Only the zombies")
    assert (scene.war.rules.tracking, scene.war.turn, scene.kind) == ("horde", "Ann", "roll")
    assert scene.board["territories"]["Siam"] == {"owner": "Ann", "armies": None, "zombies": 1}
    assert scene.give("end", "not-last").war.turn == "Bob"


def test_the_board_can_be_taken_down_at_the_horde_level_which_then_goes_on():
    scene = horde_game()
    before = scene.prompt
    assert GAME.packing(scene.war).can_take_down
    scene.change(take_down).give({"Peru": 4})
    scene.give(dict.fromkeys(scene.ids, 2), {"Bob": 3})
    pieces = GAME.pieces(scene.war)
    assert (pieces["Peru"], pieces["Ural"], pieces["hand:2"]) == (
        {"army:1": 4},
        {"army:2": 2},
        {"card": 3},
    )
    assert not GAME.packing(scene.war).can_take_down
    assert (scene.give(None).prompt, GAME.pieces(scene.war)) == (before, {"Japan": {"zombie": 5}})


def test_one_who_has_left_can_be_given_no_cards():
    scene = seated(
        Scene({"Peru": "Ann 3", "Ural": "Bob 2"}, rest="Cy", players=THREE), Bob="nobody"
    )
    with pytest.raises(Refused, match="cannot be corrected"):
        scene.correct(players={"Bob": {"cards": 3}})
