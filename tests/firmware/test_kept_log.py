import logging
import os
import signal
from contextlib import closing

import pytest

from firmware import kept_log
from firmware.kept_log import KeptLog
from tests.appliance.running import Running

log = logging.getLogger("firmware")


def test_a_flapping_part_neither_wears_the_card_nor_fills_it(tmp_path, monkeypatch):
    now, writes = 0, []
    monkeypatch.setattr(os, "fsync", writes.append)
    monkeypatch.setattr(kept_log, "LARGEST_FILE", 4000)
    with closing(KeptLog(tmp_path, lambda: now)) as kept:
        for now in range(0, 3600, 3):
            log.warning("The OLED is gone at second %d.", now)
        assert "second 3597" in kept.text()

    assert len(writes) <= kept_log.BURST + 60 + 1
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * 4000
    with closing(KeptLog(tmp_path)) as kept:
        assert "second 3597" in kept.text()


def test_a_disk_that_takes_nothing_leaves_the_lines_in_memory(tmp_path):
    with closing(KeptLog(tmp_path / "gone")) as kept:
        log.error("Not saved.")
        assert "Not saved." in kept.text()


@pytest.mark.skipif(os.name != "posix", reason="the watchdog's signal is Linux's")
def test_the_next_start_has_the_log_and_where_each_thread_was(tmp_path):
    with Running(tmp_path) as box:
        box.phone()
        box.ended(signal.SIGABRT)

    with closing(KeptLog(tmp_path / "data")) as kept:
        before, crash, after = kept.text().split("Started.")

    assert "crashed or hung" in crash
    assert "in _take_presses" in crash
    assert "Stopped" not in before + crash + after
