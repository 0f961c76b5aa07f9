"""The dice reader on the labelled photos: `python -m tests.bench.reader --help`."""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import permutations
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from tests.photos import PHOTOS, labels
from vision.dice import Hints
from vision.photos import load_photo
from vision.reader import read_dice, warm_up
from vision.reading import search

HELD_OUT = ("bovermann", "damiantab", "rune55-cup")


def scaled(photo, scale):
    shrinking = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=shrinking)


@lru_cache(maxsize=2)
def grain(shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def dimmed(photo):
    return cv2.addWeighted(photo, 0.35, grain(photo.shape), 2, 0, dtype=cv2.CV_8U)


COPIES = {
    "mirrored": lambda photo: cv2.flip(photo, 1),
    "upside down": lambda photo: cv2.flip(photo, 0),
    "scaled by 0.7": lambda photo: scaled(photo, 0.7),
    "scaled by 1.4": lambda photo: scaled(photo, 1.4),
    "dimmed to 35%, noisy": dimmed,
    "blurred, sigma 1.5": lambda photo: cv2.GaussianBlur(photo, (0, 0), 1.5),
    "red and blue swapped": lambda photo: cv2.cvtColor(photo, cv2.COLOR_BGR2RGB),
    "under a warm lamp": lambda photo: cv2.transform(photo, np.diag([0.6, 0.85, 1.1])),
}


@dataclass
class Result:
    label: dict
    reading: object
    seconds: float
    blob_seconds: float

    @property
    def is_right(self):
        return sorted(die.face for die in self.reading.dice) == self.label["faces"]

    @property
    def well_grouped(self):
        """Dice in the right group, under the best one-to-one match of words to labelled groups."""
        read = defaultdict(Counter)
        for die in self.reading.dice:
            read[die.colour][die.face] += 1
        truth = [Counter(faces) for faces in self.label["colours"].values()]
        groups = [*read.values(), *[Counter()] * (len(truth) - len(read))]
        return max(
            sum((a & b).total() for a, b in zip(truth, match, strict=True))
            for match in permutations(groups, len(truth))
        )


def timed(function, photo):
    start = time.process_time()
    return function(photo), time.process_time() - start


def measure(chosen, copy=None):
    detector, results = cv2.SimpleBlobDetector_create(), []
    for label in chosen:
        photo = load_photo(PHOTOS / label["file"])
        reading, seconds = timed(read_dice, copy(photo) if copy else photo)
        results.append(
            Result(label, reading, seconds, 0 if copy else timed(detector.detect, photo)[1])
        )
    return results


def figures(results):
    """The counts, each as (how many, of how many)."""
    tray, wild = ([r for r in results if r.label["view"] == view] for view in ("tray", "wild"))
    coloured = [r for r in results if "colours" in r.label]
    return {
        "tray right": (sum(r.is_right for r in tray), len(tray)),
        "right, sure": (sum(r.is_right and r.reading.sure for r in tray), len(tray)),
        "wild right": (sum(r.is_right for r in wild), len(wild)),
        "sure, wrong": (sum(r.reading.sure and not r.is_right for r in results), len(results)),
        "colour": (
            sum(r.well_grouped for r in coloured),
            sum(len(r.label["faces"]) for r in coloured),
        ),
    }


def medians(results):
    ours = statistics.median(r.seconds for r in results)
    return ours * 1000, statistics.median(r.blob_seconds for r in results) * 1000


def print_row(name, results):
    cells = [f"{some}/{every}" if every else "-" for some, every in figures(results).values()]
    cells += [f"{ms:.1f}" if ms else "-" for ms in medians(results)]
    print(f"{name:24}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def print_targets(results):
    counts = figures(results)
    lines = []
    for name, target in {
        "tray right": 97,
        "right, sure": 93,
        "wild right": 75,
        "colour": 99,
    }.items():
        share = 100 * counts[name][0] / counts[name][1]
        lines.append((name, f"{share:.1f}%", f"{target}% or more", share >= target))
    wrong = counts["sure, wrong"][0]
    ours, blobs = medians([r for r in results if r.label["view"] == "tray"])
    lines += [
        ("sure, wrong", wrong, "at most 1", wrong <= 1),
        ("tray time, of the blobs'", f"{ours / blobs:.2f}x", "0.6x or less", ours <= 0.6 * blobs),
    ]
    for name, figure, target, is_met in lines:
        print(f"{name:24}{figure:>12}   target {target}{'' if is_met else '   MISS'}")


def print_parts():
    """What each witness reads alone, on the faces that the finder and the judge have located."""
    with patch.object(search.Candidate, "face", property(lambda each: each.counted.face or 0)):
        print_row("faces by pips alone", measure(labels(), np.asarray))
    with (
        patch.object(search, "PATTERN_ODDS", defaultdict(lambda: 1)),
        patch.multiple(
            search, AGREEMENT=1, CONFIRMED=search.UNCONFIRMED, CONTRADICTED=search.UNCONFIRMED
        ),
    ):
        print_row("networks alone", measure(labels(), np.asarray))


def print_hints():
    """Poor copies of the tray photos, read bare and with what a tray would know of its table.

    The die size comes from the good photo. The empty tray is that photo with its dice painted out.
    """
    bare, hinted = [], []
    for label in labels():
        if label["view"] != "tray" or not label["faces"]:
            continue
        photo = load_photo(PHOTOS / label["file"])
        dice, empty = read_dice(photo).dice, photo.copy()
        for die in dice:
            middle = (round(die.x), round(die.y))
            cv2.circle(empty, middle, round(die.size), cv2.mean(photo), -1)
        poor, empty = (dimmed(cv2.GaussianBlur(scaled(p, 0.5), (0, 0), 1)) for p in (photo, empty))
        size = statistics.median(die.size for die in dice) / 2 if dice else None
        hints = Hints(
            size, np.roll(empty, 1, axis=0), range(len(label["faces"]), len(label["faces"]) + 1)
        )
        bare.append(Result(label, *timed(read_dice, poor), 0))
        hinted.append(Result(label, *timed(partial(read_dice, hints=hints), poor), 0))
    print_row("poor copies, bare", bare)
    print_row("poor copies, with hints", hinted)


def print_no_dice(folder):
    """Any die that is read in these pictures is imagined."""
    files = sorted(file for file in folder.iterdir() if file.suffix in (".jpg", ".png"))
    found = [reading for file in files if (reading := read_dice(load_photo(file))).dice]
    dice, sure = sum(len(each.dice) for each in found), sum(each.sure for each in found)
    print(f"Of {len(files)} pictures without dice, {len(found)} show {dice}; {sure} are sure.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", action="store_true", help="also read altered copies")
    parser.add_argument("--parts", action="store_true", help="measure each witness, and hints")
    parser.add_argument("--no-dice", type=Path, help="a folder of pictures without dice")
    options = parser.parse_args()
    if not PHOTOS.is_dir():
        print("The dice photos are not in ../shared/dice-photos, so the reader was not measured.")
        return
    cv2.setNumThreads(1)
    warm_up()
    results, sources = measure(labels()), defaultdict(list)
    for result in results:
        sources[result.label["file"].split("/")[0]].append(result)
    print(" " * 24 + "".join(f"{name:>12}" for name in [*figures([]), "CPU ms", "blobs ms"]))
    for source in sorted(sources):
        print_row(source + " *" * (source in HELD_OUT), sources[source])
    print_row("held out (*)", [result for source in HELD_OUT for result in sources[source]])
    print_row("all", results)
    for name, copy in COPIES.items() if options.copies else ():
        print_row(name, measure(labels(), copy))
    if options.parts:
        print_parts()
        print_hints()
    if options.no_dice:
        print_no_dice(options.no_dice)
    print()
    print_targets(results)


if __name__ == "__main__":
    main()
