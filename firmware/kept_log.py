"""The log for the bug report, which outlasts a crash. Raspberry Pi OS keeps no journal.

It holds only warnings and errors, so an evening with no fault writes two lines.
"""

import contextlib
import faulthandler
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import IO

FILE, OLDER, CRASH = "log.txt", "log.older.txt", "crash.txt"
LARGEST_FILE = 64_000
"""Past this it becomes the older one, in place of the last."""
LONGEST_ENTRY = 16_000
MOST_WAITING = 50
BURST = 20
SECONDS_A_WRITE = 60
"""After a burst, lines wait in memory for their turn, so that a flapping part wears no card."""

log = logging.getLogger(__name__)


class KeptLog(logging.Handler):
    """Takes the process's log from when it is made until `close`."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._folder, self._clock = folder, clock
        self._waiting: deque[bytes] = deque(maxlen=MOST_WAITING)
        self._writes_left, self._counted_at = float(BURST), clock()
        self._crashes: IO[bytes] | None = None
        self._writing = threading.RLock()
        # The newest threads come first, and are mostly phones' streams, so the end is kept.
        if crash := self._read(CRASH, 1_000_000)[100 - LONGEST_ENTRY :]:
            self._note(f"It had crashed or hung, here:\n{crash.decode(errors='replace')}")
            with contextlib.suppress(OSError):
                (folder / CRASH).unlink()
        self._note("Started.")
        logging.getLogger().addHandler(self)

    def catch_crashes(self) -> None:
        """For the whole process. The watchdog's signal then leaves each thread's place behind."""
        threading.excepthook = _log_end_of_thread
        with contextlib.suppress(OSError):
            self._crashes = (self._folder / CRASH).open("ab")
            faulthandler.enable(self._crashes)

    def emit(self, record: logging.LogRecord) -> None:
        entry = self.format(record).encode(errors="replace")[:LONGEST_ENTRY]
        with self._writing:
            self._waiting.append(entry + b"\n")
            self.flush()

    def flush(self) -> None:
        """Writes what waits, if its turn has come. Called every few seconds."""
        with self._writing:
            now = self._clock()
            earned = (now - self._counted_at) / SECONDS_A_WRITE
            self._writes_left, self._counted_at = min(BURST, self._writes_left + earned), now
            if self._waiting and self._writes_left >= 1:
                self._writes_left -= 1
                self._write()

    def text(self) -> str:
        with self._writing:
            everything = self._read(OLDER) + self._read(FILE) + b"".join(self._waiting)
        return everything.decode(errors="replace")

    def close(self) -> None:
        if self in logging.getLogger().handlers:
            logging.getLogger().removeHandler(self)
            self._writes_left += 1
            self._note("Stopped.")
        if self._crashes:
            faulthandler.disable()
            self._crashes.close()
            self._crashes = None
        super().close()

    def _note(self, words: str) -> None:
        """For this log alone: the journal has its own."""
        self.emit(logging.makeLogRecord({"msg": words}))

    def _write(self) -> None:
        path, new = self._folder / FILE, b"".join(self._waiting)[-LARGEST_FILE:]
        with contextlib.suppress(OSError):  # On a full disk the lines go on waiting.
            if path.exists() and path.stat().st_size + len(new) > LARGEST_FILE:
                path.replace(self._folder / OLDER)
            path.touch(0o600)
            with path.open("ab") as file:
                file.write(new)
                file.flush()
                os.fsync(file.fileno())
            self._waiting.clear()

    def _read(self, name: str, most: int = LARGEST_FILE) -> bytes:
        with contextlib.suppress(OSError), (self._folder / name).open("rb") as file:
            return file.read(most)
        return b""


def _log_end_of_thread(ending: threading.ExceptHookArgs) -> None:
    name = ending.thread.name if ending.thread else "?"
    log.error("The thread %s ended.", name, exc_info=ending.exc_value)
