"""`shambler run` as a real process to ill-treat, and phones that stay connected to it."""

import contextlib
import http.client
import json
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys

import msgspec

from companion.kit.answers import random_answer
from companion.kit.prompts import Prompt
from tests.service import CODE, ROOT, run_command
from vision.drawn import DrawnDie, Stage

GONE = (OSError, http.client.HTTPException)


class Running:
    """Returns before the service has started, as it may be meant to fail or to be killed."""

    def __init__(self, folder, *options, program=None, env=(), cwd=ROOT, **popen):
        self.data = folder / "data"
        command = run_command(self.data, *options)
        if program:
            command[: command.index("run")] = program
        own = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
        self.process = subprocess.Popen(
            command,
            env=own | dict(env),
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **popen,
        )
        self.said = ""
        self.port = None
        self._open = contextlib.ExitStack()

    def phone(self):
        """Waits for the service to start."""
        while self.port is None:
            line = self.process.stdout.readline()
            self.said += line
            assert line, f"It did not start:\n{self.said}"
            if found := re.search(r"Shambler is at \S+:(\d+)", line):
                self.port = int(found[1])
        return self._open.enter_context(contextlib.closing(Phone(self.port)))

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
        self.ended(signal.SIGKILL)
        self.process.stdout.close()
        self._open.close()


class OnFakePi(Running):
    """`pi("tap", 17)` calls that method of the Rig inside the process. `set_up` names the first."""

    def __init__(self, folder, *options, set_up="hurry", **more):
        self._line, theirs = multiprocessing.Pipe()
        rig = (sys.executable, "-m", "tests.appliance.rig", str(theirs.fileno()), folder, set_up)
        with theirs:
            super().__init__(folder, *options, program=rig, pass_fds=[theirs.fileno()], **more)
        self._open.callback(self._line.close)

    def pi(self, *call):
        self._line.send(call)
        return self._line.recv()

    def lay(self, dice):
        """Put these colours and faces under the camera."""
        stage = Stage(random.Random(1), width=1024)
        stage.dice = [
            DrawnDie(colour, face, 200 + 160 * place, 250 + place % 2 * 220, 15 * place)
            for place, (colour, face) in enumerate(dice)
        ]
        self.pi("show", stage.draw()[96:672])


class Phone:
    def __init__(self, port):
        self.port = port
        self._cookie = ""
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self._streams = contextlib.ExitStack()
        self.post("/api/join", code=CODE)

    def request(self, method, path, body=None):
        headers = {"Content-Type": "application/json", "Cookie": self._cookie}
        self._connection.request(method, path, body and json.dumps(body), headers)
        response = self._connection.getresponse()
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]
        return response.status, response.read()

    def get(self, path):
        status, body = self.request("GET", path)
        assert status == 200, (path, body)
        return body

    def post(self, path, **body):
        status, reply = self.request("POST", path, body)
        assert status < 300, (path, body, reply)
        return json.loads(reply)

    def table(self):
        return json.loads(self.get("/api/table"))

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
        return self.answer(view, random_answer(msgspec.convert(view["prompt"], Prompt), rng))

    def watch(self, decode=json.loads):
        """An iterator over the tables that the event stream shows."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        self._streams.callback(connection.close)
        connection.request("GET", "/api/events")
        lines = self._streams.enter_context(connection.getresponse())
        whole = (line for line in lines if line.startswith(b"data:") and line.endswith(b"\n"))
        return (decode(line[5:]) for line in whole)

    def reconnect(self):
        """As a browser does when the server has dropped an idle connection."""
        self._connection.close()

    def close(self):
        self._streams.close()
        self._connection.close()


def standing(view):
    """What a restart must not change."""
    return {key: view[key] for key in ("revision", "game", "step", "prompt", "board", "result")}
