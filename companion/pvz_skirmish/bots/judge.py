"""The Plants' chance to win a position, by a small network that learned from playing itself.

Its weights are whole multiples of 1 / GRAIN, so every sum is exact in whatever order a machine
adds it up, and a seed plays the same everywhere. tools/train_skirmish.py makes them.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.pvz_skirmish.bots import positions as at
from companion.pvz_skirmish.bots.positions import Positions, Results
from companion.pvz_skirmish.rules.yard import PORCH

WEIGHTS = Path(__file__).with_name("weights.npz")
GRAIN = 512

_CELLS = np.array(
    [[n >= 1, n >= 2, n >= 3, n <= -1, n <= -2, n <= -3] for n in (0, 1, 2, 3, -3, -2, -1)]
)
"""By the units on a square."""
_RESERVE_STEPS = np.array([0, 2, 4, 8, 12, 20, 28, 44]), np.array([2, 2, 4, 4, 8, 8, 16, 64])
"""Where each step begins, and its length."""


def lane_inputs(units: np.ndarray, acted: np.ndarray, counters: np.ndarray) -> np.ndarray:
    """For lanes in a row, each with its own position's counters."""
    stage = (counters[:, [at.SIDE]] > 0) * 2 + counters[:, [at.IS_ACTING]] == np.arange(4)
    cells = np.take(_CELLS, units, axis=0).reshape(len(units), _CELLS.shape[1] * (PORCH + 1))
    return np.hstack([cells, acted, stage])


def counter_inputs(counters: np.ndarray) -> np.ndarray:
    starts, lengths = _RESERVE_STEPS
    column = counters.T[:, :, None]
    reserves = column[at.PLANT_RESERVE], column[at.ZOMBIE_RESERVE]
    turn = np.hstack([column[at.TO_DEPLOY] > np.arange(6), column[at.ACTIONS] > np.arange(6)])
    return np.hstack([
        *(np.clip((reserve - starts) / lengths, 0, 1) for reserve in reserves),
        turn & (column[at.SIDE] > 0),
        turn & (column[at.SIDE] < 0),
        column[at.SIDE] > 0,
        column[at.IS_ACTING],
        column[at.HAS_FOUGHT] * (column[at.ACTIONS] > 0),
        column[at.TO_BREACH] == np.arange(1, 6),
    ])  # fmt: skip


def every_lane(positions: Positions) -> np.ndarray:
    units, acted, counters = positions
    in_a_row = (part.reshape(-1, PORCH + 1) for part in (units, acted))
    return lane_inputs(next(in_a_row), next(in_a_row), counters.repeat(units.shape[1], axis=0))


def as_chance(score: np.ndarray) -> np.ndarray:
    """It needs no exponential, whose last digit differs between machines."""
    chance: np.ndarray = 0.5 + score / np.sqrt(4 + score * score) / 2
    return chance


def _zombies(units: np.ndarray) -> np.ndarray:
    """For each lane: whether it is breached, and whether it has zombies on the lawn."""
    return np.stack([units[..., PORCH] < 0, (units[..., :PORCH] < 0).any(axis=-1)], axis=-1) * 1


def _unless_over(chance: np.ndarray, zombies: np.ndarray, counters: np.ndarray) -> np.ndarray:
    """Exactly 0 or 1 for a game that has ended."""
    none_left = zombies[:, 1] + counters[:, at.ZOMBIE_RESERVE] == 0
    return np.where(zombies[:, 0] >= counters[:, at.TO_BREACH], 0, np.where(none_left, 1, chance))


class Judge(NamedTuple):
    """Two layers look at each lane alike. A third weighs their sum with the counters."""

    squares: np.ndarray
    lanes: np.ndarray
    yard: np.ndarray
    counters: np.ndarray
    score: np.ndarray

    def _seen(self, inputs: np.ndarray) -> np.ndarray:
        first = np.maximum(inputs.astype(self.squares.dtype) @ self.squares, 0)
        seen: np.ndarray = np.maximum(first @ self.lanes, 0)
        return seen

    def _by_lane(self, positions: Positions) -> np.ndarray:
        shape = *positions.units.shape[:2], len(self.yard)
        return self._seen(every_lane(positions)).reshape(shape)

    def _chance(self, yard: np.ndarray, counters: np.ndarray) -> np.ndarray:
        weighed = yard @ self.yard + counter_inputs(counters).astype(yard.dtype) @ self.counters
        return as_chance(np.maximum(weighed, 0) @ self.score)

    def of(self, positions: Positions) -> np.ndarray:
        chance = self._chance(self._by_lane(positions).sum(axis=1), positions.counters)
        return _unless_over(chance, _zombies(positions.units).sum(axis=1), positions.counters)

    def after(self, before: Positions, results: Results) -> np.ndarray:
        """The same as `of` for the positions that result, but it looks only at what changed."""

        def with_change(by_lane: np.ndarray, changed: np.ndarray) -> np.ndarray:
            others = by_lane.sum(axis=1, keepdims=True) - by_lane
            total: np.ndarray = others[results.position, results.lane] + changed
            return total

        changed = self._seen(lane_inputs(results.units, results.acted, results.counters))
        chance = self._chance(with_change(self._by_lane(before), changed), results.counters)
        zombies = with_change(_zombies(before.units), _zombies(results.units))
        return _unless_over(chance, zombies, results.counters)


@functools.cache
def trained() -> Judge:
    with np.load(WEIGHTS) as stored:
        return Judge(*(stored[name] / GRAIN for name in Judge._fields))
