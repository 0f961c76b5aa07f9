"""The ledger on the toy game: Ann places troops, Shambler raids them, and guards go uncounted."""

import threading

import pytest

from companion.kit.errors import Refused, Stale
from companion.kit.ledger import Checks
from companion.kit.orders import Order, carried_out
from companion.play.slips import after_going_back
from companion.play.table import Table
from companion.reports.history import history
from companion.saves.export import export_game, import_game
from tests.toy_game import TOY, Toy

RAID = ["North: take off 2"]
TO_THE_ROLL = None, {"North": 3}, "attack", 2


def play(table, *values):
    for value in values:
        table.answer(table.view.revision, value)
    return [item.text for item in table.view.checklist]


def do(table, command, *arguments, **named):
    getattr(table, command)(table.view.revision, *arguments, **named)
    return play(table)


@pytest.fixture
def raided(table):
    table.start("toy", ["Ann"], seed=1)
    assert play(table, None, {"North": 3}) == [], "she placed them herself"
    assert play(table, "done") == RAID
    return table


@pytest.fixture
def thrown(table):
    table.start("toy", ["Ann"], {"raids": False}, seed=1)
    assert play(table, *TO_THE_ROLL, [[6, 5], [4, 3]]) == ["Guards: take off 2"]
    return table


def test_each_verb_does_what_it_says():
    before = {"A": {"army:1": 5, "figure:4": "north"}, "B": {"army:2": 2}}
    orders = [
        Order("add", "army:1", "A", 2),
        Order("remove", "army:1", "A", 1),
        Order("move", "army:1", "A", None, ("B", "C")),
        Order("move", "figure:4", "A", path=("C",), value="east"),
        Order("swap", "army:2", "B", 3, into="zombie"),
        Order("set", "marker", "B", 9),
    ]
    after = {"B": {"zombie": 3, "marker": 9}, "C": {"army:1": 6, "figure:4": "east"}}
    assert carried_out(before, orders) == after


def test_shamblers_move_is_a_scene_with_its_reason(raided):
    (scene,) = raided.view.scenes
    assert [words.short for words in scene.headline] == ["North raided"]
    assert scene.reason == "North has the most troops"
    assert raided.view.prompt.checklist == raided.view.checklist == scene.lines
    assert raided.view.dice_wait
    assert history(raided, raided.view.saved_id).entries[-1].scenes[0].lines == scene.lines
    assert play(raided, None) == []


def test_next_is_no_step_and_a_second_phones_changes_nothing(raided):
    before = raided.view
    for _ in range(2):
        view = raided.next(before.revision, 0)
        assert (view.revision, view.step, view.checklist) == (before.revision, before.step, ())
        assert view.serial > before.serial
    assert do(raided, "undo") == RAID
    with pytest.raises(Refused, match="no such scene"):
        do(raided, "next", 1)
    with pytest.raises(Stale):
        raided.next(before.revision, 0)


def test_undo_straight_after_next_brings_that_screen_back(raided):
    before = raided.next(raided.view.revision, 0)
    view = raided.undo(before.revision)
    assert (view.step, view.revision) == (before.step, before.revision + 1)
    assert (play(raided), view.checklist_heading) == (RAID, "Skip what you have done")
    assert do(raided, "undo") == ["North: 3 troops"]


@pytest.mark.parametrize("pressed_next", [False, True])
def test_undoing_an_answer_owes_again_what_it_cleared(raided, pressed_next):
    if pressed_next:
        do(raided, "next", 0)
    play(raided, None)
    assert do(raided, "undo") == ["North: 1 troops"]


def test_one_list_covers_any_number_of_undos_and_redos(raided):
    play(raided, None, {"South": 3})
    assert do(raided, "go_to", 0) == ["North: 0 troops", "South: 0 troops"]
    do(raided, "redo")
    assert sorted(do(raided, "redo")) == ["North: 3 troops", "South: 0 troops"]


def test_a_verdict_does_not_hold_up_the_dice_and_its_check_line_does(thrown):
    assert not thrown.view.dice_wait
    assert "That fight has cost 0 guards" in do(thrown, "undo")
    assert thrown.view.dice_wait
    assert "That fight has cost 2 guards" in do(thrown, "redo")


def test_a_mended_throw_says_what_it_costs_in_all(thrown):
    assert do(thrown, "amend", [[6, 5], [6, 3]]) == ["That fight has cost 1 guards"]


@pytest.mark.parametrize(
    "change",
    [
        ("correct", {"troops": {"South": 4}}),
        ("change_seat", "Ann", None, "Zoe"),
        ("change_rules", {"raids": False}),
        ("end", "phone", True),
    ],
    ids=lambda change: change[0],
)
def test_a_change_turns_what_is_owed_into_check_lines(raided, change):
    assert do(raided, *change) == ["North: 1 troops"]


def test_a_correction_gives_no_line_of_its_own(raided):
    play(raided, None)
    assert do(raided, "correct", {"troops": {"South": 4}}) == []
    assert raided.view.undo.full == "Corrected: South, Troops: 4"


def test_calling_it_a_night_shows_the_standings_and_play_can_go_on(raided):
    asked = raided.view.prompt.text
    do(raided, "end", ask=True)
    assert raided.view.prompt.text == "If you stop now: Ann wins."
    play(raided, "play-on")
    assert raided.view.prompt.text == asked
    do(raided, "end", ask=True)
    assert (play(raided, "end"), raided.view.result.winners) == ([], ["Ann"])


def test_nothing_is_owed_after_a_result_until_it_is_undone(raided):
    assert do(raided, "end") == []
    assert do(raided, "undo") == ["North: 1 troops"]


def test_setting_up_lists_every_place(raided):
    play(raided, None, {"South": 3})
    assert do(raided, "set_up_board") == ["North: 1 troops", "South: 3 troops"]
    assert raided.view.checklist_heading == "Set up the board"


@pytest.mark.parametrize("command", [("next", 0), ("undo",), ("set_up_board",)], ids=str)
def test_the_ledger_outlasts_a_restart_and_an_export(tmp_path, command):
    def seen(view):
        return view.checklist, view.scenes_done, view.checklist_heading, view.undo

    with Table(tmp_path, {"toy": TOY}) as table:
        table.start("toy", ["Ann"], seed=1)
        play(table, None, {"North": 3}, "done")
        do(table, *command)
        before = table.view
    with Table(tmp_path, {"toy": TOY}) as table:
        assert (seen(table.view), table.view.revision) == (seen(before), before.revision)
        copy = import_game(table, export_game(table, before.saved_id))
        assert seen(table.resume(copy)) == seen(before)


def test_undo_while_shambler_thinks_checks_what_that_answer_did(tmp_path):
    thinking, go_on = threading.Event(), threading.Event()

    class Slow(Toy):
        def think(self, state, prompt):
            thinking.set()
            go_on.wait(20)
            return super().think(state, prompt)

    def throw():
        with pytest.raises(Stale):
            play(table, [[6, 5], [4, 3]])

    with Table(tmp_path, {"toy": Slow()}) as table:
        table.start("toy", ["Ann"], seed=1)
        play(table, *TO_THE_ROLL)
        thrower = threading.Thread(target=throw)
        thrower.start()
        assert thinking.wait(20)
        assert do(table, "undo") == ["That fight has cost 0 guards"]
        go_on.set()
        thrower.join()


def test_teaching_explains_each_idea_once_when_it_first_matters(table):
    table.start("toy", ["Ann"], {"goal": 7}, seed=1, teach=True)
    assert play(table) == ["The first to 7 points wins."]
    assert play(table, None) == ["Each turn you place three."]
    assert play(table, {"North": 3}, "done") == ["Shambler raids the fullest fort.", *RAID]
    assert play(table, None) == []
    do(table, "go_to", 0)
    do(table, "teach", False)
    assert (play(table, None), table.view.teaching) == ([], False)


def test_the_voice_repeats_none_of_its_last_lines(raided):
    heard = [*raided.view.scenes[0].bulletin]
    for fort in "North", "South", "South":
        play(raided, None, {fort: 3}, "done")
        heard += raided.view.scenes[0].bulletin
    assert heard == ["North raided.", "South raided."]


def test_a_jump_back_checks_where_a_reported_move_may_have_left_a_piece():
    reported = [Order("move", "troop", "North", path=("South",), done=True)]
    state = TOY.start(TOY.setup(["Ann"]))[0]
    checks = after_going_back(TOY, Checks(), state, state, [reported])
    assert checks.places == ("North", "South")
