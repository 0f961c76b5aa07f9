import sqlite3
from contextlib import closing

import pytest

from companion.kit.errors import NotSaved
from companion.play.table import Table
from tests.toy_game import TOY


def opened(folder):
    return Table(folder, {"toy": TOY})


def played(folder, back_up):
    with opened(folder) as table:
        table.answer(table.start("toy", ["Ann"]).revision, None)
        if back_up:
            table.store.database.back_up()
        return table.answer(table.view.revision, {"North": 3})


@pytest.mark.parametrize("damage", ["header", "pages", "emptied", "cut"])
def test_a_damaged_file_is_set_aside_and_the_backup_takes_over(tmp_path, damage):
    last = played(tmp_path, back_up=True)
    file = tmp_path / "games.sqlite"
    whole = file.read_bytes()
    broken = {
        "header": b"x" * 100 + whole[100:],
        "pages": whole[:8192] + b"\xff" * (len(whole) - 8192),
        "emptied": b"",
        "cut": whole[:9000],
    }[damage]
    file.write_bytes(broken)
    with opened(tmp_path) as table:
        assert table.view.step == 1
        assert table.view.revision > last.revision
        assert "games.damaged-1.sqlite" in table.view.faults["storage"]
    assert (tmp_path / "games.damaged-1.sqlite").read_bytes() == broken


def test_with_no_backup_the_box_starts_empty_and_keeps_every_damaged_file(tmp_path):
    for _ in range(2):
        (tmp_path / "games.sqlite").write_bytes(b"not a database" * 100)
        with opened(tmp_path) as table:
            assert "no backup" in table.view.faults["storage"]
            assert table.start("toy", ["Ann"]).faults == {}
    assert len(list(tmp_path.glob("games.damaged-?.sqlite"))) == 2


def test_a_newer_format_is_refused_untouched(tmp_path):
    played(tmp_path, back_up=False)
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (tmp_path / "games.sqlite").read_bytes()
    with pytest.raises(NotSaved, match="newer Shambler"):
        opened(tmp_path)
    assert (tmp_path / "games.sqlite").read_bytes() == before


def test_a_second_copy_is_refused_until_the_first_closes(tmp_path):
    with opened(tmp_path), pytest.raises(NotSaved, match="already using"):
        opened(tmp_path)
    opened(tmp_path).close()


def test_a_game_whose_last_step_is_damaged_leaves_the_box_running(tmp_path):
    played(tmp_path, back_up=False)
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db, db:
        db.execute("UPDATE steps SET state = x'0011' WHERE step = 2")
    with opened(tmp_path) as table:
        assert "damaged" in table.view.faults["storage"]
        assert table.view.step == 1


def test_commits_survive_a_power_cut(table):
    db = table.store.database.connection
    modes = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert modes == ["wal", 2]
