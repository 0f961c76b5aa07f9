"""A bot's plants. They plant as the advice says, and attack wherever the horde loses most by it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from companion.kit.combat import CLASSIC
from companion.kit.contract import Move
from companion.kit.odds import Outcomes, throw_outcomes
from companion.kit.prompts import DONE, Allocate, Choice, Prompt
from companion.kit.words import listed
from companion.pvz_skirmish.bots.outlook import Row, after_advance, expected_worth, rows_of
from companion.pvz_skirmish.rules.yard import (
    LANES,
    SHOT_HITS_ON,
    SIDEWALK,
    SPOTS,
    STACK,
    Action,
    Spot,
)
from companion.pvz_skirmish.state import Skirmish
from companion.pvz_skirmish.steps.turn import ShareDice

NEWCOMERS = 2
"""The zombies that are expected to join a lane in their next turn. It was set by trial."""
HIT = (7 - SHOT_HITS_ON) / 6


def think(state: Skirmish, prompt: Prompt) -> Move:
    if isinstance(prompt, Allocate):
        lanes = sorted({LANES[SPOTS[place].lane] for place in prompt.default})
        reason = f"Most in need of plants: lane{'s' * (len(lanes) > 1)} {listed(lanes)}."
        return Move(prompt.default, reason, tuple(prompt.default))
    if isinstance(state.stack[-1], ShareDice) and isinstance(prompt, Choice):
        if prompt.default == prompt.options[0].id:
            return Move(prompt.default, "The lanes need more plants before more shots.")
        return Move(prompt.default, "There are enough plants, so more of them shoot.")
    return _act(rows_of(state), state.open_actions(), state.actions)


def _act(rows: Sequence[Row], actions: Sequence[Action], left: int) -> Move:
    """Each group's best attack. Of as many as there are actions for, P8 puts the shots first."""
    gains = {action: _gain(rows[action.source.lane], action) for action in actions}
    best: dict[Spot, Action] = {}
    for action in sorted(actions, key=gains.__getitem__, reverse=True):
        if gains[action] > 0:
            best.setdefault(action.source, action)
    planned = list(best.values())[:left]
    if not planned:
        return Move(DONE, "No attack is worth its losses.")
    action = next((each for each in planned if each.verb == "shoot"), planned[0])
    reason = f"{action.source.name} does most to hold lane {LANES[action.source.lane]}."
    return Move(action.id, reason, (action.target.name,))


def _with(row: Row, square: int, more: int) -> Row:
    return (*row[:square], row[square] + more, *row[square + 1 :])


@lru_cache(maxsize=1024)
def _threat(row: Row) -> float:
    """What the lane is worth to the Zombies, once more have come and all have advanced."""
    newcomers = min(NEWCOMERS, max(0, STACK + row[SIDEWALK]))
    return expected_worth(after_advance(_with(row, SIDEWALK, -newcomers)))


def _outcomes(verb: str, plants: int, zombies: int) -> Outcomes:
    dice = min(STACK, plants)
    if verb == "attack":
        return throw_outcomes(dice, min(CLASSIC.defence_dice, zombies), False)
    return tuple(
        (0, min(hits, zombies), math.comb(dice, hits) * HIT**hits * (1 - HIT) ** (dice - hits))
        for hits in range(dice + 1)
    )


def _gain(row: Row, action: Action) -> float:
    source, target = action.source.square, action.target.square
    return _threat(row) - sum(
        chance * _threat(_with(_with(row, source, -lost), target, won))
        for lost, won, chance in _outcomes(action.verb, row[source], -row[target])
    )
