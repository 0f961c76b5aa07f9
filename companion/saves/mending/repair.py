"""Rebuilding the database and its backup, to mend damage or to bring them up to today's format.

The new file is built apart from the old ones, checked, and put in place of the backup first. That
leaves the main file behind its backup, which is itself a reason to rebuild. So wherever the power
fails, the next start finds every copy, and finishes the work.
"""

import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.kit.language import say
from companion.saves import rows
from companion.saves.connections import BACKUP, NAME
from companion.saves.mending.copies import Copy, open_copy
from companion.saves.mending.merging import Merged, merge
from companion.saves.records import Games
from companion.saves.rows import Damaged, GameRow
from companion.saves.writing import draft_of, move

REBUILT = "games.rebuilt.sqlite"
"""Whole and checked, on its way to being the backup."""
REVISION_LEAP = 1_000_000
"""Added after damage, so that revisions still grow when a backup takes over."""
MOST_LOSSES_TOLD = 5


def rebuild(folder: Path, games: Games) -> None:
    """Needs room for the games twice over. Raises OSError or sqlite3.Error if there is none."""
    draft = folder / f"{REBUILT}.part"
    for leftover in draft, folder / f"{NAME}.part", folder / f"{BACKUP}.new":
        leftover.unlink(missing_ok=True)
    try:
        draft.touch()
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("PRAGMA synchronous = OFF")
            asides = _fill(db, folder, games, keeps_damaged=True)
            db.execute("PRAGMA journal_mode = WAL")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        _check(draft)
        move(draft, folder / REBUILT)
    finally:
        if draft.exists():
            draft.unlink()
    _install(folder / REBUILT, folder / BACKUP, asides.get(BACKUP))
    with (folder / BACKUP).open("rb") as backup:
        _install(draft_of(folder / NAME, backup), folder / NAME, asides.get(NAME))


def rebuilt_in_memory(folder: Path, games: Games) -> sqlite3.Connection:
    """For a disk that will not take a rebuild. It changes no file, and takes no writes."""
    db = sqlite3.connect(":memory:", check_same_thread=False)
    try:
        _fill(db, folder, games, keeps_damaged=False)
        db.execute("PRAGMA query_only = ON")
    except BaseException:
        db.close()
        raise
    return db


def _fill(
    db: sqlite3.Connection, folder: Path, games: Games, keeps_damaged: bool
) -> dict[str, Path]:
    """Returns where each damaged file is to be kept."""
    db.executescript(rows.SCHEMA)
    with _copies(folder, games) as copies, db:
        others = [copy for name, copy in copies.items() if name != NAME]
        merged = merge(copies.get(NAME), others, db, games)
        damaged = [name for name in (NAME, BACKUP) if name in copies and copies[name].is_damaged]
        number = _next_number(folder)
        asides = {name: _aside(folder, name, number) for name in damaged}
        box = merged.box
        if copies and (merged.is_behind or NAME in damaged):
            box = box._replace(revision=box.revision + REVISION_LEAP * number)
        if asides or merged.losses or (copies and merged.is_behind and not box.notice):
            lines = [_cause(NAME in copies, damaged), *_outcome(merged, bool(others), db)]
            if keeps_damaged:
                lines += [
                    say("A damaged file is kept as {name}.", name=each.name)
                    for each in asides.values()
                ]
            box = box._replace(notice="\n".join(dict.fromkeys([*box.notice.splitlines(), *lines])))
        rows.put(db, box)
    return asides


@contextmanager
def _copies(folder: Path, games: Games) -> Iterator[dict[str, Copy]]:
    with ExitStack() as opened:
        copies = {}
        for name in NAME, BACKUP, REBUILT:
            if (folder / name).exists():
                copies[name] = open_copy(folder / name, games)
                opened.callback(copies[name].db.close)
        yield copies


def _cause(has_main: bool, damaged: list[str]) -> str:
    if not has_main:
        return say("The file of saved games was missing.")
    if NAME in damaged:
        return say("The saved games were damaged.")
    if damaged:
        return say("The backup was damaged.")
    return say("The saved games were behind their backup.")


def _outcome(merged: Merged, has_backup: bool, db: sqlite3.Connection) -> list[str]:
    lines = merged.losses[:MOST_LOSSES_TOLD]
    if more := len(merged.losses[MOST_LOSSES_TOLD:]):
        lines.append(say("Other games with losses: {number}.", number=more))
    if not merged.is_behind:
        last = say("All else is saved.") if lines else say("Every game has been mended.")
    elif not db.execute("SELECT count(*) FROM games").fetchone()[0]:
        last = (
            say("No game could be read, so the list starts empty.")
            if has_backup
            else say("There was no backup, so the list starts empty.")
        )
    elif has_backup:
        last = say("This is the last backup: check the board, and correct it if need be.")
    else:
        last = say("This is what could be read: check the board, and correct it if need be.")
    return [*lines, last]


def _check(path: Path) -> None:
    """Read the new file back from the start, before any old one is touched."""
    with closing(sqlite3.connect(path)) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged("the new file fails its check")
        rows.box_row(db)
        for game in rows.select(db, GameRow):
            rows.step_rows(db, game, 0, game.last_step)


def _install(new: Path, path: Path, aside: Path | None) -> None:
    """A damaged file is kept at `aside`. So is a log that could not be read into its file."""
    log, index = (path.with_name(path.name + suffix) for suffix in ("-wal", "-shm"))
    index.unlink(missing_ok=True)
    if log.exists() and log.stat().st_size:
        aside = aside or _aside(path.parent, path.name, _next_number(path.parent))
        move(log, aside.with_name(f"{aside.name}-wal"))
    log.unlink(missing_ok=True)
    if aside and path.exists():
        move(path, aside)
    move(new, path)


def _aside(folder: Path, name: str, number: int) -> Path:
    return folder / name.replace(".sqlite", f".damaged-{number}.sqlite")


def _next_number(folder: Path) -> int:
    return next(
        number
        for number in itertools.count(1)
        if not any(_aside(folder, name, number).exists() for name in (NAME, BACKUP))
    )
