"""Network interfaces, as psutil lists them."""

import socket
from types import SimpleNamespace

import psutil


class Interfaces:
    """`patch` is a pytest MonkeyPatch, or anything with its `setattr`."""

    def __init__(self, patch):
        self._addresses, self._links = {}, {}
        patch.setattr(psutil, "net_if_addrs", self._addresses.copy)
        patch.setattr(psutil, "net_if_stats", self._links.copy)
        self.set("lo", "127.0.0.1")

    def set(self, name, address, is_up=True, is_tunnel=False):
        addresses = {socket.AF_INET: address, socket.AF_INET6: "fd00::7"}
        if not is_tunnel:
            addresses[psutil.AF_LINK] = "02:00:00:00:00:07"
        self._links[name] = SimpleNamespace(isup=is_up)
        self._addresses[name] = [
            SimpleNamespace(family=family, address=text) for family, text in addresses.items()
        ]
