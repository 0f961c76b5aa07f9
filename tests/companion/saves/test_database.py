import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from companion.kit.errors import NotSaved
from companion.pvz.card_file import EXAMPLE
from companion.saves import rows
from companion.saves.database import BACKUP, NAME
from companion.saves.lock import is_in_use
from companion.saves.records import FORMAT
from tests.companion.saves.boxes import change, contents, new_box, old_box, opened, play, read


@pytest.mark.parametrize("name", [NAME, BACKUP])
@pytest.mark.parametrize("version", [4, 5, 99])
def test_a_newer_format_is_refused_untouched(tmp_path, name, version):
    new_box(tmp_path, games=1, steps=1)
    change(tmp_path / name, f"PRAGMA user_version = {version}")
    if name == BACKUP:
        (tmp_path / NAME).unlink()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(NotSaved, match="newer Shambler"):
        opened(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("pragma", ["user_version", "application_id"])
@pytest.mark.parametrize("bit", [0, 1, 2, 3, 8, 30])
def test_a_changed_bit_in_the_formats_number_is_damage(tmp_path, pragma, bit):
    whole = new_box(tmp_path, games=1, steps=1)
    number = FORMAT + (rows.MARK if pragma == "application_id" else 0)
    change(tmp_path / NAME, f"PRAGMA {pragma} = {number ^ 1 << bit}")
    found, notice = read(tmp_path)
    assert (found, "were damaged" in notice) == (whole, True)


@pytest.mark.parametrize(("version", "bit"), [(1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)])
def test_so_it_is_in_an_older_format(tmp_path, version, bit):
    for folder in "sound", "changed":
        old_box(tmp_path / folder, steps=2, version=version)
    change(tmp_path / "changed" / NAME, f"PRAGMA user_version = {version ^ 1 << bit}")
    assert read(tmp_path / "changed")[0] == read(tmp_path / "sound")[0] != {}


def test_a_changed_bit_that_makes_sqlite_call_the_file_read_only_is_damage(tmp_path):
    new_box(tmp_path, games=1, steps=1)
    with (tmp_path / NAME).open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")
    with opened(tmp_path) as table:
        assert play(table, 1).step == 2


def test_the_ledger_is_no_step_and_outlives_a_repair_unless_its_step_is_lost(tmp_path):
    new_box(tmp_path, games=1, steps=3)
    with opened(tmp_path) as table:
        store, before = table.store, (table.store.box(), contents(table))
        store.set_ledger(1, {"done": 1})
        assert (store.box(), contents(table)) == before
        store.set_ledger(1, {"done": 2}, new_revision=True)
        assert store.box()[0] == before[0][0] + 1
    (tmp_path / NAME).unlink()
    with opened(tmp_path) as table:
        assert table.store.ledger(1) == '{"done":2}'
    (tmp_path / NAME).unlink()
    change(tmp_path / BACKUP, "DELETE FROM steps WHERE step = 3")
    with opened(tmp_path) as table:
        assert (table.view.step, table.store.ledger(1)) == (2, "null")


def test_the_backup_passes_over_a_long_run_of_lost_steps(tmp_path):
    ((_, steps),) = new_box(tmp_path, games=1, steps=1).values()
    with opened(tmp_path) as table:
        table.store.add("toy", [], [steps[0], replace(steps[1], step=900)], 0, None, to_table=False)
        whole = contents(table)
    (tmp_path / NAME).unlink()
    assert read(tmp_path)[0] == whole


def test_a_second_copy_is_refused_until_the_first_closes(tmp_path):
    with opened(tmp_path), pytest.raises(NotSaved, match="already using"):
        opened(tmp_path)
    assert not is_in_use(tmp_path)
    with opened(tmp_path):
        assert is_in_use(tmp_path)
    assert not is_in_use(tmp_path / "none")
    assert not (tmp_path / "none").exists()


def test_the_first_release_and_this_one_never_share_a_folder(tmp_path):
    """That release takes the folder with this call."""
    fcntl = pytest.importorskip("fcntl")
    old = os.open(tmp_path, os.O_RDONLY)
    with opened(tmp_path), pytest.raises(BlockingIOError):
        fcntl.flock(old, fcntl.LOCK_EX | fcntl.LOCK_NB)
    fcntl.flock(old, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with pytest.raises(NotSaved, match="already using"):
        opened(tmp_path)
    os.close(old)


def test_commits_survive_a_power_cut(table):
    db = table.store.database.connection
    modes = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert modes == ["wal", 2]


def test_the_backup_follows_play_undo_and_deletion(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "BATCH", 3)
    rng = random.Random(1)
    with opened(tmp_path / "data") as table:
        table.start("toy", ["Ann"])
        for round_ in range(12):
            view = play(table, rng.randrange(9), rng)
            table.go_to(view.revision, rng.randint(view.step // 2, view.step))
            play(table, rng.randrange(3), rng)
            if round_ % 4 == 3:
                table.start("toy", ["Bob"])
            if round_ == 9:
                table.delete(1)
            table.store.database.back_up()

            other = tmp_path / str(round_)
            other.mkdir()
            shutil.copyfile(tmp_path / "data" / BACKUP, other / NAME)
            shutil.copyfile(tmp_path / "data" / BACKUP, other / BACKUP)
            with opened(other) as copy:
                assert (contents(copy), copy.view.faults) == (contents(table), {})
                assert copy.face_counts() == table.face_counts()


def test_a_backup_writes_only_the_steps_since_the_last(tmp_path, monkeypatch):
    new_box(tmp_path)
    with opened(tmp_path) as table:
        table.go_to(table.view.revision, 5)
        play(table, 2)
        written = []
        monkeypatch.setattr(rows, "put", lambda db, row: written.append(row))
        table.store.database.back_up()
        monkeypatch.undo()
    assert [row.step for row in written if isinstance(row, rows.StepRow)] == [6, 7]


def test_deleting_a_game_gives_its_room_back_in_both_files(tmp_path):
    def sizes():
        return [(tmp_path / name).stat().st_size for name in (NAME, BACKUP)]

    opened(tmp_path).close()
    empty = sizes()
    new_box(tmp_path, games=2, steps=40)
    assert sizes() > empty
    with opened(tmp_path) as table:
        table.delete(1)
        table.delete(2)
        assert sizes() == empty


def test_an_import_cut_short_leaves_nothing(tmp_path):
    whole = new_box(tmp_path / "data", games=1)
    with opened(tmp_path / "data") as table:

        def records():
            for step in range(rows.BATCH + 1):
                yield replace(whole[1][1][1], step=step)
            shutil.copytree(tmp_path / "data", tmp_path / "cut")

        table.store.add("toy", [], records(), 0, None, to_table=False)
    with opened(tmp_path / "cut") as table:
        assert contents(table) == whole
        steps = table.store.database.connection.execute("SELECT count(*) FROM steps")
        assert steps.fetchone() == (len(whole[1][1]),)


def test_of_many_saves_of_one_file_at_once_one_wins_whole(table):
    texts = [(EXAMPLE + f"# {number}\n" * 300 * number).encode() for number in range(1, 17)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda text: table.shelf.write("pvz-cards.toml", text), texts))
    (file,) = table.shelf.folder.iterdir()
    assert file.read_bytes() in texts
