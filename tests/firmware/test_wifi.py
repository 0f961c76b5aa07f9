"""Which network the box is on, over a fake NetworkManager and on a clock that the test turns."""

import pytest

from companion.kit.errors import Refused
from firmware.settings import HotspotSettings
from firmware.wifi import control as limits
from firmware.wifi.control import WifiControl
from tests.firmware.fakes.network_manager import EAP, Router

OWN = HotspotSettings(password="braaains12")
AWKWARD = '-Ann\'s $HOME: "é\\" <b>;\n '


class Evening:
    def __init__(self, hotspot=OWN):
        self.now, self.news, self.has_phones = 0, [], False
        self.wifi = WifiControl(
            hotspot, self.news.append, lambda: self.has_phones, lambda: self.now
        )
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        for _ in range(3):
            self.wifi.work(0)
        return self

    def do(self, change):
        change()
        self.wait(0)
        return self.news[-1].state, self.news[-1].words()


def test_with_no_known_network_in_range_it_opens_its_own(air):
    air.know(b"Home", "home sweet home")
    air.is_on = False
    air.interfaces.set("docker0", "172.17.0.1")
    evening = Evening().wait(limits.AT_START - 1)
    assert not air.active

    evening.wait(1)

    assert (air.ssid, evening.wifi.serving) == (b"Shambler", ("Shambler", "braaains12"))
    assert air.kept() == [b"Home"]


def test_a_box_that_knows_no_network_does_not_wait_long(air):
    assert Evening().wait(limits.KNOWING_NONE).wifi.serving


def test_a_cable_or_the_setting_keeps_the_hotspot_shut_but_the_menu_opens_it(air):
    assert not Evening(HotspotSettings(False, password="braaains12")).wait(999).wifi.serving
    air.interfaces.set("eth0", "192.0.2.9")
    evening = Evening().wait(999)
    assert not air.active

    assert evening.do(evening.wifi.open_hotspot)[0] == "done"
    assert air.is_hotspot


def test_a_router_that_hiccups_is_waited_for_and_one_that_returns_is_joined_again(air):
    air.know(b"Home", "home sweet home", is_joined=True)
    evening, home = Evening(), air.routers.pop(b"Home")
    air.drop()
    assert not evening.wait(limits.AFTER_A_LOSS - 1).wifi.serving
    assert evening.wait(1).wifi.serving
    assert evening.wait(limits.UNUSED).wifi.serving

    air.routers[b"Home"], evening.has_phones = home, True
    assert evening.wait(10 * limits.UNUSED).wifi.serving
    evening.has_phones = False
    evening.wait(limits.UNUSED)

    assert (air.ssid, evening.wifi.serving) == (b"Home", None)


@pytest.mark.parametrize(
    ("ssid", "name"), [(AWKWARD.encode(), AWKWARD), (b"Caf\xe9", "Caf\\xe9"), (b"x" * 32, "x" * 32)]
)
def test_names_and_passwords_arrive_as_they_are(air, caplog, ssid, name):
    password = " -p 'ä' $(id) \\ \" "
    air.routers[ssid] = Router(password)
    evening = Evening().wait(99)
    assert [each["name"] for each in evening.wifi.networks()["seen"]] == [name]

    assert evening.do(evening.wifi.joining(name, password + "x"))[0] == "failed"
    assert evening.do(evening.wifi.joining(name, password))[0] == "done"

    assert (air.ssid, air.kept(), evening.wifi.serving) == (ssid, [ssid], None)
    assert "$(id)" not in caplog.text + str(evening.wifi.networks())


@pytest.mark.parametrize(
    ("routers", "reason"),
    [
        ({b"Bo": Router("another one")}, "refused the password"),
        ({b"Bo": Router("open sesame", gives_addresses=False)}, "no address"),
        ({}, "cannot find Bo"),
    ],
)
def test_after_a_failure_the_hotspot_is_back_with_the_reason(air, routers, reason):
    air.routers |= routers
    evening = Evening().wait(99)

    state, words = evening.do(evening.wifi.joining("Bo", "open sesame"))

    assert (state, reason in words) == ("failed", True)
    assert (air.is_hotspot, air.kept()) == (True, [])


def test_a_wrong_password_costs_neither_the_network_in_use_nor_its_own_password(air):
    air.know(b"Home", "home sweet home", is_joined=True)
    evening = Evening()

    assert evening.do(evening.wifi.joining("Home", "not the one"))[0] == "failed"
    assert air.ssid == b"Home"
    air.routers[b"Home"] = Router("a new one")
    assert evening.do(evening.wifi.joining("Home", "a new one"))[0] == "done"
    assert evening.do(evening.wifi.joining("Home", ""))[0] == "done"
    assert air.kept() == [b"Home"]


def test_forgetting_the_network_in_use_leads_to_another_and_then_to_the_hotspot(air):
    air.know(b"Attic", "up the stairs", is_joined=True)
    air.know(b"Home", "home sweet home", is_joined=True)
    evening = Evening()

    evening.do(evening.wifi.forgetting("Home"))
    assert air.ssid == b"Attic"
    evening.do(evening.wifi.forgetting("Attic"))
    assert (air.is_hotspot, air.kept()) == (True, [])


def test_what_cannot_work_is_refused_before_the_box_leaves_its_network(air):
    air.routers |= {b"Bo": Router("open sesame"), b"Campus": Router(keys=EAP)}
    wifi = Evening().wait(99).wifi
    for name, password, cause in [
        ("Bo", "short", "8 to 63"),
        ("Bo", "", "8 to 63"),
        ("Bo", "with a \0 in it", "8 to 63"),
        ("", "open sesame", "1 to 32"),
        ("é" * 17, "open sesame", "1 to 32"),
        ("Campus", "open sesame", "that kind"),
    ]:
        with pytest.raises(Refused, match=cause):
            wifi.joining(name, password)
    with pytest.raises(Refused, match="does not know"):
        wifi.forgetting("Shambler")


def test_a_restart_leaves_the_hotspot_open_unless_its_settings_changed(air):
    Evening().wait(99)
    before = air.active
    assert (Evening().wifi.serving, air.active) == (("Shambler", "braaains12"), before)

    evening = Evening(HotspotSettings(True, "Zed", "braaains12"))
    assert air.ssid == b"Zed"
    evening.wifi.reconfigure(HotspotSettings(False, "Zed", "braaains12"))
    assert (evening.wait(999).wifi.serving, air.active) == (None, None)
