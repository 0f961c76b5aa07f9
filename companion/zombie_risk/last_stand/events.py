"""What can happen only in Last stand."""

from typing import TypeAlias

from companion.kit.events import Event


class Opened(Event, frozen=True, tag="StandOpened"):
    scenario: str


class RoleGiven(Event, frozen=True, tag="RoleGiven"):
    player: str
    role: str


class GoalOpened(Event, frozen=True, tag="LabOpened"):
    territory: str
    scenario: str = "cure"
    is_first_horde: bool = False


class GoalReached(Event, frozen=True, tag="LabHeld"):
    territory: str
    found: int
    needed: int
    scenario: str = "cure"


class PointsChanged(Event, frozen=True, tag="PointsChanged"):
    found: int
    needed: int
    scenario: str


class StoryTold(Event, frozen=True, tag="StoryTold"):
    story: str
    cast: dict[str, str]
    player: str


class StoryChosen(Event, frozen=True, tag="StoryChosen"):
    story: str
    way: int


class ZombiesKilled(Event, frozen=True, tag="AirStrike"):
    territory: str
    killed: int
    role: str = ""
    player: str = ""


class HardestNight(Event, frozen=True, tag="HardestNight"):
    pass


class NightCanEndIt(Event, frozen=True, tag="NightCanEndIt"):
    scenario: str
    needed: int
    """The points that the table must have from this round, or lose."""


class TookOver(Event, frozen=True, tag="TookOver"):
    player: str
    territory: str


class Airdrop(Event, frozen=True, tag="Airdrop"):
    """This and the next come only from the radio of a game from before there were stories."""

    armies: int


class LabAbandoned(Event, frozen=True, tag="LabAbandoned"):
    territory: str


StandEvent: TypeAlias = (
    Opened | RoleGiven | GoalOpened | GoalReached | PointsChanged | StoryTold | StoryChosen
    | ZombiesKilled | HardestNight | NightCanEndIt | TookOver | Airdrop | LabAbandoned
)  # fmt: skip
EVENTS: tuple[type[Event], ...] = StandEvent.__args__
