"""Turns drawn scenes into batches, each time with other colours, sizes and turns."""

import itertools
import math

import cv2
import numpy as np

from training.tables import SIDE, between
from vision.reading.finder import CELL, TYPICAL
from vision.reading.judge import CROP, REACH, SYMBOL

LEVELS = np.arange(256) / 255
GRAIN = np.random.default_rng(0).standard_normal(4_000_000, np.float32)


def decoded(scene, side=SIDE):
    mode = cv2.IMREAD_REDUCED_COLOR_2 if side <= SIDE / 2 else cv2.IMREAD_COLOR
    picture = cv2.imdecode(scene["jpeg"], mode)
    return picture if len(picture) == side else cv2.resize(picture, (side, side))


def recoloured(rng, picture):
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.5 else np.eye(3)
    colourful = 0 if rng.random() < 0.1 else rng.uniform(0.6, 1.25)
    mix = mix * colourful + (1 - colourful) * np.array([0.11, 0.59, 0.3])
    mix *= np.exp(rng.normal(0, 0.04, (3, 1)) * colourful + rng.normal(0, 0.12))
    curve = LEVELS ** between(rng, 0.7, 1.5)
    curve += rng.uniform(-0.2, 0.8) * (curve * curve * (3 - 2 * curve) - curve)
    return cv2.LUT(cv2.transform(picture, mix), (curve * 255 + 0.5).astype(np.uint8))


def grainy(rng, pictures, most):
    start = rng.integers(len(GRAIN) - pictures.size)
    strength = rng.random((len(pictures), 1, 1, 1), np.float32) ** 4 * most
    return pictures + GRAIN[start : start + pictures.size].reshape(pictures.shape) * strength


def finder_example(rng, scene, side):
    picture = recoloured(rng, decoded(scene, side))
    boxes = (scene["dice"][:, 1:4] + (0.5, 0.5, 0)) * side / SIDE
    if rng.random() < 0.5:
        picture, boxes[:, 0] = cv2.flip(picture, 1), side - boxes[:, 0]
    if not scene["upright"] and rng.random() < 0.5:
        picture, boxes = cv2.transpose(picture), boxes[:, [1, 0, 2]]
    low, high = np.zeros(2), np.full(2, side)
    if len(boxes) and rng.random() < 0.12:  # The picture ends close to a die.
        margins = boxes[0, 2] * rng.uniform(0.5, 1.6, (2, 2))
        low = np.clip(boxes[0, :2] - margins[0], 0, side - 8).astype(int)
        high = np.clip(boxes[0, :2] + margins[1], low + 8, side).astype(int)
    window = np.s_[int(low[1]) : high[1], int(low[0]) : high[0]]
    inside = picture[window]
    inside = cv2.convertScaleAbs(inside, alpha=min(8, 255 / (inside[::4, ::4].max() + 1.0)))
    if rng.random() < 0.3:  # Something brighter is elsewhere in the picture.
        inside = cv2.convertScaleAbs(inside, alpha=between(rng, 0.3, 1))
    planes = np.zeros((side, side, 3), np.float32)
    planes[window] = np.sqrt(inside, dtype=np.float32) * 16 - 160

    truth = np.zeros((5, side // CELL, side // CELL), np.float32)
    truth[1] = 1
    middles = np.arange(side // CELL) * CELL + CELL / 2
    for x, y, width in boxes.tolist():
        if not 8.5 < width < 46:
            continue
        dx, dy = np.meshgrid(x - middles, y - middles, sparse=True)
        away = np.hypot(dx, dy)
        truth[1][(away < max(7.5, 0.45 * width)) & (truth[0] == 0)] = 0
        whole = min(x - low[0], y - low[1], high[0] - x, high[1] - y) > 0.2 * width
        if whole and 11.5 < width < 33:
            for row, column in np.argwhere(away <= max(away.min(), 5)):
                step = (dx[0, column] / CELL, dy[row, 0] / CELL, 2 * math.log(width / TYPICAL))
                truth[:, row, column] = (1, 1, *step)
    return planes, truth


def finder_batches(rng, scenes):
    while True:
        side = rng.choice([56, 64, 72, 80, 80, 88, 88, 96, 104, 112, 120, 128, 128, 152, 224])
        count = min(48, 240_000 // side**2)
        examples = [finder_example(rng, scenes[i], side) for i in rng.choice(len(scenes), count)]
        pictures, truths = map(np.stack, zip(*examples, strict=True))
        yield grainy(rng, pictures, 6), truths


def places(rng, scene):
    """Where to crop: on each die, beside it, on its pips, around it, and on the decoys."""
    for face, x, y, width, _, *lean in scene["dice"].tolist():
        # Most of what is no die looks like a one, so ones are shown twice.
        for _ in range(2 if face == 1 else 1):
            slip = rng.normal(0, 0.05 if rng.random() < 0.5 else 0.13, 3)
            yield x + slip[0] * width, y + slip[1] * width, width * math.exp(slip[2] * 1.3)
        if (slant := math.hypot(*lean)) > 0.3 and rng.random() < 0.25:  # A side face.
            dx, dy = (rng.normal(0, 0.15, 2) - np.array(lean) / slant * 0.68) * width
            yield x + dx, y + dy, width * between(rng, 0.55, 1.1)
        if rng.random() < 0.08 or (width > 70 and rng.random() < 0.5):
            dx, dy = rng.normal(0, 0.55, 2) * width
            yield x + dx, y + dy, width * between(rng, 0.6, 1.5)
        if rng.random() < 0.03 or (width > 70 and rng.random() < 0.5):
            dx, dy = rng.integers(-1, 2, 2) * width / 4
            yield x + dx, y + dy, width * between(rng, 0.2, 0.45)
        if rng.random() < 0.03:
            yield x, y, width * between(rng, 2.1, 4)
    for x, y, width in scene["decoys"]:
        if rng.random() < 0.15:
            yield x + rng.normal(0, width / 12), y + rng.normal(0, width / 12), width
    for x, y, width in scene["things"]:
        if rng.random() < 0.2:
            yield x + rng.normal(0, width / 12), y + rng.normal(0, width / 12), width
    for x, y, width in scene.get("mistakes", ())[:3]:
        yield x + rng.normal(0, width / 20), y + rng.normal(0, width / 20), width
    if rng.random() < 0.1:
        yield *rng.uniform(0, SIDE, 2), between(rng, 20, 90)


def judge_truth(dice, x, y, width, to_scene, bounds):
    """What the judge should say of a crop, or None where either answer would do."""
    answer = [0.0] * 9
    for face, die_x, die_y, die_width, turn, *lean in dice:
        away, ratio = math.hypot(die_x - x, die_y - y) / die_width, math.log(die_width / width)
        if away > 0.52 or abs(ratio) > 0.68:
            continue
        room = min(die_x - bounds[0], die_y - bounds[1], bounds[2] - die_x, bounds[3] - die_y)
        if away > 0.36 or abs(ratio) > 0.46 or room < 0.36 * die_width:
            answer = None
            continue
        vectors = [
            ((die_x - x) / width, (die_y - y) / width),
            (math.cos(turn), math.sin(turn)),
            lean,
        ]
        step, side, lean = np.array(vectors) @ to_scene
        turn = 4 * math.atan2(side[1], side[0])
        return [face, 1, *step, ratio, math.cos(turn), math.sin(turn), *lean]
    return answer


def glinting(rng, crop, truth):
    """A thin, broken streak of glare across the top face."""
    width = CROP / REACH * math.exp(truth[4])
    middle = np.array(truth[2:4]) * CROP / REACH + CROP / 2 + rng.normal(0, width / 9, 2)
    heading = rng.uniform(0, math.pi)
    steps = np.linspace(-1, 1, 7)[:, None] * width * rng.uniform(0.1, 0.45)
    points = middle + steps * (math.cos(heading), math.sin(heading)) + rng.normal(0, 0.6, (7, 2))
    streak = np.zeros((CROP * 2, CROP * 2), np.uint8)
    for a, b in itertools.pairwise((points * 2).astype(int).tolist()):
        cv2.line(streak, a, b, int(rng.uniform(0.2, 1) * 255), int(rng.integers(1, 4)))
    if (
        truth[0] % 2 and truth[0] != SYMBOL and rng.random() < 0.6
    ):  # It bends around the middle pip.
        centre = (
            ((np.array(truth[2:4]) / REACH + 0.5) * CROP * 2 - 0.5).round().astype(int).tolist()
        )
        radius, arc = int(width * rng.uniform(0.24, 0.34)), rng.uniform(120, 360)
        cv2.circle(streak, centre, radius, 0, -1)
        cv2.ellipse(streak, centre, (radius, radius), rng.uniform(0, 360), 0, arc, 220, 2)
    share = cv2.resize(cv2.blur(streak, (2, 2)), (CROP, CROP))[..., None] / np.float32(255)
    return crop + share * (min(255.0, crop.max() * rng.uniform(0.9, 1.5)) - crop)


def judge_examples(rng, scene):
    picture = recoloured(rng, decoded(scene))
    dice, bounds = scene["dice"].tolist(), (0, 0, SIDE, SIDE)
    if dice and rng.random() < (0.5 if dice[0][3] > 70 else 0.04):  # One die fills the picture.
        _, x, y, width, *_ = dice[0]
        edges = np.array([x, y, x, y]) + np.array([-1, -1, 1, 1]) * width * rng.uniform(
            0.47, 0.9, 4
        )
        if 0 < min(x, y) < max(x, y) < SIDE:
            bounds = np.clip(edges, 0, SIDE).astype(int).tolist()
    pyramid = [(picture[bounds[1] : bounds[3], bounds[0] : bounds[2]], 1.0)]
    if rng.random() < 0.3:  # The dice are far away.
        scale = rng.uniform(0.5, 0.9)
        small = cv2.resize(pyramid[0][0], None, fx=scale, fy=scale)
        pyramid = [(small, scale)]
    for x, y, width in places(rng, scene):
        if not (bounds[0] < x < bounds[2] and bounds[1] < y < bounds[3]):
            continue
        turn = rng.normal(0, 0.1) if scene["upright"] else rng.uniform(0, 2 * math.pi)
        cos, sin, flip = math.cos(turn), math.sin(turn), 1 if rng.random() < 0.5 else -1
        to_scene = np.array([[cos * flip, -sin], [sin * flip, cos]])
        truth = judge_truth(dice, x, y, width, to_scene, bounds)
        if truth is None:
            continue
        if rng.random() < (0.3 if scene["upright"] else 0.05):  # The photo was squeezed.
            squeeze = between(rng, 0.85, 1.18)
            to_scene = to_scene * (squeeze, 1 / squeeze)
            truth[2:4] = truth[2] / squeeze, truth[3] * squeeze
        pitch, level = width * REACH / CROP, 0
        while pitch * pyramid[level][1] > 2 and min(pyramid[level][0].shape[:2]) > 8:
            level += 1
            if level == len(pyramid):
                half = cv2.resize(
                    pyramid[-1][0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
                )
                pyramid.append((half, pyramid[-1][1] / 2))
        source, scale = pyramid[level]
        axes = to_scene * pitch * scale
        middle = (np.array([x - bounds[0], y - bounds[1]]) + 0.5) * scale - 0.5
        warp = np.column_stack([axes, middle - axes.sum(axis=1) * (CROP - 1) / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(source, warp, (CROP, CROP), None, flags, cv2.BORDER_REPLICATE)
        yield glinting(rng, crop, truth) if truth[0] and rng.random() < 0.2 else crop, truth


def judge_batches(rng, scenes):
    while True:
        examples = []
        while len(examples) < 1536:
            examples += judge_examples(rng, scenes[rng.integers(len(scenes))])
        for chosen in rng.permutation(len(examples))[:1536].reshape(-1, 96):
            crops = grainy(rng, np.array([examples[i][0] for i in chosen], np.float32), 5)
            middles = crops[:, 8:32, 8:32].reshape(len(crops), -1)
            crops -= middles.mean(axis=1)[:, None, None, None]
            crops /= middles.std(axis=1)[:, None, None, None] + 4
            yield crops, np.array([examples[i][1] for i in chosen], np.float32)


BATCHES = {"finder": finder_batches, "judge": judge_batches}
