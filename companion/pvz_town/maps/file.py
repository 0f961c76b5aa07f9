"""The map's file: TOML that a person can read and change."""

from collections.abc import Mapping
from functools import lru_cache

from companion.kit.contract import OwnerFile
from companion.kit.errors import Refused
from companion.kit.language import marked, say
from companion.kit.owner_files import file_text, read_file, shipped_text
from companion.pvz_town.maps.checks import map_checks
from companion.pvz_town.maps.sheet import Scenario, Sheet, tidy_sheet

FILE_NAME = "pvz-map.toml"
DRAFT_NAME = "pvz-map-draft.toml"
HEADING = "A town map for Shambler. A border need be listed on one of its sides only."
PRACTICE = shipped_text(__package__, "practice.toml")
PRACTICE_OBJECTIVES = (
    marked("Hold the Windmill and the Lighthouse"),
    marked("Hold the Bandstand"),
    marked("Hold the Water Tower"),
    marked("Clear out the gnomes"),
    marked("Hold six in fog"),
    marked("Hold six wagons"),
    marked("Hold Sprinkler Square"),
    marked("Hold Rake Row"),
    marked("Hold Weedy End"),
    marked("Hold Compost Heights"),
    marked("Hold two regions"),
    marked("Hold 16 territories"),
)
"""They are listed so that they are translated, as the rulebook's are."""


def read_draft(text: str) -> Sheet:
    """A map that may be unfinished."""
    return tidy_sheet(read_file(text, say("The map"), 1, Sheet))


@lru_cache(maxsize=4)
def read_map(text: str) -> Sheet:
    """A map that can be played on. It is shared between callers, so change nothing in it."""
    sheet = read_draft(text)
    if problems := [check.problem for check in map_checks(sheet) if check.problem]:
        raise Refused(say("The map is not finished. {problems}", problems=" ".join(problems)))
    return sheet


def written(sheet: Sheet) -> str:
    return file_text(sheet, HEADING)


def with_scenario(text: str, number: int, scenario: Scenario) -> str:
    """A map's file, with this scenario in it."""
    sheet = read_draft(text)
    sheet.scenario += [Scenario() for _ in range(len(sheet.scenario), number)]
    sheet.scenario[number - 1] = scenario
    return written(sheet)


def practice_text() -> str:
    return PRACTICE


def sheet_in(files: Mapping[str, str], choice: str) -> Sheet:
    """The owner's map, if they chose it and have entered it, or else the practice map."""
    return read_map(files.get(FILE_NAME, PRACTICE) if choice == "own" else PRACTICE)


def scenario_in(sheet: Sheet, number: int) -> Scenario:
    """An empty one, if the map has none with that number."""
    return sheet.scenario[number - 1] if 0 < number <= len(sheet.scenario) else Scenario()


MAP_FILE = OwnerFile(
    FILE_NAME,
    marked("Your town map"),
    read_map,
    practice_text,
    "/town/map",
    DRAFT_NAME,
)
