"""`make test-arm`: the wheel on Debian for arm64 under qemu-user, beside this machine's answers."""

import json
import random
import shutil
import sys

import cv2

from tests.beds.common import (
    CACHE,
    built_wheel,
    debian_root,
    dependencies,
    emptied,
    install_tools,
    note,
    run,
    step,
    wheels,
)
from tests.photos import PHOTOS, labels
from vision.drawn import DrawnDie, Stage

RELEASES = {"bookworm": ("3.11", "1.24.2"), "trixie": ("3.13", "2.2.4")}
"""The Python and the numpy that each one's apt has."""
PLATFORMS = [f"manylinux{glibc}_aarch64" for glibc in ("2014", "_2_26", "_2_28", "_2_34")]
PACKAGES = ("python3", "python3-venv", "python3-numpy", "libstdc++6")
REAL_PHOTOS = 16
SIMULATION = ("simulate", "zombie-risk", "--games", "1", "--seed", "1", "--json")


def in_arm(root, *arguments, python="/venv/bin/python"):
    """On a Pi 3's processor, with no network. The root is only unpacked, so BLAS is named here."""
    libraries = ":".join(f"/usr/lib/aarch64-linux-gnu/{name}" for name in ("blas", "lapack"))
    environment = ("env", "-i", "HOME=/tmp", "LANG=C.UTF-8", shutil.which("chroot"))
    emulator = ("/qemu", "-cpu", "cortex-a53", "-E", f"LD_LIBRARY_PATH={libraries}")
    return run("unshare", "--net", *environment, root, *emulator, python, *arguments)


def install(release, wheel):
    """As install.sh does: beside the system's packages, and holding its numpy."""
    python, numpy = RELEASES[release]
    root = debian_root(f"arm-{release}", release, PACKAGES, "--variant=extract", "--arch=arm64")
    # Debian's own pip wants a file of certificates that a root which is only unpacked lacks.
    needs = (*dependencies(), f"numpy=={numpy}", "pip")
    index = wheels(f"arm-{release}-wheels", python, PLATFORMS, *needs)
    if not (root / "lib").exists():  # Trixie leaves this link to a package that is not unpacked
        (root / "lib").symlink_to("usr/lib")
    shutil.copy(shutil.which("qemu-aarch64-static"), root / "qemu")
    shutil.copytree(index, emptied(root / "wheels"), dirs_exist_ok=True)
    shutil.copy(wheel, root / "wheels")
    emptied(root / "tmp")
    with step(f"The wheel installs on {release}"):
        venv = ("-m", "venv", "--clear", "--without-pip", "--system-site-packages", "/venv")
        in_arm(root, *venv, python=f"/usr/bin/python{python}")
        pip = next(root.glob("wheels/pip-*.whl")).relative_to(root)
        offline = ("--no-index", "--find-links=/wheels", "--no-compile")
        in_arm(root, f"/{pip}/pip", "install", *offline, f"/wheels/{wheel.name}", f"numpy=={numpy}")
        loaded = in_arm(root, "-c", "import numpy, firmware.commands.run; print(numpy.__file__)")
        assert loaded.startswith("/usr/lib/python3/dist-packages/"), loaded
    return root


def gather_photos(folder):
    """Drawn ones, and real ones spread over the labelled set where that is beside the checkout."""
    for seed in range(3):
        stage = Stage(chance := random.Random(seed))
        stage.dice = [
            DrawnDie(colour, chance.randint(1, 6), 150 + 160 * place, 220, 25 * place)
            for place, colour in enumerate(("red", "white", "white"))
        ]
        cv2.imwrite(str(folder / f"drawn-{seed}.png"), stage.draw())
    if not PHOTOS.is_dir():
        print(f"There are no real photos in {PHOTOS}, so only drawn ones are read.")
        return folder
    real = labels()
    for number, label in enumerate(real[:: len(real) // REAL_PHOTOS][:REAL_PHOTOS]):
        shutil.copy(photo := PHOTOS / label["file"], folder / f"real-{number}{photo.suffix}")
    return folder


def readings(printed):
    """Each photo's dice. Their places may differ in the last decimal, so those are left out."""
    return [
        sorted((die["colour"], die["face"] or 0, die["sure"]) for die in json.loads(line)["dice"])
        for line in printed.splitlines()
    ]


def main(releases):
    if not set(releases) <= set(RELEASES):
        sys.exit(f"The releases are: {' '.join(RELEASES)}")
    install_tools("mmdebstrap", "debian-archive-keyring", "qemu-user-static")
    wheel = built_wheel(CACHE / "arm-wheel")
    photos = gather_photos(emptied(CACHE / "arm-photos"))
    names = sorted(photo.name for photo in photos.iterdir())
    read = ("-m", "firmware.cli", "read", "--json")
    expected = readings(run(sys.executable, *read, *(photos / name for name in names)))
    assert len(expected) == len(names)
    game = json.loads(run(sys.executable, "-m", "firmware.cli", *SIMULATION))
    for release in releases:
        root = install(release, wheel)
        with step(f"On {release}, the reader agrees with this machine's"):
            shutil.copytree(photos, root / "tmp/photos")
            found = readings(in_arm(root, *read, *(f"/tmp/photos/{name}" for name in names)))
            assert found == expected, (found, expected)
            note(f"{len(found)} photos, {sum(map(len, found))} dice")
        with step(f"On {release}, a seed plays the same game"):
            assert json.loads(in_arm(root, "/venv/bin/shambler", *SIMULATION)) == game
    print(f"{3 * len(releases)} passed, 0 failed")


if __name__ == "__main__":
    main(sys.argv[1:] or RELEASES)
