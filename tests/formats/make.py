"""Writes the samples of the current format that are missing. It never replaces one."""

import gzip
import json
import random
import tempfile
from pathlib import Path

import msgspec

from companion.play.table import Table
from companion.registry import GAMES
from companion.saves.export import export_game
from companion.saves.records import FORMAT, Record
from tests.every_game import LEVELS

SAMPLES = Path(__file__).parent
STEPS = 40


def outline(game):
    """Each struct that a saved game can hold, with its fields and whether each is required."""
    found = {}

    def visit(kind):
        if isinstance(kind, msgspec.inspect.StructType):
            if kind.cls.__name__ in found:
                return
            found[kind.cls.__name__] = {field.encode_name: field.required for field in kind.fields}
            inner = [field.type for field in kind.fields]
        else:
            inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
            inner += [getattr(kind, name, None) for name in ("item_type", "value_type", "type")]
        for each in filter(None, inner):
            visit(each)

    state = game.start(game.setup(game.colours[:2]))[0]
    for kind in msgspec.inspect.multi_type_info([type(state), *game.events, Record]):
        visit(kind)
    return dict(sorted(found.items()))


def play(table, game_id, options):
    """Bots play the first steps; the last is then undone, so that there is one to redo."""
    game = GAMES[game_id]
    setup = game.setup(["Zoë", "Al"], options, seed=1)
    people = game.stand_in(setup, game.bots[:1] * 2, random.Random(1))
    view = table.start(game_id, setup.players, options, seed=1)
    while view.prompt and view.step < STEPS:
        record = table.store.record(view.saved_id, view.step)
        state = game.load(bytes(record.state))
        people.observe(state, game.load_events(bytes(record.events)))
        view = table.answer(view.revision, people.answer(state, view.prompt))
    return table.undo(view.revision)


def main():
    folder = SAMPLES / str(FORMAT)
    folder.mkdir(exist_ok=True)

    def keep(name, content):
        if not (folder / name).exists():
            (folder / name).write_bytes(content)

    with tempfile.TemporaryDirectory() as data:
        with Table(Path(data)) as table:
            for game_id, options in LEVELS:
                view = play(table, game_id, options)
                name = ".".join([game_id, *options.values()])
                keep(f"{name}.shambler.gz", export_game(table, view.saved_id))
                facts = {"id": view.saved_id, "step": view.step, "board": view.board}
                keep(f"{name}.json", msgspec.json.encode(facts) + b"\n")
        keep("games.sqlite.gz", gzip.compress(Path(data, "games.sqlite").read_bytes(), mtime=0))
    for game in GAMES.values():
        lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in outline(game).items()]
        keep(f"{game.id}.outline", ("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    main()
