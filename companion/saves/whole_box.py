"""All that a box keeps, as one ZIP file: its games, the owner's files and the tray's memory.

It holds no table code, key or setting, and its games are exports, so it holds no seed.
"""

import hashlib
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from companion.kit.errors import NotFound, NotSaved, Refused
from companion.play.saved_game import SavedGame
from companion.play.table import Table
from companion.saves.export import export_game, import_game
from companion.saves.records import FORMAT
from companion.saves.shelf import not_saved
from companion.saves.writing import write_whole

CONTENTS = "box.json"
TRAY = "tray.json"
REPLACED = "replaced"
"""The folder for this box's own files, where a restored one takes their place."""
LARGEST_BOX = 250_000_000
LARGEST_GAME = 50_000_000
LARGEST_FILE = 5_000_000
MOST_GAMES = 10_000
MOST_FILES = 200
FILE_PATTERN = r"\A(tray\.json|files/[A-Za-z0-9][A-Za-z0-9_.-]{0,99})\Z"

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class PackedGame(Struct):
    path: str
    fingerprint: str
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
    already_here: int = 0
    files: list[str] = []
    problems: list[str] = []
    """What was left out, and why."""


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


def packed_box(table: Table) -> Iterator[bytes]:
    """The file in pieces. It takes no room on the disk, which may be full."""
    contents, outlet = Contents("whole box", FORMAT), _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for path in _kept_files(table):
            try:
                archive.writestr(path, (table.folder / path).read_bytes())
                contents.files.append(path)
            except OSError as error:
                contents.left_out.append(f"{path}: {error.strerror}.")
        for saved in reversed(table.saved_games()):
            path = f"games/{saved.file_name}"
            try:
                fingerprint = _fingerprint(table.saved_game(saved.id))
                archive.writestr(path, export_game(table, saved.id))
            except NotFound:
                continue  # It has just been deleted.
            except NotSaved as error:
                contents.left_out.append(f"{path}: {error}")
                continue
            is_on_table = saved.id == table.view.saved_id
            contents.games.append(PackedGame(path, fingerprint, saved.played_on, is_on_table))
            yield outlet.drained()
        archive.writestr(CONTENTS, msgspec.json.format(msgspec.json.encode(contents)))
    yield outlet.drained()


def _kept_files(table: Table) -> list[str]:
    paths = [table.folder / TRAY, *sorted(table.shelf.folder.glob("*"))]
    names = [path.relative_to(table.folder).as_posix() for path in paths if path.is_file()]
    return [name for name in names if re.search(FILE_PATTERN, name) and not name.endswith(".part")]


def _fingerprint(game: SavedGame) -> str:
    """The same for a game and for its restored copy, until either is played on."""
    saved = game.saved
    digest = hashlib.sha256(msgspec.json.encode([saved.game, saved.players, saved.last_step]))
    for record in game.played():
        digest.update(msgspec.json.encode([record.given.words, record.events, record.throw_id]))
    return digest.hexdigest()[:32]


def restore_box(table: Table, file: IO[bytes]) -> Restored:
    """Add its games to this box's, and take its files. It is safe to run again.

    A part that cannot be used is left out and named. The stream must be seekable.
    """
    try:
        archive = zipfile.ZipFile(_InSmallReads(file))  # type: ignore[call-overload]
    except _ZIP_FAULTS as error:
        raise _not_a_box(str(error)) from None
    with archive:
        # A Mac unpacks a download, and puts it in a folder when it is packed again.
        found = [name for name in archive.namelist() if name.rpartition("/")[2] == CONTENTS]
        root = min(found, key=len, default="").removesuffix(CONTENTS)
        contents = _contents(archive, root)
        restored = Restored(problems=[each[:300] for each in contents.left_out[:MOST_FILES]])
        try:
            _restore_files(table, archive, root, contents, restored)
            _restore_games(table, archive, root, contents, restored)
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


def _member(archive: zipfile.ZipFile, path: str, most: int) -> bytes:
    try:
        entry = archive.getinfo(path)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("It is packed in an unusual way. Use the download as it is.")
        if entry.file_size > most:
            raise Refused(f"It is over {most // 10**6} MB.")
        with archive.open(entry) as member:
            return b"".join(iter(lambda: member.read(1_000_000), b""))
    except KeyError:
        raise Refused("It is missing.") from None
    except _ZIP_FAULTS as error:
        raise Refused(f"It is damaged ({str(error)[:100]}).") from None


def _contents(archive: zipfile.ZipFile, root: str) -> Contents:
    try:
        text = _member(archive, root + CONTENTS, LARGEST_FILE)
        if msgspec.json.decode(text, type=Stamp).format <= FORMAT:
            return msgspec.json.decode(text, type=Contents)
    except (Refused, msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _not_a_box(f"{CONTENTS}: {error}") from None
    raise Refused("That box is from a newer Shambler. Upgrade this one, then restore it.")


def _restore_files(
    table: Table, archive: zipfile.ZipFile, root: str, contents: Contents, restored: Restored
) -> None:
    for path in contents.files:
        try:
            content = _member(archive, root + path, LARGEST_FILE)
            name = Path(path).name
            if name in table.shelf.files:
                table.shelf.checked(name, content)
            _replace(table.folder, path, content)
            restored.files.append(name)
        except Refused as error:
            restored.problems.append(f"{path}: {error}")
    for listener in table.on_restore:
        listener()


def _replace(folder: Path, path: str, content: bytes) -> None:
    try:
        with suppress(FileNotFoundError):
            if (own := (folder / path).read_bytes()) != content:
                write_whole(folder / REPLACED / Path(path).name, own)
        write_whole(folder / path, content)
    except OSError as error:
        raise not_saved(error) from error


def _restore_games(
    table: Table, archive: zipfile.ZipFile, root: str, contents: Contents, restored: Restored
) -> None:
    here = Counter(_fingerprint(table.saved_game(saved.id)) for saved in table.saved_games())
    for game in {game.path: game for game in contents.games}.values():
        if here[game.fingerprint]:
            here[game.fingerprint] -= 1
            restored.already_here += 1
            continue
        try:
            content = _member(archive, root + game.path, LARGEST_GAME)
            saved_id = import_game(table, content, game.played_on)
        except Refused as error:
            restored.problems.append(f"{game.path[:100]}: {error}")
            continue
        restored.games += 1
        if game.on_table and table.view.saved_id is None:
            table.resume(saved_id)
        table.saves_changed()


def _not_a_box(why: str) -> Refused:
    return Refused(
        f"That file is damaged, or is not a whole box ({why[:200].rstrip('.')}). "
        "Download the whole box again, and restore that .zip file as it is."
    )
