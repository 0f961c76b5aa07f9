import random

import cv2
import numpy as np
import pytest

from vision.advice import BLURRED, BRIGHT, DARK, SMALL, advice
from vision.dice import Die
from vision.drawn import DrawnDie, Stage


def tray(width=640):
    stage = Stage(random.Random(0), width)
    stage.dice = [
        DrawnDie("red", 5, width / 3, width / 3, 20),
        DrawnDie("white", 2, 0.7 * width, width / 2),
    ]
    seen = [
        Die(d.face, d.colour, d.x, d.y, stage.size, d.angle, (0, 0, 0), True) for d in stage.dice
    ]
    return stage.draw(), seen


@pytest.mark.parametrize("has_dice", [True, False], ids=["dice were read", "none was read"])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda frame: frame, []),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 1.5), []),
        (lambda frame: frame // 2, []),
        (lambda frame: frame // 8, [DARK]),
        (lambda frame: np.minimum(frame, 31) * 8 + 7, [BRIGHT]),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 6), [BLURRED]),
    ],
    ids=["good", "a little soft", "a little dim", "dark", "burnt out", "out of focus"],
)
def test_advice_names_what_is_wrong_and_nothing_else(spoil, words, has_dice):
    frame, dice = tray()
    assert advice(spoil(frame), dice if has_dice else []) == words


def test_dice_under_thirty_pixels_are_too_small():
    assert advice(*tray(260)) == [SMALL]
    assert advice(*tray(320)) == []
