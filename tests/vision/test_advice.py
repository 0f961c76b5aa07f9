import random

import cv2
import numpy as np
import pytest

from vision.advice import Advice, advice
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
        (lambda frame: frame // 8, [Advice.DARK]),
        (lambda frame: np.minimum(frame, 31) * 8 + 7, [Advice.BRIGHT]),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 6), [Advice.BLURRED]),
    ],
    ids=["good", "a little soft", "a little dim", "dark", "burnt out", "out of focus"],
)
def test_advice_names_what_is_wrong_and_nothing_else(spoil, words, has_dice):
    frame, dice = tray()
    assert advice(spoil(frame), dice if has_dice else []) == words


def test_dice_under_thirty_pixels_are_too_small():
    assert advice(*tray(260)) == [Advice.SMALL]
    assert advice(*tray(320)) == []


@pytest.mark.parametrize("shape", [(2, 2, 3), (1, 900, 3), (900, 5, 3)])
def test_a_sliver_of_a_picture_gets_no_advice(shape):
    assert advice(np.full(shape, 128, np.uint8), []) == []
