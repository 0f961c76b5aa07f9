import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.kit.errors import NotFound, NotSaved, Refused, Stale
from companion.play.table import Table
from tests.toy_game import TOY, Toy

TO_THE_ROLL = None, {"North": 3}, "attack", 2


def play(table, *values):
    for value in values:
        table.answer(table.view.revision, value)
    return table.view


@pytest.fixture
def toy(table):
    table.start("toy", ["Ann", "Bob"], seed=1)
    return table


def test_an_empty_table_says_what_to_do(table):
    assert (table.view.game, table.view.prompt) == (None, None)
    with pytest.raises(Refused, match="Start one"):
        table.answer(table.view.revision, None)


def test_of_many_answers_to_one_revision_one_applies(toy):
    revision = toy.view.revision

    def answer(_):
        try:
            return toy.answer(revision, None).step
        except Stale:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert [step for step in pool.map(answer, range(16)) if step] == [1]
    assert toy.view.revision == revision + 1


@pytest.mark.parametrize(
    ("before", "value"),
    [
        (0, "ok"),
        (1, {"North": 2}), (1, {"North": 4, "South": -1}), (1, {"West": 3}), (1, {"North": 3.0}),
        (1, [3]), (2, "flee"), (2, ["attack"]), (2, None), (3, 0), (3, 6), (3, True), (3, "2"),
        (4, [[6]]), (4, [[6], [7]]), (4, [[], [1]]), (4, [[1], [1, 2, 3]]), (4, [[1], 1]),
        (4, [[1.0], [1]]), (4, "nope"), (4, {}),
    ],
)  # fmt: skip
def test_an_illegal_value_is_refused_and_changes_nothing(toy, before, value):
    view = play(toy, *TO_THE_ROLL[:before])
    with pytest.raises(Refused):
        toy.answer(view.revision, value)
    assert toy.view is view


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Ann", " "], "empty"), (["Ann", "\u200b"], "empty"), (["Ann", " ANN "], "Two players"),
        (["Zoë", "Zoe\u0308"], "Two players"), (["A" * 25], "too long"),
        (["a\0b"], "cannot be shown"),
        (["Bob", "Bo\u200bb"], "Two players"), (["Bob", "\uff22ob\ufe0f"], "Two players"),
        (["everyone"], "uses the name"), (["shambler"], "uses the name"), ([], "1 to 4 players"),
    ],
)  # fmt: skip
def test_names_that_cannot_be_told_apart_are_refused(table, names, cause):
    with pytest.raises(Refused, match=cause):
        table.start("toy", names)
    assert table.store.saved_games() == []


@pytest.mark.parametrize(
    "options", [{"goal": 0}, {"goal": "3"}, {"raids": 1}, {"gaol": 3}, {"preset": "slow"}]
)
def test_an_unknown_option_or_value_is_refused_by_name(table, options):
    with pytest.raises(Refused, match=next(iter(options))):
        table.start("toy", ["Ann"], options)


def test_a_player_named_after_a_colour_takes_it(table):
    assert [p.colour for p in table.start("toy", ["Ann", "red"]).players] == ["Blue", "Red"]
    with pytest.raises(Refused, match="different colour"):
        table.start("toy", ["Ann", "Bob"], colours=["Red", "red"])


def test_undo_takes_back_a_throw_with_shamblers_move_and_says_so(toy):
    before = play(toy, *TO_THE_ROLL)
    after = play(toy, [[1, 6, 4], [4, 5]])
    assert after.undo.short == "6-4-1 v 5-4"
    assert [hand.faces for hand in after.last_throw.hands] == [[6, 4, 1], [5, 4]]
    assert after.last_throw.pairs == [0, 1]
    assert after.recent[-1].lines[-1].short == "North raided"
    undone = toy.undo(after.revision)
    assert (undone.board, undone.redo) == (before.board, after.undo)
    assert undone.prompt.dice == before.prompt.dice
    assert toy.redo(undone.revision).board == after.board


def test_a_new_answer_drops_what_could_be_redone(toy):
    play(toy, None, {"North": 3})
    toy.undo(toy.view.revision)
    assert play(toy, {"South": 3}).redo is None
    with pytest.raises(Refused, match="nothing to redo"):
        toy.redo(toy.view.revision)
    with pytest.raises(Refused, match="nothing to undo"):
        toy.undo(toy.go_to(toy.view.revision, 0).revision)


def test_undo_cannot_re_roll_shamblers_dice(toy):
    first = play(toy, *TO_THE_ROLL, "shambler")
    toy.undo(first.revision)
    again = play(toy, "shambler")
    assert (again.last_throw, again.board) == (first.last_throw, first.board)


def test_a_misread_throw_is_replaced_in_one_step(toy):
    misread = play(toy, *TO_THE_ROLL, [[1, 1], [5, 4]])
    fixed = toy.amend(misread.revision, [[6, 6], [5, 4]])
    assert (fixed.step, fixed.revision) == (misread.step, misread.revision + 1)
    assert fixed.board["points"]["Ann"] == 4
    with pytest.raises(Refused, match="not a throw"):
        toy.amend(play(toy, None).revision, [[6], [1]])


def test_a_correction_is_a_step_that_undo_takes_back(toy):
    view = toy.correct(toy.view.revision, {"troops": {"South": 7}})
    assert (view.board["troops"]["South"], view.undo.full[-8:]) == (7, "roops: 7")
    assert toy.undo(view.revision).board["troops"]["South"] == 0


def test_revisions_only_grow_across_undo_new_games_and_restarts(tmp_path):
    with Table(tmp_path, {"toy": TOY}) as table:
        views = [table.start("toy", ["Ann"]), play(table, None)]
        views += [table.undo(table.view.revision), table.start("toy", ["Bob"])]
        views += [table.resume(views[0].saved_id), table.delete(views[0].saved_id)]
    with Table(tmp_path, {"toy": TOY}) as table:
        assert table.view.game is None
        views.append(table.start("toy", ["Cy"]))
        assert [saved.players[0].name for saved in table.store.saved_games()] == ["Cy", "Bob"]
        with pytest.raises(NotFound):
            table.resume(views[0].saved_id)
    assert [view.revision for view in views] == list(range(1, 8))


def test_a_step_that_the_disk_refuses_is_never_shown(toy):
    before = toy.view
    toy.store.database.connection.execute("PRAGMA query_only = ON")
    with pytest.raises(NotSaved, match="Not saved"):
        toy.answer(before.revision, None)
    assert (toy.view.revision, toy.view.prompt) == (before.revision, before.prompt)
    assert "storage" in toy.view.faults
    toy.store.database.connection.execute("PRAGMA query_only = OFF")
    assert toy.answer(before.revision, None).faults == {}


def test_a_status_is_published_without_a_new_revision(toy):
    before = toy.view
    toy.set_status("tray", {"state": "moving"})
    toy.set_status("tray", {"state": "moving"})
    view = toy.wait(before.serial, timeout=5)
    assert (view.serial, view.revision) == (before.serial + 1, before.revision)
    assert play(toy, None).status == {"tray": {"state": "moving"}}


class Slow(Toy):
    def __init__(self):
        super().__init__()
        self.thinking, self.may_go_on, self.seeds = threading.Event(), threading.Event(), []

    def think(self, state, prompt):
        self.seeds.append(state.chance.seed)
        self.thinking.set()
        assert self.may_go_on.wait(30)
        return super().think(state, prompt)


def test_undo_while_shambler_thinks_takes_back_the_answer_that_set_it_thinking(tmp_path):
    game = Slow()
    with Table(tmp_path, {"toy": game}) as table, ThreadPoolExecutor(1) as pool:
        table.start("toy", ["Ann"], seed=1)
        before = play(table, None, {"North": 3})
        answering = pool.submit(table.answer, before.revision, "done")
        assert game.thinking.wait(30)
        assert table.view.thinking
        with pytest.raises(Stale, match="thinking"):
            table.answer(before.revision, "attack")
        undone = table.undo(before.revision)
        game.may_go_on.set()
        with pytest.raises(Stale):
            answering.result()
        assert table.view is undone
        assert (undone.prompt, undone.step, undone.thinking) == (before.prompt, 2, False)
        assert game.setup(["Ann"], seed=1).seed not in game.seeds
