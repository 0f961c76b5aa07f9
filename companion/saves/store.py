"""Saved games in SQLite. Every change to the table is one transaction, and takes a revision."""

import datetime
import itertools
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec import Raw
from msgspec.structs import replace

from companion.kit.errors import NotFound, NotSaved, Refused
from companion.kit.language import Text, say
from companion.registry import GAMES
from companion.saves import rows
from companion.saves.database import Database
from companion.saves.packing import Packer
from companion.saves.records import MOST_STEPS, Games, Player, Record, Saved
from companion.saves.rows import BoxRow, Damaged, GameRow, StepRow

__all__ = ["Store"]

LARGEST_GAME = 50_000_000
"""On disk, which is 1 kB for each of the most steps. A repair holds a game's copies in memory."""
PAGE = 50


@dataclass
class Standing:
    """Where a game stands, as the list of saved games shows it."""

    players: list[Player] | None
    """None keeps those that it has."""
    step: int
    result: Text | None
    played_on: str | None = None
    """Today, unless it is given."""
    ledger: object = None
    """Anything that encodes as JSON."""


class Store:
    """Methods raise NotSaved if the disk fails them, and mend any damage that they meet."""

    def __init__(self, folder: Path, games: Games = GAMES) -> None:
        self.database = Database(folder, games)
        self._run = self.database.run

    @property
    def notice(self) -> str | None:
        """What the owner should know about the disk, or about the last repair."""
        return " ".join([*self.database.repair.splitlines(), self.database.trouble]).strip() or None

    # Reading

    def box(self) -> tuple[int, int | None]:
        """The revision, and the id of the game on the table."""
        box = self._run(rows.box_row)
        return box.revision, box.current

    def saved_games(self) -> list[Saved]:
        """The last played first."""
        games = self._run(lambda db: rows.select(db, GameRow, "ORDER BY revision DESC, id DESC"))
        return [game.saved() for game in games if game.listed]

    def saved(self, game_id: int) -> Saved:
        return self._run(lambda db: _game(db, game_id)).saved()

    def results(self, game: str) -> dict[int, Text]:
        """Of each saved game of this kind that stands at its end, by its id."""
        where = "WHERE game = ? AND listed AND result IS NOT NULL"
        ended = self._run(lambda db: rows.select(db, GameRow, where, game))
        return {row.id: result for row in ended if (result := row.stored_result)}

    def ledger(self, game_id: int) -> str:
        """As JSON: what was stored with the step at which the game stands, or null."""
        return self.saved_with_ledger(game_id)[1]

    def saved_with_ledger(self, game_id: int) -> tuple[Saved, str]:
        """Both as they were at one moment."""
        game = self._run(lambda db: _game(db, game_id))
        return game.saved(), game.ledger

    def record(self, game_id: int, step: int) -> Record:
        for record in self.whole_records(game_id, step, step):
            return record
        if step in self.saved(game_id).lost_steps:
            raise NotFound(
                say("Step {step} of that game was damaged, and is lost. Go to another.", step=step)
            )
        raise _no_step(step)

    def records(self, game_id: int, first: int, last: int) -> list[Record]:
        """Steps `first` to `last`, without their states, and without any that are lost."""
        return [
            replace(each, state=Raw(b"null")) for each in self.whole_records(game_id, first, last)
        ]

    def whole_records(self, game_id: int, first: int, last: int) -> list[Record]:
        """The same, with their states."""

        def read(db: sqlite3.Connection) -> tuple[list[StepRow], Packer]:
            game = _game(db, game_id)
            return rows.step_rows(db, game, first, last), Packer.ready_for(db, game, max(first, 0))

        steps, packer = self._run(read)
        return [packer.unpacked(row) for row in steps]

    def every_record(self, game_id: int, last: int, *, states: bool = True) -> Iterator[Record]:
        """From the start. The store is free between pages, so play goes on."""
        read = self.whole_records if states else self.records
        yield from read(game_id, 0, 0)
        for first in range(1, last + 1, PAGE):
            yield from read(game_id, first, min(last, first + PAGE - 1))

    def face_counts(self) -> dict[str, list[int]]:
        """By colour, of the real throws that stand in any game. Each throw counts once."""
        return self._run(_face_counts)

    # Writing

    def add(
        self,
        game: str,
        players: list[Player],
        records: Iterable[Record],
        step: int,
        result: Text | None,
        *,
        to_table: bool,
        ledger: object = None,
    ) -> int:
        """A game that begins on this box."""
        standing = Standing(players, step, result, ledger=ledger)
        named = (each if each.step else replace(each, origin=_new_id()) for each in records)
        return self.add_game(game, named, standing, to_table=to_table)

    def add_game(
        self, game: str, records: Iterable[Record], standing: Standing, *, to_table: bool = False
    ) -> int:
        """A long game is written in batches, between which play goes on. It is listed at the end.

        If `records` raises, nothing is kept. It may fill in the players and result as it goes.
        """
        fresh = GameRow(0, secrets.randbits(63), 0, 0, 0, game, "[]", 0, -1, 0, None, "")
        told = self.database.repair
        row = self._run(partial(_begin_game, game=fresh))

        def finish(db: sqlite3.Connection) -> None:
            box = _changed(db, row.id if to_table else None, told)
            _stand(db, box, _game(db, row.id, listed=False), standing)

        try:
            for batch in _batches(records, row):
                self._run(partial(_append, game_id=row.id, steps=batch, standing=standing.step))
            self._run(finish)
        except BaseException:
            with suppress(NotSaved), self.database.spending_reserve():
                self.database.remove([row.id])
            raise
        if to_table:
            self._forget(told)
        return row.id

    def write(
        self,
        game_id: int,
        record: Record,
        result: Text | None,
        players: list[Player] | None = None,
        ledger: object = None,
    ) -> None:
        """Make this the game's last step, in place of any that could have been redone."""
        if record.step >= MOST_STEPS:
            raise Refused(
                say("A game can have {steps} steps at most. Start another.", steps=MOST_STEPS)
            )
        told, standing = self.database.repair, Standing(players, record.step, result, ledger=ledger)

        def write(db: sqlite3.Connection) -> None:
            game, box = _game(db, game_id), _changed(db, game_id, told)
            packer = Packer.ready_for(db, game, record.step)
            row = packer.packed(_with_id(record), game._replace(stamp=box.stamp))
            _stand(db, box, _with_steps(db, game, [row]), standing)

        self._run(write)
        self._forget(told)

    def stand(
        self,
        game_id: int,
        step: int,
        result: Text | None,
        players: list[Player] | None = None,
        ledger: object = None,
    ) -> None:
        """Put this game on the table, at this step."""
        standing = Standing(players, step, result, ledger=ledger)
        self._run(lambda db: _stand(db, _changed(db, game_id), _game(db, game_id), standing))

    def set_ledger(self, game_id: int, ledger: object, *, new_revision: bool = False) -> None:
        """It is no step, and the game stays where it stands."""

        def put(db: sqlite3.Connection) -> None:
            game, box = _game(db, game_id), _changed(db, game_id if new_revision else None)
            revision = box.revision if new_revision else game.revision
            text = rows.as_text(ledger)
            rows.put(db, game._replace(stamp=box.stamp, revision=revision, ledger=text))

        self._run(put)

    def delete(self, game_id: int, *, from_table: bool) -> None:
        """The room comes back at once, in the backup too."""

        def unlist(db: sqlite3.Connection) -> None:
            box = _changed(db)
            current = None if box.current == game_id else box.current
            rows.put(db, box._replace(revision=box.revision + from_table, current=current))
            if game := rows.game_row(db, game_id):
                rows.put(db, game._replace(listed=0, stamp=box.stamp))
                db.execute("INSERT OR IGNORE INTO deleted VALUES (?)", (game.uid,))

        with self.database.spending_reserve():
            self._run(unlist)
            with suppress(NotSaved):  # It is deleted all the same. The next start removes the rest.
                self.database.remove([game_id])

    def close(self) -> None:
        self.database.close()

    def _forget(self, told: str) -> None:
        if self.database.repair == told:
            self.database.repair = ""


def _game(db: sqlite3.Connection, game_id: int, listed: bool = True) -> GameRow:
    game = rows.game_row(db, max(0, min(game_id, 2**62)))
    if game is None or game.listed != listed:
        if not listed:
            raise NotSaved(
                say("The saved games were mended meanwhile, so this is not saved. Try again.")
            )
        raise NotFound(say("There is no saved game {id}. Choose one from the list.", id=game_id))
    return game


def _no_step(step: int) -> NotFound:
    return NotFound(say("This game has no step {step}. Choose one from its history.", step=step))


def _face_counts(db: sqlite3.Connection) -> dict[str, list[int]]:
    counts: dict[str, list[int]] = {}
    for colour, face, count in db.execute("SELECT * FROM faces WHERE count != 0"):
        if not (isinstance(colour, str) and type(face) is type(count) is int and count > 0):
            raise Damaged("the count of faces makes no sense")
        if 1 <= face <= 6:
            counts.setdefault(colour or "unknown", [0] * 6)[face - 1] += count
    return counts


def _changed(db: sqlite3.Connection, on_table: int | None = None, told: str = "") -> BoxRow:
    """Take the next stamp and, to put a game on the table, the next revision.

    A notice that has been `told` is dropped, as play has gone on.
    """
    box = rows.box_row(db)
    box = box._replace(stamp=box.stamp + 1)
    if on_table is not None:
        notice = "" if box.notice == told else box.notice
        box = box._replace(revision=box.revision + 1, current=on_table, notice=notice)
    rows.put(db, box)
    return box


def _begin_game(db: sqlite3.Connection, game: GameRow) -> GameRow:
    box = _changed(db)
    game = game._replace(id=box.last_id + 1, stamp=box.stamp)
    rows.put(db, box._replace(last_id=game.id))
    rows.put(db, game)
    return game


def _new_id() -> int:
    """It fits in 53 bits, so that any program can read an export's numbers exactly."""
    return secrets.randbits(53)


def _with_id(record: Record) -> Record:
    if record.throw_id or not (record.given.dice and record.given.real):
        return record
    return replace(record, throw_id=_new_id())


def _batches(records: Iterable[Record], game: GameRow) -> Iterator[list[StepRow]]:
    def packed() -> Iterator[StepRow]:
        packer, size = Packer(), 0
        for record in records:
            row = packer.packed(_with_id(record), game)
            size += len(row.record)
            if size > LARGEST_GAME:
                raise Refused(
                    say("That game is too large: the limit is {mb} MB.", mb=LARGEST_GAME // 10**6)
                )
            yield row

    steps = packed()
    while batch := list(itertools.islice(steps, rows.BATCH)):
        yield batch


def _append(db: sqlite3.Connection, game_id: int, steps: list[StepRow], standing: int) -> None:
    if steps[0].step:
        rows.empty_log(db)
    game = _with_steps(db, _game(db, game_id, listed=False), steps)
    step = min(standing, game.last_step)
    rows.count_throws(db, game_id, steps[0].step, step)
    rows.put(db, game._replace(step=step))


def _with_steps(db: sqlite3.Connection, game: GameRow, steps: list[StepRow]) -> GameRow:
    """Store these as the game's last. Any that they skip are lost."""
    first, last = steps[0].step, steps[-1].step
    rows.replace_steps(db, game.id, first, steps)
    skipped = set(range(min(first, game.last_step + 1), last)) - {row.step for row in steps}
    lost = sorted({step for step in game.lost_steps if step < first} | skipped)
    return game._replace(step=min(game.step, first), last_step=last, lost=rows.as_text(lost))


def _stand(db: sqlite3.Connection, box: BoxRow, game: GameRow, standing: Standing) -> None:
    step, players = standing.step, standing.players
    found = rows.step_rows(db, game, step, step)
    if not found:
        raise _no_step(step)
    rows.count_throws(db, game.id, game.step, step)
    game = game._replace(
        stamp=box.stamp,
        revision=box.revision,
        listed=1,
        players=game.players if players is None else rows.as_text(players),
        step=step,
        round=found[0].round,
        played_on=standing.played_on or datetime.date.today().isoformat(),
        ledger=rows.as_text(standing.ledger),
    )
    record = Packer.ready_for(db, game, step).unpacked(found[0])
    rows.put(db, game.showing(standing.result, record.state))
