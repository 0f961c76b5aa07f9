"""Four buttons, each wired between a pin and ground."""

import contextlib
import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from gpiozero import DigitalInputDevice

from firmware.drivers.gestures import BOUNCE, MENU_AFTER, Switch
from firmware.drivers.pins import Pins
from firmware.parts import Part, PartFault, Press
from firmware.settings import ButtonSettings

RETRY = 5.0
LABELS = {Press.PREVIOUS: "Previous", Press.NEXT: "Next", Press.OK: "OK", Press.BACK: "Back"}

log = logging.getLogger(__name__)


class Buttons(Part):
    """Hands each press to `deliver`, usually a queue's `put`, from a thread of its own.

    All pins share one callback thread, which one exception would end for good. So callbacks only
    queue the edge, and holds are timed here and not on gpiozero's equally frail hold threads.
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
        self._connect()
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        self._thread.start()

    def tap(self, press: Press) -> None:
        """Press a button from a page: through its mock pin, or past a real one."""
        if self._pins.real:
            self._pass_on(press)
            return
        pin = self._inputs[Press.OK if press is Press.MENU else press].pin
        with self._finger:
            pin.drive_low()
            time.sleep(MENU_AFTER + 0.1 if press is Press.MENU else BOUNCE * 1.25)
            pin.drive_high()
            time.sleep(BOUNCE * 1.25)
            pin.clear_states()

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
            device = self._inputs[press] = DigitalInputDevice(
                number, pull_up=True, bounce_time=BOUNCE, pin_factory=self._pins.factory()
            )
            device.when_activated = lambda: self._edges.put((press, True, time.monotonic()))
            device.when_deactivated = lambda: self._edges.put((press, False, time.monotonic()))
            down = bool(device.is_active)
        except PartFault:
            raise
        except Exception as error:  # lgpio's errors share no narrower class with gpiozero's
            raise PartFault(
                f"The {LABELS[press]} button cannot have GPIO {number} ({error}). "
                f"Stop the program that has it, or change buttons.{press.value}."
            ) from error
        self._switches[press] = Switch(press, closed=down, down=down, stuck=down)

    def _release(self) -> None:
        while self._inputs:
            self._inputs.popitem()[1].close()
        self._switches = {}

    def _run(self) -> None:
        while True:
            with contextlib.suppress(queue.Empty):
                edge = self._edges.get(timeout=self._patience())
                if edge is None:
                    return
                press, closed, when = edge
                if press in self._switches:
                    self._advance(when)
                    self._switches[press].closed = closed
                    self._advance(when)
                continue
            if self._switches:
                self._advance(time.monotonic())
            else:
                self._connect()

    def _patience(self) -> float | None:
        if not self._switches:
            return RETRY
        due = min(switch.due() for switch in self._switches.values())
        return None if due == math.inf else max(0.0, due - time.monotonic())

    def _advance(self, now: float) -> None:
        for switch in self._switches.values():
            was_down = switch.down
            if press := switch.advance(now):
                self._pass_on(press)
            if switch.down and not was_down:
                # A button that has stuck must not drown the one that a person is pressing.
                for other in self._switches.values():
                    if other is not switch:
                        other.stop_repeating()
        self._report_stuck()

    def _pass_on(self, press: Press) -> None:
        try:
            self._deliver(press)
        except Exception:
            log.exception("A press of %s was lost.", press.value)

    def _report_stuck(self) -> None:
        faults = [
            f"The {LABELS[press]} button is stuck down. "
            f"Free it, or check its wire to GPIO {self.wiring[press]}."
            for press, switch in self._switches.items()
            if switch.stuck
        ]
        self._report(" ".join(faults) or None)
