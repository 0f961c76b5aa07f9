"""SIGKILL `shambler run` at 200 random moments of a game, and look for lost steps."""

import sys
import tempfile
from pathlib import Path

from tests.appliance.power_cuts import cut_power

if __name__ == "__main__":
    cuts = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        steps, lost = cut_power(Path(folder), cuts, seed=1)
    for known, found, faults in lost:
        print(f"  had revision {known['revision']}, found {found['revision']} {faults}")
    print(f"{cuts} kills, {steps} steps: {len(lost)} lost (target 0){' MISS' if lost else ''}")
