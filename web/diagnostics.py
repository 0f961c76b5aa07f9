"""The check-up page: what `shambler doctor` would find, and one download for a bug report."""

import io
from typing import Protocol

from flask import Blueprint, Response, render_template, send_file

from web.bodies import reply


class Doctor(Protocol):
    def report(self) -> dict[str, object]: ...

    def bug_report(self) -> bytes:
        """A zip file that holds no secret."""


def diagnostics_routes(doctor: Doctor) -> Blueprint:
    routes = Blueprint("diagnostics", __name__)

    @routes.get("/diagnostics")
    def page() -> str:
        return render_template("diagnostics.html")

    @routes.get("/api/diagnostics")
    def report() -> Response:
        return reply(doctor.report())

    @routes.get("/api/diagnostics/bug-report")
    def bug_report() -> Response:
        content, name = io.BytesIO(doctor.bug_report()), "shambler-bug-report.zip"
        return send_file(content, "application/zip", as_attachment=True, download_name=name)

    return routes
