"""Shambler's zombies: each share of the dice, deployment and action is tried on the lanes."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from companion.kit.contract import Move
from companion.kit.prompts import DONE, Allocate, Prompt
from companion.kit.words import counted, listed
from companion.pvz_skirmish.bots.outlook import (
    Row,
    after_action,
    after_advance,
    expected_worth,
    rows_of,
    survivors,
    worth,
)
from companion.pvz_skirmish.rules.yard import LANES, PORCH, SIDEWALK, STACK, Action, Spot
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.turn import ShareDice

IN_RESERVE = 1.4
"""The worth of a zombie that is kept for a later turn. It was set by trial."""


class Deployment(NamedTuple):
    worth: float
    units: tuple[int, ...]
    """By lane."""


def think(state: Skirmish, prompt: Prompt) -> Move:
    step = state.stack[-1]
    rows = rows_of(state)
    if isinstance(step, ShareDice):
        return _share(rows, step.shares(state))
    if isinstance(prompt, Allocate):
        return _deploy(rows, prompt.max)
    return _act(rows, state.open_actions(), state.actions)


def _reinforced(row: Row, units: int) -> Row:
    return (row[SIDEWALK] - units, *row[1:])


def best_deployment(rows: Sequence[Row], units: int) -> Deployment:
    """Of every way to place them, the one that leaves the lanes best after the advance."""
    worths = [
        [
            expected_worth(after_advance(_reinforced(row, more)))
            for more in range(1 + max(0, min(units, STACK + row[SIDEWALK])))
        ]
        for row in rows
    ]
    ways = itertools.product(*(range(len(lane)) for lane in worths))
    return max(
        Deployment(sum(lane[n] for lane, n in zip(worths, way, strict=True)), way)
        for way in ways
        if sum(way) == units
    )


def _gain(row: Row, square: int) -> float:
    return expected_worth(after_action(row, square)) - worth(row)


def _worth_of_actions(rows: Sequence[Row], actions: int) -> float:
    """Of the best so many, taking the likeliest result of the advance and of each action."""
    gains = []
    for row in map(_likeliest, map(after_advance, rows)):
        for square in reversed(range(PORCH)):
            if row[square] < 0 <= row[square + 1] and (gain := _gain(row, square)) > 0:
                gains.append(gain)
                row = _likeliest(after_action(row, square))
    return sum(sorted(gains, reverse=True)[:actions])


def _likeliest(rows: dict[Row, float]) -> Row:
    return max(rows, key=rows.__getitem__)


def share_worth(rows: Sequence[Row], units: int, actions: int) -> float:
    best = best_deployment(rows, units)
    deployed = list(map(_reinforced, rows, best.units))
    return best.worth + _worth_of_actions(deployed, actions) - IN_RESERVE * units


def _share(rows: Sequence[Row], shares: dict[str, tuple[int, int]]) -> Move:
    die = max(shares, key=lambda die: share_worth(rows, *shares[die]))
    if shares[die] == max(shares.values()):
        return Move(die, "More zombies gain more now than more actions would.")
    return Move(die, "More actions gain more now than more zombies would.")


def _deploy(rows: Sequence[Row], units: int) -> Move:
    way = best_deployment(rows, units).units
    lanes = [lane for lane, more in enumerate(way) if more]
    reasons = [f"{LANES[n]} ({_prospect(_reinforced(rows[n], way[n]))})" for n in lanes]
    return Move(
        {Spot(lane, SIDEWALK).name: way[lane] for lane in lanes},
        f"Best lane{'s' * (len(lanes) > 1)} for more zombies: {listed(reasons)}.",
        tuple(Spot(lane, SIDEWALK + steps).name for lane in lanes for steps in range(3)),
    )


def _prospect(row: Row) -> str:
    if row[PORCH]:
        return "no other has room"
    if not any(count > 0 for count in row):
        return "no plants"
    through = round(survivors(row))
    if through > 0:
        return f"about {through} should get through"
    return f"to wear down {counted(sum(count for count in row if count > 0), 'plant')}"


def best_action(rows: Sequence[Row], actions: Sequence[Action]) -> Action | None:
    """None if only attacks are left that would do worse than eating next turn."""
    gains = {a: _gain(rows[a.source.lane], a.source.square) for a in actions}
    worthwhile = [a for a in actions if gains[a] > 0 or a.verb == "move"]
    return max(worthwhile, key=gains.__getitem__, default=None)


def _act(rows: Sequence[Row], actions: Sequence[Action], left: int) -> Move:
    action = best_action(rows, actions)
    if action is None:
        return Move(DONE, "No attack is worth its losses: eating is free.")
    if action.verb == "move":
        had_to_choose = sum(each.verb == "move" for each in actions) > left
        return Move(
            action.id, f"Best step: {action.source.name}." * had_to_choose, (action.target.name,)
        )
    lane = LANES[action.source.lane]
    reason = f"Attacking {action.target.name} gets more zombies down lane {lane}."
    return Move(action.id, reason, (action.target.name,))
