"""Whether a map agrees with what the rulebook says of the board."""

from collections.abc import Sequence

from msgspec import Struct

from companion.kit.language import listed, marked, say
from companion.kit.maps import Map
from companion.pvz_town.maps.sheet import UNNAMED_SITE, Scenario, Sheet, key

TERRITORIES, REGIONS, IN_FOG, SITES = 30, 6, 11, 4
OBJECTIVES_IN_PLAY = 8
SCENARIO_WAGONS = 8


class Check(Struct, frozen=True):
    label: str
    problem: str = ""
    """The cause and the cure. Empty if all is well."""


def map_checks(sheet: Sheet) -> list[Check]:
    """A map can be played once none of these has a problem."""
    places = sheet.territory
    return [
        _count(marked("{count} of {wanted} territories"), len(places), TERRITORIES),
        _regions(sheet),
        _count(marked("{count} of {wanted} in fog"), sum(each.fog for each in places), IN_FOG),
        _sites(sheet),
        _connected(sheet),
        _objectives(sheet),
    ]


def scenario_check(sheet: Sheet, number: int) -> Check:
    """Only Basic Training needs a scenario, so a map may be kept without any."""
    scenario = sheet.scenario[number - 1] if number <= len(sheet.scenario) else Scenario()
    empty = [t.name for t in sheet.territory if not any(t.name in f for f in scenario.forces)]
    wagons, objectives = len(scenario.wagons), len(scenario.objectives)
    problem = ""
    if not any(scenario.forces):
        problem = say("Its units have not been entered. Copy them from the rulebook's diagram.")
    elif empty:
        problem = say("Nobody holds {names}. Put units in every territory.", names=_some(empty))
    elif wagons != SCENARIO_WAGONS:
        problem = say(
            "It needs {wanted} wagons, and has {count}.", wanted=SCENARIO_WAGONS, count=wagons
        )
    elif objectives != OBJECTIVES_IN_PLAY:
        problem = say(
            "It needs {wanted} objectives, and has {count}.",
            wanted=OBJECTIVES_IN_PLAY,
            count=objectives,
        )
    elif not (scenario.plants and scenario.zombies):
        problem = say("One faction has no units. Give each a territory.")
    return Check(say("Scenario {number}", number=number), problem)


def _count(what: str, count: int, wanted: int) -> Check:
    label = say(what, count=count, wanted=wanted)
    if count < wanted:
        return Check(label, say("It has {some}. Add {count}.", some=label, count=wanted - count))
    if count > wanted:
        return Check(label, say("It has {some}. Remove {count}.", some=label, count=count - wanted))
    return Check(label)


def _regions(sheet: Sheet) -> Check:
    check = _count(marked("{count} of {wanted} regions"), len(sheet.region), REGIONS)
    used = {each.region for each in sheet.territory}
    if check.problem:
        return check
    if loose := [each.name for each in sheet.territory if not each.region]:
        return Check(
            say("{count} in no region", count=len(loose)),
            say("Give a region to {names}.", names=_some(loose)),
        )
    if empty := [each.name for each in sheet.region if each.name not in used]:
        return Check(
            say("empty region"),
            say("No territory is in {names}. Put some there.", names=_some(empty)),
        )
    if unpaid := [each.name for each in sheet.region if each.bonus is None]:
        return Check(say("region bonuses"), say("Give the bonus of {names}.", names=_some(unpaid)))
    return check


def _sites(sheet: Sheet) -> Check:
    sites = {each.name: key(each.site) for each in sheet.territory if each.site}
    check = _count(marked("{count} of {wanted} sites"), len(sites), SITES)
    if check.problem:
        return check
    if unnamed := [name for name, site in sites.items() if site == UNNAMED_SITE]:
        return Check(
            say("sites to name"), say("Say which site is in {names}.", names=_some(unnamed))
        )
    if twins := [name for name, site in sites.items() if [*sites.values()].count(site) > 1]:
        return Check(
            say("same site twice"),
            say("The same site is in {names}. Give each its own.", names=_some(twins)),
        )
    return check


def _connected(sheet: Sheet) -> Check:
    borders = Map({}, {each.name: each.borders for each in sheet.territory})
    parts = (borders.distances([name]) for name in borders.neighbours)
    largest = max(parts, key=len, default={})
    if cut_off := [name for name in borders.neighbours if name not in largest]:
        return Check(
            say("{count} cut off", count=len(cut_off)),
            say(
                "No border leads from {place} to {names}. Add the missing borders and waterways.",
                place=next(iter(largest)),
                names=_some(cut_off),
            ),
        )
    return Check(say("connected"))


def _objectives(sheet: Sheet) -> Check:
    label = say("Objectives: {count}", count=len(sheet.objective))
    if len(sheet.objective) < OBJECTIVES_IN_PLAY:
        return Check(
            label, say("A game uses {count} objectives. Add more.", count=OBJECTIVES_IN_PLAY)
        )
    sites = {each.site for each in sheet.territory}
    for objective in sheet.objective:
        if missing := [site for site in objective.sites if site not in sites]:
            return Check(
                say("objectives' sites"),
                say(
                    "{objective} needs {sites}. Say where that site is.",
                    objective=objective.name,
                    sites=listed(missing),
                ),
            )
    return Check(label)


def _some(names: Sequence[str]) -> str:
    return listed(
        names if len(names) <= 4 else [*names[:3], say("{count} more", count=len(names) - 3)]
    )
