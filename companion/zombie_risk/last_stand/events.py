"""What can happen only in Last stand, with its words and its news."""

from typing import TypeAlias

from companion.kit.events import Event
from companion.kit.news import News, Weight
from companion.kit.words import Words, counted


class LabOpened(Event, frozen=True, tag="LabOpened"):
    territory: str


class LabAbandoned(Event, frozen=True, tag="LabAbandoned"):
    territory: str


class LabHeld(Event, frozen=True, tag="LabHeld"):
    territory: str
    found: int
    needed: int


class AirStrike(Event, frozen=True, tag="AirStrike"):
    territory: str
    killed: int


class Airdrop(Event, frozen=True, tag="Airdrop"):
    armies: int


class TookOver(Event, frozen=True, tag="TookOver"):
    player: str
    territory: str


StandEvent: TypeAlias = LabOpened | LabAbandoned | LabHeld | AirStrike | Airdrop | TookOver
EVENTS: tuple[type[Event], ...] = StandEvent.__args__


def words(event: StandEvent) -> Words:
    match event:
        case LabOpened(territory):
            return Words(f"New lab: {territory}", f"A lab calls for help from {territory}.")
        case LabAbandoned(territory):
            return Words(f"{territory} lab given up", f"The lab in {territory} is given up.")
        case LabHeld(territory, found, needed):
            text = f"The lab in {territory} has lasted the night: cure {found} of {needed}."
            return Words(f"{territory}: cure {found} of {needed}", text)
        case AirStrike(territory, killed):
            text = f"An air strike on {territory} destroys {counted(killed, 'zombie')}."
            return Words(f"Air strike on {territory}: -{killed} zombies", text)
        case Airdrop(armies):
            text = f"An airdrop gives each player {armies} more armies in this round."
            return Words(f"Airdrop: +{armies} each", text)
        case TookOver(player, territory):
            return Words(
                f"{player} takes over {territory}", f"{player} takes command in {territory}."
            )


def news(event: StandEvent) -> News:
    match event:
        case LabOpened(territory):
            told = (
                f"A voice on the radio: there are scientists alive in {territory}.",
                f"A lab is calling for help from {territory}.",
            )
            return News(Weight.CARD, territory, "New labs: {}", told, "card")
        case LabHeld(territory, found, needed):
            told = (
                f"Dawn breaks over {territory}, and its lab sends part {found} of the cure.",
                f"The lab in {territory} has lasted the night: {found} parts of {needed}.",
            )
            return News(
                Weight.LOSS, territory, "Cure from {}", told, "win" if found == needed else "held"
            )
        case AirStrike(territory, killed):
            dead = counted(killed, "zombie")
            told = (
                f"Jets scream over {territory}, and burn {dead}.",
                f"Fire falls on {dead} in {territory}.",
            )
            return News(Weight.LOSS, territory, bulletins=told, sound="shot", path=(territory,))
        case Airdrop(armies):
            told = (
                f"Parachutes fill the sky: {armies} more armies for each of you.",
                f"The planes got through, with {armies} more armies each.",
            )
            return News(Weight.WARNING, bulletins=told)
        case LabAbandoned(territory):
            told = (
                f"The radio in {territory} falls silent.",
                f"Nobody is coming for the lab in {territory}.",
            )
            return News(Weight.NOTABLE, territory, bulletins=told)
        case TookOver(_, territory):
            return News(Weight.NOTABLE, territory)
