"""The classic board."""

from functools import cache

import msgspec
from msgspec import Struct

from companion.kit.maps import Map, Region
from companion.kit.owner_files import shipped_text

_TEXT = shipped_text(__package__, "world.toml")


class _Continent(Struct, forbid_unknown_fields=True):
    bonus: int
    territories: dict[str, list[str]]


@cache
def classic_world() -> Map:
    continents = msgspec.toml.decode(_TEXT, type=dict[str, _Continent])
    world = Map(
        {name: Region(each.bonus, [*each.territories]) for name, each in continents.items()},
        {t: borders for each in continents.values() for t, borders in each.territories.items()},
    )
    if problems := world.problems():
        raise ValueError(f"world.toml: {problems[0]}")
    return world
