"""Which source the tray watches: the one it started with, a webcam chosen later, or a phone."""

import secrets
import threading

from msgspec.structs import replace

from companion.kit.errors import Refused, Stale
from companion.kit.language import say
from firmware.camera.controller import TrayController
from firmware.camera.phone import LONG_SIDE, PhoneSource, digest_of
from firmware.camera.sources import CameraSource, Source, open_source
from firmware.drivers.webcam import list_webcams
from firmware.settings import CameraSettings

STARTED_WITH = ""
PHONE = "phone"


class Chooser:
    """What is chosen outlasts a restart: a phone until it stops, a webcam for whenever the
    settings say `auto`.
    """

    def __init__(self, controller: TrayController, settings: CameraSettings, on_pi: bool) -> None:
        self._controller, self._settings, self._on_pi = controller, settings, on_pi
        self._lock = threading.RLock()
        self._kept = controller.keeper.recall_choice()
        self._webcam = self._kept.webcam if settings.source == "auto" else STARTED_WITH
        source = self._own_source()  # Settings that name no source are refused, phone or not.
        if self._kept.phone and self._kept.instead_of == settings.source:
            source = PhoneSource(self._kept.phone)
        controller.change_source(source)

    def choices(self) -> dict[str, object]:
        names = {
            STARTED_WITH: self._first_name(),
            **{webcam.source: webcam.name for webcam in list_webcams()},
        }
        names.setdefault(self._webcam, say("A webcam that is unplugged"))
        is_phone = isinstance(self._controller.source, PhoneSource)
        return {
            "chosen": PHONE if is_phone else self._webcam,
            "sources": [{"source": source, "name": name} for source, name in names.items()],
        }

    def choose(self, source: str) -> None:
        if source not in (STARTED_WITH, *(webcam.source for webcam in list_webcams())):
            raise Refused(say("That camera is not plugged in. Choose one from the list."))
        with self._lock:
            if source != self._webcam:
                self._webcam = source
                self._remember(webcam=source)
            self._return_to_own()

    def reconfigure(self, settings: CameraSettings) -> None:
        with self._lock:
            self._settings = settings
            if isinstance(self._controller.source, CameraSource):
                self._return_to_own()

    def begin_phone(self, last_ticket: str) -> dict[str, object]:
        """The phone that was the camera shows its last ticket, and keeps what its tray knew."""
        with self._lock:
            source = self._controller.source
            is_phone = isinstance(source, PhoneSource)
            is_back = is_phone and digest_of(last_ticket) == self._kept.phone
            if last_ticket and not is_back:
                raise _not_the_camera()
            if isinstance(source, PhoneSource) and not (is_back or source.has_gone):
                raise Stale(say("Another phone is the camera. Stop it there, then try again."))
            ticket = secrets.token_urlsafe(12)
            with self._controller.lock:
                if not is_back:
                    self._controller.keeper.forget_phone()
                self._remember(phone=digest_of(ticket), instead_of=self._settings.source)
                self._controller.change_source(PhoneSource(self._kept.phone))
        return {"ticket": ticket, "long_side": LONG_SIDE}

    def phone(self, ticket: str) -> PhoneSource:
        source = self._controller.source
        if not isinstance(source, PhoneSource) or source.digest != digest_of(ticket):
            raise _not_the_camera()
        return source

    def end_phone(self, ticket: str) -> None:
        with self._lock:
            self.phone(ticket)
            self._return_to_own()

    def _remember(self, **changes: str) -> None:
        if (choice := replace(self._kept, **changes)) != self._kept:
            self._kept = choice
            self._controller.keeper.remember_choice(choice)

    def _return_to_own(self) -> None:
        self._controller.change_source(self._own_source())
        self._remember(phone="", instead_of="")

    def _own_source(self) -> Source:
        settings = replace(self._settings, source=self._webcam or self._settings.source)
        return open_source(settings, self._on_pi) or Source()

    def _first_name(self) -> str:
        match self._settings.source:
            case "auto" if self._on_pi:
                return say("The box's own camera")
            case "auto" | "drawn":
                return say("A drawn tray")
            case "none":
                return say("No camera")
        return say("What Shambler was started with")


def _not_the_camera() -> Stale:
    return Stale(say("This phone is not the camera any more. Start it again if you want it."))
