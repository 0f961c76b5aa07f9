"""The map that the owner is entering. It is kept on the box, finished or not."""

import threading

from msgspec import Struct

from companion.kit.chance import mixed
from companion.kit.errors import Stale
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.checks import Check, map_checks, scenario_check
from companion.pvz_town.maps.file import MAP_FILE, read_draft, written
from companion.pvz_town.maps.layout import positions
from companion.pvz_town.maps.sheet import Sheet, tidy_sheet
from companion.saves.shelf import Shelf

DRAFT_FILE = MAP_FILE._replace(name="pvz-map-draft.toml", check=read_draft)


class Review(Struct, frozen=True):
    """A map, with all that the editor shows beside it."""

    sheet: Sheet
    version: str
    checks: list[Check]
    scenarios: list[Check]
    at: dict[str, tuple[int, int]]
    in_use: bool
    """Whether new games are played on exactly this."""


def review_of(sheet: Sheet, in_use: bool = False) -> Review:
    scenarios = [scenario_check(sheet, number) for number in (1, 2)]
    return Review(sheet, _version(sheet), map_checks(sheet), scenarios, positions(sheet), in_use)


def _version(sheet: Sheet) -> str:
    return f"{mixed(written(sheet)):x}"


class Drafts:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = Shelf(shelf.folder, (MAP_FILE, DRAFT_FILE))
        self._lock = threading.Lock()

    def sheet(self) -> Sheet:
        """The draft, or else the map in use, or else what the rulebook tells."""
        text = self._shelf.read(DRAFT_FILE.name) or self._shelf.read(MAP_FILE.name)
        return read_draft(text) if text else known_sheet()

    def review(self) -> Review:
        has_draft = self._shelf.read(DRAFT_FILE.name) is not None
        return review_of(self.sheet(), not has_draft and bool(self._shelf.read(MAP_FILE.name)))

    def keep(self, sheet: Sheet, version: str | None = None) -> Review:
        """With the `version` that was edited, it refuses to overwrite another phone's work."""
        with self._lock:
            if version is not None and version != _version(self.sheet()):
                raise Stale("The map was changed on another phone. Look at it again.")
            self._shelf.write(DRAFT_FILE.name, written(tidy_sheet(sheet)).encode())
            return self.review()

    def put_to_use(self) -> Review:
        """Raises Refused unless it is finished."""
        with self._lock:
            self._shelf.write(MAP_FILE.name, written(self.sheet()).encode())
            self._shelf.remove(DRAFT_FILE.name)
            return self.review()
