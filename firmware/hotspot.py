"""Run once at boot by shambler-hotspot.service: with no network to join, serve one.

It decides only at boot. A router that hiccups in mid-game must not cost the phones their network.
"""

import subprocess
import sys
import time

from firmware.network import lan_address
from firmware.settings import HotspotSettings, SettingsError, load_settings

PATIENCE = 45
CONNECTION = "shambler-hotspot"

PROPERTIES = {
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    # `nmcli device wifi hotspot` leaves protected management frames optional, which some Pis'
    # radios reject (raspberrypi/linux#7247).
    "wifi-sec.pmf": "disable",
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
    "connection.autoconnect": "no",
}


def start_if_needed(hotspot: HotspotSettings, patience: int = PATIENCE) -> bool:
    if not hotspot.enabled:
        return False
    for _ in range(patience):
        if lan_address():
            return False
        time.sleep(1)
    properties = PROPERTIES | {"wifi.ssid": hotspot.name, "wifi-sec.psk": hotspot.password}
    words = [word for pair in properties.items() for word in pair]
    _nmcli("connection", "delete", CONNECTION, check=False)
    _nmcli("radio", "wifi", "on")
    _nmcli("connection", "add", "type", "wifi", "con-name", CONNECTION, *words)
    _nmcli("connection", "up", CONNECTION)
    return True


def _nmcli(*words: str, check: bool = True) -> None:
    subprocess.run(["nmcli", *words], capture_output=True, text=True, check=check)


def main() -> None:
    try:
        start_if_needed(load_settings().hotspot)
    except SettingsError as error:
        sys.exit(str(error))
    except OSError:
        sys.exit("The hotspot needs NetworkManager. Run: sudo apt install network-manager")
    except subprocess.CalledProcessError as error:
        sys.exit(f"No hotspot. {error.stderr.strip()} For the cure, run: sudo shambler doctor")


if __name__ == "__main__":
    main()
