"""Things that happen in a tray on a game night, drawn frame by frame and played to a real Tray."""

import math
import random

import cv2
import numpy as np

from vision.colours import SideColour
from vision.drawn import BODIES, DrawnDie, Stage
from vision.reader import read_dice
from vision.sides import Side
from vision.tray import Tray

FELTS = [(62, 92, 40), (110, 62, 36), (46, 44, 44), (84, 132, 176), (150, 156, 160)]
SKINS = [(132, 160, 214), (70, 100, 150), (44, 62, 98)]
GRAIN = np.random.default_rng(0).normal(0, 2.5, (600, 700, 3)).astype(np.int8)


def battle(attack=3, defence=2, least=1):
    return [Side("Attacker", least, attack, "red"), Side("Defender", 1, defence, "white")]


class Night:
    """One tray under one noisy camera. `due` is what it should take, and `taken` what it did."""

    def __init__(self, seed, width=320, knows_colours=None, read=read_dice):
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
        self.seconds = self.stopped_at = 0.0
        self.due, self.taken, self.delays, self.frames = [], [], [], None
        self.wait(0.3)

    def _count(self, read, args):
        self.reads += 1
        return read(*args)

    def play(self, move):
        for _ in move:
            self._film(self.stage.draw())
        self.stopped_at = self.seconds

    def wait(self, seconds=0.35):
        picture = self.stage.draw()
        for _ in self.stage.steps(seconds):
            self._film(picture)

    def _film(self, picture):
        self.seconds += 1 / self.stage.rate
        if (gain := self.light(self.seconds)) is not None:
            gain = cv2.resize(np.float32(gain), picture.shape[1::-1])
            picture = cv2.multiply(picture, gain, dtype=cv2.CV_8U)
        top, left = self.chance.randrange(100), self.chance.randrange(50)
        grain = GRAIN[top : top + picture.shape[0], left : left + picture.shape[1]]
        frame = cv2.add(picture, grain, dtype=cv2.CV_8U)
        if self.frames is not None:
            self.frames.append(frame)
        if throw := self.tray.see(self.seconds, frame):
            self.delays.append(self.seconds - self.stopped_at)
            self.note(throw)

    def note(self, throw):
        self.taken.append(throw and [[die.face for die in side] for side in throw])

    def prompt(self, sides=None):
        self.tray.expect(sides or battle())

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
        super().__init__(f"took {night.taken}, not {night.due}; {night.tray.status.text!r}")


def tumbling(night):
    night.prompt()
    night.throw()


def a_die_spins_for_seconds(night):
    night.prompt()
    faces = [night.faces(3), night.faces(2)]
    is_blurred = night.chance.random() < 0.5

    def spin():
        for _ in night.stage.tumble(
            [("red", face) for face in faces[0]] + [("white", face) for face in faces[1]], 0.5
        ):
            night.stage.dice[which].angle = 700 * night.seconds
            night.stage.dice[which].is_blurred = is_blurred
            yield
        top = night.stage.dice[which]
        for _ in night.stage.steps(night.chance.uniform(1.5, 2.5)):
            top.angle += night.chance.uniform(20, 70)
            yield
        top.is_blurred = False
        yield

    which = night.chance.randrange(5)
    night.play(spin())
    night.check()
    night.wait()
    night.expect(faces)


def the_same_faces_twice(night):
    faces = night.any_throw()
    night.prompt()
    night.throw(faces)
    night.prompt()
    night.clear()
    night.throw(faces)


def a_hand_passes(night):
    night.leave_dice()
    stage = night.stage
    night.play(stage.reach((0.1 * stage.width, night.chance.uniform(0.1, 0.6) * stage.height), 0.2))
    night.play(stage.reach((0.5 * stage.width, 0.3 * stage.height), 0.2))
    if night.chance.random() < 0.5:
        night.wait(night.chance.choice([0.3, 1.2]))
    night.play(stage.reach((0.9 * stage.width, night.chance.uniform(0.1, 0.6) * stage.height), 0.2))
    night.play(stage.withdraw(0.2))
    night.finish()


def a_hand_grabs_the_dice_after_half_a_second(night):
    night.prompt()
    night.throw(wait=0.5)
    night.prompt()
    night.clear()
    night.finish()


def a_die_is_held(night):
    """It is held still in view, and then taken away or put down."""
    night.prompt()
    stage = night.stage
    spot = (night.chance.uniform(0.3, 0.7) * stage.width, 0.7 * stage.height)
    x, y = stage.hand = stage.outside(spot)
    die = DrawnDie("red", night.chance.randint(1, 6), x - 0.4 * stage.size, y - 2.95 * stage.size)
    stage.dice.append(die)
    night.play(stage.reach(spot, 0.3, [die]))
    night.wait(night.chance.choice([0.5, 1.3]))
    night.play(stage.withdraw(0.3, [die] if night.chance.random() < 0.6 else []))
    night.finish()


def slow_clearing(night):
    """One die at a time, and the fingers nudge one of those that remain."""
    night.leave_dice()
    stage = night.stage
    nudged = night.chance.choice(stage.dice)
    night.play(stage.reach((nudged.x, nudged.y + 2 * stage.size), 0.2))
    night.play(night.slide(nudged, night.chance.uniform(0.3, 1.2), 0.15))
    night.play(stage.withdraw(0.2))
    for die in night.chance.sample(stage.dice, len(stage.dice)):
        night.wait(0.25)
        assert not any(night.tray.status.dice), "part of a throw was taken"
        night.play(stage.pick_up([die], 0.35))
    night.finish()


def flicker(night):
    """Mains light beats against the shutter: the whole picture pulses, and bands roll down it."""
    rows, beat = np.linspace(0, 9, 40)[:, None, None] * np.ones(3), night.chance.uniform(10, 40)
    night.light = lambda at: 0.9 + 0.1 * math.sin(beat * at) + 0.05 * np.sin(rows + 0.6 * beat * at)
    night.leave_dice()
    night.wait(0.5)
    night.finish()


def a_lamp_is_switched_on(night):
    """It is warm, and stands to one side. It may come on while the dice are in the air."""
    lamp = np.array([[[0.85, 1.0, 1.1], [0.65, 0.75, 0.85]]])[:, :: night.chance.choice([1, -1])]
    on_at = night.seconds + night.chance.uniform(0.7, 2.4)
    night.light = lambda at: lamp if at > on_at else np.full((1, 2, 3), 0.55)
    night.leave_dice()
    night.wait(0.6)
    night.finish()


def sides_throw_in_turn(night):
    """With their own dice, or with the same ones when the defender needs three."""
    faces = night.any_throw()
    shares = night.chance.random() < 0.5
    night.prompt(battle(defence=3 if shares else 2))
    night.toss(red=faces[0])
    night.check()
    if shares:
        faces[1] = night.faces(3)
        night.clear()
    night.toss(**{"red" if shares else "white": faces[1]})
    night.expect(faces)


def a_settled_die_is_knocked(night):
    faces = night.any_throw()
    night.prompt()
    night.toss(red=faces[0])
    die = night.chance.choice(night.stage.dice)
    night.play(night.stage.tumble([("white", face) for face in faces[1]], 0.35))
    night.play(night.slide(die, night.chance.uniform(0.4, 1.6), face=die.face % 6 + 1))
    night.wait()
    night.expect(faces)


def too_many_dice(night):
    night.prompt(battle(attack=2, defence=2))
    faces = [night.faces(2), night.faces(2)]
    night.toss(red=night.faces(3), white=night.faces(2))
    night.check()
    assert "again" in night.tray.status.text
    night.clear()
    night.throw(faces)


def too_few_dice(night):
    """One of three bounces out of the tray, and is thrown again alone."""
    night.prompt(battle(least=3))
    faces = [night.faces(3), night.faces(2)]
    night.toss(red=faces[0][1:], white=faces[1][:1])
    night.check()
    assert "1 more" in night.tray.status.text
    night.toss(red=faces[0][:1])
    night.expect([faces[0], faces[1][:1]])


def a_cocked_die(night):
    """It leans at 45 degrees. The others are kept, and it alone is thrown again."""
    night.prompt()
    faces = [night.faces(3), night.faces(2)]
    night.toss(wait=0, red=[*faces[0][1:], night.chance.randint(1, 6)], white=faces[1])
    cocked = night.stage.dice[2]
    cocked.tilt = 45
    night.wait()
    night.check()
    assert "again" in night.tray.status.text
    night.clear([cocked])
    night.toss(red=faces[0][:1])
    night.expect(faces)


def dice_lie_there_after_an_undo(night):
    """They are not thrown again by lying there, but OK takes them."""
    night.prompt()
    night.throw()
    night.prompt()
    night.wait(0.6)
    night.check()
    night.note(night.tray.use_lying())
    night.expect(night.due[0])


SCENES = [
    tumbling,
    a_die_spins_for_seconds,
    the_same_faces_twice,
    a_hand_passes,
    a_hand_grabs_the_dice_after_half_a_second,
    a_die_is_held,
    slow_clearing,
    flicker,
    a_lamp_is_switched_on,
    sides_throw_in_turn,
    a_settled_die_is_knocked,
    too_many_dice,
    too_few_dice,
    a_cocked_die,
    dice_lie_there_after_an_undo,
]
