"""A bot's answers for either side: it tries its moves a few deep, with their exact odds."""

import numpy as np

from companion.kit.contract import Move
from companion.kit.prompts import DONE, LEAVE_TO_SHAMBLER, Allocate, Prompt, Roll
from companion.pvz.factions import PLANTS, ZOMBIES
from companion.pvz_skirmish.bots import positions as at
from companion.pvz_skirmish.bots.judge import trained
from companion.pvz_skirmish.bots.positions import Moves, Positions, open_moves, results_of
from companion.pvz_skirmish.rules.yard import LANES, PORCH, SPOTS, STACK, Spot
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.turn import ShareDice
from companion.pvz_skirmish.texts import news

DEPTH = 2
WIDTH = 3
"""So many of the best moves are followed further. With DEPTH, it is the whole budget."""
SLIGHT = 0.004
"""A difference in the chance to win that is too small for the network to be trusted with."""


def think(state: Skirmish, prompt: Prompt, depth: int = DEPTH) -> Move:
    step = state.stack[-1]
    if isinstance(prompt, Roll):
        return Move(LEAVE_TO_SHAMBLER.id)
    if isinstance(step, ShareDice):
        shares = step.shares(state)
        worths = {die: _worth(position_of(state, *shares[die]), depth - 1)[0] for die in shares}
        return Move(max(worths, key=worths.__getitem__))
    if isinstance(prompt, Allocate):
        return _deploy(state, prompt.max, depth)
    best = _best_move(position_of(state, 0, state.actions, is_acting=True), depth)
    verb, place = at.VERBS[best.verb[0]], Spot(best.lane[0], best.square[0]).name
    return Move(DONE if verb == "end" else f"{verb}:{place}")


def position_of(state: Skirmish, units: int, actions: int, is_acting: bool = False) -> Positions:
    shape = 1, len(LANES), PORCH + 1
    counts = np.reshape([state.count_at(spot) for spot in SPOTS.values()], shape)
    acted = np.reshape([place in state.acted for place in SPOTS], shape)
    counters = {
        at.PLANT_RESERVE: state.reserves[PLANTS],
        at.ZOMBIE_RESERVE: 0 if state.has_left(ZOMBIES) else state.reserves[ZOMBIES],
        at.TO_DEPLOY: units,
        at.ACTIONS: actions,
        at.SIDE: 1 if state.faction == PLANTS else -1,
        at.IS_ACTING: is_acting,
        at.HAS_FOUGHT: state.ground_attack_made and state.faction == PLANTS,
        at.TO_BREACH: state.rules.lanes_to_breach,
    }
    in_a_row = np.array([[int(counters[column]) for column in range(len(counters))]])
    return Positions(np.clip(counts, -STACK, STACK), acted, in_a_row)


def _weigh(positions: Positions, depth: int) -> tuple[Moves, np.ndarray]:
    """The moves that were followed furthest, and what each is worth to the side that makes it."""
    moves = open_moves(positions)
    results = results_of(positions, moves)
    sides = positions.counters[results.position, at.SIDE]
    after = sides * trained().after(positions, results)
    worths = np.bincount(results.move, results.chance * after, len(moves.verb))
    if depth == 1:
        return moves, worths
    order = np.lexsort((-worths - _good_sense(moves), moves.position))
    rank = np.arange(len(order)) - np.searchsorted(moves.position, moves.position)
    moves = moves.at(np.sort(order[rank < WIDTH]))
    results = results_of(positions, moves)
    after = _worth(results.positions(positions), depth - 1)
    return moves, np.bincount(results.move, results.chance * after, len(moves.verb))


def _good_sense(moves: Moves) -> np.ndarray:
    """Where it hardly matters, a bot acts, and plants where there are zombies to shoot."""
    return np.where((moves.verb != at.END) & (moves.target >= 0), SLIGHT, 0)


def _worth(positions: Positions, depth: int) -> np.ndarray:
    """To the side whose turn it is. A game that is won stays so, and the sooner the better."""
    chances = trained().of(positions)
    worths: np.ndarray = positions.counters[:, at.SIDE] * chances
    is_over = (chances == 0) | (chances == 1)
    worths[chances == (positions.counters[:, at.SIDE] > 0)] += 2 * SLIGHT * depth
    if depth:
        going_on = np.flatnonzero(~is_over)
        moves, further = _weigh(positions.at(going_on), depth)
        worths[going_on[moves.position]] = -np.inf
        np.maximum.at(worths, going_on[moves.position], further)
    return worths


def _best_move(position: Positions, depth: int) -> Moves:
    moves, worths = _weigh(position, depth)
    return moves.at(np.array([(worths + _good_sense(moves)).argmax()]))


def _deploy(state: Skirmish, units: int, depth: int) -> Move:
    position, placed = position_of(state, units, state.actions), dict[str, int]()
    for _ in range(units):
        best = _best_move(position, depth)
        position = results_of(position, best).positions(position)
        place = Spot(best.lane[0], best.square[0]).name
        placed[place] = placed.get(place, 0) + 1
    lanes = sorted({LANES[SPOTS[place].lane] for place in placed})
    return Move(placed, news.lanes_chosen(state.faction, lanes))
