"""What a human should do next: search, arm, barricade and fight.

It is the suggestion that a person gets, and the move that a bot makes.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.kit.contract import Move
from companion.kit.prompts import DONE
from companion.zombie_plague.rules.actions import (
    DRINK,
    RELOAD,
    Action,
    actions,
    car_poses,
    free_options,
)
from companion.zombie_plague.rules.cards import BARE_HANDS, WEAPONS, kill_chance
from companion.zombie_plague.rules.figures import (
    human_reach,
    intruders,
    searches_that_count,
    targets,
    unbarricaded,
    unsearched,
)
from companion.zombie_plague.rules.paths import (
    FAR,
    Costs,
    Path,
    costs_to,
    downhill,
    human_costs,
    reach,
    tolls_for,
)
from companion.zombie_plague.rules.squares import (
    Pose,
    Square,
    apart,
    edge_name,
    faced,
    forward,
    pose_name,
    poses_on,
    square_name,
    square_of,
)
from companion.zombie_plague.state import CAR_AP, Human, Plague

# Everything is weighed in AP.
LEFT_TO_A_FRIEND = 20
"""Added to a job that another human is nearer to."""
PAST_A_FRIEND, ROUND_A_FRIEND = 4, 60
"""A friend in the way will soon move. But two who wait for each other never do."""
INDOORS_LAST = 14
"""Added to a search in the house, where it means to end."""
BITE = 6.0
"""What it would pay to be spared one attack."""
SURVIVES_A_FIGHT = 0.65
"""The share of those attacks that it still expects if it stays and fights."""
CROWDED = 3
"""It pays 1 AP for each zombie this near the square where it ends."""
KILL_IN_THE_WAY, KILL_INDOORS, KILL_OUTDOORS = 12, 6, 4


class Job(NamedTuple):
    poses: Path
    """Where it can be done from."""
    cost: int
    """How unwilling this human is to do it."""
    reason: str


def jobs(state: Plague, human: Human) -> Iterator[Job]:
    house, needed, gaps = state.house, unsearched(state), unbarricaded(state)

    def is_theirs(poses: Path) -> bool:
        costs = human_costs(house, poses)
        return any(costs[friend.pose] < costs[human.pose] for friend in state.standing)

    searches = {square: house.poses_facing(square) for square in searches_that_count(state)}
    for square in needed:
        waits = INDOORS_LAST * (square in house.rooms)
        waits += LEFT_TO_A_FRIEND * is_theirs(searches[square])
        yield Job(searches[square], waits, f"To search {square_name(square)}")
    is_unarmed = human.wields == BARE_HANDS and any(state.deck.get(card) for card in WEAPONS)
    if is_unarmed:
        for square, poses in searches.items():
            if square not in human.searched:
                yield Job(poses, 2, f"To look for a weapon at {square_name(square)}")
    if all(is_theirs(searches[square]) for square in needed):
        for edge in gaps:
            if not needed or house.openings[edge] == "window":
                poses = house.poses_at(edge)[:1]
                waits = LEFT_TO_A_FRIEND * is_theirs(poses)
                yield Job(poses, waits, f"To barricade {edge_name(edge)}")
    for zombie in intruders(state) if not needed else ():
        waits = LEFT_TO_A_FRIEND * (1 + is_unarmed) if gaps else 0
        yield Job(house.poses_facing(zombie.square), waits, f"To clear out {zombie.name}")


class Outlook(NamedTuple):
    goals: dict[Pose, Job]
    costs: Costs
    """To the cheapest goal, fights and barricades included."""
    bites: Counter[Square]
    """How many attacks the zombies could make on each square next turn."""


def outlook(state: Plague, human: Human, drives: bool, friend_toll: int) -> Outlook:
    car = car_poses(state, human) if drives else ()
    wanted = [Job(car, 0, "To reach the car")] if car else jobs(state, human)
    goals = {pose: job for job in sorted(wanted, key=lambda job: -job.cost) for pose in job.poses}
    crowd = Counter({each.square: friend_toll for each in state.standing if each is not human})
    bites, ap = Counter[Square](), state.zombie_ap
    house, others = state.house, state.figures().keys() - {human.square}
    for zombie in state.zombies:
        crowd[zombie.square] += round(1.4 / kill_chance(human.wields))
        crowd.update(map(faced, poses_on(zombie.square)))
        if apart(zombie.square, human.square) <= state.ap + ap:
            paths = reach(house.zombie_steps, zombie.pose, ap - 1, others, state.barricades)
            for pose, path in paths.items():
                bites[faced(pose)] += (ap - len(path)) * house.is_open(pose, state.barricades)
    tolls = tolls_for(state.barricades, 5 if state.rules.take_down else FAR, crowd)
    own_costs = {pose: job.cost for pose, job in goals.items()}
    return Outlook(goals, costs_to(house.human_steps, own_costs, tolls, start=human.pose), bites)


def advise(state: Plague, human: Human, last: str, drives: bool = False) -> Move:
    """`last` is what they last did this turn. They make for the car if anybody has begun on it."""
    free = free_options(state, human, bool(last))
    if RELOAD in free and not human.loads:
        return Move(RELOAD.id, "The gun is empty")
    if DRINK in free:
        return Move(DRINK.id, "To get ahead of the zombies")
    if human.car_ap == CAR_AP:
        return Move(DONE, "To wait for the others")
    drives = drives or any(each.car_ap for each in state.standing)
    move = best_move(state, human, last, outlook(state, human, drives, PAST_A_FRIEND))
    if move.value == DONE and not last:
        return best_move(state, human, last, outlook(state, human, drives, ROUND_A_FRIEND))
    return move


def best_move(state: Plague, human: Human, last: str, ahead: Outlook) -> Move:
    paths = human_reach(state, human)
    risks = {
        square: BITE * ahead.bites[square]
        + sum(apart(square, zombie.square) <= CROWDED for zombie in state.zombies)
        for square in set(map(square_of, paths))
    }
    pose = min(paths, key=lambda pose: ahead.costs[pose] + risks[square_of(pose)])
    deeds = [
        (cost, deed.id, deed)
        for deed in actions(state, human, paths)
        if {last, deed.verb} != {"clear", "barricade"}
        and (cost := cost_after(state, human, deed, ahead)) is not None
    ]
    if deeds and min(deeds)[0] <= ahead.costs[pose] + risks[square_of(pose)]:
        deed = min(deeds)[2]
        return Move(deed.id, f"To {deed.label[0].lower()}{deed.label[1:]}")
    if pose == human.pose or last == "move":
        return Move(DONE)
    job = ahead.goals.get(downhill(state.house.human_steps, ahead.costs, pose)[-1])
    if job and ahead.costs[pose] < ahead.costs[human.pose]:
        return Move(pose_name(pose), job.reason)
    return Move(pose_name(pose), "To keep clear of the zombies")


def cost_after(state: Plague, human: Human, deed: Action, ahead: Outlook) -> float | None:
    """What would be left to pay, on the scale of its costs. None for a deed that is no use."""
    pose, spare, cost = deed.pose, state.ap - deed.walk, ahead.costs[deed.pose]
    is_job = pose in ahead.goals and ahead.goals[pose].cost == cost
    is_in_the_way = ahead.costs[forward(pose)] < cost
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
