"""What the test beds share: their cache, Debian roots, wheels, and the way they report."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache" / "beds"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def run(*command, **options):
    """What it printed. A failure ends the bed, with the command's last words."""
    command = [str(word) for word in command]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run(command, encoding="utf-8", errors="replace", **options)
    if done.returncode:
        said = f"{done.stdout or ''}{done.stderr or ''}"[-4000:]
        sys.exit(f"{' '.join(command)[:500]} ended with status {done.returncode}:\n{said}")
    return done.stdout


@contextmanager
def step(words):
    print(f"{words} ... ", end="", flush=True)
    started = time.monotonic()
    yield
    print(f"ok ({time.monotonic() - started:.0f} s)", flush=True)


def note(words):
    print(f"[{words}] ", end="", flush=True)


def install_tools(*packages):
    """The beds build Debian roots and install their own tools, so they need root on Debian."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        sys.exit("The test beds need root on Debian. See docs/test-beds.md.")
    if subprocess.run(["dpkg", "--status", *packages], capture_output=True).returncode:
        with step("Installing the bed's tools"):
            run("apt-get", "update")
            quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            run("apt-get", "install", "--yes", "--no-install-recommends", *packages, env=quiet)


def cached(name, recipe, build):
    """A folder that `build` fills once for each `recipe`. One left half built is built again."""
    folder = CACHE / name
    stamp = CACHE / f"{name}.built"
    wanted = hashlib.sha256(repr(recipe).encode()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == wanted):
        stamp.unlink(missing_ok=True)
        with step(f"Building {name}"):
            build(emptied(folder))
        stamp.write_text(wanted)
    return folder


def emptied(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def debian_root(name, release, packages, *options):
    """From the mirror that this machine's apt uses."""
    sources = ("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")

    def build(folder):
        run("apt-get", "update")
        run(
            # Its mounts end with it, so that emptying a half-built root cannot reach /dev.
            *("unshare", "--mount", "mmdebstrap", f"--include={','.join(packages)}", *options),
            *('--aptopt=Acquire::Languages "none"', "--dpkgopt=force-unsafe-io"),
            *(
                release,
                folder,
                f"deb [signed-by={KEYRING}] {run(*sources).split()[0]} {release} main",
            ),
        )

    return cached(name, (release, packages, options), build)


def pip(*arguments):
    return run(sys.executable, "-m", "pip", "--quiet", *arguments)


def download(folder, python, platforms, *requirements):
    """Wheels for another system, so that a guest installs them with no network."""
    platforms = [f"--platform={platform}" for platform in platforms]
    foreign = ("--only-binary=:all:", f"--python-version={python}", *platforms)
    pip("download", "--dest", folder, *foreign, *requirements)


def dependencies(folder=ROOT, **system):
    """What the project in `folder` needs, on a system with these markers in place of this one's."""
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    needs = map(Requirement, project["dependencies"])
    wanted = (need for need in needs if not need.marker or need.marker.evaluate(system))
    return sorted(f"{need.name}{need.specifier}" for need in wanted)


def wheels(name, python, platforms, *requirements):
    """A folder of them, downloaded once."""
    recipe = (python, platforms, requirements)
    return cached(name, recipe, lambda folder: download(folder, python, platforms, *requirements))


def built_wheel(folder):
    """Shambler as it is in this checkout."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", emptied(folder), cwd=ROOT)
    return next(folder.glob("*.whl"))
