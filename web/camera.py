"""The camera page, and the routes by which phones see and use the tray."""

from typing import Protocol

from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.kit.errors import NotFound
from web.bodies import read_body, reply
from web.guards import joined_only
from web.play import AtRevision


class CameraDesk(Protocol):
    """What the pages may ask of the camera. Whatever it cannot do raises Refused."""

    def report(self) -> dict[str, object]: ...
    def picture(self) -> bytes | None: ...
    def corrected(self, name: str) -> bytes | None: ...
    def use_lying(self, revision: int) -> None: ...
    def name_doubt(self, revision: int, face: int) -> None: ...
    def restart_throw(self, revision: int) -> None: ...
    def throw(self, revision: int) -> None: ...
    def mark(self, left: float, top: float, right: float, bottom: float) -> None: ...
    def forget(self) -> None: ...


class Face(AtRevision):
    face: int


class Area(Struct):
    left: float
    top: float
    right: float
    bottom: float


def camera_blueprint(desk: CameraDesk) -> Blueprint:
    routes = Blueprint("camera", __name__)

    @routes.get("/camera")
    def page() -> str:
        return render_template("camera.html")

    @routes.get("/api/camera")
    @joined_only
    def report() -> Response:
        return reply(desk.report())

    @routes.get("/api/camera/picture")
    @joined_only
    def picture() -> Response:
        jpeg = desk.picture()
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @routes.get("/api/camera/corrected/<name>")
    @joined_only
    def corrected(name: str) -> Response:
        if (archive := desk.corrected(name)) is None:
            raise NotFound("That throw is not kept. The camera page lists those that are.")
        response = Response(archive, mimetype="application/zip")
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    @routes.post("/api/camera/use")
    def use() -> Response:
        desk.use_lying(read_body(AtRevision).revision)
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

    return routes
