import pytest

from companion.kit.errors import Refused
from tests.companion.pvz_skirmish.scenes import GAME, Scene
from tests.scene import Scene as AnyScene

MISSES = [[1, 2, 3]]


def test_the_zombies_begin_and_each_side_has_thirty_units_and_two_cards():
    scene = AnyScene(GAME, *GAME.start(GAME.setup(["Ann", "Bob"])))
    assert (scene.prompt.actor, scene.state.reserves) == ("Bob", {"Plants": 30, "Zombies": 30})
    assert scene.checklist[-2:] == ["Ann: draw 2 cards", "Bob: draw 2 cards"]


def test_a_five_and_a_three_are_five_units_and_three_actions_or_the_reverse():
    """The rulebook's example."""
    scene = Scene(reserves=(30, 30)).give([[5, 3]])
    assert scene.labels[:2] == ["5 units, 3 actions", "3 units, 5 actions"]

    scene.give("3 units, 5 actions")
    assert (scene.prompt.min, scene.prompt.max, scene.state.actions) == (3, 3, 5)


@pytest.mark.parametrize(("dice", "reserve", "units"), [([4, 4], 30, 4), ([4, 2], 2, 2)])
def test_nobody_is_asked_to_share_dice_that_give_the_same_units(dice, reserve, units):
    scene = Scene(reserves=(30, reserve)).give([dice])

    assert (scene.prompt.max, scene.state.actions) == (units, 4)


def test_p1_each_faction_keeps_its_colour_whoever_attacks():
    zombies = Scene("A1:3z A3:2p").give([[1, 1]])
    plants = Scene("A2:3z A3:2p", "Plants").give([[1, 1]], "A3 attacks A2")

    assert [dice.colour for dice in zombies.prompt.dice] == ["grey", "green"]
    assert [dice.colour for dice in plants.prompt.dice] == ["green", "grey"]


def test_p5_zombies_deploy_only_on_the_sidewalk():
    assert Scene(reserves=(30, 30)).give([[2, 2]]).labels == [f"Sidewalk {n}" for n in "ABCDE"]


def test_p5_plants_deploy_on_any_of_the_45_squares_that_has_no_zombies():
    scene = Scene("C4:1z", "Plants", reserves=(30, 0)).give([[2, 2]])

    assert set(scene.labels) == {f"{lane}{n}" for lane in "ABCDE" for n in range(1, 10)} - {"C4"}


def test_p5_zombies_on_the_sidewalk_can_be_shot_and_attacked():
    scene = Scene("A0:3z A1:3p A5:1p", "Plants").give([[2, 2]], "A5 shoots Sidewalk A", [[6]])
    scene.give("A1 attacks Sidewalk A", [[6, 1, 1], [3, 3]])

    assert scene.lawn == "A0:1z A1:2p A5:1p"


def test_p6_deploying_may_not_bring_a_square_above_three():
    scene = Scene("A0:1z A5:2p B5:3p", "Plants", reserves=(30, 0)).give([[4, 4]])

    assert "B5" not in scene.labels
    for too_many in {"A5": 2, "C1": 2}, {"C1": 4}:
        with pytest.raises(Refused, match="number from 0 to"):
            scene.give(too_many)
    assert scene.give({"A5": 1, "C1": 3}).state.reserves["Plants"] == 26


def test_p6_units_that_cannot_be_placed_stay_in_reserve():
    scene = Scene("A0:3z B0:3z C0:3z D0:4z E0:1z", reserves=(0, 10)).give([[6, 6]])

    assert scene.state.reserves["Zombies"] == 8
    assert scene.lawn == "A1:3z B1:3z C1:3z D1:4z E1:3z"


def test_p7_a_group_steps_into_the_square_just_vacated():
    scene = Scene("A2:1z A3:2z A4:3z").give([[1, 1]])

    assert scene.lawn == "A3:1z A4:2z A5:3z"
    assert scene.checklist == ["Move the zombies on A4, A3 and A2 one square on"]


def test_p7_the_advance_goes_nearest_the_house_first_and_then_top_lane_first():
    scene = Scene("A2:1z A3:1p C6:1z C7:1p B6:1z B7:1p").give([[1, 1]])
    order = []
    while scene.state.phase == "advance":
        order.append(scene.prompt.places[0])
        scene.give([[1]])

    assert order == ["B6", "C6", "A2"]


def test_zombies_eat_on_four_or_more_with_at_most_three_dice_and_no_defence():
    scene = Scene("A3:1z A4:5z A5:3p").give([[1, 1]])
    assert scene.dice == [("Zombies", 3, 3)]

    assert scene.give([[6, 4, 3]]).lawn == "A3:1z A4:5z A5:1p"


def test_zombies_that_eat_every_plant_step_in_and_those_behind_follow():
    assert Scene("A3:1z A4:3z A5:2p").give([[1, 1]], [[6, 5, 4]]).lawn == "A4:1z A5:3z"


def test_p7_eating_is_not_an_action():
    scene = Scene("A4:3z A5:3p").give([[1, 1]], MISSES)

    assert (scene.state.actions, scene.prompt.short) == (1, "A4 attacks A5, 3 v 3")


def test_p7_the_plants_may_play_no_card_against_eating():
    scene = Scene("A4:3z A5:3p", reserves=(5, 0)).give([[1, 1]], "Play a card")
    assert {option.group for option in scene.prompt.options} == {"Zombies", ""}

    scene.give("No card", [[6, 1, 1]], "Play a card", "play:Plants:#Change a die")
    assert scene.lawn == "A4:3z A5:2p"
    assert scene.dice == [("Zombies", 1, 3), ("Plants", 1, 2)], "it waits for the next throw"


def test_p7_no_card_is_offered_at_all_while_shamblers_zombies_eat():
    scene = Scene("A4:3z A5:3p", alone=True, shambler_throws=False).give([[1, 1]])

    assert (scene.prompt.short, scene.labels) == ("Eat A5: 4 or more", ["Shambler throws"])


def test_a_group_has_one_action_and_cannot_move_onto_other_zombies():
    scene = Scene("A1:1z A2:2z").give([[6, 6]])
    assert "A2 to A3" not in scene.labels

    scene.give("A3 to A4")
    assert scene.labels == ["A2 to A3", "End turn", "Play a card"]
    assert scene.give("A2 to A3").state.turn == "Ann"


def test_one_press_moves_as_many_groups_as_there_are_actions():
    scene = Scene("A1:1z A2:2z B5:1z C0:1z").give([[3, 3]])
    assert scene.prompt.default == "move-all"

    assert scene.give("Move 3 groups").lawn == "A3:1z A4:2z B7:1z C1:1z"
    assert scene.state.turn == "Ann"


def test_six_four_one_against_five_four_costs_each_side_one_and_ends_the_attack():
    """The rulebook's ground attack."""
    scene = Scene("A3:3z A5:2p").give([[6, 6]], [[6, 4, 1], [5, 4]])

    assert (scene.lawn, scene.state.turn) == ("A4:2z A5:1p", "Ann")


def test_zombies_that_clear_a_square_all_move_in_and_have_acted():
    scene = Scene("A3:4z A5:1p").give([[6, 6]], [[6, 4, 1], [5]])

    assert (scene.lawn, scene.state.turn) == ("A5:4z", "Ann")


def test_three_plants_that_shoot_six_four_three_remove_one_zombie():
    """The rulebook's ranged attack."""
    scene = Scene("B2:3z B8:3p", "Plants").give([[1, 1]])
    assert scene.dice == [("Plants", 3, 3)]

    assert scene.give([[6, 4, 3]]).lawn == "B2:2z B8:3p"


def test_plants_shoot_past_plants_at_the_closest_zombies_and_spare_hits_are_lost():
    scene = Scene("B1:3z B2:1z B4:1p B8:5p", "Plants").give([[1, 1]], [[6, 6, 6]])

    assert scene.lawn == "B1:3z B4:1p B8:5p"


def test_plants_shoot_neither_behind_them_nor_into_another_lane():
    assert Scene("A1:1z B4:3p B6:1z", "Plants").give([[6, 6]]).state.turn == "Bob"


def test_shooting_takes_no_answer_but_the_throws_and_stops_with_the_actions():
    scene = Scene("A1:3z A7:3p A8:3p A9:3p", "Plants").give([[2, 2]], MISSES, MISSES)

    assert (scene.checklist, scene.state.turn) == (["Ann: draw a card"], "Bob")


def test_p8_no_ranged_attack_follows_a_ground_attack():
    scene = Scene("A1:3z A2:3p B1:3z B9:3p C1:3z C2:3p", "Plants").give([[6, 6]])
    assert scene.prompt.text.startswith("B9 shoots at B1")

    scene.give("A2 attacks A1", [[1], [6]])
    assert scene.prompt.places == ("C2", "C1")
    assert scene.labels == ["End turn", "Shambler throws", "Play a card"]
    assert len(scene.dice) == 2


@pytest.mark.parametrize(
    ("throw", "lawn"), [([[6], [1]], "A2:1p E1:1z"), ([[6], [6]], "A1:1z E1:1z")]
)
def test_a_lone_plant_may_attack_and_neither_side_then_moves(throw, lawn):
    assert Scene("A1:1z A2:1p E1:1z", "Plants").give([[1, 1]], "A2 attacks A1", throw).lawn == lawn


@pytest.mark.parametrize(("lawn", "answers"), [("C9:1z", []), ("C8:1z", ["C9 to Porch C"])])
def test_p9_the_zombies_win_when_one_reaches_the_porch(lawn, answers):
    result = Scene(lawn).give([[1, 1]], *answers).state.result

    assert result.winners == ["Bob"]
    assert str(result.text) == "The Zombies win, played by Bob. They reached the porch in lane C."


@pytest.mark.parametrize(("reserve", "winners"), [(0, ["Ann"]), (1, None)])
def test_p9_the_plants_win_once_no_zombie_is_on_the_board_or_in_reserve(reserve, winners):
    result = Scene("A1:1z A9:1p", "Plants", (0, reserve)).give([[1, 1]], [[6]]).state.result

    assert (result and result.winners) == winners


def test_p9_a_lane_counts_as_breached_only_once():
    scene = Scene("A9:1z A8:1z B7:1z", lanes_to_breach=2).give([[2, 2]], "Move 2 groups")
    assert (scene.state.porch, scene.state.result) == ([2, 0, 0, 0, 0], None)

    assert str(scene.give([[1, 1]], [[1, 1]]).state.result.text).endswith("lanes A and B.")


def test_p9_the_plants_win_if_the_last_zombies_breach_too_few_lanes():
    assert Scene("A9:3z", lanes_to_breach=2).give([[1, 1]]).state.result.winners == ["Ann"]


def test_p9_the_reserves_and_the_cards_drawn_are_options():
    state, _ = GAME.start(GAME.setup(["Ann", "Bob"], {"plant_reserve": 40, "zombie_reserve": 9}))
    assert state.reserves == {"Plants": 40, "Zombies": 9}

    for cards, lines in (2, ["Bob: draw 2 cards"]), (0, []):
        assert Scene("A1:1z", cards_a_turn=cards).give([[1, 1]]).give("done").checklist == lines


def test_p10_no_card_or_upgrade_is_known_until_the_owner_enters_it():
    scene = Scene("A1:1z").give("Play a card")

    assert scene.state.cards == []
    assert {option.group for option in scene.prompt.options} == {"Plants", "Zombies", ""}


def test_odds_are_those_of_hitting_or_of_clearing_the_square_and_can_be_hidden():
    scene = Scene("A1:2z A2:3p", "Plants").give([[1, 1]])
    assert scene.prompt.odds == pytest.approx(91 / 216, abs=1e-4)
    assert scene.give("A2 attacks A1").prompt.odds == pytest.approx(2890 / 7776, abs=1e-4)

    hidden = Scene("A1:2z A2:3p", "Plants", show_odds=False).give([[1, 1]]).prompt
    assert {hidden.odds, *(option.odds for option in hidden.options)} == {None}


def test_the_forecast_is_the_free_advance():
    state = Scene("A3:1z A4:2z A5:1p B1:1z B2:3z").state

    assert [item.text for item in GAME.forecast(state)] == [
        "A4 eats at A5",
        "3 zombies: B2 → B3",
        "1 zombie: B1 → B2",
    ]


def test_a_correction_in_mid_attack_changes_its_dice_or_calls_it_off():
    scene = Scene("A3:3z A5:2p").give([[1, 1]])

    scene.correct(squares={"A5": {"plants": 1}})
    assert scene.dice == [("Zombies", 1, 3), ("Plants", 1, 1)]
    assert scene.correct(squares={"A5": {"plants": 0}}).labels[0] == "A4 to A5"


def test_one_field_hands_a_square_to_the_other_side():
    scene = Scene("A3:3z A5:2p").correct(squares={"A5": {"zombies": 1}})

    assert scene.lawn == "A3:3z A5:1z"
    with pytest.raises(Refused, match="cannot share B1"):
        scene.correct(squares={"B1": {"zombies": 1, "plants": 1}})
    with pytest.raises(Refused, match="cannot be corrected"):
        scene.correct(squares={"Sidewalk A": {"plants": 1}})


def test_a_correction_can_give_a_group_its_action_back_or_end_the_game():
    scene = Scene("A1:1z B1:1z").give([[2, 2]], "A2 to A3")

    scene.correct(squares={"A3": {"acted": False}}, actions=5)
    assert "A3 to A4" in scene.labels
    assert scene.prompt.text.startswith("5 actions left")
    assert scene.correct(squares={"Porch D": {"zombies": 1}}).state.result.winners == ["Bob"]


def test_an_attack_that_would_end_the_others_shooting_is_never_a_stray_tap():
    def attack(lawn):
        options = Scene(lawn, "Plants").give([[2, 2]]).prompt.options
        return next(option for option in options if option.id == "attack:A2")

    assert attack("A1:3z A2:3p B1:1z B9:1p").drastic
    assert "Nobody can shoot" in attack("A1:3z A2:3p B1:1z B9:1p").detail
    assert not attack("A1:3z A2:3p").drastic
