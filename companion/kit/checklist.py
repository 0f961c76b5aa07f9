"""The checklist: the difference between what the table last set out and what the state says."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from companion.kit.orders import Pieces
from companion.kit.prompts import Change, Item
from companion.kit.words import counted, listed

__all__ = ["Pieces", "ToDo", "differences", "take_off_put_on"]


class ToDo(Struct, omit_defaults=True):
    """What the table has yet to do. It is emptied when a person answers with it in view."""

    set_out: Pieces = {}
    """What really stands in each place that is not as the state says."""
    reasons: dict[str, list[str]] = {}
    paths: dict[str, tuple[str, ...]] = {}
    tasks: list[Item] = []
    by_hand: list[tuple[str, tuple[str, ...]]] = []
    """Empty between steps."""

    def add(self, task: Item) -> None:
        """Something to do that moves no piece, such as drawing a card."""
        self.tasks.append(task)

    def explain(self, place: str, reason: str = "", path: tuple[str, ...] = ()) -> None:
        """For that place's line, if it gets one. `path` is drawn as an arrow."""
        if reason and reason not in self.reasons.get(place, ()):
            self.reasons.setdefault(place, []).append(reason)
        if path:
            self.paths[place] = path

    def done_by_hand(self, place: str, *keys: str) -> None:
        """The answer or verdict of the step in hand already says how this place changes.

        It gets no line for that. `keys` narrows this to some of what stands there.
        """
        self.by_hand.append((place, keys))

    def take_by_hand(self, set_out: Pieces, now: Pieces) -> None:
        for place, keys in self.by_hand:
            standing = now.get(place, {})
            if keys:
                others = {k: v for k, v in set_out.get(place, {}).items() if k not in keys}
                standing = others | {k: v for k, v in standing.items() if k in keys}
            set_out[place] = standing
        self.by_hand = []


def differences(before: Pieces, after: Pieces) -> list[Change]:
    """In the order of `after`, then the places that it leaves out."""
    return [
        Change(place, before.get(place, {}), after.get(place, {}))
        for place in after | before
        if before.get(place, {}) != after.get(place, {})
    ]


Kind: TypeAlias = tuple[str, str, str]
"""A kind of piece: its owner or "", and its name for one and for many."""


def take_off_put_on(before: Mapping[Kind, int], after: Mapping[Kind, int]) -> str:
    """Such as "take off Bob's 2 armies, put on 8 zombies"."""
    off, on = [], []
    for kind in {**before, **after}:
        owner, one, many = kind
        had, has = before.get(kind, 0), after.get(kind, 0)
        whose = f"{owner}'s " if owner else ""
        if has > had:
            more = f"{has - had} more {one if has - had == 1 else many}"
            on.append(
                f"{more}{f' for {owner}' if owner else ''} ({has} in all)"
                if had
                else whose + counted(has, one, many)
            )
        elif has < had:
            some = f"{had - has} of {whose}{many}" if owner else counted(had - has, one, many)
            off.append(f"{some} ({has} left)" if has else whose + counted(had, one, many))
    verbs = ("take off", off), ("put on", on)
    return ", ".join(f"{verb} {listed(things)}" for verb, things in verbs if things)
