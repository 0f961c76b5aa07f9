"""A saved game as one file: gzipped JSON Lines, a header and then a line for each step.

The seed is never published, so an export holds none, and an import draws a new one.
"""

import codecs
import gzip
import io
import itertools
import secrets
import time
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from companion.kit.chance import Chance
from companion.kit.errors import Refused
from companion.kit.game import Game
from companion.kit.ledger import Ledger
from companion.play.table import Table
from companion.registry import find_game
from companion.saves.import_checks import first_problem
from companion.saves.records import FORMAT, MOST_STEPS, Player, Record, players_of, result_of
from companion.saves.store import Standing
from companion.saves.upgrades import upgraded

__all__ = ["Header", "Stamp", "export_game", "import_game"]

LARGEST_EXPORT = 250_000_000
LARGEST_UNPACKED = 1_000_000_000
LONGEST_LINE = 500_000
LONG_PART = 1000
"""A part of the state that is longer than this is written only when it changes."""
TRIED_STEPS = 50
"""So many of an import's steps are shown and answered once, which costs more than all else."""
TRIED_ANSWERS = 20
"""Tried from where the game will go on."""
GZIP_MARK = b"\x1f\x8b"

_PARTS = msgspec.json.Decoder(dict[str, Raw])


class Stamp(Struct):
    shambler: Literal["saved game"]
    format: Annotated[int, Meta(ge=1)]


class Header(Stamp):
    game: str
    players: list[Player]
    step: Annotated[int, Meta(ge=0)]
    steps: Annotated[int, Meta(ge=1)]
    lost_steps: frozenset[int] = frozenset()
    """They are among `steps`, and have no line."""
    ledger: Ledger | None = None


class Line(Record, frozen=True):
    unchanged: list[str] = []
    """The parts of the state that are left out, being as on the line before."""


def export_game(table: Table, saved_id: int) -> bytes:
    game = table.saved_game(saved_id)
    saved, stored = table.store.saved_with_ledger(saved_id)
    game.saved, ledger = saved, msgspec.json.decode(stored, type=Ledger | None)
    counts = saved.step, saved.last_step + 1, frozenset(saved.lost_steps)
    header = Header("saved game", FORMAT, saved.game, saved.players, *counts, ledger)
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        for line in itertools.chain([header], _lines_of(game.whole())):
            file.write(msgspec.json.encode(line) + b"\n")
    return packed.getvalue()


def _lines_of(records: Iterable[Record]) -> Iterator[Line]:
    before: dict[str, Raw] = {}
    for record in records:
        parts = _PARTS.decode(record.state)
        chance = msgspec.json.decode(parts["chance"], type=Chance)
        parts["chance"] = Raw(msgspec.json.encode(replace(chance, seed=0)))
        same = [
            key for key, part in before.items() if len(part) > LONG_PART and parts.get(key) == part
        ]
        state = msgspec.json.encode({key: part for key, part in parts.items() if key not in same})
        yield Line(**msgspec.structs.asdict(replace(record, state=Raw(state))), unchanged=same)
        before = parts


def import_game(table: Table, content: bytes | IO[bytes], played_on: str | None = None) -> int:
    """Check every step, add it to the saved games and return its id. The table stays.

    It may be gzipped or unpacked. A stream must be seekable.
    """
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    if file.seek(0, io.SEEK_END) > LARGEST_EXPORT:
        raise Refused(
            f"That file is too large: a saved game is under {LARGEST_EXPORT // 10**6} MB."
        )
    lines = _lines_in(file)
    try:
        header = _header(next(lines, b""))
        game = find_game(header.game, table.games)
        standing = Standing(header.players, header.step, None, played_on, header.ledger)
        return table.add_saved(game.id, _checked(game, header, lines, standing), standing)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(str(error)) from None


def _lines_in(file: IO[bytes]) -> Iterator[bytes]:
    """Those that are not blank."""
    unpacked = 0
    try:
        file.seek(0)
        is_packed = file.read(2) == GZIP_MARK
        file.seek(0)
        text = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), b"")):
            unpacked += len(line)
            if len(line) == LONGEST_LINE or number > 3 * MOST_STEPS or unpacked > LARGEST_UNPACKED:
                raise _too_large()
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise _damaged(str(error)) from None


def _header(line: bytes) -> Header:
    if not line.startswith(b"{"):
        raise _damaged("it does not begin as one")
    version = msgspec.json.decode(line, type=Stamp).format
    if version > FORMAT:
        raise Refused(
            f"That game is in a newer format ({version}); this Shambler reads up to {FORMAT}. "
            "Upgrade Shambler, then import it."
        )
    header = msgspec.json.decode(line, type=Header)
    if header.steps > MOST_STEPS:
        raise _too_large()
    if header.step >= header.steps or {header.step, header.steps - 1} & header.lost_steps:
        raise _damaged(f"it does not have step {header.step}, where it stands, or its last")
    return header


def _records_in(lines: Iterable[bytes]) -> Iterator[Record]:
    parts: dict[str, Raw] = {}
    for text in lines:
        line = msgspec.json.decode(text, type=Line)
        kept = {key: parts[key] for key in line.unchanged if key in parts}
        parts = _PARTS.decode(line.state) | kept
        state = msgspec.json.encode(parts)
        if len(state) > LONGEST_LINE:
            raise _too_large()
        yield Record(line.step, line.round, line.given, line.events, Raw(state), line.throw_id)


def _checked(
    game: Game[Any], header: Header, lines: Iterable[bytes], standing: Standing
) -> Iterator[Record]:
    """In today's format, with a new seed. It fills in `standing` on the way."""
    seed = secrets.randbits(63)
    colours = [player.colour for player in header.players]
    steps = [step for step in range(header.steps) if step not in header.lost_steps]
    for count, (step, record) in enumerate(itertools.zip_longest(steps, _records_in(lines))):
        if step is None or record is None:
            has = count if record is None else "more"
            raise _damaged(f"it should have {len(steps)} steps, and has {has}")
        if record.step != step or (step == 0) != (record.given.kind == "start"):
            raise _damaged(f"step {step} is out of place")
        try:
            record = upgraded(record, header.format, game, colours)
            state = game.load(bytes(record.state), colours)
        except Exception as error:
            raise _damaged(f"at step {step}, it makes no sense ({error})") from error
        answers = int(count % (len(steps) // TRIED_STEPS + 1) == 0)
        if step in (header.step, steps[-1]):
            answers = TRIED_ANSWERS
        if problem := first_problem(game, record, state, answers):
            raise _damaged(f"at step {step}, {problem}")
        if step == header.step:
            standing.players, standing.result = players_of(state), result_of(state)
        state.chance.seed = seed
        yield replace(record, state=Raw(msgspec.json.encode(state)))
        time.sleep(0)  # Another thread would otherwise wait its full turn after each system call.


def _damaged(why: str) -> Refused:
    return Refused(
        f"That file is damaged, or is not a saved game: {why[:200]}. "
        "Export the game again, and import that file as it is."
    )


def _too_large() -> Refused:
    return Refused(
        f"That game is too large, or is not a saved game: the limits are {MOST_STEPS:,} steps, "
        f"{LONGEST_LINE // 1000} kB for one step and {LARGEST_UNPACKED // 10**6:,} MB unpacked."
    )
