"""The system around the service: where its games go, and what it says to systemd, if any."""

import logging
import os
import socket
from pathlib import Path

import platformdirs

from companion.kit.language import say
from firmware.parts import PartFault

INSTALLED_DATA = Path("/var/lib/shambler")

log = logging.getLogger(__name__)


def default_data_dir() -> Path:
    """The box's own, or else one that exists where Linux would have it, or else this system's."""
    if os.access(INSTALLED_DATA, os.W_OK):
        return INSTALLED_DATA
    as_on_linux = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "shambler"
    if as_on_linux.is_dir():
        return as_on_linux
    return platformdirs.user_data_path("shambler", appauthor=False)


def notify_ready() -> None:
    _notify("READY=1")


def notify_alive() -> None:
    """Due every few seconds while the box answers, whatever the camera and network do."""
    _notify("WATCHDOG=1")


def notify_stopping() -> None:
    _notify("STOPPING=1")


def is_installed() -> bool:
    """Whether systemd's unit started this copy, and not a person."""
    return "SHAMBLER_POWER_OFF" in os.environ


def power_off() -> None:
    """Ask for a clean shutdown, which reaches the service as SIGTERM.

    The service has no privileges. It makes a file, for which shambler-poweroff.path is waiting.
    """
    if not is_installed():
        raise PartFault(say("Only an installed box can power off. Stop Shambler with Ctrl+C."))
    try:
        Path(os.environ["SHAMBLER_POWER_OFF"]).touch()
    except OSError as error:
        raise PartFault(
            say("Cannot power off ({error}). Run: sudo poweroff", error=error.strerror)
        ) from error


def _notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.settimeout(1)
            channel.sendto(message.encode(), address)
    except OSError as error:
        log.warning("systemd did not hear %s: %s", message, error)
