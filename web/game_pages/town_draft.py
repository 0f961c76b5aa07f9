"""The map that the owner is entering. It is kept on the box, finished or not."""

import contextlib
import io
import threading
from typing import IO

import msgspec
from msgspec import Struct

from companion.kit.chance import mixed
from companion.kit.contract import OwnerFile
from companion.kit.errors import NotFound, Refused, Stale
from companion.kit.language import say
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.checks import Check, map_checks, scenario_check
from companion.pvz_town.maps.file import MAP_FILE, read_draft, written
from companion.pvz_town.maps.layout import positions
from companion.pvz_town.maps.sheet import Photo, Sheet, tidy_sheet
from companion.saves.shelf import Shelf
from web.game_pages.town_photo import Photos, SmallJpeg

DRAFT_FILE = MAP_FILE._replace(name=MAP_FILE.draft, check=read_draft)
SET_ASIDE = DRAFT_FILE._replace(name="pvz-map-earlier.toml")
"""The draft that Start again or an import last replaced."""
FILES = MAP_FILE, DRAFT_FILE, SET_ASIDE


class Review(Struct, frozen=True):
    """A map, with all that the editor shows beside it."""

    sheet: Sheet
    version: str
    checks: list[Check]
    scenarios: list[Check]
    at: dict[str, tuple[int, int]]
    in_use: bool
    """Whether new games are played on exactly this."""
    has_earlier: bool = False


def review_of(sheet: Sheet, in_use: bool = False, has_earlier: bool = False) -> Review:
    scenarios = [scenario_check(sheet, number) for number in (1, 2)]
    return Review(
        sheet, _version(sheet), map_checks(sheet), scenarios, positions(sheet), in_use, has_earlier
    )


def _version(sheet: Sheet) -> str:
    return f"{mixed(msgspec.json.encode(sheet)):x}"


class Drafts:
    def __init__(self, shelf: Shelf, small_jpeg: SmallJpeg) -> None:
        self._shelf = Shelf(shelf.folder, FILES)
        self._lock = threading.RLock()
        self.photos = Photos(shelf.folder, small_jpeg)

    def sheet(self) -> Sheet:
        """The draft, or else the map in use, or else what the rulebook tells."""
        text = self._shelf.read(DRAFT_FILE.name) or self._shelf.read(MAP_FILE.name)
        return read_draft(text) if text else known_sheet()

    def review(self) -> Review:
        return review_of(self.sheet(), self._is_in_use(), self._shelf.has(SET_ASIDE.name))

    def _is_in_use(self) -> bool:
        return self._shelf.has(MAP_FILE.name) and not self._shelf.has(DRAFT_FILE.name)

    def keep(self, sheet: Sheet, version: str | None = None) -> Review:
        """With the `version` that was edited, it refuses to overwrite another phone's work.

        A change to the map in use goes into use at once, if it leaves that map finished.
        """
        with self._lock:
            if version is not None and version != _version(self.sheet()):
                raise Stale(say("The map was changed on another phone. Look at it again."))
            is_finished = not any(check.problem for check in map_checks(tidy_sheet(sheet)))
            self._write(MAP_FILE if is_finished and self._is_in_use() else DRAFT_FILE, sheet)
            return self.review()

    def replace(self, sheet: Sheet) -> Review:
        """Begin another draft, and set this one aside unless nothing was entered in it."""
        with self._lock:
            with contextlib.suppress(Refused):  # One that cannot be read is no loss.
                if (old := self.sheet()) not in (known_sheet(), sheet):
                    self._write(SET_ASIDE, old)
            self._write(DRAFT_FILE, sheet)
            return self.review()

    def bring_back(self) -> Review:
        """Swap the draft with the one that was set aside."""
        with self._lock:
            if (text := self._shelf.read(SET_ASIDE.name)) is None:
                raise NotFound(say("No earlier map was set aside. Import one that you exported."))
            return self.replace(read_draft(text))

    def put_to_use(self) -> Review:
        """Raises Refused unless it is finished."""
        with self._lock:
            self._write(MAP_FILE, self.sheet())
            self._shelf.remove(DRAFT_FILE.name)
            return self.review()

    def take_photo(self, file: IO[bytes]) -> Review:
        with self._lock:
            return self._keep_with(self.sheet(), self.photos.add(file))

    def turn_photo(self) -> Review:
        """A quarter turn clockwise, with the places that were traced on it."""
        with self._lock:
            sheet = self.sheet()
            if (old := sheet.photo) is None:
                raise Refused(say("There is no photo to turn. Take one first."))
            photo = self.photos.add(io.BytesIO(self.photos.read(old.id)), is_turned=True)
            for each in sheet.territory:
                if each.at:
                    across, down = min(1, each.at[0] / old.width), min(1, each.at[1] / old.height)
                    each.at = round((1 - down) * photo.width), round(across * photo.height)
            return self._keep_with(sheet, photo)

    def _keep_with(self, sheet: Sheet, photo: Photo) -> Review:
        sheet.photo = photo
        review = self.keep(sheet)
        self.photos.keep_for_good(self._photo_in(MAP_FILE))  # That file may have been uploaded.
        self.photos.remove_old([photo, self._photo_in(SET_ASIDE)])
        return review

    def _photo_in(self, file: OwnerFile) -> Photo | None:
        try:
            return read_draft(self._shelf.read(file.name) or "").photo
        except Refused:
            return None

    def _write(self, file: OwnerFile, sheet: Sheet) -> None:
        self._shelf.write(file.name, written(sheet).encode())
        if file is MAP_FILE:
            self.photos.keep_for_good(sheet.photo)
