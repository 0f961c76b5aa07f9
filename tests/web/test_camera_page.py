import cv2
import pytest
from playwright.sync_api import expect

from tests.browser import CODE, browser, phones, serious_violations  # noqa: F401
from tests.firmware.linked import StagedCamera, started, thrown, to_roll, until
from tests.vision.laid import RED, WHITE, cloth, lay
from web.app import Link, create_app
from web.camera import camera_blueprint
from web.server import Server

POSTS = [
    *("use", "face", "restart", "throw", "area", "forget", "hold", "photo", "source", "secure"),
    *("phone", "phone/frame", "phone/stop"),
]


@pytest.fixture
def camera():
    return StagedCamera()


@pytest.fixture
def start(table, tmp_path, monkeypatch):
    yield from started(table, tmp_path, monkeypatch)


@pytest.fixture
def link(start, camera):
    link = start(camera)
    until(link.picture)
    return link


@pytest.fixture
def app(table, link):
    return create_app(table, CODE, [camera_blueprint(link)], [Link("Camera", "/camera")])


@pytest.fixture
def client(app):
    client = app.test_client()
    client.post("/api/join", json={"code": CODE})
    return client


def test_nothing_of_the_camera_is_given_without_the_table_code(app):
    stranger = app.test_client()
    gets = ["", "/picture", "/sources", "/corrected/throw-000001.zip"]
    assert {stranger.get(f"/api/camera{path}").status_code for path in gets} == {401}
    assert {stranger.post(f"/api/camera/{path}", json={}).status_code for path in POSTS} == {401}


def test_a_phone_can_use_the_dice_that_lie_there(client, table, camera):
    camera.toss(red=[2], white=[5])
    revision = to_roll(table).revision
    assert client.post("/api/camera/use", json={"revision": revision - 1}).status_code == 409
    assert client.post("/api/camera/use", json={"revision": revision}).status_code == 200
    assert thrown(table) == [[2], [5]]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("area", {"left": 0.5, "top": 0, "right": 0.52, "bottom": 1}, 422),
        ("area", {"left": "0", "top": 0, "right": 1, "bottom": 1}, 400),
        ("face", {"revision": 0}, 400),
        ("restart", {"revision": 0}, 422),
        ("throw", {"revision": 0}, 422),
    ],
)
def test_bad_input_is_refused_in_words_and_changes_nothing(client, path, body, status):
    before = client.get("/api/camera").json
    refusal = client.post(f"/api/camera/{path}", json=body)
    assert (refusal.status_code, list(refusal.json)) == (status, ["error"])
    assert client.get("/api/camera").json == before


def test_a_throw_that_is_not_kept_is_not_found(client):
    assert client.get("/api/camera/corrected/tray.json").status_code == 404


def test_the_owner_sees_the_dice_marks_the_tray_and_fetches_a_misread(
    app,
    phones,  # noqa: F811
    table,
    camera,
    link,
):
    with Server(app, "127.0.0.1", 0) as server:
        page = phones.open(server.port, "/camera")
        to_roll(table)
        expect(page.get_by_role("heading", name="Waiting for a throw")).to_be_visible()
        camera.toss(red=[6], white=[2])
        expect(page.locator(".die text")).to_have_count(2)
        assert sorted(text.strip() for text in page.locator(".die text").all_text_contents()) == [
            "2",
            "6",
        ]
        expect(page.locator(".picture img")).to_have_js_property("naturalWidth", 400)

        table.amend(table.view.revision, [[5], [2]])
        with page.expect_download() as download:
            page.get_by_role("link", name="Throw 1").click()
        assert download.value.path().read_bytes() == link.corrected("throw-000001.zip")

        page.get_by_role("button", name="Mark the tray").click()
        page.locator(".picture").scroll_into_view_if_needed()
        box = page.locator(".picture").bounding_box()
        page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 0.8 * box["height"])
        page.mouse.down()
        page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + 0.1 * box["height"])
        page.mouse.up()
        assert serious_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="Keep this area").click()
        expect(page.get_by_role("button", name="Watch the whole picture")).to_be_visible()
        marked = {"left": 0.2, "top": 0.1, "right": 0.9, "bottom": 0.8}
        assert link.report()["area"] == pytest.approx(marked, abs=0.01)

        camera.fault = "Check the <b>ribbon</b>."
        expect(page.get_by_role("alert").first).to_have_text(camera.fault)


def test_photos_are_shown_and_asked_about_while_the_camera_has_a_fault(app, table, camera, phones):  # noqa: F811
    def photograph(picture):
        with page.expect_file_chooser() as chooser:
            page.get_by_label("Photograph the throw").click()
        content = cv2.imencode(".jpg", picture)[1].tobytes()
        chooser.value.set_files({"name": "throw.jpg", "mimeType": "image/jpeg", "buffer": content})

    to_roll(table)
    camera.fault = "Check the ribbon."
    with Server(app, "127.0.0.1", 0) as server:
        page = phones.open(server.port)
        expect(page.get_by_role("alert").first).to_contain_text(camera.fault)
        photograph(lay(cloth(), 3, 200, 200, body=RED, paint=WHITE))
        expect(page.locator(".tray")).to_contain_text("Now Guard.")
        expect(page.locator(".tray .die")).to_have_count(1)

        photograph(lay(lay(cloth(), 2, 200, 200), 5, 625, 60, angle=0))
        page.get_by_label("The doubtful die").get_by_role("button", name="5").click()
        assert until(lambda: thrown(table)) == [[3], [5, 2]]


def test_the_page_shrinks_a_photo_and_leaves_alone_what_it_cannot_open(app, phones):  # noqa: F811
    with Server(app, "127.0.0.1", 0) as server:
        sent = phones.open(server.port, "/camera").evaluate(
            """async () => {
              const { shrunk } = await import("/static/camera/shrink.js");
              const canvas = new OffscreenCanvas(3000, 4000);
              canvas.getContext("2d");
              const jpeg = await shrunk(await canvas.convertToBlob());
              const { width, height } = await createImageBitmap(jpeg);
              return [jpeg.type, width, height, await (await shrunk(new Blob(["HEIC"]))).text()];
            }"""
        )
    assert sent == ["image/jpeg", 1536, 2048, "HEIC"]
