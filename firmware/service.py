"""The whole box, wired together: the table, its pages, the buttons, the OLED and the camera."""

import errno
import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO, Self

from companion.kit import language
from companion.kit.language import marked, say
from companion.play.table import Table
from companion.play.view import View
from firmware import system
from firmware.box.joining import Address
from firmware.box.loop import Loop
from firmware.box.on_page import BoxOnPage
from firmware.box.requests import Call
from firmware.box.screens import Row
from firmware.box.tray import tray_in
from firmware.camera.link import CameraLink
from firmware.doctor.checkup import Checkup
from firmware.doctor.guided import GuidedCheck
from firmware.doctor.guided_screen import Presenter
from firmware.drivers.buzzer import Sound
from firmware.drivers.hardware import Hardware
from firmware.kept_log import KeptLog
from firmware.network import table_url
from firmware.owner.changed_settings import ChangedSettings
from firmware.owner.controls import OwnerControls
from firmware.parts import PartFault, on_a_pi
from firmware.settings import Settings, WebSettings
from firmware.table_code import new_code, stored_code
from firmware.wifi.control import News, WifiControl
from web.app import Link, create_app
from web.box import box_routes
from web.camera import camera_blueprint
from web.diagnostics import diagnostics_routes, owner_routes
from web.guards import Door
from web.secure import SecureServer
from web.server import Server

PARTS = ("buttons", "buzzer", "panel")
ROUND_SECONDS = 2.0
"""How often the address is looked up, and systemd told that all is well."""
PAGES_PATIENCE = 5.0

log = logging.getLogger(__name__)


class Service:
    """Runs from the moment it is made until `close`, which leaves the table open.

    Raises PartFault if it cannot listen, or the camera's source does not exist.
    """

    def __init__(
        self,
        table: Table,
        folder: Path,
        settings: Settings,
        code: str | None = None,
        language: str | None = None,
    ) -> None:
        """`code` and `language` take the place of those that are kept."""
        self.table, self._folder = table, folder
        self._kept = ChangedSettings(folder, settings)
        self._kept.settle()
        self._camera_settings = self._kept.settings.camera
        self.address = Address(code or stored_code(folder) or new_code(folder))
        self._faults, self._addressing = threading.Lock(), threading.RLock()
        with ExitStack() as opened:
            self.log = KeptLog(folder)
            opened.callback(self.log.close)
            self._open(self._kept.settings, language or self._kept.settings.language, opened)
            self._opened = opened.pop_all()

    def _open(self, settings: Settings, speaks: str, opened: ExitStack) -> None:
        """The pages and the OLED come first, as a Pi takes seconds to load OpenCV."""
        self._speak(speaks or language.ENGLISH)
        self.camera = CameraLink(self.table, self._folder, settings.camera, on_a_pi())
        self.loop = Loop(self.table, self.camera, self._address, system.power_off, self._rows)
        opened.callback(self.loop.close)
        self.hardware = Hardware(settings, self.loop.deliver, self._publish_faults)
        opened.callback(self.hardware.close)
        self._publish_faults()
        self.controls = OwnerControls(
            self._kept, self.loop, self._address, self._apply, self._speak, self._new_code
        )
        self.controls.has_a_language = bool(speaks)
        presenter, wiring = Presenter(self.loop, self._address), self.hardware.buttons.wiring
        self.guided: GuidedCheck = GuidedCheck(
            self._folder,
            wiring,
            self.camera.try_out,
            lambda: presenter.follow(self.guided),
        )
        opened.callback(self.guided.close)
        self._secure = SecureServer(
            self._folder / "tls.pem", settings.web.host, settings.web.secure_port
        )
        opened.callback(self._secure.close)
        self.loop.start(
            self.hardware.panel, self._follow, lambda: self.hardware.buzzer.play(Sound.TURN)
        )
        self.server = opened.enter_context(self._serve(settings.web))
        opened.callback(self.camera.close)
        if system.is_installed():
            self.controls.wifi = WifiControl(
                settings.hotspot, self._hear, lambda: self.server.streams.open > 0
            )
            opened.callback(self.controls.wifi.close)
            self.controls.wifi.start()
            if not (self.guided.was_offered or self.table.saved_games()):
                self.guided.offer()
        self.find_address()
        self.camera.start()

    def _serve(self, web: WebSettings) -> Server:
        checkup = Checkup(
            self.table,
            lambda: self._kept.settings,
            self.hardware,
            self.camera.report,
            self._address,
            self.log,
            self.guided,
        )
        routes = [
            camera_blueprint(self.camera, lambda: self._secure.open(app, self.server.port)),
            diagnostics_routes(checkup, self.guided),
            owner_routes(self.controls),
        ]
        links = [Link(marked("Camera"), "/camera"), Link(marked("Check-up"), "/diagnostics")]
        if not self.hardware.real:
            routes.append(box_routes(BoxOnPage(self.loop, self.hardware)))
            links.insert(0, Link(marked("The box"), "/box"))
        app = create_app(self.table, self.address.code, routes, links, _small_jpeg)
        self._door: Door = app.extensions["door"]
        self._door.hint = self._where_the_code_is
        try:
            server = Server(app, web.host, web.port)
        except OSError as error:
            raise PartFault(_cannot_listen(web, error)) from None
        self._secure.reopen(app, server.port)
        return server

    def find_address(self) -> None:
        with self._addressing:
            before, wifi = self.address, self.controls.wifi
            url = table_url(self._kept.settings.web.host, self.server.port)
            self.address = Address(before.code, url, wifi.serving if wifi else None)
        if self.address != before:
            self.loop.redraw()

    def run_until(self, stop: threading.Event) -> None:
        """A box that has hung falls silent, and systemd's watchdog starts it again."""
        system.notify_ready()
        while not stop.wait(ROUND_SECONDS):
            if hung := self.hung():
                log.error("No answer from %s.", hung)
                continue
            system.notify_alive()
            self.find_address()
            self.controls.approval.expire()
            self.log.flush()
            self.table.set_status("check_offered", self.guided.stage == "offer" or None)
        system.notify_stopping()

    def hung(self) -> str | None:
        """What only a restart would mend. No camera, panel or network is among them."""
        checks: dict[str, Callable[[], bool]] = {
            "the table": self.table.is_healthy,
            "the buttons": self.hardware.buttons.is_healthy,
            "the screens": self.loop.is_healthy,
            "the pages": lambda: self.server.answers(PAGES_PATIENCE),
            "the secure page": lambda: self._secure.answers(PAGES_PATIENCE),
        }
        return next((name for name, is_healthy in checks.items() if not is_healthy()), None)

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception):
            log.error("The service failed.", exc_info=error)
        self.close()

    def _address(self) -> Address:
        return self.address

    def _where_the_code_is(self) -> str:
        if not self.hardware.real:
            return say("It is in the terminal where Shambler was started.")
        return say(
            "Hold OK on the box to see it. If its screen is dark, run on the box: {command}",
            command="sudo shambler doctor",
        )

    def _rows(self) -> list[Row]:
        check = Row("check", say("Check the box"), lambda: Call(self.guided.start))
        return [*self.controls.rows(), check]

    def _new_code(self) -> None:
        with self._addressing:
            self.address = replace(self.address, code=new_code(self._folder))
            self._door.change(self.address.code)
        self.controls.approval.withdraw()
        if not self.hardware.real:  # The page that stands in for the OLED is signed out too.
            print(f"Table code: {self.address.code}", flush=True)

    def _hear(self, news: News) -> None:
        self.find_address()
        self.controls.hear(news)

    def _speak(self, code: str) -> None:
        if code != language.language():
            language.set_language(code)
            self.table.say_again()
        self.table.set_status("language", code)

    def _apply(self, settings: Settings) -> None:
        self.hardware.reconfigure(settings)
        if settings.camera != self._camera_settings:
            self._camera_settings = settings.camera
            self.camera.reconfigure(settings.camera)

    def _publish_faults(self) -> None:
        """The drivers call this from their threads, some while they are still being made."""
        with self._faults:
            faults = self.hardware.faults() if hasattr(self, "hardware") else {}
            for part in PARTS:
                self.table.set_fault(part, faults.get(part))

    def _follow(self, before: View, view: View) -> None:
        if view.saved_id != before.saved_id:
            self.guided.stop()
        was, tray = tray_in(before), tray_in(view)
        is_next = view.saved_id == before.saved_id and view.step > before.step
        if is_next and view.recent[-1].given.source == "camera":
            self.hardware.buzzer.play(Sound.TAKEN)
        elif tray and tray.doubt and not (was and was.doubt):
            self.hardware.buzzer.play(Sound.DOUBT)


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
