"""The service's budget, as a real process with the unit's environment, on a fake Pi.

The real picamera2, gpiozero and luma run over the tests' fakes, whose own cost is counted too.
"""

import contextlib
import os
import random
import re
import signal
import socket
import statistics
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

from tests.appliance.running import GONE, OnFakePi, Phone, Running
from tests.service import ROOT
from tests.targets import show

STEPS = 10_000
PHONES = 4
IDLE_SECONDS = 10
PREVIOUS, NEXT, OK, BACK = 5, 6, 17, 27


def report(what, figure, unit, target):
    show(what, f"{figure:.1f} {unit}", f"{target} {unit}", figure <= target)


def unit_environment(folder):
    """An installed copy is compiled ahead of time, so this one keeps its bytecode too."""
    unit = (ROOT / "systemd" / "shambler.service").read_text()
    settings = dict(re.findall(r"^Environment=(\w+)=(.*)$", unit, re.MULTILINE))
    return settings | {
        "SHAMBLER_POWER_OFF": str(folder / "power-off"),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
    }


def cpu_seconds(box):
    fields = Path(f"/proc/{box.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(box, field):
    status = Path(f"/proc/{box.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6


def drain(stream):
    with contextlib.suppress(*GONE):
        for _ in stream:
            pass


def play_on(phone, rng, until):
    view = phone.start("zombie-risk", tracking="full")
    while not until(view):
        view = phone.play(view, rng)


def soak(box, phone, rng):
    view = phone.start("zombie-risk", tracking="full")
    for step in range(STEPS):
        view = phone.play(view, rng)
        if step % 50 == 0 and view["prompt"]:  # too many dice for any roll, to keep the reader busy
            box.lay([("white", rng.randint(1, 6))] * (step // 50 % 2 * 5))
    report(f"Resident after {STEPS:,} steps, camera on", megabytes(box, "VmRSS"), "MB", 150)
    report("Resident at its peak", megabytes(box, "VmHWM"), "MB", 150)
    box.lay([])


def idle(box, what):
    time.sleep(2)
    used, started = cpu_seconds(box), time.monotonic()
    time.sleep(IDLE_SECONDS)
    report(what, 100 * (cpu_seconds(box) - used) / (time.monotonic() - started), "%", 5)


def presses(box, what, pins):
    time.sleep(0.5)
    taken = [1000 * seconds for pin in pins if (seconds := box.pi("time_press", pin))]
    assert len(taken) >= len(pins) / 2, "most presses should change the picture"
    report(f"{what} drawn, median of {len(taken)}", statistics.median(taken), "ms", 30)
    report(f"{what} drawn, slowest", max(taken), "ms", 30)


def saved_presses(box, phone):
    before = phone.start("toy")
    pins = [OK, BACK] * 9
    presses(box, "OK or Back, saved and", pins)
    assert phone.table()["revision"] == before["revision"] + len(pins), "each should be a step"


def seconds_to_serve(folder, environment):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    started = time.monotonic()
    with Running(folder, "--port", port, "--camera", "drawn", env=environment) as box:
        while box.process.poll() is None:
            with contextlib.suppress(ConnectionRefusedError), contextlib.closing(Phone(port)):
                return time.monotonic() - started
            time.sleep(0.01)
    raise SystemExit(box.said)


def main(folder):
    rng, environment = random.Random(1), unit_environment(folder)
    on_a_pi = partial(
        OnFakePi, folder, "--camera", "picamera", set_up="fit_camera", env=environment
    )
    with on_a_pi() as compiling:
        compiling.phone()
    with on_a_pi() as box:
        phone = box.phone()
        box.lay([])
        for _ in range(PHONES):
            threading.Thread(target=drain, args=[box.phone().watch(len)], daemon=True).start()
        soak(box, phone, rng)
        assert phone.table()["faults"] == {}

        play_on(phone, rng, lambda view: view["phase"] == "reinforce")
        idle(box, f"Idle, of one core, with {PHONES} phones watching")
        presses(box, "Previous or Next", [NEXT, NEXT, PREVIOUS] * 6)
        play_on(phone, rng, lambda view: view["prompt"]["kind"] == "roll")
        idle(box, "Idle while the camera waits for a throw")
        saved_presses(box, phone)

        box.pi("drop_ribbon")
        time.sleep(0.3)
        started = time.monotonic()
        assert box.ended(signal.SIGTERM) == 0, box.said
        report("SIGTERM to exit, with phones and a hung camera", time.monotonic() - started, "s", 3)

    starts = [seconds_to_serve(folder, environment) for _ in range(5)]
    report("Start to first answer, on those games, median of 5", statistics.median(starts), "s", 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
