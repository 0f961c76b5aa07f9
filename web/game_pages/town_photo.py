"""The owner's photo of their board, which the town's map is traced over and drawn on."""

import hashlib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import IO, TypeAlias

from companion.kit.errors import NotFound
from companion.kit.language import say
from companion.pvz_town.maps.sheet import HEIGHT, WIDTH, Photo
from companion.saves.shelf import not_saved
from companion.saves.writing import write_whole

LONG_SIDE = 1600
LARGEST_KEPT = 600_000
SPARE_PHOTOS = 4
"""Of those that only drafts have had, so many are kept for undo."""

SmallJpeg: TypeAlias = Callable[[IO[bytes], int, int, bool], tuple[bytes, tuple[int, int]]]


class Photos:
    """A photo is kept for good once the map in use has had it, as a saved game may show it."""

    def __init__(self, folder: Path, small_jpeg: SmallJpeg) -> None:
        self._folder, self._small_jpeg = folder, small_jpeg
        self._only_drafted: list[Photo] = []

    def _path(self, photo_id: str) -> Path:
        return self._folder / f"pvz-map-photo-{photo_id}.jpg"

    def read(self, photo_id: str) -> bytes:
        try:
            return self._path(photo_id).read_bytes()
        except OSError:
            raise NotFound(say("That photo is not on this box. Take another.")) from None

    def add(self, file: IO[bytes], is_turned: bool = False) -> Photo:
        """Keep it upright and small, and without what the phone noted, such as where it was."""
        jpeg, size = self._small_jpeg(file, LONG_SIDE, LARGEST_KEPT, is_turned)
        scale = min(WIDTH / size[0], HEIGHT / size[1])
        width, height = (max(1, round(side * scale)) for side in size)
        photo = Photo(hashlib.blake2b(jpeg, digest_size=8).hexdigest(), width, height)
        if not self._path(photo.id).exists():
            try:
                write_whole(self._path(photo.id), jpeg)
            except OSError as error:
                raise not_saved(error) from error
            self._only_drafted.append(photo)
        return photo

    def keep_for_good(self, photo: Photo | None) -> None:
        self._only_drafted = [each for each in self._only_drafted if each != photo]

    def remove_old(self, needed: Collection[Photo | None]) -> None:
        for photo in [each for each in self._only_drafted if each not in needed][:-SPARE_PHOTOS]:
            self._only_drafted.remove(photo)
            self._path(photo.id).unlink(missing_ok=True)
