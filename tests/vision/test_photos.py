import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.vision.laid import battle, faces
from vision.photos import LONG_SIDE, MAX_MEGABYTES, PhotoError, decode_photo, load_photo, small_jpeg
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


def test_the_box_refuses_from_its_header_a_photo_that_it_has_no_memory_for():
    with pytest.raises(PhotoError, match="over 13 megapixels"):
        decode_photo(io.BytesIO(png_that_claims(7_000)))


def test_a_progressive_jpeg_has_a_lower_limit_than_a_plain_one():
    large = Image.new("L", (4400, 3300))
    large.save(plain := io.BytesIO(), "JPEG")
    large.save(progressive := io.BytesIO(), "JPEG", progressive=True)

    assert decode_photo(plain).shape == (1536, 2048, 3)
    with pytest.raises(PhotoError, match="over 9 megapixels"):
        decode_photo(progressive)


def test_so_has_a_jpeg_with_a_scan_for_each_colour():
    Image.new("RGB", (4400, 3300)).save(file := io.BytesIO(), "JPEG")
    head, _, scan = file.getvalue().partition(b"\xff\xda\x00\x0c\x03")
    one_colour = b"\xff\xda\x00\x08\x01" + scan[:2] + scan[6:]

    with pytest.raises(PhotoError, match="over 9 megapixels"):
        decode_photo(io.BytesIO(head + one_colour))


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_what_is_transparent_is_white(kind):
    Image.new("RGBA", (40, 30), (9, 9, 9, 0)).save(file := io.BytesIO(), kind)

    assert decode_photo(file).min() == 255


def test_a_small_jpeg_is_turned_fits_its_limits_and_tells_nothing_of_the_phone():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "A phone"
    PHOTO.save(file := io.BytesIO(), "JPEG", exif=exif, comment="A phone")

    jpeg, size = small_jpeg(file, 400, 2_500, is_turned=True)

    assert len(jpeg) <= 2_500
    assert b"A phone" not in jpeg
    small = Image.open(io.BytesIO(jpeg))
    assert small.size == size
    assert size[0] < size[1] < 400
    assert (
        difference(np.asarray(small), np.asarray(PHOTO.rotate(-90, expand=True).resize(size))) < 6
    )
