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

from companion.kit.language import say
from companion.saves.writing import write_whole
from firmware.camera.status import Kind
from firmware.drivers.camera import is_live
from vision.dice import Frame
from vision.memory import Memory
from vision.referee import Throw

MOST_CORRECTED = 20
"""The oldest corrected throw makes room for the next."""
NOTED = ("face", "colour", "x", "y", "size", "angle", "rgb", "sure")
"""What a corrected throw tells of each die."""


class Lesson(msgspec.Struct):
    """What the tray knew before a step of a saved game taught it more."""

    game: int | None
    step: int
    before: Memory


class Kept(msgspec.Struct, omit_defaults=True):
    version: Literal[1]
    tray: Memory
    lessons: list[Lesson] = []


class Choice(msgspec.Struct, frozen=True, omit_defaults=True):
    version: Literal[1]
    webcam: str
    phone: str = ""
    """The digest of the ticket of the phone that is the camera."""
    instead_of: str = ""
    """The settings' source when that phone began. To name another ends its turn."""


def load_kept(path: Path) -> Kept:
    """A file that cannot be read is set aside, since one throw teaches most of it again."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Kept)
    except FileNotFoundError:
        pass
    except (msgspec.DecodeError, UnicodeDecodeError):
        path.replace(path.with_suffix(".unreadable"))
    return Kept(1, Memory())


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

    def keep(
        self, frames: Sequence[Frame], read: Throw, right: list[list[int]], name: str | None = None
    ) -> str:
        """Returns its name. Under the `name` of an earlier fix, it takes that one's place."""
        dice = [[{key: getattr(die, key) for key in NOTED} for die in side] for side in read]
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            note = {"version": 1, "read": dice, "corrected_to": right}
            archive.writestr("throw.json", msgspec.json.encode(note))
            for number, frame in enumerate(frames, 1):
                archive.writestr(f"frame-{number}.jpg", jpeg(frame, quality=97))
        names = self.names()
        name = name or f"throw-{int(names[0][6:12]) + 1 if names else 1:06}.zip"
        write_whole(self._folder / name, packed.getvalue())
        for old in self.names()[MOST_CORRECTED:]:
            self.remove(old)
        return name

    def remove(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)


class Keeper:
    """The camera's files. A full card must not stop the game, so it is only told to `on_fault`."""

    def __init__(self, folder: Path, on_fault: Callable[[str | None], None]) -> None:
        self.corrected = Corrected(folder / "corrected")
        # Only these show the same view and the same real dice after a restart.
        self._tray_files = {"camera": folder / "tray.json", "phone": folder / "tray-phone.json"}
        self._choice_file = folder / "camera.json"
        self._on_fault = on_fault
        self._tray_file: Path | None = None
        self._remembered = Kept(1, Memory())

    def recall(self, kind: Kind) -> Kept:
        """What the tray knows as a source of this kind begins."""
        self._tray_file, self._remembered = self._tray_files.get(kind), Kept(1, Memory())
        if self._tray_file:
            with self._keeping():
                self._remembered = load_kept(self._tray_file)
        return copy.deepcopy(self._remembered)

    def remember(self, memory: Memory, lessons: list[Lesson]) -> None:
        is_new = memory.differs_from(self._remembered.tray) or lessons != self._remembered.lessons
        if self._tray_file and is_new:
            kept = copy.deepcopy(Kept(1, memory, lessons))
            with self._keeping():
                write_whole(self._tray_file, msgspec.json.format(msgspec.json.encode(kept)))
                self._remembered = kept

    def forget_phone(self) -> None:
        with self._keeping():
            self._tray_files["phone"].unlink(missing_ok=True)

    def recall_choice(self) -> Choice:
        """What was chosen on the camera page."""
        with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
            choice = msgspec.json.decode(self._choice_file.read_bytes(), type=Choice)
            if not choice.webcam or is_live(choice.webcam):
                return choice
        return Choice(1, "")

    def remember_choice(self, choice: Choice) -> None:
        with self._keeping():
            write_whole(self._choice_file, msgspec.json.encode(choice))

    def keep_misread(
        self, frames: Sequence[Frame], read: Throw, right: list[list[int]], name: str | None
    ) -> str | None:
        """As `Corrected.keep`. A throw that was put back as it was read is not kept."""
        with self._keeping():
            if right != [[die.face for die in side] for side in read]:
                return self.corrected.keep(frames, read, right, name)
            if name:
                self.corrected.remove(name)
        return None

    @contextlib.contextmanager
    def _keeping(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror
            self._on_fault(
                say("The camera cannot keep its files: {cause}. Check the card.", cause=cause)
            )
        else:
            self._on_fault(None)


def jpeg(frame: Frame, quality: int) -> bytes:
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
