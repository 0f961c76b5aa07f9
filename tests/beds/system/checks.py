"""What the system bed shows, in order. Each check takes a guest that is up, and leaves it up."""

import io
import json
import random
import re
import zipfile
from contextlib import closing

import msgspec

from companion.kit.answers import random_answer
from companion.kit.prompts import LEAVE_TO_SHAMBLER, Roll
from companion.play.view import View
from companion.saves.records import FORMAT
from firmware.box.presses import route_at
from firmware.parts import Press
from tests.appliance.power_cuts import has_kept, play_until_cut
from tests.beds.common import note
from tests.beds.system import wifi
from tests.beds.system.hands import DATA, LINES, SETTINGS, phone_at, pressing, table_code
from tests.service import prompt_of, standing

BUZZER = 22
GAME, SEED = "pvz-skirmish", 2
"""The game with the fewest presses."""
CUTS = 10
MOST_IDLE_PERCENT = 3
IN_USE = f"readlink /opt/shambler/current; cat /etc/systemd/system/shambler* {SETTINGS}"

BREAKS_AFTER_OPENING_THE_GAMES = f"""
def notify_ready():
    import sqlite3
    (found,) = sqlite3.connect("{DATA}/games.sqlite").execute("PRAGMA user_version").fetchone()
    raise SystemExit(f"Broken on purpose, with the games in format {{found}}.")
"""

FREEZE = """
import ctypes, os, sys
SEIZE, INTERRUPT, ANY_THREAD = 0x4206, 0x4207, 0x40000000
thread, ptrace = int(sys.argv[1]), ctypes.CDLL(None).ptrace
assert ptrace(SEIZE, thread, None, None) == ptrace(INTERRUPT, thread, None, None) == 0
while os.WIFSTOPPED(os.waitpid(thread, ANY_THREAD)[1]):
    pass
"""
"""Holds one thread still, as a debugger would, until its process ends."""
THREADS = {
    "the buttons": "grep ^voluntary */status | sort -k2 -n | tail -1",
    "the pages": "grep -l -e ep_poll -e epoll */wchan",
}
"""The one that wakes most often, and the one that waits for sockets."""


def install(guest, source, *options):
    """The status of the real installer, and what it printed."""
    return guest.attempt(
        "rm -rf /srv/given; mkdir /srv/given; tar -xf /dev/vdb -C /srv/given\n"
        f"cp -r /srv/given/current /srv/given/broken\n"
        f"cat >>/srv/given/broken/firmware/system.py <<'END'\n{BREAKS_AFTER_OPENING_THE_GAMES}END\n"
        f"PATH=/usr/local/lib/bed/arm64:$PATH /srv/given/{source}/systemd/install.sh "
        + " ".join(options)
    )


def installed(guest, source, *options):
    status, said = install(guest, source, *options)
    assert status == 0, said + guest.sh("journalctl -u shambler -n 30")
    return said


def configure(guest, *edits):
    for edit in edits:
        guest.sh(f"sed -i -E '{edit}' {SETTINGS}")
    guest.sh("systemctl restart shambler")
    return phone_at(guest)


def main_pid(guest):
    return guest.sh("systemctl show -P MainPID shambler")


def suggested(view):
    """What the main button would do. A random answer might end the game."""
    if view["prompt"]["kind"] == "roll":
        return LEAVE_TO_SHAMBLER.id
    if (default := view["prompt"].get("default")) is not None or view["prompt"]["kind"] == "notice":
        return default
    return random_answer(prompt_of(view), random.Random(view["step"]))


def saved_games(phone):
    """Each game's step, by its id, and the question that it asks when it is resumed."""
    found = {}
    for saved in sorted(phone.get("/api/games")["games"], key=lambda saved: saved["id"]):
        view = phone.post(f"/api/games/{saved['id']}/resume")
        found[str(saved["id"])] = [view["game"], view["step"], view["prompt"]["kind"]]
    return found


def assert_old_games_play_on(guest, phone, steps):
    before = json.loads(guest.sh("cat /root/games.json"))
    found = saved_games(phone)
    for game, _, kind in found.values():
        if game == "zombie-risk":  # It was begun at `light`, which asks one question first.
            next(each for each in before.values() if each[0] == game)[2] = kind
    assert found == before, (before, found)
    for number in before:
        view = phone.post(f"/api/games/{number}/resume")
        for _ in range(steps):
            view = phone.answer(view, suggested(view))
        assert "storage" not in view["faults"], view["faults"]


def release(guest):
    """The last release is installed, and every game is begun on it"""
    installed(guest, "release")
    begin_every_game(guest)


def begin_every_game(guest):
    phone = phone_at(guest)
    for game in phone.get("/api/catalogue")["games"]:
        view = phone.start(game["id"])
        for _ in range(12):
            view = phone.answer(view, suggested(view))
    guest.sh(f"echo '{json.dumps(saved_games(phone))}' >/root/games.json")


def failed_upgrade(guest):
    """An upgrade that rewrites the games and then fails is taken back"""
    old = guest.sh(IN_USE)

    status, said = install(guest, "broken")

    assert status == 1, said
    assert "back in use" in said, said
    guest.sh(
        f"journalctl -u shambler | grep 'Broken on purpose, with the games in format {FORMAT}'"
    )
    assert guest.sh(IN_USE) == old
    assert_old_games_play_on(guest, phone_at(guest), steps=0)


def upgrade(guest):
    """An upgrade keeps the release's games, and asks for no reboot"""
    said = installed(guest, "current")

    assert "reboot" not in said, said
    assert guest.sh("grep -c baudrate /boot/firmware/config.txt") == "1"
    assert f"Table code: {table_code(guest)}" in said, said
    assert guest.sh(f"stat -c '%a %U %G' {SETTINGS}") == "640 root shambler"
    assert guest.attempt("ls /etc/systemd/system/{,*/}shambler-hotspot* 2>/dev/null")[1] == ""
    assert_old_games_play_on(guest, phone_at(guest), steps=3)


def sandbox(guest):
    """It serves port 80 as its own user, with that one privilege"""
    phone, pid = phone_at(guest), main_pid(guest)
    status = dict(
        line.split(":\t") for line in guest.sh(f"cat /proc/{pid}/status").split("\n")[:-1]
    )

    assert guest.sh(f"ps -o user= {pid}") == "shambler"
    assert (int(status["CapEff"], 16), status["NoNewPrivs"], status["Seccomp"]) == (
        1 << 10,
        "1",
        "2",
    )
    assert f"pid={pid}," in guest.sh("ss -Hltnp sport = 80")
    assert guest.attempt(f"nsenter --mount --target {pid} touch /etc/written")[0] != 0
    assert set(phone.table()["faults"]) == {"camera"}, phone.table()["faults"]


def _settled(guest, phone, after):
    for _ in range(60):
        if (view := phone.table())["revision"] > after["revision"] and not view["thinking"]:
            return view
        guest.sh("sleep 0.2")
    raise AssertionError(f"The buttons did not answer: {after['prompt']}")


def buttons(guest):
    """A game is played to its end by real lgpio on gpio-sim, and drawn over I2C"""
    phone = configure(guest, 's/^source = "auto"/source = "none"/')
    view, rng, count, before = phone.start(GAME, SEED), random.Random(SEED), 0, None
    drawn = int(guest.sh("cat /sys/module/board/parameters/frames"))
    while view["prompt"]:
        prompt = prompt_of(view)
        value = LEAVE_TO_SHAMBLER.id if isinstance(prompt, Roll) else random_answer(prompt, rng)
        presses = route_at(now := msgspec.convert(view, View), value, before)
        guest.sh(pressing(presses))
        before = now
        view, count = _settled(guest, phone, view), count + len(presses)
    drawn = int(guest.sh("cat /sys/module/board/parameters/frames")) - drawn

    history = phone.get(f"/api/games/{view['saved_id']}/history")["entries"]
    assert "buttons" in {entry["given"]["source"] for entry in history}
    assert drawn >= count / 2
    assert view["faults"] == {}, view["faults"]
    note(f"{view['step']} steps, {count} presses, {drawn} frames")


def idle(guest):
    """Idle with the real lgpio, it takes under 3% of the guest's processor"""
    configure(guest, 's/^source = "auto"/source = "none"/').start("zombie-risk")
    spent = f"cat /proc/{main_pid(guest)}/task/*/schedstat | awk '{{ns += $1}} END {{print ns}}'"
    before, after = map(float, guest.sh(f"sleep 5; {spent}; sleep 20; {spent}").split())

    percent = 100 * (after - before) / 20e9
    note(f"{percent:.1f}%")
    assert 0 < percent < MOST_IDLE_PERCENT


def buzzer(guest):
    """A passive buzzer's pin is low after each of 20 beeps"""
    beeps = f"""
import glob, time
from pathlib import Path
from firmware.drivers import buzzer, pins
from firmware.settings import BuzzerSettings
level = Path(glob.glob("{LINES}/sim_gpio{BUZZER}/value")[0])
piezo = buzzer.Buzzer(BuzzerSettings("passive", {BUZZER}), pins.Pins(real=True))
for _ in range(20):
    piezo.play()
    time.sleep(0.02)
    during = {{level.read_text().strip() for _ in range(200)}}
    time.sleep(0.3)
    print("1" in during, level.read_text().strip(), piezo.fault)
"""
    user = "setpriv --reuid shambler --regid shambler --groups gpio"
    said = guest.sh(f"{user} /opt/shambler/current/bin/python -I - <<'END'{beeps}END")

    assert said.split("\n") == ["True 0 None"] * 20, said


def webcam(guest):
    """A V4L2 camera with no MJPG is found when it is plugged in, and gives frames"""
    phone = configure(guest, 's/^source = .*/source = "auto"/', "s/^width = [0-9]+/width = 640/")
    guest.sh("modprobe vivid node_types=0x1 num_inputs=1 input_types=0; udevadm settle")
    for _ in range(60):
        status, picture = phone.request("GET", "/api/camera/picture")
        if status == 200 and not phone.table()["faults"]:
            break
        guest.sh("sleep 1")

    assert picture.startswith(b"\xff\xd8"), phone.table()["faults"]
    assert (size := phone.get("/api/camera")["size"])[0] == 640, size
    assert "Nothing to mend" in guest.sh("shambler doctor")
    findings = phone.get("/api/diagnostics")["findings"]
    assert [each for each in findings if each["verdict"] == "MEND"] == [], findings
    configure(guest, 's/^source = .*/source = "none"/')


def kept_log(phone):
    with zipfile.ZipFile(io.BytesIO(phone.download("/api/diagnostics/bug-report"))) as report:
        return report.read("log.txt").decode()


def watchdog(guest):
    """If the thread of the buttons or of the pages hangs, it starts again where it was"""
    for part, finding in THREADS.items():
        before, pid = phone_at(guest).table(), main_pid(guest)
        guest.sh("sleep 3")
        thread = guest.sh(f"cd /proc/{pid}/task; {finding}").partition("/")[0]

        guest.sh(f"timeout 120 python3 -I -S - {thread} <<'END'{FREEZE}END")

        guest.until(f"[[ ! $(systemctl show -P MainPID shambler) =~ ^(0|{pid})$ ]]")
        guest.sh(f"journalctl -b -u shambler | grep 'Killing process {pid} .*SIGABRT'")
        phone = phone_at(guest)
        assert standing(phone.table()) == standing(before)
        *_, last_run, crash, _ = re.split("Started|It had crashed or hung", kept_log(phone))
        assert f"No answer from {part}" in last_run, last_run
        assert "service.py" in crash, crash


def shut_down(guest):
    """Shut down, chosen with the buttons, powers the guest off"""
    before = phone_at(guest).start(GAME, SEED)
    presses = pressing([Press.MENU, *[Press.PREVIOUS, Press.OK] * 2, Press.OK])

    guest.sh(f"({presses}) >/dev/null 2>&1 &")

    guest.await_power_off()
    assert "reboot: Power down" in guest.console.read_text()
    guest.boot()
    assert standing(phone_at(guest).table()) == standing(before)


def power_cuts(guest):
    """Ten power cuts in mid-game lose no step that a phone was shown"""
    rng, steps = random.Random(1), 0
    phone = phone_at(guest)
    view = phone.start("zombie-risk", tracking="full")
    for _ in range(CUTS):
        with closing(phone):
            shown = play_until_cut(phone, view, rng, guest.cut_power, rng.uniform(2, 8))
        steps += shown["revision"] - view["revision"]
        guest.boot()
        phone = phone_at(guest)
        view = phone.table()
        assert has_kept(view, shown), (standing(shown), standing(view), view["faults"])
    assert kept_log(phone).rpartition("Stopped.")[2].count("Started.") > CUTS
    note(f"{steps} steps")


def removal(guest):
    """Removal leaves the games and the settings, and nothing else"""
    installed(guest, "current", "--uninstall")

    assert guest.attempt("pgrep -u shambler")[0] == 1
    left = guest.sh("find /etc /opt /usr/local/bin /var/lib -iname '*shambler*'").split()
    assert sorted(left) == ["/etc/shambler", DATA], left
    guest.sh(f"test -s {DATA}/games.sqlite -a -s {SETTINGS}")


def first_install(guest):
    """On a system that never had it, one command installs it"""
    guest.sh(
        f"rm -r {DATA} /etc/shambler; userdel shambler\n"
        "echo '#dtparam=i2c_arm=on' >/boot/firmware/config.txt"
    )

    said = installed(guest, "current")

    assert "sudo reboot" in said, said
    assert f"Table code: {table_code(guest)}" in said, said
    assert f"Its password: {wifi.own_password(guest)}" in said, said
    # The checks of the Wi-Fi leave the guest with no cable.
    at_the_box = wifi.Browser(guest, "127.0.0.1", inside="")
    assert at_the_box.get("/api/games")["games"] == []
    assert at_the_box.get("/api/diagnostics/guided")["stage"] == "offer"


CHECKS = [
    *(failed_upgrade, upgrade, sandbox, buttons, idle, buzzer, webcam, watchdog, shut_down),
    *(power_cuts, wifi.hotspot, wifi.friends_wifi, removal, first_install),
]
