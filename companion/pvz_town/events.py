"""What happened in town."""

from companion.kit.events import Event, Learned
from companion.kit.news import News, Sound, Weight
from companion.kit.words import Words, counted, listed
from companion.pvz.events import Deed
from companion.pvz.factions import ZOMBIES, enemy_of
from companion.pvz_town.maps.sheet import Scenario


class FirstChosen(Event, frozen=True, tag="FirstChosen"):
    faction: str
    """Empty after a tie."""
    to_place: bool = False


class UnitsPlaced(Deed, frozen=True, tag="UnitsPlaced"):
    faction: str
    units: dict[str, int]


class TurnBegan(Deed, frozen=True, tag="TurnBegan"):
    faction: str
    round: int


class Deployed(Deed, frozen=True, tag="Deployed"):
    faction: str
    units: int
    where: dict[str, int]


class CoinsTraded(Deed, frozen=True, tag="CoinsTraded"):
    faction: str
    coins: int
    units: int


class Invaded(Deed, frozen=True, tag="Invaded"):
    faction: str
    source: str
    target: str


class UnitsMoved(Deed, frozen=True, tag="UnitsMoved"):
    faction: str
    source: str
    target: str
    units: int


class ObjectiveCollected(Deed, frozen=True, tag="ObjectiveCollected"):
    faction: str
    objective: str
    """Empty where light tracking was not told which."""
    count: int


class CardEarned(Deed, frozen=True, tag="CardEarned"):
    faction: str


class ScenarioEntered(Learned, frozen=True, tag="ScenarioEntered"):
    number: int
    scenario: Scenario


class BoardEntered(Event, frozen=True, tag="BoardEntered"):
    """A game in light tracking goes on in full."""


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


def words_for(event: Event) -> Words:
    match event:
        case FirstChosen(faction=""):
            return Words("A tie: throw again", "A tie. Throw again.")
        case FirstChosen(faction=side, to_place=True):
            order = f"The {side} place first. The {enemy_of(side)} take the first turn."
            return Words(f"{side} place first", order)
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
                f"{side} {event.count} of 3{which}"
                if which
                else f"{side}: objective {event.count}",
                f"{side} collect objective {event.count} of 3{which}.",
            )
        case CardEarned(faction=side):
            return Words(f"{side} draw a card", f"{side} draw a faction card.")
        case ScenarioEntered(number=number):
            return Words(f"Scenario {number} kept", f"Scenario {number} is kept with your map.")
        case BoardEntered():
            return Words("Board entered", "Shambler has the whole board, and tracks every move.")
    raise TypeError(f"{event!r} does not happen in town.")


def _spread(units: dict[str, int]) -> str:
    return listed([f"{count} in {name}" for name, count in units.items()])


def town_news(event: Event) -> News | None:
    match event:
        case FirstChosen():
            return News(Weight.VERDICT)
        case UnitsPlaced(faction=side):
            return News(Weight.MOVE, side, path=event.path(_most_in(event.units)))
        case TurnBegan(faction=side):
            doers = event.doers(side)
            told = f"{doers} stir.", f"{doers} are on the move.", f"{doers} look for a way in."
            return News(Weight.MOVE, side, bulletins=told)
        case Deployed():
            return _deployed_news(event)
        case CoinsTraded(faction=side):
            doers, more = event.doers(side), f"{event.units} more units"
            traded = f"{doers} cash in for {more}.", f"{doers} call up {more}."
            return News(Weight.CARD, bulletins=traded, sound="card")
        case Invaded(faction=side, source=source, target=target):
            doers = event.doers(side)
            invaded = f"{doers} close in on {target}.", f"{doers} pour out of {source}."
            return News(
                Weight.NOTABLE, target, "{} invaded", invaded, path=event.path(source, target)
            )
        case UnitsMoved(source=source, target=target):
            return News(Weight.MOVE, target, path=event.path(source, target))
        case ObjectiveCollected(faction=side):
            doers, count = event.doers(side), f"objective {event.count} of 3"
            collected = f"{doers} claim {count}.", f"{doers} tighten their grip with {count}."
            return News(Weight.LOSS, bulletins=collected, sound="alarm")
        case CardEarned():
            return News(Weight.CARD, sound="card")
        case ScenarioEntered() | BoardEntered():
            return News(Weight.WARNING)
    return None


def _most_in(units: dict[str, int]) -> str:
    return max(units, key=units.__getitem__, default="")


def _deployed_news(event: Deployed) -> News:
    doers, place = event.doers(event.faction), _most_in(event.where)
    where = f" in {place}" if len(event.where) == 1 else ""
    verbs = ("rise", "claw their way up") if event.faction == ZOMBIES else ("take root", "sprout")
    told = tuple(f"{doers} {verb}{where}, {event.units} more of them." for verb in verbs)
    sound: Sound = "outbreak" if event.faction == ZOMBIES else ""
    return News(Weight.NOTABLE, event.faction, "", told, sound, event.path(place))
