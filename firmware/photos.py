"""The one photo decoder, as the pages are handed it. They may not import `vision`."""

from typing import IO

from PIL import Image

from companion.kit.errors import Refused


def decode_photo(file: IO[bytes], long_side: int) -> Image.Image:
    from vision import photos  # It loads OpenCV, which must not delay the start.

    try:
        picture = Image.fromarray(photos.decode_photo(file.read())[:, :, ::-1])
    except photos.PhotoError as error:
        raise Refused(str(error)) from None
    picture.thumbnail((long_side, long_side))
    return picture
