"""A CameraLink on the toy game, with a camera that shows whatever a test plays to it."""

import contextlib
import queue
import random
import time

from firmware.camera.link import CameraLink
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from vision.drawn import Stage


def until(check, seconds=20):
    give_up = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return found


def to_roll(table):
    """Answer with defaults until the dice are wanted, in a new game if there is none."""
    view = table.view if table.view.prompt else table.start("toy", ["Ann"], {"goal": 999}, seed=1)
    while not hasattr(view.prompt, "dice"):
        view = table.answer(view.revision, getattr(view.prompt, "default", None))
    return view


def tray_of(table):
    return table.view.status.get("tray", {})


def thrown(table):
    throw = next((entry.throw for entry in table.view.recent[::-1] if entry.given.dice), None)
    return throw and [hand.faces for hand in throw.hands]


class StagedCamera:
    """Time stands still between the frames that a test plays, so a slow machine changes nothing."""

    name = "staged"

    def __init__(self):
        self.stage = Stage(random.Random(1), 400, 15)
        self.fault = None
        self.is_read = lambda: True
        self._frames = queue.Queue()
        self._seen = 0.0, self.stage.draw()

    def read(self):
        if self.fault:
            raise PartFault(self.fault)
        with contextlib.suppress(queue.Empty):
            self._seen = self._seen[0] + 1 / self.stage.rate, self._frames.get(timeout=0.01)
        return self._seen

    def return_later(self):
        self._seen, self.fault = (self._seen[0] + 5, self.stage.draw()), None

    def close(self):
        pass

    def play(self, move=()):
        for _ in move:
            self._frames.put(self.stage.draw())
        for _ in range(6):
            self._frames.put(self.stage.draw())
        until(self._frames.empty)
        until(self.is_read)

    def toss(self, **faces):
        self.play(self.stage.tumble([(c, face) for c in faces for face in faces[c]], 0.3))

    def clear(self):
        self.play(self.stage.pick_up(list(self.stage.dice), 0.3))


def started(table, folder, monkeypatch):
    """The body of a fixture: it gives a function that starts links, and closes them after."""
    for pause in ("IDLE_PAUSE", "SHORT_PAUSE", "CALM_PAUSE", "PHOTO_PAUSE"):
        monkeypatch.setattr(f"firmware.camera.sources.{pause}", 0.01)
    links = []

    def start(source, **settings):
        """`source` is a value of --camera, or a camera."""
        on_pi = isinstance(source, StagedCamera)
        if on_pi:
            monkeypatch.setattr("firmware.camera.sources.LiveCamera", lambda settings: source)
        settings = CameraSettings(source="auto" if on_pi else str(source), **settings)
        links.append(CameraLink(table, folder, settings, on_pi))
        links[-1].start()
        if on_pi:
            backlog = links[-1]._parts.feed._backlog
            source.is_read = lambda: not len(backlog)
        return links[-1]

    yield start
    for link in links:
        link.close()
