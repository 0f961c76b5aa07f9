"""Rulings L1 to L6, L11 and L13. The weapons' rulings are in test_weapons, L12 in test_cards."""

import pytest

from companion.zombie_plague.rules.squares import square_name
from tests.companion.zombie_plague.scene import GAME, OUTER, SEARCHES, Scene


def started(names, *answers, **options):
    scene = Scene("A1 east")
    scene.state, _ = GAME.start(GAME.setup(names, options, seed=3))
    return scene.play(*answers)


@pytest.mark.parametrize(
    ("pose", "cost"),
    [("C9 north", 1), ("C11 north", None), ("C10 east", 1), ("C10 south", 2), ("B10 north", 3)],
)
def test_each_step_and_quarter_turn_costs_1_ap(pose, cost):
    """From C10, facing north, with a shrub behind."""
    assert Scene("C10 north").board["reach"].get(pose) == cost


def test_a_human_may_step_back_and_a_zombie_may_not():
    scene = Scene("B10 north", zombies=["V10 north"]).play("B14 north")
    assert scene.at() == "B14 north"

    moves = [move[2:] for move in scene.to_zombies().ids if move.startswith("1 ")]
    assert sorted(moves) == sorted(
        [
            *("V10 north", "V10 east", "V10 south", "V10 west"),
            *("V9 north", "V9 east", "V9 west", "V8 north", "W10 east", "U10 west"),
        ]
    )


def test_figures_block_the_way():
    reach = Scene("A10 north", "A8 north", zombies=["A11 north"]).board["reach"]
    assert "A9 north" in reach
    assert not {"A8 north", "A7 north", "A11 north", "A12 north"} & reach.keys()


@pytest.mark.parametrize(("row", "cost"), [(14, 1), (12, 1), (13, None)])
def test_l1_a_door_or_window_costs_the_usual_1_ap_and_a_wall_is_shut(row, cost):
    assert Scene(f"G{row} east").board["reach"].get(f"H{row} east") == cost


def test_l1_a_barricade_stops_movement_and_attacks_both_ways():
    scene = Scene("H14 west", zombies=["G14 east"], weapon="rifle", barricades=["G14/H14"])
    assert "attack 1" not in scene.ids
    assert scene.to_zombies().play("1 G14 east").is_at("ZombiesAct")

    scene = Scene("G14 east", barricades=["G14/H14"])
    assert "H14 east" not in scene.ids


def test_l1_a_barricade_stops_a_push():
    scene = Scene("I14 west", zombies=["H14 east"], weapon="knife", barricades=["G14/H14"])
    assert scene.play("attack 1", 5).zombies == {1: "H14 east"}


def test_l1_a_barricade_comes_down_for_1_ap_unless_the_house_rule_is_off():
    scene = Scene("H14 west", barricades=["G14/H14"]).play("clear G14/H14")
    assert (scene.barricades, scene.state.ap) == (set(), 3)
    assert "clear G14/H14" not in Scene("H14 west", barricades=["G14/H14"], take_down=False).ids


@pytest.mark.parametrize(("each", "zombies"), [(4, 8), (2, 4)])
def test_l2_the_sides_start_on_opposite_edges_and_humans_go_first(each, zombies):
    scene = started(["Ann", "Bob"], "west", "A14 east", starting_zombies=each)
    assert "A14 east" not in scene.ids
    scene.play("A4 east")

    assert (scene.prompt.actor, scene.state.ap) == ("Ann", 4)
    assert len(scene.zombies) == zombies
    assert all(pose[0] == "X" and pose.endswith("west") for pose in scene.zombies.values())


def test_l2_sixteen_zombies_fit_on_every_edge():
    for side in "north", "east", "south", "west":
        scene = started(["A", "B", "C", "D"], side)
        while scene.state.phase == "setup":
            scene.play(scene.prompt.default)
        assert len(scene.zombies) == 16


def test_l2_a_zombie_player_places_the_horde_in_one_answer():
    scene = started(["Ann", "Zed"], "north", "K1 south", zombie_players=1, starting_zombies=2)
    assert scene.prompt.actor == "Zed"
    assert scene.play({"A20": 1, "K20": 1}).zombies == {1: "A20 north", 2: "K20 north"}


FOUR = ["V14 north", "V15 north", "V16 north", "V17 north"]


def test_l3_under_the_limit_one_zombie_enters_and_may_act():
    scene = Scene("K14 east", zombies=FOUR[:2]).play("done")
    assert scene.prompt.actor == "Zed"
    squares = [option.split()[0] for option in scene.ids]
    assert len({s[0] for s in squares}) == 1 or len({s[1:] for s in squares}) == 1

    scene.play(scene.ids[5])
    assert len(scene.zombies) == 3
    assert any(option.startswith("3 ") for option in scene.ids)


def test_l3_the_edge_is_random():
    facings = {Scene("K14 east", seed=seed).play("done").ids[0].split()[1] for seed in range(20)}
    assert len(facings) == 4


@pytest.mark.parametrize(("kind", "enters"), [("ordinary", 0), ("bonus", 1), ("turned", 1)])
def test_l3_only_ordinary_zombies_count_towards_the_limit(kind, enters):
    scene = Scene("K14 east", zombies=FOUR).correct(zombies={"4": {"kind": kind}})
    assert len(scene.to_zombies().zombies) == 4 + enters


def test_l3_no_zombie_leaves_when_the_limit_drops():
    scene = Scene("K14 east", "A1 east", zombies=[*FOUR, "V18 north"])
    scene.correct(humans={"Bob": {"fate": "escaped"}}).to_zombies()
    assert (scene.board["zombie_limit"], len(scene.zombies)) == (4, 5)


def test_l4_a_two_square_window_takes_five_ap_as_in_the_rulebook():
    scene = Scene("H11 west", items=["power-drink"])
    scene.play("drink", "barricade G11/H11", "barricade G12/H12")
    assert (scene.barricades, scene.state.ap) == ({"G11/H11", "G12/H12"}, 8 - 5)


def test_l4_either_side_will_do_but_the_garage_door_will_not():
    assert Scene("G14 east").play("barricade G14/H14").barricades == {"G14/H14"}
    assert not any(option.startswith("barricade") for option in Scene("N4 east").ids)
    assert "barricade P6/P7" in Scene("P7 north").ids


MOB = ["G14 east", "F14 east", "F13 east", "E13 east"]


def test_l5_four_joined_zombies_break_in_at_the_start_of_their_next_turn():
    scene = Scene("Q16 east", zombies=MOB, barricades=["G14/H14", "G12/H12"]).next_round()
    assert scene.board["besieged"] == ["G14/H14"]
    assert scene.barricades == {"G14/H14", "G12/H12"}

    assert scene.to_zombies().barricades == {"G12/H12"}
    assert "Take the barricade off the front door" in scene.checklist
    assert "1 I14 east" in scene.ids, "it cost no AP"


@pytest.mark.parametrize(
    ("zombies", "breaks"),
    [
        (["H14 west", "I14 west", "I13 west", "I12 west"], True),
        (["G14 east", "F13 east", "E13 east", "D13 east"], False),
        (["G14 east", "G13 east", "H13 east", "I13 east"], False),
        (["G14 east", "G13 east", "G12 east", "H12 east"], True),
        (["G14 east", "F14 east", "H14 east", "I14 east"], False),
        (["F14 east", "F13 east", "E13 east", "D13 east"], False),
    ],
    ids=["inside", "diagonal", "wall", "open window", "two each side", "not touching"],
)
def test_l5_which_four_count(zombies, breaks):
    scene = Scene("Q16 east", zombies=zombies, barricades=["G14/H14"]).next_round().to_zombies()
    assert (not scene.barricades) == breaks


def test_l5_killing_one_of_the_four_saves_the_barricade():
    scene = Scene("D13 east", zombies=MOB, barricades=["G14/H14"], weapon="bat").next_round()
    assert scene.play("attack 4", 6).board["besieged"] == []
    assert scene.to_zombies().barricades == {"G14/H14"}


def bitten(ann="B10 north", others=(), **more):
    scene = Scene(ann, "X1 west", zombies=["A10 east", *others], **more)
    return scene.to_zombies().play("1 A10 east")


def test_l6_only_doubles_wound_and_each_attack_costs_1_ap():
    scene = bitten().play((6, 5))
    assert scene.is_at("Bite")
    assert scene.play((1, 2)).at() == "B10 north"
    assert not scene.is_at("Bite")


def test_l6_a_wound_pushes_the_human_who_turns_only_on_a_1():
    scene = bitten().play((3, 3))
    assert (scene.at(), scene.prompt.actor) == ("C10 north", "Ann")
    assert scene.play(2).ann.fate == "playing"

    scene = bitten().play((3, 3), 1)
    assert scene.ann.fate == "turned"
    assert scene.board["zombies"]["3"] == {
        "square": "C10",
        "facing": "north",
        "kind": "turned",
        "player": None,
    }


def test_l6_a_human_with_no_room_stays_and_wounds_do_not_add_up():
    scene = bitten(others=["C10 east"]).play((3, 3), 2, (4, 4), 2)
    assert (scene.at(), scene.ann.fate) == ("B10 north", "playing")


def test_a_turned_player_may_play_their_own_zombie():
    scene = Scene("B10 north", "K14 west", zombies=["A10 east"], horde="shambling")
    scene.play("done", "done", (1, 2), (3, 3), 1, "play", "done")
    assert scene.prompt.actor == "Ann"
    assert {option.split()[0] for option in scene.ids} == {"3", "shambler", "done"}
    assert scene.play("3 C8 north").zombies[3] == "C8 north"


def test_a_zombie_player_may_leave_the_rest_of_a_turn_to_shambler():
    scene = Scene("V10 north", zombies=FOUR).to_zombies().play("4 V17 east", "shambler")
    assert scene.zombies == {1: "V12 north", 2: "V13 north", 3: "V14 north", 4: "V17 east"}


def test_two_zombie_players_take_alternate_turns():
    scene = started(["Ann", "Bob", "Yan", "Zed"], "west", "A1 east", "A2 east", zombie_players=2)
    scene.play(scene.prompt.default)
    assert scene.to_zombies().prompt.actor == "Yan"
    assert scene.play("done").to_zombies().prompt.actor == "Zed"


def last_door(**changes):
    plan = {"barricades": OUTER[1:], "searched": SEARCHES, "zombies": ["S3 west"]} | changes
    return Scene("H14 west", "A1 east", **plan).play("barricade G14/H14")


def test_l11_the_humans_win_with_inner_doors_open_and_a_zombie_in_the_garage():
    result = last_door().state.result
    assert result.winners == ["Ann", "Bob"]
    assert result.in_words().fates == {
        "Ann": "survived",
        "Bob": "survived",
        "Zed": "played the zombies",
    }


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ({"barricades": OUTER[1:-1]}, {"barricade": ["R16/S16"]}),
        ({"searched": SEARCHES[1:]}, {"search": ["T3"]}),
        ({"zombies": ["N18 north"]}, {"kill": [1]}),
    ],
)
def test_l11_each_of_the_three_conditions_is_needed(changes, left):
    scene = last_door(**changes)
    assert scene.state.result is None
    assert scene.board["to_win"] == {"search": [], "barricade": [], "kill": []} | left


def test_l11_killing_the_last_intruder_wins_at_once():
    scene = last_door(zombies=["I14 west"], weapon="bat").play("attack 1", 5)
    assert scene.state.result.in_words().short == "The humans win"


def test_l11_the_last_search_wins_only_after_its_card():
    others = [square for square in SEARCHES if square != "M15"]
    for card, is_won in ("ammo", True), ("surprise", False), ("smash", False):
        scene = Scene("M14 south", barricades=OUTER, searched=others, horde="shambling")
        assert bool(scene.play("search M15", card).state.result) == is_won


def test_l11_the_zombies_win_when_the_last_human_turns():
    scene = Scene("B10 north", zombies=["A10 east"], horde="shambling").play("done", (2, 2), 1)
    assert (scene.state.result.winners, scene.state.result.in_words().fates) == (
        ["Zombies"],
        {"Ann": "turned"},
    )


def test_l11_the_cars_doors_are_g2_and_g6():
    assert [square_name(door) for door in Scene("A1 east").state.house.car_doors] == ["G2", "G6"]


def test_l11_the_cars_4_ap_run_across_turns_and_the_game_goes_on_for_the_rest():
    scene = Scene("F6 east", "K14 east", items=["car-keys"]).play("car G6")
    assert (scene.ann.car_ap, scene.ann.fate) == (3, "playing")

    scene.next_round().play("car G6")
    assert (scene.ann.fate, scene.prompt.actor) == ("escaped", "Bob")
    assert "E4" not in scene.board["to_win"]["search"], "it left with the car"

    result = scene.correct(humans={"Bob": {"fate": "turned"}}).state.result
    assert (result.winners, str(result.fates["Ann"]), str(result.fates["Bob"])) == (
        ["Ann"],
        "escaped",
        "turned",
    )


def test_l11_anything_else_done_between_starts_the_4_ap_again():
    scene = Scene("F6 east", items=["car-keys"]).play("car G6").next_round()
    assert scene.play("G6 north", "car G6").ann.car_ap == 3


def test_l13_how_boring_puts_a_bonus_zombie_in_an_empty_room():
    scene = Scene("K14 east", zombies=FOUR, how_boring=True).next_round()
    assert {option.group for option in scene.prompt.options} == {
        "Kitchen",
        "Bedroom",
        "Study",
        "Bathroom",
    }
    assert scene.play("N18 north").board["zombies"]["5"]["kind"] == "bonus"
    assert len(Scene("K14 east", zombies=FOUR).next_round().zombies) == 4


@pytest.mark.parametrize(
    ("ann", "answers"),
    [
        ("M14 south", ["search M15", "ammo", "done", "done"]),
        ("H14 west", ["barricade G14/H14", "done", "done"]),
        ("V13 south", ["attack 1", 2, "done", "done", "done"]),
        ("V13 south", ["done", "1 V14 north", (1, 2), (1, 2), "done"]),
    ],
    ids=["search", "barricade", "attack", "bite"],
)
def test_l13_a_round_in_which_either_side_does_something_is_not_boring(ann, answers):
    scene = Scene(ann, zombies=FOUR, how_boring=True).play(*answers)
    assert (scene.state.round, len(scene.zombies), scene.is_at("HumanActs")) == (2, 4, True)


def test_l13_with_nobody_left_behind_the_car_waits_for_everybody():
    scene = Scene("G6 north", "K6 west", items=["car-keys"], car="together").play("car G6")
    assert scene.ann.fate == "playing"
    assert scene.play("I6 west").state.result.winners == ["Ann", "Bob"]


def test_l13_a_car_that_stalls_is_tried_once_a_turn_and_starts_on_a_6():
    scene = Scene("G6 north", items=["car-keys"], car="stalls").play("car G6", 5)
    assert (scene.ann.fate, scene.state.phase) == ("in the car", "zombies")
    assert scene.next_round().play(6).state.result.in_words().short == "Ann got away"


def test_l13_four_zombies_against_a_stalled_car_get_the_driver():
    mob = ["E2 south", "F2 south", "G2 south", "H2 south"]
    scene = Scene("G6 north", zombies=mob, items=["car-keys"], car="stalls").play("car G6", 5)
    assert "has one try left" in scene.play("done").told
    assert scene.play(5).state.result.winners == ["Zed"]
