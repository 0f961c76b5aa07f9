"""Plain good sense for either side. It fills in each prompt's default, and looks no further."""

from collections.abc import Sequence

from companion.pvz.factions import ZOMBIES
from companion.pvz_skirmish.rules.yard import PORCH, SIDEWALK, STACK, Action, Lane, Spot, Yard


def leader(lane: Lane) -> int | None:
    """The square of the zombies nearest the house."""
    for square in range(PORCH - 1, -1, -1):
        if lane[square] < 0:
            return square
    return None


def danger(lane: Lane) -> float:
    """How far the zombies outweigh the plants in their way. The nearer weigh more."""
    front = leader(lane)
    if front is None:
        return -10.0 - sum(lane)
    guards = sum(lane[front + 1 :])
    weight = sum(-count * (0.3 + 0.1 * square) for square, count in enumerate(lane) if count < 0)
    return weight - guards + (0 if guards else 0.4 * front * front)


def _planting_square(lane: Lane) -> int | None:
    """As far back as can be, where plants have the longest to shoot."""
    front = leader(lane) or SIDEWALK
    return next((n for n in range(PORCH - 1, front, -1) if lane[n] < STACK), None)


def plant_deployment(yard: Yard, units: int) -> dict[Spot, int]:
    """Each unit goes to the lane in most danger."""
    lanes = [lane.copy() for lane in yard]
    dangers = [danger(lane) for lane in lanes]
    placed: dict[Spot, int] = {}
    for _ in range(units):
        spots = [Spot(n, at) for n, lane in enumerate(lanes) if (at := _planting_square(lane))]
        spots = spots or [
            Spot(n, square)
            for n, lane in enumerate(lanes)
            for square in range(PORCH - 1, SIDEWALK, -1)
            if 0 <= lane[square] < STACK
        ]
        spot = max(spots, key=lambda s: dangers[s.lane] + 1.5 * (lanes[s.lane][s.square] > 0))
        lanes[spot.lane][spot.square] += 1
        dangers[spot.lane] = danger(lanes[spot.lane])
        placed[spot] = placed.get(spot, 0) + 1
    return placed


def zombie_deployment(yard: Yard, units: int) -> dict[Spot, int]:
    """Full groups, in the lanes with the fewest plants."""
    placed = {}
    for n in sorted(range(len(yard)), key=lambda n: sum(c for c in yard[n] if c > 0)):
        count = min(units, STACK + yard[n][SIDEWALK])
        if count > 0:
            placed[Spot(n, SIDEWALK)] = count
            units -= count
    return placed


def deployment(yard: Yard, faction: str, units: int) -> dict[Spot, int]:
    return (zombie_deployment if faction == ZOMBIES else plant_deployment)(yard, units)


def wants_units(yard: Yard, faction: str, low_die: int) -> bool:
    """Whether the higher die should go to units: for plants, while they lack shooters or guards."""
    if faction == ZOMBIES:
        return True
    lanes = [lane for lane in yard if leader(lane) is not None]
    shooters = sum(count >= 2 for lane in lanes for count in lane)
    return shooters + 2 <= low_die or any(danger(lane) > 3 for lane in lanes)


def next_action(yard: Yard, actions: Sequence[Action]) -> Action:
    """Zombies act from the front. Plants shoot, which costs them nothing, at the nearest."""
    lane, square = actions[0].source
    if yard[lane][square] < 0:
        return actions[0]

    def worth(action: Action) -> tuple[bool, float]:
        dice = min(STACK, yard[action.source.lane][action.source.square])
        return action.verb == "shoot", dice * (2 + action.target.square)

    return max(actions, key=worth)
