"""How the checks reach the box in the guest: a phone on its cable, and a finger on its pins."""

import json

from firmware.drivers.buttons import FINGERS
from firmware.drivers.gestures import HELD
from firmware.settings import ButtonSettings
from tests.beds.system.guest import PATIENCE
from tests.service import Phone

DATA = "/var/lib/shambler"
SETTINGS = "/etc/shambler/settings.toml"
LINES = "/sys/devices/platform/gpio-sim.*/gpiochip*"


def table_code(guest):
    """Once the service says that it is ready."""
    guest.until("systemctl --quiet is-active shambler")
    return json.loads(guest.sh(f"cat {DATA}/table-code.json"))["code"]


def phone_at(guest):
    return Phone(guest.port, table_code(guest), PATIENCE)


def pressing(presses, after=0.5):
    """A script for a finger. `read` waits, as starting a `sleep` would take as long as a tap."""
    lines = [f"exec 3<> <(:); pause() {{ read -t $1 -u 3 || true; }}; pause {after}"]
    for press in presses:
        pins = [getattr(ButtonSettings(), button.value) for button in FINGERS[press]]
        for pull, seconds in ("down", 1 if press in HELD.values() else 0.1), ("up", 0.1):
            lines += [f"echo pull-{pull} >{LINES}/sim_gpio{pin}/pull" for pin in pins]
            lines.append(f"pause {seconds}")
    return "\n".join(lines)
