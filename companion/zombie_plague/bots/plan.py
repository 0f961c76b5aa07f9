"""The humans' plan: who does which job next, and which way in must stay open for whom.

It is worked out afresh from the board, so no correction can put it out of date. Everything is
weighed in AP.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from companion.zombie_plague.rules.actions import car_poses
from companion.zombie_plague.rules.cards import BARE_HANDS, WEAPONS, kill_chance
from companion.zombie_plague.rules.figures import intruders, searchable, unbarricaded, unsearched
from companion.zombie_plague.rules.house import House
from companion.zombie_plague.rules.paths import FAR, Costs, Path, human_costs, reach
from companion.zombie_plague.rules.squares import Edge, Pose, apart, edge_ahead, poses_on, square_of
from companion.zombie_plague.state import CAR_AP, HUMAN_AP, Human, Plague, Zombie

THROUGH_A_BARRICADE = 40
"""More than any way round, so one comes down only where there is none."""
SHARING = 0.3
"""The weight of all the walking, beside that of the longest share."""
WORTH_A_WEAPON = 10
"""The detour that somebody with bare hands makes for a search."""
PATIENCE, PATIENCE_LOST = 190, 7
"""The house is worth this much more work than the car, less so much for each round played."""
FEW_JOBS = 5
"""With no more left than this, every order is tried."""
ROOM_TO_MOVE = 12
"""Bare hands that can reach fewer squares are cornered."""
LURE = range(7, 11)
"""How many squares from the way out a human waits, to draw the zombies after them."""


class Job(NamedTuple):
    verb: Literal["search", "arm", "barricade", "kill", "lure", "car"]
    target: int
    """A square, an edge or a zombie's number."""
    poses: Path
    """Where it can be done from."""


class Plan(NamedTuple):
    next: list[Job]
    """Any of these will do as the next job."""
    to_build: set[Pose]
    """From where a gap may be barricaded, so that nobody has to open it again."""


def is_indoors(house: House, job: Job) -> bool:
    return square_of(job.poses[0]) in house.rooms


def is_armed(human: Human) -> bool:
    return human.wields != BARE_HANDS


def from_here(state: Plague, human: Human) -> Costs:
    toll = THROUGH_A_BARRICADE if state.rules.take_down else FAR
    return human_costs(state.house, (human.pose,), state.barricades, toll)


def cost_of(job: Job, costs: Costs) -> int:
    return min((costs[pose] for pose in job.poses), default=FAR)


@lru_cache(maxsize=8192)
def between(house: House, one: Job, other: Job) -> int:
    return cost_of(one, human_costs(house, other.poses)) + 1


def comes_next(house: House, jobs: frozenset[Job]) -> list[Job]:
    """Searches outdoors come before all else, so that nobody has to go out again."""
    outdoors = [job for job in jobs if job.verb == "search" and not is_indoors(house, job)]
    return sorted(outdoors or jobs)


@lru_cache(maxsize=16384)
def tour(house: House, first: Job, rest: frozenset[Job]) -> tuple[int, tuple[Job, ...]]:
    """The AP and the order for all of these: the best there is, once few enough are left."""
    if not rest:
        return 0, (first,)
    nearest = sorted(comes_next(house, rest), key=lambda job: between(house, first, job))
    tours = (
        (between(house, first, job) + cost, (first, *order))
        for job in nearest[: len(rest) if len(rest) <= FEW_JOBS else 1]
        for cost, order in [tour(house, job, rest - {job})]
    )
    return min(tours)


def in_order(house: House, jobs: frozenset[Job], costs: Costs) -> tuple[int, tuple[Job, ...]]:
    """Only the walk to the first depends on where they stand, so no step makes them turn back."""
    tours = (
        (cost_of(job, costs) + 1 + cost, order)
        for job in comes_next(house, jobs)
        for cost, order in [tour(house, job, jobs - {job})]
    )
    return min(tours, default=(0, ()))


def is_cornered(state: Plague, human: Human) -> bool:
    zombies = {zombie.square for zombie in state.zombies}
    ways = reach(state.house.human_steps, human.pose, 3 * HUMAN_AP, zombies, state.barricades)
    return not is_armed(human) and len({*map(square_of, ways)}) < ROOM_TO_MOVE


def shared_out(state: Plague, human: Human) -> tuple[dict[str, list[Job]], int]:
    """Each human's searches and barricades in order, and the AP of the longest share.

    Each job goes where it adds least, the farthest first. A friend who is cornered gets none.
    """
    house = state.house
    jobs = [Job("search", square, house.poses_facing(square)) for square in unsearched(state)]
    outdoors = [job for job in jobs if not is_indoors(house, job)]
    jobs += [Job("barricade", edge, house.poses_at(edge)) for edge in unbarricaded(state)]
    free = [each for each in state.standing if each is human or not is_cornered(state, each)]
    starts = {each.name: from_here(state, each) for each in free}
    first = {name: {job: cost_of(job, costs) for job in jobs} for name, costs in starts.items()}
    shares: dict[str, list[Job]] = {name: [] for name in starts}
    lengths = dict.fromkeys(starts, 0)

    def leg(name: str, before: Job | None, job: Job | None) -> int:
        if job is None:
            return 0
        return between(house, before, job) if before else first[name][job] + 1

    def add(job: Job) -> None:
        places = []
        for name, share in shares.items():
            ends: list[Job | None] = [None, *share, None]
            others = max((lengths[other] for other in shares if other != name), default=0)
            prefix = sum(each in outdoors for each in share)
            for at in range(prefix + 1) if job in outdoors else range(prefix, len(share) + 1):
                before, after = ends[at : at + 2]
                more = leg(name, before, job) + leg(name, job, after) - leg(name, before, after)
                places.append((max(others, lengths[name] + more) + SHARING * more, at, more, name))
        _, at, more, name = min(places, key=lambda place: place[0])
        shares[name].insert(at, job)
        lengths[name] += more

    jobs.sort(key=lambda job: (job not in outdoors, -min(first[name][job] for name in first)))
    for job in jobs:
        add(job)
    for job in jobs:
        name = next(name for name in shares if job in shares[name])
        shares[name].remove(job)
        lengths[name] = sum(leg(name, *pair) for pair in pairwise([None, *shares[name]]))
        add(job)
    tours = {name: in_order(house, frozenset(shares[name]), starts[name]) for name in shares}
    idle: dict[str, list[Job]] = {each.name: [] for each in state.standing}
    return idle | {name: [*order] for name, (_, order) in tours.items()}, max(tours.values())[0]


def weapon_search(state: Plague, human: Human) -> Job | None:
    if is_armed(human) or not any(state.deck.get(card) for card in WEAPONS):
        return None
    squares = [square for square in searchable(state) if square not in human.searched]
    jobs = [Job("arm", square, state.house.poses_facing(square)) for square in squares]
    return min(jobs, key=lambda job: cost_of(job, from_here(state, human)), default=None)


def poses_indoors(house: House, zombie: Zombie) -> Path:
    poses = house.poses_facing(zombie.square)
    return tuple(pose for pose in poses if square_of(pose) in house.rooms) or poses


def with_fights(state: Plague, shares: Mapping[str, list[Job]]) -> None:
    """Adds the search for a weapon, and the zombies indoors for those who have one."""
    house, inside = state.house, intruders(state)
    fighters = [human for human in state.standing if is_armed(human)]
    fighters_inside = [human for human in fighters if human.square in house.rooms]
    for human in state.standing:
        share, costs = shares[human.name], from_here(state, human)
        if (job := weapon_search(state, human)) and cost_of(job, costs) < THROUGH_A_BARRICADE:
            is_near = share and cost_of(job, costs) <= WORTH_A_WEAPON
            if is_near or not any(each.verb == "search" for each in share):
                share.insert(0 if is_near or inside else len(share), job)
        elif job and inside and not fighters:
            share.append(job)
        can_get_in = unbarricaded(state) or not fighters_inside
        if human in fighters_inside or (human in fighters and can_get_in):
            share += [Job("kill", z.number, poses_indoors(house, z)) for z in inside]


def needs_of(state: Plague, human: Human, share: Sequence[Job]) -> list[Job]:
    """Those of their jobs that a barricade must not cut them off from."""
    friends = (each for each in state.standing if each is not human)
    has_fighter = any(is_armed(each) and each.square in state.house.rooms for each in friends)
    verbs = {"search", "lure"} | (
        {"arm", "kill"} if intruders(state) and not has_fighter else set()
    )
    return [job for job in share if job.verb in verbs]


def way_through(state: Plague, human: Human, needs: Sequence[Job]) -> Edge | None:
    """The gap by which they must still go in or out, if they must."""
    house, costs = state.house, from_here(state, human)
    beyond = [job for job in needs if is_indoors(house, job) != (human.square in house.rooms)]
    gaps = [Job("barricade", edge, house.poses_at(edge)) for edge in unbarricaded(state)]
    if not beyond or not gaps:
        return None
    return min(gaps, key=lambda gap: cost_of(gap, costs) + between(house, beyond[0], gap)).target


def poses_to_build(state: Plague, human: Human, shares: Mapping[str, list[Job]]) -> set[Pose]:
    """A friend's way in stays open. Their own, and the last, is shut from the side they need."""
    house, gaps = state.house, unbarricaded(state)
    needs = {each.name: needs_of(state, each, shares[each.name]) for each in state.standing}
    ways = {each.name: way_through(state, each, needs[each.name]) for each in state.standing}
    own_way, sides = ways.pop(human.name), {is_indoors(house, job) for job in needs[human.name]}
    if len(gaps) == 1 and any(job.verb == "lure" for job in needs[human.name]):
        return set()
    return {
        pose
        for edge in gaps
        if edge not in ways.values()
        for pose in house.poses_at(edge)
        if (edge != own_way and len(gaps) > 1) or sides <= {square_of(pose) in house.rooms}
    }


def lure(state: Plague, human: Human) -> Job:
    """With no weapon to be had, the zombies indoors must be led out."""
    house = state.house
    gaps = unbarricaded(state) or house.outer_openings
    gap = min(gaps, key=lambda edge: apart(square_of(edge), human.square))
    outdoors = (square for square in sorted(house.free) if not house.building(square))
    squares = (square for square in outdoors if apart(square, square_of(gap)) in LURE)
    poses = tuple(pose for square in squares for pose in poses_on(square))
    return Job("lure", gap, poses or house.poses_at(gap)[-1:])


def should_drive(state: Plague, human: Human, car: Job, work: int) -> bool:
    """The last human takes the quicker win. Others give up the house as the night wears on."""
    if any(each.car_ap for each in state.standing):
        return True
    to_car = cost_of(car, from_here(state, human)) + CAR_AP
    rate = sum(kill_chance(each.wields) for each in state.standing)
    work += round(1.5 * len(intruders(state)) / rate)
    if state.last_round:
        left = HUMAN_AP * (state.last_round - state.round) + state.ap
        return to_car <= left < 1.5 * work
    is_alone = len(state.in_play) == 1 or state.rules.car == "together"
    patience = 0 if is_alone else max(0, PATIENCE - PATIENCE_LOST * state.round)
    return to_car + patience < 2 * work


def plan_for(state: Plague, human: Human, must_drive: bool = False) -> Plan:
    shares, work = shared_out(state, human)
    car = Job("car", 0, car_poses(state, human))
    if car.poses and (must_drive or should_drive(state, human, car, work)):
        return Plan([car], set())
    with_fights(state, shares)
    hopes = (job for share in shares.values() for job in share if job.verb in ("kill", "arm"))
    must_lure = bool(intruders(state)) and not any(hopes)
    for each in state.standing if must_lure else ():
        shares[each.name].append(lure(state, each))
    to_build, share = poses_to_build(state, human, shares), shares[human.name]
    for job in share:
        if job.verb == "kill":
            return Plan([each for each in share if each.verb == "kill"], to_build)
        if job.verb != "barricade":
            return Plan([job], to_build)
        if poses := tuple(pose for pose in job.poses if pose in to_build):
            return Plan([job._replace(poses=poses)], to_build)
    spare = [Job("barricade", edge_ahead(pose), (pose,)) for pose in sorted(to_build)]
    return Plan(sorted(spare, key=lambda job: cost_of(job, from_here(state, human)))[:1], to_build)
