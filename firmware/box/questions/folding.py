"""Long lists fold into their groups."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.kit.prompts import Option

LONGEST_UNFOLDED = 7
RARE = "Other answers"
PICK_ONE = ("pick one",)
"""The key of the row on which a list starts where Shambler has no suggestion."""


class Fold(NamedTuple):
    name: str
    options: tuple[Option, ...]


def folded(options: Sequence[Option]) -> list[Option | Fold]:
    """In the order given, with each group in the place of its first member, and rare ones last."""
    usual = [option for option in options if not option.rare]
    rare = tuple(option for option in options if option.rare)
    if not usual:
        return grouped(options)
    return [*grouped(usual), *([Fold(RARE, rare)] if len(rare) > 1 else rare)]


def grouped(options: Sequence[Option]) -> list[Option | Fold]:
    if len(options) <= LONGEST_UNFOLDED:
        return list(options)
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.group, []).append(option)
    if len(groups) == 1:
        return list(options)
    entries: list[Option | Fold] = []
    for option in options:
        members = groups[option.group]
        if not option.group or len(members) == 1:
            entries.append(option)
        elif option is members[0]:
            entries.append(Fold(option.group, tuple(members)))
    return entries
