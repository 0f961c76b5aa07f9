"""What happened in town. Class names are tags in saved games."""

from companion.kit.events import Event
from companion.kit.words import Words, counted, listed


class FirstChosen(Event, frozen=True, tag="FirstChosen"):
    faction: str
    """Empty after a tie."""


class UnitsPlaced(Event, frozen=True, tag="UnitsPlaced"):
    faction: str
    units: dict[str, int]


class TurnBegan(Event, frozen=True, tag="TurnBegan"):
    faction: str
    round: int


class Deployed(Event, frozen=True, tag="Deployed"):
    faction: str
    units: int
    where: dict[str, int]


class CoinsTraded(Event, frozen=True, tag="CoinsTraded"):
    faction: str
    coins: int
    units: int


class Invaded(Event, frozen=True, tag="Invaded"):
    faction: str
    source: str
    target: str


class UnitsMoved(Event, frozen=True, tag="UnitsMoved"):
    faction: str
    source: str
    target: str
    units: int


class ObjectiveCollected(Event, frozen=True, tag="ObjectiveCollected"):
    faction: str
    objective: str
    """Empty in light tracking."""
    count: int


class CardEarned(Event, frozen=True, tag="CardEarned"):
    faction: str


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
)


def words_for(event: Event) -> Words:
    match event:
        case FirstChosen(faction=""):
            return Words("A tie: throw again", "A tie. Throw again.")
        case FirstChosen(faction=side):
            return Words(f"{side} first", f"The {side} go first.")
        case UnitsPlaced(faction=side):
            placed = f"{side} place {sum(event.units.values())}"
            return Words(placed, f"{side} place {_spread(event.units)}.")
        case TurnBegan(faction=side):
            return Words(f"{side}' turn", f"Round {event.round}: the {side}' turn.")
        case Deployed(faction=side):
            deployed = f"{side} deploy {event.units}"
            where = f": {_spread(event.where)}" if event.where else ""
            return Words(deployed, f"{deployed}{where}.")
        case CoinsTraded(faction=side):
            trade = f"{side} trade {event.coins} coins for {event.units} units."
            return Words(f"{event.coins} coins: +{event.units}", trade)
        case Invaded(faction=side):
            invasion = f"{side} invade {event.target}"
            return Words(invasion, f"{invasion} from {event.source}.")
        case UnitsMoved(faction=side):
            moved = f"{side} move {counted(event.units, 'unit')} from {event.source}"
            return Words(f"{event.units} to {event.target}", f"{moved} to {event.target}.")
        case ObjectiveCollected(faction=side):
            which = f": {event.objective}" if event.objective else ""
            return Words(
                f"{side}: objective {event.count}",
                f"{side} collect objective {event.count} of 3{which}.",
            )
        case CardEarned(faction=side):
            return Words(f"{side} draw a card", f"{side} draw a faction card.")
    raise TypeError(f"{event!r} does not happen in town.")


def _spread(units: dict[str, int]) -> str:
    return listed([f"{count} in {name}" for name, count in units.items()])
