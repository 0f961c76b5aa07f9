"""The database file: one owner at a time, checked on opening, and backed up."""

import fcntl
import itertools
import logging
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from companion.kit.errors import NotSaved
from companion.saves.records import FORMAT

NAME = "games.sqlite"
BACKUP = "games.backup.sqlite"
BACKUP_SECONDS = 60
REVISION_LEAP = 1_000_000
"""Added for each file set aside, so that revisions still grow when a backup takes over."""

SCHEMA = f"""
BEGIN;
CREATE TABLE box (revision INTEGER NOT NULL, current INTEGER);
INSERT INTO box VALUES (0, NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, players TEXT NOT NULL,
    step INTEGER NOT NULL, result TEXT, played_on TEXT NOT NULL, revision INTEGER NOT NULL
);
CREATE TABLE steps (
    game INTEGER NOT NULL, step INTEGER NOT NULL, round INTEGER NOT NULL,
    given BLOB NOT NULL, events BLOB NOT NULL, state BLOB NOT NULL,
    PRIMARY KEY (game, step)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

log = logging.getLogger(__name__)


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


class Database:
    """Raises NotSaved if the folder cannot be used, is in use, or is from a newer Shambler."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / NAME
        self.repair: str | None = None
        """What was done about a damaged file on opening, for people to read."""
        self._closing = threading.Event()
        self._changed = False
        self._owner = self._claim()
        try:
            self.connection = self._open()
        except (OSError, sqlite3.Error) as error:
            os.close(self._owner)
            raise self._unusable(error) from error
        except NotSaved:
            os.close(self._owner)
            raise
        threading.Thread(target=self._keep_backup, name="backup", daemon=True).start()

    def _unusable(self, error: Exception) -> NotSaved:
        return NotSaved(
            f"Games cannot be saved in {self.folder} ({error}). "
            "Free some space and make it writable, or choose another with --data-dir."
        )

    def _claim(self) -> int:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            owner = os.open(self.folder, os.O_RDONLY)
        except OSError as error:
            raise self._unusable(error) from error
        try:
            fcntl.flock(owner, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(owner)
            raise NotSaved(
                f"Another Shambler is already using {self.folder}. "
                "Stop it, or give this one its own --data-dir."
            ) from None
        return owner

    def _open(self) -> sqlite3.Connection:
        leap = 0
        if self.path.exists() and not self._is_sound(self.path):
            leap = REVISION_LEAP * self._set_aside()
        connection = sqlite3.connect(self.path, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")  # NORMAL loses steps at a power cut
            if not connection.execute("PRAGMA user_version").fetchone()[0]:
                connection.executescript(SCHEMA)
            if leap:
                with connection:
                    connection.execute("UPDATE box SET revision = revision + ?", (leap,))
        except sqlite3.Error:
            connection.close()
            raise
        self._changed = True
        return connection

    def _is_sound(self, path: Path) -> bool:
        """Looks without writing, so a file from a newer format stays as it is."""
        try:
            with _read_only(path) as db:
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise NotSaved(
                        f"{path} is in format {version}, from a newer Shambler; this one reads "
                        f"up to {FORMAT}. Upgrade Shambler, or use another --data-dir."
                    )
                if not version:  # New, unless it once held games and has been emptied.
                    return not (self.folder / BACKUP).exists()
                return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
        except sqlite3.Error as error:
            if is_damage(error):
                return False
            raise

    def _set_aside(self) -> int:
        """Returns how many files have been set aside, this one included."""
        number = next(n for n in itertools.count(1) if not self._aside(n).exists())
        for suffix in "-wal", "-shm", "":
            part = self.folder / f"{NAME}{suffix}"
            if part.exists():
                part.rename(f"{self._aside(number)}{suffix}")
        backup = self.folder / BACKUP
        self.repair = f"The saved games were damaged, and are kept as {self._aside(number).name}. "
        if backup.exists() and self._is_sound(backup):
            shutil.copyfile(backup, self.path)
            self.repair += "This is the last backup: check the board, and correct it if need be."
        else:
            self.repair += "There was no backup, so the list starts empty."
        return number

    def _aside(self, number: int) -> Path:
        return self.folder / f"games.damaged-{number}.sqlite"

    def changed(self) -> None:
        self._changed = True

    def _keep_backup(self) -> None:
        while not self._closing.wait(BACKUP_SECONDS):
            if self._changed:
                self.back_up()

    def back_up(self) -> None:
        """Copies through a connection of its own, so play goes on. A failure keeps the old copy."""
        self._changed = False
        fresh = self.folder / f"{BACKUP}.new"
        try:
            fresh.unlink(missing_ok=True)
            with _read_only(self.path) as db:
                db.execute("VACUUM INTO ?", (str(fresh),))
            with fresh.open("rb") as written:
                os.fsync(written.fileno())
            fresh.replace(self.folder / BACKUP)
        except (OSError, sqlite3.Error) as error:
            self._changed = True
            log.warning("The saved games could not be backed up: %s", error)
            if fresh.exists() and os.access(self.folder, os.W_OK):
                fresh.unlink()

    def close(self) -> None:
        if not self._closing.is_set():
            self._closing.set()
            self.connection.close()
            os.close(self._owner)
