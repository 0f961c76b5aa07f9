"""`shambler doctor`."""

import logging
import os
import queue
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import click

from companion.saves.lock import is_in_use
from firmware import system
from firmware.camera.sources import Album, DrawnTray, open_source
from firmware.doctor import host, walk, wired
from firmware.doctor.findings import Finding, Verdict
from firmware.drivers.hardware import Hardware
from firmware.network import table_url
from firmware.owner.changed_settings import ChangedSettings
from firmware.parts import PartFault, Press
from firmware.settings import Settings, SettingsError, load_settings, overridden, settings_file
from firmware.table_code import stored_code

COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.MEND: "red"}


@click.command()
@click.option("--walk", "walking", is_flag=True, help="Also try each button, the OLED and a throw.")
@click.option("--settings", "file", type=click.Path(path_type=Path), help="The settings file.")
@click.option("--data-dir", type=click.Path(path_type=Path), help="Where the games are saved.")
@click.option("--port", type=click.IntRange(0, 65535), help="In place of web.port.")
@click.option("--camera", help="In place of camera.source.")
def command(
    walking: bool, file: Path | None, data_dir: Path | None, port: int | None, camera: str | None
) -> None:
    """Check each part, and say how to mend it. Exits with 1 if anything needs mending."""
    if data_dir is None and system.INSTALLED_DATA.exists():
        if not os.access(system.INSTALLED_DATA, os.R_OK):
            raise click.ClickException("Only root can check the box. Run: sudo shambler doctor")
        data_dir = system.INSTALLED_DATA
    logging.getLogger("firmware.parts").setLevel(logging.ERROR)  # each fault is told below
    faults = 0
    for finding in _findings(file, data_dir or system.default_data_dir(), port, camera, walking):
        mark = click.style(f"{finding.verdict.value:<4}", fg=COLOURS[finding.verdict])
        click.echo(f"{mark}  {finding.part:<8}  {finding.text}")
        faults += finding.verdict is Verdict.MEND
    click.echo(f"\n{faults or 'Nothing'} to mend.")
    raise SystemExit(1 if faults else 0)


def _findings(
    file: Path | None, folder: Path, port: int | None, camera: str | None, walking: bool
) -> Iterator[Finding]:
    try:
        settings = load_settings(file)
    except SettingsError as error:
        # Checking on with the default pins could drive one that is wired to something else.
        yield Finding("settings", Verdict.MEND, str(error))
        return
    yield Finding("settings", Verdict.OK, str(file or settings_file() or "The defaults."))
    settings = ChangedSettings(folder, settings).settings
    settings = overridden(settings, web={"port": port}, camera={"source": camera})

    yield from host.check_power()
    yield from host.check_storage(folder)
    yield host.check_network(table_url(settings.web.host, settings.web.port))
    if code := stored_code(folder):
        yield Finding("code", Verdict.OK, f"Table code: {code}")
    if host.UNIT.exists():
        yield from host.check_hotspot(settings.hotspot)
    yield wired.check_reader()
    if not is_in_use(folder):
        yield from host.check_stopped_service()
        yield host.check_port(settings.web)
        yield from _parts(settings, walking)
        return
    yield from host.ask_service(settings.web, code or "")
    if walking:
        cure = "Shambler has the parts. First run: sudo systemctl stop shambler"
        yield Finding("walk", Verdict.MEND, cure)


def _parts(settings: Settings, walking: bool) -> Iterator[Finding]:
    presses: queue.SimpleQueue[Press] = queue.SimpleQueue()
    with ExitStack() as stack:
        hardware = stack.enter_context(closing(Hardware(settings, presses.put)))
        yield from wired.check_hardware(hardware, settings)
        try:
            source = open_source(settings.camera, hardware.real)
        except PartFault as fault:
            source = None
            yield Finding("camera", Verdict.MEND, str(fault))
        else:
            if source:
                stack.callback(source.close)
            yield from wired.check_camera(source)
        if not walking:
            return
        if hardware.real and not hardware.buttons.fault:
            yield from walk.walk_buttons(hardware, presses)
        if hardware.panel.real and not hardware.panel.fault:
            yield walk.walk_panel(hardware, settings)
        if hardware.real and settings.buzzer.kind != "none" and not hardware.buzzer.fault:
            yield walk.walk_buzzer(hardware, settings)
        if source and not isinstance(source, Album | DrawnTray):
            yield walk.walk_throw(source)
        else:
            yield Finding("throw", Verdict.NOTE, "A test throw needs a camera.")
