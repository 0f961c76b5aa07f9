"""Writes the current format's missing samples, and records additions in its schemas.

With --anew it replaces them all, which is only for a format that has not been released.
"""

import gzip
import json
import random
import shutil
import sys
import tempfile
from pathlib import Path

import msgspec

from companion.play.table import Table
from companion.registry import GAMES
from companion.saves.export import export_game
from companion.saves.records import FORMAT
from tests.every_game import LEVELS
from tests.formats.schemas import as_text, schema_of, unreadable

SAMPLES = Path(__file__).parent
STEPS = 40
TO_THE_END = 2000
GAMES_TO_STORE = [
    *((game_id, options, STEPS) for game_id, options in LEVELS),
    ("zombie-risk", {"goal": "last-stand", "scenario": "cure"}, TO_THE_END),
    ("zombie-risk", {"goal": "last-stand", "scenario": "evacuation"}, 2 * STEPS),
    ("zombie-risk", {"goal": "last-stand", "scenario": "hunt"}, 2 * STEPS),
]


def play(table, game_id, options, steps):
    """Bots play the first steps; the last is then undone, so that there is one to redo."""
    game = GAMES[game_id]
    setup = game.setup(["Zoë", "Al"], options, seed=1)
    people = game.stand_in(setup, game.bots[:1] * 2, random.Random(1))
    view = table.start(game_id, setup.players, options, seed=1)
    while view.prompt and view.step < steps:
        record = table.store.record(view.saved_id, view.step)
        state = game.load(bytes(record.state))
        people.observe(state, game.load_events(bytes(record.events)))
        view = table.answer(view.revision, people.answer(state, view.prompt))
    return table.undo(view.revision)


def main():
    folder = SAMPLES / str(FORMAT)
    if "--anew" in sys.argv:
        shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)

    def keep(name, content):
        if not (folder / name).exists():
            (folder / name).write_bytes(content)

    with tempfile.TemporaryDirectory() as data:
        with Table(Path(data)) as table:
            for game_id, options, steps in GAMES_TO_STORE:
                view = play(table, game_id, options, steps)
                name = ".".join([game_id, *options.values()])
                keep(f"{name}.shambler.gz", export_game(table, view.saved_id))
                facts = {"id": view.saved_id, "step": view.step, "options": view.options}
                facts["board"] = view.board
                keep(f"{name}.json", msgspec.json.encode(facts) + b"\n")
        keep("games.sqlite.gz", gzip.compress(Path(data, "games.sqlite").read_bytes(), mtime=0))
    for game in GAMES.values():
        path, schema = folder / f"{game.id}.schema", schema_of(game)
        if path.exists() and (breaks := unreadable(schema, json.loads(path.read_text()))):
            sys.exit(f"{game.id} needs a new format: {'; '.join(breaks)}")
        path.write_bytes(as_text(schema))


if __name__ == "__main__":
    main()
