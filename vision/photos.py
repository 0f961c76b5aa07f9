"""Photos as people save them."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.dice import Frame

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
MAX_MEGABYTES = 200
MAX_MEGAPIXELS = 120
LONG_SIDE = 2048
"""A larger photo is scaled down to this as it is loaded."""


class PhotoError(Exception):
    """A file that cannot be read as a photo. The message gives the cause and the cure."""


def load_photo(path: str | Path) -> Frame:
    """The photo, upright, and at most `LONG_SIDE` pixels long."""
    try:
        if Path(path).stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise PhotoError(f"The file is over {MAX_MEGABYTES} MB. Save a smaller copy.")
        # Pillow warns of odd metadata, and of sizes that are checked here.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as photo:
            if photo.width * photo.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            return _as_frame(photo)
    except Image.DecompressionBombError:
        raise PhotoError(
            f"The photo is over {MAX_MEGAPIXELS} megapixels. Save a smaller copy."
        ) from None
    except UnidentifiedImageError:
        raise PhotoError(
            "This is not a JPEG, PNG, WebP, BMP or TIFF photo. Save it as one of those."
        ) from None
    except (FileNotFoundError, NotADirectoryError):
        raise PhotoError("There is no such file. Check its name.") from None
    except IsADirectoryError:
        raise PhotoError("This is a folder. Name the photos in it.") from None
    except PermissionError:
        raise PhotoError("You may not read this file. Check its permissions.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise PhotoError(f"The photo is damaged ({error}). Copy or save it again.") from None


def _fitted(size: tuple[int, int], long_side: int) -> tuple[int, int]:
    shrink = min(1.0, long_side / max(size))
    return max(1, round(size[0] * shrink)), max(1, round(size[1] * shrink))


def _as_frame(photo: Image.Image) -> Frame:
    # A JPEG then decodes at a fraction of its size, which keeps 48 megapixels within a Pi's memory.
    photo.draft("RGB", _fitted(photo.size, LONG_SIDE * 3 // 4))
    size = _fitted(photo.size, LONG_SIDE)
    if photo.mode.startswith("I;16"):
        photo = photo.point(lambda level: level / 257)
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    if photo.size != size:
        photo = photo.resize(size, Image.Resampling.BILINEAR, reducing_gap=2.0)
    upright = ImageOps.exif_transpose(photo) or photo
    return np.ascontiguousarray(np.asarray(upright, dtype=np.uint8)[:, :, ::-1])
