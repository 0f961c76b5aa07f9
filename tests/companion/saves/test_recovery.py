"""No game that a sound copy held is lost, whatever happens to a file or to a repair."""

import os
import random
import shutil
import subprocess
import sys

import pytest
import zstandard

from companion.kit.errors import NotFound
from companion.reports.history import history
from companion.reports.recap import recap
from companion.saves.database import BACKUP, NAME
from companion.saves.export import export_game, import_game
from tests.companion.saves.boxes import change, contents, new_box, old_box, opened, play, read
from tests.service import ROOT

TRIALS = int(os.environ.get("DAMAGE_TRIALS", "2"))
"""For each way of damaging each file."""
PAGE = 2048


@pytest.fixture(scope="module")
def boxes(tmp_path_factory):
    """By format: a folder to copy, and all that it holds."""
    old, new, scratch = (tmp_path_factory.mktemp("box") / "data" for _ in range(3))
    old_box(old)
    return {1: (old, read(shutil.copytree(old, scratch))[0]), 2: (new, new_box(new))}


@pytest.fixture
def box(boxes, tmp_path):
    return shutil.copytree(boxes[2][0], tmp_path / "data")


def flip(content, rng):
    """Zeros are mostly unused room."""
    at = rng.choice([at for at, byte in enumerate(content) if byte])
    content[at] ^= 1 << rng.randrange(8)


def flip_in_header(content, rng):
    content[rng.randrange(60)] ^= 1 << rng.randrange(8)


def scramble_page(content, rng):
    at = rng.randrange(0, len(content), PAGE)
    content[at : at + PAGE] = rng.choice([bytes(PAGE), rng.randbytes(PAGE)])


def cut(content, rng):
    del content[rng.randrange(len(content)) :]


def spoil(path, harm, rng):
    content = bytearray(path.read_bytes())
    harm(content, rng)
    path.write_bytes(content)


@pytest.mark.parametrize("harm", [flip, flip_in_header, scramble_page, cut])
@pytest.mark.parametrize("name", [NAME, BACKUP])
@pytest.mark.parametrize("version", [1, 2])
def test_one_damaged_file_costs_nothing(boxes, tmp_path, version, name, harm):
    source, whole = boxes[version]
    for seed in range(TRIALS):
        folder = shutil.copytree(source, tmp_path / "data")
        spoil(folder / name, harm, random.Random(seed))
        found, _ = read(folder)
        if (version, name, harm) == (1, NAME, flip):  # With no checksums, a flip can make sense.
            assert {key: len(steps) for key, (_, steps) in found.items()} == {6: 9, 7: 9}, seed
        else:
            assert found == whole, seed
        with opened(folder) as table:
            table.resume(max(whole))
            assert play(table, 1).faults == {}, seed
            table.face_counts()
        shutil.rmtree(folder)


@pytest.mark.parametrize("version", [1, 2])
def test_each_file_can_be_removed_or_emptied(boxes, tmp_path, version):
    source, whole = boxes[version]
    for file in source.iterdir():
        for number, harm in enumerate([os.remove, lambda path: os.truncate(path, 0)]):
            folder = shutil.copytree(source, tmp_path / f"{file.name}-{number}")
            harm(folder / file.name)
            found, told = read(folder)
            assert found == whole
            assert ("This is the last backup" in told) == (file.name == NAME)
            (folder / NAME).unlink()
            assert read(folder)[0] == whole


@pytest.mark.parametrize("version", [1, 2])
def test_a_page_damaged_in_each_file_costs_nothing_and_both_are_kept(boxes, tmp_path, version):
    source, whole = boxes[version]
    folder = shutil.copytree(source, tmp_path / "data")
    in_a_step = b'"kind":"start"' if version == 1 else zstandard.FRAME_HEADER
    damaged = []
    for name, words in (NAME, in_a_step), (BACKUP, b'"colour":'):
        content = bytearray((folder / name).read_bytes())
        at = content.rindex(words) // PAGE * PAGE
        content[at : at + PAGE] = b"\xff" * PAGE
        (folder / name).write_bytes(content)
        damaged.append(content)
    found, told = read(folder)
    assert found == whole
    for name, content in zip(["games", "games.backup"], damaged, strict=True):
        assert f"{name}.damaged-1.sqlite" in told
        assert (folder / f"{name}.damaged-1.sqlite").read_bytes() == content


@pytest.mark.parametrize(
    ("version", "column"), [(1, "given"), (1, "events"), (1, "state"), (2, "record")]
)
def test_a_step_damaged_in_both_files_costs_only_itself(boxes, tmp_path, version, column):
    source, whole = boxes[version]
    folder, game = shutil.copytree(source, tmp_path / "data"), min(whole)
    for name in NAME, BACKUP:
        change(folder / name, f"UPDATE steps SET {column} = x'7b' WHERE game = {game} AND step = 4")
    with opened(folder) as table:
        found = contents(table)
        assert "has lost 1 step." in table.view.faults["storage"]
        assert found[game][0].lost_steps == [4]
        assert found[game][1] == [record for record in whole[game][1] if record.step != 4]
        assert all(found[other] == whole[other] for other in whole if other != game)

        assert 4 not in [entry.step for entry in history(table, game).entries]
        assert recap(table, game).points
        copy = import_game(table, export_game(table, game))
        view = table.go_to(table.resume(copy).revision, 5)
        assert table.undo(view.revision).step == 3
        with pytest.raises(NotFound, match="is lost"):
            table.go_to(table.view.revision, 4)
        assert table.redo(table.view.revision).step == 5
        table.undo(table.view.revision)
        assert play(table, 1).step == 4
        assert table.saved_game(copy).saved.lost_steps == []


@pytest.mark.parametrize("version", [1, 2])
def test_players_damaged_in_both_files_are_read_from_the_state(boxes, tmp_path, version):
    source, whole = boxes[version]
    folder = shutil.copytree(source, tmp_path / "data")
    for name in NAME, BACKUP:
        change(folder / name, "UPDATE games SET players = replace(players, '[', 'Z')")
    found, told = read(folder)
    assert "damaged" in told
    for game, (saved, steps) in whole.items():
        assert (found[game][0].players, found[game][1]) == (saved.players, steps)


def test_a_game_whose_last_step_is_lost_goes_on_from_the_one_before(boxes, box):
    last = boxes[2][1][3][0].step
    for name in NAME, BACKUP:
        change(box / name, f"UPDATE steps SET record = x'0011' WHERE game = 3 AND step = {last}")
    with opened(box) as table:
        assert (table.view.step, table.view.redo) == (last - 1, None)
        assert "has lost 1 step" in table.view.faults["storage"]


def test_an_anchor_lost_from_both_files_costs_the_steps_up_to_the_next(tmp_path):
    steps = new_box(tmp_path, games=1, steps=35)[1][1]
    for name in NAME, BACKUP:
        change(tmp_path / name, "UPDATE steps SET sum = 0 WHERE step = 16")
    found, told = read(tmp_path)
    assert found[1][1] == steps[:16] + steps[32:]
    assert "has lost 16 steps" in told


def test_a_game_that_is_lost_is_named_until_play_goes_on(box):
    for name in NAME, BACKUP:
        change(box / name, "UPDATE steps SET record = x'00' WHERE game = 3 AND step = 0")
    for _ in range(2):
        found, told = read(box)
        assert "(Ann and Bob) is lost" in told
        assert sorted(found) == [1, 2]
    with opened(box) as table:
        assert "is lost" in table.resume(1).faults["storage"]
        assert table.start("toy", ["Cy"]).saved_id == 4
    assert read(box)[1] == ""


def test_with_no_backup_the_box_starts_empty_and_keeps_every_damaged_file(tmp_path):
    for _ in range(2):
        (tmp_path / BACKUP).unlink(missing_ok=True)
        (tmp_path / NAME).write_bytes(b"not a database" * 100)
        with opened(tmp_path) as table:
            assert "no backup" in table.view.faults["storage"]
            assert table.start("toy", ["Ann"]).faults == {}
    assert len(list(tmp_path.glob("games.damaged-?.sqlite"))) == 2


def test_steps_since_the_backup_are_kept_where_they_can_be_read(box):
    stale = (box / BACKUP).read_bytes()
    with opened(box) as table:
        table.start("toy", ["Cy"])
        last, whole = play(table, 3), contents(table)
    (box / BACKUP).write_bytes(stale)
    change(box / NAME, "UPDATE games SET sum = 0; UPDATE steps SET sum = 0 WHERE game = 1")
    with opened(box) as table:
        assert contents(table) == whole
        assert (table.view.board, table.view.revision > last.revision) == (last.board, True)


def test_an_older_file_put_back_does_not_overwrite_a_newer_backup(box):
    older = (box / NAME).read_bytes()
    with opened(box) as table:
        table.start("toy", ["Cy"])
        whole = contents(table)
    (box / NAME).write_bytes(older)
    assert read(box)[0] == whole


def test_another_boxs_file_is_joined_to_this_ones_backup(box, tmp_path):
    new_box(tmp_path / "other", games=4, steps=20)
    shutil.copyfile(tmp_path / "other" / NAME, box / NAME)
    assert len(read(box)[0]) == 3 + 4


@pytest.mark.parametrize("version", [1, 2])
def test_a_repair_does_not_bring_back_a_deleted_game(boxes, tmp_path, version):
    source, whole = boxes[version]
    folder, game = shutil.copytree(source, tmp_path / "data"), min(whole)
    if version == 1:
        change(folder / NAME, "DELETE FROM games WHERE id = 6; DELETE FROM steps WHERE game = 6")
    else:
        with opened(folder) as table:
            table.delete(game)
        shutil.copyfile(source / BACKUP, folder / BACKUP)
        change(folder / NAME, "UPDATE box SET sum = 0")
    assert set(read(folder)[0]) == set(whole) - {game}


@pytest.mark.parametrize("name", [NAME, BACKUP])
def test_damage_that_nobody_meets_is_found_by_the_slow_check(boxes, box, name):
    change(box / name, "UPDATE steps SET record = x'00' WHERE game = 1 AND step = 2")
    with opened(box) as table:
        assert table.view.faults == {}
        for _ in range(3):
            table.store.database.back_up(check=True)
        assert "Every game has been mended" in table.view.faults["storage"]
    (box / ({NAME, BACKUP} - {name}).pop()).unlink()
    assert read(box)[0] == boxes[2][1]


@pytest.mark.parametrize("harm", ["UPDATE faces SET count = 99", "DELETE FROM games WHERE id = 3"])
def test_a_change_that_no_checksum_covers_is_found_at_start_up(boxes, box, harm):
    with opened(box) as table:
        counts = table.face_counts()
    change(box / NAME, harm)
    with opened(box) as table:
        assert (contents(table), table.view.saved_id) == (boxes[2][1], 3)
        assert table.face_counts() == counts != {}


def test_a_file_deleted_during_play_is_made_again(box):
    with opened(box) as table:
        (box / NAME).unlink()
        table.start("toy", ["Cy"])
        table.store.database.back_up()
        play(table, 2)
        whole = contents(table)
    (box / BACKUP).unlink()
    assert read(box)[0] == whole


@pytest.mark.parametrize("version", [1, 2], ids=["migration", "repair"])
def test_a_kill_at_any_step_of_a_rebuild_loses_nothing(boxes, tmp_path, version):
    source, whole = boxes[version]
    folder = shutil.copytree(source, tmp_path / "data")
    if version == 2:  # Each file lacks a step that the other has.
        change(folder / NAME, "UPDATE steps SET sum = 0 WHERE game = 3 AND step = 0")
        change(folder / BACKUP, "UPDATE steps SET sum = 0 WHERE game = 1 AND step = 2")
    command = [sys.executable, "-m", "tests.companion.saves.killing", folder]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)

    killed = list(tmp_path.glob("data-*"))
    assert len(killed) > 10
    for each in killed:
        found, told = read(each)
        assert found == whole, each
        assert "damaged" in told if version == 2 else told == "", each
        assert not [*each.glob("*.part"), *each.glob("*rebuilt*")]
        assert len(list(each.glob("*damaged*"))) == (2 if version == 2 else 0)
        (each / NAME).unlink()
        assert read(each)[0] == whole, each
