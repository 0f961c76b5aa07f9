"""Where phones can find the box, from its interfaces alone."""

import ipaddress
import socket

import psutil

HOTSPOT_ADDRESS = "10.42.0.1"
"""What NetworkManager gives a box that serves its own Wi-Fi."""

EVERYWHERE: tuple[str, ...] = ("0.0.0.0", "::", "")
"""The hosts that mean every address of this machine."""

_INTERNAL = ("docker", "br-", "cni", "lxc", "lxd", "podman", "vboxnet", "veth", "virbr", "vmnet")
"""Linux's and macOS's names for networks that only containers and virtual machines are on."""


def lan_address() -> str | None:
    """The IPv4 address that a phone most likely reaches. It can change, so ask again."""
    links = psutil.net_if_stats()
    found = [
        (interface, address.address)
        for interface, addresses in psutil.net_if_addrs().items()
        if interface in links and links[interface].isup and not interface.startswith(_INTERNAL)
        # A VPN's tunnel has no hardware address.
        if any(address.family == psutil.AF_LINK for address in addresses)
        for address in addresses
        if address.family == socket.AF_INET and _is_shared(address.address)
    ]
    return min(found, key=_rank)[1] if found else None


def table_url(host: str, port: int) -> str | None:
    """The address to show for a server that listens on `host`, or None with no network."""
    address = lan_address() if host in EVERYWHERE else host
    return None if address is None else _url(address, port)


def own_url(host: str, port: int) -> str:
    """The address for a browser on this same machine. It works with no network."""
    return _url({"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host), port)


def _url(address: str, port: int) -> str:
    name = f"[{address}]" if ":" in address else address
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def _is_shared(text: str) -> bool:
    """A link-local address is what an adapter gives itself when no router answers."""
    address = ipaddress.ip_address(text)
    return not (address.is_loopback or address.is_link_local)


def _rank(candidate: tuple[str, str]) -> tuple[bool, bool, str]:
    """Linux's Wi-Fi comes first, and an address that ends in .1 comes last.

    Windows names adapters in its user's language, so names say nothing there. But a machine is
    number 1 only on a network that it made itself, as WSL, Hyper-V and VirtualBox do.
    """
    interface, address = candidate
    return not interface.startswith("wl"), address.endswith(".1"), interface
