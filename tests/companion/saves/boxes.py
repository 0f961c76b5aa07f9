"""Small boxes of saved games to damage, and all that can be read from one."""

import gzip
import random
import sqlite3
import zlib
from contextlib import closing

import msgspec

from companion.kit.answers import random_answer
from companion.play.table import Table
from companion.registry import GAMES
from companion.saves.database import BACKUP, NAME
from tests.formats.make import SAMPLES
from tests.toy_game import TOY

ALL_GAMES = {**GAMES, TOY.id: TOY}


def opened(folder):
    return Table(folder, ALL_GAMES)


def play(table, steps, rng=None):
    rng = rng or random.Random(1)
    for _ in range(steps):
        if table.view.prompt:
            table.answer(table.view.revision, random_answer(table.view.prompt, rng))
    return table.view


def new_box(folder, games=3, steps=12):
    with opened(folder) as table:
        for seed in range(games):
            table.start("toy", ["Ann", "Bob"], seed=seed)
            play(table, steps, random.Random(seed))
        return contents(table)


def old_box(folder, games=(6, 7), steps=8, version=1):
    """The start of some of an older format's sample games, with a backup."""
    folder.mkdir(exist_ok=True)
    stored = SAMPLES / f"{version}/games.sqlite.gz"
    (folder / NAME).write_bytes(gzip.decompress(stored.read_bytes()))
    kept = ", ".join(map(str, games))
    change(
        folder / NAME,
        f"DELETE FROM steps WHERE game NOT IN ({kept}) OR step > {steps};"
        f"DELETE FROM games WHERE id NOT IN ({kept}); UPDATE games SET step = {steps};"
        f"UPDATE box SET current = {games[-1]};",
    )
    if version == 2:
        with closing(sqlite3.connect(folder / NAME)) as db, db:
            db.execute("UPDATE games SET last_step = step")
            for table in "games", "box":
                for *row, _ in db.execute(f"SELECT * FROM {table}").fetchall():
                    checksum = zlib.crc32(msgspec.msgpack.encode(row))
                    db.execute(f"UPDATE {table} SET sum = ? WHERE id = ?", (checksum, row[0]))
    change(folder / NAME, f"VACUUM; VACUUM INTO '{folder / BACKUP}'")


def change(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA synchronous = OFF; {script}")


def contents(table):
    """Each game's line in the list and its steps, by id."""
    steps = {saved.id: list(table.saved_game(saved.id).whole()) for saved in table.saved_games()}
    return {saved.id: (saved, steps[saved.id]) for saved in table.saved_games()}


def read(folder):
    """The contents, and what the owner is told once all has been read."""
    with opened(folder) as table:
        return contents(table), table.view.faults.get("storage", "")
