"""`make test-webkit`: joining, a turn, the walk and every page, in Safari's engine (WebKitGTK)."""

import base64
import json
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import msgspec

from companion.play.table import Table
from tests.beds.common import CACHE, emptied, install_tools, step
from tests.browser import CODE, PHONE
from tests.every_game import LEVELS
from tests.web.players import People
from tests.web.test_whole_games import worth_walking
from tests.web.test_words import PAGES
from tests.web.walking import WALK, faults, played
from web.app import create_app
from web.server import Server

FOLDER = CACHE / "webkit"
PATIENCE_SECONDS = 60
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    console.error = (error) => errors.push(String(error));"""


def soon(get, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (got := get()):
        assert time.monotonic() < deadline, f"Never saw {what}."
        time.sleep(0.1)
    return got


class WebKit:
    """The few WebDriver commands that the bed needs."""

    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, command, method="POST", **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.request(
                method, self.session + command, json.dumps(body) if method == "POST" else None
            )
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, (command, value)
        return value

    def run(self, script, *arguments):
        return self.send("/execute/sync", script=script, args=arguments)

    def find(self, selector):
        script = "return document.querySelector(arguments[0])"
        [element] = soon(lambda: self.run(script, selector), selector).values()
        return element

    def click(self, selector):
        self.send(f"/element/{self.find(selector)}/click")

    def type(self, selector, text):
        self.send(f"/element/{self.find(selector)}/value", text=text)

    def open(self, url):
        """At a phone's size. The window cannot be as narrow as one, so the page is made so."""
        self.send("/url", url=url)
        toolbars = self.send("/window/rect", "GET")["height"] - self.run("return innerHeight")
        self.send("/window/rect", width=PHONE[0], height=PHONE[1] + toolbars)
        soon(lambda: self.run("return innerHeight") == PHONE[1], "a phone's height")
        self.run("document.body.style.width = arguments[0]", f"{PHONE[0]}px")
        self.run(NOTE_ERRORS)

    def keep(self, picture):
        (FOLDER / f"{picture}.png").write_bytes(base64.b64decode(self.send("/screenshot", "GET")))

    def check(self, picture):
        """No script has failed. What it shows is kept, to be looked at."""
        self.keep(picture)
        errors = self.run("return errors")
        assert not errors, errors


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        settings = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(FOLDER)}
        command = ("/usr/bin/WebKitWebDriver", "--host=127.0.0.1", f"--port={port}")
        with subprocess.Popen(command, env=settings, stderr=subprocess.DEVNULL) as driver:
            try:
                soon(is_listening, "the driver")
                browser = WebKit(port)
                try:
                    yield browser
                finally:
                    browser.keep("last")
                    browser.send("", "DELETE")
            finally:
                driver.terminate()
                display.terminate()


def join_and_play_a_turn(browser, table, address):
    people = People(table, "zombie-risk", tracking="full")
    people.play_until(lambda view: view.phase == "reinforce")
    browser.open(address)
    player = table.view.turn
    browser.type("dialog.join[open] input", CODE)
    browser.click("dialog.join .primary")
    while (view := table.view).turn == player:
        browser.find(f'.screen[data-revision="{view.revision}"] .dock[aria-disabled="false"]')
        if browser.run("return !!document.querySelector('.pad')"):
            dice = view.prompt.dice
            for side, hand in enumerate(dice, 1):
                for _ in range(hand.max):
                    browser.click(f".pad:nth-of-type({side}) .keys button:nth-child({7 - side})")
        else:
            browser.click(".dock .primary")
        soon(lambda: table.view.serial > view.serial, "the answer")
    assert {entry.given.source for entry in table.view.recent} == {"phone"}
    browser.find(f'.screen[data-revision="{table.undo(table.view.revision).revision}"]')
    browser.check("turn")


def main():
    install_tools("webkit2gtk-driver", "xvfb")
    with (
        Table(emptied(FOLDER) / "data") as table,
        Server(create_app(table, CODE), "127.0.0.1", 0) as server,
        webkit() as browser,
    ):
        address = f"http://127.0.0.1:{server.port}/"
        browser.send("/timeouts", script=300_000)
        with step("Joining, a turn, and a live update"):
            join_and_play_a_turn(browser, table, address)
        with step("Every page"):
            for name, selector in PAGES.items():
                browser.run("location.hash = arguments[0]", name)
                browser.find(selector)
                browser.check(name)
        for game_id, level in LEVELS:
            name = "-".join([game_id, *level.values()])
            with step(f"The walk of {name}"):
                views, _ = played(People(table, game_id, **level))
                browser.open(address)
                browser.find(".drawing > *")
                shown = msgspec.to_builtins(worth_walking(views))
                screens = browser.run(f"return (\n{WALK})(arguments[0])", shown)
                browser.check(name)
                assert not faults(screens), faults(screens)


if __name__ == "__main__":
    main()
