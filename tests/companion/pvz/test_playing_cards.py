"""Cards, played in the skirmish. The other two modes use the same steps."""

import random

import pytest

from companion.pvz.card_file import NAME
from companion.pvz.cards import EFFECTS, TURN_EFFECTS, WHEN, Card
from companion.pvz.rules.coins import cards_worth
from companion.pvz_skirmish.steps.actions import GroundAttack
from companion.pvz_skirmish.steps.turn import DrawCards
from companion.registry import GAMES
from companion.reports.simulate import Match, play_game
from tests.companion.pvz_skirmish.scenes import GAME, Scene, card_file
from tests.every_game import random_play

CARD = "play-card"


def card(faction, effect, **more):
    return {"name": "Test", "faction": faction, "coins": 1, "effect": effect, **more}


def upgrade(faction, effect, cost=2, **more):
    return {"name": "Test", "faction": faction, "cost": cost, "effect": effect, **more}


def zombies_attack(lawn="A3:3z A5:2p", **more):
    """It stands at the roll of A4's attack on A5."""
    return Scene(lawn, **more).give([[1, 1]])


def shambler_attacks(*cards):
    """It stands at the roll of A8's attack on A9, whatever the bot would have chosen."""
    scene = Scene("A8:3z A9:2p", alone=True, cards=cards, shambler_throws=False).own("Test")
    scene.state.stack[1:], scene.state.actions = [DrawCards("Zombies", 0), GroundAttack("A8")], 1
    GAME.settle(scene.state, scene.log)
    return scene


def test_cards_add_no_question_to_a_turn_in_which_none_is_played():
    entered = {NAME: card_file(card("Plants", "re-roll"), upgrade("Zombies", "move"))}
    with_cards, without = (play_game(GAME, Match(files=files)) for files in (entered, {}))
    assert (with_cards.answers, with_cards.throws) == (without.answers, without.throws)

    no_action_is_open = Scene("A1:1z", "Plants").give([[6, 6]])
    assert no_action_is_open.state.turn == "Bob"


def test_a_die_is_changed_after_the_throw_that_ended_the_battle_and_the_turn():
    scene = zombies_attack().give([[6, 5, 1], [5, 4]])
    assert (scene.lawn, scene.state.turn) == ("A5:3z", "Ann")

    scene.give(CARD, "play:Plants:#Change a die", "Plants: 5", 6)
    assert (scene.lawn, scene.state.turn) == ("A4:2z A5:1p", "Ann")
    assert "6-5-1 v 5-4 becomes 6-5-1 v 6-4." in scene.said


def test_the_other_side_can_answer_with_a_card_of_its_own():
    scene = zombies_attack().give([[6, 5, 1], [5, 4]])
    scene.give(CARD, "play:Plants:#Change a die", "Plants: 5", 6)

    assert scene.give(CARD, "play:Zombies:#Change a die", "Zombies: 6", 7).lawn == "A5:3z"


def test_a_re_roll_throws_only_the_chosen_dice():
    scene = zombies_attack().give([[6, 5, 1], [5, 4]], CARD, "play:Plants:#Re-roll", {"1-1": 1})
    assert scene.dice == [("Plants", 1, 1)]

    assert scene.give([[6]]).lawn == "A4:1z A5:2p"


def test_looking_at_the_menu_changes_nothing():
    scene = zombies_attack().give([[6, 5, 1], [5, 4]])
    before = scene.state

    assert scene.give(CARD, "No card").state == before


def test_a_throw_closes_once_a_person_passes_up_the_chance_or_corrects_the_board():
    def after_the_throw():
        return zombies_attack("A3:3z A5:2p E1:1z").give([[6, 5, 1], [5, 4]])

    assert after_the_throw().state.last_throw
    assert after_the_throw().give([[1, 1]]).state.last_throw is None
    assert after_the_throw().correct(reserves={"Plants": 1}).state.last_throw is None


def test_between_two_throws_the_player_says_which_is_meant():
    scene = Scene("A1:3z A8:3p A9:3p", "Plants").give([[2, 2]], [[5, 2, 1]])
    scene.give(CARD, "play:Plants:#Change a die")
    assert scene.labels == ["On 5-2-1", "On the next throw"]

    scene.give("On the next throw", [[4, 3, 3]], "Plants: 4", 6)
    assert scene.lawn == "A1:2z A8:3p A9:3p"


def test_a_card_played_beforehand_holds_a_throw_that_would_end_the_game():
    scene = zombies_attack("A7:1z A9:1p").give(CARD, "play:Zombies:#Re-roll", [[1], [4]])
    assert scene.state.result is None

    assert scene.give({"0-0": 1}, [[5]]).lawn == "A9:1z"


def test_a_throw_is_still_open_after_shamblers_turn_which_then_gets_the_same_dice():
    scene = Scene("A1:1z A9:1p", "Plants", (0, 20), alone=True).give([[1, 1]], [[5]])
    its_dice = [line for line in scene.said if line.startswith("Shambler throws")]

    scene.give(CARD, "Change a die", 6)
    assert "6: A9 hits 1 zombie on A1." in scene.said
    assert [line for line in scene.said if line.startswith("Shambler throws")] == its_dice != []


def test_more_or_fewer_dice_last_for_one_throw():
    scene = Scene("A3:3z A5:2p B3:3z B5:2p").give([[2, 2]])
    scene.give(CARD, "play:Zombies:#One more die", CARD, "play:Zombies:#One less enemy die")
    assert (scene.dice, scene.prompt.odds) == ([("Zombies", 1, 4), ("Plants", 1, 1)], None)

    assert scene.give([[1, 1, 1, 6], [5]]).dice == [("Zombies", 1, 3), ("Plants", 1, 2)]


def test_a_die_is_added_after_the_throw_but_nobody_loses_more_units_than_they_have():
    scene = zombies_attack("A3:3z A5:1p").give([[6, 5, 1], [3]])
    scene.give(CARD, "play:Plants:#One more die", "On 6-5-1 v 3", [[2]])

    assert "6-5-1 against 3-2: Plants -1." in scene.said
    assert scene.lawn == "A5:3z"


def test_the_lowest_die_is_taken_away_after_the_throw():
    scene = zombies_attack().give([[3, 2, 1], [5, 4]])

    assert scene.give(CARD, "play:Zombies:#One less enemy die", "last").lawn == "A4:2z A5:2p"


def test_p6_a_card_adds_units_from_the_reserve_above_the_stacking_limit():
    scene = Scene("A1:1z A5:3p", reserves=(2, 0)).give(CARD, "play:Plants:#Add units", "A5")
    assert scene.prompt.max == 2

    assert (scene.give(2).lawn, scene.state.reserves["Plants"]) == ("A1:1z A5:5p", 0)


def test_p6_a_card_moves_units_above_the_stacking_limit_but_not_onto_the_enemy():
    scene = Scene("A1:3z B1:2z A5:3p").give(CARD, "play:Zombies:#Move units", "B1")
    assert "A5" not in scene.labels

    assert scene.give("A1", 2).lawn == "A1:5z A5:3p"


def test_a_group_that_a_card_moves_gets_no_second_action():
    scene = Scene("A1:1z B1:1z").give([[6, 6]], "A2 to A3")
    scene.give(CARD, "play:Zombies:#Move units", "A3", "C3")

    assert scene.labels == ["B2 to B3", "End turn", "Play a card"]


def test_removing_the_last_zombie_wins():
    scene = Scene("A1:2z").give(CARD, "play:Plants:#Remove units", 2)

    assert scene.state.result.winners == ["Ann"]


def test_a_unit_added_after_seeing_the_dice_can_hold_the_square():
    scene = zombies_attack(reserves=(1, 0)).give([[6, 5, 1], [5, 4]])

    assert scene.give(CARD, "play:Plants:#Add units", "last", "A5").lawn == "A4:3z A5:1p"


def test_an_entered_card_is_picked_by_name_and_lasts_one_ground_attack():
    cards = [card("Plants", "bonus", die="all", when="defence", lasting=True)]
    scene = Scene("A3:3z A5:2p B3:3z B5:2p", cards=cards).give([[2, 2]], CARD, "Plants: Test")

    scene.give([[6, 5, 1], [5, 4]])
    assert scene.said[1:3] == [
        "6-5-1 against 6-5: Zombies -2.",
        "With Test, 6-5-1 v 5-4 becomes 6-5-1 v 6-5.",
    ]
    assert scene.give([[6, 5, 1], [5, 4]]).lawn == "A4:1z A5:2p B5:3z"


def test_a_card_for_the_defence_does_not_touch_an_attack_and_can_be_ended():
    scene = Scene("A1:3z A2:3p", "Plants", cards=[card("Plants", "dice", when="defence")])
    scene.give([[1, 1]], "A2 attacks A1", CARD, "Plants: Test")
    assert scene.dice == [("Plants", 1, 3), ("Zombies", 1, 2)]

    assert scene.give(CARD, "Plants: End Test").state.in_play == []


def test_a_lasting_upgrade_works_unasked_for_the_rest_of_the_game():
    cards = [upgrade("Plants", "bonus", when="ranged", lasting=True)]
    scene = Scene("A0:3z A9:1p", "Plants", cards=cards).give("Card or upgrade", "Plants: Buy Test")

    scene.give([[1, 1]], [[5]], [[1, 1]], "done", [[1, 1]], [[5]])
    assert scene.lawn == "A1:1z A9:1p"


def test_an_upgrade_adds_to_each_deployment_from_the_turn_it_is_bought():
    cards = [upgrade("Zombies", "extra-units", lasting=True)]
    scene = Scene(reserves=(0, 30), cards=cards).give([[2, 2]], {"Sidewalk A": 2})
    scene.give(CARD, "Zombies: Buy Test")
    assert scene.prompt.short == "Deploy 1 zombie"

    assert scene.give({"Sidewalk B": 1}, "done", [[1, 1]], [[2, 2]]).prompt.max == 3


def test_upgrades_are_for_sale_only_in_ones_own_turn_and_before_acting():
    cards = [upgrade("Zombies", "extra-actions", lasting=True)]

    assert "Zombies: Buy Test" not in Scene("A1:1z", "Plants", cards=cards).give(CARD).labels
    scene = Scene("A1:1z B1:1z", cards=cards).give([[2, 2]], "A2 to A3", CARD)
    assert "Zombies: Buy Test" not in scene.labels


def test_a_one_use_upgrade_is_gone_once_used_until_a_correction_brings_it_back():
    scene = Scene("A1:3z B1:3z", "Plants", cards=[upgrade("Plants", "remove", amount=3)])
    scene.give(CARD, "Plants: Buy Test", CARD, "Plants: Test", "A1", 3)
    assert scene.lawn == "B1:3z"
    assert not {"Plants: Test", "Plants: Buy Test"} & set(scene.give(CARD).labels)

    assert "Plants: Test" in scene.correct(upgrades={"Plants": {"Test": {"state": "owned"}}}).labels


def test_an_entered_move_keeps_to_its_reach_and_its_own_side():
    cards = [upgrade("Plants", "move", amount=3, reach=1, lasting=True)]
    scene = Scene("A1:1z A2:3p", "Plants", cards=cards).own("Test").give(CARD, "Plants: Test")

    assert scene.labels == ["A3", "B2"]


def test_shamblers_cards_are_asked_for_only_if_it_could_use_them():
    def first_prompt(*cards):
        state, _ = GAME.start(
            GAME.setup(["Ann"], {"bots_draw": False}, 0, {NAME: card_file(*cards)})
        )
        return GAME.let_shambler_play(state, GAME.prompt(state), []).short

    assert first_prompt(card("Plants", "add"), card("Zombies", "none")) == "Units and actions"
    assert first_prompt(upgrade("Zombies", "add")) == "Draw a card for Shambler"


def test_shambler_buys_an_upgrade_with_the_coins_drawn_for_it():
    cards = [upgrade("Zombies", "extra-actions", cost=3, lasting=True)]
    scene = Scene("A0:1z", alone=True, cards=cards, cards_a_turn=2).give("2 coins", "1 coin")
    scene.give([[1, 1]])

    assert "Zombies buy Test for 3 coins." in scene.said
    assert scene.checklist[1:3] == [
        "From Shambler's cards, discard a 2-coin card and a 1-coin card",
        "Give Shambler the upgrade Test",
    ]
    assert scene.state.shambler_hand == []


def test_shambler_pays_exactly_and_keeps_its_powers():
    one, two = Card("", "Zombies", 1), Card("", "Zombies", 2)
    power = Card("Test", "Zombies", 2, effect="add")

    assert cards_worth([power, one, one, two], 4) == [two, one, one]
    assert cards_worth([power, two], 3) is None


def test_shamblers_hand_can_be_corrected():
    scene = Scene("A1:1z", "Plants", alone=True).correct(cards={"shambler": {"(2 coins)": 3}})

    assert [card.coins for card in scene.state.shambler_hand] == [2, 2, 2]


@pytest.mark.parametrize(
    ("throw", "lawn", "kept"),
    [([[5, 5, 1], [5, 4]], "A9:3z", 0), ([[2, 2, 1], [5, 4]], "A8:1z A9:2p", 1)],
)
def test_shambler_plays_a_bonus_only_when_it_turns_a_pair(throw, lawn, kept):
    scene = shambler_attacks(card("Zombies", "bonus")).give(throw)

    assert (scene.lawn, len(scene.state.shambler_hand)) == (lawn, kept)
    assert ("From Shambler's cards, discard Test" in scene.checklist) != kept


def test_shambler_changes_the_die_that_gains_most():
    scene = shambler_attacks(card("Zombies", "change-die", whose="enemy"))

    assert scene.give([[5, 4, 1], [6, 4]]).lawn == "A9:3z"


def test_shambler_has_its_bad_dice_thrown_again():
    scene = shambler_attacks(card("Zombies", "re-roll", amount=2)).give([[6, 1, 1], [2, 2]])
    assert scene.dice == [("Zombies", 2, 2)]

    assert scene.give([[3, 1]]).lawn == "A9:3z"


def test_shambler_takes_its_extra_die_before_the_throw():
    scene = shambler_attacks(card("Zombies", "dice", when="attack"))

    assert scene.dice[0] == ("Zombies", 4, 4)
    assert "From Shambler's cards, discard Test" in scene.checklist


@pytest.mark.parametrize(
    ("power", "lawn", "line"),
    [
        (card("Zombies", "add", amount=2), "A3:5z A9:3p", "Put 2 zombies on A2"),
        (card("Zombies", "remove", amount=2), "A3:3z A9:1p", "Take 2 plants off A9"),
        (card("Zombies", "move", amount=3, reach=2), "A5:3z A9:3p", "Move 3 zombies from A2 to A4"),
    ],
)
def test_shambler_backs_its_leading_group_with_a_card(power, lawn, line):
    scene = Scene("A1:3z A9:3p", reserves=(0, 0), alone=True, cards=[power], shambler_throws=False)
    scene.own("Test").state.stack.pop()
    scene.state.reserves["Zombies"], scene.state.actions = 2, 1
    GAME.settle(scene.state, scene.log)
    assert line in scene.checklist

    assert scene.give().lawn == lawn


def test_shambler_uses_a_lasting_upgrade_once_a_round():
    cards = [upgrade("Zombies", "remove", lasting=True)]
    scene = Scene("A1:3z A9:3p", alone=True, cards=cards, shambler_throws=False).own("Test")

    assert scene.give([[1, 1]]).lawn == "A3:3z A9:2p"
    assert scene.give([[1, 1]], "done", [[1, 1]]).lawn == "A5:3z A9:1p"


def random_cards(rng):
    for number, effect in enumerate(EFFECTS * 2):
        signed = effect in ("bonus", "dice")
        yield {
            "name": f"Card {number}",
            "faction": rng.choice(["Plants", "Zombies"]),
            "cost" if effect in TURN_EFFECTS or rng.random() < 0.3 else "coins": rng.randint(1, 2),
            "effect": effect,
            "amount": rng.choice([-1 if signed else 3, 1, 2]),
            "lasting": rng.random() < 0.5,
            "when": rng.choice([*WHEN]),
            "whose": rng.choice(["own", "enemy", "own" if signed else "either"]),
            "reach": rng.randint(0, 2),
        }


@pytest.mark.parametrize(
    ("game_id", "options"),
    [
        ("pvz-skirmish", {"plant_reserve": 30, "zombie_reserve": 30, "lanes_to_breach": 5}),
        ("pvz-basic", {"tracking": "full"}),
    ],
)
@pytest.mark.parametrize("players", [1, 2])
def test_random_play_with_every_kind_of_card_keeps_every_property(game_id, options, players):
    files = {NAME: card_file(*random_cards(random.Random(players)))}
    states = list(
        random_play(GAMES[game_id], 1, 120, files, players, 0.08 * (players - 1), **options)
    )

    assert any(state.in_play or state.dice for state in states)
