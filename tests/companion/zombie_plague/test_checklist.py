"""What the table is told to do on the real board, and what it hears."""

import itertools

import pytest

from companion.kit.changes import change_rules
from companion.kit.news import Told, Weight, headline_of
from companion.zombie_plague.board_file import FILE_NAME
from companion.zombie_plague.events import Struck, Turned
from companion.zombie_plague.orders import is_on_the_table
from companion.zombie_plague.rules.figures import human_reach, prey, targets, zombie_reach
from companion.zombie_plague.rules.squares import square_of
from tests.companion.zombie_plague.scene import GAME, Scene, suggested_play
from tests.companion.zombie_plague.test_board_file import COTTAGE

FAR_CORNER = ["X1 west", "X2 west", "X3 west"]


def test_set_up_says_how_to_lay_out_either_board(table):
    told = " ".join(item.text for item in table.start(GAME.id, ["Ann", "Bob"]).checklist)
    for words in "street on the left", "A to X", "1 to 20", "Number 12 zombies", "search cards":
        assert words in told
    assert GAME.advice([]) == {}

    table.shelf.write(FILE_NAME, COTTAGE.encode())
    told = " ".join(item.text for item in table.start(GAME.id, ["Ann"]).checklist)
    assert "your own board, Cottage" in told
    assert "A to H" in told
    assert "replaces the authors'" in GAME.advice([FILE_NAME])[1]


def test_a_humans_own_move_is_put_in_steps_with_its_path():
    scene = Scene("A13 east", "A1 east")
    assert scene.board["came_from"]["D13 north"] == "D13 east"
    (line,) = scene.play("D13 north").prompt.checklist
    assert line.text == "Ann: 3 forward, turn left, to D13 north"
    assert line.places == ("A13", "B13", "C13", "D13")


def test_a_searchs_walk_is_put_in_steps_and_no_card_is_suggested():
    scene = Scene("K14 east")
    assert scene.board["done_from"]["search M15"] == "M14 south"
    assert scene.play("search M15").checklist == ["Ann: 2 forward, turn right, to M14 south"]
    assert not scene.prompt.suggests


def test_a_push_is_put_in_each_figures_own_steps():
    scene = Scene("B14 north", zombies=["B13 south", "B12 east"], weapon="knife")
    assert scene.play("attack 1", 5).checklist == [
        "Zombie 1: 1 back, to B12 south",
        "Zombie 2: 1 to the left, to B11 east",
    ]


def test_a_persons_own_kill_and_barricade_need_no_line():
    scene = Scene("H14 west", zombies=["G14 east"], weapon="bat")
    assert scene.play("attack 1", 6).checklist == []
    assert scene.play("barricade G14/H14").checklist == []


def test_zombies_that_walk_alike_share_a_line_with_their_last_turns():
    zombies = ["U15 north", "V18 north", "W15 north", "A1 east"]
    scene = Scene("U13 north", "X14 north", zombies=zombies, horde="shambling").play("done", "done")
    assert scene.checklist[0] == "Zombies 1 and 3: 1 forward; then Z3 turns right"
    assert scene.prompt.checklist[0].reason.startswith("To U14 and W14.")


def test_a_human_who_turns_is_swapped_for_a_zombie():
    scene = Scene("B10 north", "K14 west", zombies=["A10 east"], horde="shambling")
    assert scene.play("done", "done", (1, 2), (3, 3), 1).checklist == [
        "Ann: take off C10",
        "Zombie 3: put on C10, facing north",
    ]
    (fall,) = filter(None, (GAME.news(event).fall for event in scene.log))
    assert (fall.player, fall.to) == ("Ann", "Zombies")


def test_a_far_zombie_stays_on_the_screens_until_it_is_a_turn_from_mattering():
    """Ann can walk 4, and be bitten from 2 more. The zombie walks 2 a turn."""
    scene = Scene("A8 east", zombies=["M8 west", *FAR_CORNER], horde="shambling", pieces="front")
    assert scene.play("done").checklist == []
    assert scene.board["screens_only"] == [1, 2, 3, 4]
    assert scene.play("done").checklist == ["Zombie 1: put on I8, facing west"]
    assert scene.play("done").checklist == ["Zombie 1: 2 forward, to G8 west"]


def test_a_rifle_brings_out_what_it_could_shoot_and_one_indoors_is_always_out():
    zombies = ["O8 west", "P18 north", "X1 west"]
    assert Scene("A8 east", zombies=zombies, pieces="front").board["screens_only"] == [1, 3]
    scene = Scene("A8 east", zombies=zombies, pieces="front", weapon="rifle")
    assert scene.board["screens_only"] == [3]


def test_changing_pieces_between_turns_lists_the_figures_to_take_off():
    scene = Scene("A8 east", zombies=FAR_CORNER).change(change_rules, {"pieces": "front"})
    assert scene.checklist == ["Zombies 1, 2 and 3: take off"]


def test_no_zombie_that_is_on_the_screens_only_can_block_be_shot_or_bite():
    hidden = 0
    for state in itertools.islice(suggested_play(2, seed=4, pieces="front", sheets=2), 50):
        for zombie in [each for each in state.zombies if not is_on_the_table(state, each)]:
            hidden += 1
            assert not any(prey(state, pose) for pose in zombie_reach(state, zombie, 4))
            for human in state.standing:
                for pose in human_reach(state, human):
                    assert square_of(pose) != zombie.square
                    assert zombie not in targets(state, human, pose, state.figures())
    assert hidden


def test_bites_that_shambler_throws_and_misses_make_the_headline(table):
    view = table.start(GAME.id, ["Ann"], {"zombie_dice": "shambler"}, seed=2)
    view = table.answer(table.answer(view.revision, "west").revision, "A14 east")
    view = table.correct(view.revision, {"zombies": {"1": {"square": "B14"}}})
    headline = table.answer(view.revision, "done").headline
    assert "Zombie 1 misses Ann" in [words.short for words in headline]


def test_a_human_who_turns_is_named_however_many_throws_came_before():
    blows = [Struck("Bob", f"Zombie {number}", "push") for number in range(1, 7)]
    told = [Told(GAME.news(event), GAME.say(event)) for event in [*blows, Turned("Bob")]]
    assert "Bob turns!" in [each.words.short for each in headline_of(told)]


def test_a_card_and_what_it_threatens_stay_in_view():
    scene = Scene("M14 south").play("search M15", "stench")
    assert GAME.news(scene.log[-1]).weight == Weight.CARD
    assert "Stench of Fear" in scene.prompt.text
    assert GAME.goal(scene.state) == "Left to win: 5 searches and 8 barricades"

    mob = ["G14 east", "F14 east", "F13 east", "E13 east"]
    scene = Scene("Q16 east", zombies=mob, barricades=["G14/H14"]).next_round()
    assert "breaking G14/H14" in scene.prompt.text


@pytest.mark.parametrize("answer", ["clear G14/H14", "car G6"])
def test_taking_down_a_barricade_and_driving_off_are_drastic(answer):
    start = "H14 west" if "/" in answer else "G6 north"
    scene = Scene(start, barricades=["G14/H14"], items=["car-keys"])
    assert [option.id for option in scene.prompt.options if option.drastic] == [answer]
