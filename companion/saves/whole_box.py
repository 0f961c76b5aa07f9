"""All that a box keeps, as one ZIP file: its games, the owner's files and the tray's memory.

It holds no table code, key or setting, and its games are exports, so it holds no seed.
"""

import io
import itertools
import re
import threading
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Literal, Protocol

import msgspec
from msgspec import Meta, Struct

from companion.kit.errors import NotFound, NotSaved, Refused, Stale
from companion.kit.language import listed, say
from companion.saves.export import (
    GZIP_MARK,
    LARGEST_EXPORT,
    Keeper,
    export_in_pieces,
    import_game,
    read_export,
)
from companion.saves.matching import matches
from companion.saves.records import FORMAT, Record, Saved
from companion.saves.shelf import Shelf, not_saved
from companion.saves.writing import write_whole

CONTENTS = "box.json"
TRAY = "tray.json"
REPLACED = "replaced"
"""The folder for this box's own files, where a restored one takes their place."""
LARGEST_BOX = 1_000_000_000
LARGEST_FILE = 5_000_000
MOST_GAMES = 10_000
MOST_FILES = 2000
FILE_PATTERN = r"\A(tray\.json|(files|replaced)/[A-Za-z0-9][A-Za-z0-9_.-]{0,99})\Z"
TRIES = 3
"""At packing a game whose steps are being undone and played again."""

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_one_restore = threading.Lock()
"""Each must see the games that the one before it added."""


class Box(Keeper, Protocol):
    """What packing and restoring need of a `Table`."""

    @property
    def folder(self) -> Path: ...

    @property
    def shelf(self) -> Shelf: ...

    @property
    def on_restore(self) -> Sequence[Callable[[], None]]: ...

    def resume(self, saved_id: int) -> object: ...

    def delete(self, saved_id: int) -> object: ...

    def saves_changed(self) -> object: ...


class PackedGame(Struct):
    path: str
    played_on: Annotated[str, Meta(max_length=10)]
    on_table: bool


class Stamp(Struct):
    shambler: Literal["whole box"]
    format: int


class Contents(Stamp):
    games: Annotated[list[PackedGame], Meta(max_length=MOST_GAMES)] = []
    """The last played comes last."""
    files: Annotated[
        list[Annotated[str, Meta(pattern=FILE_PATTERN)]], Meta(max_length=MOST_FILES)
    ] = []
    left_out: list[str] = []
    """What the box could not read, and why."""


class Restored(Struct):
    games: int = 0
    """Those added, and those brought up to a later step."""
    already_here: int = 0
    files: list[str] = []
    problems: list[str] = []
    """What was left out, and why."""
    notes: list[str] = []
    """What this box had in another version, and has kept."""


# Packing


class _Outlet(io.RawIOBase):
    """Takes what the ZIP file writes, to be sent on piece by piece."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, content: bytes) -> int:  # type: ignore[override]
        self._written += content
        return len(content)

    def drained(self) -> bytes:
        content, self._written = bytes(self._written), bytearray()
        return content


def packed_box(table: Box) -> Iterator[bytes]:
    """The file in pieces. It takes no room on the disk, which may be full."""
    contents, outlet = Contents("whole box", FORMAT), _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for path in _kept_files(table):
            try:
                archive.writestr(path, (table.folder / path).read_bytes())
                contents.files.append(path)
            except OSError as error:
                contents.left_out.append(f"{path}: {error.strerror}.")
            yield outlet.drained()
        on_table = table.store.box()[1]
        for saved in reversed(table.store.saved_games()):
            try:
                path = yield from _packed_game(table, saved, archive, outlet)
                contents.games.append(PackedGame(path, saved.played_on, saved.id == on_table))
            except NotFound:
                pass  # It has just been deleted.
            except (NotSaved, Stale) as error:
                contents.left_out.append(f"games/{saved.file_name}: {error}")
        archive.writestr(CONTENTS, msgspec.json.format(msgspec.json.encode(contents)))
    yield outlet.drained()


def _kept_files(table: Box) -> list[str]:
    folders = table.shelf.folder, table.folder / REPLACED
    paths = [table.folder / TRAY, *sorted(path for each in folders for path in each.glob("*"))]
    names = [path.relative_to(table.folder).as_posix() for path in paths if path.is_file()]
    return [name for name in names if re.search(FILE_PATTERN, name) and not name.endswith(".part")]


def _packed_game(
    table: Box, saved: Saved, archive: zipfile.ZipFile, outlet: _Outlet, attempt: int = 1
) -> Generator[bytes, None, str]:
    """Returns its path. What has been sent cannot be taken back, so each try has its own."""
    path = f"games/{'again/' * (attempt - 1)}{saved.file_name}"
    try:
        with archive.open(path, "w") as member:
            for piece in export_in_pieces(table.store, saved.id):
                member.write(piece)
                yield outlet.drained()
    except Stale:
        if attempt == TRIES:
            raise
        return (yield from _packed_game(table, saved, archive, outlet, attempt + 1))
    return path


# Restoring


def restore_box(table: Box, file: IO[bytes]) -> Restored:
    """Add its games to this box's, and take its files. It is safe to run again.

    A part that cannot be used is left out and named. The stream must be seekable.
    """
    with _one_restore:
        packed = _Packed(file)
        left_out = packed.contents.left_out[:MOST_FILES]
        restored = Restored(problems=[each[:300] for each in left_out])
        try:
            _restore_files(table, packed, restored)
            _restore_games(table, packed, restored)
        finally:
            table.saves_changed()
    return restored


class _InSmallReads:
    """zipfile reads a whole directory at once, however many names it claims to hold."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > LARGEST_FILE:
            raise zipfile.BadZipFile("it holds too many files")
        return self._file.read(size)

    def __getattr__(self, name: str) -> object:
        return getattr(self._file, name)


class _Packed:
    """A whole box that has been sent. Whatever is wrong with it is Refused."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        if file.read(2) == GZIP_MARK:
            raise Refused(say("That is one saved game, and not a whole box. Give it to Import."))
        try:
            self._archive = zipfile.ZipFile(_InSmallReads(file))  # type: ignore[call-overload]
        except _ZIP_FAULTS as error:
            raise _not_a_box(str(error)) from None
        # A Mac unpacks a download, and puts it in a folder when it is packed again.
        found = [name for name in self._archive.namelist() if name.rpartition("/")[2] == CONTENTS]
        self._root = min(found, key=len, default="").removesuffix(CONTENTS)
        self.contents = self._contents()

    def _contents(self) -> Contents:
        try:
            text = self.read(CONTENTS)
            if msgspec.json.decode(text, type=Stamp).format <= FORMAT:
                return msgspec.json.decode(text, type=Contents)
        except (Refused, msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise _not_a_box(f"{CONTENTS}: {error}") from None
        raise Refused(say("That box is from a newer Shambler. Upgrade this one, then restore it."))

    def read(self, path: str) -> bytes:
        with self.opened(path, LARGEST_FILE) as member:
            return b"".join(iter(lambda: member.read(1_000_000), b""))

    @contextmanager
    def opened(self, path: str, most: int = LARGEST_EXPORT) -> Iterator[IO[bytes]]:
        try:
            entry = self._archive.getinfo(self._root + path)
        except KeyError:
            raise Refused(say("It is missing.")) from None
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(say("It is packed in an unusual way. Use the download as it is."))
        if entry.file_size > most:
            raise Refused(say("It is over {mb} MB.", mb=most // 10**6))
        try:
            with self._archive.open(entry) as member:
                member.MAX_SEEK_READ = 1_000_000
                yield member
        except Refused:
            raise
        except _ZIP_FAULTS as error:
            raise Refused(say("It is damaged ({detail}).", detail=str(error)[:100])) from None


def _restore_files(table: Box, packed: _Packed, restored: Restored) -> None:
    for path in dict.fromkeys(packed.contents.files):
        name = Path(path).name
        try:
            content = packed.read(path)
            if path.startswith(REPLACED):
                _set_aside(table.folder, name, content)
                continue
            if name in table.shelf.files:
                table.shelf.checked(name, content)
            if kept_as := _replace(table.folder, path, content):
                words = say(
                    "This box had another {name}. It is kept as {path}, in the whole box.",
                    name=name,
                    path=f"{REPLACED}/{kept_as}",
                )
                restored.notes.append(words)
            restored.files.append(name)
        except Refused as error:
            restored.problems.append(f"{path}: {error}")
        except OSError as error:
            raise not_saved(error) from error
    for listener in table.on_restore:
        listener()


def _replace(folder: Path, path: str, content: bytes) -> str | None:
    """Returns the name under which the box's own file is kept, if it had a different one."""
    kept_as = None
    with suppress(FileNotFoundError):
        if (own := (folder / path).read_bytes()) == content:
            return None
        kept_as = _set_aside(folder, Path(path).name, own)
    write_whole(folder / path, content)
    return kept_as


def _set_aside(folder: Path, name: str, content: bytes) -> str:
    """Beside those that were set aside before, unless it is one of them. Returns its name."""
    first = folder / REPLACED / re.sub(r"\.\d+(?=\.\w+$)", "", name)
    for number in itertools.count(1):
        path = first.with_stem(f"{first.stem}.{number}") if number > 1 else first
        if not path.exists():
            write_whole(path, content)
        if path.read_bytes() == content:
            break
    return path.name


def _restore_games(table: Box, packed: _Packed, restored: Restored) -> None:
    def packed_steps(path: str) -> Iterator[Record]:
        with suppress(Refused), packed.opened(path) as file:
            yield from read_export(file, table.games)[1]

    def saved_steps(saved: Saved) -> Iterator[Record]:
        with suppress(NotFound):
            yield from table.store.every_record(saved.id, saved.last_step)

    games = {game.path: game for game in packed.contents.games}
    here = {saved.id: saved for saved in table.store.saved_games()}
    found = matches(
        {path: partial(packed_steps, path) for path in games},
        {saved.id: partial(saved_steps, saved) for saved in here.values()},
    )
    for path, game in games.items():
        own_id, packed_is = found.get(path, (None, None))
        if packed_is == "here":
            restored.already_here += 1
            continue
        try:
            with packed.opened(path) as file:
                saved_id = import_game(table, file, game.played_on)
        except Refused as error:
            restored.problems.append(f"{path[:100]}: {error}")
            continue
        restored.games += 1
        on_table = table.store.box()[1]
        if own_id and packed_is == "further" and here[own_id] in table.store.saved_games():
            if on_table == own_id:
                table.resume(saved_id)
            table.delete(own_id)  # Every step of it is in the one that has just been added.
        elif own_id:
            words = say(
                "The game of {players} went another way on this box, so both are kept.",
                players=listed(player.name for player in here[own_id].players),
            )
            restored.notes.append(words)
        if game.on_table and on_table is None:
            table.resume(saved_id)
        table.saves_changed()


def _not_a_box(detail: str) -> Refused:
    return Refused(
        say(
            "That file is damaged, or is not a whole box ({detail}). "
            "Download the whole box again, and restore that .zip file as it is.",
            detail=detail[:200].rstrip("."),
        )
    )
