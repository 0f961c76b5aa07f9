"""What the camera keeps in the data folder: what it has learned, and the throws it got wrong."""

import contextlib
import copy
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import cv2
import msgspec

from companion.saves.writing import write_whole
from firmware.drivers.camera import is_live
from vision.dice import Frame
from vision.referee import Throw
from vision.tray import Memory

MOST_CORRECTED = 20
"""The oldest corrected throw makes room for the next."""


class _Remembered(msgspec.Struct):
    version: Literal[1]
    tray: Memory


class _Chosen(msgspec.Struct):
    version: Literal[1]
    webcam: str


class _Misread(msgspec.Struct):
    version: Literal[1]
    read: Throw
    corrected_to: list[list[int]]


def load_memory(path: Path) -> Memory:
    """A file that cannot be read is set aside, since one throw teaches most of it again."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Remembered).tray
    except FileNotFoundError:
        return Memory()
    except (msgspec.DecodeError, UnicodeDecodeError):
        path.replace(path.with_suffix(".unreadable"))
        return Memory()


def save_memory(path: Path, memory: Memory) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(_Remembered(1, memory))))


class Corrected:
    """A ZIP file for each corrected throw: its frames, what was read, and what was right."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        """Newest first."""
        found = (path.name for path in self._folder.glob("throw-*.zip"))
        return sorted((n for n in found if re.fullmatch(r"throw-\d{6}\.zip", n)), reverse=True)

    def load(self, name: str) -> bytes | None:
        return (self._folder / name).read_bytes() if name in self.names() else None

    def keep(self, frames: Sequence[Frame], read: Throw, right: list[list[int]]) -> None:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("throw.json", msgspec.json.encode(_Misread(1, read, right)))
            for number, frame in enumerate(frames, 1):
                archive.writestr(f"frame-{number}.jpg", jpeg(frame, quality=97))
        names = self.names()
        number = int(names[0][6:12]) + 1 if names else 1
        write_whole(self._folder / f"throw-{number:06}.zip", packed.getvalue())
        for name in names[MOST_CORRECTED - 1 :]:
            (self._folder / name).unlink()


class Keeper:
    """The camera's files. A full card must not stop the game, so it is only told to `on_fault`."""

    def __init__(self, folder: Path, on_fault: Callable[[str | None], None]) -> None:
        self.corrected = Corrected(folder / "corrected")
        self._memory_file, self._webcam_file = folder / "tray.json", folder / "camera.json"
        self._on_fault = on_fault
        self._remembered: Memory | None = None

    def recall(self, is_kept: bool) -> Memory:
        """The memory for a new source. Unless it `is_kept`, it starts empty and is never saved."""
        memory = Memory()
        if is_kept:
            with self._keeping():
                memory = load_memory(self._memory_file)
        self._remembered = copy.deepcopy(memory) if is_kept else None
        return memory

    def remember(self, memory: Memory) -> None:
        if self._remembered and memory.differs_from(self._remembered):
            with self._keeping():
                save_memory(self._memory_file, memory)
                self._remembered = copy.deepcopy(memory)

    def recall_webcam(self) -> str:
        """The webcam that was chosen on the camera page, or nothing."""
        with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
            webcam = msgspec.json.decode(self._webcam_file.read_bytes(), type=_Chosen).webcam
            return webcam if is_live(webcam) else ""
        return ""

    def remember_webcam(self, webcam: str) -> None:
        with self._keeping():
            write_whole(self._webcam_file, msgspec.json.encode(_Chosen(1, webcam)))

    def keep_misread(self, frames: Sequence[Frame], read: Throw, right: list[list[int]]) -> None:
        with self._keeping():
            self.corrected.keep(frames, read, right)

    @contextlib.contextmanager
    def _keeping(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._on_fault(f"The camera cannot keep its files: {error.strerror}. Check the card.")
        else:
            self._on_fault(None)


def jpeg(frame: Frame, quality: int) -> bytes:
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
