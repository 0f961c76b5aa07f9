"""The owner's photo of their board, which the town's map is traced over and drawn on."""

import hashlib
import io
from collections.abc import Collection
from pathlib import Path

from PIL import Image, ImageOps

from companion.kit.errors import NotFound, Refused
from companion.pvz_town.maps.sheet import HEIGHT, WIDTH, Photo
from companion.saves.shelf import not_saved
from companion.saves.writing import write_whole

LARGEST_UPLOAD = 30_000_000
MOST_MEGAPIXELS = 50
"""As decoded. A JPEG is decoded at a fraction of its size, so it may be far larger."""
LONG_SIDE = 1600
LARGEST_KEPT = 600_000
SPARE_PHOTOS = 4
"""Of those that only drafts have had, so many are kept for undo."""


class Photos:
    """A photo is kept for good once the map in use has had it, as a saved game may show it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._only_drafted: list[Photo] = []

    def _path(self, photo_id: str) -> Path:
        return self._folder / f"pvz-map-photo-{photo_id}.jpg"

    def read(self, photo_id: str) -> bytes:
        try:
            return self._path(photo_id).read_bytes()
        except OSError:
            raise NotFound("That photo is no longer on the box. Take another.") from None

    def add(self, content: bytes, is_turned: bool = False) -> Photo:
        """Keep it upright and small, and without what the phone noted, such as where it was."""
        picture = _decoded(content)
        if is_turned:
            picture = picture.transpose(Image.Transpose.ROTATE_270)
        jpeg = _encoded(picture)
        scale = min(WIDTH / picture.width, HEIGHT / picture.height)
        width, height = (max(1, round(side * scale)) for side in picture.size)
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


def _decoded(content: bytes) -> Image.Image:
    from pi_heif import register_heif_opener  # Late, as in vision.photos.

    register_heif_opener()
    too_large = Refused(f"The photo is over {MOST_MEGAPIXELS} megapixels. Send a smaller copy.")
    try:
        with Image.open(io.BytesIO(content), formats=("JPEG", "HEIF", "PNG", "WEBP")) as picture:
            picture.draft("RGB", (LONG_SIDE, LONG_SIDE))
            if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            picture.thumbnail((LONG_SIDE, LONG_SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise Refused(
            "That is not a whole JPEG, HEIC, PNG or WebP photo. Take it again, or pick another."
        ) from None
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    return paper


def _encoded(picture: Image.Image) -> bytes:
    """A busy picture is shrunk until it fits."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=80)
    if file.tell() <= LARGEST_KEPT:
        return file.getvalue()
    return _encoded(ImageOps.scale(picture, 0.8))
