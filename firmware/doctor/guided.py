"""The guided check of a new box: each button, the picture, the camera, and ten throws.

The OLED and any phone show the same step, and either can answer it.
"""

import contextlib
import statistics
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

import msgspec

from companion.kit.errors import Refused, Stale
from companion.kit.language import say
from companion.saves.writing import write_whole
from firmware.camera.status import Sight
from firmware.doctor.findings import Finding, Verdict
from firmware.drivers.buttons import FINGERS, button_name
from firmware.parts import Press

if TYPE_CHECKING:
    from vision.dice import Die

FILE = "guided-check.json"
THROWS = 10
MOST_NOT_RIGHT = 2
CORNERS = 4
BUTTON_SECONDS = 20.0
ABANDONED_SECONDS = 300.0
"""While it runs the tray answers no game, so one that was left must end by itself."""
LOOK_SECONDS = 0.5

Stage: TypeAlias = Literal["none", "offer", "buttons", "picture", "camera", "throws", "end"]


class Throw(msgspec.Struct):
    faces: list[int | None]
    """None for a die in doubt."""
    verdict: Literal["right", "wrong", "doubt", "unseen"]


class Record(msgspec.Struct):
    """What is kept for the report. That there is one also says that the check was offered."""

    format: Literal[1] = 1
    buttons: dict[Press, Press | None] = {}
    """For each that was asked for, the one that was heard."""
    picture: bool | None = None
    corners: int | None = None
    die_pixels: int | None = None
    advice: list[str] = []
    throws: list[Throw] = []


class Step(NamedTuple):
    """`yes` is OK and `no` is Back. An empty label is not offered."""

    title: str
    text: str
    yes: str = ""
    no: str = ""
    advice: tuple[str, ...] = ()


class GuidedCheck:
    """`on_change` is called, under no lock, whenever the step may look different."""

    def __init__(
        self,
        folder: Path,
        wiring: Mapping[Press, int],
        look: Callable[[], Sight],
        on_change: Callable[[], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._path, self._wiring, self._look = folder / FILE, wiring, look
        self._on_change, self._clock = on_change, clock
        self.stage: Stage = "none"
        self.serial = 0
        """It rises with each step, so that two people do not answer one twice."""
        self.record = Record()
        with contextlib.suppress(OSError, ValueError):
            self.record = msgspec.json.decode(self._path.read_bytes(), type=Record)
        self._sight: Sight | None = None
        self._judged: Sequence[Die] = ()
        self._thrown: Sequence[Die] = ()
        self._since = clock()
        self._lock = threading.RLock()
        self._watcher: threading.Thread | None = None

    @property
    def was_offered(self) -> bool:
        return self._path.exists()

    def offer(self) -> None:
        with self._lock:
            self._go("offer")
        self._on_change()

    def start(self) -> None:
        with self._lock:
            self.record, self._sight = Record(), None
            self._go("buttons")
            if self._watcher is None:
                self._watcher = threading.Thread(target=self._watch, name="check", daemon=True)
                self._watcher.start()
        self._on_change()

    def stop(self) -> None:
        with self._lock:
            if self.stage != "none":
                self._go("none")
        self._on_change()

    def close(self) -> None:
        """An offer that nobody answered is made again at the next start."""
        self.stage = "none"

    def answer(self, is_yes: bool, serial: int) -> None:
        if self.stage == "offer" and is_yes and serial == self.serial:
            return self.start()
        with self._lock:
            step = self.step()
            if serial != self.serial:
                raise Stale(say("The check has moved on. Look again."))
            if not (step.yes if is_yes else step.no):
                raise Refused(say("This step has no such answer."))
            self._answer(is_yes)
        return self._on_change()

    def hear(self, press: Press) -> None:
        """Any press at all, while a button is asked for."""
        with self._lock:
            if self.stage == "buttons":
                self._note_button(FINGERS[press][0])
        self._on_change()

    def step(self) -> Step:
        with self._lock:
            return self._step()

    def shown(self) -> dict[str, object]:
        """For a phone."""
        with self._lock:
            where: dict[str, object] = {"stage": self.stage, "serial": self.serial}
            return where | self._step()._asdict() | {"to_mend": self.findings()}

    def findings(self) -> list[Finding]:
        return [
            Finding(part, Verdict.MEND, words)
            for part, words in _to_mend(self.record, self._wiring)
        ]

    def look_round(self) -> None:
        """What the passing of time and the camera change."""
        is_looking = self.stage in ("picture", "camera", "throws")
        sight = None
        with contextlib.suppress(Refused):
            sight = self._look() if is_looking else None
        with self._lock:
            before, waited = (self.serial, self._step()), self._clock() - self._since
            self._sight = sight
            if self.stage == "buttons" and waited >= BUTTON_SECONDS:
                self._note_button(None)
            elif is_looking and waited >= ABANDONED_SECONDS:
                self._go("none")
            elif self.stage == "throws" and sight and _is_new(sight.dice, self._judged):
                self._judged = self._thrown = sight.dice
                self.serial += 1
            is_changed = (self.serial, self._step()) != before
        if is_changed:
            self._on_change()

    def _watch(self) -> None:
        while True:
            with self._lock:
                if self.stage in ("none", "end"):
                    self._watcher = None
                    return
            self.look_round()
            time.sleep(LOOK_SECONDS)

    def _go(self, stage: Stage) -> None:
        self.stage, self._since, self._thrown = stage, self._clock(), ()
        self.serial += 1
        if stage in ("none", "end"):
            with contextlib.suppress(OSError):
                write_whole(self._path, msgspec.json.encode(self.record))

    def _button(self) -> Press:
        return list(self._wiring)[len(self.record.buttons)]

    def _note_button(self, heard: Press | None) -> None:
        self.record.buttons[self._button()] = heard
        self._go("buttons" if len(self.record.buttons) < len(self._wiring) else "picture")

    def _answer(self, is_yes: bool) -> None:
        record, sight = self.record, self._sight
        match self.stage:
            case "buttons":
                self._note_button(None)
            case "picture":
                record.picture = is_yes
                self._go("camera")
            case "camera" if sight and sight.has_picture:
                sizes = [die.size for die in sight.dice]
                record.corners, record.advice = len(sizes), list(sight.advice)
                record.die_pixels = round(statistics.median(sizes)) if sizes else None
                self._judged = sight.dice
                self._go("throws")
            case "camera":
                record.advice = [say("The camera gives no picture. Check its cable.")]
                self._go("end")
            case "throws":
                faces = [die.face if die.sure else None for die in self._thrown]
                if not faces or None in faces:
                    record.throws.append(Throw(faces, "doubt" if faces else "unseen"))
                else:
                    record.throws.append(Throw(faces, "right" if is_yes else "wrong"))
                self._go("throws" if len(record.throws) < THROWS else "end")
            case _:
                self._go("none")

    def _step(self) -> Step:
        match self.stage:
            case "none":
                return Step("", "")
            case "offer":
                words = say("Check its buttons, screen and camera now?")
                return Step(say("A new box"), words, say("Check"), say("Later"))
            case "buttons":
                words = say("Press {button} on the box.", button=button_name(self._button()))
                return Step(say("Buttons"), words, no=say("It does nothing"))
            case "picture":
                words = say("Is the screen upright, in a whole frame?")
                return Step(say("Screen"), words, say("Yes"), say("No"))
            case "camera":
                return _camera_step(self._sight)
            case "throws":
                return _throw_step(len(self.record.throws) + 1, self._thrown)
            case "end":
                count = len(self.findings())
                title = say("{count} to mend", count=count) if count else say("Nothing to mend")
                return Step(title, say("Check-up on a phone has a report to send us."), say("Done"))


def _camera_step(sight: Sight | None) -> Step:
    if not (sight and sight.has_picture):
        return Step(say("Camera"), say("There is no picture yet."), say("Go on"))
    words = say("Put a die in each corner. It sees {count}.", count=len(sight.dice))
    return Step(say("Camera"), words, say("Go on"), advice=tuple(sight.advice))


def _throw_step(number: int, dice: Sequence["Die"]) -> Step:
    title = say("Throw {number} of {count}", number=number, count=THROWS)
    if not dice:
        return Step(title, say("Throw five dice into the tray."), no=say("Not seen"))
    faces = " ".join(sorted((str(die.face) if die.sure else "?" for die in dice), reverse=True))
    if not all(die.sure for die in dice):
        return Step(title, say("It is unsure: {faces}", faces=faces), say("Go on"))
    return Step(title, say("Is it {faces}?", faces=faces), say("Yes"), say("No"))


def _is_new(dice: Sequence["Die"], before: Sequence["Die"]) -> bool:
    """Whether any lies where none lay. Dice that are only picked up make no throw."""
    return any(
        all(abs(die.x - old.x) + abs(die.y - old.y) > die.size / 2 for old in before)
        for die in dice
    )


def _to_mend(record: Record, wiring: Mapping[Press, int]) -> list[tuple[str, str]]:
    found = []
    for asked, heard in record.buttons.items():
        fields = {"button": button_name(asked), "pin": wiring[asked]}
        if heard is None:
            words = say(
                "{button} was not heard. Check its wires to GPIO {pin} and ground.", **fields
            )
            found.append(("buttons", words))
        elif heard != asked:
            fields["other"] = wiring[heard]
            words = say("{button} is on GPIO {other}. Move its wire to GPIO {pin}.", **fields)
            found.append(("buttons", words))
    if record.picture is False:
        found.append(("panel", say("In Check-up, change the screen's kind or its way up.")))
    if record.corners is not None and record.corners < CORNERS:
        words = say("The camera misses a corner of the tray. Raise it, or aim it.")
        found.append(("camera", words))
    found += [("camera", words) for words in record.advice]
    verdicts = [throw.verdict for throw in record.throws]
    right = verdicts.count("right")
    if "wrong" in verdicts or len(verdicts) - right > MOST_NOT_RIGHT:
        words = say(
            "It read {right} of {count} throws. Try a plain matt cloth, and a lamp to one side.",
            right=right,
            count=len(verdicts),
        )
        found.append(("throws", words))
    return found
