"""The tray on seeded, drawn sequences through the real reader: python -m tests.bench.tray [N]"""

import collections
import random
import statistics
import sys
import time

import cv2
import numpy as np

from tests.photos import PHOTOS, labels
from tests.targets import show
from tests.vision import lost_views, scenes, tricky_dice
from tests.vision.clips import (
    COPIES,
    IN_TIME,
    blacked_out,
    clips,
    counted_again,
    score,
    slowed,
    under_a_book,
)
from tests.vision.night import Night
from tests.vision.rolled_photos import rolled_in
from tests.vision.scenes import SCENES
from vision.drawn import Stage
from vision.tray import Tray

TRICKY = [*lost_views.SCENES, *tricky_dice.SCENES, scenes.a_cocked_die]


def sequences(count):
    """A sequence that ends on a question, where a throw was due, counts as asked."""
    outcomes, delays, throws = collections.Counter(), [], 0
    for number in range(count):
        scene = SCENES[number % len(SCENES)]
        night, outcome = Night(f"bench {number} of the tray"), "right"
        try:
            scene(night)
        except AssertionError as error:
            outcome = "asked" if night.why else "missed"
            is_half_taken = "was taken" in str(error) and not night.tray.status.has_doubt
            if night.taken != night.due[: len(night.taken)] or is_half_taken:
                outcome = "wrong"
            print(f"  {number} {scene.__name__}, {outcome}: {error}")
        outcomes[outcome] += 1
        if scene not in TRICKY:
            outcomes["clean"] += 1
            outcomes["clean, not taken"] += outcome != "right"
            delays += night.delays
        throws += len(night.due)
    print(f"{count} sequences of {len(SCENES)} kinds, with {throws} throws: {dict(outcomes)}")
    show("Wrong throws", outcomes["wrong"], "0", not outcomes["wrong"])
    share = outcomes["clean, not taken"] / outcomes["clean"]
    show("Clean sequences with a question, or no verdict", f"{share:.1%}", "3%", share <= 0.03)
    for name, delay in (("median", statistics.median(delays)), ("worst", max(delays))):
        show(
            f"Verdict after the dice stop, {name}", f"{1000 * delay:.0f} ms", "300 ms", delay <= 0.3
        )


def still_frames(width):
    stage = Stage(random.Random(0), width)
    collections.deque(stage.tumble([("red", 6), ("red", 2), ("white", 5)], 0.1), 0)
    picture, noise = stage.draw(), np.random.default_rng(0)
    frames = [
        cv2.add(picture, noise.normal(0, 3, picture.shape).astype(np.int8), dtype=cv2.CV_8U)
        for _ in range(8)
    ]
    tray, costs = Tray(), []
    for number in range(600):
        started = time.thread_time()
        tray.see(number / 15, frames[number % len(frames)])
        costs.append(1000 * (time.thread_time() - started))
    cost = statistics.mean(costs[10:])
    show(f"A still frame of {width} x {stage.height}", f"{cost:.2f} ms", "1 ms", cost < 1)


def photos():
    """Only photos that the reader gets right and is sure of, so that any fault is the tray's."""
    outcomes = collections.Counter()
    for label in labels():
        if label["view"] == "tray" and (outcome := rolled_in(label)):
            outcomes[outcome] += 1
            if outcome != "taken":
                print(f"  {label['file']}: {outcome}")
    print(f"Dice rolled into {outcomes.total()} real photos, then a hand passed over them")
    faults = outcomes["phantom"] + outcomes["wrong"]
    show("Phantom or wrong throws", faults, "0", not faults)
    print(f"Taken: {outcomes['taken']}; a question first: {outcomes['asked']}")


def real_clips():
    throws = sum(len(clip["throws"]) for clip in clips())
    for name, copy in {"as filmed": iter, "20 times slower": slowed(20), **COPIES}.items():
        marks = sum((score(clip, copy) for clip in clips()), collections.Counter())
        is_met = marks == {"right": throws}
        show(f"Real clips, {name}", str(dict(marks)), f"{throws} right in {IN_TIME} s", is_met)
    again = [counted_again(clip, hide) for clip in clips() for hide in (blacked_out, under_a_book)]
    show(
        "Real dice taken again after a lost view",
        f"{sum(again)} of {len(again)}",
        "0",
        not any(again),
    )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for width in (640, 1024, 1920):
        still_frames(width)
    sequences(int(sys.argv[1]) if sys.argv[1:] else 1000)
    if PHOTOS.is_dir() and not sys.argv[1:]:
        photos()
    if clips() and not sys.argv[1:]:
        real_clips()
