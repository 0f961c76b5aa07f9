"""Many skirmishes side by side as arrays, and every move that is open in each.

They know nothing of cards, so a square holds at most STACK units here.
"""

import math
from typing import NamedTuple

import numpy as np

from companion.kit.combat import CLASSIC
from companion.kit.odds import Outcomes, throw_outcomes
from companion.pvz_skirmish.rules.yard import PORCH, SHOT_HITS_ON, SIDEWALK, STACK

VERBS = "deploy", "move", "attack", "shoot", "end"
DEPLOY, MOVE, ATTACK, SHOOT, END = range(len(VERBS))

# The columns of `counters`. SIDE is 1 in the Plants' turn, and -1 in the Zombies'.
PLANT_RESERVE, ZOMBIE_RESERVE, TO_DEPLOY, ACTIONS, SIDE, IS_ACTING, HAS_FOUGHT, TO_BREACH = range(8)

SQUARES = np.arange(PORCH + 1)


class Positions(NamedTuple):
    units: np.ndarray
    """By position, lane and square, the porch included: plants above zero, and zombies below."""
    acted: np.ndarray
    counters: np.ndarray

    def at(self, rows: np.ndarray) -> "Positions":
        return Positions(*(part[rows] for part in self))


class Moves(NamedTuple):
    """In the order of their positions. Deploying is done one unit at a time."""

    position: np.ndarray
    verb: np.ndarray
    lane: np.ndarray
    square: np.ndarray
    target: np.ndarray

    def at(self, rows: np.ndarray) -> "Moves":
        return Moves(*(part[rows] for part in self))


class Results(NamedTuple):
    """Each way in which a move can turn out. It changes one lane, and the counters."""

    move: np.ndarray
    chance: np.ndarray
    position: np.ndarray
    lane: np.ndarray
    units: np.ndarray
    acted: np.ndarray
    counters: np.ndarray

    def at(self, rows: np.ndarray) -> "Results":
        return Results(*(part[rows] for part in self))

    def positions(self, before: Positions) -> Positions:
        units, acted, _ = before.at(self.position)
        changed = np.arange(len(units)), self.lane
        units[changed], acted[changed] = self.units, self.acted
        return Positions(units, acted, self.counters)


def open_moves(positions: Positions) -> Moves:
    """The Plants never leave a shot unused, as it costs them nothing."""
    units, acted, counters = positions
    column = counters.T[:, :, None, None]
    for_plants, ahead = column[SIDE] > 0, np.roll(units, -1, axis=2) * (SQUARES < PORCH - 1)
    may_act = (column[IS_ACTING] > 0) & (column[ACTIONS] > 0)
    ready = may_act & (units * column[SIDE] > 0) & ~acted & (SQUARES < PORCH)
    nearest = np.maximum.accumulate(np.where(units < 0, SQUARES, -1), axis=2)
    on_lawn = (SQUARES > SIDEWALK) & (SQUARES < PORCH) & (units >= 0)
    room = np.where(for_plants, on_lawn, SQUARES == SIDEWALK) & (abs(units) < STACK)
    is_open = np.zeros((len(units), len(VERBS), *units.shape[1:]), bool)
    is_open[:, DEPLOY] = room & (column[TO_DEPLOY] > 0)
    is_open[:, MOVE] = ready & ~for_plants & (ahead == 0)
    is_open[:, ATTACK] = ready & np.where(for_plants, nearest == SQUARES - 1, ahead > 0)
    is_open[:, SHOOT] = ready & for_plants & (nearest >= 0) & (column[HAS_FOUGHT] == 0)
    can = is_open.max(axis=(2, 3))
    is_open[:, END, 0, 0] = (can[:, MOVE] | can[:, ATTACK]) & ~can[:, SHOOT]
    position, verb, lane, square = np.nonzero(is_open)
    target = np.where(for_plants[position, 0, 0], nearest[position, lane, square], square + 1)
    return Moves(position, verb, lane, square, target)


def _outcomes(verb: int, own: int, others: int) -> Outcomes:
    if verb == ATTACK and own and others:
        return throw_outcomes(own, min(CLASSIC.defence_dice, others), False)
    if verb == SHOOT:
        hit, miss = 7 - SHOT_HITS_ON, SHOT_HITS_ON - 1
        ways = [math.comb(own, n) * hit**n * miss ** (own - n) for n in range(own + 1)]
        return tuple((0, min(n, others), each / 6**own) for n, each in enumerate(ways))
    return ((0, 0, 1.0),)


def _outcome_table() -> np.ndarray:
    """By verb, own units and the others': up to four of (own losses, their losses, chance)."""
    table = np.zeros((len(VERBS), STACK + 1, STACK + 1, STACK + 1, 3))
    for case in np.ndindex(table.shape[:3]):
        outcomes = _outcomes(*case)
        table[case][: len(outcomes)] = outcomes
    return table


_OUTCOMES = _outcome_table()


def results_of(positions: Positions, moves: Moves) -> Results:
    lanes = positions.units[moves.position, moves.lane]
    own, others = (abs(lanes[np.arange(len(lanes)), at]) for at in (moves.square, moves.target))
    outcomes = _OUTCOMES[moves.verb, own, others]
    move, way = np.nonzero(outcomes[:, :, 2])
    lost, won, chance = outcomes[move, way].T
    position, verb, lane, square, target = moves.at(move)
    units, acted = lanes[move], positions.acted[position, lane]
    counters, row = positions.counters[position], np.arange(len(move))
    side, deploys = counters[:, SIDE], verb == DEPLOY
    acts = ~deploys & (verb != END)

    units[row, square] += side * (deploys - lost.astype(int))
    units[row, target] += side * won.astype(int)
    steps = acts & (side < 0) & ((units[row, target] == 0) | (target == PORCH))
    units[row[steps], target[steps]] = units[row[steps], square[steps]]
    units[row[steps], square[steps]] = 0
    acted[row, np.where(steps, target, square)] |= acts
    acted &= (units != 0) & (SQUARES < PORCH)

    counters[row, np.where(side > 0, PLANT_RESERVE, ZOMBIE_RESERVE)] -= deploys
    counters[:, TO_DEPLOY] -= deploys
    counters[:, ACTIONS] = (counters[:, ACTIONS] - acts) * (verb != END)
    counters[:, HAS_FOUGHT] |= (verb == ATTACK) & (side > 0)
    return Results(move, chance, position, lane, units, acted, counters)
