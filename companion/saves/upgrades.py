"""The chain that brings a step of any older format up to this one, in databases and exports."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from companion.kit.chance import mixed
from companion.kit.game import Game
from companion.saves.records import FORMAT, Record

Upgrade = Callable[[Record, Game[Any] | None, Sequence[str] | None], Record]
"""Takes the game, if this Shambler has it, and the players' colours, if they are known."""


def _from_format_1(record: Record, game: Game[Any] | None, colours: Sequence[str] | None) -> Record:
    """Seats move into the state, and a throw gets an id that each copy of it will share."""
    stored = bytes(record.state)
    if record.given.dice:
        unseeded = re.sub(rb'"seed":\d+', b"", stored)
        throw_id = mixed(record.step, record.given.dice, unseeded) >> 10
        record = replace(record, throw_id=throw_id)
    if game is None:
        return record
    return replace(record, state=Raw(msgspec.json.encode(game.load(stored, colours))))


UPGRADES: dict[int, Upgrade] = {1: _from_format_1}
"""From each format to the next."""


def upgraded(
    record: Record, version: int, game: Game[Any] | None, colours: Sequence[str] | None
) -> Record:
    for each in range(version, FORMAT):
        record = UPGRADES[each](record, game, colours)
    return record
