"""The settings that were changed from a phone. The service may not write the settings file.

Each change notes what the file said at the time, and stands until the file says something else.
So whichever was changed last is in use.
"""

import contextlib
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec

from companion.saves.shelf import not_saved
from companion.saves.writing import write_whole
from firmware.settings import Settings, SettingsError, changed, value_of

FILE = "changed-settings.json"
PASSWORD_LETTERS = "abcdefghpqrstuvwxyz23456789"
"""None looks like another on the OLED."""
PASSWORD_LENGTH = 10


class _Change(msgspec.Struct):
    value: Any
    in_place_of: Any


class _Kept(msgspec.Struct):
    format: Literal[1]
    changes: dict[str, _Change]


class ChangedSettings:
    """Making one writes nothing. A change that cannot be read is left out."""

    def __init__(self, folder: Path, from_file: Settings) -> None:
        self._path, self._from_file = folder / FILE, from_file
        self._changes: dict[str, _Change] = {}
        self.settings = from_file
        self._stored: dict[str, _Change] = {}
        with contextlib.suppress(OSError, ValueError):
            self._stored = msgspec.json.decode(self._path.read_bytes(), type=_Kept).changes
        for key, change in self._stored.items():
            with contextlib.suppress(SettingsError):
                settings = changed(self.settings, {key: change.value})
                if change.in_place_of == value_of(from_file, key):
                    self.settings, self._changes[key] = settings, change

    def settle(self) -> None:
        """Drops what the file has overruled, and gives the hotspot a password if it has none.

        On a disk that will not keep the password, it lasts one run.
        """
        if not self.settings.hotspot.password:
            password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
            self.settings, self._changes = self._with({"hotspot.password": password})
        if self._changes != self._stored:
            with contextlib.suppress(OSError):
                self._write(self._changes)

    def change(self, values: Mapping[str, object]) -> None:
        """Raises SettingsError or NotSaved, and then changes nothing."""
        settings, changes = self._with(values)
        try:
            self._write(changes)
        except OSError as error:
            raise not_saved(error) from None
        self.settings, self._changes = settings, changes

    def _with(self, values: Mapping[str, object]) -> tuple[Settings, dict[str, _Change]]:
        settings = changed(self.settings, values)
        new = {k: _Change(value_of(settings, k), value_of(self._from_file, k)) for k in values}
        return settings, self._changes | new

    def _write(self, changes: dict[str, _Change]) -> None:
        write_whole(self._path, msgspec.json.encode(_Kept(1, changes)), private=True)
