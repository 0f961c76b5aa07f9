"""The first level of the horde: each zombie makes for the nearest human, by its cost in AP."""

from companion.kit.language import Text
from companion.zombie_plague.rules.figures import zombie_reach
from companion.zombie_plague.rules.paths import Costs, Path, downhill, zombie_costs
from companion.zombie_plague.rules.squares import Edge, Pose, apart, faced, square_of
from companion.zombie_plague.state import Human, Plague, Zombie
from companion.zombie_plague.texts import reasons

LAST_RESORT = 100
"""The toll on a barricade. A zombie goes to one only if no way is open."""


def biting_poses(state: Plague, human: Human) -> Path:
    house = state.house
    squares = sorted(house.car) if human.fate == "in the car" else [human.square]
    return tuple(pose for square in squares for pose in house.poses_facing(square))


def hunted(state: Plague) -> Path:
    return tuple(pose for human in state.in_play for pose in biting_poses(state, human))


def scent(state: Plague) -> Costs:
    """The AP that a zombie needs from each pose to face a human."""
    return zombie_costs(state.house, hunted(state), state.barricades, LAST_RESORT)


def quarry(state: Plague, pose: Pose, costs: Costs) -> Human:
    """The human at the end of the cheapest way from here."""
    end = faced(downhill(state.house.zombie_steps, costs, pose)[-1])
    return min(state.in_play, key=lambda human: apart(human.square, end))


def move(state: Plague, zombie: Zombie) -> tuple[Pose, Text]:
    costs = scent(state)
    pose = min(zombie_reach(state, zombie, zombie.ap), key=costs.__getitem__)
    return pose, reasons.after(quarry(state, pose, costs).name)


def place(state: Plague, poses: list[Pose]) -> tuple[Pose, Text]:
    return min(poses, key=scent(state).__getitem__), reasons.nearest_a_human()


def smash(state: Plague) -> tuple[Edge, Text]:
    def distance(edge: Edge) -> int:
        return min(apart(square_of(edge), human.square) for human in state.standing or state.humans)

    return min(state.barricades, key=distance), reasons.nearest_a_human()
