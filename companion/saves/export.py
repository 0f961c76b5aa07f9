"""A saved game as one file: gzipped JSON Lines, a header and then a line for each step.

The seed is never published, so an export holds none, and an import draws a new one.
"""

import gzip
import io
import secrets
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from companion.kit.errors import Refused
from companion.kit.game import Game
from companion.kit.seats import seated
from companion.kit.setup import read_rules
from companion.play.position import Position
from companion.play.table import Table
from companion.play.view import entry_of
from companion.registry import find_game
from companion.saves.records import FORMAT, Player, Record

LARGEST_EXPORT = 16_000_000
MOST_STEPS = 20_000
LONGEST_LINE = 500_000
LARGEST_UNPACKED = 200_000_000


class Stamp(Struct):
    shambler: Literal["saved game"]
    format: Annotated[int, Meta(ge=1)]


class Header(Stamp):
    game: str
    players: list[Player]
    step: Annotated[int, Meta(ge=0)]
    steps: Annotated[int, Meta(ge=1)]


def export_game(table: Table, saved_id: int) -> bytes:
    saved = table.store.saved(saved_id)
    game = find_game(saved.game, table.games)
    steps = saved.last_step + 1
    header = Header("saved game", FORMAT, saved.game, saved.players, saved.step, steps)
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(msgspec.json.encode(header) + b"\n")
        for step in range(steps):
            record = table.store.record(saved_id, step)
            file.write(msgspec.json.encode(_with_seed(game, record, 0)) + b"\n")
    return packed.getvalue()


def import_game(table: Table, content: bytes) -> int:
    """Check every step, then add it to the saved games and return its id. The table stays."""
    if len(content) > LARGEST_EXPORT:
        raise Refused(
            f"That file is too large: a saved game is under {LARGEST_EXPORT // 10**6} MB."
        )
    lines = _lines(content)
    try:
        header = _header(next(lines, b""))
        game = find_game(header.game, table.games)
        seed = secrets.randbits(63)
        packed, result = [], None
        for step, line in enumerate(lines):
            record = _with_seed(game, msgspec.json.decode(line, type=Record), seed)
            position = _checked(game, header, record, step)
            result = position.result if step == header.step else result
            packed.append(zlib.compress(msgspec.json.encode(record), 1))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(str(error)) from None
    if len(packed) != header.steps or header.step >= header.steps:
        raise _damaged(f"it should have {header.steps} steps, and has {len(packed)}")
    records = (msgspec.json.decode(zlib.decompress(each), type=Record) for each in packed)
    return table.store.add(game.id, header.players, records, header.step, result, to_table=False)


def _lines(content: bytes) -> Iterator[bytes]:
    unpacked = 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b"")):
                unpacked += len(line)
                if len(line) == LONGEST_LINE or number > MOST_STEPS or unpacked > LARGEST_UNPACKED:
                    raise _too_large()
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise _damaged(str(error)) from None


def _header(line: bytes) -> Header:
    version = msgspec.json.decode(line, type=Stamp).format
    if version > FORMAT:
        raise Refused(
            f"That game is in a newer format ({version}); this Shambler reads up to {FORMAT}. "
            "Upgrade Shambler, then import it."
        )
    header = msgspec.json.decode(line, type=Header)
    if header.steps > MOST_STEPS:
        raise _too_large()
    return header


def _with_seed(game: Game[Any], record: Record, seed: int) -> Record:
    state = game.load(bytes(record.state))
    state.chance.seed = seed
    return msgspec.structs.replace(record, state=Raw(msgspec.json.encode(state)))


def _checked(game: Game[Any], header: Header, record: Record, step: int) -> Position:
    """A step that the rules cannot prompt from, or show, is damaged, whatever they raise."""
    state = game.load(bytes(record.state))
    names = [player.name for player in header.players]
    try:
        game.setup(names)
        read_rules(game.rules_type, (), msgspec.structs.asdict(state.rules))
        seats = seated(game, names, [player.colour for player in header.players])
        problems = game.problems(state)
        position = Position(0, game, seats, state, game.prompt(state), [entry_of(game, record)])
        position.view()
    except Exception as error:
        raise _damaged(f"step {step} makes no sense ({error})") from error
    if (
        record.step != step
        or state.players != names
        or (step == 0) != (record.given.kind == "start")
    ):
        raise _damaged(f"step {step} is out of place")
    if problems:
        raise _damaged(f"at step {step}, {problems[0]}")
    if position.prompt and position.prompt.for_shambler:
        raise _damaged(f"step {step} stops in the middle of Shambler's move")
    return position


def _damaged(why: str) -> Refused:
    return Refused(
        f"That file is damaged, or is not a saved game: {why[:200]}. "
        "Export the game again, and import the .gz file as it is."
    )


def _too_large() -> Refused:
    return Refused(
        f"That game is too large: the limits are {MOST_STEPS:,} steps "
        f"and {LARGEST_UNPACKED // 10**6} MB unpacked."
    )
