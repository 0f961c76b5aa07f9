"""Chance that is not thrown on the table. It lives in the state, so undo cannot re-roll it."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

__all__ = ["Chance", "mixed"]

T = TypeVar("T")


def mixed(*parts: object) -> int:
    """63 bits that depend on every part and give none away, the same on every machine."""
    text = "/".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "big") >> 1


class Chance(Struct):
    seed: int
    draws: int = 0

    def below(self, limit: int) -> int:
        self.draws += 1
        return mixed(self.seed, self.draws) % limit

    def pick(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]

    def dice(self, count: int) -> list[int]:
        return [self.below(6) + 1 for _ in range(count)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left))) for _ in things]

    def by_lot(self, names: Sequence[str], *occasion: object) -> list[str]:
        """The same order for the same occasion, whatever has been drawn before it."""
        if len(names) < 2:
            return list(names)
        return sorted(names, key=lambda name: mixed(self.seed, *occasion, name))
