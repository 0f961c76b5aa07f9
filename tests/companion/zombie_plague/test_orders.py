"""What the table is told to do on the real board."""

import itertools

import pytest

from companion.kit.changes import change_rules
from companion.kit.orders import Order, carried_out, kind_of
from companion.zombie_plague.board_file import FILE_NAME
from companion.zombie_plague.rules.figures import human_reach, prey, targets, zombie_reach
from companion.zombie_plague.rules.squares import square_of
from tests.companion.zombie_plague.scene import GAME, Scene, suggested_play
from tests.companion.zombie_plague.test_board_file import COTTAGE

FAR_CORNER = ["X1 west", "X2 west", "X3 west"]


def lines(view):
    return [item.text for item in view.checklist]


def set_up(table, names=("Ann",), **options):
    """The view as play begins, and all that the table was told on the way."""
    view = table.start(GAME.id, [*names], options, seed=1)
    told = lines(view)
    while view.phase == "setup":
        view = table.answer(view.revision, view.prompt.default)
        told += lines(view)
    return view, told


def test_set_up_says_how_to_lay_out_either_board(table):
    told = " ".join(set_up(table, ["Ann", "Bob"])[1])
    for words in "street on the left", "A to X", "1 to 20", "zombies 1 to 12", "search cards":
        assert words in told
    assert GAME.advice([]) == {}

    table.shelf.write(FILE_NAME, COTTAGE.encode())
    told = " ".join(set_up(table)[1])
    assert "your own board, Cottage" in told
    assert "A to H" in told
    assert "replaces the authors'" in GAME.advice([FILE_NAME])[1]


def test_set_up_says_where_each_figure_stands_or_that_it_stays_off(table):
    assert set_up(table, pieces="all")[1][-2:] == [
        "Put Ann on A4, facing east",
        "Put zombies 1 on X3, 2 on X7, 3 on X11 and 4 on X16, all facing west",
    ]
    far = "Leave zombies 1 to 4 off the board until they come near"
    assert set_up(table)[1][-1] == far
    view, _ = set_up(table, ["Ann", "Zed"], zombie_players=1)
    assert view.checklist[-1].reason == "On the screen: 1 on X3, 2 on X7, 3 on X11 and 4 on X16."


def test_a_zombie_beyond_those_that_were_numbered_is_asked_for():
    scene = Scene("M14 south", zombies=FAR_CORNER, horde="shambling")
    scene.state.numbered = 3
    assert scene.play("search M15", "surprise").checklist[0] == (
        "Find one more zombie figure, and number it 4"
    )


def test_a_person_is_told_only_of_a_way_that_they_have_not_seen():
    assert Scene("A13 east", "A1 east").play("B13 north").checklist == []
    assert Scene("H12 north").play("barricade G11/H11 from H11 west").checklist == []
    suggested = Scene("K14 east")
    assert suggested.play(suggested.prompt.default).checklist == []
    walk, barricade = Scene("I14 north").play("barricade G14/H14").scenes[0].lines
    assert (walk.text, walk.places) == ("Move Ann to H14, facing west", ("I14", "H14"))
    assert barricade.text == "Barricade the front door"


def test_a_push_and_a_kill_are_verdicts_that_hold_up_no_dice():
    scene = Scene("B14 north", zombies=["B13 south", "B12 east"], weapon="knife")
    assert scene.play("attack 1", 5).checklist == ["Push zombies 2 and 1 one square north"]
    assert all(order.verdict for order in scene.scenes[0].lines[0].orders)
    assert scene.play("attack 1", 6).checklist[-1] == "Take Zombie 1 off the board"


def test_a_persons_own_barricade_needs_no_line_and_a_broken_one_does():
    assert Scene("H17 west").play("barricade G17/H17").checklist == []
    mob = ["G17 east", "F17 east", "E17 east", "D17 east"]
    scene = Scene("Q16 east", zombies=mob, barricades=["G17/H17"]).next_round().play("done")
    assert scene.checklist == ["Take the barricade off the kitchen window at H17"]
    assert scene.scenes[0].big


def test_zombies_that_move_alike_share_a_line():
    zombies = ["U15 north", "V18 north", "W18 north", "A1 east"]
    scene = Scene("U13 north", "X14 north", zombies=zombies, horde="shambling").play("done", "done")
    assert scene.checklist[:2] == ["Zombie 1 steps forward", "Zombies 2, 3 and 4 go 2 forward"]
    assert scene.scenes[0].lines[1].short == "Z2 Z3 Z4: 2 forward"


def test_a_zombie_that_enters_is_put_on_once_where_its_move_ends():
    scene = Scene("B10 north", horde="shambling").play("done")
    assert scene.checklist == ["Put Zombie 1 on V8, facing west"]
    assert "Another zombie comes from the east." in scene.said


def test_each_of_the_hordes_orders_finds_its_square_free_and_no_scene_has_over_three():
    scene, moves = Scene("K14 east", "J11 north", horde="cunning", zombie_dice="shambler"), 0
    while scene.state.round < 16 and scene.prompt:
        board = GAME.pieces(scene.state)
        value = [[2]] if scene.kind == "roll" else "done" if "done" in scene.ids else scene.ids[0]
        for each in scene.give(value).scenes:
            assert len(each.lines) <= 3
            for order in (order for line in each.lines for order in line.orders):
                assert not any(place in board for place in order.path), order
                board, moves = carried_out(board, [order]), moves + 1
        assert board == GAME.pieces(scene.state) or not scene.prompt
    assert moves > 40


def test_a_human_who_turns_is_swapped_for_a_zombie():
    scene = Scene("B10 north", "K14 west", zombies=["A10 east"], horde="shambling")
    assert scene.play("done", "done", (1, 2), (3, 3)).checklist[-1] == "Push Ann back to C10"
    assert scene.play(1).checklist == ["Swap Ann for Zombie 3"]
    (fall,) = filter(None, (GAME.news(event).fall for event in scene.log))
    assert (fall.player, fall.to) == ("Ann", "Zombies")


def test_a_far_zombie_stays_on_the_screens_until_it_is_a_turn_from_mattering():
    """Ann can walk 4, and be bitten from 2 more. The zombie walks 2 a turn."""
    scene = Scene("A8 east", zombies=["M8 west", *FAR_CORNER], horde="shambling", pieces="front")
    assert scene.play("done").checklist == []
    assert "too far off to put on the board" in scene.told
    assert scene.board["screens_only"] == [1, 2, 3, 4]
    assert scene.play("done").checklist == ["Put Zombie 1 on I8, facing west"]
    assert scene.play("done").checklist == ["Zombie 1 goes 2 forward"]


def test_a_rifle_brings_out_what_it_could_shoot_and_one_indoors_is_always_out():
    zombies = ["O8 west", "P18 north", "X1 west"]
    scene = Scene("A8 east", zombies=zombies, pieces="front")
    assert scene.board["screens_only"] == [1, 3]
    scene.correct(humans={"Ann": {"weapon": "rifle"}})
    assert scene.checklist == ["Put Zombie 1 on O8, facing west"]


def test_changing_pieces_between_turns_lists_the_figures_to_take_off():
    scene = Scene("A8 east", zombies=FAR_CORNER).change(change_rules, {"pieces": "front"})
    assert scene.checklist == ["Take zombies 1, 2 and 3 off the board"]


def test_no_zombie_that_is_on_the_screens_only_can_block_be_shot_or_bite():
    hidden = 0
    for state in itertools.islice(suggested_play(2, seed=4, sheets=2), 50):
        for zombie in [each for each in state.zombies if not each.is_set_out]:
            hidden += 1
            assert not any(prey(state, pose) for pose in zombie_reach(state, zombie, 4))
            for human in state.standing:
                for pose in human_reach(state, human):
                    assert square_of(pose) != zombie.square
                    assert zombie not in targets(state, human, pose, state.figures())
    assert hidden


def test_each_bite_that_shambler_throws_is_a_scene_with_its_dice(table):
    view, _ = set_up(table, zombie_dice="shambler")
    view = table.correct(view.revision, {"zombies": {"1": {"square": "B4"}}})
    bites = [scene for scene in table.answer(view.revision, "done").scenes if scene.throw]
    assert [(scene.throw.verdict.full, scene.big) for scene in bites] == [
        ("Zombie 1 bites Ann!", True)
    ]


def searched_the_car(table, card):
    view, _ = set_up(table)
    view = table.correct(view.revision, {"humans": {"Ann": {"square": "D4"}}})
    return table.answer(table.answer(view.revision, "search E4").revision, card)


def test_an_undone_draw_sends_the_card_back_into_the_deck(table):
    view = table.undo(searched_the_car(table, "rifle").revision)
    assert "Shuffle the Rifle back into the deck, if it is out" in lines(view)
    assert "Ann holds no cards" in lines(view)


def test_setting_up_again_gives_the_figures_the_hands_and_the_deck(table):
    assert lines(table.set_up_board(searched_the_car(table, "bat").revision)) == [
        "Ann stands on D4, facing east",
        "Ann holds the Baseball Bat",
        "Leave zombies 1 to 4 off the board until they come near",
        "Shuffle the search cards, without Baseball Bat",
    ]


@pytest.mark.parametrize("scenes", [0, 1])
def test_the_tv_gets_the_board_as_it_stands_after_a_scene(scenes):
    scene = Scene("B10 north", zombies=["B15 north"], horde="shambling")
    before = GAME.pieces(scene.state)
    orders = [e for e in scene.play("done").log if isinstance(e, Order) and kind_of(e.piece)]
    board = GAME.board_with(scene.state, carried_out(before, orders[:scenes]))
    assert [z["square"] for z in board["zombies"].values()] == [["B15", "B13"][scenes], None]
