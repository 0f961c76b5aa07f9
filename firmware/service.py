"""The whole box, wired together: the table, its pages, the buttons, the OLED and the camera."""

import errno
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Self

from companion.play.table import Table
from companion.play.view import View
from firmware import system
from firmware.box.joining import Address
from firmware.box.loop import Loop
from firmware.box.news import is_handed_over
from firmware.box.on_page import BoxOnPage
from firmware.box.tray import tray_in
from firmware.camera.link import CameraLink
from firmware.doctor.checkup import Checkup
from firmware.drivers.buzzer import Sound
from firmware.drivers.hardware import Hardware
from firmware.network import HOTSPOT_ADDRESS, lan_address, table_url
from firmware.parts import PartFault, on_a_pi
from firmware.settings import Settings, WebSettings
from firmware.table_code import new_code, stored_code
from web.app import Link, create_app
from web.box import box_routes
from web.camera import camera_blueprint
from web.diagnostics import diagnostics_routes
from web.secure import SecureServer
from web.server import Server

PARTS = ("buttons", "buzzer", "panel")
TERMINAL_HINT = "It is in the terminal where Shambler was started."
ROUND_SECONDS = 2.0
"""How often the address is looked up, and systemd told that all is well."""


class Service:
    """Runs from the moment it is made until `close`, which leaves the table open.

    Raises PartFault if it cannot listen, or the camera's source does not exist.
    """

    def __init__(
        self, table: Table, folder: Path, settings: Settings, code: str | None = None
    ) -> None:
        self.table, self._settings = table, settings
        self.address = Address(code or stored_code(folder) or new_code(folder))
        self._faults = threading.Lock()
        with ExitStack() as opened:
            self._open(folder, opened)
            self._opened = opened.pop_all()

    def _open(self, folder: Path, opened: ExitStack) -> None:
        """The pages and the OLED come first, as a Pi takes seconds to load OpenCV."""
        self.camera = CameraLink(self.table, folder, self._settings.camera, on_a_pi())
        self.loop = Loop(self.table, self.camera, lambda: self.address, system.power_off)
        opened.callback(self.loop.close)
        self.hardware = Hardware(self._settings, self.loop.deliver, self._publish_faults)
        opened.callback(self.hardware.close)
        self._publish_faults()
        web = self._settings.web
        secure = SecureServer(folder / "tls.pem", web.host, web.secure_port)
        opened.callback(secure.close)
        checkup = Checkup(
            self.table,
            folder,
            self._settings,
            self.hardware,
            self.camera.report,
            lambda: self.address,
        )
        opened.callback(checkup.close)
        self.server = opened.enter_context(self._serve(secure, checkup))
        opened.callback(self.camera.close)
        self.find_address()
        self.loop.start(self.hardware.panel, self._sound)
        self.camera.start()

    def _serve(self, secure: SecureServer, checkup: Checkup) -> Server:
        routes = [
            camera_blueprint(self.camera, lambda: secure.open(app, self.server.port)),
            diagnostics_routes(checkup),
        ]
        links = [Link("Camera", "/camera"), Link("Check-up", "/diagnostics")]
        if not self.hardware.real:
            routes.append(box_routes(BoxOnPage(self.loop, self.hardware)))
            links.insert(0, Link("The box", "/box"))
        app = create_app(self.table, self.address.code, routes, links, _small_jpeg)
        if not self.hardware.real:
            app.extensions["door"].hint = lambda: TERMINAL_HINT
        web = self._settings.web
        try:
            server = Server(app, web.host, web.port)
        except OSError as error:
            raise PartFault(_cannot_listen(web, error)) from None
        secure.reopen(app, server.port)
        return server

    def find_address(self) -> None:
        hotspot = self._settings.hotspot
        is_hotspot = hotspot.enabled and lan_address() == HOTSPOT_ADDRESS
        self.address = Address(
            self.address.code,
            table_url(self._settings.web.host, self.server.port),
            (hotspot.name, hotspot.password) if is_hotspot else None,
        )

    def run_until(self, stop: threading.Event) -> None:
        """A table that is not healthy falls silent, and systemd's watchdog starts it again."""
        system.notify_ready()
        while not stop.wait(ROUND_SECONDS):
            self.find_address()
            if self.table.is_healthy():
                system.notify_alive()
        system.notify_stopping()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _publish_faults(self) -> None:
        """The drivers call this from their threads, some while they are still being made."""
        with self._faults:
            faults = self.hardware.faults() if hasattr(self, "hardware") else {}
            for part in PARTS:
                self.table.set_fault(part, faults.get(part))

    def _sound(self, before: View, view: View) -> None:
        was, tray = tray_in(before), tray_in(view)
        is_next = view.saved_id == before.saved_id and view.step > before.step
        if is_next and view.recent[-1].given.source == "camera":
            self.hardware.buzzer.play(Sound.TAKEN)
        elif tray and tray.doubt and not (was and was.doubt):
            self.hardware.buzzer.play(Sound.DOUBT)
        elif is_handed_over(before, view):
            self.hardware.buzzer.play(Sound.TURN)


def _small_jpeg(
    file: IO[bytes], long_side: int, most_bytes: int, is_turned: bool
) -> tuple[bytes, tuple[int, int]]:
    from firmware.camera.photos import small_jpeg  # It loads numpy, which must not delay the start.

    return small_jpeg(file, long_side, most_bytes, is_turned)


def _cannot_listen(web: WebSettings, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {web.port} is in use. Stop the program that has it, or give another --port."
    if error.errno == errno.EACCES:
        return f"Port {web.port} needs privileges. Give a --port above 1023."
    return f"Cannot listen on {web.host}: it is not this machine's address. Give another --host."
