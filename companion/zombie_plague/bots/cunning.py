"""The second level of the horde, which plans together.

Humans are twice as fast, and kill a queue one at a time. So the zombies near them spread out
like a net: each takes a way that the others have not, and a square from which it could attack
wherever the humans may step next. Those too far off to help get a job (see `far_zombies`). The
plan is worked out afresh from the board for each zombie, so no correction can put it out of date.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from companion.kit.language import Text
from companion.zombie_plague.bots import shambling
from companion.zombie_plague.bots.far_zombies import job_of, way_to, work_left
from companion.zombie_plague.rules.cards import BARE_HANDS, kill_chance
from companion.zombie_plague.rules.figures import covered, prey, unsearched, zombie_reach
from companion.zombie_plague.rules.paths import (
    FAR,
    Costs,
    costs_to,
    downhill,
    human_costs,
    reach,
    tolls_for,
)
from companion.zombie_plague.rules.squares import (
    Edge,
    Pose,
    Square,
    apart,
    faced,
    forward,
    square_of,
    turned,
)
from companion.zombie_plague.state import HUMAN_AP, Plague, Zombie
from companion.zombie_plague.texts import reasons

# The horde weighs everything in AP. These were tuned in games against the human bot.
FLANKING = 12
"""A zombie this near a human looks for a way of its own."""
FOLLOWING = 1
"""The toll on each square of another zombie's way."""
QUEUEING = 5
"""The toll on the square of a zombie that has reached a human."""
NET = 8.0
"""The worth of threatening every square that a human could go to."""
UNARMED = 4
"""How many times more it is worth to corner a human who has no weapon."""
ALREADY_THREATENED = 0.7
EAGERNESS = 1.35
"""How much likelier a human is to go to a square for each AP that it brings them nearer a job."""
CROWDING = 3.0
"""The worth of standing next to an armed human, in their way."""
UNDER_FIRE = 8.0
"""What it would pay to be spared an attack that is sure to kill."""
INDOORS = 3
"""The worth of being in the house once the searching is done."""


def has_moved(state: Plague, zombie: Zombie) -> bool:
    return not zombie.ap or prey(state, zombie.pose) is not None


def own_way(state: Plague, zombie: Zombie, moved: list[Zombie]) -> Costs:
    """The cost to face a human, with tolls on the ways that the others have taken."""
    house, scent = state.house, shambling.scent(state)
    if scent[zombie.pose] <= FLANKING:
        crowd = Counter({other.square: QUEUEING for other in moved if prey(state, other.pose)})
        for other in moved:
            if scent[other.pose] <= FLANKING:
                way = downhill(house.zombie_steps, scent, other.pose)
                crowd.update(dict.fromkeys(map(square_of, way), FOLLOWING))
        crowd.update({human.square: FAR for human in state.standing})
        goals = {pose: 0 for pose in shambling.hunted(state) if prey(state, pose)}
        tolls = tolls_for(state.barricades, FAR, crowd)
        costs = costs_to(house.zombie_steps_reversed, goals, tolls, start=zombie.pose)
        if costs[zombie.pose] < FAR:
            return costs
    return scent


def threatened(state: Plague, pose: Pose) -> list[Square]:
    """The squares that a zombie could attack next turn from this pose."""
    house, barricades = state.house, state.barricades
    poses = [pose, turned(pose, -1), turned(pose, 1)]
    poses.append(forward(pose) if house.is_open(pose, barricades) else pose)
    return [faced(each) for each in poses if house.is_open(each, barricades)]


def holes_in_the_net(state: Plague, zombie: Zombie, moved: list[Zombie]) -> dict[Square, float]:
    """The worth of each square that a human near it may go to, less what the others threaten."""
    house, holes = state.house, defaultdict[Square, float](float)
    for human in state.standing:
        if apart(human.square, zombie.square) > 2 * HUMAN_AP:
            continue
        costs, chances = human_costs(house, work_left(state)), dict[Square, float]()
        for pose in reach(
            house.human_steps, human.pose, HUMAN_AP, state.figures(), state.barricades
        ):
            chance = EAGERNESS ** (costs[human.pose] - costs[pose])
            chances[pose // 4] = max(chance, chances.get(pose // 4, 0))
        total = sum(chances.values()) + 3 * max(chances.values())
        worth = NET * (UNARMED if human.wields == BARE_HANDS else 1)
        for square, chance in chances.items():
            holes[square] += worth * chance / total
    for other in moved if holes else ():
        for square in threatened(state, other.pose):
            holes[square] *= ALREADY_THREATENED
    return holes


def under_fire(state: Plague) -> dict[Square, float]:
    """The chance to be killed on each square that a weapon covers."""
    return {
        square: kill_chance(human.wields)
        for human in state.standing
        if human.wields != BARE_HANDS
        for square in covered(state, human, human.pose, {})
    }


def move(state: Plague, zombie: Zombie) -> tuple[Pose, Text]:
    paths = zombie_reach(state, zombie, zombie.ap)
    for pose, path in paths.items():
        if len(path) < zombie.ap and (human := prey(state, pose)):
            return pose, reasons.after(human.name)
    moved = [other for other in state.zombies if other is not zombie and has_moved(state, other)]
    job = job_of(state, zombie)
    costs = way_to(state, job.goals) if job else own_way(state, zombie, moved)
    holes, fire = holes_in_the_net(state, zombie, moved), under_fire(state)
    armed = [human.square for human in state.standing if human.wields != BARE_HANDS]
    rooms: Mapping[Square, str] = {} if unsearched(state) else state.house.rooms

    def cost(pose: Pose) -> float:
        square = square_of(pose)
        total = costs[pose] + UNDER_FIRE * fire.get(square, 0) - INDOORS * (square in rooms)
        if holes:
            total -= CROWDING * sum(apart(square, human) == 1 for human in armed)
            total -= sum(holes.get(each, 0) for each in (square, *threatened(state, pose)))
        return total

    best = min(paths, key=cost)
    if job:
        return best, job.reason
    name = shambling.quarry(state, best, costs).name
    return best, reasons.to_surround(name) if holes else reasons.after(name)


def place(state: Plague, poses: list[Pose]) -> tuple[Pose, Text]:
    """A Dead Resident takes the square that an unsearched X must be searched from, if it can."""
    if all(square_of(pose) in state.house.rooms for pose in poses):
        for square in unsearched(state):
            for pose in state.house.poses_facing(square):
                if turned(pose, 2) in poses:
                    return turned(pose, 2), reasons.to_guard([*state.house.search_spot(square)])
    return shambling.place(state, poses)


def smash(state: Plague) -> tuple[Edge, Text]:
    """An outer barricade, far from the humans and with zombies outside it."""
    house = state.house
    outside = [zombie.square for zombie in state.zombies if zombie.square not in house.rooms]

    def harm(edge: Edge) -> tuple[bool, int]:
        costs = human_costs(house, house.poses_at(edge)[:1])
        repair = min((costs[human.pose] for human in state.standing), default=0)
        wait = min((apart(square, square_of(edge)) for square in outside), default=0)
        return edge in house.outer_openings, repair - wait

    return max(state.barricades, key=harm), reasons.hard_to_mend()
