"""The real `shambler run` in a process of its own, on loopback, and the one client for it.

with running(tmp_path, "--camera", folder) as box:
    box.post("/api/games", game="zombie-risk", players=["Ann", "Bo"])
    box.get("/api/table")
"""

import http.client
import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import msgspec

import companion.registry  # noqa: F401 - a prompt may hold a game's own sentences
from companion.kit.answers import random_answer
from companion.kit.prompts import Prompt

CODE = "BRAINS"
ROOT = Path(__file__).resolve().parents[1]
GONE = (OSError, http.client.HTTPException)
"""What a phone raises when its service has died."""


def run_command(folder, *options, code=CODE):
    """Later options win. The machine's own settings file is left out."""
    return [
        *(sys.executable, "-m", "firmware.cli", "run"),
        *("--settings", os.devnull, "--host", "127.0.0.1", "--port", "0", "--camera", "none"),
        *("--data-dir", str(folder), *(("--code", code) if code else ())),
        *map(str, options),
    ]


class Phone:
    """A client that has joined the table at this port."""

    def __init__(self, port, code=CODE, patience=30):
        self.port, self.code, self._patience = port, code, patience
        self.cookie = ""
        self._streams = ExitStack()
        self.post("/api/join", code=code)

    def _connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=self._patience))

    def request(self, method, path, body=None):
        """The status and the bytes. A body that is not bytes is sent as JSON."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body)
        with self._connect() as connection:
            headers = {"Content-Type": "application/json", "Cookie": self.cookie}
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return response.status, response.read()

    def call(self, method, path, body=None):
        """The status and the JSON."""
        status, reply = self.request(method, path, body)
        return status, json.loads(reply)

    def download(self, path):
        status, reply = self.request("GET", path)
        assert status == 200, (path, reply)
        return reply

    def get(self, path):
        return json.loads(self.download(path))

    def post(self, path, **body):
        status, reply = self.call("POST", path, body)
        assert status < 300, (path, body, reply)
        return reply

    def table(self):
        return self.get("/api/table")

    def start(self, game, seed=1, **options):
        return self.post("/api/games", game=game, players=["Ann", "Bo"], seed=seed, options=options)

    def answer(self, view, value):
        return self.post("/api/answer", revision=view["revision"], value=value)

    def play(self, view, rng):
        """One step of a random kind, which takes one revision."""
        if view["prompt"] is None:
            tracking = {key: view["options"][key] for key in view["options"] if key == "tracking"}
            return self.start(view["game"], rng.getrandbits(32), **tracking)
        if view["undo"] and rng.random() < 0.05:
            return self.post("/api/undo", revision=view["revision"])
        return self.answer(view, random_answer(prompt_of(view), rng))

    def watch(self, decode=json.loads):
        """An iterator over the tables that the event stream shows."""
        connection = self._streams.enter_context(self._connect())
        connection.request("GET", "/api/events", headers={"Cookie": self.cookie})
        lines = self._streams.enter_context(connection.getresponse())
        whole = (line for line in lines if line.startswith(b"data:") and line.endswith(b"\n"))
        return (decode(line[5:]) for line in whole)

    def close(self):
        self._streams.close()


def prompt_of(view):
    return msgspec.convert(view["prompt"], Prompt)


def standing(view):
    """What a restart must not change."""
    return {key: view[key] for key in ("revision", "game", "step", "prompt", "board", "result")}


class Process:
    """Returns before the service has started, as it may be meant to fail or to be killed."""

    def __init__(self, command, env=(), cwd=ROOT, stderr=subprocess.STDOUT, **popen):
        own = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
        self.process = subprocess.Popen(
            command,
            env=own | dict(env),
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            errors="replace",
            **popen,
        )
        self.said = ""
        self.port = None
        self._open = ExitStack()

    def phone(self, patience=30):
        """Waits for the service to start."""
        while "Ctrl+C stops it" not in self.said:
            line = self.process.stdout.readline()
            self.said += line
            assert line, f"It did not start:\n{self.said}"
        port, code = re.search(r"Shambler is at \S+:(\d+)\nTable code: (.+)", self.said).groups()
        self.port = int(port)
        return self._open.enter_context(closing(Phone(self.port, code, patience)))

    def ended(self, how=None):
        """Its exit status, once it has ended by itself or by this signal."""
        if how:
            self.process.send_signal(how)
        status = self.process.wait(timeout=30)
        self.said += self.process.stdout.read()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.ended()
        self.process.stdin.close()
        self.process.stdout.close()
        self._open.close()


@contextmanager
def running(folder, *options, code=CODE, env=None):
    """A phone at a service that has started. It also has the `process`, and what that `printed`."""
    with Process(run_command(folder, *options, code=code), env or {}, stderr=None) as service:
        phone = service.phone()
        phone.process, phone.printed = service.process, service.said
        yield phone
