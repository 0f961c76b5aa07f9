"""What every TOML file that an owner writes has in common."""

import tomllib
from collections.abc import Mapping
from typing import Any

from companion.kit.answers import is_whole
from companion.kit.errors import Refused
from companion.kit.words import quoted


def read_toml(text: str, what: str, version: int) -> dict[str, Any]:
    """Its own keys in small letters, once its `format` line is right. `what` names it in errors."""
    try:
        file = small_keys(tomllib.loads(text), what)
    except RecursionError:
        raise Refused(f"{what} is not valid TOML: it nests too deeply. See the example.") from None
    except ValueError as error:
        raise Refused(f"{what} is not valid TOML: {error}. Mend it there and try again.") from None
    if not is_whole(file.get("format"), version, version):
        raise Refused(
            f"{what} must begin with the line format = {version}. "
            "If it has a higher number, update Shambler."
        )
    return file


def small_keys(table: Mapping[str, Any], place: str) -> dict[str, Any]:
    small: dict[str, Any] = {}
    for spelt, value in table.items():
        key = spelt.strip().casefold()
        if key in small:
            raise Refused(f"{place} spells {quoted(key)} in two ways. Use small letters for both.")
        small[key] = value
    return small
