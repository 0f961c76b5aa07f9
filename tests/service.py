"""The real `shambler run` in a process of its own, on loopback.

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
from contextlib import contextmanager
from pathlib import Path

CODE = "BRAINS"
ROOT = Path(__file__).resolve().parents[1]


def run_command(folder, *options, code=CODE):
    """Later options win. The machine's own settings file is left out."""
    return [
        *(sys.executable, "-c", "from firmware.cli import main; main()", "run"),
        *("--settings", os.devnull, "--host", "127.0.0.1", "--port", "0", "--camera", "none"),
        *("--data-dir", str(folder), *(("--code", code) if code else ())),
        *map(str, options),
    ]


class Running:
    """A service, and a client that has joined its table."""

    def __init__(self, process):
        self.process = process
        self.printed = ""
        for line in process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        found = re.search(r"http://127.0.0.1:(\d+)\nTable code: (.+)", self.printed)
        assert found, f"shambler run did not start: {self.printed}"
        self.port, self.code = int(found[1]), found[2]
        self.cookie = ""
        self.post("/api/join", code=self.code)

    def call(self, method, path, body=None):
        """The status and the JSON."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            headers = {"Cookie": self.cookie, "Content-Type": "application/json"}
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def get(self, path):
        status, body = self.call("GET", path)
        assert status == 200, body
        return body

    def post(self, path, **body):
        status, body = self.call("POST", path, body)
        assert status in (200, 201), body
        return body


@contextmanager
def running(folder, *options, code=CODE, env=None):
    with subprocess.Popen(
        run_command(folder, *options, code=code),
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield Running(process)
        finally:
            process.kill()
