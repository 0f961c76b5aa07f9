"""Whether a table that only does as it is told keeps its board right, whatever slips it makes.

`python -m tests.bench.real_board STEPS FIRST_SEED GAME` narrows it. GAME is the start of an id.
`python -m tests.bench.real_board rules` only takes out each rule of the ledger in turn.
"""

import itertools
import sys
import tempfile
from pathlib import Path

from tests.companion.saves.round_trip import KINDS
from tests.table_model.evening import Evening
from tests.table_model.table import Drift
from tests.table_model.without import WITHOUT, drift_without
from tests.targets import show

MOVES_AN_EVENING = 400


def main(steps=100_000, first_seed=1000, game=""):
    kinds = [kind for kind in KINDS if kind[0].startswith(game)]
    moves = judged = evenings = drifts = 0
    for seed, kind in ((seed, kind) for seed in itertools.count(int(first_seed)) for kind in kinds):
        if moves >= int(steps):
            break
        with tempfile.TemporaryDirectory() as folder:
            evening = Evening(Path(folder), *kind, seed)
            try:
                evening.play(MOVES_AN_EVENING)
            except Drift as drift:
                drifts += 1
                print(f"{kind}, seed {seed}. {drift}\n", flush=True)
        moves, judged, evenings = moves + evening.moves, judged + evening.judged, evenings + 1
    print(f"{moves:,} steps in {evenings} games. The board was compared {judged:,} times.")
    show("Games in which the real board drifted", str(drifts), "0", not drifts)


def take_out_each_rule():
    for rule in WITHOUT:
        drifts = drift_without(rule) is not None
        show(f"Unless {rule}", "drifts" if drifts else "holds", "drifts", drifts)


if __name__ == "__main__":
    if sys.argv[1:] != ["rules"]:
        main(*sys.argv[1:])
    if sys.argv[1:] in ([], ["rules"]):
        take_out_each_rule()
