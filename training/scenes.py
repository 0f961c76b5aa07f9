"""Draws the training pictures: dice on a table, through a cheap camera."""

import cv2
import numpy as np

from training.backdrops import collage
from training.raytrace import DIE, LAMP, render
from training.symbols import logo, numerals
from training.tables import SIDE, any_colour, between, draw_table, hsv, noise, round_tray, surface
from training.things import set_out
from vision.reading.judge import SYMBOL

GAMMA = 2.2
LINEAR = ((np.arange(256) / 255) ** GAMMA).astype(np.float32)


def rotation(axis, angle):
    return cv2.Rodrigues(np.array(axis, float) * angle)[0]


def body_and_pip_colours(rng):
    white = hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.3) ** 1.3, rng.uniform(0.78, 1))
    black = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.03, 0.24))
    vivid = hsv(rng.random(), rng.uniform(0.55, 1), rng.uniform(0.25, 0.95))
    kind = rng.random()
    if kind < 0.3:
        return white, black if rng.random() < 0.8 else vivid * 0.8
    if kind < 0.55:
        return vivid, white * rng.uniform(0.75, 1)
    if kind < 0.68:
        return black, white * rng.uniform(0.55, 1)
    if kind < 0.78:
        grey = hsv(rng.random(), rng.random() ** 2, rng.uniform(0.1, 0.5))
        return grey, hsv(rng.random(), rng.uniform(0.7, 1), rng.uniform(0.5, 0.9))
    while True:
        body, pip = any_colour(rng), black if rng.random() < 0.3 else any_colour(rng)
        if np.abs(body - pip).max() > 0.28:
            return body, pip


def make_die(rng):
    """One make of die, not yet thrown."""
    die = np.zeros((), DIE)
    body, pip = body_and_pip_colours(rng)
    die["edge"], die["bevel"] = 1, between(rng, 0.02, 0.17)
    die["ball"] = rng.uniform(0.66, 0.8) if rng.random() < 0.5 else 0.9
    radius = rng.uniform(0.055, 0.125)
    far = rng.uniform(max(0.17, radius * 1.7), min(0.31, die["ball"] * 0.47 - radius * 0.75))
    long, wide = max(far * rng.uniform(1, 1.15), radius * 2.05), far * rng.uniform(0.6, 1.05)
    wide = max(wide, radius * 1.25)
    for face in range(1, 7):
        reach, lean = far * rng.uniform(0.85 if face == 2 else 0.97, 1.03), rng.choice([-1, 1])
        pips = [(0, 0)] * (face % 2) + [(reach, lean * reach), (-reach, -lean * reach)] * (face > 1)
        pips += [(reach, -lean * reach), (-reach, lean * reach)] * (face > 3)
        if face == 2 and rng.random() < 0.08:
            pips = [(reach, 0), (-reach, 0)]
        if face == 6:
            pips = [(x, y)[::lean] for x in (-wide, wide) for y in (-long, 0, long)]
        die["pips"][face, :face] = pips + rng.normal(0, 0.004, (face, 2))
    die["pip_radius"], die["pip_colour"] = radius, pip**GAMMA
    if rng.random() < 0.4:
        die["pip_radius"][1] = rng.uniform(radius, 0.29)
    if body.min() > 0.6 and rng.random() < 0.3:
        die["pip_colour"][[1, 4] if rng.random() < 0.6 else [1]] = hsv(0, 0.9, 0.8) ** GAMMA
    if rng.random() < 0.025:
        die["disc"] = rng.uniform(0.42, 0.48)
        die["disc_colour"] = [
            hsv(rng.random(), 0.8, 1 - 0.5 * pip.mean()) ** GAMMA for _ in range(7)
        ]
    die["pip_depth"] = rng.uniform(0, 1.1)
    die["pip_hole"] = rng.uniform(0.3, 0.6) * (rng.random() < 0.04)
    if die["pip_radius"][1] > 0.14 and rng.random() < 0.3:
        die["pip_hole"][1] = rng.uniform(0.5, 0.8)
        die["pip_core"][1] = rng.uniform(0.25, die["pip_hole"][1] - 0.15) * (rng.random() < 0.5)
    if (marks := rng.random()) < 0.08:
        die["has_symbol"][1:], die["symbols"][1:] = True, numerals(rng)
    elif marks < 0.22:
        for face in ([1], [6], [1, 6], [1, 2, 3, 4, 5, 6])[rng.integers(4)]:
            die["has_symbol"][face], die["symbols"][face] = True, logo(rng)
    vein = body * rng.uniform(0.92, 1)
    if rng.random() < 0.2:
        vein = body * rng.uniform(0.4, 1) + 0.3 * any_colour(rng) * rng.random()
    die["body"], die["vein"], die["vein_scale"] = body**GAMMA, vein**GAMMA, between(rng, 2, 25)
    die["clear"] = rng.uniform(0.3, 0.9) * (rng.random() < 0.25 and body.min() < 0.5)
    die["gloss"], die["warp"] = rng.uniform(0.1, 1.3), rng.uniform(0.15, 0.6) ** 2
    die["sheen"] = between(rng, 0.01, 0.2) * (rng.random() < 0.25)
    die["corners"] = between(rng, 0.4, 1.2) if rng.random() < 0.4 else 1
    return die


def make_camera(rng, die_pixels):
    """Where the camera is, its right, down and ahead, its focal length, and if it is upright."""
    upright = rng.random() < 0.22
    slant = np.radians(rng.uniform(25, 55) if upright else abs(rng.uniform(-12, 32)))
    roll = rng.normal(0, 0.12) if upright else rng.uniform(0, 2 * np.pi)
    camera = rotation((0, 0, 1), roll) @ np.diag([1.0, -1, -1]) @ rotation((1, 0, 0), -slant)
    away = max(3, between(rng, 2, 6) * SIDE / die_pixels)
    return np.array([0, 0, 1]) - camera[2] * away, camera, away * die_pixels, upright


def project(point, eye, camera, focal):
    seen = camera @ (point - eye)
    return seen[:2] / seen[2] * focal + (SIDE - 1) / 2


def overlap(a, b):
    outlines = [
        (
            tuple(d["centre"][:2]),
            (d["edge"] * 0.98,) * 2,
            np.degrees(np.arctan2(*d["axes"][0, 1::-1])),
        )
        for d in (a, b)
    ]
    return cv2.rotatedRectangleIntersection(*outlines)[0] != cv2.INTERSECT_NONE


def throw(rng, die_pixels):
    """Dice on the table: apart, in a huddle or in a row, now and then blank or cocked."""
    makes = [make_die(rng) for _ in range(rng.choice([1, 2, 3, 5]))]
    dice, spread, huddle = [], max(0.1, SIDE / die_pixels / 2 - 0.4), rng.choice([0, 0.4, 0.9])
    count, turn = rng.choice([0, 1, 2, 4, 5, 6, 7, 8, 9]) if spread > 1 else rng.integers(1, 3), 0
    for _ in range(count * 4):
        die = makes[rng.integers(len(makes))].copy()
        die["edge"] = rng.uniform(0.75, 1.2) if len(makes) > 2 else 1
        at, beside = rng.uniform(-spread, spread, 2), dice and rng.random() < huddle
        if beside and rng.random() < 0.5:
            heading, turn = turn + rng.integers(4) * np.pi / 2, turn + rng.normal(0, 0.03)
            gap = rng.uniform(1, 1.08)
        else:
            heading, turn, gap = *rng.uniform(0, 2 * np.pi, 2), rng.uniform(1.05, 1.35)
        if beside:
            gap *= (die["edge"] + dice[-1]["edge"]) / 2
            heading += rng.normal(0, 0.15)
            at = dice[-1]["centre"][:2] + gap * np.array([np.cos(heading), np.sin(heading)])
        lean = rng.uniform(0.25, 0.78) * (rng.random() < 0.18)
        die["axes"] = rotation((1, 0, 0), lean) @ rotation((0, 0, 1), -turn)
        die["centre"] = (*at, die["edge"] / 2 * (np.cos(lean) + np.sin(lean)))
        pairs = [rng.permutation([low, 7 - low]) for low in rng.permutation([1, 2, 3])]
        die["faces"] = np.concatenate(pairs)
        if rng.random() < 0.05:
            die["faces"], die["ball"] = 0, rng.uniform(0.45, 0.9)
        if len(dice) < count and not any(overlap(die, other) for other in dice):
            dice.append(die)
    return np.array(dice, DIE)


def label(die, eye, camera, focal):
    """Face, x, y, width, turn and the top face's lean: the sine of its slant, as an x and a y."""
    top = die["centre"] + die["axes"][2] * die["edge"] / 2
    sight = (top - eye) / np.linalg.norm(top - eye)
    right = np.cross(camera[1], sight)
    right /= np.linalg.norm(right)
    facing = np.array([right, np.cross(sight, right)])
    lean, side = facing @ die["axes"][2], facing @ die["axes"][0]
    side = np.linalg.solve(np.eye(2) - np.outer(lean, lean) / (1 + np.sqrt(1 - lean @ lean)), side)
    width = die["edge"] * focal / (camera[2] @ (top - eye))
    at = project(top, eye, camera, focal)
    face = SYMBOL if die["has_symbol"][die["faces"][4]] else die["faces"][4]
    return (face, *at, width, np.arctan2(side[1], side[0]), *lean)


def make_lamps(rng, ahead):
    lamps = np.zeros(rng.choice([1, 1, 2]), LAMP)
    for lamp in lamps:
        slant, heading = rng.uniform(0.05, 1.25), rng.uniform(0, 2 * np.pi)
        across = np.sin(slant)
        lamp["towards"] = across * np.cos(heading), across * np.sin(heading), np.cos(slant)
        lamp["colour"] = rng.uniform(0.15, 1) * rng.uniform(0.85, 1.15, 3)
        lamp["width"], lamp["glare"] = between(rng, 0.02, 0.4), between(rng, 2, 60)
        # A lamp overhead mirrors in the whole top face, and a strong one would hide every pip.
        lamp["glare"] = min(lamp["glare"], 3 + 150 * slant**3)
    if rng.random() < 0.4:  # A strip light, just where the top faces mirror it.
        towards = ahead * (1, 1, -1) + rng.normal(0, 0.08, 3)
        tube = np.cross(towards, rng.normal(0, 1, 3))
        lamps[0]["towards"], lamps[0]["tube"] = (v / np.linalg.norm(v) for v in (towards, tube))
        lamps[0]["glare"] = between(rng, 4, 30)
    return lamps


def photograph(rng, light):
    """What a cheap camera makes of the light."""
    field = np.exp(noise(rng, 150) * between(rng, 0.03, 0.6))
    if rng.random() < 0.25:
        shadow = noise(rng, between(rng, 50, 250)) * between(rng, 3, 60)
        field *= 1 - rng.uniform(0.3, 0.88) * np.clip(shadow, 0, 1)
    light = cv2.multiply(light, cv2.merge([field] * 3))
    light = cv2.GaussianBlur(light, (0, 0), between(rng, 0.55, 2.4 if rng.random() < 0.35 else 1))
    if rng.random() < 0.08:
        shake = np.zeros((7, 7), np.float32)
        cv2.line(shake, (3, 3), rng.integers(0, 7, 2).tolist(), 1)
        light = cv2.filter2D(light, -1, shake / shake.sum())
    exposure = between(rng, 0.4, 1.7) if rng.random() < 0.8 else between(rng, 0.04, 0.5)
    if rng.random() < 0.06:  # The table is burnt out.
        exposure = between(rng, 1.7, 4)
    exposure /= np.percentile(light[::6, ::6], 98) * 0.8 + 0.1
    tint = np.exp(rng.normal(0, 0.3 if rng.random() < 0.25 else 0.06, 3))
    light = cv2.transform(
        light, np.c_[np.diag(tint * exposure), [between(rng, 1e-4, 0.02) * exposure] * 3]
    )
    picture = cv2.pow(light, 1 / rng.uniform(1.6, 2.5))
    grain = cv2.merge([noise(rng, rng.uniform(1, 2.5)) for _ in range(3)])
    picture += cv2.transform(grain, (np.eye(3) + 0.5) * between(rng, 0.001, 0.02))
    if rng.random() < 0.35:
        sharpen = rng.uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2.5))
        picture = cv2.addWeighted(picture, 1 + sharpen, soft, -sharpen, 0)
    picture = np.clip(picture * 255, 0, 255).astype(np.uint8)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))])[1]


def draw_scene(rng, is_busy):
    die_pixels = between(rng, 32, 62) if rng.random() < 0.88 else between(rng, 62, 220)
    eye, camera, focal, upright = make_camera(rng, die_pixels)
    dice = throw(rng, die_pixels)[: 3 if is_busy else None]  # Leave the table in view.
    labels = np.array([label(die, eye, camera, focal) for die in dice], np.float32).reshape(-1, 7)
    table = collage(rng) if is_busy else surface(rng)
    decoys = draw_table(rng, table)
    things = set_out(rng, table)
    if len(dice) and not is_busy and rng.random() < 0.35:  # A table of the dice's own colour.
        body = dice[0]["body"] ** (1 / GAMMA) * rng.uniform(190, 260)
        plain = np.full_like(table, np.minimum(body, 255))
        shows = rng.uniform(0, 0.12)
        table = cv2.addWeighted(table, shows, plain, 1 - shows, 0)
    if len(dice) and rng.random() < (0.4 if len(dice) == 1 else 0.08):
        radius = die_pixels * between(rng, 0.8, 2.5)
        centre = labels[0, 1:3] + rng.normal(0, (radius - 0.7 * die_pixels) / 3, 2)
        round_tray(rng, table, centre, radius)
        decoys.append((*centre, radius * 2))
    veins = np.clip(rng.normal(0.5, 0.5, (64, 64)), 0, 1)
    lamps, ambient, jitters = (
        make_lamps(rng, camera[2]),
        between(rng, 0.08, 0.9) if rng.random() < 0.85 else between(rng, 1, 4),  # Or no shadows.
        rng.uniform(-1, 1, (4, 4, 3)),
    )
    table = cv2.LUT(table, LINEAR)
    bodies, covered, falling = render(
        table, dice, eye, camera, focal, lamps, ambient, veins, jitters
    )
    light = cv2.copyTo(bodies, covered, table * cv2.blur(falling, (4, 4)))
    decoys += [tuple(blank[1:4]) for blank in labels if blank[0] == 0]
    return {
        "jpeg": photograph(rng, light),
        "dice": labels[labels[:, 0] > 0],
        "decoys": decoys,
        "things": things,
        "upright": upright,
    }


def draw_scenes(seed, count, are_busy):
    rng = np.random.default_rng(seed)
    return [draw_scene(rng, are_busy) for _ in range(count)]
