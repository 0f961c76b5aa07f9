"""NetworkManager, over D-Bus. Names and passwords go as values, so no command line holds one.

systemd/shambler.rules gives the service the right to ask for these things.
"""

import contextlib
import enum
import time
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

NM = "org.freedesktop.NetworkManager"
ROOT = "/org/freedesktop/NetworkManager"
DEVICE, WIRELESS, PROFILE = f"{NM}.Device", f"{NM}.Device.Wireless", f"{NM}.Settings.Connection"
PROPERTIES = "org.freedesktop.DBus.Properties"
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
HOTSPOT = "shambler-hotspot"

CALL_SECONDS = 10
JOIN_SECONDS = 40
"""With the few that the hotspot takes, phones have the box again within a minute."""
SCAN_SECONDS = 10

# From NetworkManager's nm-dbus-interface.h.
WIFI_DEVICE = 2
CAN_SERVE = 0x40
DISCONNECTED, PREPARE, IP_CONFIG, ACTIVATED, FAILED = 30, 40, 70, 100, 120
PRIVACY, PSK, SAE = 0x1, 0x100, 0x400
TO_DISK = 0x1

Security: TypeAlias = Literal["open", "wpa-psk", "sae", "other"]
"""The others are WEP, and those that want a user's name."""
Profile: TypeAlias = dict[str, dict[str, tuple[str, object]]]


class Failure(enum.Enum):
    PASSWORD = enum.auto()
    NOT_FOUND = enum.auto()
    NO_ADDRESS = enum.auto()
    OTHER = enum.auto()


REASONS = {
    **dict.fromkeys((7, 8), Failure.PASSWORD),  # It wants other secrets; it was thrown off.
    **dict.fromkeys((5, 6, 15, 16, 17), Failure.NO_ADDRESS),
    53: Failure.NOT_FOUND,
}


class Unavailable(Exception):
    """There is no NetworkManager, or it refused. The message is for the log."""


class NoRadio(Unavailable):
    pass


class Seen(NamedTuple):
    ssid: bytes
    strength: int
    security: Security


class Known(NamedTuple):
    ssid: bytes
    path: str


class InUse(NamedTuple):
    ssid: bytes
    path: str
    is_hotspot: bool


@contextlib.contextmanager
def radio() -> Iterator["Radio"]:
    """For one thread. Whatever goes wrong with the bus raises Unavailable."""
    try:
        with open_dbus_connection("SYSTEM", auth_timeout=CALL_SECONDS) as bus:
            yield Radio(bus)
    except (OSError, DBusErrorResponse) as error:
        raise Unavailable(f"NetworkManager: {error or type(error).__name__}") from error


class Radio:
    def __init__(self, bus: Any) -> None:
        self._bus = bus
        (devices,) = self._call(ROOT, NM, "GetDevices")
        radios = [path for path in devices if self._get(path, DEVICE, "DeviceType") == WIFI_DEVICE]
        if not radios:
            raise NoRadio("NetworkManager has no radio.")
        self._device = max(radios, key=self._can_serve)

    def can_serve(self) -> bool:
        return self._can_serve(self._device)

    def in_use(self) -> InUse | None:
        if self._get(self._device, DEVICE, "State") != ACTIVATED:
            return None
        active = self._get(self._device, DEVICE, "ActiveConnection")
        path = self._get(active, f"{NM}.Connection.Active", "Connection")
        profile = self._profile(path)
        return InUse(profile[WIFI]["ssid"][1], path, profile["connection"]["id"][1] == HOTSPOT)

    def password_of(self, path: str) -> str:
        (secrets,) = self._call(path, PROFILE, "GetSecrets", "s", SECURITY)
        return str(secrets.get(SECURITY, {}).get("psk", ("s", ""))[1])

    def known(self) -> list[Known]:
        return [
            Known(profile[WIFI]["ssid"][1], path)
            for path, profile in self._profiles()
            if WIFI in profile and profile[WIFI].get("mode", ("s", ""))[1] != "ap"
        ]

    def seen(self) -> list[Seen]:
        """What the last scan found. A radio that serves the hotspot cannot scan."""
        found = []
        for path in self._get(self._device, WIRELESS, "AccessPoints"):
            with contextlib.suppress(DBusErrorResponse):  # It has gone meanwhile.
                (point,) = self._call(path, PROPERTIES, "GetAll", "s", f"{NM}.AccessPoint")
                if point["Ssid"][1]:
                    found.append(Seen(point["Ssid"][1], point["Strength"][1], _security(point)))
        return found

    def scan(self) -> None:
        self._turn_on()
        before = self._get(self._device, WIRELESS, "LastScan")
        with contextlib.suppress(DBusErrorResponse):  # One is under way, or has just ended.
            self._call(self._device, WIRELESS, "RequestScan", "a{sv}", {})
        for _ in _for_up_to(SCAN_SECONDS):
            if self._get(self._device, WIRELESS, "LastScan") != before:
                return

    def join(self, ssid: bytes, password: str, seen: Security | None) -> Failure | None:
        """It is kept only once it has worked, and only then replaces what was known of it."""
        older = [known.path for known in self.known() if known.ssid == ssid]
        profile = _profile(ssid.decode(errors="replace").replace("\0", " "), ssid)
        profile[WIFI]["hidden"] = ("b", seen is None)
        profile["ipv4"] = {"method": ("s", "auto"), "may-fail": ("b", False)}
        if password:
            kind = "sae" if seen == "sae" else "wpa-psk"
            profile[SECURITY] = {"key-mgmt": ("s", kind), "psk": ("s", password)}
        path, failure = self._try(profile)
        if failure is None:
            self._call(path, PROFILE, "Update2", "a{sa{sv}}ua{sv}", {}, TO_DISK, {})
            for other in older:
                self.forget(other)
        return failure

    def rejoin(self, path: str) -> Failure | None:
        self._turn_on()
        with self._states() as states:
            self._call(ROOT, NM, "ActivateConnection", "ooo", path, self._device, "/")
            return self._outcome(states)

    def serve(self, name: str, password: str) -> Failure | None:
        """Its profile, and so its password, lasts only as long as it is in use."""
        self.stop_serving()
        profile = _profile(HOTSPOT, name.encode())
        profile["connection"]["autoconnect"] = ("b", False)
        profile[WIFI] |= {"mode": ("s", "ap"), "band": ("s", "bg")}
        profile[SECURITY] = {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            # Off. Some Pis' radios reject protected management frames (raspberrypi/linux#7247).
            "pmf": ("i", 1),
        }
        profile |= {"ipv4": {"method": ("s", "shared")}, "ipv6": {"method": ("s", "disabled")}}
        return self._try(profile)[1]

    def stop_serving(self) -> None:
        for path, profile in self._profiles():
            if profile["connection"]["id"][1] == HOTSPOT:
                self.forget(path)

    def forget(self, path: str) -> None:
        self._call(path, PROFILE, "Delete")

    def _try(self, profile: Profile) -> tuple[str, Failure | None]:
        self._turn_on()
        asked = (profile, self._device, "/", {"persist": ("s", "volatile")})
        with self._states() as states:
            path, *_ = self._call(ROOT, NM, "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *asked)
            failure = self._outcome(states)
        if failure:
            with contextlib.suppress(DBusErrorResponse):  # It goes by itself once it has failed.
                self.forget(path)
        return path, failure

    @contextlib.contextmanager
    def _states(self) -> Iterator[Any]:
        """The reason for a failure is in a signal. The radio's property loses it at once."""
        rule = MatchRule(type="signal", interface=DEVICE, member="StateChanged", path=self._device)
        self._bus.send_and_get_reply(message_bus.AddMatch(rule), timeout=CALL_SECONDS)
        with self._bus.filter(rule, bufsize=100) as states:
            yield states

    def _outcome(self, states: Any) -> Failure | None:
        deadline, furthest = time.monotonic() + JOIN_SECONDS, 0
        with contextlib.suppress(TimeoutError):
            while True:
                left = max(0, deadline - time.monotonic())
                state, _, reason = self._bus.recv_until_filtered(states, timeout=left).body
                if furthest and state == ACTIVATED:
                    return None
                if furthest and (state == FAILED or state <= DISCONNECTED):
                    return REASONS.get(reason, Failure.OTHER)
                if furthest or state == PREPARE:  # Until then, it is leaving the last network.
                    furthest = max(furthest, state)
        return Failure.NO_ADDRESS if furthest >= IP_CONFIG else Failure.OTHER

    def _turn_on(self) -> None:
        """Raspberry Pi OS leaves the radio off if it was flashed with no Wi-Fi."""
        if not self._get(ROOT, NM, "WirelessEnabled"):
            self._call(ROOT, PROPERTIES, "Set", "ssv", NM, "WirelessEnabled", ("b", True))
        for _ in _for_up_to(CALL_SECONDS):
            if self._get(self._device, DEVICE, "State") >= DISCONNECTED:
                return

    def _can_serve(self, device: str) -> bool:
        return bool(self._get(device, WIRELESS, "WirelessCapabilities") & CAN_SERVE)

    def _profiles(self) -> Iterator[tuple[str, Any]]:
        for path in self._call(f"{ROOT}/Settings", f"{NM}.Settings", "ListConnections")[0]:
            try:
                profile = self._profile(path)
            except DBusErrorResponse:  # It has gone meanwhile, or is another user's.
                continue
            yield path, profile

    def _profile(self, path: str) -> Any:
        return self._call(path, PROFILE, "GetSettings")[0]

    def _get(self, path: str, interface: str, name: str) -> Any:
        return self._call(path, PROPERTIES, "Get", "ss", interface, name)[0][1]

    def _call(self, path: str, interface: str, method: str, types: str = "", *body: object) -> Any:
        call = new_method_call(DBusAddress(path, NM, interface), method, types or None, body)
        return unwrap_msg(self._bus.send_and_get_reply(call, timeout=CALL_SECONDS))


def _profile(label: str, ssid: bytes) -> Profile:
    return {"connection": {"id": ("s", label), "type": ("s", WIFI)}, WIFI: {"ssid": ("ay", ssid)}}


def _security(point: dict[str, Any]) -> Security:
    keys = point["WpaFlags"][1] | point["RsnFlags"][1]
    if keys & (PSK | SAE):
        return "wpa-psk" if keys & PSK else "sae"
    return "other" if point["Flags"][1] & PRIVACY else "open"


def _for_up_to(seconds: float) -> Iterator[None]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        yield
        time.sleep(0.25)
