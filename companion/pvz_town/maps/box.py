"""P10: all that the rulebook tells of the box's own map, and nothing more."""

from companion.kit.language import marked
from companion.pvz_town.maps.sheet import (
    UNNAMED_SITE,
    Objective,
    Region,
    Scenario,
    Sheet,
    Territory,
    tidy_sheet,
)

SITE_TERRITORIES = "Mount Brainier", "Davington Island", "Breakwind Butte", "Potter's Field"

_SCENARIO_WAGONS = (
    (
        "Gray Matterhorn",
        "Pituitary Glen",
        "Braingolia",
        "Brainsborough High School",
        "Brainsborough Town Hall",
        "Land's End Peninsula",
        "Bushwood Driving Range",
        "Foggy Bottom",
    ),
    (
        "New Brainswick",
        "Pituitary Glen",
        "Cape Twiddy",
        "Brainsborough High School",
        "Medulla Marshes",
        "Land's End Peninsula",
        "Bushwood Country Club",
        "Sierra Bella Park",
    ),
)
_BORDERS = {
    "Potter's Field": ("Foggy Bottom", "Cattail Canyon"),
    "Pituitary Glen": ("Harvey's RV Ranch", "Brainsborough High School"),
    "Brainsborough High School": ("Milliner Mall",),
}
_BONUSES = {
    "Fancy-Pantsington Parish": None,
    "Low Headlands": None,
    "Musty Acres": 3,
    "Sierra Bella": None,
    "Downtown Brainsborough": None,
    "Bushwood Golf Course": None,
}


def known_sheet() -> Sheet:
    """Where the owner starts from, and where light tracking finds the two scenarios."""
    names = set(SITE_TERRITORIES).union(*_SCENARIO_WAGONS, *_BORDERS.values())
    territories = [
        Territory(
            name,
            borders=list(_BORDERS.get(name, ())),
            fog=name == "Foggy Bottom",
            site=UNNAMED_SITE if name in SITE_TERRITORIES else "",
        )
        for name in sorted(names)
    ]
    objectives = [
        Objective(marked("Control Observatory and Graveyard"), sites=["Observatory", "Graveyard"]),
        Objective(marked("Control Botanical Gardens"), sites=["Botanical Gardens"]),
        Objective(marked("Control Town Dump"), sites=["Town Dump"]),
        Objective(marked("Eliminate the Garden Gnomes"), no_gnomes=True),
        Objective(marked("Control Six Territories with Fog"), fog=6),
        Objective(marked("Control the Low Headlands Region"), region="Low Headlands"),
        Objective(marked("Control the Musty Acres Region"), region="Musty Acres"),
        Objective(
            marked("Control the Downtown Brainsborough Region"), region="Downtown Brainsborough"
        ),
        Objective(marked("Control Six Station Wagons"), wagons=6),
    ]
    scenarios = [
        Scenario(list(wagons), [each.name for each in objectives if each.region != left_out])
        for wagons, left_out in zip(_SCENARIO_WAGONS, ("Musty Acres", "Low Headlands"), strict=True)
    ]
    regions = [Region(name, bonus) for name, bonus in _BONUSES.items()]
    return tidy_sheet(Sheet(1, "Brainsborough", False, regions, territories, objectives, scenarios))
