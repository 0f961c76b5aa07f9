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


def start_if_needed(hotspot: HotspotSettings, patience: int = PATIENCE) -> bool:
    if not hotspot.enabled:
        return False
    for _ in range(patience):
        if lan_address():
            return False
        time.sleep(1)
    subprocess.run(["nmcli", "connection", "delete", CONNECTION], capture_output=True, check=False)
    subprocess.run(["nmcli", "radio", "wifi", "on"], check=True)
    details = ["con-name", CONNECTION, "ssid", hotspot.name, "password", hotspot.password]
    subprocess.run(["nmcli", "device", "wifi", "hotspot", *details], check=True)
    return True


def main() -> None:
    try:
        start_if_needed(load_settings().hotspot)
    except SettingsError as error:
        sys.exit(str(error))
    except (OSError, subprocess.CalledProcessError):
        sys.exit("NetworkManager started no hotspot. Set the Wi-Fi country in: sudo raspi-config")


if __name__ == "__main__":
    main()
