"""Which games of a whole box are already on this one, as they were or played further."""

import functools
import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias, TypeVar

import msgspec
from msgspec import Raw

from companion.saves.records import Record

K = TypeVar("K")
Steps: TypeAlias = Callable[[], Iterator[Record]]
"""Reads a game from its start, in today's format. It gives nothing if it cannot be read."""

_PARTS = msgspec.json.Decoder(dict[str, Raw])


class Match(NamedTuple):
    saved_id: int
    packed_is: Literal["here", "further", "different"]
    """Every step of it is here; or it has every step that is here, and more; or neither."""


def matches(packed: Mapping[K, Steps], saved: Mapping[int, Steps]) -> dict[K, Match]:
    """For each packed game that began as a saved one did. No saved game is matched twice."""
    saved_by_start = _by_start(saved)
    found: dict[K, Match] = {}
    for start, keys in _by_start(packed).items():
        if ids := saved_by_start.get(start):
            found |= _paired({key: packed[key] for key in keys}, {n: saved[n] for n in ids})
    return found


def _by_start(games: Mapping[K, Steps]) -> dict[bytes, list[K]]:
    keys = defaultdict(list)
    for key, steps in games.items():
        if first := next(steps(), None):
            parts = _PARTS.decode(first.state)
            parts.pop("chance", None)
            keys[_digest([first.origin or parts, _mark(first)])].append(key)
    return keys


def _paired(packed: dict[K, Steps], saved: dict[int, Steps]) -> dict[K, Match]:
    """Equal games first, so that a copy at an earlier step cannot take another's match."""
    marks = functools.lru_cache(maxsize=4)(lambda steps: {_mark(each) for each in steps()})
    equals, found = defaultdict(list), {}
    for saved_id, steps in saved.items():
        equals[_digest(sorted(marks(steps)))].append(saved_id)
    for key, steps in packed.items():
        if ids := equals[_digest(sorted(marks(steps)))]:
            found[key] = Match(ids.pop(), "here")
    free = [saved_id for ids in equals.values() for saved_id in ids]
    for key in [key for key in packed if key not in found]:
        theirs = marks(packed[key])
        for saved_id in free:
            own = marks(saved[saved_id])
            if theirs <= own or own <= theirs:
                found[key] = Match(saved_id, "here" if theirs <= own else "further")
                free.remove(saved_id)
                break
            found[key] = Match(saved_id, "different")
    return found


def _mark(record: Record) -> bytes:
    """The same in every copy of a step, whatever its seed."""
    return _digest([record.step, record.given, record.events, record.throw_id])


def _digest(values: Iterable[object]) -> bytes:
    return hashlib.blake2b(msgspec.json.encode(values), digest_size=16).digest()
