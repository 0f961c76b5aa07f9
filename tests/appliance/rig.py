"""Runs the `shambler` command on a fake Pi, whose parts another process can press and break."""

import contextlib
import importlib
import sys
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from companion.registry import GAMES
from firmware import cli, network
from tests.firmware.fakes.interfaces import Interfaces
from tests.firmware.fakes.pi import FakePi
from tests.toy_game import TOY

FOR_GOOD = SimpleNamespace(setattr=setattr, setitem=dict.__setitem__)
WAITS = {
    "drivers.camera": "RETRY",
    "drivers.panel": "CHECK_EVERY",
    "box.loop": "LOOK_SECONDS",
    "service": "ROUND_SECONDS",
}


class Rig:
    def __init__(self, folder):
        self._pi = FakePi(folder, FOR_GOOD)
        self._scene = np.full((9, 16, 3), 80, np.uint8)
        self._camera = None
        self._interfaces = Interfaces(FOR_GOOD)
        self.move_to("192.0.2.7")
        # It listens on loopback alone, and shows its address as if it listened everywhere.
        network.EVERYWHERE += ("127.0.0.1",)
        GAMES[TOY.id] = TOY

    def serve(self, line):
        with line, contextlib.suppress(EOFError):
            while True:
                name, *arguments = line.recv()
                line.send(getattr(self, name)(*arguments))

    def hurry(self):
        for module, constant in WAITS.items():
            owner = importlib.import_module(f"firmware.{module}")
            assert hasattr(owner, constant)
            setattr(owner, constant, 0.1)

    def move_to(self, address):
        self._interfaces.set("wlan0", address)

    def jump_clock(self, seconds):
        before = time.time
        time.time = lambda: before() + seconds

    def tap(self, pin):
        self._pi.gpio.tap(pin)

    def hold(self, pin, closed):
        self._pi.gpio.ground(pin, closed)

    def time_press(self, pin):
        """Seconds from the deciding edge at the contact to the frame's last byte on the bus."""
        oled, gpio = self._pi.oled, self._pi.gpio
        before = oled.frames_at[-1]
        edge = time.monotonic()
        gpio.ground(pin)
        time.sleep(0.15)
        is_on_release = oled.frames_at[-1] == before
        edge = time.monotonic() if is_on_release else edge
        gpio.ground(pin, closed=False)
        time.sleep(0.15)
        return min((at - edge for at in oled.frames_at if at > edge), default=None)

    def glass(self):
        return self._pi.oled.glass()

    def garble(self, transfers):
        self._pi.oled.garble = transfers

    def fit_camera(self):
        self._camera = self._pi.fit_camera("imx708", frame_seconds=1 / 15)
        self.show(self._scene)

    def drop_ribbon(self):
        self._camera.cabled = False

    def plug_webcam(self, number):
        self._camera = self._pi.usb.plug("Acme", number, frame_seconds=1 / 30)
        self.show(self._scene)

    def unplug_webcam(self):
        self._pi.usb.unplug("Acme")

    def show(self, scene):
        self._scene = scene
        if self._camera:
            self._camera.scene = scene


if __name__ == "__main__":
    descriptor, folder, set_up, *arguments = sys.argv[1:]
    rig = Rig(Path(folder))
    getattr(rig, set_up)()
    threading.Thread(target=rig.serve, args=[Connection(int(descriptor))], daemon=True).start()
    cli.main(arguments)
