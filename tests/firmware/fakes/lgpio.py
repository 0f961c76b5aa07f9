"""A stand-in for the lgpio module, under the real gpiozero.

Like the real one, it wakes every 0.5 ms once it is asked to report a line's edges, and it leaves a
line high when a tone stops.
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
        self.levels = {}
        self.wakes = 0
        self.reads = collections.Counter()
        self.spikes = set()
        """Lines that read low once, as they might beside a motor."""
        self._modes = collections.defaultdict(int)
        self._grounded = set()
        self._alerts = {}
        self._ended = threading.Event()

    def ground(self, line, closed=True):
        """Close or open the switch between a line and ground."""
        (self._grounded.add if closed else self._grounded.discard)(line)

    def tap(self, line):
        """However busy this machine is, each half lasts for a few reads, as a finger's would."""
        for closed in (True, False):
            self.ground(line, closed)
            self.await_reads(line, 6)

    def await_reads(self, line, count):
        enough, deadline = self.reads[line] + count, time.monotonic() + 5
        while self.reads[line] < enough and time.monotonic() < deadline:
            time.sleep(0.005)

    def end(self):
        self._ended.set()

    def _poll(self, line):
        level = self.gpio_read(0, line)
        while not self._ended.wait(0.0005):
            self.wakes += 1
            if (line in self._grounded) == level and line in self._alerts:
                level = 1 - level
                self._alerts[line](0, line, level, time.monotonic_ns())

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
        threading.Thread(target=self._poll, args=[line], daemon=True).start()

    def gpio_free(self, handle, line):
        self._modes[line] = 0

    def gpio_get_mode(self, handle, line):
        return self._modes[line]

    def gpio_read(self, handle, line):
        """A line reads high only if it is pulled up, as the buttons have no resistors."""
        if line in self.busy:
            raise self.error("GPIO busy")
        closed = line in self._grounded or line in self.spikes
        self.spikes.discard(line)
        self.reads[line] += 1
        return int(self._modes[line] & PULL_UP and not closed)

    def gpio_write(self, handle, line, level):
        self.levels[line] = int(level)
        self.outputs.append((line, int(level)))

    def tx_pwm(self, handle, line, hertz, duty):
        self.levels[line] = 1
        self.outputs.append((line, hertz, duty))

    def gpio_set_debounce_micros(self, handle, line, micros):
        pass

    def callback(self, handle, line, edges, function):
        self._alerts[line] = function
        return SimpleNamespace(cancel=lambda: self._alerts.pop(line, None))
