import numpy as np

from firmware.camera import backlog
from firmware.camera.backlog import Backlog, Capture
from firmware.camera.sources import Footage

FRAME = np.zeros((10, 10, 3), np.uint8)


def left_of(times):
    waiting = Backlog()
    waiting.put(Capture(None, None, fault="lost"))
    for seconds in times:
        waiting.put(Capture(None, None, Footage(seconds, FRAME)))
    assert waiting.get().fault == "lost"
    return [waiting.get().picture.seconds for _ in range(len(waiting))]


def test_a_full_backlog_thins_out_evenly_and_keeps_the_newest(monkeypatch):
    monkeypatch.setattr(backlog, "MOST_BYTES", 8 * FRAME.nbytes)
    left = left_of(np.arange(32) / 16)
    assert (len(left), left[-1]) == (8, 31 / 16)
    assert np.diff(left).max() <= 8 / 16


def test_the_reading_never_falls_more_than_three_seconds_behind():
    assert left_of(range(10)) == [6, 7, 8, 9]
