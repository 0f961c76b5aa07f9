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
from contextlib import contextmanager
from typing import IO, Annotated, Any, Literal, Protocol

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict, replace

from companion.kit.chance import Chance
from companion.kit.errors import Refused, Stale
from companion.kit.game import Game
from companion.kit.language import say
from companion.kit.ledger import Ledger
from companion.kit.state import State
from companion.registry import find_game
from companion.saves.records import FORMAT, MOST_STEPS, Games, Player, Record, players_of, result_of
from companion.saves.store import Standing, Store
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
ZIP_MARK = b"PK"

_PARTS = msgspec.json.Decoder(dict[str, Raw])


class Keeper(Protocol):
    """What exports and imports need of a `Table`."""

    @property
    def store(self) -> Store: ...

    @property
    def games(self) -> Games: ...

    def first_problem(
        self, game: Game[Any], record: Record, state: State, answers: int, ledger: Ledger | None
    ) -> str | None: ...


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


class Line(Record, frozen=True, omit_defaults=True):
    unchanged: list[str] = []
    """The parts of the state that are left out, being as on the line before."""


def export_game(table: Keeper, saved_id: int) -> bytes:
    return b"".join(export_in_pieces(table.store, saved_id))


def export_in_pieces(store: Store, saved_id: int) -> Iterator[bytes]:
    """Raises Stale, and leaves the file unfinished, if play drops steps that it has yet to read."""
    saved, stored = store.saved_with_ledger(saved_id)
    counts = saved.step, saved.last_step + 1, frozenset(saved.lost_steps)
    ledger = msgspec.json.decode(stored, type=Ledger | None)
    header = Header("saved game", FORMAT, saved.game, saved.players, *counts, ledger)
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    due = header.steps - len(header.lost_steps)
    yield packer.compress(msgspec.json.encode(header) + b"\n")
    for line in _lines_of(store.every_record(saved_id, saved.last_step)):
        due -= 1
        if piece := packer.compress(msgspec.json.encode(line) + b"\n"):
            yield piece
    if due:
        raise Stale(say("That game changed while it was being exported. Export it again."))
    yield packer.flush()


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
        yield Line(**asdict(replace(record, state=Raw(state))), unchanged=same)
        before = parts


def import_game(table: Keeper, content: bytes | IO[bytes], played_on: str | None = None) -> int:
    """Check every step, add it to the saved games and return its id. The table stays.

    It may be gzipped or unpacked. A stream must be seekable.
    """
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    if file.seek(0, io.SEEK_END) > LARGEST_EXPORT:
        limit = LARGEST_EXPORT // 10**6
        raise Refused(say("That file is too large: a saved game is under {mb} MB.", mb=limit))
    header, records = read_export(file, table.games)
    standing = Standing(header.players, header.step, None, played_on, header.ledger)
    game = find_game(header.game, table.games)
    return table.store.add_game(game.id, _checked(table, game, header, records, standing), standing)


def read_export(file: IO[bytes], games: Games) -> tuple[Header, Iterator[Record]]:
    """The steps come in today's format and in their places, but are not checked by the rules."""
    lines = _lines_in(file)
    with _decoding():
        header = _header(next(lines, b""))
    return header, _upgraded(find_game(header.game, games), header, _records_in(lines))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(str(error)) from None


def _lines_in(file: IO[bytes]) -> Iterator[bytes]:
    """Those that are not blank."""
    unpacked = 0
    try:
        file.seek(0)
        mark = file.read(2)
        file.seek(0)
        if mark == ZIP_MARK:
            raise Refused(
                say(
                    "That is a ZIP file, and not one saved game. If it is a whole box, "
                    "give it to Restore, under The whole box."
                )
            )
        text = gzip.GzipFile(fileobj=file, mode="rb") if mark == GZIP_MARK else file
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
            say(
                "That game is in a newer format ({found}); this Shambler reads up to {known}. "
                "Upgrade Shambler, then import it.",
                found=version,
                known=FORMAT,
            )
        )
    header = msgspec.json.decode(line, type=Header)
    if header.steps > MOST_STEPS:
        raise _too_large()
    if header.step >= header.steps or {header.step, header.steps - 1} & header.lost_steps:
        raise _damaged(f"it does not have step {header.step}, where it stands, or its last")
    return header


def _records_in(lines: Iterable[bytes]) -> Iterator[Record]:
    parts: dict[str, Raw] = {}
    with _decoding():
        for text in lines:
            line = asdict(msgspec.json.decode(text, type=Line))
            kept = {key: parts[key] for key in line.pop("unchanged") if key in parts}
            parts = _PARTS.decode(line["state"]) | kept
            state = msgspec.json.encode(parts)
            if len(state) > LONGEST_LINE:
                raise _too_large()
            line["state"] = Raw(state)
            yield Record(**line)


def _upgraded(game: Game[Any], header: Header, records: Iterable[Record]) -> Iterator[Record]:
    colours = [player.colour for player in header.players]
    steps = [step for step in range(header.steps) if step not in header.lost_steps]
    for count, (step, record) in enumerate(itertools.zip_longest(steps, records)):
        if step is None or record is None:
            has = count if record is None else "more"
            raise _damaged(f"it should have {len(steps)} steps, and has {has}")
        if record.step != step or (step == 0) != (record.given.kind == "start"):
            raise _damaged(f"step {step} is out of place")
        with _making_sense(step):
            record = upgraded(record, header.format, game, colours)
        yield record
        time.sleep(0)  # Another thread would otherwise wait its full turn after each system call.


@contextmanager
def _making_sense(step: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise _damaged(f"at step {step}, it makes no sense ({error})") from error


def new_seed() -> int:
    return secrets.randbits(63)


def _checked(
    table: Keeper, game: Game[Any], header: Header, records: Iterable[Record], standing: Standing
) -> Iterator[Record]:
    """With a new seed. It fills in `standing` on the way."""
    seed = new_seed()
    tried_every = (header.steps - len(header.lost_steps)) // TRIED_STEPS + 1
    for count, record in enumerate(records):
        with _making_sense(record.step):
            state = game.load(bytes(record.state))
        stands_here = record.step == header.step
        answers = int(count % tried_every == 0)
        if stands_here or record.step == header.steps - 1:
            answers = TRIED_ANSWERS
        ledger = header.ledger if stands_here else None
        if problem := table.first_problem(game, record, state, answers, ledger):
            raise _damaged(f"at step {record.step}, {problem}")
        if stands_here:
            standing.players, standing.result = players_of(state), result_of(state)
        state.chance.seed = seed
        yield replace(record, state=Raw(msgspec.json.encode(state)))


def _damaged(detail: str) -> Refused:
    """The detail is for a bug report, and stays in English as the libraries' own does."""
    return Refused(
        say(
            "That file is damaged, or is not a saved game: {detail}. "
            "Export the game again, and import that file as it is.",
            detail=detail[:200],
        )
    )


def _too_large() -> Refused:
    return Refused(
        say(
            "That game is too large, or is not a saved game: the limits are {steps} steps, "
            "{kb} kB for one step and {mb} MB unpacked.",
            steps=MOST_STEPS,
            kb=LONGEST_LINE // 1000,
            mb=LARGEST_UNPACKED // 10**6,
        )
    )
