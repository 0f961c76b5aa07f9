"""SIGKILL `shambler run` at 200 random moments of its games, and look for lost steps."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.appliance.power_cuts import cut_power
from tests.bench.appliance import unit_environment
from tests.targets import show

CUTS = 200
BOXES = 2


def cut_one_box(seed):
    with tempfile.TemporaryDirectory() as scratch:
        return cut_power(Path(scratch), CUTS // BOXES, seed, unit_environment(Path(scratch)))


if __name__ == "__main__":
    with ThreadPoolExecutor(BOXES) as pool:
        counts, losses = zip(*pool.map(cut_one_box, range(BOXES)), strict=True)
    lost = [loss for box in losses for loss in box]
    for known, found, faults in lost:
        print(f"  had revision {known['revision']}, found {found['revision']} {faults}")
    show(f"Steps lost to {CUTS} kills, of {sum(counts):,}", str(len(lost)), "0", not lost)
