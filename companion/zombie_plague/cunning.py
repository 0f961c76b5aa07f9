"""The second level of the horde, which plans together.

Humans are twice as fast, so a chase is wasted. The horde waits where they have to come, breaks
what they have built, and closes in from every side. The plan is worked out afresh from the board
for each zombie, so a correction or a person's move cannot put it out of date.
"""

from collections.abc import Iterator
from typing import NamedTuple

from companion.zombie_plague import shambling
from companion.zombie_plague.actions import can_use_car
from companion.zombie_plague.cards import BARE_HANDS, kill_chance
from companion.zombie_plague.paths import (
    FAR,
    Costs,
    Path,
    costs_to,
    human_costs,
    tolls_for,
    zombie_costs,
)
from companion.zombie_plague.rules import (
    BREAK_IN,
    covered,
    mob_at,
    prey,
    unbarricaded,
    unsearched,
    zombie_reach,
)
from companion.zombie_plague.squares import (
    Edge,
    Pose,
    Square,
    apart,
    edge_name,
    opposite,
    poses_on,
    sides_of,
    square_name,
    square_of,
    turned,
)
from companion.zombie_plague.state import Plague, Zombie

# The horde weighs everything in AP.
POUNCE = 3
"""A zombie this near a human drops its job and closes in."""
SURROUND = 8
"""How far it looks for a free side of a human."""
UNDER_FIRE = 3.0
"""What it would pay to be spared an attack that is sure to kill."""
BREAKING_IN = 10
"""The toll on a barricade."""
LAST_OPENINGS = 2
LAST_SEARCHES = 3
GUARDS = 2
CAR = 1
LURK = 0
LURK_FROM = 2
WEAK = 0
SIEGE_FIRST = 1
SEARCH_FROM = 6
SIEGE_FROM = 1
SIEGE_RANGE = 20


class Job(NamedTuple):
    goals: Path
    reason: str
    zombies: int
    mobs: Square = 0
    """For a siege, the square that the four must be joined to."""


def way_to(state: Plague, goals: Path) -> Costs:
    return zombie_costs(state.house, goals, state.barricades, shambling.LAST_RESORT)


def on_square(square: Square) -> Path:
    return tuple(poses_on(square))


def siege(state: Plague) -> Job | None:
    """The side of a barricade that four zombies can reach soonest."""
    house, best = state.house, (SIEGE_RANGE * BREAK_IN, None)
    if len(state.zombies) < BREAK_IN or len(state.barricades) < SIEGE_FROM:
        return None
    for edge in state.barricades:
        for pose in house.poses_at(edge):
            square = square_of(pose)
            costs = zombie_costs(house, on_square(square), (), 0)
            indoors = square in house.rooms
            near = sorted(
                costs[z.pose]
                for z in state.zombies
                if edge not in house.outer_openings or (z.square in house.rooms) == indoors
            )
            if len(near) >= BREAK_IN and (total := sum(near[:BREAK_IN])) < best[0]:
                job = Job(on_square(square), f"To break {edge_name(edge)}", BREAK_IN, square)
                best = total, job
    return best[1]


def lair(state: Plague) -> Path:
    house = state.house
    poses = [p for s in house.searches if s in house.rooms for p in house.poses_facing(s)]
    return (turned(max(poses, key=lambda p: min(apart(square_of(p), h.square) for h in state.in_play)), 2),)


def lure(state: Plague) -> Costs:
    weak = [h for h in state.in_play if kill_chance(h.wields) < WEAK]
    if not weak:
        return shambling.scent(state)
    poses = tuple(pose for human in weak for pose in shambling.biting_poses(state, human))
    return way_to(state, poses)


def posts(state: Plague) -> Iterator[Job]:
    """Where the humans still have to come."""
    house, searches, gaps = state.house, unsearched(state), unbarricaded(state)

    def time_left(square: Square) -> int:
        costs = human_costs(house, house.poses_facing(square))
        return min((costs[human.pose] for human in state.standing), default=0)

    if CAR and any(can_use_car(state, human) for human in state.standing):
        for door in house.car_doors:
            yield Job(on_square(door), "To keep them from the car", CAR)
    if LURK and len(searches) <= LURK_FROM:
        yield Job(lair(state), "To keep a zombie in the house", LURK)
    for square in sorted(searches, key=time_left, reverse=True)[:LAST_SEARCHES * (len(searches) <= SEARCH_FROM)]:
        poses = tuple(turned(pose, 2) for pose in house.poses_facing(square))
        yield Job(poses, f"To guard the search at {square_name(square)}", GUARDS)
    for edge in gaps if len(gaps) <= LAST_OPENINGS else ():
        pose = turned(house.poses_at(edge)[0], 2)
        yield Job((pose,), f"To hold {edge_name(edge)} open", GUARDS)


def job_of(state: Plague, zombie: Zombie) -> Job | None:
    """Each job in turn takes the nearest zombies that are left."""
    scent = shambling.scent(state)
    idle = [z for z in state.zombies if scent[z.pose] > POUNCE]
    if zombie not in idle:
        return None
    for job in filter(None, (siege(state), *posts(state)) if SIEGE_FIRST else (*posts(state), siege(state))):
        if job.mobs and len(idle) < BREAK_IN:
            continue
        costs = way_to(state, job.goals)
        idle.sort(key=lambda z: (costs[z.pose], z.number))
        if zombie in idle[: job.zombies] and costs[zombie.pose] < shambling.LAST_RESORT:
            return job
        del idle[: job.zombies]
    return None


def danger(state: Plague) -> dict[Square, float]:
    figures, squares = {}, {}
    for human in state.standing:
        if human.wields != BARE_HANDS:
            for square in covered(state, human, human.pose, figures):
                squares[square] = UNDER_FIRE * kill_chance(human.wields)
    return squares


def way_round(state: Plague, zombie: Zombie) -> Costs:
    standing = {z.square: FAR for z in state.zombies if z is not zombie and (not z.ap or prey(state, z.pose))}
    standing |= {human.square: FAR for human in state.standing}
    goals = {
        pose: 0
        for human in state.standing
        for pose in state.house.poses_facing(human.square)
        if square_of(pose) not in standing and state.house.is_open(pose, state.barricades)
    }
    tolls = tolls_for(state.barricades, FAR, standing)
    return costs_to(state.house.zombie_steps_reversed, goals, tolls, SURROUND)


def move(state: Plague, zombie: Zombie) -> tuple[Pose, str]:
    paths = zombie_reach(state, zombie, zombie.ap)
    for pose, path in paths.items():
        if len(path) < zombie.ap and (human := prey(state, pose)):
            return pose, f"To attack {human.name}"
    job, costs = job_of(state, zombie), shambling.scent(state)
    if not job and costs[zombie.pose] > POUNCE:
        costs = lure(state)
    if job:
        costs, reason = way_to(state, job.goals), job.reason
    else:
        reason = f"To hunt {shambling.quarry(state, zombie.pose, costs).name}"
        if costs[zombie.pose] <= SURROUND and (around := way_round(state, zombie))[zombie.pose] < FAR:
            costs, reason = around, reason.replace("hunt", "surround", 1)
    risk = danger(state)
    return min(paths, key=lambda pose: costs[pose] + risk.get(square_of(pose), 0)), reason


from companion.zombie_plague.shambling import place, smash
