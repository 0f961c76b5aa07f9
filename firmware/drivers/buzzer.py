"""The optional buzzer, which tells players looking at the board what the tray made of a throw."""

import enum
import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from gpiozero import DigitalOutputDevice, TonalBuzzer

from companion.kit.language import say
from firmware.drivers.pins import Pins
from firmware.parts import Part, PartFault
from firmware.settings import BuzzerSettings


class Sound(enum.Enum):
    """Notes as hertz and seconds. An active buzzer has one pitch, so the rhythms differ too."""

    TAKEN = ((880, 0.07),)
    DOUBT = ((330, 0.12), (262, 0.2))
    TURN = ((523, 0.05), (784, 0.05))


GAP = 0.06


class Buzzer(Part):
    def __init__(
        self, settings: BuzzerSettings, pins: Pins, on_fault: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__(on_fault)
        self._settings = settings
        self._pins = pins
        self._device: Any = None
        self._sounds: queue.SimpleQueue[Sound | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="buzzer", daemon=True)
        if settings.kind != "none":
            self._attempt(())
            self._thread.start()

    def play(self, sound: Sound = Sound.TAKEN) -> None:
        """Returns at once. Does nothing if no buzzer is fitted, or a sound is already waiting."""
        if self._thread.is_alive() and self._sounds.empty():
            self._sounds.put(sound)

    def close(self) -> None:
        if self._thread.is_alive():
            self._sounds.put(None)
            self._thread.join(timeout=1)
        if self._device is not None:
            self._device.close()

    def _run(self) -> None:
        while sound := self._sounds.get():
            self._attempt(sound.value)

    def _attempt(self, notes: tuple[tuple[int, float], ...]) -> None:
        pin = self._settings.pin
        try:
            if self._device is None:
                kind = TonalBuzzer if self._settings.kind == "passive" else DigitalOutputDevice
                self._device = kind(pin, pin_factory=self._pins.factory())
            for hertz, seconds in notes:
                self._sound(hertz, seconds)
        except PartFault as fault:
            self._report(str(fault))
        except Exception as error:  # lgpio's errors share no narrower class with gpiozero's
            self._report(
                say(
                    "The buzzer cannot have GPIO {pin} ({error}). "
                    "Stop the program that has it, or change buzzer.pin.",
                    pin=pin,
                    error=error,
                )
            )
        else:
            self._report(None)

    def _sound(self, hertz: int, seconds: float) -> None:
        passive = self._settings.kind == "passive"
        if passive:
            self._device.play(float(hertz))
        else:
            self._device.on()
        time.sleep(seconds)
        if passive:
            self._device.stop()
            # lgpio stops a tone at whichever level it had reached.
            self._device.pwm_device.pin.state = 0
        else:
            self._device.off()
        time.sleep(GAP)
