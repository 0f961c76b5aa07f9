"""The checks on simulated radios: the box's, a phone's and a router's, all in the guest."""

import hashlib
import json
import re
import shlex

from firmware.network import HOTSPOT_ADDRESS
from firmware.parts import Press
from tests.beds.common import ROOT, note
from tests.beds.system.hands import DATA, pressing, table_code
from tests.service import standing

PHONE, ROUTER = "ip netns exec phone", "ip netns exec router"
FRIENDS, FRIENDS_PASSWORD = '-Bo\'s "café": $HOME;\\ ', " pa$$ 'wörd' \\n "
FRIENDS_NETWORK = "192.168.77."
ON_A_LEASE = '#!/bin/sh\n[ "$1" != bound ] || ip address add "$ip/$mask" dev "$interface"\n'
SERVING = f"ip -4 -o address show wlan0 | grep -q {HOTSPOT_ADDRESS}"
AS_THE_SERVICE = "setpriv --reuid shambler --regid shambler --clear-groups"
AS_ANOTHER_USER = "setpriv --reuid nobody --regid nogroup --clear-groups"


class Browser:
    """One that has joined the table, from inside the guest."""

    def __init__(self, guest, host, inside=PHONE):
        self._guest, self.host, self._inside, self._cookie = guest, host, inside, ""
        joined = self._fetch("/api/join", {"code": table_code(guest)}, "-S")
        self._cookie = re.search(r"Set-Cookie: (\S+);", joined)[1]

    def _fetch(self, path, body, *options):
        sent = () if body is None else ("--post-data", json.dumps(body))
        wget = ("busybox", "wget", "-q", "-O-", "--header", f"Cookie: {self._cookie}")
        command = shlex.join([*wget, *options, *sent, f"http://{self.host}{path}"])
        return self._guest.sh(f"{self._inside} {command}")

    def get(self, path):
        return json.loads(self._fetch(path, None))

    def post(self, path, **body):
        return json.loads(self._fetch(path, body))


def _supplicant(guest, inside, radio, name, password, more=""):
    key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()
    network = f"network={{\nssid={name.encode().hex()}\npsk={key}\nproto=RSN\n{more}}}"
    guest.sh(
        f"echo '{network}' >/run/{radio}.conf\n"
        f"{inside} wpa_supplicant -B -P/run/{radio}.pid -i{radio} -c/run/{radio}.conf &>/dev/null"
    )


def boot_at_the_friends(guest):
    guest.shut_down()
    guest.boot(radios=True)
    _supplicant(guest, ROUTER, "wlan2", FRIENDS, FRIENDS_PASSWORD, "mode=2\nfrequency=2437\n")
    leases = f"--dhcp-range={FRIENDS_NETWORK}50,{FRIENDS_NETWORK}99 --leasefile-ro --no-ping"
    guest.sh(
        f"{ROUTER} ip address add {FRIENDS_NETWORK}1/24 dev wlan2\n"
        f"{ROUTER} dnsmasq --conf-file=/dev/null --port=0 --pid-file= {leases} &>/dev/null"
    )


def put_the_phone_on(guest, name, password):
    """Returns the address that DHCP gives it."""
    guest.sh(
        "if [ -e /run/wlan1.pid ]; then kill $(</run/wlan1.pid); fi\n"
        "while [ -e /run/wlan1.pid ]; do sleep 0.2; done\n"
        f"{PHONE} ip address flush dev wlan1\n"
        f"printf %s {shlex.quote(ON_A_LEASE)} >/root/lease; chmod +x /root/lease"
    )
    _supplicant(guest, PHONE, "wlan1", name, password)
    guest.sh(f"{PHONE} busybox udhcpc -f -q -n -t 30 -T 2 -i wlan1 -s /root/lease")
    return _address(guest.sh(f"{PHONE} ip -4 -o address show wlan1"))


def _address(listing):
    return re.search(r"inet ([\d.]+)", listing)[1]


def own_password(guest):
    kept = json.loads(guest.sh(f"cat {DATA}/changed-settings.json"))
    return kept["changes"]["hotspot.password"]["value"]


def on_the_hotspot(guest):
    guest.until(SERVING, seconds=240)
    address = put_the_phone_on(guest, "Shambler", own_password(guest))
    assert address.startswith("10.42.0."), address
    return Browser(guest, HOTSPOT_ADDRESS)


def assert_secret(guest, password):
    """In no log, and in nothing that another user can read or ask for."""
    everything = (
        f"journalctl -b; cat {DATA}/log*.txt; shambler doctor\n"
        f"{AS_ANOTHER_USER} grep -rsh '' /etc/shambler /{{etc,run}}/NetworkManager {DATA}\n"
        "for each in $(nmcli -g UUID connection); do\n"
        f"{AS_ANOTHER_USER} nmcli --show-secrets connection show $each; done"
    )
    _, found = guest.attempt(f"set +e; {everything}")
    assert "802-11-wireless-security.psk" in found, found[-2000:]
    assert password.strip()[:6] not in found


def _allowed(guest, user):
    listing = guest.sh(f"{user} nmcli -t general permissions")
    return set(re.findall(r"^(\S+):yes$", listing, re.MULTILINE))


def _uptime(guest):
    return float(guest.sh("cat /proc/uptime").split()[0])


def hotspot(guest):
    """With no network but a downed docker0, a phone joins its own Wi-Fi and gets an address"""
    boot_at_the_friends(guest)

    phone = on_the_hotspot(guest)

    before = phone.get("/api/table")
    beacon = guest.sh(f"{PHONE} iw dev wlan1 scan dump | grep -A14 'SSID: Shambler'")
    assert "CCMP" in beacon, beacon
    assert "MFP" not in beacon, beacon
    _, findings = guest.attempt("shambler doctor")
    assert re.search(r"ok +hotspot", findings), findings
    assert f"http://{HOTSPOT_ADDRESS}" in findings, findings
    assert f"Table code: {table_code(guest)}" in findings, findings
    assert_secret(guest, own_password(guest))
    rights = set(re.findall(r'"(org\.\S+)"', (ROOT / "systemd/50-shambler.rules").read_text()))
    assert _allowed(guest, AS_THE_SERVICE) - _allowed(guest, AS_ANOTHER_USER) == rights
    assert FRIENDS in [each["name"] for each in phone.get("/api/wifi")["wifi"]["seen"]]

    guest.sh("systemctl restart shambler")
    assert standing(phone.get("/api/table")) == standing(before)


def friends_wifi(guest):
    """A phone puts it on a friend's Wi-Fi, after a wrong password, and has it forget that again"""
    if guest.attempt("ip netns pids router | grep .")[0]:
        boot_at_the_friends(guest)
    phone, ok = on_the_hotspot(guest), pressing([Press.OK], after=2)
    before = standing(phone.get("/api/table"))

    phone.post("/api/wifi/join", name=FRIENDS, password="not the password")
    guest.sh(f"sleep 5; {SERVING}")
    assert phone.get("/api/change")["change"]["state"] == "waiting"
    pressed = _uptime(guest)
    guest.sh(ok)
    guest.until(f"! {SERVING}")
    guest.until(SERVING)
    note(f"back in {(away := _uptime(guest) - pressed):.0f} s")
    assert away < 60
    phone = on_the_hotspot(guest)
    assert "refused the password" in (told := phone.get("/api/change")["change"]["text"]), told
    assert phone.get("/api/wifi")["wifi"]["known"] == []

    phone.post("/api/wifi/join", name=FRIENDS, password=FRIENDS_PASSWORD)
    guest.sh(ok)
    at_the_friends = f"ip -4 -o address show wlan0 | grep {FRIENDS_NETWORK}"
    phone.host = _address(guest.until(at_the_friends))
    put_the_phone_on(guest, FRIENDS, FRIENDS_PASSWORD)
    assert phone.get("/api/change")["change"]["state"] == "done"
    assert_secret(guest, FRIENDS_PASSWORD)

    boot_at_the_friends(guest)
    phone.host = _address(guest.until(at_the_friends))
    put_the_phone_on(guest, FRIENDS, FRIENDS_PASSWORD)
    table_code(guest)
    phone.post("/api/wifi/forget", name=FRIENDS)
    guest.sh(ok)
    phone = on_the_hotspot(guest)
    assert phone.get("/api/wifi")["wifi"]["known"] == []
    assert standing(phone.get("/api/table")) == before
