"""`make test-windows`: Windows' own CPython and wheels, under Wine."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from pathlib import Path

from companion.registry import GAMES
from tests.appliance.power_cuts import has_kept, play_until_cut
from tests.beds.common import (
    CACHE,
    built_wheel,
    cached,
    dependencies,
    emptied,
    install_tools,
    run,
    step,
    wheels,
)
from tests.service import Process, standing

PYTHON = "3.11"
"""3.12 crashes Wine 8 when it asks which system it is on."""
FOR_WINE_8 = ("cbor2<5.8",)
"""Later builds need a DLL that Wine 8 lacks."""
WINDOWS = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt"}
WINE, SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"
STEPS = 60
PATIENCE = 600

HOME = CACHE / "windows-python" / "env"
PREFIX = CACHE / "windows-prefix"
ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # the first two would be downloaded
    "WINEPATH": f"Z:{HOME}/Library/bin",
    "LANG": "C.UTF-8",
    "PYTHONPATH": "",
}
SHAMBLER = (WINE, HOME / "python.exe", "-m", "firmware.cli")
RUN = (*SHAMBLER, "run", "--port", "0")


def wine(*command):
    return run(*command, env=os.environ | ENVIRONMENT, input="", cwd=PREFIX)


def fetch_python(folder):
    if not shutil.which("micromamba"):
        sys.exit("Windows' Python comes from conda-forge. Install micromamba, and run this again.")
    create = ("micromamba", "create", "--yes", "--root-prefix", folder / "mamba", "--prefix", HOME)
    windows = ("--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON}")
    run(*create, *windows, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"})


def install(index, wheel):
    cached(PREFIX.name, WINE, lambda _: wine(WINE, "winecfg", "-v", "win10"))
    pip = (WINE, HOME / "python.exe", f"{next(index.glob('pip-*.whl'))}/pip", "--isolated")
    # With no record of the last run's copy, pip installs this one though its version is the same.
    for name in ("shambler-*", "companion", "firmware", "vision", "web"):
        for folder in (HOME / "Lib/site-packages").glob(name):
            shutil.rmtree(folder)
    wine(*pip, "install", "--no-index", "--no-compile", "--find-links", index, wheel, *FOR_WINE_8)
    for folder in PREFIX.glob("drive_c/users/*/AppData/Local/shambler"):
        shutil.rmtree(folder)
    # As some editors' installers leave it.
    wine(WINE, "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")


def commands():
    assert "simulate" in wine(*SHAMBLER, "--help")
    findings = wine(*SHAMBLER, "doctor", "--port", "0")
    assert "reads six drawn dice" in findings, findings
    listing = "from firmware.drivers.webcam import list_webcams; print(list_webcams())"
    assert wine(*SHAMBLER[:2], "-c", listing).strip() == "[]"
    for game in GAMES:
        assert json.loads(wine(*SHAMBLER, "simulate", game, "--games", "1", "--json"))["games"] == 1


def service():
    return Process(RUN, ENVIRONMENT, cwd=PREFIX)


def games_in(backup):
    """From a copy, as Wine's locks and Linux's do not see each other."""
    copy = shutil.copy(backup, emptied(CACHE / "windows-backup"))
    with closing(sqlite3.connect(copy)) as games:
        return games.execute("SELECT count(*) FROM games").fetchone()[0]


def game_night():
    rng = random.Random(1)
    with service() as box:
        with step("It starts, and serves its scripts as scripts whatever the registry says"):
            phone = box.phone(PATIENCE)
            assert b"Shambler" in phone.download("/")
            with urllib.request.urlopen(f"http://127.0.0.1:{phone.port}/static/api.js") as script:
                assert script.headers.get_content_type() == "text/javascript"
        with step(f"Every game is played for {STEPS} steps, exported and imported"):
            for game in GAMES:
                view = phone.start(game)
                for _ in range(STEPS):
                    view = phone.play(view, rng)
                export = phone.download(f"/api/games/{view['saved_id']}/export")
                assert phone.request("POST", "/api/games/import", export)[0] < 300
            assert view["faults"] == {}, view["faults"]
        with step("A backup of them all is made in AppData"):
            (folder,) = PREFIX.glob("drive_c/users/*/AppData/Local/shambler")
            backup, saved = folder / "games.backup.sqlite", len(phone.get("/api/games")["games"])
            deadline = time.monotonic() + PATIENCE
            while not (backup.exists() and games_in(backup) == saved):
                assert time.monotonic() < deadline, "no backup was made"
                time.sleep(5)
        with step("A second copy is refused the same games"), service() as second:
            assert second.process.wait(PATIENCE) == second.ended() == 2
            assert "already using" in second.said, second.said
        view = phone.start("zombie-risk", tracking="full")
        shown = play_until_cut(phone, view, rng, box.process.kill, seconds=1)
    assert "Traceback" not in box.said, box.said
    with step("After a kill in mid-game, it resumes where it was"), service() as box:
        phone = box.phone(PATIENCE)
        view = phone.table()
        assert has_kept(view, shown), (standing(shown), standing(view))
        phone.play(view, rng)


def check(index, wheel):
    try:
        with step("The wheel installs"):
            install(index, wheel)
        with step("--help and doctor run, and bots play every game to its end"):
            commands()
        game_night()
    finally:
        subprocess.run([SERVER, "--kill"], env=os.environ | ENVIRONMENT, check=False)
    print("7 passed, 0 failed")


def main():
    """Fetches everything, then runs the checks where loopback is the only network."""
    install_tools("wine", "wine64", "iproute2")
    cached(HOME.parent.name, PYTHON, fetch_python)
    # pip judges the dependencies' own markers by this system, so click's colorama is named here.
    needs = (*dependencies(**WINDOWS), *FOR_WINE_8, "colorama", "pip")
    index = wheels("windows-wheels", PYTHON, ["win_amd64"], *needs)
    inside = [sys.executable, "-m", __spec__.name, index, built_wheel(CACHE / "windows-wheel")]
    offline = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-"]
    sys.exit(subprocess.run([*offline, *inside], check=False).returncode)


if __name__ == "__main__":
    if sys.argv[1:]:
        check(*map(Path, sys.argv[1:]))
    else:
        main()
