"""Installed outside the checkout, Shambler has everything that it needs."""

import json
import os
import random
import re
import subprocess
import sys
import sysconfig

import cv2
import pytest

from companion.registry import GAMES
from tests.appliance.running import Running
from tests.service import ROOT
from vision.drawn import DrawnDie, Stage

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")


def from_a_wheel(folder):
    hatch = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(hatch, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def from_git(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy has no git history")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_an_installed_copy_reads_a_photo_and_serves_a_game(tmp_path, source):
    site = tmp_path / "site"
    install = ["install", *OFFLINE, "--no-compile", "--target", site, source(tmp_path)]
    subprocess.run([*PIP, *install], check=True)
    # Without its site module, Python has the dependencies and cannot see the checkout.
    program = (sys.executable, "-S", site / "bin" / "shambler")
    paths = [site, os.environ.get("PYTHONPATH", site), sysconfig.get_path("purelib")]
    environment = {"PYTHONPATH": os.pathsep.join(map(str, paths))}

    stage = Stage(random.Random(1))
    stage.dice = [DrawnDie("white", 5, 200, 200, 10), DrawnDie("white", 2, 400, 300, 40)]
    cv2.imwrite(str(tmp_path / "throw.jpg"), stage.draw())
    read = [*program, "read", "throw.jpg", "--json"]
    reading = json.loads(subprocess.check_output(read, cwd=tmp_path, env=environment))
    assert sorted(die["face"] for die in reading["dice"]) == [2, 5]

    with Running(tmp_path, program=program, env=environment, cwd=tmp_path) as box:
        phone = box.phone()
        phone.play(phone.start("zombie-risk", tracking="full"), random.Random(1))
        pages = "".join(phone.download(page).decode() for page in ("/", "/box", "/camera"))
        linked = set(re.findall(r'"(/static/[^"?]+)', pages))
        boards = {f"/static/boards/{game.drawing}.js" for game in GAMES.values() if game.drawing}
        assert linked
        assert all(phone.download(path) for path in linked | boards)
    assert "Traceback" not in box.said

    assert shipped(site) >= tracked()


def shipped(site):
    return {path.relative_to(site).as_posix() for path in site.rglob("*")}


def tracked():
    """Every committed font, board, model and page. Empty outside a git checkout."""
    listing = [
        "git",
        "ls-tree",
        "-r",
        "--name-only",
        "HEAD",
        "companion",
        "firmware",
        "vision",
        "web",
    ]
    result = subprocess.run(listing, cwd=ROOT, capture_output=True, text=True)
    return set(result.stdout.splitlines())
