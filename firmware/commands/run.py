"""`shambler run`: the service."""

import io
import logging
import signal
import sys
import threading
from dataclasses import replace as with_fields
from pathlib import Path

import click
import segno
from msgspec.structs import replace

from companion.kit.errors import NotSaved
from companion.play.table import Table
from firmware.box.joining import Address
from firmware.last_words import show_why_not
from firmware.parts import PartFault
from firmware.service import Service
from firmware.settings import Settings, SettingsError, load_settings
from firmware.system import default_data_dir
from firmware.table_code import LONGEST


class CannotStart(click.ClickException):
    exit_code = 2


def _checked_code(context: click.Context, option: click.Parameter, code: str | None) -> str | None:
    if code is not None and not (0 < len(code.strip()) <= LONGEST and code.isprintable()):
        raise click.BadParameter(f"give 1 to {LONGEST} letters or digits.")
    return code and code.strip()


@click.command()
@click.option("--host", metavar="H", help="The address to listen on.  [default: all of them]")
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    help="0 takes a free one.  [default: 8080]",
)
@click.option(
    "--data-dir", metavar="D", type=click.Path(path_type=Path), help="Where games are saved."
)
@click.option("--code", metavar="C", callback=_checked_code, help="Fix the table code.")
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, none, drawn, picamera, usb:N, a video, or a folder of photos.  [default: auto]",
)
@click.option(
    "--settings",
    "settings_file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="The settings file, which these options override.",
)
def command(
    host: str | None,
    port: int | None,
    data_dir: Path | None,
    code: str | None,
    camera: str | None,
    settings_file: Path | None,
) -> None:
    """Run the box: the buttons, the OLED, the camera and the pages for phones."""
    logging.basicConfig(format="%(message)s")
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Not from the handler itself, which may have interrupted the holder of the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    folder = (data_dir or default_data_dir()).expanduser()
    try:
        settings = _overridden(load_settings(settings_file), host, port, camera)
        with Table(folder) as table, Service(table, folder, settings, code) as service:
            click.echo(_welcome(service))
            service.run_until(stop)
    except (SettingsError, NotSaved, PartFault) as error:
        show_why_not(str(error), settings_file, stop)
        raise CannotStart(str(error)) from None


def _overridden(
    settings: Settings, host: str | None, port: int | None, camera: str | None
) -> Settings:
    web = replace(
        settings.web,
        host=host or settings.web.host,
        port=settings.web.port if port is None else port,
    )
    source = camera or settings.camera.source
    return replace(settings, web=web, camera=replace(settings.camera, source=source))


def _welcome(service: Service) -> str:
    address = service.address
    if address.url is None:
        address = with_fields(address, url=f"http://localhost:{service.server.port}")
    lines = [_qr(address), f"Shambler is at {address.url}", f"Table code: {address.code}"]
    if not service.hardware.real:
        lines.append(f"No Pi here, so the box is a page: {address.joining('/box')}")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _qr(address: Address) -> str:
    text = io.StringIO()
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(address.joining()).terminal(text, border=2, compact=is_unicode)
    return text.getvalue()
