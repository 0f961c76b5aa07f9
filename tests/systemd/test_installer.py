"""The installer against a scratch root. Every command that could change a system is a stand-in."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware import installing
from firmware.settings import load_settings

SYSTEMD = Path(__file__).resolve().parents[2] / "systemd"
RASPI_CONFIG = SYSTEMD.parent / "tests/beds/system/overlay/usr/bin/raspi-config"
HARMLESS = "basename cat chmod cp dirname du grep install ln mkdir mv readlink rm sed touch"
STAND_INS = {
    "apt-get": "",
    "chgrp": "",
    "df": 'echo Avail; echo "${FREE_KB:-9000000}"',
    "dpkg": 'echo "${ARCH:-arm64}"',
    "getent": '[ -e "$SHAMBLER_ROOT/user" ]',
    "groupadd": "",
    "id": 'echo "${WHO:-0}"',
    "nmcli": "",
    "raspi-config": f'. "{RASPI_CONFIG}"',
    "sync": "",
    "systemctl": """[ "$1" = restart ] || exit 0
        mkdir -p "$SHAMBLER_ROOT/var/lib/shambler"
        [ -z "$MIGRATES" ] || echo "$MIGRATES" >"$SHAMBLER_ROOT/var/lib/shambler/games.db"
        exit "${RESTART_STATUS:-0}"
    """,
    "useradd": 'touch "$SHAMBLER_ROOT/user"',
    "python3": 'mkdir -p "$4/bin" && cp "$PATH/python" "$4/bin" && touch "$4/bin/shambler"',
    "python": f"""case "$*" in
        *"import numpy"*) echo "${{NUMPY:-1.24.2}}" ;;
        *"pip install"*) exit "${{PIP_STATUS:-0}}" ;;
        *"import cv2"*) exit "${{IMPORT_STATUS:-0}}" ;;
        *) [ -z "$READS_SETTINGS" ] || {{ shift; exec "{sys.executable}" "$@"; }} ;;
    esac""",
}
AS_RELEASED = f"""{installing.OPT_IN}
[hotspot]
enabled = false
name = "Shambler"
password = ""
"""


class ScratchPi:
    def __init__(self, folder):
        self.root = folder / "root"
        self.log = folder / "commands.log"
        self.tools = folder / "tools"
        self.tools.mkdir()
        for name in HARMLESS.split():
            (self.tools / name).symlink_to(shutil.which(name))
        for name, body in STAND_INS.items():
            (self.tools / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{self.log}"\n{body}\n')
            (self.tools / name).chmod(0o755)
        self.write("etc/os-release", "ID=debian\nVERSION_CODENAME=bookworm\n")
        self.boot = self.write("boot/firmware/config.txt", "#dtparam=i2c_arm=on\n[cm4]\notg_mode=1")
        self.settings = self.root / "etc/shambler/settings.toml"
        self.current = self.root / "opt/shambler/current"

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def install(self, *options, **environment):
        self.log.write_text("")
        environment |= {
            "PATH": str(self.tools),
            "PYTHONPATH": str(SYSTEMD.parent),
            "SHAMBLER_ROOT": str(self.root),
        }
        command = [SYSTEMD / "install.sh", *options]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def files(self):
        return {str(path.relative_to(self.root)) for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


@pytest.mark.parametrize(("release", "numpy"), [("bookworm", "1.24.2"), ("trixie", "2.2.4")])
def test_one_command_sets_up_a_fresh_pi(pi, release, numpy):
    pi.write("etc/os-release", f"VERSION_CODENAME={release}\n")

    result = pi.install(NUMPY=numpy)

    assert (result.returncode, result.stderr) == (0, "")
    assert "sudo reboot" in result.stdout
    commands = pi.log.read_text()
    assert "--no-install-recommends python3-picamera2 python3-lgpio python3-venv" in commands
    assert "venv --system-site-packages" in commands
    assert f"--constraint {pi.current.resolve()}/constraints.txt" in commands
    assert (pi.current / "constraints.txt").read_text() == f"numpy=={numpy}\n"
    assert "raspi-config nonint do_i2c 0" in commands
    assert "systemctl restart shambler-poweroff.path shambler.service\nsync \n" in commands
    assert "chgrp shambler" in commands
    assert pi.settings.stat().st_mode & 0o777 == 0o640
    assert "etc/polkit-1/rules.d/50-shambler.rules" in pi.files()
    assert pi.boot.read_text() == (
        "dtparam=i2c_arm=on\n[cm4]\notg_mode=1\n[all]\ndtparam=i2c_arm_baudrate=400000\n"
    )
    assert "powersave=2" in (pi.root / "etc/NetworkManager/conf.d/shambler.conf").read_text()
    assert (pi.root / "usr/local/bin/shambler").exists()
    assert {f"etc/systemd/system/{unit.name}" for unit in SYSTEMD.glob("shambler*")} <= pi.files()
    assert load_settings(pi.settings).web.port == 80


def test_an_upgrade_keeps_games_and_settings_and_repeats_nothing(pi):
    pi.install()
    games = pi.write("var/lib/shambler/games.db", "a long game")
    pi.settings.write_text("[panel]\ncontroller = 'sh1106'\n")
    boot, old = pi.boot.read_text(), pi.current.resolve()

    result = pi.install()

    assert result.returncode == 0
    assert "reboot" not in result.stdout
    assert "useradd" not in pi.log.read_text()
    assert (games.read_text(), pi.boot.read_text()) == ("a long game", boot)
    assert load_settings(pi.settings).panel.controller == "sh1106"
    assert (pi.current / "bin/shambler").exists()
    assert not old.exists()
    assert not list(pi.root.glob("var/lib/*before*"))


def test_a_speed_on_the_line_that_raspi_config_rewrites_is_kept_with_no_reboot(pi):
    pi.boot.write_text("[all]\ndtparam=i2c_arm=on,i2c_baudrate=400000\n")

    assert "reboot" not in pi.install().stdout
    assert pi.boot.read_text().count("baudrate=400000") == 1


@pytest.mark.parametrize("failure", ["PIP_STATUS", "IMPORT_STATUS"])
def test_a_failed_upgrade_leaves_the_old_copy_running(pi, failure):
    pi.install()
    old = pi.current.resolve()

    result = pi.install(**{failure: "1"})

    assert result.returncode == 1
    assert "nothing has changed" in result.stderr
    assert pi.current.resolve() == old
    assert (old / "bin/shambler").exists()
    assert "systemctl" not in pi.log.read_text()


def test_an_upgrade_that_does_not_start_is_taken_back_with_the_games_that_it_rewrote(pi):
    pi.install()
    games = pi.write("var/lib/shambler/games.db", "format 1")
    unit = pi.write("etc/systemd/system/shambler.service", "the older unit")
    old, before = pi.current.resolve(), pi.files()

    result = pi.install(RESTART_STATUS="1", MIGRATES="format 2")

    assert result.returncode == 1
    assert "journalctl" in result.stderr
    assert (pi.current.resolve(), pi.files()) == (old, before)
    assert (games.read_text(), unit.read_text()) == ("format 1", "the older unit")
    assert pi.log.read_text().endswith("systemctl start --no-block shambler.service\n")


def test_with_no_room_to_rewrite_the_games_the_old_copy_stays_in_use(pi):
    pi.install()
    old = pi.current.resolve()

    result = pi.install(FREE_KB="0")

    assert "Free some space" in result.stderr
    assert pi.current.resolve() == old
    assert pi.log.read_text().endswith("systemctl start --no-block shambler.service\n")


def test_bad_settings_stop_the_install_and_name_the_key(pi):
    pi.write("etc/shambler/settings.toml", "[buttons]\nok = 2\n")

    result = pi.install(READS_SETTINGS="1")

    assert result.returncode == 1
    assert "buttons: ok cannot be 2" in result.stderr
    assert "systemctl" not in pi.log.read_text()


def test_an_upgrade_turns_the_hotspot_on_hides_its_password_and_says_how_to_join(pi):
    pi.install()
    pi.settings.write_text(AS_RELEASED)
    pi.settings.chmod(0o644)
    old_unit = pi.write("etc/systemd/system/shambler-hotspot.service", "")
    pi.write("var/lib/shambler/table-code.json", '{"format": 1, "code": "KXTR"}')

    assert pi.install(READS_SETTINGS="1", RESTART_STATUS="1").returncode == 1
    assert (pi.settings.read_text(), old_unit.exists()) == (AS_RELEASED, True)
    said = pi.install(READS_SETTINGS="1", COUNTRY="").stdout

    assert load_settings(pi.settings).hotspot.enabled
    assert (pi.settings.stat().st_mode & 0o777, old_unit.exists()) == (0o640, False)
    for words in "Table code: KXTR", "the Wi-Fi Shambler", "needs its country":
        assert words in said


@pytest.mark.parametrize(
    ("text", "asked", "is_on"),
    [
        (AS_RELEASED.replace('""', '"chosen by Ann"'), "false", False),
        ("[hotspot]\nenabled = false", "false", False),
        ("[Hotspot]\nEnabled = false # mine", "true", True),
        ("hotspot.enabled = false", "true", True),
        ("", "true", True),
    ],
)
def test_a_hotspot_that_the_owner_turned_off_stays_off_until_asked_for(
    tmp_path, text, asked, is_on
):
    (file := tmp_path / "settings.toml").write_text(text)

    CliRunner().invoke(installing.main, ["update", str(file), asked], catch_exceptions=False)

    assert load_settings(file).hotspot.enabled == is_on


def test_uninstalling_leaves_only_games_and_settings_and_can_be_repeated(pi):
    before = pi.files()
    pi.install()
    pi.write("var/lib/shambler/games.db", "a long game")

    assert pi.install("--uninstall").returncode == 0
    assert "systemctl disable --now shambler.service" in pi.log.read_text()
    kept = {"var/lib/shambler/games.db", "etc/shambler/settings.toml", "user"}
    assert pi.files() == before | kept
    assert pi.install("--uninstall").returncode == 0


@pytest.mark.parametrize(
    ("release", "options", "environment", "cure"),
    [
        ("bullseye", [], {}, "Bookworm or Trixie"),
        ("trixie", [], {"ARCH": "armhf"}, "64-bit"),
        ("trixie", [], {"WHO": "1000"}, "sudo"),
        ("trixie", ["--hotpsot"], {}, "no option --hotpsot"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_changes(
    pi, release, options, environment, cure
):
    pi.write("etc/os-release", f"VERSION_CODENAME={release}\n")
    before = pi.files()

    result = pi.install(*options, **environment)

    assert result.returncode == 1
    assert cure in result.stderr
    assert pi.files() == before
    assert "apt-get" not in pi.log.read_text()
