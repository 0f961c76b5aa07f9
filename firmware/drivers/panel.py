"""The 128x64 OLED. Nothing that it does, or fails to do, holds up the caller."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Any

from luma.core import error as luma_error
from luma.core.device import dummy
from luma.core.interface.serial import i2c, noop
from luma.oled.device import sh1106, ssd1306
from PIL import Image

from companion.kit.language import say
from firmware.parts import Part
from firmware.settings import PanelSettings

SIZE = (128, 64)
CHECK_EVERY = 2.0
"""A panel that loses power for a moment fails no transfer, and comes back dark with its set-up and
its picture gone. So both are sent again this often, even while nothing changes."""

_FAULTS = (OSError, luma_error.Error)
_NO_OPERATION, _DISPLAY_OFF = 0xE3, 0xAE


class _Bus(i2c):  # type: ignore[misc]
    """It notes the commands that luma sends before its first picture: the panel's set-up."""

    def __init__(self, settings: PanelSettings) -> None:
        super().__init__(port=settings.bus, address=settings.address)
        self._set_up: list[tuple[int, ...]] = []
        self._is_set_up = False

    def command(self, *codes: int) -> None:
        super().command(*codes)
        if not self._is_set_up:
            self._set_up.append(codes[1:] if codes[0] == _DISPLAY_OFF else codes)

    def data(self, pixels: list[int]) -> None:
        self._is_set_up = True
        super().data(pixels)

    def set_up_again(self) -> None:
        """Without turning the panel off or clearing it, which would flicker."""
        for codes in self._set_up:
            super().command(*codes)


class Panel(Part):
    """Draws the newest picture from its own thread: on the bus if `real`, or else in memory."""

    def __init__(
        self, settings: PanelSettings, real: bool, on_fault: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(on_fault)
        self._on_pi = real
        self.picture = Image.new("1", SIZE)
        """The newest picture, whether or not the glass can show it."""
        self._settings = self._in_use = settings
        self.device: Any = self._device()
        self._bus: Any = None
        self._drawn: Image.Image | None = None
        self._used_at = self._drawn_at = time.monotonic()
        self._asked, self._done = 1, 0
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    @property
    def real(self) -> bool:
        return self._on_pi and self._settings.controller != "none"

    @property
    def resting(self) -> bool:
        """Dark, because still text burns in. A panel in memory never rests."""
        return self.real and time.monotonic() - self._used_at >= self._settings.rest_minutes * 60

    def show(self, picture: Image.Image) -> None:
        """Returns at once. A picture that differs from the last one wakes the panel."""
        if (picture.mode, picture.size) != ("1", SIZE):
            raise ValueError(f"The panel takes mode 1 at {SIZE}: {picture.mode} {picture.size}")
        with self._changed:
            if picture.tobytes() != self.picture.tobytes():
                self.picture = picture.copy()
                self.wake()

    def wake(self) -> bool:
        """True if the glass was dark, when the press that woke it should do nothing more."""
        with self._changed:
            was_dark = self.resting and not self.fault
            self._used_at = time.monotonic()
            self._asked += 1
            self._changed.notify_all()
        return was_dark

    def reconfigure(self, settings: PanelSettings) -> None:
        with self._changed:
            self._settings = settings
            self.wake()

    def flush(self, timeout: float = 2.0) -> bool:
        """Wait for the newest picture to be sent. True if it arrived."""
        with self._changed:
            asked = self._asked
            return self._changed.wait_for(lambda: self._done >= asked, timeout) and not self.fault

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(timeout=0.5)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closing or self._asked > self._done, CHECK_EVERY
                )
                if self._closing:
                    break
                picture, asked, settings = self.picture, self._asked, self._settings
            if settings != self._in_use:
                self._darken()
                self._in_use = settings
                self.device = self._device()
            self._refresh(picture)
            with self._changed:
                self._done = asked
                self._changed.notify_all()
        self._darken()

    def _device(self) -> Any:
        """luma keeps each device that it sets up until exit, so one is set up over and over."""
        kinds = {"ssd1306": ssd1306, "sh1106": sh1106} if self._on_pi else {}
        kind = kinds.get(self._in_use.controller, dummy)
        return kind.__new__(kind)

    def _darken(self) -> None:
        if self._bus is not None:
            with contextlib.suppress(*_FAULTS):
                self.device.hide()
        self._disconnect()

    def _refresh(self, picture: Image.Image) -> None:
        try:
            self._send(picture)
        except _FAULTS:
            # One garbled frame is common on jumper wires, and not worth a word to the players.
            self._disconnect()
            try:
                self._send(picture)
            except _FAULTS as error:
                self._report(self._explain(error))
                self._disconnect()
                return
        self._report(None)

    def _send(self, picture: Image.Image) -> None:
        if self._bus is None:
            self._connect()
        is_due = time.monotonic() - self._drawn_at >= CHECK_EVERY and not self.resting
        if picture is not self._drawn or (is_due and isinstance(self._bus, _Bus)):
            if isinstance(self._bus, _Bus):
                self._bus.set_up_again()
            self._drawn_at = time.monotonic()
            self.device.display(picture)
            self._drawn = picture
        if self.resting:
            self.device.hide()
        else:
            self.device.show()

    def _connect(self) -> None:
        if isinstance(self.device, dummy):
            self._bus = noop()
            self.device.__init__(*SIZE, mode="1")
            return
        self._bus = _Bus(self._in_use)
        # Each set-up adds an exit hook, so none is tried until something answers.
        self._bus.command(_NO_OPERATION)
        self.device.__init__(self._bus, rotate=2 if self._in_use.upside_down else 0)

    def _disconnect(self) -> None:
        if self._bus is not None:
            with contextlib.suppress(OSError):
                self._bus.cleanup()
        self._bus = self._drawn = None

    def _explain(self, error: Exception) -> str:
        if isinstance(error, luma_error.DevicePermissionError):
            return say("The OLED's bus may not be opened. Add this user to the i2c group.")
        if self._bus is None:
            command = "sudo raspi-config nonint do_i2c 0"
            bus = self._settings.bus
            return say(
                "The OLED's bus, I2C {bus}, is off. Run: {command}", bus=bus, command=command
            )
        return say(
            "The OLED does not answer at {address}. Check its four wires, and its address.",
            address=f"0x{self._settings.address:02X}",
        )
