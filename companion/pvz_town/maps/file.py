"""The map's file: TOML that a person can read and change."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from companion.kit.errors import Refused
from companion.kit.game import OwnerFile
from companion.kit.owner_files import read_toml, small_keys
from companion.kit.words import quoted
from companion.pvz_town.maps.checks import map_checks
from companion.pvz_town.maps.sheet import Sheet, tidy_sheet

FILE_NAME = "pvz-map.toml"
HEADING = "# A town map for Shambler. A border need be listed on one of its sides only."


def read_draft(text: str) -> Sheet:
    """A map that may be unfinished."""
    file = _with_small_entries(read_toml(text, "The map", 1))
    try:
        return tidy_sheet(msgspec.convert(file, Sheet))
    except msgspec.ValidationError as error:
        what, _, path = str(error).partition(" - at `$.")
        raise Refused(
            f"{_place(file, path.rstrip('`'))}: {what[:120].replace('`', '')}. "
            "Mend it there; docs/pvz-town.md shows the form."
        ) from None


def _with_small_entries(file: dict[str, Any]) -> dict[str, Any]:
    """The keys of its entries too. Keys below those are territories' names."""
    return {
        key: [small_keys(each, "The map") if isinstance(each, dict) else each for each in value]
        if isinstance(value, list)
        else value
        for key, value in file.items()
    }


def _place(file: dict[str, Any], path: str) -> str:
    """ "territory[2].fog" as "Territory 3 (Braingolia), fog"."""
    found = re.match(r"(\w+)\[(\d+)\](?:\.(\w+))?", path)
    if not found:
        return f"The map's {path}" if path else "The map"
    table, index, field = found.groups()
    entry = file[table][int(index)]
    name = f" ({quoted(entry['name'])})" if isinstance(entry, dict) and "name" in entry else ""
    return f"{table.capitalize()} {int(index) + 1}{name}" + (f", {field}" if field else "")


@lru_cache(maxsize=4)
def read_map(text: str) -> Sheet:
    """A map that can be played on. It is shared between callers, so change nothing in it."""
    sheet = read_draft(text)
    if problems := [check.problem for check in map_checks(sheet) if check.problem]:
        raise Refused(f"The map is not finished. {' '.join(problems)}")
    return sheet


def written(sheet: Sheet) -> str:
    lines = [HEADING, "format = 1", f"name = {_toml(sheet.name)}"]
    if sheet.practice:
        lines.append("practice = true")
    for table in "region", "territory", "objective", "scenario":
        for entry in getattr(sheet, table):
            lines += ["", f"[[{table}]]", *_entry(table, entry)]
    return "\n".join([*lines, ""])


def _entry(table: str, entry: Struct) -> list[str]:
    lines, tables = [], []
    for field, value in msgspec.structs.asdict(entry).items():
        if isinstance(value, dict) and value:
            tables += ["", f"[{table}.{field}]", *(f"{_toml(k)} = {n}" for k, n in value.items())]
        elif value or (field == "bonus" and value is not None):
            lines.append(f"{field} = {_toml(value)}")
    return lines + tables


def _toml(value: object) -> str:
    """JSON spells these names, numbers and flags as TOML does."""
    if not isinstance(value, list | tuple):
        return msgspec.json.encode(value).decode()
    items = [_toml(each) for each in value]
    if sum(map(len, items)) < 75:
        return f"[{', '.join(items)}]"
    return "[\n" + "".join(f"    {item},\n" for item in items) + "]"


def practice_text() -> str:
    return files(__package__).joinpath("practice.toml").read_text(encoding="utf-8")


MAP_FILE = OwnerFile(
    FILE_NAME, "Plants vs. Zombies: your town map", read_map, practice_text, "/town/map"
)
