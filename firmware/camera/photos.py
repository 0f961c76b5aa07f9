"""The photo decoder as the box uses it: what it cannot decode is refused in the players' words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from companion.kit.errors import Refused
from companion.kit.language import say
from vision import photos
from vision.photos import Fault, PhotoError


def small_jpeg(
    file: IO[bytes], long_side: int, most_bytes: int, is_turned: bool = False
) -> tuple[bytes, tuple[int, int]]:
    """`vision.photos.small_jpeg`, for the pages."""
    with refusing_bad_photos():
        return photos.small_jpeg(file, long_side, most_bytes, is_turned)


@contextmanager
def refusing_bad_photos() -> Iterator[None]:
    try:
        yield
    except PhotoError as error:
        raise Refused(photo_problem(error)) from None


def photo_problem(error: PhotoError) -> str:
    limit = error.limit
    match error.fault:
        case Fault.MEGABYTES:
            return say("The file is over {limit} MB. Send a smaller copy.", limit=limit)
        case Fault.MEGAPIXELS:
            return say(
                "The box takes this kind of photo up to {limit} megapixels. "
                "Send a smaller copy, or a JPEG straight from the camera.",
                limit=limit,
            )
        case Fault.LENGTH:
            return say("The picture is over {limit} pixels long. Send a smaller one.", limit=limit)
        case Fault.TINY:
            return say("The frame is under {limit} pixels across. Send a larger one.", limit=limit)
        case Fault.NO_PHOTO:
            return say("This is not a JPEG, HEIC, PNG, WebP, BMP or TIFF photo. Pick another.")
        case Fault.NO_JPEG:
            return say("A frame must be a JPEG. Send it as one.")
        case Fault.DAMAGED:
            return say("The photo is damaged. Take it again, or pick another.")
        case Fault.MISSING | Fault.FOLDER | Fault.FORBIDDEN:
            return say("The box cannot open that file. Check its name and its permissions.")
