"""Opening a database file, also on a disk that is full or read-only."""

import sqlite3
from pathlib import Path

from companion.kit.errors import NotSaved
from companion.saves.records import FORMAT
from companion.saves.rows import MARK, Damaged

NAME = "games.sqlite"
BACKUP = "games.backup.sqlite"

_WAYS = (("mode=rw", "NORMAL"), ("mode=rw", "EXCLUSIVE"), ("immutable=1", "NORMAL"))
"""The second needs no room for SQLite's index of its log. The third needs no file beside it."""

_DISK_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


def is_damage(error: BaseException) -> bool:
    """Whether the file's content is at fault, and not the disk's room or permissions."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    if code is None:
        return isinstance(error, Damaged | UnicodeDecodeError)
    return code == sqlite3.SQLITE_IOERR_READ or code & 0xFF not in _DISK_FAULTS


FAULTS = (Damaged, sqlite3.Error, OSError, UnicodeDecodeError)
"""All that a bad file or disk can raise. SQLite's own message may quote damaged text."""


def connect(path: Path, *, salvaging: bool = False) -> sqlite3.Connection:
    """Never creates the file. When `salvaging`, a file that is cut short opens too."""
    for way in _WAYS[:-1]:
        try:
            return _connect(path, *way, salvaging)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
    return _connect(path, *_WAYS[-1], salvaging)


def _connect(path: Path, mode: str, locking: str, salvaging: bool) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, check_same_thread=False)
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        db.execute(f"PRAGMA writable_schema = {salvaging:d}")
        db.execute(f"PRAGMA locking_mode = {locking}")
        db.execute("PRAGMA synchronous = FULL")  # NORMAL loses steps at a power cut
        db.execute("PRAGMA cache_size = -256")  # kB; the system caches the file too
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("PRAGMA journal_size_limit = 0")
        db.execute("PRAGMA user_version")
    except BaseException:
        db.close()
        raise
    return db


def format_of(db: sqlite3.Connection, path: Path) -> tuple[int, bool]:
    """The format that it was written in, and whether its header says so without fault.

    Raises NotSaved if it is from a newer Shambler.
    """
    version, mark, page_size = (
        db.execute(f"PRAGMA {name}").fetchone()[0] & 0xFFFF_FFFF
        for name in ("user_version", "application_id", "page_size")
    )
    if mark.bit_count() <= 1:  # Formats 1 and 2 have no mark, and pages of different sizes.
        marked = version if version in (1, 2) else 2 if page_size == 2048 else 1
    else:
        marked = mark ^ MARK
    if version > FORMAT and (version ^ marked).bit_count() != 1:
        raise NotSaved(
            f"{path} is in format {version}, from a newer Shambler; this one reads "
            f"up to {FORMAT}. Upgrade Shambler, or use another --data-dir."
        )
    if version == marked:
        return version, True
    return (marked if mark.bit_count() <= 1 else FORMAT), False


def connect_current(path: Path, *, to_write: bool = True) -> sqlite3.Connection:
    """Raises Damaged if only a rebuild would give such a file in today's format."""
    if not path.exists():
        raise Damaged(f"{path.name} is missing")
    db = connect(path)
    try:
        if format_of(db, path) != (FORMAT, True):
            raise Damaged(f"{path.name} is in another format")
        if to_write:
            _check_writable(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _check_writable(db: sqlite3.Connection, path: Path) -> None:
    """One changed bit in its header is enough to make SQLite call a file read-only."""
    try:
        db.execute("DELETE FROM deleted WHERE 0")
        db.rollback()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_READONLY:
            raise Damaged(f"{path.name} cannot be written") from error
        raise
