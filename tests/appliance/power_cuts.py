"""SIGKILL in mid-play, over and over, on one data folder."""

import contextlib
import random
import threading
import time

from tests.appliance.running import Running
from tests.service import GONE, standing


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
            if known and not has_kept(view, known):
                lost.append((standing(known), standing(view), view["faults"]))
            if cut < cuts:
                known = play_until_cut(phone, view, rng, box.process.kill, rng.uniform(0, 0.15))
                steps += known["revision"] - view["revision"]
    return steps, lost


def has_kept(view, known):
    """The step that was on its way may have been saved too."""
    is_next = view["revision"] == known["revision"] + 1
    return not view["faults"] and (is_next or standing(view) == standing(known))


def play_until_cut(phone, view, rng, cut, seconds):
    """The last table that any phone was shown. `cut` is called that long after the first step."""
    seen, stream = [view], phone.watch()

    def watch():
        with contextlib.suppress(*GONE):
            for shown in stream:
                seen.append(shown)

    watcher = threading.Thread(target=watch)
    watcher.start()
    view = phone.play(view, rng)
    cutter = threading.Timer(seconds, cut)
    cutter.start()
    with contextlib.suppress(*GONE):
        while True:
            view = phone.play(view, rng)
    cutter.join()
    watcher.join()
    return max([*seen, view], key=lambda each: each["revision"])
