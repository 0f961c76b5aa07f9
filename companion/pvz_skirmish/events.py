"""What happens in a skirmish."""

from companion.kit.events import Event
from companion.pvz.events import ByFaction


class DiceShared(Event, frozen=True, tag="DiceShared"):
    faction: str
    units: int
    actions: int


class TurnDiceRead(Event, frozen=True, tag="TurnDiceRead"):
    faction: str
    faces: list[int]


class Deployed(ByFaction, frozen=True, tag="Deployed"):
    faction: str
    places: dict[str, int]


class Advanced(Event, frozen=True, tag="Advanced"):
    """The free advance, up to the next meal or its end."""

    groups: int


class Moved(ByFaction, frozen=True, tag="Moved"):
    source: str
    target: str
    zombies: int


class Ate(ByFaction, frozen=True, tag="Ate"):
    place: str
    faces: list[int]
    plants: int


class Shot(ByFaction, frozen=True, tag="Shot"):
    source: str
    target: str
    faces: list[int]
    zombies: int


class Breached(Event, frozen=True, tag="Breached"):
    lane: str
    lanes_to_go: int


EVENTS = (TurnDiceRead, DiceShared, Deployed, Advanced, Moved, Ate, Shot, Breached)
