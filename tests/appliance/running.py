"""`shambler run` as a real process to ill-treat, on this machine or on a fake Pi."""

import multiprocessing
import random
import sys

from tests.service import GONE, Phone, Process, run_command, standing
from vision.drawn import DrawnDie, Stage

__all__ = ["GONE", "OnFakePi", "Phone", "Running", "standing"]


class Running(Process):
    """Its games are in `folder`/data. `program` takes the place of the `shambler` command."""

    def __init__(self, folder, *options, program=None, **more):
        self.data = folder / "data"
        command = run_command(self.data, *options)
        if program:
            command[: command.index("run")] = program
        super().__init__(command, **more)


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
