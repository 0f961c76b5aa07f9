"""A finished map, as a game keeps its own copy of it."""

from msgspec import Struct

from companion.kit.maps import Map, Region
from companion.pvz_town.maps.layout import positions
from companion.pvz_town.maps.sheet import MOST_TERRITORIES, Objective, Photo, Sheet


class Chart(Struct, frozen=True):
    name: str = ""
    practice: bool = False
    map: Map = Map({}, {})
    fog: list[str] = []
    sites: dict[str, str] = {}
    """The territory of each Strategic Site."""
    at: dict[str, tuple[int, int]] = {}
    objectives: dict[str, Objective] = {}
    photo: Photo | None = None

    def problem(self) -> str:
        """What only a damaged or forged file could hold."""
        places = self.map.neighbours.keys()
        if len(places) > MOST_TERRITORIES or any(
            len(each) > len(places) for each in self.map.neighbours.values()
        ):
            return "the map is too large"
        if self.at.keys() != places or not {*self.fog, *self.sites.values()} <= places:
            return "the map names a territory that is not on it"
        for each in self.objectives.values():
            if not {*each.sites} <= self.sites.keys() or each.region not in ("", *self.map.regions):
                return f"{each.name} names a place that is not on the map"
        return next(iter(self.map.problems()), "")


def chart_of(sheet: Sheet) -> Chart:
    regions = {
        region.name: Region(
            region.bonus or 0, [each.name for each in sheet.territory if each.region == region.name]
        )
        for region in sheet.region
    }
    by_region = sorted(sheet.territory, key=lambda each: list(regions).index(each.region))
    return Chart(
        sheet.name,
        sheet.practice,
        Map(regions, {each.name: each.borders for each in by_region}),
        [each.name for each in sheet.territory if each.fog],
        {each.site: each.name for each in sheet.territory if each.site},
        positions(sheet),
        {each.name: each for each in sheet.objective},
        sheet.photo,
    )
