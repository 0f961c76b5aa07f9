"""The code that phones give to join. It is kept, so that they stay joined over a restart."""

import contextlib
import secrets
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from companion.saves.writing import write_whole

FILE = "table-code.json"
LETTERS = "BCDFGHJKLMNPRSTVWXZ"
"""No vowel, so it spells no word, and nothing that looks like a digit's zero or one."""
LENGTH = 4
LONGEST = 32


class _Kept(msgspec.Struct):
    format: Literal[1]
    code: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST)]


def stored_code(folder: Path) -> str | None:
    with contextlib.suppress(OSError, ValueError):
        return msgspec.json.decode((folder / FILE).read_bytes(), type=_Kept).code
    return None


def new_code(folder: Path) -> str:
    """On a disk that will not keep it, it lasts one run."""
    code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    with contextlib.suppress(OSError):
        write_whole(folder / FILE, msgspec.json.encode(_Kept(1, code)), private=True)
    return code
