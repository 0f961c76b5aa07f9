"""What `--camera` can name: a live camera, a video, a folder of photos, or a drawn tray."""

import random
import re
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import monotonic, sleep

from firmware.drivers.camera import LiveCamera, is_live
from firmware.parts import Camera, PartFault
from firmware.settings import CameraSettings
from vision import video
from vision.dice import Frame
from vision.drawn import BODIES, Stage
from vision.sides import Side

PHOTO_SUFFIXES = {".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}


class Film:
    """A video that plays at its own speed, for as long as it is read."""

    def __init__(self, path: Path) -> None:
        self._frames = video.frames(path)
        self._ended = f"{path.name} has ended. Enter throws by hand, or start again to replay it."
        self._seconds = self._shown_at = 0.0

    def read(self) -> tuple[float, Frame]:
        try:
            seconds, frame = next(self._frames)
        except video.VideoError as error:
            self._ended = str(error)
            raise PartFault(self._ended) from None
        except StopIteration:
            raise PartFault(self._ended) from None
        due = self._shown_at + min(0.5, seconds - self._seconds)
        sleep(max(0.0, due - monotonic()))
        self._seconds, self._shown_at = seconds, max(due, monotonic() - 0.1)
        return seconds, frame

    def close(self) -> None:
        """The file is closed with the last reference to it."""


class Album:
    """The photos of a folder in the order of their names, each once. More may be added."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.thrown: set[Path] = set()

    def next_photo(self) -> Path:
        try:
            files = [self.path] if self.path.is_file() else list(self.path.iterdir())
        except OSError as error:
            raise PartFault(f"Cannot open {self.path}: {error.strerror}. Put it back.") from None
        photos = [
            file
            for file in files
            if file.suffix.lower() in PHOTO_SUFFIXES and not file.name.startswith(".")
        ]
        if waiting := set(photos) - self.thrown:
            return min(waiting, key=_as_people_count)
        problem = "All have been thrown" if photos else "It holds no JPEG, PNG or WebP"
        raise PartFault(f"No photo is left in {self.path.name}. {problem}: add more.")

    def close(self) -> None:
        """Nothing is held open."""


def _as_people_count(path: Path) -> tuple[str, str]:
    """2.jpg comes before 10.jpg."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name


class DrawnTray:
    """A hand clears the tray and throws, whenever it is asked to."""

    def __init__(self, chance: random.Random | None = None) -> None:
        self.stage = Stage(chance or random.Random())
        self._frame = self.stage.draw()
        self._seconds = 0.0
        self._move: Iterator[None] | None = None
        self._asked = threading.Event()

    @property
    def is_busy(self) -> bool:
        return self._move is not None

    def throw(self, sides: Sequence[Side]) -> None:
        """As many dice as each side may. A second call while they roll does nothing."""
        if not self.is_busy:
            self._move = self._throwing(sides)
            self._asked.set()

    def read(self) -> tuple[float, Frame]:
        self._asked.clear()
        if self._move is None:
            self._asked.wait(0.25)
        else:
            sleep(1 / self.stage.rate)
        if self._move and next(self._move, "ended"):
            self._move = None
        self._seconds += 1 / self.stage.rate
        return self._seconds, self._frame

    def close(self) -> None:
        self._asked.set()

    def _throwing(self, sides: Sequence[Side]) -> Iterator[None]:
        stage = self.stage
        colours = [side.usual if side.usual in BODIES else "blue" for side in sides]
        dice = [
            (colour, stage.chance.randint(1, 6))
            for colour, side in zip(colours, sides, strict=True)
            for _ in range(side.most)
        ]
        clearing = stage.pick_up(list(stage.dice), 0.4) if stage.dice else iter(())
        for move in (clearing, stage.tumble(dice, 0.7)):
            for _ in move:
                self._frame = stage.draw()
                yield
        # The last of these frames gives the verdict, and the next throw may be asked for at once.
        yield from (None for _ in stage.steps(0.15))


Source = Camera | Album


def open_source(settings: CameraSettings, on_pi: bool) -> Source | None:
    """Away from a Pi, `auto` is the drawn tray: a laptop's webcam faces its owner, not dice."""
    name = settings.source
    if name == "none":
        return None
    if name == "drawn" or (name == "auto" and not on_pi):
        return DrawnTray()
    if is_live(name):
        return LiveCamera(settings)
    path = Path(name).expanduser()
    if path.is_dir() or (path.is_file() and path.suffix.lower() in PHOTO_SUFFIXES):
        return Album(path)
    if path.is_file():
        return Film(path)
    raise PartFault(
        f"There is no camera, video or folder called {name}. "
        "Give auto, none, drawn, picamera, usb:N, or a path that exists."
    )
