"""The doctor inside the running service, which asks the parts that it already holds."""

import contextlib
import importlib.metadata
import io
import logging
import platform
import re
import threading
import zipfile
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from companion.kit.errors import NotFound, NotSaved, Refused
from companion.play.table import Table
from companion.saves.export import export_game
from firmware import parts, system
from firmware.box.joining import Address
from firmware.doctor import host
from firmware.doctor.findings import Finding, Verdict
from firmware.drivers.hardware import Hardware
from firmware.settings import Settings

LOG_LINES = 200
LEFT_OUT = "[left out]"
LIBRARIES = ("shambler", "numpy", "opencv-python-headless", "gpiozero", "lgpio", "picamera2")


class RecentLog(logging.Handler):
    """The service may not read its own journal, and a laptop has none."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self.lines: deque[str] = deque(maxlen=LOG_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record))


class Checkup:
    """Keeps the log's last lines from when it is made until `close`."""

    def __init__(
        self,
        table: Table,
        folder: Path,
        settings: Settings,
        hardware: Hardware,
        camera_report: Callable[[], dict[str, Any]],
        address: Callable[[], Address],
    ) -> None:
        self._table, self._folder, self._settings = table, folder, settings
        self._hardware, self._camera_report, self._address = hardware, camera_report, address
        self._one_at_a_time = threading.Lock()
        self._log = RecentLog()
        logging.getLogger().addHandler(self._log)

    def close(self) -> None:
        logging.getLogger().removeHandler(self._log)

    def report(self) -> dict[str, object]:
        settings = msgspec.to_builtins(self._settings)
        del settings["hotspot"]["password"]
        with self._one_at_a_time:
            findings = list(self._findings())
        return {"findings": findings, "settings": settings, "installed": system.can_power_off()}

    def bug_report(self) -> bytes:
        """It is built from what is named here. No file of the data folder is copied."""
        report = {"system": _system(), **self.report(), "camera": self._camera_report()}
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("report.json", msgspec.json.format(msgspec.json.encode(report)))
            archive.writestr("log.txt", self._without_secrets("\n".join(list(self._log.lines))))
            if (saved_id := self._table.view.saved_id) is not None:
                # A report about damaged games must not fail on them.
                with contextlib.suppress(NotFound, NotSaved, Refused):
                    archive.writestr("game.shambler.gz", export_game(self._table, saved_id))
        return content.getvalue()

    def _without_secrets(self, text: str) -> str:
        for secret in filter(None, (self._settings.hotspot.password, self._address().code)):
            text = re.sub(re.escape(secret), LEFT_OUT, text, flags=re.IGNORECASE)
        return text

    def _findings(self) -> Iterator[Finding]:
        from firmware.doctor import fitted  # It loads OpenCV, which must not delay the start.

        found = [
            *host.check_power(),
            *host.check_storage(self._folder),
            host.check_network(self._address().url),
            *host.check_hotspot(self._settings.hotspot),
            fitted.check_reader(),
            *fitted.check_hardware(self._hardware, self._settings),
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
        yield Finding("camera", Verdict.NOTE, "None is wanted. Throws are entered by hand.")
    elif source == "drawn":
        yield Finding("camera", Verdict.NOTE, "A drawn tray stands in. See the Camera page.")
    elif report["size"]:
        width, height = report["size"]
        yield Finding("camera", Verdict.OK, f"In use: {report['name']}, {width}x{height}.")
        yield from (Finding("camera", Verdict.NOTE, words) for words in report["advice"])
    elif not report["fault"]:
        yield Finding("camera", Verdict.NOTE, "No picture has come yet. Check again.")


def _system() -> dict[str, str]:
    found = {"platform": platform.platform(), "python": platform.python_version()}
    if parts.on_a_pi():
        found["model"] = parts.PI_MODEL.read_text().rstrip("\0")
    for library in LIBRARIES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found[library] = importlib.metadata.version(library)
    return found
