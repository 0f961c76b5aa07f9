"""Writing a small file so that a power cut cannot leave half of it."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """The old file stays until the new one is on the disk. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
