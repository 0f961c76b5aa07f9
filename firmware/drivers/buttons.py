"""Four buttons, each wired between a pin and ground."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from gpiozero import DigitalInputDevice, InputDevice

from companion.kit.language import say, say_as
from firmware.drivers.gestures import BOUNCE, HELD, MENU_AFTER, Switch
from firmware.drivers.pins import Pins
from firmware.parts import Part, PartFault, Press
from firmware.settings import ButtonSettings

RETRY = 5.0
LOOK_EVERY = 0.015
"""How often real pins are read. Asked to report edges, lgpio would wake every 0.5 ms."""
HUNG_AFTER = 10.0
GLITCH = 0.002
"""A change that is gone after this long was noise on the wire."""
LABELS = {Press.PREVIOUS: "Previous", Press.NEXT: "Next", Press.OK: "OK", Press.BACK: "Back"}
FINGERS = {
    **{press: (press,) for press in LABELS},
    **{held: (press,) for press, held in HELD.items()},
    Press.END_TURN: (Press.PREVIOUS, Press.NEXT),
}
"""The buttons that make each press."""

log = logging.getLogger(__name__)


def button_name(button: Press) -> str:
    return {
        Press.PREVIOUS: say_as("button", "Previous"),
        Press.NEXT: say_as("button", "Next"),
        Press.OK: say_as("button", "OK"),
        Press.BACK: say_as("button", "Back"),
    }[button]


class Buttons(Part):
    """Hands each press to `deliver`, usually a queue's `put`, from a thread of its own.

    That thread reads real pins itself, and mock pins queue their edges for it. Holds are timed
    here too, as one exception would end gpiozero's hold thread for good.
    """

    def __init__(
        self,
        settings: ButtonSettings,
        pins: Pins,
        deliver: Callable[[Press], None],
        on_fault: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(on_fault)
        self.wiring: dict[Press, int] = {press: getattr(settings, press.value) for press in LABELS}
        self._pins = pins
        self._deliver = deliver
        self._inputs: dict[Press, Any] = {}
        self._switches: dict[Press, Switch] = {}
        self._edges: queue.SimpleQueue[tuple[Press, bool, float] | None] = queue.SimpleQueue()
        self._finger = threading.Lock()
        self._due = math.inf
        """When its thread should next come round."""
        self._connect()
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        self._thread.start()

    def tap(self, press: Press) -> None:
        """Press a button from a page: through its mock pin, or past a real one."""
        if self._pins.real:
            self._pass_on(press)
            return
        pins = [self._inputs[button].pin for button in FINGERS[press]]
        with self._finger:
            for pin in pins:
                pin.drive_low()
            time.sleep(MENU_AFTER + 0.1 if press in HELD.values() else BOUNCE * 1.1)
            for pin in pins:
                pin.drive_high()
                pin.clear_states()
            time.sleep(BOUNCE * 1.1)

    def is_healthy(self) -> bool:
        """Whether its thread still runs. Pins that cannot be had are a fault, and not this."""
        return self._thread.is_alive() and time.monotonic() < self._due + HUNG_AFTER

    def close(self) -> None:
        self._edges.put(None)
        self._thread.join(timeout=1)
        self._release()

    def _connect(self) -> None:
        try:
            for press in LABELS:
                self._claim(press)
        except PartFault as fault:
            self._release()
            self._report(str(fault))
        else:
            self._report_stuck()

    def _claim(self, press: Press) -> None:
        number = self.wiring[press]
        try:
            kind = InputDevice if self._pins.real else DigitalInputDevice
            device = kind(number, pull_up=True, pin_factory=self._pins.factory())
            self._inputs[press] = device
            if not self._pins.real:
                device.when_activated = lambda: self._edges.put((press, True, time.monotonic()))
                device.when_deactivated = lambda: self._edges.put((press, False, time.monotonic()))
            down = bool(device.is_active)
        except PartFault:
            raise
        except Exception as error:  # lgpio's errors share no narrower class with gpiozero's
            raise PartFault(
                say(
                    "The {button} button cannot have GPIO {pin} ({error}). "
                    "Stop the program that has it, or change {setting}.",
                    button=button_name(press),
                    pin=number,
                    error=error,
                    setting=f"buttons.{press.value}",
                )
            ) from error
        self._switches[press] = Switch(press, closed=down, down=down, stuck=down)

    def _release(self) -> None:
        while self._inputs:
            self._inputs.popitem()[1].close()
        self._switches = {}

    def _run(self) -> None:
        while True:
            patience = self._patience()
            self._due = math.inf if patience is None else time.monotonic() + patience
            try:
                edge = self._edges.get(timeout=patience)
            except queue.Empty:
                self._look()
                continue
            if edge is None:
                return
            self._due = time.monotonic()
            self._flip(*edge)

    def _patience(self) -> float | None:
        if not self._switches:
            return RETRY
        if self._pins.real:
            return LOOK_EVERY
        due = min(switch.due() for switch in self._switches.values())
        return None if due == math.inf else max(0.0, due - time.monotonic())

    def _look(self) -> None:
        if not self._switches:
            self._connect()
            return
        if self._pins.real:
            try:
                self._read_pins()
            except Exception as error:  # lgpio's errors share no narrower class with gpiozero's
                self._report(
                    say("The buttons cannot be read ({error}). Restart the box.", error=error)
                )
                return
        self._advance(time.monotonic())

    def _read_pins(self) -> None:
        for press, device in self._inputs.items():
            if (closed := device.is_active) != self._switches[press].closed:
                time.sleep(GLITCH)
                if device.is_active == closed:
                    self._flip(press, closed, time.monotonic())

    def _flip(self, press: Press, closed: bool, when: float) -> None:
        self._advance(when)
        self._switches[press].closed = closed
        self._advance(when)

    def _advance(self, now: float) -> None:
        for switch in self._switches.values():
            was_down = switch.down
            press = switch.advance(now)
            if switch.down and not was_down:
                # A button that has stuck must not drown the one that a person is pressing.
                for other in self._switches.values():
                    if other is not switch:
                        other.stop_repeating()
                    if switch.is_together_with(other):
                        press = Press.END_TURN
                        switch.stop_repeating()
            if press:
                self._pass_on(press)
        self._report_stuck()

    def _pass_on(self, press: Press) -> None:
        try:
            self._deliver(press)
        except Exception:
            log.exception("A press of %s was lost.", press.value)

    def _report_stuck(self) -> None:
        faults = [
            say(
                "The {button} button is stuck down. Free it, or check its wire to GPIO {pin}.",
                button=button_name(press),
                pin=self.wiring[press],
            )
            for press, switch in self._switches.items()
            if switch.stuck
        ]
        self._report(" ".join(faults) or None)
