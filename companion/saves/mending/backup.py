"""Bringing the backup up to date, by copying only the rows that have changed."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeAlias

from companion.saves import rows
from companion.saves.rows import Damaged, GameRow

Borrow: TypeAlias = Callable[[], AbstractContextManager[sqlite3.Connection]]
"""Lends the main file's connection. Play waits meanwhile, so each loan is short."""


def update(backup: sqlite3.Connection, main: Borrow) -> None:
    """Raises Damaged, rather than copy a bad row or drop a game that nobody deleted."""
    held_box = rows.box_row(backup)
    held_outline = _outline(backup)
    with main() as db:
        if rows.box_row(db) == held_box and not rows.unlisted_games(db):
            if _outline(db) != held_outline:
                raise Damaged("the two files differ, though nothing has changed")
            return
    held = {game.id: game for game in rows.select(backup, GameRow)}
    with main() as db:
        box = rows.box_row(db)
        games = {game.id: game for game in rows.select(db, GameRow) if game.listed}
        gone = [game for game in held.values() if game.id not in games]
        if not all(_is_deleted(db, game) for game in gone):
            raise Damaged("a game is in the backup only")
    if box.stamp < held_box.stamp or any(
        game.uid != held[game.id].uid or game.stamp < held[game.id].stamp
        for game in games.values()
        if game.id in held
    ):
        raise Damaged("the backup is ahead of the saved games")

    for game in gone:
        with backup:
            backup.execute("INSERT OR IGNORE INTO deleted VALUES (?)", (game.uid,))
            rows.put(backup, game._replace(listed=0))
        while not rows.remove_some(backup, game.id):
            pass
    for game in games.values():
        if game != held.get(game.id):
            with backup:
                _copy_game(backup, main, game.id, held.get(game.id))
    if box != held_box:
        with backup:
            rows.put(backup, box)


def _outline(db: sqlite3.Connection) -> list[object]:
    """Quick to compare however many games there are, and it covers what has no checksum."""
    queries = (
        "SELECT sql FROM sqlite_master",
        "SELECT count(*), total(id), total(sum) FROM games",
        "SELECT * FROM faces WHERE count != 0",
    )
    return [db.execute(query).fetchall() for query in queries]


def _is_deleted(db: sqlite3.Connection, game: GameRow) -> bool:
    return db.execute("SELECT 1 FROM deleted WHERE uid = ?", (game.uid,)).fetchone() is not None


def _copy_game(
    backup: sqlite3.Connection, main: Borrow, game_id: int, held: GameRow | None
) -> None:
    """The game may be played on, or undone, between one batch and the next."""
    stamp, done = (held.stamp, held.last_step + 1) if held else (0, 0)
    count_from = held.step if held else 0
    while True:
        with main() as db:
            game = rows.game_row(db, game_id)
            if game is None or not game.listed:
                backup.rollback()
                return
            first = _first_changed(db, game_id, stamp, done)
            steps = rows.step_rows(db, game, first, first + rows.BATCH - 1)
        rows.replace_steps(backup, game_id, first, steps)
        stamp, done, count_from = game.stamp, first + rows.BATCH, min(count_from, first)
        if done > game.last_step:
            rows.put(backup, game)
            rows.count_throws(backup, game_id, count_from, game.step)
            return


def _first_changed(db: sqlite3.Connection, game_id: int, stamp: int, before: int) -> int:
    """Writing a step drops all after it, so the changed steps are always a game's last.

    Lost steps are passed over, as a batch may hold nothing else.
    """
    first, last = rows.key_of(game_id, 0), rows.key_of(game_id, before)
    unchanged = db.execute(
        "SELECT key FROM steps WHERE key >= ? AND key < ? AND stamp <= ? ORDER BY key DESC LIMIT 1",
        (first, last, stamp),
    ).fetchone()
    (changed,) = db.execute(
        "SELECT min(key) FROM steps WHERE key >= ? AND key < ?",
        (unchanged[0] + 1 if unchanged else first, last),
    ).fetchone()
    return before if changed is None else int(changed) & rows.LAST_STEP


def check_one_game(backup: sqlite3.Connection, main: Borrow, after: int) -> int:
    """Read the next game in both files, and return its id. Raises Damaged.

    Nothing else reads an old game, and damage must be found while the other copy is still sound.
    """
    following = rows.select(backup, GameRow, "ORDER BY id <= ?, id LIMIT 1", after)
    for held in following:
        for first in range(0, held.last_step + 1, rows.BATCH):
            last = first + rows.BATCH - 1
            rows.step_rows(backup, held, first, last)
            with main() as db:
                game = rows.game_row(db, held.id)
                if game and game.listed:
                    rows.step_rows(db, game, first, last)
    return following[0].id if following else 0
