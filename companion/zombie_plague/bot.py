"""A human who searches, arms, barricades and fights, to stand in for people in simulations."""

import random
from collections.abc import Callable, Iterator, Mapping

from companion.answers import random_answer, random_throw
from companion.events import Log
from companion.game import Move
from companion.prompts import DONE, Notice, Prompt, Roll, Value
from companion.zombie_plague.actions import Action, actions, can_use_car
from companion.zombie_plague.arrivals import AT_RANDOM, ChooseSide
from companion.zombie_plague.cards import BARE_HANDS, WEAPONS, kill_chance
from companion.zombie_plague.human_turn import DRINK, RELOAD, HumanActs
from companion.zombie_plague.paths import FAR, Costs, Path, costs_to, human_costs, tolls_for
from companion.zombie_plague.rules import (
    human_reach,
    intruders,
    searchable,
    targets,
    unbarricaded,
    unsearched,
    zombie_reach,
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
INDOORS_LAST = 10
"""Added to a search in the house, where it means to end."""
BITE = 1.5
"""What it would pay to be spared one attack."""
CAR_IS_WORTH = 3
"""It runs for the car while more jobs than this are left."""


class People:
    """Real dice and cards, with a style of play for each seat."""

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
        if self.styles[prompt.actor] == "random" or isinstance(prompt, Notice):
            return random_answer(prompt, self.rng)
        if isinstance(step, ChooseSide):
            return AT_RANDOM
        if isinstance(step, HumanActs):
            return decide(state, step)
        return self.horde(state, prompt).value


def jobs(state: Plague, human: Human) -> Iterator[tuple[Path, int]]:
    """The poses from which each job can be done, and how unwilling this human is to do it."""
    house, needed, gaps = state.house, unsearched(state), unbarricaded(state)
    friends = [each for each in state.standing if each is not human]

    def shared(poses: Path, cost: int) -> tuple[Path, int]:
        costs = human_costs(house, poses)
        is_theirs = any(costs[friend.pose] < costs[human.pose] for friend in friends)
        return poses, cost + LEFT_TO_A_FRIEND * is_theirs

    if wants_car(state, human):
        yield tuple(pose for door in house.car_doors for pose in poses_on(door)), 0
        return
    if any(friend.car_ap == CAR_AP for friend in friends):
        yield tuple(pose for square in sorted(house.beside_car) for pose in poses_on(square)), 0
        return
    is_unarmed = human.wields == BARE_HANDS and any(
        state.deck[w] for w in WEAPONS if w in state.deck
    )
    searches = [
        shared(house.poses_facing(square), INDOORS_LAST * (square in house.rooms))
        for square in needed
    ]
    yield from searches
    for square in searchable(state) if is_unarmed else ():
        if square not in human.searched:
            yield house.poses_facing(square), 0
    if all(cost >= LEFT_TO_A_FRIEND for _, cost in searches):
        for edge in gaps:
            if not needed or house.openings[edge] == "window":
                yield shared(house.poses_at(edge)[:1], 0)
    for zombie in intruders(state) if not needed else ():
        yield house.poses_facing(zombie.square), LEFT_TO_A_FRIEND * (1 + is_unarmed) * bool(gaps)


def wants_car(state: Plague, human: Human) -> bool:
    left = len(unsearched(state)) + len(unbarricaded(state)) + len(intruders(state))
    return can_use_car(state, human) and (left > CAR_IS_WORTH or human.car_ap > 0)


def costs_of_jobs(state: Plague, human: Human) -> tuple[dict[Pose, int], Costs]:
    goals: dict[Pose, int] = {}
    for poses, cost in jobs(state, human):
        for pose in poses:
            goals[pose] = min(cost, goals.get(pose, FAR))
    fight = round(1 / kill_chance(human.wields))
    crowd = {zombie.square: fight for zombie in state.zombies}
    crowd |= {friend.square: 4 for friend in state.standing if friend is not human}
    tolls = tolls_for(state.barricades, 5 if state.rules.take_down else FAR, crowd)
    return goals, costs_to(state.house.human_steps, goals, tolls, start=human.pose)


def bites_by_square(state: Plague, human: Human) -> dict[Square, int]:
    """How many attacks the zombies could make on each square next turn."""
    ap, bites = ZOMBIE_AP * (1 + state.stench), dict[Square, int]()
    for zombie in state.zombies:
        if apart(zombie.square, human.square) <= state.ap + ap:
            most: dict[Square, int] = {}
            for pose, path in zombie_reach(state, zombie, ap - 1).items():
                if state.house.is_open(pose, state.barricades):
                    most.setdefault(faced(pose), ap - len(path))
            for square, count in most.items():
                bites[square] = bites.get(square, 0) + count
    return bites


def decide(state: Plague, step: HumanActs) -> str:
    human = state.human(step.name)
    free = step.free_options(state, human)
    if RELOAD in free and not human.loads:
        return RELOAD.id
    if DRINK in free:
        return DRINK.id
    if human.car_ap == CAR_AP:
        return DONE
    paths, bites = human_reach(state, human), bites_by_square(state, human)
    goals, costs = costs_of_jobs(state, human)
    deeds = [
        (cost, deed.id)
        for deed in actions(state, human, paths)
        if (step.last, deed.verb) not in (("clear", "barricade"), ("barricade", "clear"))
        and (cost := cost_after(state, human, deed, goals, costs)) is not None
    ]
    pose = min(paths, key=lambda pose: costs[pose] + BITE * bites.get(square_of(pose), 0))
    walking = costs[pose] + BITE * bites.get(square_of(pose), 0)
    if deeds and min(deeds)[0] <= walking:
        return min(deeds)[1]
    return DONE if pose == human.pose else pose_name(pose)


def cost_after(
    state: Plague, human: Human, deed: Action, goals: Mapping[Pose, int], costs: Costs
) -> float | None:
    """What would be left to pay, on the scale of `costs`. None for a deed that is no use."""
    pose, spare = deed.pose, state.ap - deed.walk
    is_on_the_way = costs[forward(pose)] < costs[pose]
    match deed.verb:
        case "search":
            is_wanted = deed.target in unsearched(state) or pose in goals
            return -FAR + deed.walk if is_wanted else None
        case "car":
            return -FAR if wants_car(state, human) else None
        case "barricade":
            return costs[pose] - spare - 5 if goals.get(pose) == costs[pose] else None
        case "clear":
            return costs[pose] - spare if is_on_the_way and spare > 1 else None
    hit = targets(state, human, pose, state.figures())
    if any(isinstance(figure, Human) for figure in hit):
        return None
    is_job = goals.get(pose) == costs[pose] or hit[0].square in state.house.rooms
    if human.wields == BARE_HANDS:
        return costs[pose] - spare if is_on_the_way or goals.get(pose) == costs[pose] else None
    worth = 12 if is_job or is_on_the_way else 4
    return costs[pose] - spare * len(hit) * kill_chance(human.wields) * worth
