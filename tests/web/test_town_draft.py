"""The draft of the owner's map, and its photo, as the box keeps them."""

import io

import pytest
from PIL import Image

from companion.kit.errors import Refused, Stale
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.file import practice_text, read_draft, read_map
from companion.pvz_town.maps.sheet import Territory
from companion.saves.shelf import Shelf
from firmware.camera.photos import small_jpeg
from web.game_pages.town_draft import Drafts
from web.game_pages.town_photo import LONG_SIDE, SPARE_PHOTOS

ORIENTATION, MAKE = 0x0112, 0x010F


def drafts_in(folder):
    return Drafts(Shelf(folder, ()), small_jpeg)


@pytest.fixture
def drafts(tmp_path):
    return drafts_in(tmp_path)


def picture(size=(40, 20), kind="JPEG", **more):
    file = io.BytesIO()
    Image.new("RGB", size, "green").save(file, kind, **more)
    file.seek(0)
    return file


def test_a_draft_is_kept_and_only_a_finished_one_is_put_to_use(drafts, tmp_path):
    first = drafts.review()
    first.sheet.territory.append(Territory("Isle"))
    drafts.keep(first.sheet, first.version)
    with pytest.raises(Stale):
        drafts.keep(known_sheet(), first.version)
    with pytest.raises(Refused, match="not finished"):
        drafts.put_to_use()
    assert drafts_in(tmp_path).sheet().territory[-1].name == "Isle"

    assert not drafts.keep(read_draft(practice_text())).in_use
    assert drafts.put_to_use().in_use
    assert [path.name for path in tmp_path.iterdir()] == ["pvz-map.toml"]


def test_a_scenario_added_to_the_map_in_use_is_in_use_at_once(drafts, tmp_path):
    drafts.keep(read_draft(practice_text().partition("[[scenario]]")[0]))
    drafts.put_to_use()

    assert drafts.keep(read_draft(practice_text())).in_use
    assert not drafts.keep(known_sheet()).in_use
    assert len(read_map((tmp_path / "pvz-map.toml").read_text()).scenario) == 2


def test_start_again_sets_the_draft_aside_however_often_it_is_pressed(drafts):
    mine = drafts.keep(read_draft(practice_text())).sheet
    for _ in range(2):
        assert drafts.replace(known_sheet()).has_earlier

    assert drafts.bring_back().sheet == mine


def test_a_photo_is_kept_upright_and_small_with_nothing_that_the_phone_noted(drafts):
    noted = Image.Exif()
    noted.update({ORIENTATION: 6, MAKE: "A phone"})
    photo = drafts.take_photo(picture((2000, 1000), exif=noted)).sheet.photo

    kept = Image.open(io.BytesIO(drafts.photos.read(photo.id)))
    assert (kept.size, dict(kept.getexif())) == ((LONG_SIDE // 2, LONG_SIDE), {})
    assert (photo.width, photo.height) == (350, 700)


def test_turning_the_photo_turns_its_places(drafts):
    sheet = drafts.take_photo(picture()).sheet
    sheet.territory[0].at = 100, 0
    drafts.keep(sheet)

    assert drafts.turn_photo().sheet.territory[0].at == (350, 70)


def test_what_is_no_photo_is_refused(drafts):
    with pytest.raises(Refused):
        drafts.take_photo(io.BytesIO(b"text"))
    assert drafts.sheet().photo is None


def test_a_photo_stays_if_a_game_could_have_begun_on_it_and_the_others_go(drafts, tmp_path):
    drafts.keep(read_draft(practice_text()))
    played_on = [drafts.take_photo(picture()).sheet.photo]
    drafts.put_to_use()
    played_on.append(drafts.take_photo(picture((50, 20))).sheet.photo)
    played_on += [drafts.turn_photo().sheet.photo for _ in range(SPARE_PHOTOS + 1)]
    drafts.replace(known_sheet())
    for width in range(1, SPARE_PHOTOS + 4):
        drafts.take_photo(picture((width, 9)))

    assert all(drafts.photos.read(photo.id) for photo in played_on)
    assert len(list(tmp_path.glob("*.jpg"))) == len(set(played_on)) + SPARE_PHOTOS + 1
