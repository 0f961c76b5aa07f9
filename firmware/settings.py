"""The box's one settings file. Every key is optional; systemd/settings.toml shows them all."""

import operator
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from companion.kit.errors import Refused
from companion.kit.language import say
from companion.kit.owner_files import AS_TYPED, read_form

__all__ = [
    "ButtonSettings",
    "BuzzerSettings",
    "CameraSettings",
    "HotspotSettings",
    "PanelSettings",
    "Section",
    "Settings",
    "SettingsError",
    "WebSettings",
    "load_settings",
    "settings_file",
]

SYSTEM_FILE = Path("/etc/shambler/settings.toml")
MAX_BYTES = 64_000

Pin = Annotated[
    int, Meta(ge=4, le=27, description="a GPIO number from 4 to 27, not a place on the header")
]
"""GPIO 0 to 3 belong to HATs and to the panel's bus."""


class SettingsError(Exception):
    """The message names the file, the key and what the key takes."""


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class WebSettings(Section, frozen=True):
    host: Annotated[
        str, Meta(pattern=r"^[\w.:-]+$", description='an address, or "0.0.0.0" for all')
    ] = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    secure_port: Annotated[int, Meta(ge=0, le=65535)] = 8443


class ButtonSettings(Section, frozen=True):
    previous: Pin = 5
    next: Pin = 6
    ok: Pin = 17
    back: Pin = 27


class BuzzerSettings(Section, frozen=True):
    kind: Literal["none", "active", "passive"] = "none"
    pin: Pin = 22


class PanelSettings(Section, frozen=True):
    controller: Literal["ssd1306", "sh1106", "none"] = "ssd1306"
    bus: Annotated[int, Meta(ge=0, le=99)] = 1
    address: Annotated[Literal[0x3C, 0x3D], Meta(description="0x3C or 0x3D, without quotes")] = 0x3C
    upside_down: bool = False
    rest_minutes: Annotated[float, Meta(gt=0, le=1440)] = 10


class CameraSettings(Section, frozen=True):
    source: Annotated[str, AS_TYPED] = "auto"
    width: Annotated[int, Meta(ge=320, le=1920)] = 1024
    mains_hz: Literal[50, 60] = 50
    focus_cm: Annotated[float, Meta(ge=0, le=200)] = 0
    photos: Literal["auto", "asked"] = "auto"


class HotspotSettings(Section, frozen=True):
    enabled: bool = True
    name: Annotated[str, AS_TYPED] = "Shambler"
    password: Annotated[str, AS_TYPED] = ""
    """With none, the box makes one of its own."""


class Settings(Section, frozen=True):
    version: Annotated[
        Literal[1], Meta(description="1; a higher number needs a newer Shambler")
    ] = 1
    web: WebSettings = WebSettings()
    buttons: ButtonSettings = ButtonSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    panel: PanelSettings = PanelSettings()
    camera: CameraSettings = CameraSettings()
    hotspot: HotspotSettings = HotspotSettings()
    language: Annotated[Literal["", "en", "de", "es"], Meta(description='"en", "de" or "es"')] = ""
    """English until one is chosen."""


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, or else $SHAMBLER_SETTINGS, or else the system's file if there is one."""
    path = path or settings_file()
    if path is None:
        return Settings()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SettingsError(f"it is over {MAX_BYTES // 1000} kB. Is it the right file?")
        settings = read_form(path.read_text(encoding="utf-8-sig"), str(path), Settings)
        return _checked(overridden(settings, camera={"source": _source(settings.camera.source)}))
    except OSError as error:
        problem = f"{error.strerror}. Check its name and permissions."
    except UnicodeDecodeError:
        problem = "it is not UTF-8 text. Save it again as UTF-8."
    except SettingsError as error:
        problem = str(error)
    except Refused as error:
        if not re.search(r"(?i)hotspot: password|password\W*=", str(error)):
            raise SettingsError(str(error)) from None
        problem = "the password must be in straight quotes."  # The refusal would repeat it.
    raise SettingsError(f"{path}: {problem}")


def overridden(settings: Settings, **sections: dict[str, object]) -> Settings:
    """With a command's options in place of these keys. An option of None or "" was not given."""
    for name, options in sections.items():
        given = {key: value for key, value in options.items() if value not in (None, "")}
        settings = replace(settings, **{name: replace(getattr(settings, name), **given)})
    return settings


def changed(settings: Settings, values: Mapping[str, object]) -> Settings:
    """With these full keys set, such as `panel.bus`. Raises SettingsError."""
    for key, value in values.items():
        section, _, name = key.rpartition(".")
        try:
            msgspec.convert({section: {name: value}} if section else {name: value}, Settings)
        except msgspec.ValidationError:
            raise SettingsError(f"{key} cannot be that. See docs/hardware.md.") from None
        given: dict[str, Any] = {name: value}
        given = {section: replace(getattr(settings, section), **given)} if section else given
        settings = replace(settings, **given)
    return _checked(settings)


def value_of(settings: Settings, key: str) -> object:
    return operator.attrgetter(key)(settings)


def settings_file() -> Path | None:
    if named := os.environ.get("SHAMBLER_SETTINGS"):
        return Path(named)
    return SYSTEM_FILE if SYSTEM_FILE.exists() else None


def _source(typed: str) -> str:
    if re.fullmatch(r"auto|none|drawn|picamera|usb:\d{1,2}", word := typed.strip().lower()):
        return word
    if "/" in typed:
        return typed.strip()
    takes = '"auto", "none", "drawn", "picamera", "usb:N", or a path'
    raise SettingsError(f"camera: source cannot be {typed[:80]!r}. It takes {takes}.")


def _checked(settings: Settings) -> Settings:
    pins = {f"buttons.{name}": pin for name, pin in msgspec.to_builtins(settings.buttons).items()}
    if settings.buzzer.kind != "none":
        pins["buzzer.pin"] = settings.buzzer.pin
    users: dict[int, str] = {}
    for key, pin in pins.items():
        if users.setdefault(pin, key) != key:
            raise SettingsError(f"{users[pin]} and {key} are both GPIO {pin}. Give each its own.")
    name, password = settings.hotspot.name, settings.hotspot.password
    if not re.fullmatch(rb"[^\x00-\x1f]{1,32}", name.encode()):
        raise SettingsError(say("The name of the box's own Wi-Fi takes 1 to 32 plain letters."))
    if not re.fullmatch("([ -~]{8,63})?", password):
        raise SettingsError(say("The box's own Wi-Fi takes a password of 8 to 63 plain letters."))
    return settings
