"""Checks of the computer itself: power, card, network and service. They change nothing."""

import errno
import http.client
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.kit.language import say
from companion.saves import database
from companion.saves.records import FORMAT
from firmware.doctor.findings import Finding, Verdict, judged
from firmware.network import HOTSPOT_ADDRESS, lan_address
from firmware.settings import HotspotSettings, WebSettings
from firmware.wifi import network_manager

UNIT = Path("/etc/systemd/system/shambler.service")
MONITORS = Path("/sys/class/hwmon")
WIFI_COUNTRY = Path("/sys/module/cfg80211/parameters/ieee80211_regdom")
LEAST_FREE_MB = 100


def check_power() -> Iterator[Finding]:
    for name in MONITORS.glob("*/name"):
        if name.read_text().strip() == "rpi_volt":
            is_low = name.with_name("in0_lcrit_alarm").read_text().strip() == "1"
            fault = say("The voltage is low, which corrupts cards. Use the official power supply.")
            yield judged("power", fault if is_low else None, say("The voltage is good."))


def check_storage(folder: Path) -> Iterator[Finding]:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"braains")
            os.fsync(probe.fileno())
    except OSError as error:
        words = say(
            "Cannot write {folder}: {error}. Free some space, and make it writable. "
            "A card that turns read-only is worn out.",
            folder=folder,
            error=error.strerror,
        )
        yield Finding("storage", Verdict.MEND, words)
    else:
        free = shutil.disk_usage(nearest).free // 1_000_000
        fault = say(
            "Only {size} MB is free for {folder}. Delete something.", size=free, folder=folder
        )
        yield judged(
            "storage", fault if free < LEAST_FREE_MB else None, say("{size} MB is free.", size=free)
        )
    yield _check_games(folder / database.NAME)


def _check_games(path: Path) -> Finding:
    try:
        if not path.exists():
            return Finding(
                "games", Verdict.OK, say("None saved yet in {folder}.", folder=path.parent)
            )
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as games:
            if games.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                return Finding(
                    "games", Verdict.MEND, say("{file} needs a newer Shambler. Upgrade.", file=path)
                )
            if games.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                (count,) = games.execute("SELECT count(*) FROM games").fetchone()
                return Finding(
                    "games",
                    Verdict.OK,
                    say("{count} saved in {folder}.", count=count, folder=path.parent),
                )
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, OSError) or not database.is_damage(error):
            return Finding(
                "games",
                Verdict.MEND,
                say("Cannot read {file} ({error}). Use sudo.", file=path, error=error),
            )
    words = say(
        "{file} is damaged. Shambler mends it from its backup when it meets the damage, "
        "or within some hours.",
        file=path,
    )
    return Finding("games", Verdict.MEND, words)


def check_network(url: str | None) -> Finding:
    if url:
        return Finding("network", Verdict.OK, say("Phones open {address}", address=url))
    words = say("There is no network. The buttons work without one, and can open the box's own.")
    return Finding("network", Verdict.NOTE, words)


def check_hotspot(hotspot: HotspotSettings) -> Iterator[Finding]:
    if not hotspot.enabled:
        return
    if lan_address() == HOTSPOT_ADDRESS:
        yield Finding(
            "hotspot", Verdict.OK, say("It is serving the Wi-Fi {name}.", name=hotspot.name)
        )
        return
    try:
        yield judged("hotspot", _hotspot_fault(), say("It opens when there is no other network."))
    except network_manager.NoRadio:
        yield Finding(
            "hotspot", Verdict.NOTE, say("This box has no radio, so phones need its cable.")
        )
    except network_manager.Unavailable as error:
        yield Finding(
            "hotspot", Verdict.MEND, say("{error}. Run the installer again.", error=error)
        )


def _hotspot_fault() -> str | None:
    with network_manager.radio() as radio:
        if not radio.can_serve():
            return say("NetworkManager has no radio that can serve Wi-Fi. See: nmcli device")
    if WIFI_COUNTRY.exists() and WIFI_COUNTRY.read_text().strip() == "00":
        return say("It needs the Wi-Fi country. Set that in: sudo raspi-config, and reboot.")
    return None


def check_port(web: WebSettings) -> Finding:
    family = socket.AF_INET6 if ":" in web.host else socket.AF_INET
    try:
        socket.create_server((web.host, web.port), family=family).close()
    except PermissionError:
        return Finding("port", Verdict.NOTE, f"Only the service or root may use {web.port}.")
    except OSError as error:
        taken = f"Another program has port {web.port}. Stop it, or change web.port."
        foreign = f"{web.host} is not an address of this machine. Change web.host."
        return judged("port", taken if error.errno == errno.EADDRINUSE else foreign, "")
    return Finding("port", Verdict.OK, f"{web.port} is free.")


def ask_service(web: WebSettings, code: str) -> Iterator[Finding]:
    """A running Shambler holds the parts, so only it can say how they are."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(web.host, web.host)
    try:
        with closing(http.client.HTTPConnection(host, web.port, timeout=5)) as connection:
            connection.request("POST", "/api/join", json.dumps({"code": code}))
            with connection.getresponse() as joined:
                joined.read()
            if joined.status != 200:
                cure = "It has a table code of its own, so open its Check-up page for its parts."
                yield Finding("service", Verdict.NOTE, f"Running. {cure}")
                return
            cookie = joined.getheader("Set-Cookie", "").partition(";")[0]
            connection.request("GET", "/api/table", headers={"Cookie": cookie})
            faults: dict[str, str] = json.load(connection.getresponse())["faults"]
    except (OSError, http.client.HTTPException, ValueError, LookupError):
        cure = "Name its port with --port, or run: sudo systemctl restart shambler"
        yield judged("service", f"It is running, and does not answer on {web.port}. {cure}", "")
        return
    yield Finding("service", Verdict.OK, "Running." if faults else "Running; no part has a fault.")
    for part, fault in faults.items():
        yield Finding(part, Verdict.MEND, fault)


def check_stopped_service() -> Iterator[Finding]:
    if not UNIT.exists():
        return
    if _output("systemctl", "is-active", "shambler") == "inactive":
        yield Finding("service", Verdict.NOTE, "Stopped. Run: sudo systemctl start shambler")
    else:
        yield judged("service", "It fails to start. See why with: journalctl -u shambler", "")


def _output(*command: str) -> str:
    """Empty if there is no such program, or it hangs."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.strip()
