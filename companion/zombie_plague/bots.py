"""A human who searches, arms, barricades and fights, to stand in for people in simulations."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from companion.kit.answers import random_answer, random_throw
from companion.kit.events import Log
from companion.kit.game import Move
from companion.kit.prompts import DONE, Prompt, Roll, Value
from companion.zombie_plague.actions import Action, actions, car_poses
from companion.zombie_plague.arrivals import AT_RANDOM, ChooseSide
from companion.zombie_plague.cards import BARE_HANDS, WEAPONS, kill_chance
from companion.zombie_plague.human_turn import DRINK, RELOAD, HumanActs
from companion.zombie_plague.paths import FAR, Costs, Path, costs_to, human_costs, reach, tolls_for
from companion.zombie_plague.rules import (
    human_reach,
    intruders,
    searchable,
    targets,
    unbarricaded,
    unsearched,
)
from companion.zombie_plague.searching import Draw
from companion.zombie_plague.squares import (
    Pose,
    Square,
    apart,
    faced,
    forward,
    pose_name,
    poses_on,
    square_of,
)
from companion.zombie_plague.state import CAR_AP, ZOMBIE_AP, Human, Plague

# The bot weighs everything in AP.
LEFT_TO_A_FRIEND = 20
"""Added to a job that another human is nearer to."""
INDOORS_LAST = 14
"""Added to a search in the house, where it means to end."""
BITE = 6.0
"""What it would pay to be spared one attack."""
SURVIVES_A_FIGHT = 0.65
"""The share of those attacks that it still expects if it stays and fights."""
CROWDED = 3
"""It pays 1 AP for each zombie this near the square where it ends."""
KILL_IN_THE_WAY, KILL_INDOORS, KILL_OUTDOORS = 12, 6, 4


class People:
    """Real dice and cards, with a style of play for each seat.

    A "survivor" plays for the house. A "driver" does too, until it finds the Car Keys.
    """

    def __init__(
        self, styles: Mapping[str, str], rng: random.Random, horde: Callable[[Plague, Prompt], Move]
    ) -> None:
        self.styles, self.rng, self.horde = styles, rng, horde

    def observe(self, state: Plague, events: Log) -> None:
        pass

    def answer(self, state: Plague, prompt: Prompt) -> Value:
        step = state.stack[-1]
        if isinstance(step, Draw):
            return self.rng.choices(list(state.deck), list(state.deck.values()))[0]
        if isinstance(prompt, Roll):
            return random_throw(prompt, self.rng)
        if self.styles[prompt.actor] == "random":
            return random_answer(prompt, self.rng)
        if isinstance(step, ChooseSide):
            return AT_RANDOM
        if isinstance(step, HumanActs):
            return decide(state, step, drives=self.styles[prompt.actor] == "driver")
        return self.horde(state, prompt).value


def jobs(state: Plague, human: Human) -> Iterator[tuple[Path, int]]:
    """The poses from which each job can be done, and how unwilling this human is to do it."""
    house, needed, gaps = state.house, unsearched(state), unbarricaded(state)

    def is_theirs(poses: Path) -> bool:
        costs = human_costs(house, poses)
        return any(costs[friend.pose] < costs[human.pose] for friend in state.standing)

    searches = {square: house.poses_facing(square) for square in searchable(state)}
    for square in needed:
        waits = INDOORS_LAST * (square in house.rooms)
        yield searches[square], waits + LEFT_TO_A_FRIEND * is_theirs(searches[square])
    is_unarmed = human.wields == BARE_HANDS and any(state.deck.get(card) for card in WEAPONS)
    if is_unarmed:
        yield from ((poses, 2) for s, poses in searches.items() if s not in human.searched)
    if all(is_theirs(searches[square]) for square in needed):
        for edge in gaps:
            if not needed or house.openings[edge] == "window":
                poses = house.poses_at(edge)[:1]
                yield poses, LEFT_TO_A_FRIEND * is_theirs(poses)
    for zombie in intruders(state) if not needed else ():
        waits = LEFT_TO_A_FRIEND * (1 + is_unarmed) if gaps else 0
        yield house.poses_facing(zombie.square), waits


class Outlook(NamedTuple):
    goals: dict[Pose, int]
    costs: Costs
    """To the cheapest goal, fights and barricades included."""
    bites: Counter[Square]
    """How many attacks the zombies could make on each square next turn."""


def outlook(state: Plague, human: Human, drives: bool) -> Outlook:
    goals = dict.fromkeys(car_poses(state, human) if drives else (), 0)
    for poses, cost in () if goals else jobs(state, human):
        for pose in poses:
            goals[pose] = min(cost, goals.get(pose, FAR))
    crowd = Counter({friend.square: 4 for friend in state.standing if friend is not human})
    bites, ap = Counter[Square](), ZOMBIE_AP * (1 + state.stench)
    house, others = state.house, state.figures().keys() - {human.square}
    for zombie in state.zombies:
        crowd[zombie.square] += round(1.4 / kill_chance(human.wields))
        crowd.update(map(faced, poses_on(zombie.square)))
        if apart(zombie.square, human.square) <= state.ap + ap:
            paths = reach(house.zombie_steps, zombie.pose, ap - 1, others, state.barricades)
            for pose, path in paths.items():
                bites[faced(pose)] += (ap - len(path)) * house.is_open(pose, state.barricades)
    tolls = tolls_for(state.barricades, 5 if state.rules.take_down else FAR, crowd)
    return Outlook(goals, costs_to(house.human_steps, goals, tolls, start=human.pose), bites)


def decide(state: Plague, step: HumanActs, drives: bool) -> str:
    human = state.human(step.name)
    free = step.free_options(state, human)
    if RELOAD in free and not human.loads:
        return RELOAD.id
    if DRINK in free:
        return DRINK.id
    if human.car_ap == CAR_AP:
        return DONE
    paths, ahead = human_reach(state, human), outlook(state, human, drives)
    risks = {
        square: BITE * ahead.bites[square]
        + sum(apart(square, zombie.square) <= CROWDED for zombie in state.zombies)
        for square in set(map(square_of, paths))
    }
    pose = min(paths, key=lambda pose: ahead.costs[pose] + risks[square_of(pose)])
    deeds = [
        (cost, deed.id)
        for deed in actions(state, human, paths)
        if {step.last, deed.verb} != {"clear", "barricade"}
        and (cost := cost_after(state, human, deed, ahead)) is not None
    ]
    if deeds and min(deeds)[0] <= ahead.costs[pose] + risks[square_of(pose)]:
        return min(deeds)[1]
    return DONE if pose == human.pose else pose_name(pose)


def cost_after(state: Plague, human: Human, deed: Action, ahead: Outlook) -> float | None:
    """What would be left to pay, on the scale of its costs. None for a deed that is no use."""
    pose, spare, cost = deed.pose, state.ap - deed.walk, ahead.costs[deed.pose]
    is_job, is_in_the_way = ahead.goals.get(pose) == cost, ahead.costs[forward(pose)] < cost
    match deed.verb:
        case "search":
            is_wanted = deed.target in unsearched(state) or pose in ahead.goals
            return deed.walk - FAR if is_wanted else None
        case "car":
            return -FAR if is_job else None
        case "barricade":
            return cost - spare - 5 if is_job and deed.target in unbarricaded(state) else None
        case "clear":
            return cost - spare if is_in_the_way and spare > 1 else None
    hit = targets(state, human, pose, state.figures())
    if any(isinstance(figure, Human) for figure in hit):
        return None
    risk = SURVIVES_A_FIGHT * BITE * ahead.bites[square_of(pose)]
    if human.wields == BARE_HANDS:
        return cost + risk - spare if is_job or is_in_the_way else None
    worth = KILL_INDOORS if hit[0].square in state.house.rooms else KILL_OUTDOORS
    worth = KILL_IN_THE_WAY if is_job or is_in_the_way else worth
    return cost + risk - spare * len(hit) * kill_chance(human.wields) * worth
