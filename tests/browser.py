"""A real browser on a real server. Import the fixtures that a test file needs:

    from tests.browser import browser, phones, served  # noqa: F401

Pages are opened at a plain-http name that is not localhost, as phones open them. Any error in a
page's scripts, and any breach of its content security policy, fails the test.
"""

import atexit
import functools
import gzip
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from firmware.camera.photos import small_jpeg
from web.app import create_app
from web.server import Server

CODE = "BRAINS"
HOST = "shambler.test"
PHONE, TALL_PHONE, TABLET, TV = (360, 640), (412, 915), (768, 1024), (1920, 1080)
AXE = Path(__file__).parent / "web" / "axe" / "axe.min.js.gz"

# The first few draw the browser's own toolbar, at a cost of a second for each window.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("HttpsUpgrades", "PaintHolding", "Translate", "MediaRouter", "OptimizationHints"),
    *("BackForwardCache", "RenderDocument"),
)

expect.set_options(timeout=15_000)


@functools.cache
def chromium():
    """One for the whole run, however many files import the fixtures."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    launched = playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=[
            "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            "--disable-gpu",
            f"--disable-features={','.join(UNWANTED)}",
        ],
    )
    atexit.register(launched.close)
    return launched


class Phones:
    """Each page that it opens is a phone of its own, with its own cookies and storage."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def open(self, port, path="/", size=PHONE, code=CODE, **options):
        """With `code=None` it has not joined."""
        context = self.browser.new_context(
            base_url=f"http://{HOST}:{port}",
            viewport={"width": size[0], "height": size[1]},
            **{"reduced_motion": "reduce", **options},
        )
        self.contexts.append(context)
        if code:
            joined = context.request.post(f"http://127.0.0.1:{port}/api/join", data={"code": code})
            assert joined.ok, joined.text()
            context.add_cookies([{**cookie, "domain": HOST} for cookie in context.cookies()])
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._note)
        page.goto(path)
        return page

    def _note(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def serious_violations(page):
    """What axe finds serious or critical on the page as it stands."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(gzip.decompress(AXE.read_bytes()).decode())
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
    return [
        (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


@pytest.fixture
def browser():
    return chromium()


@pytest.fixture
def phones(browser):
    phones = Phones(browser)
    yield phones
    phones.close()
    assert phones.errors == []


@pytest.fixture
def served(table):
    """The `table` fixture behind a server. Open a page with `phones.open(served.port)`."""
    with Server(create_app(table, CODE, small_jpeg=small_jpeg), "127.0.0.1", 0) as server:
        yield server
