"""Each real throw counts once, however many copies of its game are saved."""

import pytest

from companion.saves.export import export_game, import_game


def throw(table, face, **how):
    for value in None, {"North": 3}, "attack", 2:
        table.answer(table.view.revision, value)
    return table.answer(table.view.revision, [[face], [face]], **how)


def total(table):
    return [sum(counts) for counts in zip(*table.face_counts().values(), strict=True)]


@pytest.fixture
def thrown(table):
    table.start("toy", ["Ann", "Bob"], seed=1)
    return throw(table, 1)


def test_a_copy_counts_only_once_the_original_is_gone(table, thrown):
    export = export_game(table, thrown.saved_id)
    copies = [import_game(table, export) for _ in range(2)]
    for saved_id in thrown.saved_id, *copies:
        assert total(table) == [2, 0, 0, 0, 0, 0]
        table.delete(saved_id)
    assert total(table) == []


def test_a_copy_that_is_played_on_adds_its_new_throws(table, thrown):
    copy = table.resume(import_game(table, export_game(table, thrown.saved_id)))
    table.amend(copy.revision, [[3], [3]])
    assert total(table) == [2, 0, 2, 0, 0, 0]


def test_the_same_dice_in_another_game_are_another_throw(table, thrown):
    table.start("toy", ["Ann", "Bob"], seed=1)
    throw(table, 1)
    assert total(table) == [4, 0, 0, 0, 0, 0]


def test_an_undone_throw_counts_again_when_it_is_redone(table, thrown):
    undone = table.go_to(thrown.revision, 0)
    assert total(table) == []
    table.go_to(undone.revision, thrown.step)
    assert total(table) == [2, 0, 0, 0, 0, 0]


def test_dice_that_are_not_real_never_count_even_when_amended_or_imported(table):
    table.start("toy", ["Ann", "Bob"], seed=1)
    view = table.amend(throw(table, 1, real=False).revision, [[2], [2]])
    import_game(table, export_game(table, view.saved_id))
    assert total(table) == []
