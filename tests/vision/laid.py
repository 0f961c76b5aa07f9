"""Still pictures of dice on a cloth, drawn with none of the code that trains the reader."""

import cv2
import numpy as np

WHITE, BLACK, RED = (235, 235, 235), (25, 25, 25), (35, 35, 190)
GREEN, BLUE, GREY, CLOTH = (60, 150, 30), (170, 60, 20), (120, 120, 120), (120, 150, 170)

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PATTERNS = {
    0: [],
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}


def cloth(width=640, height=480, colour=CLOTH):
    nap = np.random.default_rng(0).normal(0, 3, (height, width, 1))
    return (nap + colour).clip(0, 255).astype(np.uint8)


def lay(picture, face, x, y, size=50, angle=20, body=WHITE, paint=BLACK, pip=0.095):
    """Draws a die that shows `face`: a number, or the places of its pips."""

    def fill(points, colour, drop=0):
        at = np.asarray(points) * size * np.exp(1j * np.radians(angle)) + complex(
            x + drop, y + drop
        )
        outline = np.round(np.column_stack([at.real, at.imag]) * 16).astype(np.int32)
        cv2.fillPoly(picture, [outline], colour, cv2.LINE_AA, 4)

    circle = np.exp(2j * np.pi * (np.arange(32) + 0.5) / 32)
    square = 0.41 * (np.sign(circle.real) + 1j * np.sign(circle.imag)) + 0.08 * circle
    fill(square, (60, 70, 80), size / 20)
    fill(square, body)
    for across, down in PATTERNS[face] if isinstance(face, int) else face:
        fill(circle * pip + 0.26 * complex(across, down), paint)
    return picture


def battle():
    """Red 6, 4 and 1 against white 5 and 2, from left to right."""
    picture = cloth()
    for face, x, y in (6, 90, 100), (4, 200, 330), (1, 300, 150):
        lay(picture, face, x, y, angle=x, body=RED, paint=WHITE)
    for face, x, y in (5, 420, 380), (2, 540, 200):
        lay(picture, face, x, y, angle=x)
    return picture


def faces(reading):
    return [die.face for die in reading.dice]
