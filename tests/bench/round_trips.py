"""Plays games of every level and goal to their ends, exports and imports each, and compares them.

`python -m tests.bench.round_trips GAMES FIRST_SEED` plays another number, from another seed.
"""

import sys
import tempfile
from pathlib import Path

from companion.play.table import Table
from tests.companion.saves.round_trip import KINDS, check_round_trip
from tests.targets import show

MOST_STEPS = 1500


def main(games=500, first_seed=1000):
    """Bots play one game in three, and the others get random answers."""
    failed = steps = cut_short = 0
    for number in range(games):
        (game_id, options), seed = KINDS[number % len(KINDS)], first_seed + number // len(KINDS)
        with tempfile.TemporaryDirectory() as folder, Table(Path(folder)) as table:
            table.store.database.connection.execute("PRAGMA synchronous = OFF")
            try:
                length = check_round_trip(table, game_id, options, seed, seed % 3 == 0, MOST_STEPS)
            except Exception as error:
                failed += 1
                print(f"{game_id} {options}, seed {seed}: {error!r:.300}", flush=True)
            else:
                steps, cut_short = steps + length, cut_short + (length > MOST_STEPS)
    print(f"{steps:,} steps. {cut_short} games were called a night at step {MOST_STEPS:,}.")
    show(f"Refused or changed by an import, of {games} games", str(failed), "0", not failed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
