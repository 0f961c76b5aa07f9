"""`python -m tests.companion.saves.killing FOLDER` opens copies of it, FOLDER-1 and on.

The nth is killed just before the nth thing that it does to a file, until one gets to the end.
"""

import itertools
import os
import shutil
import signal
import sys
from pathlib import Path

from companion.saves import rows
from tests.companion.saves.boxes import read


def die_at(count, folder):
    left = itertools.count(count - 1, -1)

    def step():
        if not next(left):
            os.kill(os.getpid(), signal.SIGKILL)

    def hear(event, arguments):
        is_change = event in ("os.rename", "os.remove", "open") and str(folder) in str(arguments[0])
        if is_change and (event != "os.remove" or Path(arguments[0]).exists()):
            step()

    def count_throws(*arguments, real=rows.count_throws):
        step()  # A game has been written to the new file, and not committed.
        real(*arguments)

    sys.addaudithook(hear)
    rows.count_throws = count_throws


def main(folder):
    for count in itertools.count(1):
        copy = Path(shutil.copytree(folder, f"{folder}-{count}"))
        if not (child := os.fork()):
            die_at(count, copy)
            read(copy)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            return status
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
