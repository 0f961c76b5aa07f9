"""Runs the host's commands. It needs no network, so it works while the guest has none."""

import json
import subprocess
from pathlib import Path

with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:

    def say(status, text):
        unsent = json.dumps([status, text]).encode() + b"\n"
        while unsent:
            unsent = unsent[port.write(unsent) :]

    say(0, "ready")
    for line in open(port.fileno(), "rb", closefd=False):  # noqa: SIM115
        done = subprocess.run(
            ["bash", "-ec", json.loads(line)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        say(done.returncode, done.stdout.decode(errors="replace"))
