"""Whether a table that only does as it is told keeps its board right, whatever slips it makes.

`python -m tests.bench.real_board STEPS FIRST_SEED GAME` narrows it. GAME is the start of an id.
`python -m tests.bench.real_board rules` only takes out each rule of the ledger in turn.
"""

import itertools
import sys
import tempfile
import traceback
from pathlib import Path

from tests.companion.saves.round_trip import KINDS
from tests.table_model.evening import SLIPS, Evening
from tests.table_model.table import Drift
from tests.table_model.without import WITHOUT, drift_without
from tests.targets import show

TRIES = 400
CALMER = 3
"""One game in four has so many times fewer slips, and goes on as many times longer."""
MOST_CRASHES = 50


def main(steps=100_000, first_seed=1000, game=""):
    kinds = [kind for kind in KINDS if kind[0].startswith(game)]
    moves = judged = evenings = drifts = crashes = 0
    for seed, kind in ((seed, kind) for seed in itertools.count(int(first_seed)) for kind in kinds):
        if moves >= int(steps) or crashes > MOST_CRASHES:
            break
        evening, evenings = None, evenings + 1
        try:
            with tempfile.TemporaryDirectory() as folder:
                calm = CALMER if seed % 8 > 5 else 1
                slips = {name: share / calm for name, share in SLIPS.items()}
                evening = Evening(Path(folder), *kind, seed, slips)
                evening.play(TRIES * calm)
        except Drift as drift:
            drifts += 1
            print(f"{kind}, seed {seed}. {drift}\n", flush=True)
        except Exception:
            crashes += 1
            print(f"{kind}, seed {seed}. {traceback.format_exc(limit=-2)}", flush=True)
        if evening:
            moves, judged = moves + evening.moves, judged + evening.judged
    print(f"{moves:,} steps in {evenings} games. The board was compared {judged:,} times.")
    show("Games in which the real board drifted", str(drifts), "0", not drifts)
    show("Games in which something was raised", str(crashes), "0", not crashes)


def take_out_each_rule():
    for rule in WITHOUT:
        drifts = drift_without(rule) is not None
        show(f"Unless {rule}", "drifts" if drifts else "holds", "drifts", drifts)


if __name__ == "__main__":
    if sys.argv[1:] != ["rules"]:
        main(*sys.argv[1:])
    if sys.argv[1:] in ([], ["rules"]):
        take_out_each_rule()
