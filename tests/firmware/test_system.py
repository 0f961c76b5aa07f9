"""The box's address, its hotspot, and what it says to systemd."""

import os
import socket

import ifaddr
import pytest

from firmware import hotspot, system
from firmware.network import table_url
from firmware.parts import PartFault
from firmware.settings import HotspotSettings


@pytest.fixture
def interfaces(monkeypatch):
    addresses = {"lo": "127.0.0.1"}

    def adapters():
        return [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 64, name)]
            )
            for name, ip in addresses.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return addresses


def test_the_address_follows_the_interface_that_phones_most_likely_share(interfaces):
    assert table_url("0.0.0.0", 80) is None
    interfaces["eth1"] = "169.254.3.4"
    interfaces["docker0"] = "172.17.0.1"
    interfaces["eth0"] = "192.168.1.9"
    assert table_url("0.0.0.0", 80) == "http://192.168.1.9"
    interfaces["wlan0"] = "192.168.1.20"
    assert table_url("0.0.0.0", 8080) == "http://192.168.1.20:8080"


def test_a_server_bound_to_one_address_shows_that_one(interfaces):
    interfaces["wlan0"] = "192.168.1.20"

    assert table_url("127.0.0.1", 8080) == "http://127.0.0.1:8080"
    assert table_url("::1", 80) == "http://[::1]"


def test_the_hotspot_starts_only_if_wanted_and_there_is_no_network(
    interfaces, tmp_path, monkeypatch
):
    log = tmp_path / "nmcli.log"
    (tmp_path / "nmcli").write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >"{log}"\n')
    (tmp_path / "nmcli").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(hotspot.time, "sleep", lambda _: None)
    wanted = HotspotSettings(enabled=True, name="Ann's $HOME", password="two words")

    assert not hotspot.start_if_needed(HotspotSettings())
    interfaces["wlan0"] = "192.168.1.20"
    assert not hotspot.start_if_needed(wanted)
    assert not log.exists()
    del interfaces["wlan0"]
    assert hotspot.start_if_needed(wanted)
    assert log.read_text().splitlines()[-4:] == ["ssid", "Ann's $HOME", "password", "two words"]


@pytest.mark.parametrize("abstract", [False, True])
def test_systemd_hears_of_readiness_and_health(tmp_path, monkeypatch, abstract):
    name = f"@shambler-test-{os.getpid()}" if abstract else str(tmp_path / "notify")
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name.replace("@", "\0"))
        systemd.settimeout(5)
        system.notify_ready()
        system.notify_alive()

        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]


def test_a_deaf_systemd_is_logged_and_stops_nothing(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))

    system.notify_alive()

    assert "did not hear WATCHDOG=1" in caplog.text


def test_only_an_installed_box_powers_off(tmp_path, monkeypatch):
    monkeypatch.delenv("SHAMBLER_POWER_OFF", raising=False)
    with pytest.raises(PartFault, match="Ctrl"):
        system.power_off()

    monkeypatch.setenv("SHAMBLER_POWER_OFF", str(tmp_path / "power-off"))
    system.power_off()

    assert (tmp_path / "power-off").exists()
