"""NetworkManager and the networks around it, at the far end of the real jeepney's socket."""

import itertools
import socket
import threading
from typing import NamedTuple

from jeepney import DBusAddress, HeaderFields, new_error, new_method_return, new_signal
from jeepney.io.blocking import DBusConnection
from jeepney.low_level import Parser

from firmware.network import HOTSPOT_ADDRESS
from firmware.wifi import network_manager
from tests.firmware.fakes.interfaces import Interfaces

RADIO = "/radio"
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
ADDRESS = "192.0.2.7"
PSK, EAP = 0x100, 0x200


class Router(NamedTuple):
    password: str = ""
    keys: int = PSK
    gives_addresses: bool = True


class Air:
    """`routers` are those in range, by name in bytes."""

    def __init__(self, patch):
        self.routers, self.profiles, self.on_disk = {}, {}, set()
        self.active = None
        self.can_serve = self.is_on = True
        self.interfaces = Interfaces(patch)
        self._numbers = itertools.count(1)
        self._scanned_at = 0
        patch.setattr(network_manager, "open_dbus_connection", self._connect)

    @property
    def ssid(self):
        return self.active and self.profiles[self.active][WIFI]["ssid"][1]

    @property
    def is_hotspot(self):
        return bool(self.active) and "mode" in self.profiles[self.active][WIFI]

    def kept(self):
        return sorted(self.profiles[path][WIFI]["ssid"][1] for path in self.on_disk)

    def know(self, ssid, password, is_joined=False):
        path = f"/profile/{next(self._numbers)}"
        self.profiles[path] = {
            "connection": {"id": ("s", "preconfigured")},
            WIFI: {"ssid": ("ay", ssid)},
            SECURITY: {"psk": ("s", password)},
        }
        self.on_disk.add(path)
        if is_joined:
            self.routers[ssid] = Router(password)
            self._activate(path)

    def drop(self):
        if self.active not in self.on_disk:
            self.profiles.pop(self.active, None)
        self.active = None
        self.interfaces.set("wlan0", ADDRESS, is_up=False)

    def _activate(self, path):
        """The radio's states on the way, each with its reason."""
        leaving = [(110, 60), (30, 60)] if self.active else []
        self.drop()
        self.active = path
        router = self.routers.get(self.ssid)
        password = self.profiles[path].get(SECURITY, {}).get("psk", ("s", ""))[1]
        if not self.is_on:
            end = [(120, 1)]
        elif self.is_hotspot:
            end = [(100, 0)]
        elif router is None:
            end = [(120, 53)]
        elif router.password != password:
            end = [(60, 8), (120, 7)]
        else:
            end = [(70, 0), (100, 0) if router.gives_addresses else (120, 5)]
        if end[-1][0] == 100:
            self.interfaces.set("wlan0", HOTSPOT_ADDRESS if self.is_hotspot else ADDRESS)
        else:
            self.drop()
        return [*leaving, (40, 0), (50, 0), *end]

    def _connect(self, bus, auth_timeout):
        ours, theirs = socket.socketpair()
        threading.Thread(target=self._serve, args=[ours], daemon=True).start()
        return DBusConnection(theirs)

    def _serve(self, line):
        parser, radio = Parser(), DBusAddress(RADIO, interface=network_manager.DEVICE)
        with line:
            while received := line.recv(4096):
                for call in parser.feed(received):
                    fields, states = call.header.fields, []
                    path, method = fields[HeaderFields.path], fields[HeaderFields.member]
                    try:
                        types, *body = self._answer(path, method, call.body, states)
                        sent = [new_method_return(call, types, tuple(body))]
                    except KeyError:
                        sent = [new_error(call, "org.freedesktop.DBus.Error.UnknownMethod")]
                    sent += [new_signal(radio, "StateChanged", "uuu", (s, 0, r)) for s, r in states]
                    line.sendall(b"".join(each.serialise(next(self._numbers)) for each in sent))

    def _answer(self, path, method, body, states):
        match method:
            case "Hello":
                return "s", ":1.1"
            case "GetDevices":
                return "ao", [RADIO]
            case "ListConnections":
                return "ao", [*self.profiles]
            case "GetSettings":
                return "a{sa{sv}}", self.profiles[path] | {SECURITY: {}}
            case "GetSecrets":
                return "a{sa{sv}}", {SECURITY: self.profiles[path][SECURITY]}
            case "Get":
                return "v", self._properties()[body[1]]
            case "GetAll":
                ssid = bytes.fromhex(path.removeprefix("/point/"))
                keys = self.routers[ssid].keys
                flags = {"Flags": ("u", bool(keys)), "WpaFlags": ("u", 0), "RsnFlags": ("u", keys)}
                return "a{sv}", {"Ssid": ("ay", ssid), "Strength": ("y", 70), **flags}
            case "AddAndActivateConnection2":
                self.profiles[path := f"/profile/{next(self._numbers)}"] = body[0]
                states += self._activate(path)
                return "ooa{sv}", path, "/active", {}
            case "ActivateConnection":
                states += self._activate(body[0])
                return "o", "/active"
            case "Update2":
                self.on_disk.add(path)
                return "a{sv}", {}
            case "Delete":
                del self.profiles[path]
                self.on_disk.discard(path)
                if path == self.active:
                    self.drop()
            case "RequestScan":
                self._scanned_at += 1
            case "Set":
                self.is_on = body[2][1]
        return (None,)

    def _properties(self):
        in_range = [] if self.is_hotspot else [f"/point/{ssid.hex()}" for ssid in self.routers]
        return {
            "DeviceType": ("u", 2),
            "State": ("u", 100 if self.active else 30),
            "ActiveConnection": ("o", "/active"),
            "Connection": ("o", self.active or "/"),
            "WirelessCapabilities": ("u", 0x40 * self.can_serve),
            "WirelessEnabled": ("b", self.is_on),
            "AccessPoints": ("ao", in_range),
            "LastScan": ("x", self._scanned_at),
        }
