"""Where pictures of dice come from: a camera, a video, a folder of photos, or a drawn tray."""

import random
import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep
from typing import NamedTuple

from companion.kit.errors import Refused
from companion.kit.language import say
from firmware.camera.status import Kind
from firmware.drivers.camera import LiveCamera, is_live
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from vision import video
from vision.dice import Frame
from vision.drawn import BODIES, Stage
from vision.photos import SUFFIXES, PhotoError, load_photo
from vision.sides import Side

IDLE_PAUSE = 1.0
"""Seconds between frames while no roll is wanted and nobody looks at the picture."""
SHORT_PAUSE = 0.1
CALM_PAUSE = 0.075
"""It skips every other frame while nothing stirs. The first sign of a hand ends that."""
PHOTO_PAUSE = 1.0
"""Seconds for which a roll is shown before a folder's photo answers it."""
VERDICT_PAUSES = 6
"""So many times as long straight after a verdict, which the table will want to check."""


@dataclass(frozen=True)
class Demand:
    """What the table wants of a source just now."""

    revision: int
    sides: tuple[Side, ...] = ()
    """Who is to throw. Empty if no throw is wanted."""
    is_undone: bool = False
    is_held: bool = False
    """Somebody is fixing a throw or the board, or a whole throw waits for Next."""
    must_wait: bool = False
    """The table has orders to carry out first."""
    is_watched: bool = False
    """A page shows the picture."""
    follows_verdict: bool = False
    is_calm: bool = False
    """Nothing has moved in the tray for a while."""


class Footage(NamedTuple):
    seconds: float
    frame: Frame


class Photo(NamedTuple):
    """It stands for a whole throw, or one side's."""

    name: str
    frame: Frame | PhotoError


class Source:
    """What every source offers the feed. On its own it is the source that shows nothing."""

    kind: Kind = "none"
    name = ""
    is_moving_picture = False
    is_live = False
    """It does not wait for the box: a frame that is not taken in time is lost."""
    is_real = True
    """Its throws are of this table's dice, and count towards their fairness."""

    def read(self) -> Footage:
        """The next frame whatever the table wants, for a check of the camera."""
        raise PartFault("That is no camera or video. Give another with --camera.")

    def take(self, demand: Demand) -> Footage | Photo | None:
        """The next picture, or None if there is none for now. It waits a bounded time.

        Raises PartFault while the source is lost. The next call tries to get it back.
        """
        return None

    def pause(self, demand: Demand) -> float:
        """Seconds to rest before the next picture, unless the table moves on."""
        return IDLE_PAUSE

    def can_throw(self, demand: Demand) -> bool:
        return False

    def throw(self, demand: Demand) -> None:
        raise Refused(say("Only the drawn tray throws for you. Throw the real dice."))

    def close(self) -> None:
        """Any thread may call this, and it ends a `take` that is waiting."""


class CameraSource(Source):
    kind: Kind = "camera"
    is_moving_picture = is_live = True

    def __init__(self, camera: LiveCamera) -> None:
        self.camera = camera

    def read(self) -> Footage:
        footage = Footage(*self.camera.read())
        self.name = self.camera.name
        return footage

    def take(self, demand: Demand) -> Footage:
        return self.read()

    def pause(self, demand: Demand) -> float:
        if demand.sides:
            return CALM_PAUSE if demand.is_calm else 0
        return SHORT_PAUSE if demand.is_watched else IDLE_PAUSE

    def close(self) -> None:
        self.camera.close()


class _Recording(Source):
    """It throws by itself, but never over a fix, and after an undo only when it is told to."""

    is_real = False

    def __init__(self, waits_to_be_asked: bool = False) -> None:
        self._waits_to_be_asked = waits_to_be_asked
        self._asked_at: int | None = None

    def can_throw(self, demand: Demand) -> bool:
        must_be_asked = self._waits_to_be_asked or demand.is_undone
        return bool(demand.sides) and must_be_asked and self._asked_at != demand.revision

    def throw(self, demand: Demand) -> None:
        self._asked_at = demand.revision

    def pause(self, demand: Demand) -> float:
        return SHORT_PAUSE if demand.sides else IDLE_PAUSE

    def _may_play(self, demand: Demand) -> bool:
        is_too_soon = demand.must_wait and self._asked_at != demand.revision
        return bool(demand.sides) and not (demand.is_held or is_too_soon or self.can_throw(demand))


class VideoSource(_Recording):
    """A video that plays at its own speed while a throw is wanted."""

    kind: Kind = "video"
    is_moving_picture = True

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._frames = video.frames(path)
        self.name, self._file = say("A video"), path.name
        self._ended = say(
            "{file} has ended. Enter throws by hand, or start again to replay it.", file=path.name
        )
        self._seconds = self._shown_at = 0.0
        self._shows_a_frame = False

    def take(self, demand: Demand) -> Footage | None:
        return self.read() if self._may_play(demand) or not self._shows_a_frame else None

    def pause(self, demand: Demand) -> float:
        return 0 if self._may_play(demand) else super().pause(demand)

    def read(self) -> Footage:
        self._shows_a_frame = False
        try:
            seconds, frame = next(self._frames)
        except video.VideoError:
            self._ended = say(
                "{file} is not a video that can be played. Save it as MP4, at 8K or less.",
                file=self._file,
            )
            raise PartFault(self._ended) from None
        except StopIteration:
            raise PartFault(self._ended) from None
        due = self._shown_at + min(0.5, seconds - self._seconds)
        sleep(max(0.0, due - monotonic()))
        self._seconds, self._shown_at = seconds, max(due, monotonic() - 0.1)
        self._shows_a_frame = True
        return Footage(seconds, frame)


class Album(_Recording):
    """The photos of a folder in the order of their names, each once. More may be added."""

    kind: Kind = "folder"

    def __init__(self, path: Path, waits_to_be_asked: bool = False) -> None:
        super().__init__(waits_to_be_asked)
        self.path = path
        self.thrown: set[Path] = set()
        self._unreadable: dict[Path, tuple[int, int] | None] = {}
        """Each is tried again if its file changes, as it does while it is still being copied."""
        self._due: tuple[object, float] | None = None

    def take(self, demand: Demand) -> Photo | None:
        if not self._may_play(demand):
            self._due = None
            return None
        path = self.next_photo()
        turn = demand.revision, path, (stamp := _stamp(path))
        if self._due is None or self._due[0] != turn:
            pause = PHOTO_PAUSE * (VERDICT_PAUSES if demand.follows_verdict else 1)
            self._due = turn, monotonic() + (0 if self._asked_at == demand.revision else pause)
        if monotonic() < self._due[1]:
            return None
        self._due = None
        try:
            photo = Photo(path.name, load_photo(path, on_box=True))
        except PhotoError as error:
            self._unreadable[path] = stamp
            return Photo(path.name, error)
        self.thrown.add(path)
        return photo

    def next_photo(self) -> Path:
        try:
            files = [self.path] if self.path.is_file() else list(self.path.iterdir())
        except OSError as error:
            fields = {"folder": self.path, "cause": error.strerror}
            raise PartFault(say("Cannot open {folder}: {cause}. Put it back.", **fields)) from None
        photos = {
            file
            for file in files
            if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")
        }
        passed = {file for file, stamp in self._unreadable.items() if _stamp(file) == stamp}
        if waiting := photos - self.thrown - passed:
            return min(waiting, key=_as_people_count)
        name = self.path.name
        if photos:
            raise PartFault(say("Every photo in {folder} has been thrown: add more.", folder=name))
        raise PartFault(say("{folder} holds no JPEG, PNG, HEIC or WebP: add some.", folder=name))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns


def _as_people_count(path: Path) -> tuple[str, str]:
    """2.jpg comes before 10.jpg."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name


class DrawnTray(Source):
    """A hand clears the tray and throws, whenever it is asked to."""

    kind: Kind = "drawn"
    is_moving_picture = True
    is_real = False

    def __init__(self, chance: random.Random | None = None) -> None:
        self.stage = Stage(chance or random.Random())
        self._frame = self.stage.draw()
        self._seconds = 0.0
        self._move: Iterator[None] | None = None
        self._asked = threading.Event()

    @property
    def is_busy(self) -> bool:
        return self._move is not None

    def can_throw(self, demand: Demand) -> bool:
        return bool(demand.sides)

    def throw(self, demand: Demand) -> None:
        """As many dice as each side may. A second call while they roll does nothing."""
        if not self.is_busy:
            self._move = self._throwing(demand.sides)
            self._asked.set()

    def take(self, demand: Demand) -> Footage:
        self._asked.clear()
        if self._move is None:
            self._asked.wait(0.25)
        else:
            sleep(1 / self.stage.rate)
        if self._move and next(self._move, "ended"):
            self._move = None
        self._seconds += 1 / self.stage.rate
        return Footage(self._seconds, self._frame)

    def pause(self, demand: Demand) -> float:
        return 0 if demand.sides or self.is_busy else IDLE_PAUSE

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


def open_source(settings: CameraSettings, on_pi: bool) -> Source | None:
    """Away from a Pi, `auto` is the drawn tray: a laptop's webcam faces its owner, not dice."""
    name = settings.source
    if name == "none":
        return None
    if name == "drawn" or (name == "auto" and not on_pi):
        return DrawnTray()
    if is_live(name):
        return CameraSource(LiveCamera(settings))
    path = Path(name).expanduser()
    if path.is_dir() or (path.is_file() and path.suffix.lower() in SUFFIXES):
        return Album(path, waits_to_be_asked=settings.photos == "asked")
    if path.is_file():
        return VideoSource(path)
    raise PartFault(
        f"There is no camera, video or folder called {name}. "
        "Give auto, none, drawn, picamera, usb:N, or a path that exists."
    )
