import gzip

import pytest

from companion.kit.chance import mixed
from companion.kit.errors import Refused
from companion.saves import export
from companion.saves.export import export_game, import_game


@pytest.fixture
def exported(table):
    view = table.start("zombie-risk", ["Ann", "Bob"], {"tracking": "full"}, seed=7)
    for _ in range(3):
        view = table.answer(view.revision, getattr(view.prompt, "default", None))
    return export_game(table, table.undo(view.revision).saved_id)


def test_an_import_adds_the_whole_game_and_leaves_the_table_alone(table, exported):
    before = table.view
    saved_id = import_game(table, exported)
    assert table.view is before
    view = table.resume(saved_id)
    assert (view.board, view.recent, view.redo) == (before.board, before.recent, before.redo)


def test_an_export_holds_no_seed(exported):
    assert b'"seed":0' in gzip.decompress(exported)
    assert str(mixed(7)).encode() not in gzip.decompress(exported)


def edited(old, new):
    def edit(content):
        text = gzip.decompress(content)
        assert old in text
        return gzip.compress(text.replace(old, new))

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "damaged"),
        (lambda content: b"hello", "damaged"),
        (lambda content: content[:-40], "damaged"),
        (lambda content: gzip.compress(b"[" * 100_000), "damaged"),
        (lambda content: gzip.compress(b" " * 10**6), "too large"),
        (lambda content: bytes(export.LARGEST_EXPORT + 1), "too large"),
        (edited(b'"steps":4', b'"steps":5'), "should have 5 steps"),
        (edited(b'"steps":4', b'"steps":50001'), "too large"),
        (edited(b'"format":2', b'"format":3'), "newer format"),
        (edited(b'"game":"zombie-risk"', b'"game":"chess"'), "no game 'chess'"),
        (edited(b'"armies":1,', b'"armies":-1,'), "fewer than no pieces"),
        (edited(b'"step":"PlaceArmies"', b'"step":"Dance"'), "damaged"),
        (edited(b'"Peru":{', b'"Lima":{'), "damaged"),
        (edited(b'"horde_dice":3', b'"horde_dice":30'), "horde_dice"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(table, exported, spoil, cause):
    before = table.store.saved_games()
    with pytest.raises(Refused, match=cause):
        import_game(table, spoil(exported))
    assert table.store.saved_games() == before
