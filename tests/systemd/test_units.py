import re
import shutil
import subprocess
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).resolve().parents[2] / "systemd"
UNITS = sorted(path.name for path in SYSTEMD.glob("shambler*"))


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


def verify(folder, edit=lambda text: text):
    """The program must exist for a unit to pass, so a stand-in takes its place."""
    for name in UNITS:
        text = re.sub(r"/opt/shambler/current/bin/\w+", "/bin/true", (SYSTEMD / name).read_text())
        (folder / name).write_text(edit(text))
    command = ["systemd-analyze", "verify", "--recursive-errors=no"]
    return subprocess.run(command + [folder / name for name in UNITS], capture_output=True)


@needs("systemd-analyze")
def test_the_units_verify_and_a_misspelt_key_would_not(tmp_path):
    result = verify(tmp_path)

    assert (result.returncode, result.stderr) == (0, b"")
    assert verify(tmp_path, lambda text: text.replace("WatchdogSec", "WatchDogSec")).returncode


@needs("shellcheck")
def test_the_installer_passes_shellcheck():
    result = subprocess.run(["shellcheck", SYSTEMD / "install.sh"], capture_output=True, text=True)

    assert (result.returncode, result.stdout) == (0, "")


def keys(unit):
    return re.findall(r"^(\w+)=(.*)$", (SYSTEMD / unit).read_text(), re.MULTILINE)


def test_the_hardening_leaves_the_parts_within_reach():
    service = dict(keys("shambler.service"))

    assert not service.keys() & {
        "PrivateDevices", "DeviceAllow", "ProtectClock", "PrivateUsers", "ProcSubset"
    }  # fmt: skip
    assert "AF_NETLINK" in service["RestrictAddressFamilies"]
    assert set(service["SupplementaryGroups"].split()) == {"video", "gpio", "i2c"}


def test_the_file_that_the_service_makes_is_the_one_that_powers_off():
    watched = dict(keys("shambler-poweroff.path"))["PathExists"]
    service = keys("shambler.service")

    assert ("Environment", f"SHAMBLER_POWER_OFF={watched}") in service
    assert Path(watched).parent == Path("/run", dict(service)["RuntimeDirectory"])
