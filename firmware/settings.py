"""The box's one settings file. Every key is optional; systemd/settings.toml shows them all."""

import difflib
import operator
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from companion.kit.errors import Refused
from companion.kit.owner_files import parse_toml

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

Pin = Annotated[int, Meta(ge=4, le=27)]
"""GPIO 0 to 3 belong to HATs and to the panel's bus."""


class SettingsError(Exception):
    """The message names the file, the key and what the key takes."""


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class WebSettings(Section, frozen=True):
    host: Annotated[str, Meta(pattern=r"^[\w.:-]+$")] = "0.0.0.0"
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
    address: Literal[0x3C, 0x3D] = 0x3C
    upside_down: bool = False
    rest_minutes: Annotated[float, Meta(gt=0, le=1440)] = 10


class CameraSettings(Section, frozen=True):
    source: Annotated[str, Meta(min_length=1)] = "auto"
    width: Annotated[int, Meta(ge=320, le=1920)] = 1024
    mains_hz: Literal[50, 60] = 50
    focus_cm: Annotated[float, Meta(ge=0, le=200)] = 0
    photos: Literal["auto", "asked"] = "auto"


class HotspotSettings(Section, frozen=True):
    enabled: bool = True
    name: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]+\Z")] = "Shambler"
    password: Annotated[str, Meta(pattern=r"^([ -~]{8,63})?\Z")] = ""
    """With none, the box makes one of its own."""


class Settings(Section, frozen=True):
    version: Literal[1] = 1
    web: WebSettings = WebSettings()
    buttons: ButtonSettings = ButtonSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    panel: PanelSettings = PanelSettings()
    camera: CameraSettings = CameraSettings()
    hotspot: HotspotSettings = HotspotSettings()
    language: Literal["", "en", "de", "es"] = ""
    """English until one is chosen."""


_PIN = "a GPIO number from 4 to 27 (not the pin's place on the header)"
TAKES = {
    "version": "1; a higher number needs a newer Shambler",
    "language": '"en", "de" or "es"',
    "web.host": 'an address in quotes, or "0.0.0.0" for every address',
    "web.port": "a whole number up to 65535",
    "web.secure_port": "a whole number up to 65535",
    "buttons.previous": _PIN,
    "buttons.next": _PIN,
    "buttons.ok": _PIN,
    "buttons.back": _PIN,
    "buzzer.kind": '"none", "active" or "passive"',
    "buzzer.pin": _PIN,
    "panel.controller": '"ssd1306", "sh1106" or "none"',
    "panel.bus": "an I2C bus number, usually 1",
    "panel.address": "0x3C or 0x3D, without quotes",
    "panel.upside_down": "true or false",
    "panel.rest_minutes": "a number above 0, up to 1440",
    "camera.source": '"auto", "none", "drawn", "picamera", "usb:N", or a path',
    "camera.width": "a whole number of pixels from 320 to 1920",
    "camera.mains_hz": "50 or 60",
    "camera.focus_cm": "the lens's height above the dice, up to 200, or 0 to focus by itself",
    "camera.photos": '"auto" or "asked"',
    "hotspot.enabled": "true or false",
    "hotspot.name": "a name of up to 32 bytes, in quotes",
    "hotspot.password": "8 to 63 plain letters, digits or signs, in quotes",
}
_SECTIONS = {key.partition(".")[0] for key in TAKES if "." in key}
_VERBATIM = {"hotspot.name", "hotspot.password"}
_SOURCE = re.compile(r"auto|none|drawn|picamera|usb:\d{1,2}")


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, or else $SHAMBLER_SETTINGS, or else the system's file if there is one."""
    path = path or settings_file()
    if path is None:
        return Settings()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SettingsError(f"it is over {MAX_BYTES // 1000} kB. Is it the right file?")
        return _checked(parse_toml(path.read_text(encoding="utf-8-sig"), "it"))
    except OSError as error:
        problem = f"{error.strerror}. Check its name and permissions."
    except UnicodeDecodeError:
        problem = "it is not UTF-8 text. Save it again as UTF-8."
    except (Refused, SettingsError) as error:
        problem = str(error)
    raise SettingsError(f"{path}: {problem}")


def overridden(settings: Settings, **sections: dict[str, object]) -> Settings:
    """With a command's options in place of these keys. An option of None or "" was not given."""
    for name, options in sections.items():
        given = {key: value for key, value in options.items() if value not in (None, "")}
        settings = replace(settings, **{name: replace(getattr(settings, name), **given)})
    return settings


def changed(settings: Settings, values: Mapping[str, object]) -> Settings:
    """With these full keys set, as if the file said so. Raises SettingsError."""
    given = _checked(dict(values))
    for key in map(str.lower, values):
        section, _, name = key.rpartition(".")
        part = replace(
            getattr(settings, section) if section else settings, **{name: value_of(given, key)}
        )
        settings = replace(settings, **{section: part}) if section else part
    _check_together(settings)
    return settings


def value_of(settings: Settings, key: str) -> object:
    return operator.attrgetter(key)(settings)


def settings_file() -> Path | None:
    if named := os.environ.get("SHAMBLER_SETTINGS"):
        return Path(named)
    return SYSTEM_FILE if SYSTEM_FILE.exists() else None


def _checked(document: dict[str, Any]) -> Settings:
    tidy: dict[str, Any] = {}
    for key, value in _by_key(document):
        section, _, name = key.rpartition(".")
        (tidy.setdefault(section, {}) if section else tidy)[name] = _tidied(key, value)
        try:
            msgspec.convert(tidy, Settings, strict=False)
        except msgspec.ValidationError:
            shown = "that" if key == "hotspot.password" else repr(value)[:80]
            raise SettingsError(f"{key} cannot be {shown}. It takes {TAKES[key]}.") from None
    settings = msgspec.convert(tidy, Settings, strict=False)
    _check_together(settings)
    return settings


def _by_key(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each value under its full key, such as `panel.bus`, whatever its letter case."""
    pairs = []
    for name, entry in document.items():
        if isinstance(entry, dict) and (entry or name.lower() in _SECTIONS):
            pairs += [(f"{name}.{key}", value) for key, value in entry.items()]
        else:
            pairs.append((name, entry))
    seen = set()
    for written, value in pairs:
        key = written.lower()
        if key not in TAKES:
            raise SettingsError(f"there is no setting {written}. {_suggestion(key)}")
        if key in seen:
            raise SettingsError(f"{key} is set twice. Delete one.")
        seen.add(key)
        yield key, value


def _suggestion(key: str) -> str:
    misplaced = [known for known in TAKES if known.split(".")[-1] == key.split(".")[-1]]
    for known in misplaced or difflib.get_close_matches(key, TAKES, n=1):
        section, _, name = known.rpartition(".")
        return f"Did you mean {name}, {f'under [{section}]' if section else 'on the first line'}?"
    return f"The sections are {', '.join(f'[{name}]' for name in sorted(_SECTIONS))}."


def _tidied(key: str, value: object) -> object:
    if not isinstance(value, str) or key in _VERBATIM:
        return value
    word = value.strip().lower()
    if key != "camera.source" or _SOURCE.fullmatch(word):
        return word
    return value.strip() if "/" in value else None


def _check_together(settings: Settings) -> None:
    pins = {f"buttons.{name}": pin for name, pin in msgspec.to_builtins(settings.buttons).items()}
    if settings.buzzer.kind != "none":
        pins["buzzer.pin"] = settings.buzzer.pin
    users: dict[int, str] = {}
    for key, pin in pins.items():
        if users.setdefault(pin, key) != key:
            raise SettingsError(f"{users[pin]} and {key} are both GPIO {pin}. Give each its own.")
    if len(settings.hotspot.name.encode()) > 32:
        raise SettingsError(f"hotspot.name is too long. It takes {TAKES['hotspot.name']}.")
