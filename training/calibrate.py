"""Sets what counts as sure, on scenes that neither training nor the benchmark has seen."""

import itertools
import math

from training.batches import decoded
from training.mistakes import reading_with
from vision.reading.pyramid import Pyramid
from vision.reading.search import search

BARS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995, 0.999)
COUNT_SAYS = ("agrees", "nothing", "differs")
MOST_WRONG = 0.005
"""The share of sure dice that may be wrong. These scenes are far harder than a lit tray."""


def verdicts(scene):
    """For each die that is found: what the count says, the judge's share, and if it is right."""
    for each in search(Pyramid(decoded(scene)), None)[0]:
        if each.presence < 0.9 or each.may_be_symbol:
            continue
        for face, x, y, width, *_ in scene["dice"].tolist():
            is_as_wide = abs(math.log(each.spot.size / width)) < 0.3
            if is_as_wide and math.hypot(each.spot.x - x, each.spot.y - y) < 0.3 * width:
                yield each.count_says, each.share, each.face == face


def calibrate(scenes, files):
    """The bars that make the most dice sure, and never ask less of a face for a worse count."""
    with reading_with(files):
        seen = [verdict for scene in scenes for verdict in verdicts(scene)]

    def outcome(bars):
        bar_for = dict(zip(COUNT_SAYS, bars, strict=True))
        sure = [is_right for says, share, is_right in seen if share >= bar_for[says]]
        return {"from": bar_for, "dice": len(seen), "sure": len(sure), "wrong": sure.count(False)}

    return max(
        map(outcome, itertools.combinations_with_replacement(BARS, len(COUNT_SAYS))),
        key=lambda each: (each["wrong"] <= MOST_WRONG * each["sure"], each["sure"]),
    )
