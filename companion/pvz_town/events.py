"""What happened in town."""

from companion.kit.events import Event, Learned
from companion.pvz.events import ByFaction
from companion.pvz_town.maps.sheet import Scenario


class FirstChosen(Event, frozen=True, tag="FirstChosen"):
    faction: str
    """Empty after a tie."""
    to_place: bool = False


class UnitsPlaced(ByFaction, frozen=True, tag="UnitsPlaced"):
    faction: str
    units: dict[str, int]


class TurnBegan(ByFaction, frozen=True, tag="TurnBegan"):
    faction: str
    round: int


class Deployed(ByFaction, frozen=True, tag="Deployed"):
    faction: str
    units: int
    where: dict[str, int]


class CoinsTraded(ByFaction, frozen=True, tag="CoinsTraded"):
    faction: str
    coins: int
    units: int


class Invaded(ByFaction, frozen=True, tag="Invaded"):
    faction: str
    source: str
    target: str


class UnitsMoved(ByFaction, frozen=True, tag="UnitsMoved"):
    faction: str
    source: str
    target: str
    units: int


class ObjectiveCollected(ByFaction, frozen=True, tag="ObjectiveCollected"):
    faction: str
    objective: str
    """Empty where light tracking was not told which."""
    count: int


class CardEarned(ByFaction, frozen=True, tag="CardEarned"):
    faction: str


class ScenarioEntered(Learned, frozen=True, tag="ScenarioEntered"):
    number: int
    scenario: Scenario


class BoardEntered(Event, frozen=True, tag="BoardEntered"):
    """The table has told Shambler the whole board, in the middle of a game."""


EVENTS = (
    FirstChosen,
    UnitsPlaced,
    TurnBegan,
    Deployed,
    CoinsTraded,
    Invaded,
    UnitsMoved,
    ObjectiveCollected,
    CardEarned,
    ScenarioEntered,
    BoardEntered,
)
