"""Saved games in SQLite. Every write is one transaction, and takes the next revision."""

import datetime
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Raw

from companion.kit.errors import NotFound, NotSaved
from companion.saves.database import Database, is_damage
from companion.saves.records import Given, Player, Record, Saved

_GAMES = """
SELECT id, game, players, step,
    (SELECT max(step) FROM steps WHERE game = games.id),
    (SELECT round FROM steps WHERE game = games.id AND step = games.step),
    result, played_on
FROM games"""


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.damaged = False
        """Damage was met while running. Opening the store again mends it."""
        self._lock = threading.RLock()

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self.database.connection as connection:
                yield connection
        except (zlib.error, msgspec.DecodeError) as error:
            raise NotSaved("That step of the saved game is damaged. Go to another.") from error
        except sqlite3.Error as error:
            if is_damage(error):
                self.damaged = True
                raise NotSaved(
                    "The saved games are damaged. Restart Shambler to go on from the backup."
                ) from error
            raise NotSaved(
                f"Not saved: {error}. Free some space or check the SD card, then try again."
            ) from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._using() as db:
            db.execute("UPDATE box SET revision = revision + 1")
            yield db
        self.database.changed()

    def box(self) -> tuple[int, int | None]:
        """The revision, and the id of the game on the table."""
        with self._using() as db:
            revision, current = db.execute("SELECT revision, current FROM box").fetchone()
        return revision, current

    def saved_games(self) -> list[Saved]:
        """The last played first."""
        with self._using() as db:
            return [_saved(*row) for row in db.execute(f"{_GAMES} ORDER BY revision DESC, id DESC")]

    def saved(self, game_id: int) -> Saved:
        with self._using() as db:
            rows = db.execute(f"{_GAMES} WHERE id = ?", (max(0, min(game_id, 2**62)),)).fetchall()
        if not rows:
            raise NotFound(f"There is no saved game {game_id}. Choose one from the list.")
        return _saved(*rows[0])

    def record(self, game_id: int, step: int) -> Record:
        with self._using() as db:
            row = db.execute(
                "SELECT step, round, given, events, state FROM steps WHERE game = ? AND step = ?",
                (game_id, step),
            ).fetchone()
            if row is None:
                raise NotFound(f"This game has no step {step}. Choose one from its history.")
            return _record(*row)

    def records(self, game_id: int, first: int, last: int) -> list[Record]:
        """Steps `first` to `last`, without their states."""
        with self._using() as db:
            rows = db.execute(
                "SELECT step, round, given, events FROM steps"
                " WHERE game = ? AND step BETWEEN ? AND ? ORDER BY step",
                (game_id, first, last),
            )
            return [_record(*row) for row in rows]

    def add(
        self,
        game: str,
        players: list[Player],
        records: Iterable[Record],
        step: int,
        result: str | None,
        *,
        to_table: bool,
    ) -> int:
        with self._writing() if to_table else self._using() as db:
            game_id = db.execute(
                "INSERT INTO games (game, players, step, result, played_on, revision)"
                " VALUES (?, ?, ?, ?, ?, (SELECT revision FROM box))",
                (game, msgspec.json.encode(players).decode(), step, result, _today()),
            ).lastrowid
            assert game_id is not None
            for record in records:
                _insert(db, game_id, record)
            if to_table:
                _stand(db, game_id, step, result)
        self.database.changed()
        return game_id

    def write(self, game_id: int, record: Record, result: str | None) -> None:
        """Make this the game's last step, in place of any that could have been redone."""
        with self._writing() as db:
            db.execute("DELETE FROM steps WHERE game = ? AND step >= ?", (game_id, record.step))
            _insert(db, game_id, record)
            _stand(db, game_id, record.step, result)

    def stand(self, game_id: int, step: int, result: str | None) -> None:
        """Put this game on the table, at this step."""
        with self._writing() as db:
            _stand(db, game_id, step, result)

    def delete(self, game_id: int, *, from_table: bool) -> None:
        with self._writing() if from_table else self._using() as db:
            db.execute("DELETE FROM steps WHERE game = ?", (game_id,))
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
            db.execute("UPDATE box SET current = NULL WHERE current = ?", (game_id,))
        self.database.changed()

    def close(self) -> None:
        with self._lock:
            self.database.close()


def _today() -> str:
    return datetime.date.today().isoformat()


def _insert(db: sqlite3.Connection, game_id: int, record: Record) -> None:
    db.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
        (
            game_id,
            record.step,
            record.round,
            msgspec.json.encode(record.given),
            bytes(record.events),
            zlib.compress(bytes(record.state), 1),
        ),
    )


def _stand(db: sqlite3.Connection, game_id: int, step: int, result: str | None) -> None:
    db.execute("UPDATE box SET current = ?", (game_id,))
    db.execute(
        "UPDATE games SET step = ?, result = ?, played_on = ?,"
        " revision = (SELECT revision FROM box) WHERE id = ?",
        (step, result, _today(), game_id),
    )


def _saved(
    game_id: int,
    game: str,
    players: str,
    step: int,
    last_step: int,
    round_: int,
    result: str | None,
    played_on: str,
) -> Saved:
    seated = msgspec.json.decode(players, type=list[Player])
    return Saved(game_id, game, seated, step, last_step, round_, result, played_on)


def _record(step: int, round_: int, given: bytes, events: bytes, state: bytes = b"") -> Record:
    return Record(
        step,
        round_,
        msgspec.json.decode(given, type=Given),
        Raw(events),
        Raw(zlib.decompress(state) if state else b"null"),
    )
