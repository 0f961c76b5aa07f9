"""The dice reader on the labelled photos: `python -m tests.bench.reader --help`."""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from tests.photos import PHOTOS, THROWS, labels
from tests.targets import show
from tests.vision.night import FELTS, GRAIN
from vision.dice import Hints
from vision.drawn import DrawnDie, Stage
from vision.photos import load_photo
from vision.reader import read_dice, warm_up
from vision.reading import networks, search
from vision.sides import by_colour
from vision.tray import read_photo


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
        faces = sorted(die.face for die in self.reading.dice)
        return faces == self.label["faces"] and not self.label.get("numerals")

    @property
    def is_well_grouped(self):
        groups = sorted(sorted(die.face for die in group) for group in by_colour(self.reading.dice))
        return "colours" not in self.label or groups == sorted(self.label["colours"].values())

    @property
    def is_sure_but_wrong(self):
        return self.reading.sure and not (self.is_right and self.is_well_grouped)


def every_label():
    """Those of ../shared/dice-photos, then the photos that Shambler has got wrong."""
    found = [label | {"path": PHOTOS / label["file"]} for label in labels()]
    for name in ("photos.jsonl", "doubts.jsonl") if THROWS.is_dir() else ():
        for label in labels(THROWS / name):
            found.append(label | {"path": THROWS / label["file"], "view": "ours"})
    return found


def timed(function, *args):
    start = time.process_time()
    return function(*args), time.process_time() - start


def measure(chosen, copy=None):
    detector, results = cv2.SimpleBlobDetector_create(), []
    for label in chosen:
        photo = load_photo(label["path"])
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
        "all, sure": (sum(r.is_right and r.reading.sure for r in results), len(results)),
        "sure, wrong": (sum(r.is_sure_but_wrong for r in results), len(results)),
        "colours": (sum(r.is_well_grouped for r in coloured), len(coloured)),
    }


def medians(results):
    ours = statistics.median(r.seconds for r in results)
    return ours * 1000, statistics.median(r.blob_seconds for r in results) * 1000


def print_row(name, results):
    cells = [f"{some}/{every}" if every else "-" for some, every in figures(results).values()]
    cells += [f"{ms:.1f}" if ms else "-" for ms in medians(results)]
    print(f"{name:24}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def print_targets(results, copies):
    counts = figures(results)
    wrong = [r for r in [*results, *copies] if r.is_sure_but_wrong]
    for result in wrong:
        dice = [(die.colour, die.face) for die in result.reading.dice]
        print(f"  {result.label['file']}: {dice}")
    read = f"{len(wrong)} of {len(results) + len(copies)}"
    show("Sure but wrong in faces, count or colour groups", read, "0", not wrong)
    sure, tray = counts["right, sure"]
    show("Tray photos right and sure", f"{sure} of {tray}", "228", sure >= 228)
    sure, every = counts["all, sure"]
    show("All photos right and sure", f"{sure} of {every}", "90%", sure >= 0.9 * every)
    ours, blobs = medians([r for r in results if r.label["view"] == "tray"])
    show("Time against the stock blob pass", f"{ours / blobs:.2f}x", "0.45x", ours <= 0.45 * blobs)


def print_profile():
    """Where the time goes on the tray photos."""
    spent = Counter()

    def clocked(module, name, step):
        function = getattr(module, name)

        def run(*args, **options):
            result, seconds = timed(partial(function, **options), *args)
            spent[step or f"of which the {args[0]}'s network"] += seconds
            return result

        return patch.object(module, name, run)

    with (
        clocked(search, "find_spots", "find"),
        clocked(search, "judge", "judge"),
        clocked(search, "_with_pips", "count"),
        clocked(networks, "run", None),
    ):
        results = measure([label for label in every_label() if label["view"] == "tray"], np.asarray)
    total = sum(result.seconds for result in results)
    for step, seconds in spent.items():
        print(f"{step:32}{seconds / total:5.0%}")


def print_parts():
    """What each witness reads alone, on the faces that the finder and the judge have located."""
    with patch.object(search.Candidate, "face", property(lambda each: each.counted.face or 0)):
        print_row("faces by pips alone", measure(every_label(), np.asarray))
    with (
        patch.object(search, "PATTERN_ODDS", defaultdict(lambda: 1)),
        patch.object(search, "AGREEMENT", 1),
        patch.object(search.Candidate, "count_says", "nothing"),
    ):
        print_row("networks alone", measure(every_label(), np.asarray))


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


def print_cocked(count=1000):
    """Drawn throws of one to five dice, one of which leans by 30 to 45 degrees."""
    passed = Counter()
    for number in range(count):
        chance = random.Random(f"cocked {number}")
        stage = Stage(chance, chance.choice([320, 480, 640]), felt=chance.choice(FELTS))
        for tilt in [chance.uniform(30, 45), *[0] * chance.randrange(5)]:
            colour, face = chance.choice(["red", "white"]), chance.randint(1, 6)
            spot, angle = stage.free_spot(), chance.uniform(0, 360)
            stage.dice.append(DrawnDie(colour, face, *spot, angle, tilt=tilt))
        picture = cv2.add(stage.draw(), GRAIN[: stage.height, : stage.width], dtype=cv2.CV_8U)
        passed["a tray's frame"] += read_dice(picture, Hints(earlier=())).sure
        passed["a photo"] += read_photo(picture).sure
    for name, sure in passed.items():
        print(f"Of {count} throws with a cocked die, {sure} are sure as {name}.")


def print_no_dice(folder):
    """Any die that is read in these pictures is imagined."""
    files = sorted(file for file in folder.iterdir() if file.suffix in (".jpg", ".png"))
    found = [reading for file in files if (reading := read_dice(load_photo(file))).dice]
    dice, sure = sum(len(each.dice) for each in found), sum(each.sure for each in found)
    print(f"Of {len(files)} pictures without dice, {len(found)} show {dice}; {sure} are sure.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the altered copies")
    parser.add_argument("--parts", action="store_true", help="measure each witness, and hints")
    parser.add_argument("--no-dice", type=Path, help="a folder of pictures without dice")
    options = parser.parse_args()
    if not PHOTOS.is_dir():
        print("The dice photos are not in ../shared/dice-photos, so the reader was not measured.")
        return
    cv2.setNumThreads(1)
    warm_up()
    results, sources = measure(every_label()), defaultdict(list)
    for result in results:
        sources[result.label["path"].parent.name].append(result)
    print(" " * 24 + "".join(f"{name:>12}" for name in [*figures([]), "CPU ms", "blobs ms"]))
    for source in sorted(sources):
        print_row(source, sources[source])
    print_row("all", results)
    copies = []
    for name, copy in {} if options.quick else COPIES.items():
        print_row(name, altered := measure(every_label(), copy))
        copies += altered
    print_profile()
    if not options.quick:
        print_cocked()
    if options.parts:
        print_parts()
        print_hints()
    if options.no_dice:
        print_no_dice(options.no_dice)
    print()
    print_targets(results, copies)


if __name__ == "__main__":
    main()
