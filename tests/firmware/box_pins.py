"""The service in this process, with fingers on its gpiozero mock pins."""

import threading

from firmware.drivers import gestures
from firmware.drivers.buttons import FINGERS
from firmware.parts import Press
from firmware.service import Service
from firmware.settings import CameraSettings, Settings, WebSettings

QUIET = Settings(web=WebSettings("127.0.0.1", 0), camera=CameraSettings("none"))


def served(table, settings=QUIET):
    return Service(table, table.shelf.folder.parent, settings, "KXTR")


class Fingers:
    """They are quicker than any switch's bounce, so that is turned off."""

    def __init__(self, service, patch):
        self.service, self._patch = service, patch
        self._delivered = threading.Semaphore(0)
        deliver = service.loop.deliver
        patch.setattr(gestures, "BOUNCE", 0)
        patch.setattr(
            service.hardware.buttons,
            "_deliver",
            lambda press: (deliver(press), self._delivered.release()),
        )

    def press(self, *presses):
        """Returns when the last has been carried out and drawn."""
        hardware = self.service.hardware
        for press in presses:
            is_hold = press in (Press.MENU, Press.STATUS)
            self._patch.setattr(gestures, "MENU_AFTER", 0.01 if is_hold else 10)
            wiring, factory = hardware.buttons.wiring, hardware.pins.factory()
            pins = [factory.pin(wiring[button]) for button in FINGERS[press]]
            for pin in pins:
                pin.drive_low()
            if len(pins) == 1 and not is_hold:
                pins[0].drive_high()
            for _ in pins:
                assert self._delivered.acquire(timeout=10)
            for pin in pins:
                pin.drive_high()
            self.service.loop.settle()

    def glass(self):
        """What luma's in-memory device holds."""
        panel = self.service.hardware.panel
        assert panel.flush(10)
        return panel.device.image
