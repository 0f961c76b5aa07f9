"""Photos as people save them. Every photo that the box is given is decoded here."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from vision.dice import Frame

__all__ = ["PhotoError", "load_photo"]

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "HEIF")
SUFFIXES = {".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
LONG_SIDE = 2048
"""A larger photo is scaled down to this as it is loaded."""
LONGEST_SIDE = 32_000
SHORTEST_FRAME = 32
MAX_MEGABYTES = 200
MAX_MEGAPIXELS = 120
BOX_MEGABYTES = 30
BOX_MEGAPIXELS = {"JPEG": 120, "PNG": 13, "BMP": 13, "WEBP": 7, "HEIF": 13, "TIFF": 5}
"""What decodes within the memory of the smallest Pi. Only a JPEG decodes at part of its size."""
BOX_PROGRESSIVE_MEGAPIXELS = 9
"""A JPEG that comes in several scans is held whole, however small it is decoded."""
BAND = 64
"""Rows that are scaled down at a time."""

_one_at_a_time = threading.Lock()


class Fault(Enum):
    """What is wrong with a file, with its cause and cure in English."""

    MEGABYTES = "The file is over {limit} MB. Save a smaller copy."
    MEGAPIXELS = "The photo is over {limit} megapixels. Save a smaller copy."
    LENGTH = "The picture is over {limit} pixels long. Send a smaller one."
    TINY = "The frame is under {limit} pixels wide or high. Send a larger one."
    NO_PHOTO = "This is not a JPEG, HEIC, PNG, WebP, BMP or TIFF photo. Save it as one of those."
    NO_JPEG = "A frame must be a JPEG. Send it as one."
    DAMAGED = "The photo is damaged. Copy or save it again."
    MISSING = "There is no such file. Check its name."
    FOLDER = "This is a folder. Name the photos in it."
    FORBIDDEN = "You may not read this file. Check its permissions."


class PhotoError(Exception):
    """A file that cannot be read as a photo. The message gives the cause and the cure."""

    def __init__(self, fault: Fault, limit: int = 0) -> None:
        super().__init__(fault.value.format(limit=limit))
        self.fault, self.limit = fault, limit


def load_photo(path: str | Path, *, on_box: bool = False) -> Frame:
    """The photo, upright, and at most `LONG_SIDE` pixels long. `on_box` sets lower limits."""
    with _as_photo_errors(), Path(path).open("rb") as file:
        return _as_frame(_decoded(file, LONG_SIDE, on_box))


def decode_photo(file: IO[bytes]) -> Frame:
    """As `load_photo` on the box, for an open file."""
    with _as_photo_errors():
        return _as_frame(_decoded(file, LONG_SIDE, on_box=True))


def small_jpeg(
    file: IO[bytes], long_side: int, most_bytes: int, is_turned: bool = False
) -> tuple[bytes, tuple[int, int]]:
    """An upright JPEG and its width and height, without what the phone noted, such as the place.

    `is_turned` adds a quarter turn clockwise. A busy picture is shrunk until it fits.
    """
    with _as_photo_errors():
        photo = _decoded(file, long_side, on_box=True)
    photo.info.clear()
    if is_turned:
        photo = photo.transpose(Image.Transpose.ROTATE_270)
    while True:
        photo.save(jpeg := io.BytesIO(), "JPEG", quality=80)
        if jpeg.tell() <= most_bytes:
            return jpeg.getvalue(), photo.size
        photo = ImageOps.scale(photo, 0.8)


def decode_frame(jpeg: bytes, long_side: int) -> Frame:
    """One frame of live video. One that is too large is refused before it is decoded."""
    if not jpeg.startswith(b"\xff\xd8"):
        raise PhotoError(Fault.NO_JPEG)
    with _as_photo_errors(), Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as frame:
        if max(frame.size) > long_side:
            raise PhotoError(Fault.LENGTH, long_side)
        if min(frame.size) < SHORTEST_FRAME:
            raise PhotoError(Fault.TINY, SHORTEST_FRAME)
        return _as_frame(_on_white(frame))


@contextmanager
def _as_photo_errors() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise PhotoError(Fault.MEGAPIXELS, MAX_MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise PhotoError(Fault.NO_PHOTO) from None
    except (FileNotFoundError, NotADirectoryError):
        raise PhotoError(Fault.MISSING) from None
    except IsADirectoryError:
        raise PhotoError(Fault.FOLDER) from None
    except PermissionError:
        raise PhotoError(Fault.FORBIDDEN) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, cv2.error) as error:
        raise PhotoError(Fault.DAMAGED) from error


def _decoded(file: IO[bytes], long_side: int, on_box: bool) -> Image.Image:
    from pillow_heif import register_heif_opener  # A box that sees no photo is spared its memory.

    register_heif_opener()
    if file.seek(0, io.SEEK_END) > (most := BOX_MEGABYTES if on_box else MAX_MEGABYTES) * 10**6:
        raise PhotoError(Fault.MEGABYTES, most)
    # Pillow warns of odd metadata, and of sizes that are checked here.
    with _one_at_a_time, warnings.catch_warnings(action="ignore"):
        photo: Image.Image = Image.open(file, formats=FORMATS)
        most = _box_megapixels(photo, file) if on_box else MAX_MEGAPIXELS
        if photo.width * photo.height > most * 10**6:
            raise PhotoError(Fault.MEGAPIXELS, most)
        if max(photo.size) > LONGEST_SIDE:
            raise PhotoError(Fault.LENGTH, LONGEST_SIDE)
        photo.draft("RGB", _fitted(photo.size, long_side * 3 // 4))
        if (leaner := _LEANER.get(str(photo.format))) is None:
            photo.load()  # A TIFF is turned as it loads, and drops its tag.
        orientation = photo.getexif().get(ExifTags.Base.Orientation, 1)
        if leaner:
            del photo
            photo = leaner(file, long_side)
        photo = _scaled_down(photo, long_side)
        photo.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(photo, in_place=True)
        return photo


def _box_megapixels(photo: Image.Image, file: IO[bytes]) -> int:
    if not isinstance(photo, JpegImageFile):
        return BOX_MEGAPIXELS[str(photo.format)]
    colours = len(photo.getbands())
    if photo.info.get("progressive") or not _has_one_scan(file, colours):
        return BOX_PROGRESSIVE_MEGAPIXELS * 3 // max(3, colours)
    return BOX_MEGAPIXELS["JPEG"]


def _has_one_scan(file: IO[bytes], colours: int) -> bool:
    """Whether a JPEG's first scan holds every colour. Pillow stops reading after its header."""
    file.seek(0)
    JpegImageFile(file)
    file.seek(-8 - 2 * colours, io.SEEK_CUR)
    return file.read(5) == bytes([0xFF, 0xDA, 0, 6 + 2 * colours, colours])


def _webp(file: IO[bytes], long_side: int) -> Image.Image:
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise PhotoError(Fault.DAMAGED)
    order = cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB
    pixels = _resized(pixels, long_side)
    return Image.fromarray(cv2.cvtColor(pixels, order))


def _heic(file: IO[bytes], long_side: int) -> Image.Image:
    from pillow_heif import open_heif

    file.seek(0)
    return Image.fromarray(_resized(np.asarray(open_heif(file)), long_side))


_LEANER = {"WEBP": _webp, "HEIF": _heic}
"""Pillow would hold several copies of these at their full size."""


def _resized(pixels: cv2.typing.MatLike, long_side: int) -> cv2.typing.MatLike:
    size = _fitted((pixels.shape[1], pixels.shape[0]), long_side)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def _fitted(size: tuple[int, int], long_side: int) -> tuple[int, int]:
    shrink = min(1.0, long_side / max(size))
    return max(1, round(size[0] * shrink)), max(1, round(size[1] * shrink))


def _scaled_down(photo: Image.Image, long_side: int) -> Image.Image:
    """As plain colour. It goes by bands, so that no second copy of the whole is ever made."""
    small = Image.new("RGB", _fitted(photo.size, long_side))
    pitch = photo.height / small.height
    for row in range(0, small.height, BAND):
        rows = min(BAND, small.height - row)
        top, bottom = row * pitch, min(photo.height, (row + rows) * pitch)
        first, last = max(0, int(top - pitch)), min(photo.height, int(bottom + pitch) + 1)
        band = _on_white(photo.crop((0, first, photo.width, last)))
        box = (0, top - first, photo.width, bottom - first)
        small.paste(band.resize((small.width, rows), Image.Resampling.BILINEAR, box), (0, row))
    return small


def _on_white(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I;16"):
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        paper = Image.new("RGBA", photo.size, "white")
        photo = Image.alpha_composite(paper, photo.convert("RGBA"))
    return photo if photo.mode == "RGB" else photo.convert("RGB")


def _as_frame(photo: Image.Image) -> Frame:
    return np.asarray(cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR), np.uint8)
