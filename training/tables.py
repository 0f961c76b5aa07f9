"""Drawn tables: wood, cloth and trays, with clutter that looks like pips or dice."""

import colorsys
import string

import cv2
import numpy as np

SIDE = 256
ROWS, COLUMNS = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def between(rng, low, high):
    """A number that is as likely to fall in each octave."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def hsv(hue, saturation, value):
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng):
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.5 else rng.random()
    return hsv(rng.random(), saturation, rng.uniform(0.04, 1))


def noise(rng, grain, stretch=1.0):
    shape = (int(SIDE / grain / stretch) + 2, int(SIDE / grain) + 2)
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def spun(rng, picture):
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.uniform(0, 360), 1.1)
    return cv2.warpAffine(picture, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)


def pattern(rng):
    """A texture of about unit strength."""
    kind = rng.integers(7)
    if kind == 0:  # Wood.
        rings = np.sin(COLUMNS / between(rng, 1, 12) + noise(rng, 40, 3) * rng.uniform(0.5, 5))
        return spun(rng, rings * rng.random() + noise(rng, between(rng, 1, 5), 15))
    if kind == 1:  # Woven cloth.
        pitch, sag = between(rng, 0.6, 5), noise(rng, 20) * rng.random()
        warp, weft = np.sin(COLUMNS / pitch + sag), np.sin(ROWS / pitch / rng.uniform(0.6, 1.6))
        weave = warp * weft * 2 if rng.random() < 0.6 else warp + weft
        return spun(rng, weave + noise(rng, 2) * rng.random())
    if kind == 2:  # Leather, or anything that glints.
        glints = noise(rng, between(rng, 1.5, 8), rng.uniform(1, 3))
        return spun(rng, np.maximum(glints - rng.uniform(0, 1.5), 0) * 3)
    if kind == 3:  # Print.
        return np.clip(noise(rng, between(rng, 4, 40)) * 5 + rng.uniform(-6, 6), -1, 1)
    return sum(noise(rng, between(rng, 1, top)) for top in (4, 10, 60)) * 0.6


def surface(rng):
    base = any_colour(rng)
    if rng.random() < 0.2:
        base = hsv(rng.uniform(0.04, 0.13), rng.uniform(0.1, 0.7), rng.uniform(0.3, 0.95))
    elif rng.random() < 0.15:
        base = hsv(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.7, 1))
    strength = between(rng, 0.004, 0.03) if rng.random() < 0.35 else between(rng, 0.025, 0.22)
    tint = strength * (0.7 + 0.5 * any_colour(rng))
    mix = np.stack([tint, base], axis=1) * 255
    return np.clip(cv2.transform(pattern(rng)[..., None], mix), 0, 255).astype(np.uint8)


def ink(rng):
    return (any_colour(rng) * 255).tolist()


def disc(table, centre, radius, colour, thickness=-1):
    at = (int(centre[0] * 8), int(centre[1] * 8))
    cv2.circle(table, at, int(radius * 8), colour, thickness, cv2.LINE_AA, 3)


def block(table, centre, size, angle, colour):
    corners = cv2.boxPoints((tuple(map(float, centre)), size, angle))
    cv2.fillConvexPoly(table, (corners * 8).astype(np.int32), colour, cv2.LINE_AA, 3)


def round_tray(rng, table, centre, radius):
    if rng.random() < 0.6:
        inside = np.hypot(COLUMNS - centre[0], ROWS - centre[1]) < radius
        cv2.copyTo(surface(rng), inside.view(np.uint8), table)
    tone = any_colour(rng)
    for _ in range(rng.integers(1, 5)):
        width = int(radius * between(rng, 0.02, 0.25)) + 1
        disc(table, centre, radius + width / 2, (tone * rng.uniform(90, 300)).tolist(), width)
        radius += width * rng.uniform(0.8, 2)


def clutter(rng, table):
    """Draws one thing that is no die, and returns where and how wide a die would be there."""
    at, size, colour = rng.uniform(0, SIDE, 2), between(rng, 14, 90), ink(rng)
    kind, angle = rng.integers(13), rng.uniform(0, 180)
    if kind == 0:  # A rivet or a hole, perhaps in a strip.
        if rng.random() < 0.6:
            strip = (size * rng.uniform(0.7, 1.6), 600)
            block(table, at + rng.normal(0, size / 10, 2), strip, angle, ink(rng))
        disc(table, at, size * rng.uniform(0.08, 0.3), colour)
    elif kind == 1:  # A coin, a washer or a button.
        disc(table, at, size / 2, colour)
        disc(table, at + rng.normal(0, size / 15, 2), size * rng.uniform(0.04, 0.4), ink(rng))
    elif kind == 2:  # Crumbs.
        for _ in range(rng.integers(1, 12)):
            disc(table, at + rng.normal(0, size * 0.7, 2), size * between(rng, 0.02, 0.13), colour)
    elif kind == 3:  # A cable or a finger.
        bends = at + np.cumsum(rng.normal(0, 9, (14, 2)).cumsum(axis=0), axis=0)
        width = int(between(rng, 1, 40))
        cv2.polylines(table, [bends.astype(np.int32)], False, colour, width, cv2.LINE_AA)
    elif kind in (4, 5):  # Writing, or a key with a letter on it.
        letters = list(string.ascii_letters + string.digits + "#%&@")
        words = "".join(rng.choice(letters, 1 if kind == 4 else rng.integers(2, 12)))
        if kind == 4:
            block(table, at, (size, size * rng.uniform(0.8, 1.6)), angle * (angle < 90), ink(rng))
        start, font = (at + np.array([-size, size]) / 5).astype(int).tolist(), int(rng.integers(8))
        cv2.putText(table, words, start, font, size / 50, colour, int(size / 25) + 1, cv2.LINE_AA)
    elif kind == 6:  # Polka dots, or a grille.
        pitch, radius = size * rng.uniform(0.2, 0.6), rng.uniform(0.12, 0.35)
        step = pitch * np.exp(1j * angle)
        for i, j in np.ndindex(rng.integers(1, 9), rng.integers(6, 12)):
            offset = step * complex(i - 1, j - 4)
            disc(table, (at[0] + offset.real, at[1] + offset.imag), pitch * radius, colour)
    elif kind == 7:  # A tray's corner, perhaps with a screw in it.
        block(table, at, (size * rng.uniform(2, 6), size * rng.uniform(2, 6)), angle, colour)
        disc(table, at + rng.normal(0, size, 2), size / 8, ink(rng))
    elif kind == 8:  # A jumble.
        for _ in range(rng.integers(3, 14)):
            shape = (size * between(rng, 0.08, 1), size * between(rng, 0.08, 1))
            block(table, at + rng.normal(0, size / 2, 2), shape, rng.uniform(0, 180), ink(rng))
    elif kind == 9:  # A knot in wood, or a stain.
        axes = (int(size * rng.uniform(0.1, 0.5)), int(size * rng.uniform(0.1, 0.3)))
        stained = cv2.ellipse(
            table.copy(), at.astype(int).tolist(), axes, angle, 0, 360, colour, -1
        )
        cv2.addWeighted(table, 0.5, stained, 0.5, 0, table)
    elif kind in (10, 11):  # A label with writing on it.
        tag, wide = np.zeros((SIDE, SIDE), np.uint8), size * rng.uniform(0.9, 3)
        words = "".join(rng.choice(list(string.ascii_uppercase + string.digits * 3), 9))
        start, thick = (int(128 - wide * 0.4), int(128 + size / 5)), int(size / rng.uniform(8, 25))
        cv2.putText(tag, words[: int(wide / size * 2)], start, 0, size / 50, 255, thick + 1)
        turn = cv2.getRotationMatrix2D((128, 128), -angle, 1)
        turn[:, 2] += at - 128
        block(table, at, (wide, size * rng.uniform(0.6, 1.1)), angle, ink(rng))
        table[cv2.warpAffine(tag, turn, (SIDE, SIDE)) > 127] = colour
    else:  # A small tray far away, with something in it.
        round_tray(rng, table, at, size / 2)
        block(table, at + rng.normal(0, size / 10, 2), (size / 4, size / 4), angle, colour)
    return (*at, size)


def draw_table(rng, table):
    """Draws on a bare table, and returns the places on it that might be taken for dice."""
    if rng.random() < 0.3:  # A wall, or the edge of a mat.
        at, angle = rng.uniform(0, SIDE, 2), rng.uniform(0, 2 * np.pi)
        beyond = (COLUMNS - at[0]) * np.cos(angle) + (ROWS - at[1]) * np.sin(angle) > 0
        cv2.copyTo(surface(rng), beyond.view(np.uint8), table)
        block(table, at, (between(rng, 1, 30), 800), np.degrees(angle), ink(rng))
    return [clutter(rng, table) for _ in range(rng.choice([0, 0, 1, 2, 3, 5, 9]))]
