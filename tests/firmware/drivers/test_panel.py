"""The real luma drivers over a fake I2C bus."""

import atexit
import contextlib
import errno

import numpy as np
import pytest
from PIL import Image

from firmware.drivers import panel as driver
from firmware.settings import PanelSettings
from tests.firmware.fakes.pi import eventually


@pytest.fixture
def open_panel(pi, monkeypatch):
    monkeypatch.setattr(driver, "CHECK_EVERY", 0.01)
    with contextlib.ExitStack() as stack:
        yield lambda real=True, **settings: stack.enter_context(
            contextlib.closing(driver.Panel(PanelSettings(**settings), real))
        )


def noise(seed):
    return Image.fromarray(np.random.default_rng(seed).random((64, 128)) < 0.5)


def same(one, other):
    return one.tobytes() == other.tobytes()


def drawn(panel, picture):
    panel.show(picture)
    return panel.flush(10)


@pytest.mark.parametrize("fitted", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("chosen", ["ssd1306", "sh1106"])
def test_every_pixel_arrives_if_the_setting_names_the_controller(pi, open_panel, fitted, chosen):
    pi.oled.controller = fitted

    assert drawn(open_panel(controller=chosen), noise(1))
    assert same(pi.oled.glass(), noise(1)) == (fitted == chosen)


def test_a_panel_can_be_mounted_upside_down_at_the_other_address(pi, open_panel):
    pi.oled.address = 0x3D

    assert drawn(open_panel(upside_down=True, address=0x3D), noise(1))
    assert same(pi.oled.glass(), noise(1).rotate(180))


def test_off_a_pi_the_picture_goes_to_lumas_device_in_memory(pi, open_panel):
    panel = open_panel(real=False)

    assert drawn(panel, noise(1))
    assert same(panel.device.image, noise(1))
    assert pi.oled.open_buses == 0


def test_a_slow_bus_holds_nobody_up_and_gets_only_the_newest_picture(pi, open_panel, monkeypatch):
    monkeypatch.setattr(driver, "CHECK_EVERY", 60)
    panel = open_panel()
    drawn(panel, noise(0))
    before = pi.oled.transfers

    pi.oled.flowing.clear()
    for seed in range(1, 30):
        panel.show(noise(seed))
    pi.oled.flowing.set()

    assert drawn(panel, noise(29))
    assert same(pi.oled.glass(), noise(29))
    assert pi.oled.transfers - before <= 2


def test_the_panel_rests_when_idle_and_says_that_it_was_dark(pi, open_panel):
    panel = open_panel(rest_minutes=0.3 / 60)
    drawn(panel, noise(1))
    eventually(lambda: not pi.oled.lit)

    panel.show(noise(1))
    assert panel.resting
    assert panel.wake()
    assert not panel.wake()
    eventually(lambda: same(pi.oled.glass(), noise(1)))


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("errors", [1, 5])
def test_a_frame_that_breaks_off_is_drawn_again_whole(pi, open_panel, controller, errors):
    pi.oled.controller = controller
    panel = open_panel(controller=controller)
    drawn(panel, noise(1))

    pi.oled.garble = errors
    assert drawn(panel, noise(2)) or errors > 1

    eventually(lambda: same(pi.oled.glass(), noise(2)) and not panel.fault)
    assert pi.oled.open_buses == 1


def test_a_panel_unplugged_while_nothing_changes_is_missed_and_set_up_again(pi, open_panel):
    panel = open_panel()
    drawn(panel, noise(1))

    pi.oled.unplug()
    assert "Check its four wires" in eventually(lambda: panel.fault)
    pi.oled.plug()

    eventually(lambda: same(pi.oled.glass(), noise(1)) and not panel.fault)


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
def test_a_panel_that_loses_power_between_two_transfers_comes_back(pi, open_panel, controller):
    pi.oled.controller = controller
    drawn(open_panel(controller=controller), noise(1))
    darkened = pi.oled.times_darkened

    pi.oled.plug()

    eventually(lambda: same(pi.oled.glass(), noise(1)))
    assert pi.oled.times_darkened == darkened


def test_the_kind_and_the_way_up_change_while_it_runs(pi, open_panel):
    pi.oled.controller = "sh1106"
    panel = open_panel()
    drawn(panel, noise(1))

    panel.reconfigure(PanelSettings("sh1106", upside_down=True))

    eventually(lambda: same(pi.oled.glass(), noise(1).rotate(180)))
    assert pi.oled.open_buses == 1


def test_looking_for_a_missing_panel_leaks_no_exit_hooks(pi, open_panel, monkeypatch):
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    pi.oled.unplug()
    panel = open_panel()

    assert not any(drawn(panel, noise(seed)) for seed in range(5))
    assert hooks == []


@pytest.mark.parametrize(("error", "cure"), [(errno.ENOENT, "do_i2c"), (errno.EACCES, "i2c group")])
def test_a_bus_that_cannot_be_opened_names_the_cure(pi, open_panel, error, cure):
    pi.oled.bus_error = error
    panel = open_panel()

    assert cure in eventually(lambda: panel.fault)


def test_closing_darkens_the_glass_and_frees_the_bus(pi, open_panel):
    panel = open_panel()
    drawn(panel, noise(1))

    panel.close()

    eventually(lambda: not pi.oled.lit and pi.oled.open_buses == 0)


def test_a_picture_of_the_wrong_kind_is_refused_in_the_callers_thread(open_panel):
    with pytest.raises(ValueError, match="mode 1"):
        open_panel().show(Image.new("RGB", (128, 64)))
