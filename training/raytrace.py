"""A small ray tracer for dice on a table. A die's edge is about one unit, and z is up."""

import math

import numpy as np
from numba import njit

STENCIL = 48
DIE = np.dtype(
    [
        ("centre", "f8", 3),
        ("axes", "f8", (3, 3)),
        ("edge", "f8"),
        ("bevel", "f8"),
        ("ball", "f8"),  # The cube is cut by a ball of this radius, which rounds its corners.
        ("faces", "i8", 6),  # On +x, -x, +y, -y, +z and -z; 0 is blank.
        ("pips", "f8", (7, 6, 2)),
        ("pip_radius", "f8", 7),
        ("pip_colour", "f8", (7, 3)),
        ("pip_depth", "f8"),
        ("pip_hole", "f8", 7),  # A pip is a ring if this share of its radius is left bare.
        ("pip_core", "f8", 7),  # The share that is painted again inside that: a bull's eye.
        ("has_symbol", "u1", 7),
        ("symbols", "u1", (7, STENCIL, STENCIL)),
        ("disc", "f8"),
        ("disc_colour", "f8", (7, 3)),
        ("body", "f8", 3),
        ("vein", "f8", 3),
        ("vein_scale", "f8"),
        ("clear", "f8"),
        ("gloss", "f8"),
        ("warp", "f8"),
        ("sheen", "f8"),  # How much of a bright ceiling the top face mirrors.
        ("corners", "f8"),  # How bright the rounded parts are, against the flat faces.
    ]
)
LAMP = np.dtype(
    [
        ("towards", "f8", 3),
        ("colour", "f8", 3),
        ("width", "f8"),
        ("glare", "f8"),
        ("tube", "f8", 3),  # The way across a strip light; zero for a bulb.
    ]
)

fast = njit(fastmath=True, error_model="numpy", inline="always")


@fast
def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@fast
def along(a, b, t):
    return (a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t)


@fast
def unit(a):
    return along((0.0, 0.0, 0.0), a, 1 / math.sqrt(dot(a, a) + 1e-12))


@fast
def ramp(x):
    return min(1.0, max(0.0, x))


@fast
def turned(die, v):
    m = die.axes
    return (
        m[0, 0] * v[0] + m[0, 1] * v[1] + m[0, 2] * v[2],
        m[1, 0] * v[0] + m[1, 1] * v[1] + m[1, 2] * v[2],
        m[2, 0] * v[0] + m[2, 1] * v[1] + m[2, 2] * v[2],
    )


@fast
def local(die, p):
    return along((0.0, 0.0, 0.0), turned(die, along(p, die.centre, -1.0)), 1 / die.edge)


@fast
def distance(die, p):
    flat = 0.5 - die.bevel
    q = (max(abs(p[0]) - flat, 0.0), max(abs(p[1]) - flat, 0.0), max(abs(p[2]) - flat, 0.0))
    return max(math.sqrt(dot(q, q)) - die.bevel, math.sqrt(dot(p, p)) - die.ball)


@njit(fastmath=True, error_model="numpy")
def hit(die, origin, ray):
    """How far the ray goes, in the die's own units, before it meets the die; -1 if it misses."""
    middle = -dot(origin, ray)
    half = 0.76 - dot(origin, origin) + middle * middle
    if half <= 0 or middle < 0:
        return -1.0
    half = math.sqrt(half)
    t, leave = 0.0, middle + half
    for k in range(3):
        a, b = (-0.5 - origin[k]) / (ray[k] + 1e-9), (0.5 - origin[k]) / (ray[k] + 1e-9)
        t, leave = max(t, min(a, b)), min(leave, max(a, b))
    for _ in range(16):
        if t > leave:
            return -1.0
        gap = distance(die, along(origin, ray, t))
        if gap < 0.004:
            return t
        t += gap
    return -1.0


@fast
def lit(dice, skip, p, lamp, jitter):
    """1 if one point of the lamp shines on p. Each pixel tries another, which softens shadows."""
    ray = unit(along(lamp.towards, jitter, lamp.width))
    for index in range(len(dice)):
        die = dice[index]
        if index != skip and hit(die, local(die, p), turned(die, ray)) >= 0:
            return 0.0
    return 1.0


@njit(fastmath=True, error_model="numpy")
def nearest_pip(die, p):
    """The face at p, the step to p from the middle of its nearest pip, and where p is on it."""
    axis = 0 if abs(p[0]) > max(abs(p[1]), abs(p[2])) else 1 if abs(p[1]) > abs(p[2]) else 2
    face = die.faces[2 * axis + (p[axis] < 0)]
    u, v = p[(axis + 1) % 3], p[(axis + 2) % 3]
    a, b = 9.0, 9.0
    for k in range(0 if die.has_symbol[face] else face):
        du, dv = u - die.pips[face, k, 0], v - die.pips[face, k, 1]
        if du * du + dv * dv < a * a + b * b:
            a, b = du, dv
    step = (0.0, a, b) if axis == 0 else (b, 0.0, a) if axis == 1 else (a, b, 0.0)
    return face, step, (u if p[axis] > 0 else -u, v)


@fast
def stencilled(stencil, at):
    x, y = ramp(0.5 + at[0]) * (STENCIL - 1.01), ramp(0.5 - at[1]) * (STENCIL - 1.01)
    i, j, u, v = int(y), int(x), y % 1, x % 1
    near = stencil[i, j] * (1 - v) + stencil[i, j + 1] * v
    return (near * (1 - u) + (stencil[i + 1, j] * (1 - v) + stencil[i + 1, j + 1] * v) * u) / 255


@fast
def marble(veins, p, scale):
    x, y = (p[0] + 0.6 * p[2] + 1) * scale, (p[1] - 0.5 * p[2] + 1) * scale
    i, j, u, v = int(x) % 63, int(y) % 63, x % 1, y % 1
    near = veins[i, j] * (1 - v) + veins[i, j + 1] * v
    return near * (1 - u) + (veins[i + 1, j] * (1 - v) + veins[i + 1, j + 1] * v) * u


@njit(fastmath=True, error_model="numpy")
def shade_die(out, dice, index, world, ray, lamps, ambient, floor, veins, pixel):
    die = dice[index]
    p, view, up = local(die, world), turned(die, ray), turned(die, (0.0, 0.0, 1.0))
    here = distance(die, p)
    normal = unit(
        (
            distance(die, (p[0] + 0.02, p[1], p[2])) - here,
            distance(die, (p[0], p[1] + 0.02, p[2])) - here,
            distance(die, (p[0], p[1], p[2] + 0.02)) - here,
        )
    )
    flat = ramp((max(abs(normal[0]), abs(normal[1]), abs(normal[2])) - 0.86) / 0.1)
    sheen = die.sheen * flat * (normal[2] > 0.8)
    face, step, at = nearest_pip(die, p)
    radius, away = die.pip_radius[face], math.sqrt(dot(step, step))
    paint = ramp((radius - away) / pixel + 0.5)
    if die.pip_hole[face]:
        core = ramp((die.pip_core[face] * radius - away) / pixel + 0.5) * (die.pip_core[face] > 0)
        paint *= max(core, ramp((away - die.pip_hole[face] * radius) / pixel + 0.5))
    if die.has_symbol[face]:
        paint = stencilled(die.symbols[face], at)
    disc = ramp((die.disc - math.hypot(at[0], at[1])) / pixel + 0.5) if die.disc else 0.0

    ghost, far_face, depth = 0.0, 0, 1.0
    if die.clear:
        inward = unit(along(view, normal, -0.6))
        depth = 9.0
        for k in range(3):
            depth = min(depth, (math.copysign(0.5, inward[k]) - p[k]) / (inward[k] + 1e-9))
        far_face, far_step, _ = nearest_pip(die, along(p, inward, depth))
        ghost = ramp((die.pip_radius[far_face] - math.sqrt(dot(far_step, far_step))) / 0.05 + 0.5)

    # A pip is a hollow, and moulded plastic sinks a little around it.
    hollow = die.pip_depth if away < radius else die.warp * ramp(2.2 - away / radius) ** 2
    normal = unit(along(along(normal, step, -hollow / radius), p, -0.5 * die.warp))
    mirror = along(view, normal, -2 * dot(view, normal))
    fresnel = die.gloss * (0.04 + 0.5 * (1 - ramp(-dot(view, normal))) ** 4)
    vein = marble(veins, p, die.vein_scale)
    sky = ambient * (0.68 + 0.32 * dot(normal, up)) * (0.6 + 0.4 * ramp(world[2]))
    light, shine = (sky, sky, sky), ambient * fresnel + sheen * (1 - 0.7 * paint)
    light = along(light, floor, 0.25 * (1 - dot(normal, up)))
    for lamp in lamps:
        towards = turned(die, lamp.towards)
        seen = 1.0 if world[2] > 0.95 else lit(dice, index, world, lamp, (0.0, 0.0, 0.0))
        light = along(light, lamp.colour, seen * ramp(dot(normal, towards)))
        off = math.sqrt(max(0.0, 2 - 2 * dot(mirror, towards)))
        spot = ramp(1.5 - off / (lamp.width + 0.08)) ** 2 + 0.06 * ramp(1 - off / 0.7) ** 2
        if dot(lamp.tube, lamp.tube):
            across = abs(dot(along(mirror, towards, -1.0), turned(die, lamp.tube)))
            spot = ramp(1.5 - across / (0.012 + lamp.width / 8)) * ramp(3 - off / 0.2)
        shine += seen * fresnel * lamp.glare * spot
    for c in range(3):
        body = die.body[c] + (die.vein[c] - die.body[c]) * vein
        behind = floor[c] * (0.3 + depth) * (1 - ghost) + 0.8 * die.pip_colour[far_face, c] * ghost
        body *= 1 - die.clear + die.clear * 1.4 * behind
        body *= flat + (1 - flat) * die.corners
        body += (die.disc_colour[face, c] - body) * disc
        out[c] = (body + (die.pip_colour[face, c] - body) * paint) * light[c] + shine


@njit(fastmath=True, error_model="numpy")
def render(table, dice, eye, camera, focal, lamps, ambient, veins, jitters):
    """The light from the dice, where they are, and the light that falls on the table.

    `table` is the table's colour as the camera sees it. Its light wants a 4 x 4 blur.
    """
    picture, falling = np.zeros_like(table), np.zeros_like(table)
    covered = np.zeros(table.shape[:2], np.uint8)
    middle = (len(table) - 1) / 2
    origin = (eye[0], eye[1], eye[2])
    right, down, ahead = [(row[0], row[1], row[2]) for row in camera]
    colour = np.empty(3)
    for y in range(len(table)):
        for x in range(len(table)):
            ray = unit(along(along(ahead, right, (x - middle) / focal), down, (y - middle) / focal))
            jitter = (jitters[y % 4, x % 4, 0], jitters[y % 4, x % 4, 1], jitters[y % 4, x % 4, 2])
            floor = (float(table[y, x, 0]), float(table[y, x, 1]), float(table[y, x, 2]))
            nearest, reach = -1, -eye[2] / min(ray[2], -0.01)
            for index in range(len(dice)):
                die = dice[index]
                offset = along(origin, die.centre, -1.0)
                if dot(offset, offset) - dot(offset, ray) ** 2 < 0.76 * die.edge**2:
                    t = hit(die, local(die, origin), turned(die, ray)) * die.edge
                    if 0 <= t < reach:
                        nearest, reach = index, t
            p = along(origin, ray, reach)
            if nearest >= 0:
                pixel = reach / focal
                shade_die(colour, dice, nearest, p, ray, lamps, ambient, floor, veins, pixel)
                for c in range(3):
                    picture[y, x, c] = colour[c]
                covered[y, x] = 1
                p = along(origin, ray, -eye[2] / min(ray[2], -0.01))
            sky = ambient
            for die in dice:
                if (p[0] - die.centre[0]) ** 2 + (p[1] - die.centre[1]) ** 2 < 2:
                    sky *= 1 - 0.6 * ramp(1 - distance(die, local(die, p)) / 0.6) ** 2
            light = (sky, sky, sky)
            for lamp in lamps:
                light = along(light, lamp.colour, lamp.towards[2] * lit(dice, -1, p, lamp, jitter))
            for c in range(3):
                falling[y, x, c] = light[c]
    return picture, covered, falling
