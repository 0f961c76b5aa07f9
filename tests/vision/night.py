"""A drawn tray under a noisy camera, played frame by frame to a real Tray."""

import math
import random

import cv2
import numpy as np

from vision.drawn import BODIES, DrawnDie, Stage
from vision.likeness import SideColour
from vision.reader import read_dice
from vision.sides import Side
from vision.tray import Tray

FELTS = [(62, 92, 40), (110, 62, 36), (46, 44, 44), (84, 132, 176), (150, 156, 160)]
SKINS = [(132, 160, 214), (70, 100, 150), (44, 62, 98)]
GRAIN = np.random.default_rng(0).normal(0, 2.5, (600, 700, 3)).astype(np.int8)


def battle(attack=3, defence=2, least=1):
    return [Side("Attacker", least, attack, "red"), Side("Defender", 1, defence, "white")]


def film(path, frames, rate):
    codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
    writer = cv2.VideoWriter(str(path), codec, rate, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()


class Night:
    """One tray under one noisy camera. `due` is what it should take, and `taken` what it did."""

    def __init__(self, seed, width=320, knows_colours=None, read=read_dice, is_filmed=False):
        self.chance = chance = random.Random(seed)
        self.stage = Stage(
            chance, width, chance.choice([15, 20]), chance.choice(FELTS), chance.choice(SKINS)
        )
        self.reads = 0
        self.tray = Tray(read=lambda *args: self._count(read, args))
        if chance.random() < 0.5 if knows_colours is None else knows_colours:
            for colour, dice in (("red", 3), ("white", 2)):
                self.tray.memory.colours.of[colour] = SideColour(colour, BODIES[colour][::-1], dice)
        self.light = lambda seconds: None
        self.shift = None
        self.sway = lambda seconds: None
        """Where a hand-held camera points: across and down in pixels, and degrees of turn."""
        self.exposure = self.quality = None
        self.dropped = 0.0
        self.seconds = self.stopped_at = 0.0
        self.due, self.taken, self.delays, self.frames = [], [], [], [] if is_filmed else None
        self.wait(0.3)

    def _count(self, read, args):
        self.reads += 1
        return read(*args)

    def play(self, move):
        for _ in move:
            self.show(self.stage.draw())
        self.stopped_at = self.seconds

    def wait(self, seconds=0.35):
        picture = self.stage.draw()
        for _ in self.stage.steps(seconds):
            self.show(picture)

    def show(self, picture):
        self.seconds += 1 / self.stage.rate
        if self.dropped and self.chance.random() < self.dropped:
            return
        if pose := self.sway(self.seconds) or (self.shift and (*self.shift, 0)):
            moved = cv2.getRotationMatrix2D((picture.shape[1] / 2, len(picture) / 2), pose[2], 1)
            moved[:, 2] += pose[:2]
            picture = cv2.warpAffine(
                picture, moved, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
            )
        if (gain := self.light(self.seconds)) is not None:
            gain = cv2.resize(np.float32(gain), picture.shape[1::-1])
            picture = cv2.multiply(picture, gain, dtype=cv2.CV_8U)
        if self.exposure:
            picture = self.exposure(picture)
        top, left = self.chance.randrange(100), self.chance.randrange(50)
        grain = GRAIN[top : top + picture.shape[0], left : left + picture.shape[1]]
        frame = cv2.add(picture, grain, dtype=cv2.CV_8U)
        if self.quality:
            packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1]
            frame = cv2.imdecode(packed, cv2.IMREAD_COLOR)
        if self.frames is not None:
            self.frames.append(frame)
        if throw := self.tray.see(self.seconds, frame):
            self.delays.append(self.seconds - self.stopped_at)
            self.note(throw)

    def note(self, throw):
        self.taken.append(throw and [[die.face for die in side] for side in throw])

    @property
    def why(self):
        """Why the tray has taken no throw, if it says."""
        return (reason := self.tray.status.reason) and reason.why

    def prompt(self, sides=None):
        self.tray.expect(battle() if sides is None else sides)

    def faces(self, count):
        return sorted((self.chance.randint(1, 6) for _ in range(count)), reverse=True)

    def any_throw(self):
        return [self.faces(self.chance.randint(1, 3)), self.faces(self.chance.randint(1, 2))]

    def toss(self, wait=0.35, **faces):
        dice = [(colour, face) for colour in faces for face in faces[colour]]
        self.play(self.stage.tumble(dice, self.chance.uniform(0.35, 0.7)))
        if wait:
            self.wait(wait)

    def throw(self, faces=None, wait=0.35):
        """A whole good throw, which the tray must take then and there."""
        faces = faces or self.any_throw()
        self.toss(wait, red=faces[0], white=faces[1])
        self.expect(faces)

    def expect(self, faces):
        self.due.append(faces)
        self.check()

    def check(self):
        if self.taken != self.due:
            raise WrongVerdict(self)

    def clear(self, dice=None):
        self.play(self.stage.pick_up(list(dice or self.stage.dice), self.chance.uniform(0.4, 0.7)))
        if self.chance.random() < 0.5:
            self.wait(0.25)

    def leave_dice(self):
        """Dice from the last battle lie there when the prompt appears."""
        for colour, faces in zip(("red", "white"), self.any_throw(), strict=True):
            for face in faces:
                spot = self.stage.free_spot()
                self.stage.dice.append(DrawnDie(colour, face, *spot, self.chance.uniform(0, 90)))
        if self.frames:
            self.frames.clear()  # A film of this starts with them lying there.
        self.wait(0.3)
        self.prompt()

    def finish(self):
        """Nothing has been taken that should not, and the next real throw still is."""
        self.wait()
        self.check()
        assert not any(self.tray.status.dice), "part of a throw was taken"
        if self.stage.dice:
            self.clear()
        self.throw()

    def slide(self, die, widths, seconds=0.2, face=None):
        """The die rolls a little way, to where there is room."""
        stage = self.stage
        others = [(other.x, other.y) for other in stage.dice if other is not die]
        ends = [
            (die.x + widths * stage.size * math.cos(a), die.y + widths * stage.size * math.sin(a))
            for a in (self.chance.uniform(0, 7) for _ in range(30))
        ]

        def room(end):
            walls = (end[0], end[1], stage.width - end[0], stage.height - end[1])
            return min(1.5 * min(walls), *(math.dist(end, o) for o in others), 2 * stage.size)

        (x, y), start = max(ends, key=room), (die.x, die.y, die.angle)
        for done in stage.steps(seconds):
            die.x, die.y = start[0] + (x - start[0]) * done, start[1] + (y - start[1]) * done
            die.angle, die.face = start[2] + 40 * done, face or die.face
            yield


class WrongVerdict(AssertionError):
    def __init__(self, night):
        self.is_phantom = night.taken != night.due[: len(night.taken)]
        super().__init__(f"took {night.taken}, not {night.due}; {night.tray.status.reason}")
