"""Photos of real dice go in at the camera of the real service; a phone shows the losses."""

from playwright.sync_api import expect

from tests.photos import PHOTOS, needs_photos
from tests.service import running

THROWS = [
    ("byler/IMG_20191209_095641.jpg", "Take off 2 of Ann's attackers.", "Ann -2"),
    ("byler/IMG_20191209_095647.jpg", "Defender -2", "Defender -2"),
]


@needs_photos
def test_photos_thrown_at_the_service_cost_the_right_side_its_armies(tmp_path, phones):
    tray = tmp_path / "tray"
    tray.mkdir()
    with running(tmp_path / "data", "--camera", tray) as box:
        view = box.post("/api/games", game="zombie-risk", players=["Ann", "Bo"], seed=1)
        while view["phase"] != "attack":
            value = view["prompt"].get("default")
            view = box.post("/api/answer", revision=view["revision"], value=value)
        phone = phones.open(box.port, "/")
        oled = phones.open(box.port, "/box").locator("#words")

        for number, (photo, on_phone, on_oled) in enumerate(THROWS):
            (tray / f"{number}.jpg").symlink_to(PHOTOS / photo)
            expect(phone.get_by_role("region", name="What happened")).to_contain_text(on_phone)
            expect(oled).to_contain_text(on_oled)
        phones.close()
