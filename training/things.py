"""What else lies on a game table: pawns, counters, printed boards and desk clutter.

Each function draws on the table, and returns where and how wide a die might be imagined.
"""

import string

import cv2
import numpy as np

from training.tables import COLUMNS, ROWS, SIDE, any_colour, between, block, disc, hsv, noise


def plastic(rng):
    """Game pieces are mostly vivid, white, black or wooden."""
    kind = rng.random()
    if kind < 0.55:
        return 255 * hsv(rng.random(), rng.uniform(0.55, 1), rng.uniform(0.35, 1))
    if kind < 0.7:
        return 255 * hsv(rng.uniform(0.06, 0.13), rng.uniform(0, 0.55), rng.uniform(0.65, 1))
    return 255 * any_colour(rng)


def heading(rng):
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def lay(table, colour, share):
    table[:] = table + share[..., None] * (colour - table.astype(np.float32))


def shadow(rng, table, start, end, radius):
    mask = np.zeros((SIDE, SIDE), np.uint8)
    cv2.line(mask, start.astype(int).tolist(), end.astype(int).tolist(), 255, int(2 * radius) + 1)
    mask = cv2.blur(mask, (int(radius * between(rng, 0.1, 0.9)) + 1,) * 2)
    shade = 1 - mask * np.float32(rng.uniform(0.15, 0.7) / 255)
    cv2.multiply(table, cv2.merge([shade] * 3), table, dtype=cv2.CV_8U)


def dome(table, at, radius, colour, lamp, gloss, steepness=1.0):
    """A ball, or with less `steepness` a lens, lit from the side that `lamp` points to."""
    low, high = (np.clip(at + way * (radius + 2), 0, SIDE).astype(int) for way in (-1, 1))
    window = np.s_[low[1] : high[1], low[0] : high[0]]
    x, y = (COLUMNS[window] - at[0]) / radius, (ROWS[window] - at[1]) / radius
    away = np.hypot(x, y)
    up = np.sqrt(np.maximum(0, 1 - (away * steepness) ** 2))
    light = np.clip(0.35 + 0.6 * up + 0.45 * steepness * (x * lamp[0] + y * lamp[1]), 0.15, 1.1)
    strength, spread = gloss
    glint = np.clip(2 - np.hypot(x - lamp[0] / 2, y - lamp[1] / 2) / spread, 0, 1) * strength
    body = light[..., None] * colour
    body = np.clip(body + glint[..., None] * (255 - body), 0, 255)
    lay(table[window], body, np.clip((1 - away) * radius + 0.5, 0, 1))


def pawn(rng, table, at, size, colour, lamp):
    """A round head on a cone, seen from above or from a little to one side."""
    tip = at + heading(rng) * size * 1.3 * rng.random() ** 2
    head, gloss = size * rng.uniform(0.22, 0.4), (rng.random() ** 0.5, between(rng, 0.06, 0.25))
    shadow(rng, table, at, at - lamp * size * rng.uniform(0.1, 1.6), size * 0.42)
    for done in np.linspace(0, 0.8, 12):
        radius = size / 2 * (1 - 0.75 * done)
        dome(table, at + (tip - at) * done, radius, colour * (1 - 0.2 * done), lamp, (0, 1), 0.7)
    disc(table, tip - lamp * head * 0.3, head * 1.08, (colour * rng.uniform(0.3, 0.8)).tolist())
    dome(table, tip, head, colour, lamp, gloss)


def counter(rng, table, at, size, colour, lamp):
    """A draughtsman, a chip, a coin, a glass bead, a bottle's cap or a cog."""
    radius, kind = size / 2, rng.integers(7)
    other = (plastic(rng) if rng.random() < 0.5 else colour * between(rng, 0.35, 1.5)).tolist()
    shadow(rng, table, at, at - lamp * size * rng.uniform(0.03, 0.3), radius)
    disc(table, at + rng.normal(0, size / 18, 2), radius, (colour * rng.uniform(0.4, 0.9)).tolist())
    if kind == 0:
        dome(table, at, radius, colour, lamp, (rng.random() ** 0.5, between(rng, 0.05, 0.2)))
        return
    dome(table, at, radius, colour, lamp, (0, 1), rng.uniform(0.05, 0.6))
    if kind in (1, 2):  # Teeth, or the marks on a chip's edge.
        teeth, length = rng.choice([6, 8, 16, 24, 36]), size * rng.uniform(0.08, 0.2)
        reach = radius * rng.uniform(0.7, 1)
        for angle in np.linspace(0, 2 * np.pi, teeth, endpoint=False) + rng.random():
            tooth = at + reach * np.array([np.cos(angle), np.sin(angle)])
            block(table, tooth, (length, size * 1.3 / teeth), np.degrees(angle), other)
    if kind == 3:
        mark = rng.choice(list(string.digits + string.ascii_uppercase + "+*"))
        start = (at + np.array([-size, size]) / 5).astype(int).tolist()
        cv2.putText(table, mark, start, 0, size / 50, other, int(size / 14) + 1, cv2.LINE_AA)
    for _ in range(rng.integers(0, 4)):
        ring = radius * rng.uniform(0.3, 0.92)
        disc(table, at + lamp * size / 50, ring, other, int(size * between(rng, 0.02, 0.09)) + 1)
    if kind in (2, 4) or rng.random() < 0.15:  # A hub, a hole or a dimple.
        hub = radius * rng.uniform(0.15, 0.55)
        disc(table, at, hub * 1.3, other)
        dome(table, at, hub, plastic(rng) * rng.random(), -lamp, (rng.random() / 2, 0.2), 0.8)


def figure(rng, table, at, size, colour, lamp):
    """A moulded soldier, or any other lumpy thing with glints on it."""
    shadow(rng, table, at, at - lamp * size * rng.uniform(0.2, 1), size * 0.35)
    gloss = (rng.random(), between(rng, 0.1, 0.3))
    for _ in range(rng.integers(3, 9)):
        lump = at + rng.normal(0, size / 5, 2)
        dome(table, lump, size * between(rng, 0.1, 0.36), colour, lamp, gloss)


PIECES = (pawn, pawn, counter, counter, counter, figure)


def pieces(rng, table):
    """A few pieces of one make, apart or in a huddle."""
    draw, size, lamp = rng.choice(PIECES), between(rng, 22, 80), heading(rng) * rng.random() ** 0.5
    middle, spread, decoys = rng.uniform(30, SIDE - 30, 2), between(rng, 0.6, 2) * size, []
    for _ in range(rng.integers(1, 6)):
        at = middle + rng.normal(0, spread, 2)
        if all(np.hypot(*(at - other[:2])) > size for other in decoys):
            draw(rng, table, at, size, plastic(rng), lamp)
            decoys.append((*at, size * between(rng, 0.85, 1.3)))
    return decoys


def board(rng, table):
    """Printed tracks of circles or squares, with pieces standing on some of them."""
    pitch, angle = between(rng, 16, 75), rng.uniform(0, np.pi)
    start, step = complex(*rng.uniform(30, SIDE - 30, 2)), pitch * np.exp(1j * angle)
    line, paper = plastic(rng) * rng.random() ** 2, plastic(rng)
    fills = [rng.uniform(200, 255) * np.ones(3), plastic(rng), plastic(rng)]
    has_squares, radius = rng.random() < 0.4, pitch * rng.uniform(0.28, 0.47)
    thickness = int(pitch * between(rng, 0.015, 0.08)) + 1
    columns, rows = (2, 2) if rng.random() < 0.12 else (rng.integers(1, 5), rng.integers(3, 9))
    if rng.random() < 0.7:
        margin = between(rng, 0.2, 8)
        sheet = (pitch * (columns + margin), pitch * (rows + margin))
        block(table, (start.real, start.imag), sheet, np.degrees(angle), paper.tolist())
    spots = [
        start + step * complex(i - (columns - 1) / 2, j - (rows - 1) / 2)
        for i, j in np.ndindex(columns, rows)
    ]
    spots = [np.array([spot.real, spot.imag]) for spot in spots]
    for at in spots:
        fill = fills[rng.choice([0, 0, 0, 1, 1, 2])].tolist()
        if has_squares:
            block(table, at, (pitch + thickness,) * 2, np.degrees(angle), line.tolist())
            block(table, at, (pitch - thickness,) * 2, np.degrees(angle), fill)
            fill = fills[rng.integers(3)].tolist()
        if not has_squares or rng.random() < 0.3:
            disc(table, at, radius, fill)
            disc(table, at, radius, line.tolist(), thickness)
    draw, lamp = rng.choice(PIECES), heading(rng) * rng.random()
    spots = [at for at in rng.permutation(spots) if 0 < at.min() < at.max() < SIDE]
    taken = spots[: rng.integers(0, 5)]
    for at in taken:
        place = at + rng.normal(0, pitch / 14, 2)
        draw(rng, table, place, pitch * rng.uniform(0.5, 0.9), plastic(rng), lamp)
    decoys = [(*at, pitch * between(rng, 0.8, 1.4)) for at in spots[: len(taken) + 1]]
    return [*decoys, (start.real, start.imag, pitch * between(rng, 2, 3))]


def pen(rng, table):
    """A pen, a tool or a cable's plug: lengths of tube, with a streak of light along them."""
    at, way, width = rng.uniform(0, SIDE, 2), heading(rng), between(rng, 10, 50)
    angle, across = np.degrees(np.arctan2(way[1], way[0])), np.array([-way[1], way[0]])
    shine, decoys = rng.uniform(-0.3, 0.3), []
    for _ in range(rng.integers(2, 7)):
        length, colour = width * between(rng, 0.3, 4), plastic(rng)
        at = at + way * length / 2
        for share, light in ((1, 0.45), (0.8, 0.75), (0.5, 1), (0.1, rng.uniform(1, 3))):
            middle = at + across * width * shine * (1 - share)
            block(table, middle, (length, width * share), angle, (colour * light).tolist())
        if rng.random() < 0.3:
            disc(table, at, width * rng.uniform(0.1, 0.3), plastic(rng).tolist())
        decoys.append((*at, width * 1.2))
        at, width = at + way * length / 2, width * between(rng, 0.75, 1.25)
    return decoys[:2]


def key(rng, table):
    """A head with a hole in it, a blade, and perhaps the ring."""
    at, size, way = rng.uniform(0, SIDE, 2), between(rng, 30, 90), heading(rng)
    angle, metal = np.degrees(np.arctan2(way[1], way[0])), rng.uniform(70, 230) * np.ones(3)
    block(table, at + way * size, (size * 1.5, size / 3), angle, metal.tolist())
    block(table, at + way * size, (size * 1.4, size / 14), angle, (metal / 2).tolist())
    shadow(rng, table, at, at + heading(rng) * size / 10, size / 2)
    colour = metal if rng.random() < 0.5 else plastic(rng)
    dome(table, at, size / 2, colour, heading(rng), (0, 1), 0.4)
    hole = at - way * size * rng.uniform(0.15, 0.32)
    disc(table, hole, size * rng.uniform(0.07, 0.14), (plastic(rng) * rng.random()).tolist())
    if rng.random() < 0.6:
        ring = hole + heading(rng) * size * 0.55
        disc(table, ring, size * 0.55, (metal * 0.5).tolist(), int(size / 14) + 1)
        disc(table, ring, size * 0.55, (metal * 1.3).tolist(), int(size / 40) + 1)
    return [(*at, size)]


def stitching(rng, table):
    """Seams of dots that cross, and the folds between them."""
    folds = np.clip(1 + noise(rng, between(rng, 10, 40), 2) * rng.uniform(0.03, 0.2), 0, 2)
    cv2.multiply(table, cv2.merge([folds] * 3), table, dtype=cv2.CV_8U)
    at, pitch = rng.uniform(0, SIDE, 2), between(rng, 4, 16)
    thread = (np.mean(table[::16, ::16], axis=(0, 1)) * between(rng, 0.3, 1.8)).tolist()
    for _ in range(rng.integers(1, 4)):
        way = heading(rng)
        for along in np.arange(-SIDE / 2, SIDE / 2, pitch):
            disc(table, at + way * along, pitch * 0.25, thread)
    return [(*at, pitch * 4)]


def set_out(rng, table):
    """Draws some of these things, or none."""
    kinds = (pieces, pieces, pieces, pieces, board, board, pen, key, stitching)
    return [
        decoy for _ in range(rng.choice([0, 0, 1, 1, 2])) for decoy in rng.choice(kinds)(rng, table)
    ]
