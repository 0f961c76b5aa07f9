"""One Shambler to a data folder."""

import os
import sys
from pathlib import Path

from filelock import lock_descriptor

WINDOWS_LOCK = "games.lock"


def claim(folder: Path) -> int | None:
    """A descriptor that holds the folder until it is closed, or None if another has it."""
    folder.mkdir(parents=True, exist_ok=True)
    return _locked(folder, create=True)


def is_in_use(folder: Path) -> bool:
    """Whether a running Shambler has this folder. Asking creates nothing."""
    try:
        descriptor = _locked(folder, create=False)
    except OSError:
        return False
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None


def _locked(folder: Path, create: bool) -> int | None:
    """The folder itself is locked, as every release has done, and as a full disk allows.

    Windows cannot open a folder, and no release that locks one runs there.
    """
    if sys.platform == "win32":
        descriptor = os.open(folder / WINDOWS_LOCK, os.O_RDONLY | (os.O_CREAT if create else 0))
    else:
        descriptor = os.open(folder, os.O_RDONLY)
    is_mine = False
    try:
        is_mine = lock_descriptor(descriptor, blocking=False)
    finally:
        if not is_mine:
            os.close(descriptor)
    return descriptor if is_mine else None
