"""A way across the board, as steps to follow and as squares to draw."""

from functools import lru_cache
from itertools import groupby, pairwise

from companion.zombie_plague.rules.paths import Path
from companion.zombie_plague.rules.squares import STRIDES, Pose, facing_of, square_name, square_of

STEPS = "forward", "to the right", "back", "to the left"
TURNS = {1: "turn right", 3: "turn left"}


def step_between(pose: Pose, after: Pose) -> str:
    """Only a push moves a figure sideways."""
    if stride := square_of(after) - square_of(pose):
        return STEPS[(STRIDES.index(stride) - facing_of(pose)) % 4]
    return TURNS[(after - pose) % 4]


@lru_cache(maxsize=4096)
def directions(way: Path) -> str:
    """Such as "3 forward, turn left", for every pose from the first to the last."""
    parts = []
    for step, run in groupby(step_between(*pair) for pair in pairwise(way)):
        count = len(list(run))
        if step in STEPS:
            parts.append(f"{count} {step}")
        else:
            parts += ["turn round"] if count == 2 else [step] * count
    return ", ".join(parts)


def route(way: Path) -> tuple[str, ...]:
    return tuple(square_name(square) for square, _ in groupby(map(square_of, way)))
