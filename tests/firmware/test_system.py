"""The box's address, and what it says to systemd."""

import os
import socket

import platformdirs
import pytest

from firmware import system
from firmware.network import table_url
from firmware.parts import PartFault
from tests.firmware.fakes.interfaces import Interfaces


@pytest.fixture
def interfaces(monkeypatch):
    return Interfaces(monkeypatch)


def test_the_address_follows_the_interface_that_phones_most_likely_share(interfaces):
    interfaces.set("eth0", "192.168.1.9")
    assert table_url("0.0.0.0", 80) == "http://192.168.1.9"
    interfaces.set("wlan0", "10.42.0.1")
    assert table_url("0.0.0.0", 8080) == "http://10.42.0.1:8080"


def test_an_address_that_no_phone_reaches_is_no_network(interfaces):
    interfaces.set("docker0", "172.17.0.1")
    interfaces.set("eth0", "192.168.1.9", is_up=False)
    interfaces.set("eth1", "169.254.3.4")
    interfaces.set("tailscale0", "100.64.0.9", is_tunnel=True)

    assert table_url("0.0.0.0", 80) is None


@pytest.mark.parametrize("wifi", ["Wi-Fi", "WLAN", "Беспроводная сеть"])
def test_windows_virtual_adapters_lose_to_its_wifi_in_any_language(interfaces, wifi):
    interfaces.set("Ethernet 2", "192.168.56.1")
    interfaces.set("vEthernet (WSL)", "172.20.48.1")
    interfaces.set(wifi, "192.168.178.31")

    assert table_url("0.0.0.0", 80) == "http://192.168.178.31"


def test_a_server_bound_to_one_address_shows_that_one(interfaces):
    interfaces.set("wlan0", "192.168.1.20")

    assert table_url("127.0.0.1", 8080) == "http://127.0.0.1:8080"
    assert table_url("::1", 80) == "http://[::1]"


def test_games_where_linux_keeps_them_are_found_on_any_system(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "INSTALLED_DATA", tmp_path / "none")
    monkeypatch.setattr(
        platformdirs, "user_data_path", lambda name, **_: tmp_path / "Library" / name
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert system.default_data_dir() == tmp_path / "Library/shambler"

    (tmp_path / ".local/share/shambler").mkdir(parents=True)
    assert system.default_data_dir() == tmp_path / ".local/share/shambler"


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
