"""The camera page, and the routes by which phones see and use the tray."""

from collections.abc import Callable
from typing import IO, Annotated, Protocol

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct
from werkzeug.exceptions import TooManyRequests

from companion.kit.errors import NotFound, Refused
from companion.kit.language import say
from web.bodies import read_body, read_bytes, read_query, read_stream, reply
from web.play import AtRevision
from web.secure import origin

LARGEST_PHOTO = 30_000_000
LARGEST_FRAME = 500_000


class TooFast(TooManyRequests):
    """A phone sends more frames than the box takes."""


class CameraDesk(Protocol):
    """What the pages may ask of the camera. Whatever it cannot do raises Refused."""

    def report(self) -> dict[str, object]: ...
    def picture(self) -> bytes | None: ...
    def corrected(self, name: str) -> bytes | None: ...
    def use_lying(self, revision: int, again: bool) -> None: ...
    def name_doubt(self, revision: int, face: int) -> None: ...
    def restart_throw(self, revision: int) -> None: ...
    def throw(self, revision: int) -> None: ...
    def mark(self, left: float, top: float, right: float, bottom: float) -> None: ...
    def forget(self) -> None: ...
    def hold(self) -> None: ...
    def photograph(self, revision: int, file: IO[bytes]) -> None: ...
    def choices(self) -> dict[str, object]: ...
    def choose(self, source: str) -> None: ...
    def begin_phone(self, last_ticket: str) -> dict[str, object]: ...
    def phone_frame(self, ticket: str, seconds: float, jpeg: bytes) -> int: ...
    def end_phone(self, ticket: str) -> None: ...


class Use(AtRevision):
    again: bool = True


class Choice(Struct):
    source: str


class Phone(Struct):
    ticket: str


class Return(Struct):
    ticket: str = ""


class PhoneFrame(Phone):
    ms: Annotated[float, Meta(ge=0, le=1e12)]


class Face(AtRevision):
    face: int


class Area(Struct):
    left: float
    top: float
    right: float
    bottom: float


def camera_blueprint(desk: CameraDesk, open_secure: Callable[[], int] | None = None) -> Blueprint:
    """`open_secure` starts to serve these routes over TLS, and returns the port."""
    routes = Blueprint("camera", __name__)

    @routes.get("/camera")
    def page() -> str:
        return render_template("camera.html")

    @routes.get("/api/camera")
    def report() -> Response:
        return reply(desk.report())

    @routes.get("/api/camera/picture")
    def picture() -> Response:
        jpeg = desk.picture()
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @routes.get("/api/camera/corrected/<name>")
    def corrected(name: str) -> Response:
        if (archive := desk.corrected(name)) is None:
            raise NotFound(say("That throw is not kept. The camera page lists those that are."))
        response = Response(archive, mimetype="application/zip")
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    @routes.post("/api/camera/use")
    def use() -> Response:
        body = read_body(Use)
        desk.use_lying(body.revision, body.again)
        return reply({})

    @routes.post("/api/camera/face")
    def face() -> Response:
        body = read_body(Face)
        desk.name_doubt(body.revision, body.face)
        return reply({})

    @routes.post("/api/camera/restart")
    def restart() -> Response:
        desk.restart_throw(read_body(AtRevision).revision)
        return reply({})

    @routes.post("/api/camera/throw")
    def throw() -> Response:
        desk.throw(read_body(AtRevision).revision)
        return reply({})

    @routes.post("/api/camera/area")
    def area() -> Response:
        body = read_body(Area)
        desk.mark(body.left, body.top, body.right, body.bottom)
        return reply({})

    @routes.post("/api/camera/forget")
    def forget() -> Response:
        desk.forget()
        return reply({})

    @routes.post("/api/camera/hold")
    def hold() -> Response:
        desk.hold()
        return reply({})

    @routes.post("/api/camera/photo")
    def photo() -> Response:
        desk.photograph(read_query(AtRevision).revision, read_stream(LARGEST_PHOTO))
        return reply({})

    @routes.get("/api/camera/sources")
    def sources() -> Response:
        return reply(desk.choices())

    @routes.post("/api/camera/source")
    def source() -> Response:
        desk.choose(read_body(Choice).source)
        return reply({})

    @routes.post("/api/camera/secure")
    def secure() -> Response:
        if open_secure is None:
            raise Refused(say("This server has no secure page. Photograph each throw instead."))
        return reply({"url": f"{origin('https', request.host, open_secure())}/camera#phone"})

    @routes.post("/api/camera/phone")
    def begin_phone() -> Response:
        return reply(desk.begin_phone(read_query(Return).ticket))

    @routes.post("/api/camera/phone/frame")
    def phone_frame() -> Response:
        jpeg, sent = read_bytes(LARGEST_FRAME), read_query(PhoneFrame)
        return reply({"next_ms": desk.phone_frame(sent.ticket, sent.ms / 1000, jpeg)})

    @routes.post("/api/camera/phone/stop")
    def end_phone() -> Response:
        desk.end_phone(read_body(Phone).ticket)
        return reply({})

    return routes
