"""Teach the skirmish's bot by self-play: `python -m tools.train_skirmish [GAMES [FILE]]`.

Each move is the one that the network likes best, and the network then learns what followed
(temporal differences, with the luck of the dice taken out). It writes the bot's weights.
"""

import sys
from pathlib import Path

import numpy as np

from companion.pvz_skirmish.bots import positions as at
from companion.pvz_skirmish.bots.judge import (
    GRAIN,
    WEIGHTS,
    Judge,
    as_chance,
    counter_inputs,
    every_lane,
)
from companion.pvz_skirmish.bots.positions import Positions, open_moves, results_of
from companion.pvz_skirmish.rules.yard import LANES, PORCH, SIDEWALK, STACK

TABLES, STEPS, BATCH = 384, 24, 256
WIDTHS = 64, 32, 64
FADING = 0.9
"""The share of a later surprise that is put down to the step before it."""
EXPLORING = 0.02
RATE = 2e-3

rng = np.random.default_rng(1)


def new_games(count: int) -> Positions:
    """Reserves vary, so that both sides see close games, and so do the lanes to breach."""
    counters = np.zeros((count, 8), int)
    counters[:, at.PLANT_RESERVE] = rng.choice([20, 30, 30, 30, 30, 40, 50], count)
    counters[:, at.ZOMBIE_RESERVE] = rng.choice([12, 20, 20, 25, 30, 30, 30, 45], count)
    counters[:, at.TO_BREACH] = rng.choice(5, count, p=[0.86, 0.06, 0.04, 0.02, 0.02]) + 1
    counters[:, [at.SIDE, at.IS_ACTING]] = 1
    units = np.zeros((count, len(LANES), PORCH + 1), np.int8)
    return Positions(units, units != 0, counters)


def advance(units: np.ndarray) -> None:
    for square in reversed(range(PORCH)):
        here, ahead = units[..., square], units[..., square + 1]
        bites = rng.binomial(np.maximum(-here, 0) * (ahead > 0), 0.5)
        ahead -= np.minimum(bites, np.maximum(ahead, 0)).astype(np.int8)
        steps = (here < 0) & ((ahead == 0) | (square + 1 == PORCH))
        ahead[steps], here[steps] = here[steps], 0


def next_turns(judge: Judge, ended: Positions) -> Positions:
    """The other side throws its two dice, and shares them as it likes best."""
    units, _, counters = ended
    side, rows = -counters[:, at.SIDE], np.arange(len(units))
    room = np.where(side > 0, 6, (STACK + units[..., SIDEWALK]).sum(axis=1))
    most = np.minimum(room, counters[rows, np.where(side > 0, at.PLANT_RESERVE, at.ZOMBIE_RESERVE)])
    dice = rng.integers(1, 7, (2, len(units)))
    both = ended.at(np.tile(rows, 2))
    both.acted[:] = both.counters[:, [at.IS_ACTING, at.HAS_FOUGHT]] = 0
    both.counters[:, at.SIDE] = np.tile(side, 2)
    both.counters[:, at.TO_DEPLOY] = np.minimum(dice, most).ravel()
    both.counters[:, at.ACTIONS] = dice[::-1].ravel()
    return both.at((judge.of(both).reshape(2, -1) * side).argmax(axis=0) * len(rows) + rows)


def best_of_each(groups: np.ndarray, scores: np.ndarray) -> np.ndarray:
    order = np.lexsort((-scores, groups))
    return order[np.unique(groups[order], return_index=True)[1]]


def put(games: Positions, rows: np.ndarray, others: Positions) -> None:
    for part, other in zip(games, others, strict=True):
        part[rows] = other


def step(judge: Judge, games: Positions) -> tuple[Positions, np.ndarray]:
    """One step at every table, and what the best move there was worth. NaN where none was open."""
    after, worth = games.at(np.arange(TABLES)), np.full(TABLES, np.nan)
    moves = open_moves(games)
    results = results_of(games, moves)
    expected = np.bincount(results.move, results.chance * judge.after(games, results))
    liked = expected * games.counters[moves.position, at.SIDE]
    best = best_of_each(moves.position, liked)
    worth[moves.position[best]] = expected[best]
    explores = (rng.random(TABLES) < EXPLORING)[moves.position]
    made = best_of_each(moves.position, np.where(explores, rng.random(len(liked)), liked))
    possible = results.at(np.isin(results.move, made))
    thrown = possible.at(
        best_of_each(possible.move, possible.chance / rng.exponential(size=len(possible.move)))
    )
    put(after, thrown.position, thrown.positions(games))

    is_acting = games.counters[:, at.IS_ACTING] > 0
    deployed, ended = np.isnan(worth) & ~is_acting, np.isnan(worth) & is_acting
    after.counters[deployed, at.IS_ACTING], after.counters[deployed, at.TO_DEPLOY] = 1, 0
    advancing = deployed & (games.counters[:, at.SIDE] < 0)
    advance(units := after.units[advancing])
    after.units[advancing] = units
    put(after, ended, next_turns(judge, games.at(ended)))
    return after, worth


def gradients(judge: Judge, games: Positions, targets: np.ndarray) -> list[np.ndarray]:
    lanes, counters = every_lane(games).astype("f4"), counter_inputs(games.counters).astype("f4")
    first = np.maximum(lanes @ judge.squares, 0)
    second = np.maximum(first @ judge.lanes, 0)
    yard = second.reshape(len(targets), len(LANES), -1).sum(axis=1)
    third = np.maximum(yard @ judge.yard + counters @ judge.counters, 0)
    error = (as_chance(third @ judge.score) - targets).astype("f4")
    at_third = np.outer(error, judge.score) * (third > 0)
    at_second = (at_third @ judge.yard.T).repeat(len(LANES), axis=0) * (second > 0)
    at_first = at_second @ judge.lanes.T * (first > 0)
    pairs = (lanes, at_first), (first, at_second), (yard, at_third), (counters, at_third)
    return [*(inputs.T @ blame for inputs, blame in pairs), third.T @ error]


def untrained() -> Judge:
    one = new_games(1)
    first, second, third = WIDTHS
    shapes = (
        (every_lane(one).shape[1], first), (first, second), (second, third),
        (counter_inputs(one.counters).shape[1], third), (third,),
    )  # fmt: skip
    return Judge(*(rng.normal(0, shape[0] ** -0.5, shape).astype("f4") for shape in shapes))


def train(total: int, file: Path) -> None:
    judge, games, played, updates = untrained(), new_games(TABLES), 0, 0
    means, spreads = ([np.zeros_like(each) for each in judge] for _ in "ms")
    while played < total:
        history = []
        for _ in range(STEPS):
            after, worth = step(judge, games)
            judged = judge.of(after)
            is_over = (judged == 0) | (judged == 1)
            history.append((games, np.where(np.isnan(worth), judged, worth), judged, is_over))
            played += is_over.sum()
            put(after, is_over, new_games(is_over.sum()))
            games = after
        targets = [history[-1][1]]
        for _, worth, judged, is_over in history[-2::-1]:
            targets.append(worth + FADING * ~is_over * (targets[-1] - judged))
        seen = Positions(*map(np.concatenate, zip(*(each[0] for each in history), strict=True)))
        wanted = np.clip(np.concatenate(targets[::-1]), 0.001, 0.999)
        for rows in rng.permutation(len(wanted)).reshape(-1, BATCH):
            updates += 1
            rate = RATE * min(1, updates / 200) * max(0.02, 1 - played / total)
            slopes = gradients(judge, seen.at(rows), wanted[rows])
            for weights, slope, mean, spread in zip(judge, slopes, means, spreads, strict=True):
                mean += 0.1 * (slope - mean)
                spread += 0.01 * (slope * slope - spread)
                weights -= rate * (mean / (np.sqrt(spread) + 1e-6) + 0.01 * weights)
        if updates % 1800 == 0 or played >= total:
            start = new_games(1)
            start.counters[0, [at.PLANT_RESERVE, at.ZOMBIE_RESERVE, at.TO_BREACH]] = 30, 30, 1
            print(f"{played} games: it gives the Plants {judge.of(start)[0]:.1%}", flush=True)
            whole = {name: np.round(w * GRAIN).astype("i2") for name, w in judge._asdict().items()}
            np.savez_compressed(file, allow_pickle=False, **whole)


if __name__ == "__main__":
    given = sys.argv[1:]
    train(int(given[0]) if given else 60_000, Path(given[1]) if given[1:] else WEIGHTS)
