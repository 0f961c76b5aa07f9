"""Check-up: what `shambler doctor` would find, the guided check, and what an owner may change."""

import io
from collections.abc import Mapping
from typing import Annotated, Literal, Protocol

from flask import Blueprint, Response, render_template, request, send_file
from msgspec import Meta, Struct

from companion.kit import language
from web.bodies import read_body, reply

Text = Annotated[str, Meta(max_length=200)]


class Doctor(Protocol):
    def report(self) -> dict[str, object]: ...

    def bug_report(self) -> bytes:
        """A zip file that holds no secret."""


class Guided(Protocol):
    def shown(self) -> dict[str, object]: ...
    def start(self) -> None: ...
    def stop(self) -> None: ...
    def answer(self, is_yes: bool, serial: int) -> None: ...


class OwnerControls(Protocol):
    """Whatever is asked for waits for OK on the box, and `change` says how it stands."""

    has_a_language: bool

    def change(self) -> dict[str, str] | None: ...
    def settings(self) -> dict[str, object]: ...
    def ask_to_set(self, values: Mapping[str, object]) -> None: ...
    def networks(self) -> dict[str, object] | None: ...
    def ask_to_join(self, name: str, password: str) -> None: ...
    def ask_to_forget(self, name: str) -> None: ...
    def speak(self, code: str) -> None: ...


class GuidedAnswer(Struct):
    answer: Literal["start", "stop", "yes", "no"]
    serial: int = 0


class Network(Struct):
    name: Text
    password: Text = ""


class Language(Struct):
    language: Text


def diagnostics_routes(doctor: Doctor, guided: Guided) -> Blueprint:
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

    @routes.get("/api/diagnostics/guided")
    def step() -> Response:
        return reply(guided.shown())

    @routes.post("/api/diagnostics/guided")
    def answer() -> Response:
        body = read_body(GuidedAnswer)
        if body.answer == "start":
            guided.start()
        elif body.answer == "stop":
            guided.stop()
        else:
            guided.answer(body.answer == "yes", body.serial)
        return step()

    return routes


def owner_routes(controls: OwnerControls) -> Blueprint:
    routes = Blueprint("owner", __name__, url_prefix="/api")

    def asked() -> Response:
        return reply({"change": controls.change()}, 202)

    @routes.get("/change")
    def change() -> Response:
        return reply({"change": controls.change()})

    @routes.get("/settings")
    def settings() -> Response:
        return reply({"settings": controls.settings()})

    @routes.post("/settings")
    def ask_to_set() -> Response:
        controls.ask_to_set(read_body(dict[str, Text | int | bool]))
        return asked()

    @routes.get("/wifi")
    def networks() -> Response:
        return reply({"wifi": controls.networks()})

    @routes.post("/wifi/join")
    def ask_to_join() -> Response:
        network = read_body(Network)
        controls.ask_to_join(network.name, network.password)
        return asked()

    @routes.post("/wifi/forget")
    def ask_to_forget() -> Response:
        controls.ask_to_forget(read_body(Network).name)
        return asked()

    @routes.get("/language")
    def spoken() -> Response:
        """Until one is chosen, the browser's own is offered."""
        current, languages = language.language(), language.languages()
        browsers = (code.partition("-")[0].lower() for code, _ in request.accept_languages)
        wanted = next((code for code in browsers if code in languages), current)
        offered = None if controls.has_a_language or wanted == current else wanted
        chosen = {"chosen": controls.has_a_language, "offered": offered}
        return reply({"language": current, "languages": languages, **chosen})

    @routes.post("/language")
    def speak() -> Response:
        controls.speak(read_body(Language).language)
        return spoken()

    return routes
