"""Corrections: what a game lets the table set, and the check of what the table sent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import force_setattr

from companion.kit.errors import Refused
from companion.kit.language import say
from companion.kit.setup import Alternative, Plain, check_value
from companion.kit.words import quoted

__all__ = ["Fix", "read_correction"]


def yes_or_no() -> tuple[Alternative, ...]:
    return Alternative(True, say("Yes")), Alternative(False, say("No"))


class Fix(Struct, frozen=True, dict=True):
    """One part of `board` that can be set: to one of `choices`, or else from `min` to `max`."""

    path: tuple[str, ...]
    """Its keys in `board`: ("territories", "Peru", "armies")."""
    group: str
    """ "South America"."""
    subject: str
    """ "Peru"."""
    label: str
    """ "Armies"."""
    value: Plain
    choices: tuple[Alternative, ...] = ()
    min: int = 0
    max: int = 0
    place: str | None = None
    """Where it is on the real board and its drawing: `subject` unless given, and "" for nowhere."""

    def __post_init__(self) -> None:
        if self.place is None:
            force_setattr(self, "place", self.subject)

    def sets(self, setter: Callable[[Any], object]) -> Self:
        """This fix, with the function that sets it in the state that it was made from."""
        self.__dict__["setter"] = setter  # Not a field, so that a fix still encodes as JSON.
        return self

    def set(self, value: Plain) -> None:
        self.__dict__["setter"](value)

    def patch(self, value: Plain) -> dict[str, Any]:
        """The `board` of a correction that sets only this."""
        patch: Any = value
        for key in reversed(self.path):
            patch = {key: patch}
        return dict(patch)

    def described(self, value: Plain) -> str:
        shown = next((c.label for c in self.choices if c.value == value), value)
        return f"{self.subject}, {self.label}: {shown}"


def read_correction(
    patch: object, board: Mapping[str, Any], fixes: Sequence[Fix]
) -> list[tuple[Fix, Plain]]:
    """What `patch` would change. It may repeat any other part of `board` as that stands."""
    if not isinstance(patch, dict) or not patch:
        raise Refused("Give the parts of the board to set, in the same shape as the table's board.")
    by_path = {fix.path: fix for fix in fixes}
    changes = []
    for path, value in _differences(patch, board, ()):
        fix = by_path.get(path)
        if fix is None:
            raise Refused(
                f"{'.'.join(path)} cannot be corrected: this game does not track it, "
                "or works it out from other parts. Leave it out."
            )
        check_value(f"{fix.subject}: {fix.label.lower()}", value, fix.choices, fix.min, fix.max)
        changes.append((fix, value))
    return changes


def _differences(
    patch: Mapping[str, Any], board: Mapping[str, Any], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in patch.items():
        if key not in board:
            where = ".".join(("board", *path))
            raise Refused(f"There is no {quoted(key)} in {where}. Spell it as the table does.")
        if isinstance(value, dict) and isinstance(board[key], dict):
            yield from _differences(value, board[key], (*path, key))
        elif value != board[key] or isinstance(value, bool) != isinstance(board[key], bool):
            yield (*path, key), value
