"""A phone as the camera, a photo of a throw, and the choice of webcam."""

import http.client
import json
import shutil
import socket
import ssl
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import cv2
import pytest
from playwright.sync_api import expect

from firmware.camera import choosing, phone
from firmware.camera.sources import Demand
from firmware.drivers.webcam import FoundWebcam
from firmware.service import Service
from firmware.settings import CameraSettings, Settings, WebSettings
from tests.browser import CODE, HOST, Phones, browser, serious_violations  # noqa: F401
from tests.firmware.linked import StagedCamera, started, thrown, to_roll, tray_of, until
from tests.photos import THROWS, needs_throws
from tests.vision.laid import RED, WHITE, battle, cloth, lay
from tests.vision.night import Night
from tests.vision.test_photos import HEIC
from vision.video import frames
from web.app import create_app
from web.camera import LARGEST_FRAME, camera_blueprint


@pytest.fixture
def start(table, tmp_path, monkeypatch):
    yield from started(table, tmp_path, monkeypatch)


def joined(table, link):
    client = create_app(table, CODE, [camera_blueprint(link)]).test_client()
    client.post("/api/join", json={"code": CODE})
    return client


@pytest.fixture
def client(table, start):
    return joined(table, start("none"))


def jpeg(frame):
    return cv2.imencode(".jpg", frame)[1].tobytes()


def begin(client):
    return client.post("/api/camera/phone").json["ticket"]


def send(client, ticket, ms, content):
    return client.post(f"/api/camera/phone/frame?ticket={ticket}&ms={ms}", data=content)


def test_a_phone_s_frames_answer_the_roll(client, table, monkeypatch):
    monkeypatch.setattr(phone, "MOST_A_SECOND", 1000)
    monkeypatch.setattr(phone, "MOST_WAITING", 1000)
    night = Night(1, is_filmed=True)
    night.toss(red=[6, 2], white=[4])
    to_roll(table)
    ticket = begin(client)
    for number, frame in enumerate(night.frames):
        assert send(client, ticket, 1000 * number / night.stage.rate, jpeg(frame)).json["next_ms"]
    assert until(lambda: thrown(table)) == [[6, 2], [4]]


def test_one_phone_is_the_camera_until_it_stops_or_falls_silent(client, table, monkeypatch):
    monkeypatch.setattr(phone, "SILENCE", 60)
    first = begin(client)
    assert client.post("/api/camera/phone").status_code == 409
    monkeypatch.setattr(phone, "SILENCE", 0)
    assert "gone to sleep or left" in until(lambda: table.view.faults.get("camera"))
    table.answer(to_roll(table).revision, [[6], [1]])

    second = begin(client)
    assert send(client, first, 1, jpeg(cloth())).status_code == 409
    assert client.post("/api/camera/phone/stop", json={"ticket": second}).status_code == 200
    assert (table.view.faults, tray_of(table)) == ({}, {})


def test_a_phone_goes_on_with_its_tray_after_a_reload_and_after_a_restart(table, start):
    client = joined(table, link := start("none"))
    ticket, area = begin(client), {"left": 0.1, "top": 0.1, "right": 0.9, "bottom": 1}
    client.post("/api/camera/area", json=area)
    photograph(client, table, jpeg(battle()))
    known = link.report()["colours"]
    assert known

    again = client.post(f"/api/camera/phone?ticket={ticket}").json["ticket"]
    assert send(client, ticket, 1, jpeg(cloth())).status_code == 409
    assert (link.report()["area"], link.report()["colours"]) == (area, known)

    link.close()
    client = joined(table, link := start("none"))
    assert send(client, again, 1, jpeg(cloth())).status_code == 200
    assert (link.report()["area"], link.report()["colours"]) == (area, known)

    client.post("/api/camera/phone/stop", json={"ticket": again})
    assert client.post(f"/api/camera/phone?ticket={again}").status_code == 409
    link.close()
    client = joined(table, link := start("none"))
    assert link.choices()["chosen"] == ""
    begin(client)
    assert link.report()["colours"] == {}


def test_a_phone_s_newest_frames_win():
    source = phone.PhoneSource("")
    for number in range(phone.MOST_WAITING + 3):
        source.receive(number, jpeg(cloth(32, 32)))
    waiting = [source.take(Demand(0)).seconds for _ in range(phone.MOST_WAITING)]
    assert waiting == list(range(3, phone.MOST_WAITING + 3))


def test_a_phone_that_wakes_is_the_camera_again(client, table, monkeypatch):
    monkeypatch.setattr(phone, "SILENCE", 0)
    ticket = begin(client)
    until(lambda: table.view.faults)
    monkeypatch.setattr(phone, "SILENCE", 60)
    assert send(client, ticket, 1, jpeg(cloth())).status_code == 200
    until(lambda: not table.view.faults)


@pytest.mark.parametrize(
    ("ms", "content", "status", "words"),
    [
        (1, b"no picture", 422, "must be a JPEG"),
        (1, jpeg(battle())[:900], 422, "damaged"),
        (1, jpeg(cloth(1281, 8)), 422, "1280 pixels"),
        (1, jpeg(cloth(2, 2)), 422, "under 32 pixels"),
        (1, bytes(LARGEST_FRAME + 1), 413, "500 kB"),
        ("nan", jpeg(cloth(8, 8)), 400, "ms"),
    ],
    ids=["text", "cut short", "wide", "tiny", "heavy", "no time"],
)
def test_a_bad_frame_is_refused_with_its_cause(client, ms, content, status, words):
    refusal = send(client, begin(client), ms, content)
    assert refusal.status_code == status
    assert words in refusal.json["error"]


def test_frames_are_limited_in_rate(client, monkeypatch):
    monkeypatch.setattr(phone, "monotonic", lambda: 5.0)
    ticket, frame = begin(client), jpeg(cloth(32, 32))
    statuses = [send(client, ticket, ms, frame).status_code for ms in range(21)]
    assert statuses == [200] * 20 + [429]


def photograph(client, table, content):
    return client.post(f"/api/camera/photo?revision={to_roll(table).revision}", data=content)


def test_a_heic_photo_is_a_throw_with_no_camera_at_all_and_counts_once(client, table):
    assert photograph(client, table, HEIC.read_bytes()).status_code == 200
    assert thrown(table) == [[6, 4, 1], [5, 2]]
    assert "has been counted" in photograph(client, table, HEIC.read_bytes()).json["error"]
    assert tray_of(table) == {}


def test_each_side_may_have_a_photo_and_a_die_cut_off_is_asked_about(client, table):
    photograph(client, table, jpeg(lay(cloth(), 3, 200, 200, body=RED, paint=WHITE)))
    assert tray_of(table)["text"] == "Now Guard."
    photograph(client, table, jpeg(lay(lay(cloth(), 2, 200, 200), 5, 625, 60, angle=0)))
    assert tray_of(table)["doubt"]
    client.post("/api/camera/face", json={"revision": table.view.revision, "face": 5})
    assert thrown(table) == [[3], [5, 2]]


@pytest.mark.parametrize(
    ("content", "words"), [(b"", "not a JPEG"), (jpeg(cloth()), "No dice")], ids=["empty", "bare"]
)
def test_a_photo_with_no_throw_in_it_is_refused(client, table, content, words):
    assert words in photograph(client, table, content).json["error"]


def test_a_webcam_is_chosen_from_the_list_and_is_remembered(table, start, monkeypatch):
    opened = []
    monkeypatch.setattr(choosing, "list_webcams", lambda: [FoundWebcam("usb:1", "Acme")])
    monkeypatch.setattr(
        "firmware.camera.sources.LiveCamera", lambda s: opened.append(s.source) or StagedCamera()
    )
    client = joined(table, link := start("auto"))
    names = [each["name"] for each in client.get("/api/camera/sources").json["sources"]]
    assert names == ["A drawn tray", "Acme"]
    assert client.post("/api/camera/source", json={"source": "photos"}).status_code == 422
    client.post("/api/camera/source", json={"source": "usb:1"})
    assert tray_of(table)["source"] == "camera"
    link.close()

    assert start("drawn").choices()["chosen"] == ""
    assert start("auto").choices()["chosen"] == "usb:1"
    assert opened == ["usb:1", "usb:1"]


def box(table, folder, secure_port=0):
    web = WebSettings("127.0.0.1", 0, secure_port)
    return Service(table, folder, Settings(web=web, camera=CameraSettings("none")), CODE)


def over_tls(service, folder, path):
    """Only a client that trusts the box's own certificate gets an answer."""
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    api = f"http://127.0.0.1:{service.server.port}/api"
    opener.open(f"{api}/join", json.dumps({"code": CODE}).encode()).close()
    with opener.open(f"{api}/camera/secure", b"{}") as answer:
        port = urlsplit(json.load(answer)["url"]).port
    context = ssl.create_default_context(cafile=folder / "tls.pem")
    context.check_hostname = False
    connection = http.client.HTTPSConnection("127.0.0.1", port, context=context)
    connection.request("GET", path)
    response = connection.getresponse()
    connection.close()
    return response.status, response.getheader("Location")


def test_the_secure_server_needs_the_code_and_keeps_its_certificate(table, tmp_path):
    (tmp_path / "tls.pem").write_text("damaged")
    with box(table, tmp_path) as service:
        assert over_tls(service, tmp_path, "/api/camera") == (401, None)
        plain = f"http://127.0.0.1:{service.server.port}/"
        assert over_tls(service, tmp_path, "/") == (307, plain)
    made = (tmp_path / "tls.pem").read_bytes()
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        box(table, tmp_path, taken.getsockname()[1]) as service,
    ):
        assert over_tls(service, tmp_path, "/camera") == (200, None)
    assert (tmp_path / "tls.pem").read_bytes() == made


def as_a_camera(clip, path):
    """Chromium plays this in a loop, at a third of the speed so that a busy machine can follow."""
    pictures = [frame for _, frame in frames(clip)]
    rows, columns = pictures[0].shape[:2]
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{columns} H{rows} F10:1 Ip A1:1 C420jpeg\n".encode())
        for frame in [*pictures[20:60], *pictures[-1:] * 20]:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


@needs_throws
def test_chromium_is_the_camera_with_a_real_clip(browser, table, tmp_path):  # noqa: F811
    clip = as_a_camera(THROWS / "hand-held-carpet.mp4", tmp_path / "clip.y4m")
    filming = browser.browser_type.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=[
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *("--no-proxy-server", "--disable-gpu"),
            *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"),
            f"--use-file-for-fake-video-capture={clip}",
        ],
    )
    phones = Phones(filming)
    with filming, box(table, tmp_path) as service:
        to_roll(table)
        page = phones.open(service.server.port, "/camera#phone", ignore_https_errors=True)
        expect(page.get_by_text("The browser will warn")).to_be_visible()
        page.get_by_role("button", name="Use this phone as the camera").click()
        page.wait_for_url(lambda url: url.startswith("https:"))

        def faces():
            kept = [[die["face"] for die in side] for side in tray_of(table).get("dice", [])]
            return sorted(face for side in thrown(table) or kept for face in side)

        assert until(faces, seconds=60) == [2, 5, 6]
        page.reload()
        expect(page.get_by_role("heading", name="This phone is the camera")).to_be_visible()
        expect(page.locator(".picture video")).to_be_visible()
        assert serious_violations(page) == []
        page.get_by_role("button", name="Stop", exact=True).click()
        until(lambda: not tray_of(table))
    assert (table.view.faults, phones.errors) == ({}, [])
