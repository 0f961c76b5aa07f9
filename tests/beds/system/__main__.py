"""`make test-system`: the real installer and units, under systemd in a QEMU guest.

Names of checks as arguments run those alone, on the disk that the last run left.
"""

import shutil
import sys

from tests.beds.common import (
    CACHE,
    ROOT,
    cached,
    dependencies,
    emptied,
    install_tools,
    run,
    step,
    wheels,
)
from tests.beds.system import checks, image
from tests.beds.system.guest import Guest

RELEASE = "d6a4213"
TOOLS = ("mmdebstrap", "debian-archive-keyring", "qemu-system-x86", "qemu-utils", "e2fsprogs")
WORK = CACHE / "system"


def pack_given():
    """A tar file of the release, this checkout, and the wheels that either needs."""
    given = emptied(WORK / "given")
    run("git", "archive", "--prefix=release/", "-o", WORK / "release.tar", RELEASE, cwd=ROOT)
    run("tar", "-xf", WORK / "release.tar", "-C", given)
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file() and not name.startswith(("tests/", "docs/")):
            (given / "current" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, given / "current" / name)

    # The installer holds numpy at Debian's version.
    needs = sorted({*dependencies(), *dependencies(given / "release"), "hatchling", "numpy==2.2.4"})
    index = wheels("wheels", "3.13", image.PLATFORMS, *needs)
    run("tar", "-cf", WORK / "given.tar", "-C", given, ".", "-C", index.parent, index.name)
    return WORK / "given.tar"


def layer(path, over, kind):
    path.unlink(missing_ok=True)
    run("qemu-img", "create", "-f", "qcow2", "-F", kind, "-b", over, path)
    return path


def run_checks(disk, given, chosen):
    guest = Guest(disk, given)
    try:
        with step("The guest boots"):
            guest.boot()
        for check in chosen:
            with step(check.__doc__):
                check(guest)
        guest.shut_down()
    finally:
        guest.cut_power()


def released_disk(given):
    """A disk with the last release installed and played on, which is made once."""
    base = image.disk() / "base.img"

    def install_release(folder):
        print()
        run_checks(layer(folder / "disk.qcow2", base, "raw"), given, [checks.release])

    return cached("released", (RELEASE, base.stat().st_mtime), install_release) / "disk.qcow2"


def main(names):
    by_name = {check.__name__: check for check in checks.CHECKS}
    if not set(names) <= set(by_name):
        sys.exit(f"The checks are: {' '.join(by_name)}")
    install_tools(*TOOLS)
    given = pack_given()
    disk = WORK / "disk.qcow2"
    if not (names and disk.exists()):
        layer(disk, released_disk(given), "qcow2")
    chosen = [by_name[name] for name in names] or checks.CHECKS
    run_checks(disk, given, chosen)
    print(f"{len(chosen)} passed, 0 failed")


if __name__ == "__main__":
    main(sys.argv[1:])
