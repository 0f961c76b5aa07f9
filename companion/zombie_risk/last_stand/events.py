"""What can happen only in Last stand, with its words and its news."""

from typing import TypeAlias

from companion.kit.events import Event
from companion.kit.news import News, Weight
from companion.kit.words import Words, counted


class LabOpened(Event, frozen=True, tag="LabOpened"):
    zone: str


class LabAbandoned(Event, frozen=True, tag="LabAbandoned"):
    zone: str


class LabHeld(Event, frozen=True, tag="LabHeld"):
    zone: str
    found: int
    needed: int


class AirStrike(Event, frozen=True, tag="AirStrike"):
    zone: str
    killed: int


class Airdrop(Event, frozen=True, tag="Airdrop"):
    armies: int


class TookOver(Event, frozen=True, tag="TookOver"):
    player: str
    zone: str


StandEvent: TypeAlias = LabOpened | LabAbandoned | LabHeld | AirStrike | Airdrop | TookOver
EVENTS: tuple[type[Event], ...] = StandEvent.__args__


def words(event: StandEvent) -> Words:
    match event:
        case LabOpened(zone):
            return Words(f"New lab: {zone}", f"A lab calls for help from {zone}.")
        case LabAbandoned(zone):
            return Words(f"{zone} lab given up", f"The lab in {zone} is given up.")
        case LabHeld(zone, found, needed):
            text = f"The lab in {zone} has lasted the night: part {found} of {needed} of the cure."
            return Words(f"{zone}: cure {found} of {needed}", text)
        case AirStrike(zone, killed):
            text = f"An air strike on {zone} destroys {counted(killed, 'zombie')}."
            return Words(f"Air strike on {zone}: -{killed} zombies", text)
        case Airdrop(armies):
            text = f"An airdrop gives each player {armies} more armies in this round."
            return Words(f"Airdrop: +{armies} each", text)
        case TookOver(player, zone):
            return Words(f"{player} takes over {zone}", f"{player} takes command in {zone}.")


def news(event: StandEvent) -> News:
    match event:
        case LabOpened(zone):
            told = (
                f"A voice on the radio: there are scientists alive in {zone}.",
                f"A lab is calling for help from {zone}.",
            )
            return News(Weight.CARD, zone, "New labs: {}", told, "card")
        case LabHeld(zone, found, needed):
            told = (
                f"Dawn breaks over {zone}, and its lab sends part {found} of the cure.",
                f"The lab in {zone} has lasted the night, which makes {found} parts of {needed}.",
            )
            return News(
                Weight.LOSS, zone, "Cure from {}", told, "win" if found == needed else "held"
            )
        case AirStrike(zone, killed):
            dead = counted(killed, "zombie")
            told = f"Jets scream over {zone}, and burn {dead}.", f"Fire falls on {dead} in {zone}."
            return News(Weight.LOSS, zone, bulletins=told, sound="shot", path=(zone,))
        case Airdrop(armies):
            told = (
                f"Parachutes fill the sky: {armies} more armies for each of you.",
                f"The planes got through, with {armies} more armies each.",
            )
            return News(Weight.WARNING, bulletins=told)
        case LabAbandoned(zone):
            told = f"The radio in {zone} falls silent.", f"Nobody is coming for the lab in {zone}."
            return News(Weight.NOTABLE, zone, bulletins=told)
        case TookOver(_, zone):
            return News(Weight.NOTABLE, zone)
