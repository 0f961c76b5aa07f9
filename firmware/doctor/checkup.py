"""The doctor inside the running service, which asks the parts that it already holds."""

import contextlib
import importlib.metadata
import io
import platform
import re
import threading
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from companion.kit.errors import NotFound, NotSaved, Refused
from companion.kit.language import say
from companion.play.table import Table
from companion.saves.export import export_game
from firmware import parts, system
from firmware.box.joining import Address
from firmware.doctor import host
from firmware.doctor.findings import Finding, Verdict
from firmware.doctor.guided import GuidedCheck
from firmware.drivers.hardware import Hardware
from firmware.kept_log import KeptLog
from firmware.settings import Settings

LEFT_OUT = "[left out]"
LIBRARIES = ("shambler", "numpy", "opencv-python-headless", "gpiozero", "lgpio", "picamera2")


class Checkup:
    def __init__(
        self,
        table: Table,
        settings: Callable[[], Settings],
        hardware: Hardware,
        camera_report: Callable[[], dict[str, Any]],
        address: Callable[[], Address],
        log: KeptLog,
        guided: GuidedCheck,
    ) -> None:
        self._table, self._settings, self._log, self._guided = table, settings, log, guided
        self._hardware, self._camera_report, self._address = hardware, camera_report, address
        self._one_at_a_time = threading.Lock()

    def report(self) -> dict[str, object]:
        settings = msgspec.to_builtins(self._settings())
        del settings["hotspot"]["password"]
        with self._one_at_a_time:
            findings = list(self._findings())
        return {"findings": findings, "settings": settings, "installed": system.is_installed()}

    def bug_report(self) -> bytes:
        """It is built from what is named here, so it holds no key or password."""
        report: dict[str, object] = {
            "system": _system(),
            **self.report(),
            "camera": self._camera_report(),
        }
        report["guided_check"] = {"to_mend": self._guided.findings(), "record": self._guided.record}
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("report.json", msgspec.json.format(msgspec.json.encode(report)))
            archive.writestr("log.txt", self._without_secrets(self._log.text()))
            if (saved_id := self._table.view.saved_id) is not None:
                # A report about damaged games must not fail on them.
                with contextlib.suppress(NotFound, NotSaved, Refused):
                    archive.writestr("game.shambler.gz", export_game(self._table, saved_id))
        return content.getvalue()

    def _without_secrets(self, text: str) -> str:
        for secret in filter(None, (self._settings().hotspot.password, self._address().code)):
            text = re.sub(re.escape(secret), LEFT_OUT, text, flags=re.IGNORECASE)
        return text

    def _findings(self) -> Iterator[Finding]:
        from firmware.doctor import wired  # It loads OpenCV, which must not delay the start.

        found = [
            *host.check_power(),
            *host.check_storage(self._table.folder),
            host.check_network(self._address().url),
            *(host.check_hotspot(self._settings().hotspot) if system.is_installed() else ()),
            wired.check_reader(),
            *wired.check_hardware(self._hardware, self._settings()),
            *_camera_findings(self._camera_report()),
        ]
        faults = self._table.view.faults
        yield from (Finding(part, Verdict.MEND, fault) for part, fault in faults.items())
        for finding in found:
            is_told = finding.part in faults and finding.verdict is Verdict.OK
            if not is_told and finding.text not in faults.values():
                yield finding


def _camera_findings(report: dict[str, Any]) -> Iterator[Finding]:
    source = msgspec.to_builtins(report["tray"])["source"]
    if source == "none":
        yield Finding("camera", Verdict.NOTE, say("None is wanted. Throws are entered by hand."))
    elif source == "drawn":
        yield Finding("camera", Verdict.NOTE, say("A drawn tray stands in. See the Camera page."))
    elif report["size"]:
        width, height = report["size"]
        words = say("In use: {name}, {size}.", name=report["name"], size=f"{width}x{height}")
        yield Finding("camera", Verdict.OK, words)
        yield from (Finding("camera", Verdict.NOTE, words) for words in report["advice"])
    elif not report["fault"]:
        yield Finding("camera", Verdict.NOTE, say("No picture has come yet. Check again."))


def _system() -> dict[str, str]:
    found = {"platform": platform.platform(), "python": platform.python_version()}
    if parts.on_a_pi():
        found["model"] = parts.PI_MODEL.read_text().rstrip("\0")
    for library in LIBRARIES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found[library] = importlib.metadata.version(library)
    return found
