"""Small pieces of text that every game needs."""

import functools
from collections.abc import Iterable

from msgspec import Struct

from companion.kit.language import say

__all__ = ["Words", "counted", "hand", "quoted", "span"]


class Words(Struct, frozen=True):
    short: str
    """For the OLED: a line or two of 21 characters."""
    full: str
    """For phones."""


def counted(count: int, one: str, many: str = "") -> str:
    """ "1 zombie", "3 zombies"; give `many` where adding an s will not do."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least} to {most}"


def quoted(value: object) -> str:
    """What somebody sent, short enough to repeat in a refusal."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def hand(faces: Iterable[int]) -> str:
    return "-".join(str(face) for face in sorted(faces, reverse=True))


def versus(hands: Iterable[Iterable[int]]) -> str:
    """ "6-4-1 v 5-3"."""
    return functools.reduce(lambda a, b: say("{one} v {other}", one=a, other=b), map(hand, hands))
