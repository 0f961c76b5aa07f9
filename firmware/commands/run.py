"""`shambler run`: the service."""

import io
import logging
import os
import signal
import sys
import threading
import webbrowser
from dataclasses import replace
from pathlib import Path

import click
import segno

from companion.kit.errors import NotSaved, Refused
from companion.play.table import Table
from firmware import main_thread
from firmware.box.joining import Address
from firmware.cannot_start import show_why_not
from firmware.network import own_url
from firmware.parts import PartFault, on_a_pi
from firmware.service import Service
from firmware.settings import SettingsError, load_settings, overridden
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
    "--photos",
    type=click.Choice(["auto", "asked"]),
    help="Whether a folder's photos are thrown by themselves, or on Throw.  [default: auto]",
)
@click.option(
    "--browser/--no-browser",
    default=None,
    help="Open the table in a browser.  [default: when started by hand on a laptop]",
)
@click.option(
    "--language",
    type=click.Choice(["en", "de", "es"], case_sensitive=False),
    envvar="SHAMBLER_LANGUAGE",
    show_envvar=True,
    help="What the box speaks.  [default: the one last chosen, or en]",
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
    photos: str | None,
    browser: bool | None,
    language: str | None,
) -> None:
    """Run the box: the buttons, the OLED, the camera and the pages for phones."""
    logging.basicConfig(format="%(message)s")
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Not from the handler itself, which may have interrupted the holder of the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    folder = (data_dir or default_data_dir()).expanduser()

    def serve() -> None:
        settings = overridden(
            load_settings(settings_file),
            web={"host": host, "port": port},
            camera={"source": camera, "photos": photos},
        )
        with Table(folder) as table, Service(table, folder, settings, code, language) as service:
            service.log.catch_crashes()
            here = replace(service.address, url=own_url(settings.web.host, service.server.port))
            click.echo(_welcome(service, here))
            if _is_at_a_desktop() if browser is None else browser:
                # Some browsers' commands return only when the browser is closed.
                threading.Thread(target=webbrowser.open, args=[here.joining()], daemon=True).start()
            service.run_until(stop)

    try:
        if sys.platform == "darwin":
            main_thread.keep_free_during(serve)
        else:
            serve()
    except (SettingsError, NotSaved, PartFault, Refused) as error:
        show_why_not(str(error), settings_file, folder, stop)
        raise CannotStart(str(error)) from None


def _is_at_a_desktop() -> bool:
    """Not under a script, and not over ssh, where a text browser would take the terminal."""
    has_screen = sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
    return has_screen and sys.stdout.isatty() and not on_a_pi()


def _welcome(service: Service, here: Address) -> str:
    address = service.address if service.address.url else here
    lines = [_qr(address), f"Shambler is at {address.url}", f"Table code: {address.code}"]
    if not service.hardware.real:
        lines.append(f"No Pi here, so the box is a page: {address.joining('/box')}")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _qr(address: Address) -> str:
    text = io.StringIO()
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(address.joining()).terminal(text, border=2, compact=is_unicode)
    return text.getvalue()
