"""Real dice, shadows and tables for the tray: a photo's dice are painted out and rolled back in."""

import random

import cv2
import numpy as np

from tests.photos import PHOTOS
from vision.drawn import Stage
from vision.photos import load_photo
from vision.reader import read_dice
from vision.sides import Side
from vision.tray import Tray
from vision.watching.motion import discs


def without_dice(photo, dice):
    """Their shadows go too."""
    small = cv2.resize(photo, (160, 120), interpolation=cv2.INTER_AREA)
    gone = discs(photo.shape, [(die.x, die.y, 1.9 * die.size) for die in dice])
    filled = cv2.inpaint(small, cv2.resize(gone, (160, 120)), 3, cv2.INPAINT_TELEA)
    return np.where(gone[..., None], cv2.resize(filled, photo.shape[1::-1]), photo)


def rolling(photo, empty, dice):
    for left in (1, 0.7, 0.45, 0.25, 0.1):
        frame = empty.copy()
        for die in dice:
            turn = cv2.getRotationMatrix2D((die.x, die.y), 400 * left, 1)
            turn[1, 2] += left * (len(photo) - die.y + die.size)
            spot = discs(photo.shape, [(die.x, die.y, 0.7 * die.size)])
            moved, where = (cv2.warpAffine(p, turn, photo.shape[1::-1]) for p in (photo, spot))
            cv2.copyTo(moved, where, frame)
        yield frame


def hand_passing(photo, die_size):
    stage = Stage(random.Random(0), 40)
    stage.size = die_size
    for across in (0.1, 0.3, 0.5, 0.7, 0.9):
        frame = photo.copy()
        stage.draw_hand(frame, across * photo.shape[1], 0.3 * len(photo))
        yield frame


def rolled_in(label):
    """Whether the throw was taken, asked about or wrong. None if the photo does not suit."""
    photo = load_photo(PHOTOS / label["file"])
    reading = read_dice(photo)
    dice = reading.dice
    if not dice or not reading.sure or sorted(die.face for die in dice) != label["faces"]:
        return None
    if max(die.size for die in dice) > min(photo.shape[:2]) / 4:
        return None  # There is no tray around them to roll in.
    empty = without_dice(photo, dice)
    tray, clock = Tray(), iter(np.arange(0, 99, 1 / 15))

    def throws(*frames):
        tray.expect([Side("Ann", 1, 9, "red")])
        seen = [tray.see(next(clock), frame) for frame in frames]
        return [sorted(die.face for die in throw[0]) for throw in seen if throw]

    taken = throws(*[empty] * 5, *rolling(photo, empty, dice), *[photo] * 18)
    phantoms = throws(*hand_passing(photo, dice[0].size), *[photo] * 5)
    if phantoms and taken:
        return "phantom"
    if phantoms or taken not in ([], [label["faces"]]):
        return "wrong"
    return "taken" if taken else "asked"
