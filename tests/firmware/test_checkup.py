"""The check-up page, on the whole service."""

import gzip
import io
import json
import logging
import zipfile

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from firmware.settings import HotspotSettings, PanelSettings
from tests.browser import browser, phones, serious_violations  # noqa: F401
from tests.firmware.box_pins import QUIET, served
from tests.firmware.fakes.pi import eventually
from tests.service import Phone

PASSWORD = "two brains"
SETTINGS = replace(
    QUIET, panel=PanelSettings(address=0x3D), hotspot=HotspotSettings(password=PASSWORD)
)


@pytest.fixture
def box(pi, table):
    """Its OLED is at another address than the settings say."""
    with served(table, SETTINGS) as box:
        eventually(lambda: "panel" in table.view.faults)
        yield box


def test_a_phone_sees_what_to_mend_and_mends_it(box, pi, phones):  # noqa: F811
    page = phones.open(box.server.port, "/diagnostics", (360, 640), box.address.code)

    expect(page.get_by_role("status")).to_have_text("1 to mend")
    expect(page.locator(".findings li").first).to_contain_text("does not answer at 0x3D")
    expect(page.get_by_role("button", name="0x3D")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_violations(page) == []

    page.get_by_role("button", name="0x3C").click()
    expect(page.get_by_role("alert")).to_have_text("Press OK on the box.")
    eventually(lambda: pi.gpio.tap(QUIET.buttons.ok) or "panel" not in box.table.view.faults)
    expect(page.get_by_role("alert")).to_have_text("Done.")
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("button", name="0x3C")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("button", name="Start the guided check").click()
    expect(page.locator(".guided")).to_contain_text("Press Previous")
    page.get_by_role("button", name="It does nothing").click()
    expect(page.locator(".guided")).to_contain_text("Press Next")


def test_the_bug_report_has_the_game_and_the_log_and_no_secret(box, table):
    phone = Phone(box.server.port, box.address.code)
    phone.start("zombie-risk")
    logging.getLogger("web").error("Failed: /?code=%s, %s", phone.code.lower(), PASSWORD)

    with zipfile.ZipFile(io.BytesIO(phone.download("/api/diagnostics/bug-report"))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}

    assert sorted(files) == ["game.shambler.gz", "log.txt", "report.json"]
    assert phone.request("POST", "/api/games/import", files["game.shambler.gz"])[0] < 300
    assert json.loads(files["report.json"])["system"]["model"].startswith("Raspberry Pi 5")
    assert b"Failed: /?code=[left out], [left out]" in files["log.txt"]
    everything = b"".join([*files.values(), gzip.decompress(files["game.shambler.gz"])])
    key = table.shelf.folder.with_name("join.key").read_bytes()
    for secret in (phone.code, PASSWORD, phone.cookie.partition("=")[2], key.hex()):
        assert secret.encode() not in everything
