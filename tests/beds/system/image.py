"""The guest's disk: Debian trixie, with stand-ins for what it lacks of Raspberry Pi OS."""

import hashlib
import shutil
import zipfile
from pathlib import Path

from tests.beds.common import cached, debian_root, download, emptied, run

HERE = Path(__file__).parent
PLATFORMS = [f"manylinux{glibc}_x86_64" for glibc in ("2014", "_2_28", "_2_34")]
SYSTEM = (
    *("linux-image-amd64", "systemd-sysv", "udev", "dbus", "kmod", "procps", "iproute2"),
    *("e2fsprogs", "network-manager", "wpasupplicant", "dnsmasq-base", "nftables", "iw"),
    *("wireless-regdb", "python3-venv", "python3-numpy", "python3-libcamera", "libcamera-ipa"),
    *("python3-pil", "python3-av", "python3-piexif", "python3-prctl", "python3-jsonschema"),
    *("polkitd", "busybox"),
)
SMALL_INITRD = (
    "--essential-hook=mkdir -p $1/etc/initramfs-tools/conf.d"
    " && echo MODULES=list >$1/etc/initramfs-tools/conf.d/small"
    " && printf 'virtio_pci\\nvirtio_blk\\nvirtio_console\\next4\\n'"
    " >$1/etc/initramfs-tools/modules"
)
SHELL = ("make", "bash", "dash", "coreutils", "sed", "grep", "mawk", "findutils", "diffutils")
NOT_NEEDED = ("apt-daily.timer", "apt-daily-upgrade.timer", "getty.target", "e2scrub_reap.service")
PI_4 = 0xC03114

ABSENT = "from unittest.mock import MagicMock\n__getattr__ = lambda name: MagicMock()\n"
"""A module that picamera2 imports for previews or raw files, and that Debian does not have."""


def debian():
    return debian_root("trixie", "trixie", SYSTEM, "--variant=apt", SMALL_INITRD)


def disk():
    """The folder of base.img."""
    sources = [Path(__file__), *HERE.glob("overlay/**/*"), *HERE.glob("module/*")]
    return cached("disk", [path.read_bytes() for path in sorted(sources) if path.is_file()], _build)


def _build(folder):
    root = folder / "root"
    run("cp", "--archive", debian(), root)
    run("cp", "-r", "--preserve=mode", "--remove-destination", f"{HERE}/overlay/.", root)
    bed = root / "usr/local/lib/bed"
    _build_modules(bed)
    (bed / "device-tree/system").mkdir(parents=True)
    (bed / "device-tree/model").write_bytes(b"Raspberry Pi 4 Model B Rev 1.4\0")
    (bed / "device-tree/system/linux,revision").write_bytes(PI_4.to_bytes(4))
    _build_packages(emptied(root / "srv/pi"), folder / "scratch")
    for group in ("gpio", "i2c"):
        run("chroot", root, "groupadd", "--system", "--force", group)
    run("chroot", root, "systemctl", "enable", "bed-parts", "bed-agent")
    run("chroot", root, "systemctl", "mask", *NOT_NEEDED)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "base.img", "4G")
    shutil.rmtree(root)


def _build_modules(into):
    """Debian's kernel is built without gpio-sim, so that comes from Debian's source of it."""
    version = next((debian() / "lib/modules").iterdir()).name
    source = "linux-source-" + ".".join(version.split(".")[:2])
    packages = (f"linux-headers-{version}", source, *SHELL, "libc-bin", "base-files")
    tools = debian_root("kernel-tools", "trixie", packages, "--variant=extract")
    work = tools / "module"
    shutil.copytree(HERE / "module", work, dirs_exist_ok=True)
    if not (work / "irq_sim.c").exists():
        wanted = ("drivers/gpio/gpio-sim.c", "drivers/gpio/gpiolib.h", "kernel/irq/irq_sim.c")
        archive = ("tar", "-xf", tools / f"usr/src/{source}.tar.xz", "--occurrence=1")
        run(*archive, "-C", work, "--transform=s|.*/||", *(f"{source}/{name}" for name in wanted))
        # irq_to_desc is not exported to modules.
        exported = "s/irq_to_desc(irqnum)/irq_data_to_desc(irq_get_irq_data(irqnum))/"
        run("sed", "-i", exported, work / "irq_sim.c")
    (tools / "tmp").mkdir(exist_ok=True)
    run("ln", "-sf", "mawk", tools / "usr/bin/awk")
    run("chroot", tools, "make", "-C", f"/usr/src/linux-headers-{version}", "M=/module", "modules")
    for module in work.glob("*.ko"):
        shutil.copy(module, into)


def _build_packages(repository, scratch):
    """The two packages that only Raspberry Pi's apt has, made from the same libraries on PyPI."""
    # The last lgpio with a compiled wheel is for 3.12. Under a plain name, 3.13 loads it too.
    site = _unpacked(scratch / "python3-lgpio", "3.12", "lgpio==0.2.2.0")
    next(site.glob("_lgpio.*.so")).rename(site / "_lgpio.so")
    site = _unpacked(
        scratch / "python3-picamera2", "3.13", "picamera2==0.3.38", "videodev2", "simplejpeg"
    )
    (site / "pidng").mkdir()
    for name in ("kms", "pidng/camdefs", "pidng/core"):
        (site / f"{name}.py").write_text(ABSENT)

    entries = []
    for package in sorted(scratch.iterdir()):
        control = (
            f"Package: {package.name}\nVersion: 1\nArchitecture: amd64\n"
            "Maintainer: Shambler\nDescription: A stand-in\n"
        )
        (emptied(package / "DEBIAN") / "control").write_text(control)
        deb = repository / f"{package.name}.deb"
        run("dpkg-deb", "-Znone", "--build", package, deb)
        digest = hashlib.sha256(deb.read_bytes()).hexdigest()
        size = deb.stat().st_size
        entries.append(f"{control}Filename: ./{deb.name}\nSize: {size}\nSHA256: {digest}\n")
    (repository / "Packages").write_text("\n".join(entries))


def _unpacked(package, python, *requirements):
    site = emptied(package / "usr/lib/python3/dist-packages")
    download(site, python, PLATFORMS, "--no-deps", *requirements)
    for wheel in site.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site, [name for name in archive.namelist() if "-info/" not in name])
        wheel.unlink()
    return site
