"""What the cunning horde does with the zombies that are too far from a human to hunt."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from companion.kit.language import Text
from companion.zombie_plague.bots.shambling import LAST_RESORT, scent
from companion.zombie_plague.rules.figures import BREAK_IN, unbarricaded, unsearched
from companion.zombie_plague.rules.paths import Costs, Path, human_costs, zombie_costs
from companion.zombie_plague.rules.squares import (
    Square,
    poses_on,
    sides_of,
    square_of,
    turned,
)
from companion.zombie_plague.state import Plague, Zombie
from companion.zombie_plague.texts import reasons

SHUT_OUT = 40
"""The most that a zombie reckons its way to a human to cost, in AP."""
HUNTING = 8
"""A zombie within this many AP of a human takes no job."""
SIEGE = 6
"""The AP that a barricade must save each of four zombies, with one more for each open gap."""
LAST_SEARCHES = 3
LAST_OPENINGS = 1
GUARDS = 2


class Job(NamedTuple):
    goals: Path
    reason: Text


def way_to(state: Plague, goals: Path) -> Costs:
    return zombie_costs(state.house, goals, state.barricades, LAST_RESORT)


def work_left(state: Plague) -> Path:
    """The poses that the humans must come to next."""
    house = state.house
    searching = [pose for square in unsearched(state) for pose in house.poses_facing(square)]
    return tuple(searching or (house.poses_at(edge)[0] for edge in unbarricaded(state)))


def siege(state: Plague, idle: list[Zombie]) -> tuple[Job, list[Zombie]] | None:
    """The outer barricade, and the four on one side of it, who gain most by breaking it."""
    house, delay = state.house, SIEGE + len(unbarricaded(state))
    hunt, best, most = scent(state), None, 0
    for edge in house.outer_openings if len(idle) >= BREAK_IN else ():
        for square in map(square_of, house.poses_at(edge) if edge in state.barricades else ()):
            goals = tuple(poses_on(square))
            costs = zombie_costs(house, goals, (), 0)
            gains = sorted(
                (min(hunt[z.pose], SHUT_OUT) - costs[z.pose] - delay, z.number)
                for z in idle
                if (z.square in house.rooms) == (square in house.rooms)
            )[-BREAK_IN:]
            if len(gains) == BREAK_IN and (gain := sum(each for each, _ in gains)) > most:
                four = [z for z in idle if z.number in [number for _, number in gains]]
                best, most = (Job(goals, reasons.to_break([*house.opening_spot(edge)])), four), gain
    return best


def posts(state: Plague) -> Iterator[Job]:
    """Where the humans must still stand: at one of the last searches, and at the last gap."""
    house, searches, gaps = state.house, unsearched(state), unbarricaded(state)

    def guarding(square: Square) -> Path:
        return tuple(turned(pose, 2) for pose in house.poses_facing(square))

    def head_start(square: Square) -> float:
        theirs = human_costs(house, house.poses_facing(square))
        ours = zombie_costs(house, guarding(square), (), 0)
        first = min((theirs[human.pose] for human in state.standing), default=0)
        return first / 2 - fmean(ours[zombie.pose] for zombie in state.zombies)

    if 0 < len(searches) <= LAST_SEARCHES:
        square = max(searches, key=head_start)
        yield Job(guarding(square), reasons.to_guard([*house.search_spot(square)]))
    for edge in gaps if len(gaps) <= LAST_OPENINGS else ():
        yield Job(
            (turned(house.poses_at(edge)[0], 2),), reasons.to_hold_open([*house.opening_spot(edge)])
        )


def lairs(state: Plague, zombie: Zombie) -> Path:
    """Where it can wait indoors and block nobody: clear of every opening and every other zombie."""
    house = state.house
    indoors = [square for square in house.rooms if square in house.free]
    busy = [square for edge in house.openings for square in sides_of(edge)]
    busy += [other.square for other in state.zombies if other is not zombie]
    crowded = {*busy, *(beside for square in busy for beside in house.neighbours(square, ()))}
    clear = [square for square in indoors if square not in crowded]
    return tuple(pose for square in clear or indoors for pose in poses_on(square))


def job_of(state: Plague, zombie: Zombie) -> Job | None:
    """Each post takes the nearest zombies, a siege any four not close to one. The rest go in."""
    house, hunt = state.house, scent(state)
    if hunt[zombie.pose] <= HUNTING:
        return None
    idle = [each for each in state.zombies if hunt[each.pose] > HUNTING]
    spare, post = list(idle), None
    for job in posts(state):
        costs = way_to(state, job.goals)
        for guard in sorted(idle, key=lambda each: (costs[each.pose], each.number))[:GUARDS]:
            if costs[guard.pose] < LAST_RESORT:
                idle.remove(guard)
                post = job if guard is zombie else post
            if costs[guard.pose] <= HUNTING:
                spare.remove(guard)
    if (found := siege(state, spare)) and zombie in found[1]:
        return found[0]
    if post:
        return post
    is_home = zombie.square in house.rooms and any(h.square in house.rooms for h in state.standing)
    if len(unsearched(state)) <= 1 and not is_home:
        indoors = lairs(state, zombie)
        if way_to(state, indoors)[zombie.pose] < LAST_RESORT:
            return Job(indoors, reasons.to_stay_indoors())
    return None
