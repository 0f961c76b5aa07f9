"""SIGKILL in mid-play, over and over, on one data folder."""

import contextlib
import random
import signal
import threading
import time

from tests.appliance.running import GONE, Running, standing


def cut_power(folder, cuts, seed, env=()):
    """Returns how many steps were acknowledged, and each that a restart did not have.

    A step counts once a phone has its answer, or another has seen it on the event stream.
    """
    rng, lost, steps, known = random.Random(seed), [], 0, None
    for cut in range(cuts + 1):
        if known and rng.random() < 0.1:
            with Running(folder, env=env):
                time.sleep(rng.uniform(0, 0.5))  # this cut comes while it is starting
        with Running(folder, env=env) as box:
            phone = box.phone()
            view = phone.table() if known else phone.start("zombie-risk", tracking="full")
            if known and not _has(view, known):
                lost.append((standing(known), standing(view), view["faults"]))
            if cut < cuts:
                known = _play_until_killed(box, phone, view, rng)
                steps += known["revision"] - view["revision"]
    return steps, lost


def _has(view, known):
    """The step that was on its way may have been saved too."""
    is_next = view["revision"] == known["revision"] + 1
    return not view["faults"] and (is_next or standing(view) == standing(known))


def _play_until_killed(box, phone, view, rng):
    seen, stream = [view], phone.watch()

    def watch():
        with contextlib.suppress(*GONE):
            for shown in stream:
                seen.append(shown)

    watcher = threading.Thread(target=watch)
    watcher.start()
    view = phone.play(view, rng)
    threading.Timer(rng.uniform(0, 0.15), box.process.send_signal, [signal.SIGKILL]).start()
    with contextlib.suppress(*GONE):
        while True:
            view = phone.play(view, rng)
    watcher.join()
    return max([*seen, view], key=lambda each: each["revision"])
