"""What happens in a skirmish. Class names are tags in saved games."""

from companion.kit.answers import hand
from companion.kit.events import Event
from companion.kit.words import Words, counted, listed
from companion.pvz.factions import PLANTS


class DiceShared(Event, frozen=True, tag="DiceShared"):
    faction: str
    units: int
    actions: int


class TurnDiceRead(Event, frozen=True, tag="TurnDiceRead"):
    faction: str
    faces: list[int]


class Deployed(Event, frozen=True, tag="Deployed"):
    faction: str
    places: dict[str, int]


class Advanced(Event, frozen=True, tag="Advanced"):
    """The free advance, up to the next meal or its end."""

    groups: int


class Moved(Event, frozen=True, tag="Moved"):
    source: str
    target: str
    zombies: int


class Ate(Event, frozen=True, tag="Ate"):
    place: str
    faces: list[int]
    plants: int


class Shot(Event, frozen=True, tag="Shot"):
    source: str
    target: str
    faces: list[int]
    zombies: int


class Breached(Event, frozen=True, tag="Breached"):
    lane: str
    lanes_to_go: int


EVENTS = (TurnDiceRead, DiceShared, Deployed, Advanced, Moved, Ate, Shot, Breached)


def pieces(side: str, units: int) -> str:
    return counted(units, "plant" if side == PLANTS else "zombie")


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
