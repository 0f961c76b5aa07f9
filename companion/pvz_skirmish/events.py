"""What happens in a skirmish."""

from companion.kit.answers import hand
from companion.kit.events import Event
from companion.kit.news import News, Sound, Weight
from companion.kit.words import Words, counted, listed
from companion.pvz.events import Deed
from companion.pvz.factions import PLANTS, ZOMBIES, pieces


class DiceShared(Event, frozen=True, tag="DiceShared"):
    faction: str
    units: int
    actions: int


class TurnDiceRead(Event, frozen=True, tag="TurnDiceRead"):
    faction: str
    faces: list[int]


class Deployed(Deed, frozen=True, tag="Deployed"):
    faction: str
    places: dict[str, int]


class Advanced(Event, frozen=True, tag="Advanced"):
    """The free advance, up to the next meal or its end."""

    groups: int


class Stepped(Event, frozen=True, tag="Stepped"):
    """One group's part in a bot's free advance."""

    source: str
    target: str


class Moved(Deed, frozen=True, tag="Moved"):
    source: str
    target: str
    zombies: int


class Ate(Deed, frozen=True, tag="Ate"):
    place: str
    faces: list[int]
    plants: int
    unasked: bool = False
    """Shambler threw, and nobody was waiting for the verdict."""


class Shot(Deed, frozen=True, tag="Shot"):
    source: str
    target: str
    faces: list[int]
    zombies: int
    unasked: bool = False


class Breached(Event, frozen=True, tag="Breached"):
    lane: str
    lanes_to_go: int


EVENTS = (TurnDiceRead, DiceShared, Deployed, Advanced, Stepped, Moved, Ate, Shot, Breached)


def skirmish_words(event: Event) -> Words:
    match event:
        case TurnDiceRead():
            threw = f"{event.faction} throw {hand(event.faces)}"
            return Words(threw, f"{threw} for units and actions.")
        case DiceShared():
            share = f"{counted(event.units, 'unit')}, {counted(event.actions, 'action')}"
            return Words(share, f"{event.faction} take {share}.")
        case Deployed():
            where = listed([f"{units} on {place}" for place, units in event.places.items()])
            total = pieces(event.faction, sum(event.places.values()))
            return Words(f"{total} placed", f"{event.faction} deploy {where}.")
        case Advanced():
            groups = counted(event.groups, "group")
            return Words("Zombies advance", f"The zombies advance: {groups}.")
        case Stepped():
            step = f"{event.source} to {event.target}"
            return Words(step, f"{step}.")
        case Moved():
            return Words(
                f"{event.source} to {event.target}",
                f"{counted(event.zombies, 'zombie')} from {event.source} to {event.target}.",
            )
        case Ate():
            meal = f"{counted(event.plants, 'plant') if event.plants else 'nothing'} eaten"
            return Words(f"{event.place}: {meal}", f"{hand(event.faces)}: {meal} on {event.place}.")
        case Shot():
            hit = f"{counted(event.zombies, 'zombie') if event.zombies else 'nothing'} hit"
            return Words(
                f"{event.target}: {hit}",
                f"{event.source} shoots {hand(event.faces)}: {hit} on {event.target}.",
            )
        case Breached():
            more = f" {counted(event.lanes_to_go, 'lane')} to go." if event.lanes_to_go else ""
            return Words(
                f"Lane {event.lane} breached",
                f"Zombies reach the porch in lane {event.lane}.{more}",
            )
    raise TypeError(f"{event!r} is not an event of the skirmish")


def skirmish_news(event: Event) -> News | None:
    match event:
        case TurnDiceRead():
            return News(Weight.DETAIL)
        case DiceShared():
            return News(Weight.MOVE, event.faction)
        case Deployed():
            return _deployed_news(event)
        case Advanced():
            told = "The zombies shuffle closer.", "Groans drift across the lawn as they advance."
            return News(Weight.MOVE, "The advance", bulletins=told)
        case Stepped():
            return News(Weight.DETAIL, path=(event.source, event.target))
        case Moved():
            told = f"Zombies lurch on to {event.target}.", f"Zombies reach {event.target}."
            path = event.path(event.source, event.target)
            return News(Weight.MOVE, event.target, "Zombies on {}", told, path=path)
        case Ate():
            return _meal_news(event)
        case Shot():
            return _shot_news(event)
        case Breached(lane=lane):
            told = f"Zombies are on the porch in lane {lane}.", f"Lane {lane} is overrun."
            return News(Weight.LOSS, lane, "Lanes {} breached", told, "alarm")
    return None


def _deployed_news(event: Deployed) -> News:
    units, doers = sum(event.places.values()), event.doers(event.faction)
    verbs = ("take root", "sprout") if event.faction == PLANTS else ("crowd in", "rise")
    told = tuple(f"{doers} {verb}, {units} more of them." for verb in verbs)
    sound: Sound = "outbreak" if event.faction == ZOMBIES else ""
    path = event.path(max(event.places, key=event.places.__getitem__, default=""))
    return News(Weight.NOTABLE, event.faction, bulletins=told, sound=sound, path=path)


def _weight(units: int, unasked: bool) -> Weight:
    """A bot's own throws come many to a step, so only those that hit are news."""
    if not unasked:
        return Weight.VERDICT
    return Weight.NOTABLE if units else Weight.DETAIL


def _meal_news(meal: Ate) -> News:
    weight, path, place = _weight(meal.plants, meal.unasked), meal.path(meal.place), meal.place
    if not meal.plants:
        told = f"Teeth snap at {place}, and miss.", f"The plants on {place} survive."
        return News(weight, bulletins=told, sound="held", path=path)
    eaten = pieces(PLANTS, meal.plants)
    told = f"{meal.doers(ZOMBIES)} devour {eaten} on {place}.", f"Crunch: {eaten} gone on {place}."
    return News(weight, place, "Plants eaten on {}", told, "loss", path)


def _shot_news(shot: Shot) -> News:
    weight, path = _weight(shot.zombies, shot.unasked), shot.path(shot.source, shot.target)
    if not shot.zombies:
        told = f"The peas from {shot.source} fly wide.", f"Nothing falls on {shot.target}."
        return News(weight, bulletins=told, path=path)
    hit = f"{pieces(ZOMBIES, shot.zombies)} on {shot.target}"
    told = f"{shot.doers(PLANTS)} drop {hit}.", f"Splat: peas fell {hit}."
    return News(weight, shot.target, "Zombies hit on {}", told, "shot", path)
