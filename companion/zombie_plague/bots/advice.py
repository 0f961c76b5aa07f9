"""What a human should do with their AP, to get on with the plan and stay alive.

It is the suggestion that a person gets, and the move that a bot makes.
"""

from collections import Counter
from typing import NamedTuple

from companion.kit.contract import Move
from companion.kit.language import Phrase
from companion.kit.prompts import DONE
from companion.zombie_plague.bots.plan import (
    THROUGH_A_BARRICADE,
    Job,
    Plan,
    cost_of,
    from_here,
    is_armed,
    plan_for,
)
from companion.zombie_plague.rules.actions import DRINK, RELOAD, Action, actions, free_deeds
from companion.zombie_plague.rules.cards import kill_chance
from companion.zombie_plague.rules.figures import human_reach, targets, unsearched
from companion.zombie_plague.rules.paths import FAR, Costs, costs_to, reach, tolls_for
from companion.zombie_plague.rules.squares import (
    Pose,
    Square,
    apart,
    faced,
    forward,
    pose_name,
    poses_on,
    square_of,
)
from companion.zombie_plague.state import Human, Plague
from companion.zombie_plague.texts import reasons

# Everything is weighed in AP.
PAST_A_FRIEND, ROUND_A_FRIEND = 4, 60
"""A friend in the way will soon move. But two who wait for each other never do."""
BITE = 3.0
"""What it would pay to be spared one attack."""
SURVIVES_A_FIGHT = 0.65
"""The share of those attacks that it still expects if it stays and fights."""
CROWDED, CROWDING = 3, 0.5
"""What it pays for each zombie this near the square where it ends."""
KILL_IN_THE_WAY, KILL_INDOORS, KILL_OUTDOORS = 12, 8, 3
BARRICADE = 5
"""What it gains by shutting a gap that it passes."""


class Outlook(NamedTuple):
    plan: Plan
    goals: set[Pose]
    costs: Costs
    """To the next job, fights included."""
    bites: Counter[Square]
    """How many attacks the zombies could make on each square next turn."""
    is_shut_off: bool
    """Only taking down a barricade leads to the job."""


def outlook(state: Plague, human: Human, plan: Plan, friend_toll: int) -> Outlook:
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
    nearest = min((cost_of(job, from_here(state, human)) for job in plan.next), default=0)
    is_shut_off = THROUGH_A_BARRICADE <= nearest < FAR and not has_way(state, human, plan)
    tolls = tolls_for(state.barricades, THROUGH_A_BARRICADE if is_shut_off else FAR, crowd)
    goals = {pose: 0 for job in plan.next for pose in job.poses}
    costs = costs_to(house.human_steps, goals, tolls, start=human.pose)
    return Outlook(plan, set(goals), costs, bites, is_shut_off)


def has_way(state: Plague, human: Human, plan: Plan) -> bool:
    ways = reach(state.house.human_steps, human.pose, FAR, (), state.barricades)
    return any(pose in ways for job in plan.next for pose in job.poses)


def advise(state: Plague, human: Human, last: str, drives: bool = False) -> Move:
    """`last` is what they last did this turn."""
    free = free_deeds(state, human, bool(last))
    if RELOAD in free and not human.loads:
        return Move(RELOAD, reasons.empty_gun())
    if DRINK in free:
        return Move(DRINK, reasons.to_get_ahead())
    plan = plan_for(state, human, drives)
    move = best_move(state, human, last, outlook(state, human, plan, PAST_A_FRIEND))
    if move.value == DONE and not last and len(state.standing) > 1:
        return best_move(state, human, last, outlook(state, human, plan, ROUND_A_FRIEND))
    return move


def best_move(state: Plague, human: Human, last: str, ahead: Outlook) -> Move:
    paths = human_reach(state, human)
    risks = {
        square: BITE * ahead.bites[square]
        + CROWDING * sum(apart(square, zombie.square) <= CROWDED for zombie in state.zombies)
        for square in set(map(square_of, paths))
    }
    pose = min(paths, key=lambda pose: ahead.costs[pose] + risks[square_of(pose)])
    deeds = [
        (cost, deed.walk, deed)
        for deed in actions(state, human, paths)
        if {last, deed.verb} != {"clear", "barricade"}
        and (cost := cost_after(state, human, deed, ahead)) is not None
    ]
    if deeds and min(deeds)[0] <= ahead.costs[pose] + risks[square_of(pose)]:
        return Move(min(deeds)[-1].answer)
    if pose == human.pose or last == "move":
        return Move(DONE)
    if ahead.costs[pose] < ahead.costs[human.pose]:
        return Move(pose_name(pose), aim(state, human, ahead.plan.next[0]))
    return Move(pose_name(pose), reasons.to_keep_clear())


def aim(state: Plague, human: Human, job: Job) -> Phrase:
    """A search in another room goes by that room's name."""
    house = state.house
    room = house.building(job.target) if job.verb in ("search", "arm") else ""
    is_far = room and room != house.building(human.square)
    match job.verb:
        case "search":
            return reasons.to_search(
                [*(house.spot_near if is_far else house.search_spot)(job.target)]
            )
        case "arm":
            return reasons.to_find_a_weapon(
                [*(house.spot_near if is_far else house.search_spot)(job.target)]
            )
        case "barricade":
            return reasons.to_barricade([*house.opening_spot(job.target)])
        case "kill":
            return reasons.to_clear_the_house()
        case "lure":
            return reasons.to_lure()
        case "car":
            return reasons.to_the_car()


def cost_after(state: Plague, human: Human, deed: Action, ahead: Outlook) -> float | None:
    """What would be left to pay, on the scale of its costs. None for a deed that is no use."""
    pose, spare, cost = deed.pose, state.ap - deed.walk, ahead.costs[deed.pose]
    is_job = pose in ahead.goals
    is_in_the_way = ahead.costs[forward(pose)] < cost
    match deed.verb:
        case "search":
            is_wanted = deed.target in unsearched(state) or not is_armed(human)
            return deed.walk - FAR if is_wanted else None
        case "car":
            return -FAR if is_job else None
        case "barricade":
            if pose not in ahead.plan.to_build or is_in_the_way:
                return None
            return deed.walk - FAR if is_job else cost - spare - BARRICADE
        case "clear":
            return (
                cost - spare - THROUGH_A_BARRICADE if ahead.is_shut_off and is_in_the_way else None
            )
    hit = targets(state, human, pose, state.figures())
    if not is_armed(human) or any(isinstance(figure, Human) for figure in hit):
        return None
    risk = SURVIVES_A_FIGHT * BITE * ahead.bites[square_of(pose)]
    worth = KILL_INDOORS if hit[0].square in state.house.rooms else KILL_OUTDOORS
    worth = KILL_IN_THE_WAY if is_job or is_in_the_way else worth
    return cost + risk - spare * len(hit) * kill_chance(human.wields) * worth
