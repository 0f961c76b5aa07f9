"""What people are asked and shown, and what they can correct."""

import pytest

from companion.kit.errors import Refused
from companion.kit.prompts import Roll
from tests.companion.zombie_plague.scene import GAME, OUTER, SEARCHES, Scene


def test_a_walk_and_the_deed_at_its_end_are_one_answer():
    scene = Scene("K14 east")
    assert scene.prompt.default == "search M15"
    assert scene.prompt.options[0].label == "Search the bookshelf"
    assert (scene.play("search M15").at(), scene.state.ap) == ("M14 south", 0)


def test_the_suggestion_and_end_turn_stand_alone_and_plain_moves_are_folded_away():
    options = Scene("A14 east", zombies=["A12 south"]).prompt.options
    first = [option for option in options if not option.group and not option.rare]
    assert [option.label for option in first] == ["To the car, to search (B13)", "End turn"]
    assert [option.id for option in options if option.ends_turn] == ["done"]


def test_a_figure_can_be_steered_but_not_through_a_barricade():
    prompt = Scene("H11 west", barricades=["G11/H11"]).prompt
    assert (prompt.walk.start, prompt.walk.points) == ("H11 west", 4)
    assert prompt.walk.steps["H11 west"] == {
        "left": "H11 south",
        "right": "H11 north",
        "back": "I11 west",
    }
    assert set(prompt.walk.steps) - {option.id for option in prompt.options} == {"H11 west"}
    assert "Barricade the porch window at H12" in [
        o.label for o in prompt.options if o.at == "H12 west"
    ]


@pytest.mark.parametrize("answer", ["clear G14/H14", "car G6"])
def test_taking_down_a_barricade_and_driving_off_are_drastic_unless_suggested(answer):
    start = "H14 west" if "/" in answer else "G6 north"
    scene = Scene(start, "K14 east", barricades=["G14/H14"], items=["car-keys"])
    assert [
        option.id for option in scene.prompt.options if option.drastic and not option.group
    ] == [answer]


def test_after_a_short_move_ok_ends_the_turn():
    assert Scene("A14 east").play("B14 east").prompt.default == "done"


def test_the_hordes_turn_is_told_before_any_dice():
    zombies = ["B12 north", "D10 west", "V10 north"]
    scene = Scene("B10 north", zombies=zombies, horde="shambling").play("done")
    assert isinstance(scene.prompt, Roll)
    assert scene.checklist == ["Zombies 1, 2 and 3 step forward", "Put Zombie 4 on V8, facing west"]
    assert scene.scenes[0].lines[0].reason == "After Ann"
    assert scene.play((1, 2)).checklist == []
    assert (scene.play((1, 2)).checklist, scene.state.round) == ([], 2)


def test_shambler_can_throw_for_its_zombies():
    scene = Scene("B10 north", zombies=["B11 north"], horde="shambling", zombie_dice="shambler")
    assert "Shambler throws" in scene.play("done").told
    assert not scene.is_at("Bite")


def test_the_forecast_names_the_zombies_that_could_attack():
    scene = Scene("B10 north", zombies=["B12 north", "D10 east"])
    assert [item.text for item in GAME.forecast(scene.state)] == ["Zombie 1 can attack Ann"]


def test_a_correction_moves_adds_and_removes_zombies():
    scene = Scene("A1 east", zombies=["V10 north", "V11 north"])
    scene.correct(zombies={"1": {"square": None}, "2": {"facing": "west"}, "3": {"square": "K14"}})
    assert scene.zombies == {2: "V11 west", 3: "K14 north"}


def test_a_correction_sets_what_a_human_holds():
    held = {"weapon": "double-barrel", "loads": 1, "items": {"ammo": 1}}
    scene = Scene("A1 east").correct(humans={"Ann": held}, ap=2)
    ann = scene.ann
    assert (ann.weapon, ann.loads, ann.items, scene.state.ap) == ("double-barrel", 1, ["ammo"], 2)


def test_a_correction_in_mid_attack_ends_it_and_earns_no_card():
    scene = Scene("B14 north", zombies=["B13 south"]).correct(zombies={"1": {"kind": "surprise"}})
    scene.play("attack 1", 6).correct(zombies={"1": {"square": None}})
    assert (scene.is_at("HumanActs"), scene.state.ap) == (True, 3)


def test_four_zombies_corrected_on_to_a_barricade_break_it_next_turn():
    mob = ["G14 east", "F14 east", "E14 east", "A1 east"]
    scene = Scene("Q16 east", zombies=mob, barricades=["G14/H14"])
    assert scene.correct(zombies={"4": {"square": "D14"}}).to_zombies().barricades == set()


def test_a_correction_can_win_the_game():
    scene = Scene("K14 east", barricades=OUTER[1:], searched=SEARCHES)
    assert scene.correct(barricades={OUTER[0]: True}).state.result.winners == ["Ann"]


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ({"humans": {"Ann": {"square": "V10"}}}, "Ann and Zombie 1 are both on V10"),
        ({"humans": {"Ann": {"square": "C7"}}}, "cannot be 'C7'"),
        ({"humans": {"Ann": {"loads": 1}}}, "more loaded barrels"),
        ({"zombies": {"2": {"facing": "west"}}}, "Zombie 2 is off the board"),
    ],
)
def test_an_impossible_correction_is_refused(board, message):
    with pytest.raises(Refused, match=message):
        Scene("A1 east", zombies=["V10 north"]).correct(**board)


def test_correcting_a_fate_to_turned_adds_the_zombie_and_correcting_it_back_removes_it():
    scene = Scene("K14 east", "A1 east").correct(humans={"Ann": {"fate": "turned"}})
    assert scene.checklist == ["Swap Ann for Zombie 1"]
    assert scene.correct(humans={"Ann": {"fate": "playing"}}).zombies == {}


def test_a_correction_that_gives_the_turned_humans_zombie_itself_gets_no_second():
    board = {"humans": {"Ann": {"fate": "turned"}}, "zombies": {"1": {"square": "K14"}}}
    assert Scene("K14 east", "A1 east").correct(**board).zombies == {1: "K14 north"}
