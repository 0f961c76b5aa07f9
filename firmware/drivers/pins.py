"""The header's pins: lgpio's on a Pi, and gpiozero's mock ones anywhere else."""

import contextlib
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.kit.language import say
from firmware.parts import PartFault

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class Pins:
    """The one pin factory that the buttons and the buzzer share."""

    def __init__(self, real: bool) -> None:
        self.real = real
        self._factory: Any = None
        self._lock = threading.Lock()

    def factory(self) -> Any:
        """Raises PartFault while the pins cannot be had; the next call tries again."""
        with self._lock:
            if self._factory is None:
                self._factory = _header() if self.real else MockFactory(pin_class=MockPWMPin)
            return self._factory

    def close(self) -> None:
        with self._lock:
            if self._factory is not None:
                self._factory.close()
                self._factory = None


def _header() -> Any:
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=_header_chip(lgpio))


def _import_lgpio() -> ModuleType:
    try:
        with _writable_folder():
            import lgpio
    except ImportError:
        raise PartFault(say("lgpio is missing. Run: sudo apt install python3-lgpio")) from None
    except OSError as error:
        raise PartFault(
            say("lgpio cannot make its pipe ({error}). Free some disk space.", error=error)
        ) from None
    module: ModuleType = lgpio
    if not hasattr(module, "gpiochip_open"):
        raise PartFault(say("pip's lgpio is empty. Uninstall it, and use apt's python3-lgpio."))
    return module


@contextlib.contextmanager
def _writable_folder() -> Iterator[None]:
    """Importing lgpio makes a pipe in the working directory, which may be read-only."""
    if "lgpio" in sys.modules:
        yield
        return
    in_memory = os.environ.get("RUNTIME_DIRECTORY")
    with tempfile.TemporaryDirectory(dir=in_memory) as folder, contextlib.chdir(folder):
        yield


def _header_chip(lgpio: ModuleType) -> int:
    """The chip's number differs between models and kernels. Its label does not."""
    refused = False
    for device in sorted(DEVICES.glob("gpiochip[0-9]*")):
        number = int(device.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[3] in HEADER_LABELS:
                return number
        finally:
            lgpio.gpiochip_close(handle)
    if refused:
        raise PartFault(say("The pins may not be opened. Add this user to the gpio group."))
    raise PartFault(say("No GPIO chip has a Raspberry Pi's label. Update Raspberry Pi OS."))
