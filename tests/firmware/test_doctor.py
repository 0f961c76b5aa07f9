import random
import socket
import sqlite3
from contextlib import closing

import click
import numpy as np
import pytest
from click.testing import CliRunner

from companion.play.table import Table
from firmware.commands.doctor import command
from firmware.doctor import host, walk, wired
from firmware.table_code import new_code
from tests.firmware.fakes.pi import eventually
from vision.drawn import DrawnDie, Stage
from web.app import create_app
from web.server import Server

PINS = {"Previous": 5, "Next": 6, "OK": 17, "Back": 27}


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "UNIT", tmp_path / "shambler.service")
    monkeypatch.setattr(host, "MONITORS", tmp_path / "hwmon")
    monkeypatch.setattr(wired, "BUSES", tmp_path / "i2c")

    def doctor(*options, settings="", answers=""):
        file = tmp_path / "settings.toml"
        file.write_text(f"web.host = '127.0.0.1'\nweb.port = 0\n{settings}")
        arguments = ["--settings", file, "--data-dir", tmp_path / "data", *options]
        result = CliRunner().invoke(command, map(str, arguments), answers, catch_exceptions=False)
        result.faults = [line[6:] for line in result.output.splitlines() if line[:4] == "MEND"]
        assert result.exit_code == bool(result.faults)
        return result

    return doctor


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def test_a_laptop_needs_no_mending_and_is_left_as_it_was(doctor, tmp_path):
    result = doctor()

    assert result.faults == []
    assert "not a Raspberry Pi" in result.output
    assert "reads six drawn dice" in result.output
    assert not (tmp_path / "data").exists()


def test_a_sound_box_passes_with_advice_on_its_light_and_its_bus(pi, doctor, tmp_path):
    pi.fit_camera().scene = np.full((6, 8, 3), 9, np.uint8)
    write(tmp_path / "i2c/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))

    result = doctor()

    assert result.faults == []
    for words in ("Pi camera imx219, 1024x770", "Too dark", "slow, at 100 kHz"):
        assert words in result.output


def test_every_broken_part_is_told_with_its_cure(pi, doctor, tmp_path):
    pi.oled.unplug()
    pi.gpio.ground(PINS["Back"])
    write(tmp_path / "hwmon/hwmon1/name", b"rpi_volt\n")
    write(tmp_path / "hwmon/hwmon1/in0_lcrit_alarm", b"1\n")
    write(tmp_path / "data/games.sqlite", b"not a database" * 99)

    with socket.create_server(("127.0.0.1", 0)) as other:
        faults = doctor("--port", other.getsockname()[1]).faults

    cures = ["power supply", "backup", "web.port", "GPIO 27", "four wires", "ribbon"]
    assert [cure in fault for cure, fault in zip(cures, faults, strict=True)] == [True] * 6


def test_bad_settings_name_the_key_and_no_pin_is_touched(pi, doctor):
    (fault,) = doctor(settings="buzzer.pin = 40").faults

    assert "buzzer: pin cannot be 40" in fault
    assert pi.gpio.open_chips == []


def test_games_from_a_newer_shambler_ask_for_an_upgrade(doctor, tmp_path):
    Table(tmp_path / "data").close()
    with closing(sqlite3.connect(tmp_path / "data/games.sqlite")) as games:
        games.execute("PRAGMA user_version = 99")

    assert "Upgrade" in doctor().faults[0]


@pytest.mark.parametrize(
    ("state", "cure"), [("inactive", "systemctl start"), ("failed", "journal")]
)
def test_an_installed_service_that_is_not_running_is_told(
    doctor, air, tmp_path, monkeypatch, state, cure
):
    write(host.UNIT, b"")
    write(tmp_path / "bin/systemctl", f"#!/bin/sh\necho {state}\n".encode())
    (tmp_path / "bin/systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    assert cure in doctor().output


@pytest.mark.parametrize(
    ("can_serve", "country", "words"),
    [
        (False, "GB", "MEND  hotspot   NetworkManager has no radio that can"),
        (True, "00", "MEND  hotspot   It needs the Wi-Fi country"),
        (True, "GB", "ok    hotspot   It opens when there is no other"),
    ],
)
def test_the_hotspot_is_checked_and_the_country_blamed_only_if_unset(
    doctor, air, tmp_path, monkeypatch, can_serve, country, words
):
    write(host.UNIT, b"")
    air.can_serve = can_serve
    monkeypatch.setattr(host, "WIFI_COUNTRY", tmp_path / "country")
    host.WIFI_COUNTRY.write_text(country)

    assert words in doctor().output


def test_a_running_service_is_asked_and_keeps_its_parts(pi, doctor, table):
    table.set_fault("camera", "The webcam is unplugged.")

    with Server(create_app(table, code := new_code(table.folder)), "127.0.0.1", 0) as server:
        result = doctor("--port", server.port, "--walk")

    faults = result.faults
    assert f"Table code: {code}" in result.output
    assert faults[0] == "camera    The webcam is unplugged."
    assert "systemctl stop" in faults[1]
    assert pi.oled.transfers == 0


@pytest.fixture
def owner(pi, monkeypatch):
    """Does what the doctor asks, with the buttons wired as the returned dictionary says."""
    wires, stage, echo = dict(PINS), Stage(random.Random(1)), click.echo
    webcam = pi.usb.plug("Acme", 0)
    webcam.scene = stage.draw()

    def obey(words):
        echo(words)
        if words.startswith("Tap") and (pin := wires.get(words.split()[2])):
            pi.gpio.tap(pin)
        if words.startswith("Throw"):
            stage.dice = [DrawnDie("white", 5, 200, 200), DrawnDie("white", 2, 400, 300)]
            webcam.scene = stage.draw()

    monkeypatch.setattr(click, "echo", obey)
    return wires


def test_the_walk_tries_each_button_the_panel_the_buzzer_and_a_throw(pi, doctor, owner):
    result = doctor("--walk", settings="buzzer.kind='active'\ncamera.width=640", answers="y\n" * 4)

    assert result.faults == []
    for words in ("Back works", "whole and upright", "It sounds", "Read white 5, white 2."):
        assert words in result.output
    eventually(lambda: (22, 1) in pi.gpio.outputs)


def test_the_walk_finds_crossed_wires_and_the_wrong_controller(doctor, owner):
    owner["Previous"], owner["Next"] = owner["Next"], owner["Previous"]

    faults = doctor("--walk", "--camera", "none", answers="n\n").faults

    assert "Previous is on GPIO 6" in faults[0]
    assert "Next is on GPIO 5" in faults[1]
    assert 'panel.controller = "sh1106"' in faults[2]


def test_the_walk_gives_up_on_what_never_comes(pi, doctor, monkeypatch):
    monkeypatch.setattr(walk, "PATIENCE", 0.01)
    pi.usb.plug("Acme", 0)

    faults = doctor("--walk", answers="y\nn\n").faults

    assert "Check its wires to GPIO 5 and ground" in faults[0]
    assert "panel.upside_down = true" in faults[4]
    assert "No throw was seen" in faults[5]
