from pathlib import Path

import msgspec
import pytest

from firmware.settings import Settings, SettingsError, WebSettings, load_settings

TEMPLATE = Path(__file__).resolve().parents[2] / "systemd" / "settings.toml"
VERSION_1 = Path(__file__).with_name("settings-1.toml")


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "settings.toml")

    return load


def flat(settings):
    sections = msgspec.to_builtins(settings)
    plain = {key: sections.pop(key) for key in ("version", "language")}
    keys = {f"{name}.{key}": value for name in sections for key, value in sections[name].items()}
    return keys | plain


def test_the_installed_file_shows_every_key_at_its_default_but_for_the_port():
    assert load_settings(TEMPLATE) == Settings(web=WebSettings(port=80))
    assert all(f"\n{key.split('.')[-1]} = " in TEMPLATE.read_text() for key in flat(Settings()))


def test_a_version_1_file_still_sets_every_key():
    stored, default = flat(load_settings(VERSION_1)), flat(Settings())

    not_in_it = {"web.secure_port", "camera.photos", "language"}
    assert {key for key in default if stored[key] == default[key]} == {
        "version",
        "hotspot.enabled",
        *not_in_it,
    }
    assert stored["camera.source"] == "/dev/v4l/by-id/usb-Acme_Cam-video-index0"
    assert stored["hotspot.password"] == " Braaains "


def test_the_environment_can_name_the_file(monkeypatch):
    monkeypatch.setenv("SHAMBLER_SETTINGS", str(VERSION_1))

    assert load_settings().web.port == 8123


def test_a_file_from_notepad_in_any_letter_case_reads_the_same(load):
    typed = '[Panel]\r\n\r\n  Controller = " SH1106 "\r\n[CAMERA]\r\nsource="USB:1"\r\n[buzzer]'

    assert load(typed, "utf-8-sig") == load('panel.controller="sh1106"\ncamera.source="usb:1"')


def test_numbers_in_quotes_and_names_with_accents_are_taken(load):
    settings = load("web.port = '81'\nhotspot.name = 'Zoë'")

    assert (settings.web.port, settings.hotspot.name) == (81, "Zoë")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[buttons]\nok = 2", "buttons: ok cannot be 2. It takes a GPIO number from 4 to 27"),
        ("[buttons]\nok = true", "buttons: ok cannot be true"),
        ("[buttons]\nok = 5", "buttons.previous and buttons.ok are both GPIO 5"),
        ("[buzzer]\nkind = 'active'\npin = 6", "buttons.next and buzzer.pin are both GPIO 6"),
        ("[panel]\naddress = '0x3C'", "panel: address cannot be .0x3C.*without quotes"),
        ("[panel]\ncontroller = 'ssd1309'", "panel: controller cannot be.*sh1106"),
        ("[panel]\nrest_minutes = nan", "panel: rest_minutes cannot be"),
        ("[panel]\ncontroler = 'sh1106'", "controler.*Did you mean controller"),
        ("port = 80", r"port.*under \[web\]"),
        ("[web]\nport = 70000", "web: port cannot be 70000"),
        ("[web]\nport = 1\nPort = 2", "port.*in two ways"),
        ("[camera]\nsource = 'webcam'", "camera: source cannot be 'webcam'.*usb:N"),
        ("[camera]\nsource = auto", "line 2.*quotes"),
        ("[hotspot]\nname = “Zed”", "line 2.*curly quotes"),
        ("language = 'fr'", 'language cannot be .fr.. It takes "en"'),
        ("[hotspot]\nname = 'Зомби зомби зомби зомби'", "1 to 32"),
        ("version = 2\n[lights]\ncolour = 1", "version cannot be 2.*newer Shambler"),
        pytest.param("port = " + "[" * 5000, "nests too deeply", id="nested"),
        pytest.param("port = " + "9" * 5000, "digits", id="huge number"),
        pytest.param("#" * 100_000, "over 64 kB", id="large"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_cure(load, text, message):
    with pytest.raises(SettingsError, match=f"settings.toml.*{message}"):
        load(text)


@pytest.mark.parametrize("typed", ["'hush1'", "12345678", "hush1234", "“hush1234”", "'hüsh1234'"])
def test_a_mistake_in_the_password_does_not_repeat_it(load, typed):
    with pytest.raises(SettingsError, match="password") as refusal:
        load(f"[hotspot]\npassword = {typed}")

    assert typed.strip("'“”") not in str(refusal.value).partition("settings.toml")[2]


def test_a_file_that_cannot_be_read_says_why(load, tmp_path):
    with pytest.raises(SettingsError, match="Save it again as UTF-8"):
        load("[web]", "utf-16")
    with pytest.raises(SettingsError, match="No such file"):
        load_settings(tmp_path / "missing.toml")
