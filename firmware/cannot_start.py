"""A box that cannot start has no terminal to say so in, so it says why on its OLED."""

import os
import threading
from contextlib import closing
from pathlib import Path

from companion.kit.language import say
from firmware.box.drawing import drawn
from firmware.box.layout import Sheet, fitted, paragraphs
from firmware.drivers.panel import Panel
from firmware.owner.changed_settings import ChangedSettings
from firmware.parts import on_a_pi
from firmware.settings import Settings, SettingsError, load_settings

PAGE_SECONDS = 4.0
PAGES = 8
"""Shown before the service exits, and systemd tries again."""


def show_why_not(
    reason: str, settings_file: Path | None, folder: Path, stop: threading.Event
) -> None:
    """Only under systemd: a copy started by hand must not draw over the one that is running."""
    if not (on_a_pi() and "NOTIFY_SOCKET" in os.environ):
        return
    try:
        from_file = load_settings(settings_file)
    except SettingsError:
        from_file = Settings()
    settings = ChangedSettings(folder, from_file).settings.panel
    pages = fitted(Sheet(say("Cannot start"), text=paragraphs(reason)))
    with closing(Panel(settings, real=True)) as panel:
        for turn in range(PAGES):
            panel.show(drawn(pages[turn % len(pages)]))
            if stop.wait(PAGE_SECONDS):
                return
