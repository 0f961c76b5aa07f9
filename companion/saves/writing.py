"""Writing files so that a power cut cannot leave half of one."""

import io
import os
import shutil
import sys
import threading
from pathlib import Path
from typing import BinaryIO

_one_writer = threading.Lock()
"""Two writers of one file would share its draft. No other process has the data folder."""


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """The old file stays until the new one is on the disk. Raises OSError.

    No other user can read a `private` one, even while it is being written.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with _one_writer:
        move(draft_of(path, io.BytesIO(content), private), path)


def draft_of(path: Path, content: BinaryIO, private: bool = False) -> Path:
    """A file beside `path` that holds all of this, on the disk, ready to be moved over it."""
    draft = path.with_name(f"{path.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    return draft


def move(source: Path, target: Path) -> None:
    """Rename, and see that it reaches the disk before whatever comes next."""
    source.replace(target)
    if sys.platform != "win32":  # Windows cannot open a folder, and NTFS journals renames in order.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
