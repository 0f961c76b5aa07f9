"""Looking ahead down one lane: this turn exactly, and the later ones by their averages."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from companion.kit.combat import CLASSIC
from companion.kit.odds import throw_outcomes
from companion.pvz_skirmish.rules.yard import PORCH, STACK
from companion.pvz_skirmish.state import Skirmish

Row: TypeAlias = tuple[int, ...]
"""A lane, and then its porch."""

BREACH = 1000.0
"""The worth of a lane whose zombies have reached the porch."""
DOORSTEP = 100.0
"""And of zombies on the last square, where no plant can block or shoot them: only a card can."""

# These were set by trial in games between bots.
EXTRA_STEPS = 0.6
"""The share of turns in which a lane's zombies get an action."""
SHOOTERS = 2
"""The groups of plants in a lane that get an action each turn."""
UNANSWERED = 0.9
"""The share of a threat that the Plants fail to meet with new units in a turn."""
DOUBT = 3.0
"""The zombies by which a forecast may well be out."""
UNIT = 1.0
"""The worth of a zombie more or a plant less, whatever the forecast."""
HASTE = 0.05
"""What each step that a zombie has made adds to that."""


def rows_of(state: Skirmish) -> list[Row]:
    return [(*lane, -porch) for lane, porch in zip(state.yard, state.porch, strict=True)]


@lru_cache(maxsize=4096)
def survivors(row: Row) -> float:
    """The zombies left when the first reaches the porch, or else minus the plants left.

    It is the Plants' turn. Neither side is reinforced, but a slower threat counts for less.
    """
    zombies = {n: float(-row[n]) for n in reversed(range(PORCH)) if row[n] < 0}
    plants = [float(max(0, count)) for count in row]
    actions, share = 0.0, 1.0
    while zombies := _after_shooting(zombies, plants):
        actions += EXTRA_STEPS
        for is_action in (False, True)[: 1 + int(actions)]:
            zombies = _after_step(zombies, plants, is_action)
            if PORCH in zombies:
                return share * sum(zombies.values())
        actions %= 1
        share *= UNANSWERED
    return -sum(plants)


def _after_shooting(zombies: dict[int, float], plants: Sequence[float]) -> dict[int, float]:
    groups = sorted(min(STACK, units) for units in plants[max(zombies, default=PORCH) + 1 :])
    hits = sum(groups[-SHOOTERS:]) / 6
    left = {}
    for square, units in zombies.items():
        if units > hits:
            left[square] = units - hits
        hits = max(0.0, hits - units)
    return left


def _after_step(zombies: dict[int, float], plants: list[float], attack: bool) -> dict[int, float]:
    """Each group moves on, or else wears down the plants in its way."""
    moved: dict[int, float] = {}
    for square, units in zombies.items():
        ahead = square + 1
        if plants[ahead] and not attack:
            plants[ahead] -= min(STACK, units) / 2
        elif plants[ahead] and units > 2:
            pairs = min(CLASSIC.defence_dice, plants[ahead])
            plants[ahead] -= 0.6 * pairs
            units -= 0.4 * pairs
        if plants[ahead] < 0.25:
            plants[ahead] = 0.0
        moved[square if plants[ahead] or ahead in moved else ahead] = units
    return moved


def worth(row: Row) -> float:
    """It rises ever faster with the survivors, so one strong lane beats two weak ones."""
    if row[PORCH]:
        return BREACH
    if row[PORCH - 1] < 0:
        return DOORSTEP
    pieces = sum(-count * (UNIT + HASTE * n * (count < 0)) for n, count in enumerate(row))
    return DOUBT * math.log1p(math.exp(min(200, survivors(row) / DOUBT))) + pieces


def changed(row: Row, square: int, zombies_lost: int, plants_lost: int) -> Row:
    """After these losses to a group and the plants ahead of it. It steps on if it then can."""
    group, ahead = row[square] + zombies_lost, row[square + 1] - plants_lost
    if not ahead or square + 1 == PORCH:
        group, ahead = 0, ahead + group
    return (*row[:square], group, ahead, *row[square + 2 :])


def after_advance(row: Row) -> dict[Row, float]:
    """The chance of each way in which the free advance can end."""
    rows = {row: 1.0}
    for square in reversed(range(PORCH)):
        if row[square] < 0:
            dice = min(STACK, -row[square]) * (row[square + 1] > 0)
            before, rows = rows, defaultdict(float)
            for each, chance in before.items():
                for bites in range(dice + 1):
                    after = changed(each, square, 0, min(bites, max(0, each[square + 1])))
                    rows[after] += chance * math.comb(dice, bites) / 2**dice
    return rows


def after_action(row: Row, square: int) -> dict[Row, float]:
    """The chance of each result of a group's move or ground attack."""
    plants = row[square + 1]
    if plants <= 0:
        return {changed(row, square, 0, 0): 1.0}
    throws = throw_outcomes(min(STACK, -row[square]), min(CLASSIC.defence_dice, plants), False)
    return {changed(row, square, lost, won): chance for lost, won, chance in throws}


def expected_worth(rows: dict[Row, float]) -> float:
    return sum(chance * worth(row) for row, chance in rows.items())
