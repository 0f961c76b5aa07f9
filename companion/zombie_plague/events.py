"""What happens in a game. `texts.events` has the words."""

from typing import Literal, TypeAlias

from companion.kit.events import Event
from companion.zombie_plague.rules.house import Spot
from companion.zombie_plague.rules.squares import Edge, Facing, Pose, Square
from companion.zombie_plague.state import Who

Outcome: TypeAlias = Literal[
    "miss", "match", "push", "kill", "wound", "fumble", "kickback", "barrel", "empty"
]
BarricadeChange: TypeAlias = Literal["built", "taken down", "smashed", "besieged", "broken"]
Arrival: TypeAlias = Literal["edge", "surprise", "dead-resident", "boredom"]
CarOutcome: TypeAlias = Literal["unlocking", "interrupted", "waiting", "in", "stalled", "mobbed"]


class SideChosen(Event, frozen=True, tag="SideChosen"):
    side: Facing


class Moved(Event, frozen=True, tag="Moved"):
    """A human has walked or, for no AP, come on to the board."""

    name: str
    pose: Pose
    ap: int
    near: Spot
    way: tuple[Pose, ...] = ()
    """Every pose from the first to the last."""
    by_shambler: bool = False


class Searched(Event, frozen=True, tag="Searched"):
    name: str
    square: Square
    spot: Spot
    is_last: bool = False
    """It was the last that the humans needed."""


class Drew(Event, frozen=True, tag="Drew"):
    name: str
    card: str | None


class Kept(Event, frozen=True, tag="Kept"):
    name: str
    weapon: str


class Used(Event, frozen=True, tag="Used"):
    name: str
    item: str


class BarricadeChanged(Event, frozen=True, tag="BarricadeChanged"):
    edge: Edge
    change: BarricadeChange
    spot: Spot


class Struck(Event, frozen=True, tag="Struck"):
    """The verdict on a throw of an attack."""

    attacker: Who
    target: Who
    outcome: Outcome
    pushed: list[tuple[Who, Square]] = []
    weapon: str = ""
    """What a human used. Empty for a zombie's attack."""
    replay: tuple[Square, ...] = ()
    """Where Shambler attacked from, and where to."""


class Resisted(Event, frozen=True, tag="Resisted"):
    name: str


class Turned(Event, frozen=True, tag="Turned"):
    name: str
    by: str = ""
    """Who gave the wound: the zombies, a friend, or they themselves with the chainsaw."""


class CarTried(Event, frozen=True, tag="CarTried"):
    name: str
    outcome: CarOutcome


class Escaped(Event, frozen=True, tag="Escaped"):
    names: list[str]


class HordeCame(Event, frozen=True, tag="HordeCame"):
    """The zombies take their places at the start."""

    zombies: int
    side: Facing


class ZombieCame(Event, frozen=True, tag="ZombieCame"):
    number: int
    pose: Pose
    arrival: Arrival
    near: Spot


class NoRoom(Event, frozen=True, tag="NoRoom"):
    pass


class ZombiesMoved(Event, frozen=True, tag="ZombiesMoved"):
    """A person's move of a zombie. Earlier formats have Shambler's too, some with many zombies."""

    poses: dict[int, Pose]


class HordeMoved(Event, frozen=True, tag="HordeMoved"):
    """Sums up a run of Shambler's moves."""

    zombies: int
    nearest: str
    """The human who has a zombie fewest squares away."""
    squares: int
    unseen: bool = False
    """None of them has its figure on the board."""


class MoreCome(Event, frozen=True, tag="MoreCome"):
    """Heads each further scene of the zombies' moves."""


class AtTheWindow(Event, frozen=True, tag="AtTheWindow"):
    """The first zombie of the game has come up to a window from outside."""

    edge: Edge
    spot: Spot


class Dusk(Event, frozen=True, tag="Dusk"):
    rounds: int
    """Those left before nightfall, with the one that begins."""


class Ended(Event, frozen=True, tag="Ended"):
    survivors: list[str]
    escaped: list[str]


EVENTS = (
    SideChosen, Moved, Searched, Drew, Kept, Used, BarricadeChanged, Struck, Resisted, Turned,
    CarTried, Escaped, HordeCame, ZombieCame, NoRoom, ZombiesMoved, HordeMoved, MoreCome,
    AtTheWindow, Dusk, Ended,
)  # fmt: skip
