"""A real file system that is full or read-only: a small tmpfs, in a mount namespace of its own."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.kit.errors import NotSaved
from companion.saves.database import NAME
from companion.saves.export import export_game
from companion.saves.whole_box import packed_box
from tests.companion.saves.boxes import contents, new_box, old_box, opened, play, read
from tests.service import ROOT

UNSHARE = ["unshare", "--map-root-user", "--mount"]


def test_a_full_or_read_only_disk(tmp_path):
    mount = [*UNSHARE, "mount", "-t", "tmpfs", "none", tmp_path]
    if not shutil.which("unshare") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("This system does not let a test mount a file system of its own.")
    command = [*UNSHARE, sys.executable, "-m", "tests.companion.saves.test_disks", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def fill(disk):
    with contextlib.suppress(OSError), (disk / "other").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(4096))


def check_starts_and_exports(folder, whole, cause):
    names = {path.name for path in folder.glob("*.sqlite")}
    with opened(folder) as table:
        assert cause in table.view.faults["storage"]
        assert contents(table) == whole
        assert export_game(table, table.view.saved_id)
        assert b"".join(packed_box(table))
        with pytest.raises(NotSaved, match="Not saved"):
            play(table, 1)
    assert {path.name for path in folder.glob("*.sqlite")} == names


def full_disk_can_be_freed(disk, folder):
    new_box(folder, games=1, steps=3)
    with opened(folder) as table:
        record = table.store.record(1, 1)
        bulk = (replace(record, step=step) for step in range(3000))
        table.store.add("toy", table.view.players, bulk, 0, None, to_table=False)
        whole = contents(table)
    fill(disk)
    check_starts_and_exports(folder, whole, "full")
    with opened(folder) as table:
        assert table.delete(2).faults == {}
        assert play(table, 1).step == 4


def full_disk_puts_off_a_repair(disk, folder):
    whole = new_box(folder, games=1, steps=3)
    os.truncate(folder / NAME, 5000)
    fill(disk)
    check_starts_and_exports(folder, whole, "no room")
    (disk / "other").unlink()
    assert read(folder)[0] == whole


def read_only_disk_serves_both_formats_until_it_is_writable(disk, folder):
    old_box(disk / "old")
    boxes = {
        folder: new_box(folder, games=1, steps=3),
        disk / "old": read(shutil.copytree(disk / "old", disk / "copy"))[0],
    }
    subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
    for each, whole in boxes.items():
        check_starts_and_exports(each, whole, "read-only")
    with opened(folder) as current, opened(disk / "old") as old:
        subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)
        for table in current, old:
            step = table.view.step
            assert (play(table, 1).step, table.view.faults) == (step + 1, {})


if __name__ == "__main__":
    disk = Path(sys.argv[1])
    for check in (
        full_disk_can_be_freed,
        full_disk_puts_off_a_repair,
        read_only_disk_serves_both_formats_until_it_is_writable,
    ):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "none", disk], check=True)
        check(disk, disk / "data")
