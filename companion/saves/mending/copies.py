"""Reading all that can still be read from one database file, of any format, however damaged."""

import logging
import sqlite3
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Raw

from companion.kit.chance import mixed
from companion.kit.errors import Refused
from companion.kit.events import Unspoken
from companion.kit.game import Game
from companion.saves import rows
from companion.saves.connections import FAULTS, connect, format_of, is_damage
from companion.saves.packing import Packers
from companion.saves.records import Games, Given, Player, Record
from companion.saves.rows import BoxRow, Damaged, GameRow, StepRow
from companion.saves.upgrades import upgraded

LONGEST_GAP = 300
"""In a damaged file, rows are asked for one by one until so many in a row cannot be had."""

Stored: TypeAlias = tuple[Any, ...]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**40)]

log = logging.getLogger(__name__)


class Copy(ABC):
    """No method raises for damage: it leaves out what it cannot read, and sets `is_damaged`."""

    version: int

    def __init__(self, path: Path, db: sqlite3.Connection, games: Games) -> None:
        self.path, self.db, self.games = path, db, games
        self.is_damaged = False
        self.is_damaged = self._all("PRAGMA quick_check(1)") != [("ok",)]

    @abstractmethod
    def box(self) -> BoxRow | None: ...

    @abstractmethod
    def game_rows(self) -> dict[int, GameRow | None]:
        """By id. None for a game that has steps, but no row that can be read."""

    @abstractmethod
    def game_name(self, game_id: int) -> str | None:
        """Which game it is, without the help of `game_rows`."""

    @abstractmethod
    def steps(self, game_id: int, last_step: int) -> dict[int, Any]:
        """As they are stored. `last_step` is the last that is known of."""

    @abstractmethod
    def step_row(self, stored: Any, game: GameRow, packers: Packers) -> StepRow | None:
        """One of those steps in today's format."""

    def show_anchor(self, stored: Any, packers: Packers) -> None:  # noqa: B027
        """Later steps of this copy may be needed, though this one is taken from another."""

    def deleted(self) -> set[int]:
        """The uid of each game that the owner has deleted."""
        return set()

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, zlib.error, Refused, MemoryError):
            self.is_damaged = True
        except FAULTS as error:
            if not is_damage(error):
                raise
            self.is_damaged = True

    def _upgraded(self, record: Record, game: GameRow) -> Record:
        rules = self.games.get(game.game)
        colours = [player.colour for player in game.saved().players] or None
        try:
            record = upgraded(record, self.version, rules, colours)
            if rules and self.version == 1:
                _check_words(rules, record)
        except Exception as error:
            log.warning("Step %d of game %d cannot be upgraded: %r", record.step, game.id, error)
            raise Damaged(f"step {record.step} makes no sense") from error
        return record

    def _all(self, query: str, *values: object) -> list[Stored]:
        found: list[Stored] = []
        with self._noting_damage():
            found.extend(self.db.execute(query, values))
        return found

    def _range(self, query: str, first: int, last: int, known: int) -> list[Stored]:
        """`query` takes a first and a last key. Keys up to `known` are likely to be there."""
        found = self._all(query, first, last)
        if not self.is_damaged:
            return found
        key = first
        while key <= min(known + LONGEST_GAP, last):
            if single := self._all(query, key, key):
                found += single
                known = max(known, key)
            key += 1
        return found


class Format1(Copy):
    """It has no checksums, so a row is sound if the game can make sense of it."""

    version = 1

    def box(self) -> BoxRow | None:
        with self._noting_damage():
            ((revision, current),) = msgspec.convert(
                self._all("SELECT revision, current FROM box"), tuple[tuple[Count, Count | None]]
            )
            last_ids = msgspec.convert(
                self._all("SELECT seq FROM sqlite_sequence"), list[tuple[Count]]
            )
            return BoxRow(1, revision, current, max(last_ids, default=(0,))[0])
        return None

    def game_rows(self) -> dict[int, GameRow | None]:
        found: dict[int, GameRow | None] = {
            game_id: None
            for (game_id,) in self._all("SELECT DISTINCT game FROM steps")
            if type(game_id) is int and 0 < game_id < 2**40
        }
        query = (
            "SELECT id, game, players, step, played_on, revision"
            " FROM games WHERE id BETWEEN ? AND ?"
        )
        for stored in self._range(query, 1, 2**40, 0):
            with self._noting_damage():
                game = self._game_row(stored)
                found[game.id] = game
        return found

    def _game_row(self, stored: Stored) -> GameRow:
        shape = tuple[Count, str, Any, Annotated[int, Meta(ge=0, le=rows.LAST_STEP)], str, Count]
        game_id, name, stored_players, step, played_on, revision = msgspec.convert(stored, shape)
        players = "[]"
        with self._noting_damage():
            players = self._checked_players(name, str(stored_players))
        uid = 0
        for (start,) in self._all("SELECT state FROM steps WHERE game = ? AND step = 0", game_id):
            with suppress(zlib.error, TypeError):
                uid = mixed(game_id, zlib.decompress(start))
        return GameRow(game_id, uid, 0, revision, 1, name, players, step, step, 0, None, played_on)

    def _checked_players(self, game_name: str, stored: str) -> str:
        players = msgspec.json.decode(stored, type=list[Player])
        if game := self.games.get(game_name):
            game.check_player_count(len(players))
            game.seated([each.name for each in players], [each.colour for each in players])
        return stored

    def game_name(self, game_id: int) -> str | None:
        names = self._all("SELECT game FROM games WHERE id = ?", game_id)
        return next((name for (name,) in names if isinstance(name, str)), None)

    def steps(self, game_id: int, last_step: int) -> dict[int, Stored]:
        query = (
            "SELECT step, round, given, events, state FROM steps"
            f" WHERE game = {game_id:d} AND step BETWEEN ? AND ?"
        )
        found = self._range(query, 0, rows.LAST_STEP, last_step)
        return {
            stored[0]: stored
            for stored in found
            if type(stored[0]) is int and 0 <= stored[0] <= len(found) + last_step + LONGEST_GAP
        }

    def step_row(self, stored: Stored, game: GameRow, packers: Packers) -> StepRow | None:
        with self._noting_damage():
            step, round_, given, events, state = msgspec.convert(
                stored, tuple[Count, Count, bytes, bytes, bytes]
            )
            decoded = msgspec.json.decode(given, type=Given)
            record = Record(step, round_, decoded, Raw(events), Raw(zlib.decompress(state)))
            msgspec.json.decode(events)
            return packers.new.packed(self._upgraded(record, game), game)
        return None


def _check_words(game: Game[Any], record: Record) -> None:
    for event in game.load_events(bytes(record.events)):
        if not isinstance(event, Unspoken):
            game.say(event)


class Format3(Copy):
    version = 3
    lacks: tuple[str, ...] = ()
    """The last columns of `games`, in a format that did not have them."""

    def box(self) -> BoxRow | None:
        with self._noting_damage():
            return rows.box_row(self.db)
        return None

    def game_rows(self) -> dict[int, GameRow | None]:
        found: dict[int, GameRow | None] = {}
        query = f"{rows.selection(GameRow, self.lacks)} WHERE id BETWEEN ? AND ?"
        for game in self._checked(GameRow, self._range(query, 1, 2**40, 0)):
            found[game.id] = game
        box = self.box()
        for game_id in range(1, max([box.last_id if box else LONGEST_GAP, *found]) + 1):
            if game_id not in found and self.game_name(game_id):
                found[game_id], self.is_damaged = None, True
        return found

    def game_name(self, game_id: int) -> str | None:
        stored = self._all(f"{rows.selection(StepRow)} WHERE key = ?", rows.key_of(game_id, 0))
        return next((row.game_name for row in self._checked(StepRow, stored)), None)

    def steps(self, game_id: int, last_step: int) -> dict[int, StepRow]:
        keys = (rows.key_of(game_id, step) for step in (0, rows.LAST_STEP, last_step))
        stored = self._range(f"{rows.selection(StepRow)} WHERE key BETWEEN ? AND ?", *keys)
        found = self._checked(StepRow, stored)
        return {row.step: row for row in found if row.key >> rows.STEP_BITS == game_id}

    def step_row(self, stored: StepRow, game: GameRow, packers: Packers) -> StepRow | None:
        try:
            packers.new.json_of(stored)
        except Damaged:
            return None
        return stored._replace(key=rows.key_of(game.id, stored.step), stamp=game.stamp)

    def deleted(self) -> set[int]:
        return {uid for (uid,) in self._all("SELECT uid FROM deleted") if type(uid) is int}

    def _checked(self, kind: type[rows.Row], stored: Sequence[Stored]) -> list[rows.Row]:
        sound = []
        for each in stored:
            with self._noting_damage():
                sound.append(rows.checked(kind, each))
        return sound


class Format2(Format3):
    version = 2
    lacks = ("ledger", "options")

    def game_rows(self) -> dict[int, GameRow | None]:
        """Their results were plain text."""
        return {n: row and row._replace(result=None) for n, row in super().game_rows().items()}

    def show_anchor(self, stored: StepRow, packers: Packers) -> None:
        with suppress(Damaged):
            packers.old.json_of(stored)

    def step_row(self, stored: StepRow, game: GameRow, packers: Packers) -> StepRow | None:
        with self._noting_damage():
            return packers.new.packed(self._upgraded(packers.old.unpacked(stored), game), game)
        return None


LAYOUTS: dict[int, type[Copy]] = {1: Format1, 2: Format2, 3: Format3}


def open_copy(path: Path, games: Games) -> Copy:
    """Raises NotSaved if the file is from a newer Shambler."""
    try:
        db = connect(path, salvaging=True)
    except FAULTS as error:
        if not is_damage(error):
            raise
        db = sqlite3.connect(":memory:")  # It has no tables, so it reads as wholly damaged.
    try:
        version, is_sound = format_of(db, path)
        copy = LAYOUTS[version](path, db, games)
    except BaseException:
        db.close()
        raise
    copy.is_damaged |= not is_sound
    return copy
