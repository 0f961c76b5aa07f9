"""The glass and the buttons as the page at /box has them, where there is no Pi."""

import base64
import io

from firmware.box.layout import Page
from firmware.box.loop import Loop
from firmware.drivers.hardware import Hardware
from firmware.parts import Press
from web.box import Button, Shown


class BoxOnPage:
    def __init__(self, loop: Loop, hardware: Hardware) -> None:
        self._loop, self._hardware = loop, hardware

    def tap(self, button: Button) -> None:
        self._hardware.buttons.tap(Press(button))
        self._loop.settle()

    def hold(self, button: Button, is_down: bool) -> None:
        pin = self._hardware.pins.factory().pin(self._hardware.buttons.wiring[Press(button)])
        if is_down:
            pin.drive_low()
        else:
            pin.drive_high()

    def next_screen(self, after: Shown | None, timeout: float) -> Shown | None:
        old = after.page if after and isinstance(after.page, Page) else None
        page = self._loop.next_page(old, timeout)
        if page is None or page == old:
            return None
        png = io.BytesIO()
        self._hardware.panel.flush()
        self._hardware.panel.device.image.copy().save(png, "PNG")
        return Shown(page, base64.b64encode(png.getvalue()).decode(), page.words())
