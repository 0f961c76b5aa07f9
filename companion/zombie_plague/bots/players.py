"""Shambler's answers for the zombies and for a human's seat, and a table of them to simulate."""

import random
from collections.abc import Mapping

from companion.kit.answers import random_answer, random_throw
from companion.kit.contract import Move
from companion.kit.events import Log
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Notice, Prompt, Roll, Value
from companion.zombie_plague.bots import cunning, shambling
from companion.zombie_plague.bots.advice import advise
from companion.zombie_plague.rules.squares import edge_name, pose_name
from companion.zombie_plague.state import Plague
from companion.zombie_plague.steps.arrivals import AT_RANDOM, ChooseSide, PlaceZombie
from companion.zombie_plague.steps.human_turn import HumanActs
from companion.zombie_plague.steps.searching import Draw, Smash
from companion.zombie_plague.steps.zombie_turn import ZombiesAct, move_id


def think(state: Plague, prompt: Prompt) -> Move:
    level = cunning if state.rules.horde == "cunning" else shambling
    match state.stack[-1]:
        case HumanActs() as step:
            return advise(state, state.human(step.name), step.last)
        case ZombiesAct() as step:
            zombie = step.movers(state)[0]
            pose, reason = level.move(state, zombie)
            return Move(move_id(zombie.number, pose), reason)
        case PlaceZombie() as step:
            pose, reason = level.place(state, step.poses(state))
            return Move(pose_name(pose), reason)
        case Smash():
            edge, reason = level.smash(state)
            return Move(edge_name(edge), reason)
    return Move(LEAVE_TO_SHAMBLER.id if isinstance(prompt, Roll | Notice) else prompt.default)


class People:
    """Real dice and cards, with a style of play for each seat.

    A "survivor" takes every suggestion. A "driver" does too, until it finds the Car Keys.
    """

    def __init__(self, styles: Mapping[str, str], rng: random.Random) -> None:
        self.styles, self.rng = styles, rng

    def observe(self, state: Plague, events: Log) -> None:
        pass

    def answer(self, state: Plague, prompt: Prompt) -> Value:
        step, style = state.stack[-1], self.styles.get(prompt.actor)
        if isinstance(step, Draw):
            return self.rng.choices(list(state.deck), list(state.deck.values()))[0]
        if isinstance(prompt, Roll):
            return random_throw(prompt, self.rng)
        if style == "random" or isinstance(prompt, Notice):
            return random_answer(prompt, self.rng)
        if isinstance(step, ChooseSide):
            return AT_RANDOM
        if isinstance(step, HumanActs):
            if style == "driver":
                return advise(state, state.human(step.name), step.last, drives=True).value
            return prompt.default
        return think(state, prompt).value
