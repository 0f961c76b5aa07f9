"""The front yard, and the rules that need nothing else.

P5: a lane is the sidewalk (0), nine squares, and then the porch. It is a list that counts plants
above zero and zombies below, and leaves the porch out.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from companion.kit.language import marked
from companion.pvz.factions import PLANTS, ZOMBIES

LANES = "ABCDE"
"""From the top of the board."""
SIDEWALK = 0
PORCH = 10
STACK = 3
"""P6: deploying may not bring a square above this. It is also the most dice that a group throws."""
SHOT_HITS_ON = 6
BITE_HITS_ON = 4

Lane: TypeAlias = list[int]
Yard: TypeAlias = list[Lane]


class Spot(NamedTuple):
    lane: int
    square: int

    @property
    def name(self) -> str:
        return _NAMES[self.lane][self.square]

    @property
    def takes_plants(self) -> bool:
        return SIDEWALK < self.square < PORCH

    @property
    def nearer_house(self) -> "Spot":
        return Spot(self.lane, self.square + 1)

    @property
    def nearer_street(self) -> "Spot":
        return Spot(self.lane, self.square - 1)


_ENDS = (
    (marked("Sidewalk A"), marked("Porch A")),
    (marked("Sidewalk B"), marked("Porch B")),
    (marked("Sidewalk C"), marked("Porch C")),
    (marked("Sidewalk D"), marked("Porch D")),
    (marked("Sidewalk E"), marked("Porch E")),
)
_NAMES = [
    [sidewalk, *(f"{lane}{n}" for n in range(1, PORCH)), porch]
    for lane, (sidewalk, porch) in zip(LANES, _ENDS, strict=True)
]

ADVANCE_ORDER = [Spot(lane, n) for n in reversed(range(PORCH)) for lane in range(len(LANES))]
"""P7: nearest the house first, top lane first."""

SPOTS = {name: Spot(lane, n) for lane, names in enumerate(_NAMES) for n, name in enumerate(names)}


class Action(NamedTuple):
    """`verb` is "move", "attack" or "shoot"."""

    verb: str
    source: Spot
    target: Spot

    @property
    def id(self) -> str:
        return f"{self.verb}:{self.source.name}"


def empty_yard() -> Yard:
    return [[0] * PORCH for _ in LANES]


def side_of(count: int) -> str:
    return PLANTS if count > 0 else ZOMBIES if count < 0 else ""


def signed(side: str, units: int) -> int:
    return units if side == PLANTS else -units


def room_to_deploy(yard: Yard, faction: str) -> dict[Spot, int]:
    """P5 and P6: zombies on the sidewalk, and plants on any square without zombies."""
    if faction == ZOMBIES:
        room = {Spot(n, SIDEWALK): STACK + lane[SIDEWALK] for n, lane in enumerate(yard)}
    else:
        room = {
            Spot(n, square): STACK - lane[square]
            for n, lane in enumerate(yard)
            for square in range(PORCH - 1, SIDEWALK, -1)
            if lane[square] >= 0
        }
    return {spot: free for spot, free in room.items() if free > 0}


def ranged_target(lane: Lane, square: int) -> int | None:
    """The closest zombies in front. Plants shoot past plants, and never behind them."""
    for ahead in range(square - 1, -1, -1):
        if lane[ahead] < 0:
            return ahead
    return None


def hits(faces: Sequence[int], hits_on: int) -> int:
    return sum(face >= hits_on for face in faces)


def zombie_actions(yard: Yard) -> Iterator[Action]:
    """Nearest the house first."""
    for spot in ADVANCE_ORDER:
        lane, square = yard[spot.lane], spot.square
        if lane[square] < 0:
            ahead = lane[square + 1] if square + 1 < PORCH else 0
            if ahead >= 0:
                yield Action("attack" if ahead else "move", spot, spot.nearer_house)


def plant_actions(yard: Yard) -> Iterator[Action]:
    for spot in ADVANCE_ORDER:
        lane, square = yard[spot.lane], spot.square
        if lane[square] > 0 and (target := ranged_target(lane, square)) is not None:
            yield Action("shoot", spot, Spot(spot.lane, target))
            if target == square - 1:
                yield Action("attack", spot, spot.nearer_street)
