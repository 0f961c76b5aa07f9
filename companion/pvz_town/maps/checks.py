"""Whether a map agrees with what the rulebook says of the board."""

from collections.abc import Sequence

from msgspec import Struct

from companion.kit.maps import Map
from companion.kit.words import listed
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
        _count("territories", len(places), TERRITORIES),
        _regions(sheet),
        _count("in fog", sum(each.fog for each in places), IN_FOG),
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
        problem = "Its units have not been entered. Copy them from the rulebook's diagram."
    elif empty:
        problem = f"Nobody holds {_some(empty)}. Put units in every territory."
    elif wagons != SCENARIO_WAGONS:
        problem = f"It has {wagons} wagons. Give it {SCENARIO_WAGONS}."
    elif objectives != OBJECTIVES_IN_PLAY:
        problem = f"It has {objectives} objectives. Give it {OBJECTIVES_IN_PLAY}."
    elif not (scenario.plants and scenario.zombies):
        problem = "One faction has no units. Give each a territory."
    return Check(f"Scenario {number}", problem)


def _count(what: str, count: int, wanted: int) -> Check:
    label = f"{count} of {wanted} {what}"
    if count == wanted:
        return Check(label)
    cure = "Add" if count < wanted else "Remove"
    return Check(
        label, f"The board has {wanted} {what}, not {count}. {cure} {abs(wanted - count)}."
    )


def _regions(sheet: Sheet) -> Check:
    check = _count("regions", len(sheet.region), REGIONS)
    used = {each.region for each in sheet.territory}
    if check.problem:
        return check
    if loose := [each.name for each in sheet.territory if not each.region]:
        return Check(f"{len(loose)} in no region", f"Give a region to {_some(loose)}.")
    if empty := [each.name for each in sheet.region if each.name not in used]:
        return Check("empty region", f"No territory is in {_some(empty)}. Put some there.")
    if unpaid := [each.name for each in sheet.region if each.bonus is None]:
        return Check("region bonuses", f"Give the bonus of {_some(unpaid)}.")
    return check


def _sites(sheet: Sheet) -> Check:
    sites = {each.name: key(each.site) for each in sheet.territory if each.site}
    check = _count("sites", len(sites), SITES)
    if check.problem:
        return check
    if unnamed := [name for name, site in sites.items() if site == UNNAMED_SITE]:
        return Check("sites to name", f"Say which site is in {_some(unnamed)}.")
    if twins := [name for name, site in sites.items() if [*sites.values()].count(site) > 1]:
        return Check("same site twice", f"The same site is in {_some(twins)}. Give each its own.")
    return check


def _connected(sheet: Sheet) -> Check:
    borders = Map({}, {each.name: each.borders for each in sheet.territory})
    parts = (borders.distances([name]) for name in borders.neighbours)
    largest = max(parts, key=len, default={})
    if cut_off := [name for name in borders.neighbours if name not in largest]:
        return Check(
            f"{len(cut_off)} cut off",
            f"No border leads from {next(iter(largest))} to {_some(cut_off)}. "
            "Add the missing borders and waterways.",
        )
    return Check("connected")


def _objectives(sheet: Sheet) -> Check:
    label = f"{len(sheet.objective)} objectives"
    if len(sheet.objective) < OBJECTIVES_IN_PLAY:
        return Check(label, f"A game uses {OBJECTIVES_IN_PLAY} objectives. Add more.")
    sites = {each.site for each in sheet.territory}
    for objective in sheet.objective:
        if missing := [site for site in objective.sites if site not in sites]:
            return Check(
                "objectives' sites",
                f"{objective.name} needs {listed(missing)}. Say where that site is.",
            )
    return Check(label)


def _some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
