"""The real picamera2 over a fake libcamera, and webcams over a fake V4L2 capture."""

import contextlib
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from firmware import main_thread
from firmware.drivers import camera as live
from firmware.drivers import picamera, webcam
from firmware.parts import PartFault
from firmware.settings import CameraSettings
from tests.firmware.fakes.libcamera import controls
from tests.firmware.fakes.pi import eventually


@pytest.fixture
def open_camera(pi, monkeypatch):
    monkeypatch.setattr(live, "RETRY", 0)
    with contextlib.ExitStack() as stack:
        yield lambda source, **settings: stack.enter_context(
            contextlib.closing(live.LiveCamera(CameraSettings(source, **settings)))
        )


def colour(camera):
    return camera.read()[1][0, 0].tolist()


def fault(camera):
    """Frames already on their way may still arrive."""
    for _ in range(10):
        try:
            camera.read()
        except PartFault as error:
            return str(error)
    return pytest.fail("the camera went on working")


@pytest.mark.parametrize(
    ("model", "mode", "shape"),
    [
        ("ov5647", (1296, 972), (376, 500, 3)),
        ("imx219", (1640, 1232), (376, 500, 3)),
        ("imx708", (2304, 1296), (282, 500, 3)),
    ],
)
def test_a_pi_camera_gives_its_whole_view_as_blue_green_red(pi, open_camera, model, mode, shape):
    sensor = pi.fit_camera(model)

    _, frame = open_camera("picamera", width=500).read()

    assert sensor.mode == mode
    assert frame.shape == shape
    assert (frame == (30, 60, 120)).all()


def test_exposure_colour_and_focus_are_locked_once_they_settle(pi, open_camera):
    sensor = pi.fit_camera("imx708")
    camera = open_camera("picamera", mains_hz=60)
    camera.read()

    assert sensor.given_at_start["AeFlickerMode"] == controls.AeFlickerModeEnum.Manual
    assert sensor.given_at_start["AeFlickerPeriod"] == 8333
    locked = {
        "ExposureTime": 20_000,
        "AnalogueGain": 2.0,
        "ColourGains": (1.5, 1.75),
        "AwbEnable": False,
        "AfMode": controls.AfModeEnum.Manual,
        "LensPosition": 4.5,
    }
    assert {name: sensor.given[name] for name in locked} == locked

    sensor.light = 0.8
    eventually(lambda: colour(camera) == [27, 54, 108])


@pytest.mark.parametrize(("focus_cm", "dioptres"), [(0, 100 / 30), (25, 4)])
def test_with_nothing_to_focus_on_the_lens_goes_to_the_trays_distance(
    pi, open_camera, focus_cm, dioptres
):
    sensor = pi.fit_camera("imx708")
    sensor.finds_focus = False

    open_camera("picamera", focus_cm=focus_cm).read()

    assert sensor.given["LensPosition"] == pytest.approx(dioptres)


@pytest.mark.parametrize(
    ("shade", "light", "spoilt"), [(60, 4, 113), (150, 8, 255), (215, 2, 255), (150, 0.25, 80)]
)
def test_a_lasting_change_of_light_is_metered_again(
    pi, open_camera, monkeypatch, shade, light, spoilt
):
    sensor = pi.fit_camera()
    sensor.scene = np.full((6, 8, 3), shade, np.uint8)
    camera = open_camera("picamera", width=320)
    camera.read()

    sensor.light = light

    eventually(lambda: colour(camera) == [spoilt] * 3)
    monkeypatch.setattr(picamera, "RELIGHT_AFTER", 0.02)
    eventually(lambda: colour(camera) == [shade] * 3)
    assert sensor.given["ExposureTime"] == 20_000 / light


def test_white_dice_on_the_tray_are_no_change_of_light():
    empty = np.full((640, 640, 3), 150, np.uint8)
    thrown = empty.copy()
    thrown[:64] = 255

    assert picamera.Light.of(thrown).is_like(picamera.Light.of(empty))


def test_picamera2_is_not_loaded_until_it_can_tell_which_pi_this_is(pi, open_camera, monkeypatch):
    pi.fit_camera()
    camera = open_camera("picamera", width=320)
    with monkeypatch.context() as patch:
        patch.setattr(picamera, "_libraries", lambda: pytest.fail("loaded too early"))
        pi.processor.write_text("rpi-hevc-dec\n")
        assert "No Pi camera" in fault(camera)
        pi.processor.write_text("pispbe-input\n")
        (pi.devices / "video20").unlink()
        assert "video group" in fault(camera)
    (pi.devices / "video20").touch()

    assert colour(camera) == [30, 60, 120]


def test_a_dropped_ribbon_times_out_and_the_camera_comes_back(pi, open_camera, monkeypatch):
    sensor = pi.fit_camera()
    camera = open_camera("picamera", width=320)
    camera.read()

    sensor.cabled = False
    with monkeypatch.context() as patch:
        patch.setattr(picamera, "WAIT", 0.05)
        patch.setattr(picamera, "FIRST_WAIT", 0.05)
        assert "reseat its ribbon" in fault(camera)
        assert "reseat its ribbon" in fault(camera)
    sensor.cabled = True

    assert colour(camera) == [30, 60, 120]


def test_closing_frees_a_read_that_waits_on_a_dead_camera(pi, open_camera, monkeypatch):
    monkeypatch.setattr(picamera, "FIRST_WAIT", 60)
    sensor = pi.fit_camera()
    sensor.cabled = False
    camera = open_camera("picamera")
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(camera.read)
        eventually(lambda: sensor.given)
        threading.Thread(target=camera.close).start()

        assert isinstance(reading.exception(timeout=10), PartFault)
    eventually(lambda: not sensor.acquired)


def test_a_busy_pi_camera_is_taken_once_free_and_trying_leaks_nothing(pi, open_camera):
    sensor = pi.fit_camera()
    sensor.acquired = True
    camera = open_camera("auto", width=320)
    before = len(os.listdir("/proc/self/fd"))  # noqa: PTH208

    assert all("busy" in fault(camera) for _ in range(20))
    assert len(os.listdir("/proc/self/fd")) <= before  # noqa: PTH208
    sensor.acquired = False
    assert colour(camera) == [30, 60, 120]


def test_a_webcam_that_libcamera_lists_is_not_taken_for_a_pi_camera(pi, open_camera):
    pi.fit_camera(usb=True)

    assert "No Pi camera" in fault(open_camera("picamera"))


def test_without_picamera2_the_cure_is_apt(open_camera, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)

    assert "apt install python3-picamera2" in fault(open_camera("picamera"))


def test_auto_takes_whichever_camera_turns_up(pi, open_camera):
    camera = open_camera("auto")
    assert "No camera found" in fault(camera)

    pi.usb.plug("Acme", 0, shade=10)
    assert colour(camera) == [10] * 3

    pi.usb.unplug("Acme")
    fault(camera)
    pi.usb.plug("Zeta", 2, shade=20)
    assert colour(camera) == [20] * 3


def test_auto_prefers_the_pi_camera_and_no_bystander_stands_in_for_it(pi, open_camera, monkeypatch):
    sensor = pi.fit_camera()
    pi.usb.plug("Acme", 0, shade=10)
    camera = open_camera("auto", width=320)
    assert colour(camera) == [30, 60, 120]

    sensor.cabled = False
    monkeypatch.setattr(picamera, "WAIT", 0.05)
    for _ in range(3):
        fault(camera)

    sensor.cabled = True
    monkeypatch.setattr(picamera, "WAIT", 2)
    assert colour(camera) == [30, 60, 120]


def test_auto_waits_for_the_tray_s_webcam_though_another_is_plugged_in(pi, open_camera):
    pi.usb.plug("Zeta", 0, shade=20)
    camera = open_camera("auto")
    assert colour(camera) == [20] * 3
    pi.usb.plug("Acme", 2, shade=10)

    pi.usb.unplug("Zeta")
    for _ in range(3):
        fault(camera)
    pi.usb.plug("Zeta", 4, shade=20)
    assert colour(camera) == [20] * 3


def test_a_webcam_is_asked_for_large_compressed_frames(pi, open_camera):
    pi.usb.plug("Acme", 0)

    assert open_camera("usb:0").read()[1].shape == (720, 1280, 3)


def test_a_webcam_with_no_mjpg_gives_whole_frames(pi, open_camera):
    pi.usb.plug("Acme", 0).formats = ["BGR3", "YUYV"]

    assert open_camera("usb:0").read()[1].shape == (480, 640, 3)


def test_each_listed_webcam_opens_by_its_source(pi, open_camera):
    pi.usb.plug("Zeta", 0, shade=20)
    pi.usb.plug("Acme_HD", 2, shade=10)

    found = {each.name: colour(open_camera(each.source)) for each in webcam.list_webcams()}

    assert found == {"Acme HD": [10] * 3, "Zeta": [20] * 3}


def test_macos_opens_a_webcam_by_number_and_on_the_main_thread(pi, open_camera, monkeypatch):
    """Its OpenCV fails anywhere else, as only that thread can ask the owner for leave."""
    built_in = pi.usb.plug("FaceTime", 0)
    listing = SimpleNamespace(
        supported_backends=[cv2.CAP_AVFOUNDATION],
        enumerate_cameras=lambda _: [SimpleNamespace(index=0, name="FaceTime")],
    )

    def capture(number):
        built_in.busy = threading.current_thread() is not threading.main_thread()
        return pi.usb.open(pi.devices / f"video{number}", cv2.CAP_V4L2)

    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", listing)
    monkeypatch.setattr(webcam, "SYSTEM", "darwin")
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    (found,) = webcam.list_webcams()
    camera, seen = open_camera(found.source), []

    with ThreadPoolExecutor() as pool:
        assert "System Settings" in pool.submit(fault, camera).result()
    main_thread.keep_free_during(lambda: seen.append(colour(camera)))

    assert seen == [[100] * 3]
    assert "1 found" in fault(open_camera("usb:1"))


def test_an_occasional_read_shows_the_tray_as_it_is_now(pi, open_camera):
    webcam = pi.usb.plug("Acme", 0, shade=10)
    camera = open_camera("usb:0")
    camera.read()

    webcam.scene = np.full((6, 8, 3), 200, np.uint8)
    grabbed = webcam.grabbed
    eventually(lambda: webcam.grabbed > grabbed + 5)

    assert colour(camera) == [200] * 3
    assert webcam.decoded == 2


def test_a_renumbered_webcam_is_found_again_and_no_other_stands_in(pi, open_camera):
    pi.usb.plug("Acme", 0, shade=10)
    pi.usb.plug("Zeta", 2, shade=20)
    camera = open_camera("usb:0")
    assert colour(camera) == [10] * 3

    pi.usb.unplug("Acme")
    fault(camera)
    assert "unplugged" in fault(camera)
    pi.usb.plug("Acme", 4, shade=30)

    assert colour(camera) == [30] * 3


def test_a_busy_or_silent_webcam_says_so_and_recovers(pi, open_camera):
    webcam = pi.usb.plug("Acme", 0)
    camera = open_camera("usb:0")

    webcam.busy = True
    assert "busy" in fault(camera)
    webcam.busy = False
    assert colour(camera) == [100] * 3

    webcam.flowing.clear()
    assert "sends no pictures" in fault(camera)
    webcam.flowing.set()
    webcam.broken_jpegs = 3
    assert colour(camera) == [100] * 3


def test_a_webcam_number_that_is_too_high_says_how_they_are_counted(pi, open_camera):
    pi.usb.plug("Acme", 2)

    assert "1 found, counted from usb:0" in fault(open_camera("usb:2"))
