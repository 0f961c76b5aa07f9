"""Photos as people save them."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.dice import Frame

__all__ = ["PhotoError", "load_photo"]

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "HEIF")
SUFFIXES = {".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
MAX_MEGABYTES = 200
MAX_MEGAPIXELS = 120
LONG_SIDE = 2048
"""A larger photo is scaled down to this as it is loaded."""


class PhotoError(Exception):
    """A file that cannot be read as a photo. The message gives the cause and the cure."""


def load_photo(path: str | Path) -> Frame:
    """The photo, upright, and at most `LONG_SIDE` pixels long."""
    with _in_plain_words():
        if Path(path).stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise PhotoError(f"The file is over {MAX_MEGABYTES} MB. Save a smaller copy.")
        with Path(path).open("rb") as file:
            return _decoded(file)


def decode_photo(content: bytes) -> Frame:
    """As `load_photo`, for the content of a file."""
    with _in_plain_words():
        return _decoded(io.BytesIO(content))


def decode_frame(jpeg: bytes, long_side: int) -> Frame:
    """One frame of live video. One that is too large is refused before it is decoded."""
    if not jpeg.startswith(b"\xff\xd8"):
        raise PhotoError("A frame must be a JPEG. Send it as one.")
    with _in_plain_words(), Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as frame:
        if max(frame.size) > long_side:
            raise PhotoError(f"A frame may be {long_side} pixels long. Send smaller ones.")
        return _as_frame(frame)


def _decoded(file: IO[bytes]) -> Frame:
    from pi_heif import register_heif_opener  # 3 MB, which a box that sees no photo is spared.

    register_heif_opener()
    # Pillow warns of odd metadata, and of sizes that are checked here.
    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as photo:
        if photo.width * photo.height > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        return _as_frame(photo)


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise PhotoError(
            f"The photo is over {MAX_MEGAPIXELS} megapixels. Save a smaller copy."
        ) from None
    except UnidentifiedImageError:
        raise PhotoError(
            "This is not a JPEG, HEIC, PNG, WebP, BMP or TIFF photo. Save it as one of those."
        ) from None
    except (FileNotFoundError, NotADirectoryError):
        raise PhotoError("There is no such file. Check its name.") from None
    except IsADirectoryError:
        raise PhotoError("This is a folder. Name the photos in it.") from None
    except PermissionError:
        raise PhotoError("You may not read this file. Check its permissions.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        cause = str(error).strip()
        raise PhotoError(f"The photo is damaged ({cause}). Copy or save it again.") from None


def _fitted(size: tuple[int, int], long_side: int) -> tuple[int, int]:
    shrink = min(1.0, long_side / max(size))
    return max(1, round(size[0] * shrink)), max(1, round(size[1] * shrink))


def _as_frame(photo: Image.Image) -> Frame:
    # A JPEG then decodes at a fraction of its size, which keeps 48 megapixels within a Pi's memory.
    photo.draft("RGB", _fitted(photo.size, LONG_SIDE * 3 // 4))
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I;16"):
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    if (size := _fitted(photo.size, LONG_SIDE)) != photo.size:
        photo = photo.resize(size, Image.Resampling.BILINEAR, reducing_gap=2.0)
    return np.asarray(cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR), np.uint8)
