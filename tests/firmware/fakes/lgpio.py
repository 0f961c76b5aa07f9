"""A stand-in for the lgpio module, under the real gpiozero.

Like the real one it debounces, calls back on one thread, and loses that thread to any exception.
"""

import collections
import threading
import time
from types import SimpleNamespace

PULL_UP, OUTPUT = 32, 2


class Lgpio:
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = PULL_UP, 64, 128

    class error(Exception):  # noqa: N801
        pass

    def __init__(self, labels):
        self.labels = labels
        self.barred = False
        self.busy = set()
        self.open_chips = []
        self.outputs = []
        """Each write as (line, level), and each change of PWM as (line, hertz, duty)."""
        self.reported_at = 0.0
        self._modes = collections.defaultdict(int)
        self._grounded = {}
        self._reported = set()
        self._steady_for = collections.defaultdict(float)
        self._alerts = {}
        self._stirred = threading.Event()
        self._ended = False
        self.thread = threading.Thread(target=self._alert, daemon=True)
        self.thread.start()

    def ground(self, line, closed=True):
        """Close or open the switch between a line and ground."""
        self._grounded[line] = (closed, time.monotonic())
        self._stirred.set()

    def tap(self, line):
        for closed in (True, False):
            self.ground(line, closed)
            deadline = time.monotonic() + 5
            while (line in self._reported) != closed and time.monotonic() < deadline:
                time.sleep(0.005)

    def end(self):
        self._ended = True
        self._stirred.set()

    def _alert(self):
        while self._stirred.wait() and not self._ended:
            self._stirred.clear()
            for line, (closed, since) in list(self._grounded.items()):
                if closed == (line in self._reported):
                    continue
                if time.monotonic() - since < self._steady_for[line]:
                    time.sleep(0.001)
                    self._stirred.set()
                    continue
                self._reported ^= {line}
                self.reported_at = time.monotonic()
                if alert := self._alerts.get(line):
                    alert(0, line, int(not closed), time.monotonic_ns())

    def gpiochip_open(self, chip):
        if self.barred or chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, line, flags=0):
        if line in self.busy:
            raise self.error("GPIO busy")
        self._modes[line] = flags

    def gpio_claim_output(self, handle, line):
        self.gpio_claim_input(handle, line, OUTPUT)

    def gpio_claim_alert(self, handle, line, edges, flags):
        self.gpio_claim_input(handle, line, flags)

    def gpio_free(self, handle, line):
        self._modes[line] = 0

    def gpio_get_mode(self, handle, line):
        return self._modes[line]

    def gpio_read(self, handle, line):
        """A line reads high only if it is pulled up, as the buttons have no resistors."""
        closed, _ = self._grounded.get(line, (False, 0))
        return int(self._modes[line] & PULL_UP and not closed)

    def gpio_write(self, handle, line, level):
        self.outputs.append((line, int(level)))

    def tx_pwm(self, handle, line, hertz, duty):
        self.outputs.append((line, hertz, duty))

    def gpio_set_debounce_micros(self, handle, line, micros):
        self._steady_for[line] = micros / 1e6

    def callback(self, handle, line, edges, function):
        self._alerts[line] = function
        return SimpleNamespace(cancel=lambda: self._alerts.pop(line, None))
