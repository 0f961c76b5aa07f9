"""A map as its file holds it, finished or not."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.kit.errors import Refused
from companion.kit.language import say
from companion.kit.owner_files import tidy
from companion.kit.words import quoted

WIDTH, HEIGHT = 1000, 700
LONGEST_NAME = 60
MOST_BONUS = 30
MOST_IN_A_SCENARIO = 99
MOST_TERRITORIES = 60
UNNAMED_SITE = "?"
"""Marks a Strategic Site whose name is still to be entered."""

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Names = Annotated[list[Name], Meta(max_length=MOST_TERRITORIES)]
Count = Annotated[int, Meta(ge=0, le=30)]
Units = Annotated[
    dict[Name, Annotated[int, Meta(ge=1, le=MOST_IN_A_SCENARIO)]], Meta(max_length=MOST_TERRITORIES)
]
Point = tuple[Annotated[int, Meta(ge=0, le=WIDTH)], Annotated[int, Meta(ge=0, le=HEIGHT)]]


class Region(Struct, forbid_unknown_fields=True):
    name: Name
    bonus: Annotated[int, Meta(ge=0, le=MOST_BONUS)] | None = None


class Territory(Struct, forbid_unknown_fields=True):
    name: Name
    region: Name = ""
    borders: Names = []
    fog: bool = False
    site: Name = ""
    at: Point | None = None
    """Where to draw it. Without this, a place is worked out from the borders."""


class Objective(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """All that it names must hold. One that names nothing is taken on the player's word."""

    name: Name
    sites: Names = []
    region: Name = ""
    regions: Count = 0
    territories: Count = 0
    fog: Count = 0
    wagons: Count = 0
    no_gnomes: bool = False

    @property
    def is_checked(self) -> bool:
        return self != Objective(self.name)


class Scenario(Struct, forbid_unknown_fields=True):
    wagons: Names = []
    objectives: Names = []
    plants: Units = {}
    zombies: Units = {}
    gnomes: Units = {}

    @property
    def forces(self) -> tuple[dict[str, int], ...]:
        return self.plants, self.zombies, self.gnomes


class Photo(Struct, frozen=True, forbid_unknown_fields=True):
    """The owner's picture of their board, which is kept beside the map's file."""

    id: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    width: Annotated[int, Meta(ge=1, le=WIDTH)]
    height: Annotated[int, Meta(ge=1, le=HEIGHT)]
    """Its size in the map's own units. Its top left corner is the map's."""


class Sheet(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    name: Name = "Brainsborough"
    practice: bool = False
    """Set on the map that Shambler ships, so that it is never taken for the box's."""
    region: Annotated[list[Region], Meta(max_length=12)] = []
    territory: Annotated[list[Territory], Meta(max_length=MOST_TERRITORIES)] = []
    objective: Annotated[list[Objective], Meta(max_length=24)] = []
    scenario: Annotated[list[Scenario], Meta(max_length=2)] = []
    photo: Photo | None = None


def key(name: str) -> str:
    """The same for every way of typing a name. Phones curl their apostrophes."""
    return tidy(name).casefold().replace("’", "'")


class Spellings:
    """The names of one kind of thing, each found however it is typed."""

    def __init__(self, kind: str, things: Iterable[Region | Territory | Objective]) -> None:
        """`kind` is the heading of their entries in the file."""
        self.heading = f"[[{kind}]]"
        self.names: dict[str, str] = {}
        for number, thing in enumerate(things, 1):
            thing.name = tidy(thing.name)
            if not thing.name:
                raise Refused(
                    say(
                        "{heading} number {number} has no name. Give it one.",
                        heading=self.heading,
                        number=number,
                    )
                )
            if key(thing.name) in self.names:
                raise Refused(say("{name} is listed twice. Rename or remove one.", name=thing.name))
            self.names[key(thing.name)] = thing.name

    def find(self, name: str, user: str) -> str:
        if key(name) not in self.names:
            raise Refused(
                say(
                    "{user} names {name}, but no {heading} has that name. Check, or add it.",
                    user=user,
                    name=quoted(name),
                    heading=self.heading,
                )
            )
        return self.names[key(name)]

    def find_all(self, names: Iterable[str], user: str) -> list[str]:
        return list(dict.fromkeys(self.find(name, user) for name in names if name.strip()))


def tidy_sheet(sheet: Sheet) -> Sheet:
    """In place: one spelling for each name, and each border on both of its sides."""
    sheet.name = tidy(sheet.name) or "Brainsborough"
    regions = Spellings("region", sheet.region)
    territories = Spellings("territory", sheet.territory)
    objectives = Spellings("objective", sheet.objective)
    for each in sheet.territory:
        each.region = tidy(each.region) and regions.find(each.region, each.name)
        each.borders = territories.find_all(each.borders, each.name)
        each.site = tidy(each.site)
        if each.name in each.borders:
            raise Refused(
                say("{name} borders itself. Take it out of its own borders.", name=each.name)
            )
    for each in sheet.territory:
        each.borders = [
            other.name
            for other in sheet.territory
            if other.name in each.borders or each.name in other.borders
        ]
    sites = {key(each.site): each.site for each in sheet.territory}
    for goal in sheet.objective:
        goal.region = tidy(goal.region) and regions.find(goal.region, goal.name)
        goal.sites = [sites.get(key(site), tidy(site)) for site in goal.sites if site.strip()]
    for number, scenario in enumerate(sheet.scenario, 1):
        user = say("Scenario {number}", number=number)
        scenario.wagons = territories.find_all(scenario.wagons, user)
        scenario.objectives = objectives.find_all(scenario.objectives, user)
        _tidy_forces(scenario, territories, user)
    return sheet


def _tidy_forces(scenario: Scenario, territories: Spellings, user: str) -> None:
    taken = set()
    for force in scenario.forces:
        counts = [(territories.find(name, user), count) for name, count in force.items()]
        for name, _ in counts:
            if name in taken:
                raise Refused(
                    say(
                        "{scenario} puts units in {name} twice. Keep one of them.",
                        scenario=user,
                        name=name,
                    )
                )
            taken.add(name)
        force.clear()
        force.update(counts)
