"""The open database: one owner at a time, backed up, and mended when damage is met."""

import logging
import os
import random
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.kit.errors import NotSaved
from companion.kit.language import say
from companion.saves import lock, rows
from companion.saves.connections import BACKUP as BACKUP
from companion.saves.connections import FAULTS, connect_current
from companion.saves.connections import NAME as NAME
from companion.saves.connections import is_damage as is_damage
from companion.saves.mending import backup
from companion.saves.mending.repair import REBUILT, rebuild, rebuilt_in_memory
from companion.saves.records import Games
from companion.saves.rows import GameRow

BACKUP_SECONDS = 50
RESERVE = "games.reserve"
RESERVE_BYTES = 1_000_000
"""Held back, because deleting a game needs some room itself."""

T = TypeVar("T")
log = logging.getLogger(__name__)


class Database:
    """Raises NotSaved if the folder cannot be read, is in use, or is from a newer Shambler."""

    connection: sqlite3.Connection

    def __init__(self, folder: Path, games: Games) -> None:
        self.folder, self._games = folder, games
        self.path = folder / NAME
        self.repair = ""
        """What was done about damage, for people to read."""
        self.trouble = ""
        """What is wrong with the disk."""
        self.is_mending = False
        self.on_news: Callable[[], None] = lambda: None
        """Called, with no lock held, when either of those may have changed."""
        self._lock = threading.Lock()
        self._backup_lock = threading.Lock()
        """Taken before `_lock`."""
        self._closing = threading.Event()
        self._is_in_memory = False
        self._room_at_failure: int | None = None
        self._was_read_only = False
        self._checked_id = 0
        try:
            owner = lock.claim(folder)
        except OSError as error:
            raise self._unusable(error) from error
        if owner is None:
            raise NotSaved(
                f"Another Shambler is already using {folder}. "
                "Stop it, or give this one its own --data-dir."
            )
        self._owner = owner
        try:
            self._open()
        except BaseException as error:
            if hasattr(self, "connection"):
                self.connection.close()
            os.close(owner)
            if isinstance(error, FAULTS):
                raise self._unusable(error) from error
            raise
        threading.Thread(target=self._keep_backup, name="backup", daemon=True).start()

    def _unusable(self, error: BaseException) -> NotSaved:
        return NotSaved(
            f"Games cannot be saved in {self.folder} ({error}). "
            "Free some space and make it writable, or choose another with --data-dir."
        )

    def _open(self) -> None:
        """Reads no old game: each is checked when it is read, and by the slow check."""
        self._connect()
        with suppress(NotSaved):
            self.remove(self.run(rows.unlisted_games))  # An import or a deletion was cut short.
        self.back_up()
        self._checked_id = random.randint(0, self.run(rows.box_row).last_id)

    def _connect(self) -> None:
        try:
            self.connection = connect_current(self.path)
            self._read_box()
        except FAULTS:
            self._rebuild()
        else:
            if (self.folder / REBUILT).exists():
                self._rebuild()

    def _read_box(self) -> None:
        self.repair = rows.box_row(self.connection).notice

    # Reading and writing

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do this as one transaction. If it meets damage, mend that and do it again."""
        if self._is_writable_again():
            self.back_up()
        connection = self.connection
        try:
            try:
                with self._borrowed() as db:
                    return work(db)
            except FAULTS as error:
                if not is_damage(error):
                    raise
                self._mend(connection, error)
            with self._borrowed() as db:
                return work(db)
        except FAULTS as error:
            raise self._not_saved(error) from error

    def _not_saved(self, error: BaseException) -> NotSaved:
        if is_damage(error):
            return NotSaved(
                say(
                    "That part of the saved games is damaged, and the disk will not take a "
                    "repair. Delete some games or check the SD card, then try again."
                )
            )
        if self._is_read_only() or self._is_in_memory:
            return NotSaved(say("Not saved. {trouble}", trouble=self._disk_trouble()))
        return NotSaved(
            say(
                "Not saved: {detail}. Delete a saved game to free some space, or check the SD "
                "card, then try again.",
                detail=error,
            )
        )

    def _is_read_only(self) -> bool:
        paths = self.folder, self.path
        found = any(path.exists() and not os.access(path, os.W_OK) for path in paths)
        self._was_read_only |= found
        return found

    def _is_writable_again(self) -> bool:
        return self._was_read_only and not self._is_read_only()

    def _reopen(self) -> None:
        """A connection that was made while the disk was read-only never writes."""
        with self._backup_lock, self._lock:
            if self._was_read_only and not self._closing.is_set():
                self._was_read_only = self._is_in_memory = False
                self._room_at_failure = None
                self.connection.close()
                self._connect()

    @contextmanager
    def _borrowed(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self.connection:
            yield self.connection

    @contextmanager
    def spending_reserve(self) -> Iterator[None]:
        """For work that frees more room than it takes. The backup follows it at once."""
        with suppress(OSError):
            if not self._is_in_memory and self._room() < 2 * RESERVE_BYTES:
                (self.folder / RESERVE).unlink()
        try:
            with suppress(NotSaved):
                self.run(rows.empty_log)
            yield
        finally:
            self.back_up()

    def remove(self, game_ids: list[int]) -> None:
        """Remove games that are no longer listed. Play goes on meanwhile."""
        for game_id in game_ids:
            while not self.run(partial(rows.remove_some, game_id=game_id)):
                pass

    # Mending

    def _mend(self, damaged: sqlite3.Connection, cause: BaseException) -> None:
        with self._backup_lock, self._lock:
            has_more_room = self._room_at_failure is None or (
                self._room() > self._room_at_failure + 2 * RESERVE_BYTES
            )
            if self.connection is damaged and has_more_room and not self._closing.is_set():
                log.warning("Rebuilding the saved games: %s", cause)
                self._rebuild()
        self.on_news()

    def _rebuild(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()
        self.is_mending, self._is_in_memory, self._room_at_failure = True, False, None
        try:
            rebuild(self.folder, self._games)
            self.connection = connect_current(self.path)
        except FAULTS as error:
            log.warning("The saved games could not be rebuilt: %s", error)
            self._room_at_failure = self._room()
            self._open_as_it_is()
        finally:
            self.is_mending = False
        self._read_box()
        if self.repair:
            log.warning("%s", self.repair)

    def _open_as_it_is(self) -> None:
        """The file itself if it can list its games, as they can then be deleted."""
        with suppress(*FAULTS):
            self.connection = connect_current(self.path, to_write=False)
            try:
                rows.select(self.connection, GameRow)
                self._read_box()
                return
            except FAULTS:
                self.connection.close()
        self.connection = rebuilt_in_memory(self.folder, self._games)
        self._is_in_memory = True

    def _room(self) -> int:
        return shutil.disk_usage(self.folder).free

    # Backing up

    def _keep_backup(self) -> None:
        while not self._closing.wait(BACKUP_SECONDS):
            self.back_up(check=True)

    def back_up(self, check: bool = False) -> None:
        """Copy what has changed, and with `check` read one more game for damage. Never raises."""
        try:
            if self._is_writable_again():
                self._reopen()
            connection = self.connection
            try:
                self._update_backup(check)
            except FAULTS as error:
                if not is_damage(error):
                    raise
                self._mend(connection, error)
                self._update_backup(check=False)
            self.trouble = ""
        except (*FAULTS, NotSaved) as error:
            if not self.trouble:
                log.warning("The saved games could not be backed up: %s", error)
            self.trouble = str(error) if isinstance(error, NotSaved) else self._disk_trouble()
        self.on_news()

    def _update_backup(self, check: bool) -> None:
        with self._backup_lock:
            if self._closing.is_set():
                return
            if self._is_in_memory:
                raise rows.Damaged("they are still to be rebuilt")
            with closing(connect_current(self.folder / BACKUP)) as copy:
                backup.update(copy, self._borrowed)
                if check:
                    self._checked_id = backup.check_one_game(copy, self._borrowed, self._checked_id)
            if not self.path.exists():
                raise rows.Damaged(f"{NAME} has gone")
            self._fill_reserve()

    def _fill_reserve(self) -> None:
        """Raises OSError on a disk that is full, or nearly."""
        with (self.folder / RESERVE).open("ab") as reserve:
            reserve.write(bytes(max(0, RESERVE_BYTES - reserve.tell())))
        if self._room() < RESERVE_BYTES // 4:
            raise OSError("the disk is full")

    def _disk_trouble(self) -> str:
        if self._is_read_only():
            return say(
                "The disk is read-only, so nothing can be saved. Download the whole box from "
                "Saved games, then check the SD card."
            )
        if self._is_in_memory:
            return say(
                "There is no room in {folder} to rebuild the saved games, so they can only "
                "be looked at and exported. Free some space there.",
                folder=self.folder,
            )
        return say(
            "The disk is full or failing, so games may not be saved or backed up. "
            "Export and delete some saved games, or check the SD card."
        )

    def close(self) -> None:
        with suppress(*FAULTS, NotSaved):
            self._update_backup(check=False)
        with self._backup_lock, self._lock:
            if not self._closing.is_set():
                self._closing.set()
                self.connection.close()
                os.close(self._owner)
