"""The tables of a database in today's format. Each row ends with a checksum of the rest."""

import functools
import sqlite3
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Raw

from companion.kit.language import Text, say
from companion.saves.records import FORMAT, Player, Saved

STEP_BITS = 20
LAST_STEP = (1 << STEP_BITS) - 1
BATCH = 200
"""How many steps are read or written while play waits."""
MARK = 0x5348_0000
"""From format 3 on, SQLite's application id is this plus the format, which is so said twice."""

SCHEMA = f"""
PRAGMA page_size = 2048;  -- A step changes a few bytes in each of several pages.
PRAGMA auto_vacuum = FULL;
PRAGMA user_version = {FORMAT};
PRAGMA application_id = {MARK + FORMAT};
CREATE TABLE box (id INTEGER PRIMARY KEY, revision, current, last_id, stamp, notice, sum);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, uid, stamp, revision, listed, game, players, step, last_step, round,
    result, played_on, lost, ledger, options, sum
);
CREATE TABLE steps (
    key INTEGER PRIMARY KEY, stamp, game_name, round, throw_id, dice, record, sum,
    game AS (key >> {STEP_BITS}), step AS (key & {LAST_STEP})
);
CREATE TABLE deleted (uid INTEGER PRIMARY KEY);

-- The throws that stand, and a running count of their faces in which each id counts once.
CREATE TABLE throws (key INTEGER PRIMARY KEY, id, dice);
CREATE INDEX throws_by_id ON throws (id);
CREATE TABLE faces (colour, face, count, PRIMARY KEY (colour, face)) WITHOUT ROWID;
CREATE TRIGGER counted AFTER INSERT ON throws
WHEN NOT EXISTS (SELECT 1 FROM throws WHERE id = new.id AND dice = new.dice AND key != new.key)
BEGIN
    INSERT INTO faces
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), 1 FROM json_each(new.dice)
    WHERE true ON CONFLICT (colour, face) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER uncounted AFTER DELETE ON throws
WHEN NOT EXISTS (SELECT 1 FROM throws WHERE id = old.id AND dice = old.dice) BEGIN
    INSERT INTO faces
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), -1 FROM json_each(old.dice)
    WHERE true ON CONFLICT (colour, face) DO UPDATE SET count = count - 1;
END;
"""


class Damaged(Exception):
    """A file does not hold what was written to it."""


class BoxRow(NamedTuple):
    id: int = 1
    revision: int = 0
    current: int | None = None
    last_id: int = 0
    stamp: int = 0
    """Counts every change. A row's stamp is that of the change which wrote it."""
    notice: str = ""
    """What the last repair did, until play goes on."""


class GameRow(NamedTuple):
    id: int
    uid: int
    """Tells it from another box's game with the same id."""
    stamp: int
    revision: int
    listed: int
    """0 while its steps are being imported or deleted."""
    game: str
    players: str
    step: int
    last_step: int
    round: int
    result: str | None
    """A `Text`, as JSON."""
    played_on: str
    lost: str = "[]"
    ledger: str = "null"
    """What the table still owes at `step`, as JSON. With null, it is what that step ordered."""
    options: str = "{}"

    @property
    def lost_steps(self) -> list[int]:
        return msgspec.json.decode(self.lost, type=list[int])

    def saved(self) -> Saved:
        players = msgspec.json.decode(self.players, type=list[Player])
        result = str(self.stored_result) if self.result else None
        standing = self.step, self.last_step, self.round, result, self.played_on
        options = msgspec.json.decode(self.options)
        return Saved(self.id, self.game, players, *standing, self.lost_steps, options)

    @property
    def stored_result(self) -> Text | None:
        try:
            result: Text | None = msgspec.json.decode(self.result or "null", type=Text | None)
        except msgspec.ValidationError:  # This Shambler does not have the game.
            return say("Over")
        return result

    def showing(self, result: Text | None, stored_state: Raw) -> "GameRow":
        """With the result and the options of the step at which it stands."""
        rules = msgspec.json.decode(stored_state, type=dict[str, Raw])["rules"]
        return self._replace(result=as_text(result) if result else None, options=as_text(rules))


class StepRow(NamedTuple):
    key: int
    stamp: int
    game_name: str
    """In step 0 only, so that the game outlives its row in `games`."""
    round: int
    throw_id: int
    dice: str
    """Those of a throw that counts."""
    record: bytes
    """As `packing` makes it."""

    @property
    def step(self) -> int:
        return self.key & LAST_STEP


Row = TypeVar("Row", BoxRow, GameRow, StepRow)
TABLES = {BoxRow: "box", GameRow: "games", StepRow: "steps"}


def key_of(game_id: int, step: int) -> int:
    return game_id << STEP_BITS | max(0, min(step, LAST_STEP))


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32(msgspec.msgpack.encode(values))


def selection(kind: type[Row], without: Sequence[str] = ()) -> str:
    """An older format may be `without` a row's last fields."""
    fields = [field for field in kind._fields if field not in without]
    return f"SELECT {', '.join(fields)}, sum FROM {TABLES[kind]}"


def checked(kind: type[Row], stored: Sequence[Any]) -> Row:
    if _checksum(stored[:-1]) != stored[-1]:
        raise Damaged(f"a row of {TABLES[kind]} fails its checksum")
    return kind(*stored[:-1])


def select(db: sqlite3.Connection, kind: type[Row], where: str = "", *values: object) -> list[Row]:
    return [checked(kind, stored) for stored in db.execute(f"{selection(kind)} {where}", values)]


def put(db: sqlite3.Connection, row: Row) -> None:
    """Rows that are there are changed in place, which writes fewer pages than replacing them."""
    db.execute(_upsert(TABLES[type(row)], row._fields), (*row, _checksum(tuple(row))))


@functools.cache
def _upsert(table: str, fields: tuple[str, ...]) -> str:
    columns = [*fields, "sum"]
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns[1:])
    return (
        f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
        f" ON CONFLICT ({columns[0]}) DO UPDATE SET {changes}"
    )


def box_row(db: sqlite3.Connection) -> BoxRow:
    rows = select(db, BoxRow)
    if len(rows) != 1:
        raise Damaged("the box's row is missing")
    return rows[0]


def game_row(db: sqlite3.Connection, game_id: int) -> GameRow | None:
    return next(iter(select(db, GameRow, "WHERE id = ?", game_id)), None)


def unlisted_games(db: sqlite3.Connection) -> list[int]:
    return [game.id for game in select(db, GameRow, "WHERE NOT listed")]


def step_rows(db: sqlite3.Connection, game: GameRow, first: int, last: int) -> list[StepRow]:
    """Every step from `first` to `last` that the game should have."""
    steps = range(max(first, 0), min(last, game.last_step) + 1)
    if not steps:
        return []
    keys = key_of(game.id, steps[0]), key_of(game.id, steps[-1])
    rows = select(db, StepRow, "WHERE key BETWEEN ? AND ? ORDER BY key", *keys)
    lost = set(game.lost_steps)
    if [row.key for row in rows] != [key_of(game.id, step) for step in steps if step not in lost]:
        raise Damaged(f"game {game.id} lacks a step")
    return rows


def replace_steps(
    db: sqlite3.Connection, game_id: int, first: int, rows: Iterable[StepRow] = ()
) -> None:
    """These take the place of every step from `first` on."""
    keys = key_of(game_id, first), key_of(game_id, LAST_STEP)
    db.execute("DELETE FROM throws WHERE key BETWEEN ? AND ?", keys)
    db.execute("DELETE FROM steps WHERE key BETWEEN ? AND ?", keys)
    for row in rows:
        put(db, row)


def count_throws(db: sqlite3.Connection, game_id: int, first: int, step: int) -> None:
    """Count the throws from `first` to `step`, where the game stands, and none that follow."""
    standing = key_of(game_id, step)
    db.execute(
        "DELETE FROM throws WHERE key > ? AND key <= ?", (standing, key_of(game_id, LAST_STEP))
    )
    db.execute(
        "INSERT OR IGNORE INTO throws SELECT key, throw_id, dice"
        " FROM steps WHERE key BETWEEN ? AND ? AND throw_id",
        (key_of(game_id, first), standing),
    )


def remove_some(db: sqlite3.Connection, game_id: int) -> bool:
    """Remove a game's last steps, and its row with the first. Returns whether it is gone.

    It commits, and a little at a time, so that it needs little room on a full disk.
    """
    with db:
        (last,) = db.execute(
            "SELECT max(key) FROM steps WHERE key BETWEEN ? AND ?",
            (key_of(game_id, 0), key_of(game_id, LAST_STEP)),
        ).fetchone()
        first = 0 if last is None else (last & LAST_STEP) - BATCH
        replace_steps(db, game_id, first)
        if first <= 0:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    empty_log(db)
    return first <= 0


def empty_log(db: sqlite3.Connection) -> None:
    """Move what is committed from SQLite's log into the file, so that the log does not grow."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
