"""What a real process does with its saved games when it, or its disk, fails."""

import json
import random
import resource
import signal
import sqlite3
from contextlib import closing

from companion.play.table import Table
from companion.saves.database import NAME
from tests.appliance.power_cuts import cut_power
from tests.appliance.running import Running, standing


def test_sigkill_loses_no_acknowledged_step(tmp_path):
    steps, lost = cut_power(tmp_path, cuts=3, seed=1)

    assert steps >= 3
    assert lost == []


def test_a_step_that_cannot_be_written_is_refused_and_never_shown(tmp_path):
    """A limit on file sizes fails a write part-way like a full disk, then all like a dead one."""
    with Running(tmp_path) as box:
        phone, rng = box.phone(), random.Random(1)
        view = phone.play(phone.start("zombie-risk"), rng)
        stream = phone.watch()
        written = (box.data / f"{NAME}-wal").stat().st_size
        for limit in (written + 3000, 0):
            resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, (limit, -1))
            status, reply = phone.request("POST", "/api/undo", {"revision": view["revision"]})

            assert status == 503
            assert "Not saved" in json.loads(reply)["error"]
            assert standing(phone.table()) == standing(view)
        shown = next(each for each in stream if each["faults"] or each["step"] != view["step"])
        assert (standing(shown), list(shown["faults"])) == (standing(view), ["storage"])

        resource.prlimit(box.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        view = phone.play(view, rng)
        assert view["faults"] == {}

    with Table(box.data) as table:
        assert (table.view.revision, table.view.step) == (view["revision"], view["step"])


def test_a_corrupt_database_is_set_aside_and_a_second_copy_is_refused(tmp_path):
    with Table(tmp_path / "data") as table:
        saved = table.start("zombie-risk", ["Ann", "Bo"])
        table.store.database.back_up()
    path = tmp_path / "data" / NAME
    damaged = path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff")
    path.write_bytes(damaged)

    with Running(tmp_path) as box:
        phone = box.phone()
        view = phone.table()
        assert (view["saved_id"], view["prompt"]["text"]) == (saved.saved_id, saved.prompt.text)
        assert view["revision"] > saved.revision
        assert "backup" in view["faults"]["storage"]
        assert [file.read_bytes() for file in box.data.glob("*damaged*.sqlite")] == [damaged]

        with Running(tmp_path) as second:
            assert second.ended() == 2
            assert "already using" in second.said
        phone.play(view, random.Random(1))
        assert box.ended(signal.SIGINT) == 0


def test_a_database_from_a_newer_shambler_is_refused_untouched(tmp_path):
    Table(tmp_path / "data").close()
    path = tmp_path / "data" / NAME
    with closing(sqlite3.connect(path)) as games:
        games.execute("PRAGMA user_version = 99")
    before = path.read_bytes()

    with Running(tmp_path) as box:
        assert box.ended() == 2

    assert "Upgrade Shambler" in box.said
    assert path.read_bytes() == before
