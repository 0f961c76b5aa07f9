"""Where phones can find the box, from its interfaces alone."""

import ipaddress

import ifaddr

HOTSPOT_ADDRESS = "10.42.0.1"
"""What NetworkManager gives a box that serves its own Wi-Fi."""

_EVERYWHERE = ("0.0.0.0", "::", "")
_PHYSICAL = ("wl", "en", "eth")


def lan_address() -> str | None:
    """The IPv4 address that a phone most likely reaches. It can change, so ask again."""
    found = [
        (address.is_link_local, _rank(adapter.name), str(address))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not (address := ipaddress.ip_address(str(ip.ip))).is_loopback
    ]
    return min(found)[2] if found else None


def table_url(host: str, port: int) -> str | None:
    """The address to show for a server that listens on `host`, or None with no network."""
    address = lan_address() if host in _EVERYWHERE else host
    if address is None:
        return None
    name = f"[{address}]" if ":" in address else address
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def _rank(interface: str) -> int:
    """Wi-Fi, then a cable, then bridges and tunnels."""
    ranks = (rank for rank, prefix in enumerate(_PHYSICAL) if interface.startswith(prefix))
    return next(ranks, len(_PHYSICAL))
