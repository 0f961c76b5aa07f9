"""What can happen in Risk: Zombie Edition. `texts.events` has the words for each."""

from typing import Literal, TypeAlias

from companion.kit.events import Event


class TurnBegan(Event, frozen=True, tag="TurnBegan"):
    player: str
    round: int


class Dealt(Event, frozen=True, tag="Dealt"):
    player: str
    territories: list[str]


class Placed(Event, frozen=True, tag="Placed"):
    player: str
    armies: dict[str, int]


class Moved(Event, frozen=True, tag="Moved"):
    player: str
    source: str
    target: str
    armies: int


class Attacked(Event, frozen=True, tag="Attacked"):
    """A bot begins a battle. In a purge, `source` is `target`."""

    player: str
    source: str
    target: str


class Traded(Event, frozen=True, tag="Traded"):
    player: str
    cards: list[str]
    armies: int


class CardsEarned(Event, frozen=True, tag="CardsEarned"):
    player: str
    for_conquest: bool
    for_last_zombie: bool


Cause: TypeAlias = Literal[
    "outbreak", "bio-attack", "infection", "fallen", "growth", "continent", "panic", "wild"
]


class ZombiesAdded(Event, frozen=True, tag="ZombiesAdded"):
    territory: str
    count: int
    cause: Cause
    over_cap: int = 0
    """Those that the cap kept off the board."""


class Overrun(Event, frozen=True, tag="Overrun"):
    territory: str
    holder: str = ""
    """Who lost it, where Shambler knows."""
    rout_cost: int | None = None
    """The zombies that the horde lost, if Shambler's dice settled the attack."""
    by: Literal["horde", "infection", "purge"] = "horde"
    horde: str = ""
    """Where the horde that took it began, if it has a name."""


class HordeGrew(Event, frozen=True, tag="HordeGrew"):
    zombies: int


class HordeMarched(Event, frozen=True, tag="HordeMarched"):
    zombies: int


class HordeNamed(Event, frozen=True, tag="HordeNamed"):
    origin: str
    territory: str
    wins: int


class HordeDied(Event, frozen=True, tag="HordeDied"):
    """One that had a name."""

    origin: str
    territory: str
    wins: int


class Panic(Event, frozen=True, tag="Panic"):
    """Z17: what a dead player's cards did to the size of the horde."""

    player: str
    before: int
    after: int


class HordeAttacks(Event, frozen=True, tag="HordeAttacks"):
    source: str
    target: str
    armies: int
    infected: bool
    by_lot: bool
    horde: str = ""


class Migrated(Event, frozen=True, tag="Migrated"):
    source: str
    target: str
    zombies: int
    towards: list[str]
    """More than one where they all lie the same way, and the table was not asked which."""
    horde: str = ""


class ContinentFell(Event, frozen=True, tag="ContinentFell"):
    continent: str


class ContinentCleared(Event, frozen=True, tag="ContinentCleared"):
    continent: str


class Eliminated(Event, frozen=True, tag="Eliminated"):
    player: str
    by: str
    cap: int


class Fought(Event, frozen=True, tag="Fought"):
    """Shambler's dice fought out a battle between pieces that it does not track."""

    purge: bool
    attackers_left: int
    defenders_left: int
    attackers_lost: int
    defenders_lost: int


class BoardEntered(Event, frozen=True, tag="BoardEntered"):
    """The table has gone over to full tracking."""

    territories: dict[str, tuple[str, int, int]]
    """Each one's holder or "", its armies and its zombies."""


class BoardLeft(Event, frozen=True, tag="BoardLeft"):
    """The table has gone back to the `horde` level."""


class Noted(Event, frozen=True, tag="Noted"):
    """Something that happened at the `light` level of an earlier release, in its words."""

    text: str


EVENTS: tuple[type[Event], ...] = (
    TurnBegan, Dealt, Placed, Moved, Traded, CardsEarned, ZombiesAdded, Overrun,
    HordeAttacks, Migrated, ContinentFell, ContinentCleared, Eliminated, Fought, Noted,
    BoardEntered, BoardLeft, Attacked, HordeGrew, HordeMarched, HordeNamed, HordeDied, Panic,
)  # fmt: skip
