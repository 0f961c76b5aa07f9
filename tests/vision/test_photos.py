import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.vision.laid import battle, faces
from vision.photos import LONG_SIDE, MAX_MEGABYTES, PhotoError, load_photo
from vision.reader import read_dice

HEIC = Path(__file__).with_name("drawn-battle.heic")
FRAME = battle()
PHOTO = Image.fromarray(FRAME[:, :, ::-1])


def difference(a, b):
    return np.abs(a.astype(int) - b).mean()


@pytest.mark.parametrize(
    "name", ["a.JPG", "a.png", "a.webp", "a.bmp", "a.tiff", "dés jetés 骰.jpeg"]
)
def test_each_format_gives_the_same_picture(tmp_path, name):
    PHOTO.save(tmp_path / name)

    assert difference(load_photo(tmp_path / name), FRAME) < 3


@pytest.mark.parametrize(("mode", "name"), [("RGBA", "a.png"), ("P", "a.png"), ("CMYK", "a.jpg")])
def test_each_way_to_store_colour_gives_the_same_dice(tmp_path, mode, name):
    PHOTO.convert(mode).save(tmp_path / name)

    assert faces(read_dice(load_photo(tmp_path / name))) == [6, 4, 1, 5, 2]


@pytest.mark.parametrize(("name", "order"), [("a.png", "<"), ("a.tiff", "<"), ("a.tiff", ">")])
def test_sixteen_bit_grey_is_scaled_and_not_clipped(tmp_path, name, order):
    levels = FRAME[:, :, 1].astype(np.uint16) * 256 + 77
    Image.fromarray(levels.astype(f"{order}u2")).save(tmp_path / name)

    assert difference(load_photo(tmp_path / name)[:, :, 0], FRAME[:, :, 1]) < 1


def test_a_heic_photo_taken_sideways_is_read_upright():
    """The file is the drawn battle, stored on its side as an iPhone stores a portrait."""
    assert difference(load_photo(HEIC), FRAME) < 4


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tiff"])
def test_a_photo_taken_sideways_is_turned_upright(tmp_path, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    PHOTO.transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif)

    assert difference(load_photo(tmp_path / name), FRAME) < 3


def test_48_megapixels_read_the_same(tmp_path):
    PHOTO.resize((8000, 6000), Image.Resampling.NEAREST).save(tmp_path / "a.jpg")

    photo = load_photo(tmp_path / "a.jpg")

    assert photo.shape[1] <= LONG_SIDE
    assert faces(read_dice(photo)) == [6, 4, 1, 5, 2]


def saved(kind):
    PHOTO.save(file := io.BytesIO(), kind)
    return file.getvalue()


def png_that_claims(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    png = saved("PNG")
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


BAD_FILES = {
    "empty": (lambda: b"", "not a JPEG"),
    "text": (lambda: b"six, four, one", "not a JPEG"),
    "half a JPEG": (lambda: saved("JPEG")[:5000], "damaged"),
    "half a PNG": (lambda: saved("PNG")[:5000], "damaged"),
    "half a WebP": (lambda: saved("WEBP")[:500], "damaged"),
    "half a HEIC": (lambda: HEIC.read_bytes()[:900], "damaged|not a JPEG"),
    "large": (lambda: png_that_claims(12_000), "megapixels"),
    "vast": (lambda: png_that_claims(100_000), "megapixels"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, kind):
    content, cause = BAD_FILES[kind]
    (tmp_path / "a.jpg").write_bytes(content())

    with pytest.raises(PhotoError, match=cause):
        load_photo(tmp_path / "a.jpg")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.jpg").open("wb") as file:
        file.truncate(MAX_MEGABYTES * 1_000_000 + 1)

    with pytest.raises(PhotoError, match=f"over {MAX_MEGABYTES} MB"):
        load_photo(tmp_path / "a.jpg")


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(PhotoError, match="no such file"):
        load_photo(tmp_path / "a.jpg")
    with pytest.raises(PhotoError, match="folder"):
        load_photo(tmp_path)
