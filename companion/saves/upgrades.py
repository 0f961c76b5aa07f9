"""Bringing a step of any older format up to this one, in databases and exports."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from companion.kit.chance import mixed
from companion.kit.game import Game
from companion.saves.records import FORMAT, Record


def upgraded(
    record: Record, version: int, game: Game[Any] | None, colours: Sequence[str] | None
) -> Record:
    """Takes the game, if this Shambler has it, and the players' colours, if they are known."""
    if version == 1 and record.given.dice:
        record = replace(record, throw_id=_shared_throw_id(record))
    if version == FORMAT or game is None:
        return record
    state, events = game.upgraded(version, bytes(record.state), bytes(record.events), colours)
    return replace(record, state=Raw(state), events=Raw(events))


def _shared_throw_id(record: Record) -> int:
    """Format 1 gave a throw no id. Every copy of the throw gets this same one."""
    unseeded = re.sub(rb'"seed":\d+', b"", bytes(record.state))
    return mixed(record.step, record.given.dice, unseeded) >> 10
