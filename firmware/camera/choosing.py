"""Which source the tray watches: the one it started with, a webcam chosen later, or a phone."""

import threading

from msgspec.structs import replace

from companion.kit.errors import Refused, Stale
from firmware.camera.controller import TrayController
from firmware.camera.phone import LONG_SIDE, PhoneSource
from firmware.camera.sources import Source, open_source
from firmware.drivers.webcam import list_webcams
from firmware.settings import CameraSettings

STARTED_WITH = ""
PHONE = "phone"


class Chooser:
    """A webcam that is chosen is remembered, for whenever the settings say `auto`."""

    def __init__(self, controller: TrayController, settings: CameraSettings, on_pi: bool) -> None:
        self._controller, self._settings, self._on_pi = controller, settings, on_pi
        self._lock = threading.RLock()
        self._chosen = controller.keeper.recall_webcam() if settings.source == "auto" else ""
        self._return_to_chosen()

    def choices(self) -> dict[str, object]:
        names = {
            STARTED_WITH: self._first_name(),
            **{webcam.source: webcam.name for webcam in list_webcams()},
        }
        names.setdefault(self._chosen, "A webcam that is unplugged")
        is_phone = isinstance(self._controller.source, PhoneSource)
        return {
            "chosen": PHONE if is_phone else self._chosen,
            "sources": [{"source": source, "name": name} for source, name in names.items()],
        }

    def choose(self, source: str) -> None:
        if source not in (STARTED_WITH, *(webcam.source for webcam in list_webcams())):
            raise Refused("That camera is not plugged in. Choose one from the list.")
        with self._lock:
            if source != self._chosen:
                self._chosen = source
                self._controller.keeper.remember_webcam(source)
            self._return_to_chosen()

    def begin_phone(self) -> dict[str, object]:
        with self._lock:
            source = self._controller.source
            if isinstance(source, PhoneSource) and not source.has_gone:
                raise Stale("Another phone is the camera. Stop it there, then try again.")
            phone = PhoneSource()
            self._controller.change_source(phone)
        return {"ticket": phone.ticket, "long_side": LONG_SIDE}

    def phone(self, ticket: str) -> PhoneSource:
        source = self._controller.source
        if not isinstance(source, PhoneSource) or not source.is_held_by(ticket):
            raise Stale("This phone is not the camera any more. Start it again if you want it.")
        return source

    def end_phone(self, ticket: str) -> None:
        with self._lock:
            self.phone(ticket)
            self._return_to_chosen()

    def _return_to_chosen(self) -> None:
        settings = replace(self._settings, source=self._chosen or self._settings.source)
        self._controller.change_source(open_source(settings, self._on_pi) or Source())

    def _first_name(self) -> str:
        auto = "The box's own camera" if self._on_pi else "A drawn tray"
        names = {"auto": auto, "drawn": "A drawn tray", "none": "No camera"}
        return names.get(self._settings.source, "What Shambler was started with")
