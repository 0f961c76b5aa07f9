"""`make test-wheels`: on every system and Python, the README's command needs no compiler.

Installers take the newest version that fits, even one that has no wheel. So each system is resolved
as they would, and again with wheels only, and the two must agree.
"""

import itertools
import subprocess
import sys

from tests.beds.common import ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {
    "Linux on x86-64": "x86_64-manylinux_2_35",
    "Linux on arm64": "aarch64-manylinux_2_35",
    "Windows": "x86_64-pc-windows-msvc",
    "an Intel Mac": "x86_64-apple-darwin",
    "an Apple silicon Mac": "aarch64-apple-darwin",
}


def resolved(project, python, platform, *options):
    """The pinned requirements, and what uv said against them."""
    compile_ = (sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate")
    system = ("--python", sys.executable, "--python-version", python, "--python-platform", platform)
    done = subprocess.run([*compile_, *system, *options, project], capture_output=True, text=True)
    return set(done.stdout.split()), done.stderr.strip() if done.returncode else ""


def problem(project, python, platform):
    as_installed, refusal = resolved(project, python, platform)
    from_wheels, no_wheels = resolved(project, python, platform, "--only-binary=:all:")
    if refusal or no_wheels:
        return no_wheels or refusal
    if as_installed != from_wheels:
        newest, older = sorted(as_installed - from_wheels), sorted(from_wheels - as_installed)
        return f"no wheel for {', '.join(newest)}. There is for {', '.join(older)}"
    return None


def main(project=ROOT / "pyproject.toml"):
    failed = 0
    for python, (name, platform) in itertools.product(PYTHONS, SYSTEMS.items()):
        found = problem(project, python, platform)
        failed += bool(found)
        print(f"Python {python} on {name}: {found or 'ok'}", flush=True)
    print(f"{len(PYTHONS) * len(SYSTEMS) - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(*sys.argv[1:])
