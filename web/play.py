"""The routes that watch and play the game on the table."""

from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct

from companion.kit.seats import Plays
from companion.play.table import Table
from web.bodies import read_body, reply
from web.streams import event_stream


class AtRevision(Struct):
    revision: int


class Answer(AtRevision):
    value: Any = None


class Correction(AtRevision):
    board: Any


class GoTo(AtRevision):
    step: int


class Next(AtRevision):
    through: int


class End(AtRevision):
    ask: bool = False


class Teach(AtRevision):
    on: bool


class SeatChange(AtRevision):
    name: str
    plays: Plays | None = None
    rename: str | None = None
    join: bool = False


class RulesChange(AtRevision):
    options: dict[str, Any]


def play_routes(table: Table) -> Blueprint:
    routes = Blueprint("play", __name__, url_prefix="/api")

    @routes.get("/table")
    def view() -> Response:
        return Response(table.shown[1], mimetype="application/json")

    @routes.get("/events")
    def events() -> Response:
        serial = -1

        def news(seconds: float) -> bytes | None:
            nonlocal serial
            table.wait(serial, seconds)
            view, encoded = table.shown
            if view.serial == serial:
                return None
            serial = view.serial
            return encoded

        return event_stream(news)

    @routes.post("/answer")
    def answer() -> Response:
        body = read_body(Answer)
        return reply(table.answer(body.revision, body.value))

    @routes.post("/next")
    def next_scenes() -> Response:
        body = read_body(Next)
        return reply(table.next(body.revision, body.through))

    @routes.post("/set-up")
    def set_up() -> Response:
        return reply(table.set_up_board(read_body(AtRevision).revision))

    @routes.post("/take-down")
    def take_down() -> Response:
        return reply(table.take_down(read_body(AtRevision).revision))

    @routes.post("/teach")
    def teach() -> Response:
        body = read_body(Teach)
        return reply(table.teach(body.revision, body.on))

    @routes.post("/amend")
    def amend() -> Response:
        body = read_body(Answer)
        return reply(table.amend(body.revision, body.value))

    @routes.post("/correct")
    def correct() -> Response:
        body = read_body(Correction)
        return reply(table.correct(body.revision, body.board))

    @routes.post("/seats")
    def seats() -> Response:
        body = read_body(SeatChange)
        if body.join:
            return reply(table.join(body.revision, body.name, body.plays or "person"))
        return reply(table.change_seat(body.revision, body.name, body.plays, body.rename))

    @routes.post("/options")
    def options() -> Response:
        body = read_body(RulesChange)
        return reply(table.change_rules(body.revision, body.options))

    @routes.post("/end")
    def end() -> Response:
        body = read_body(End)
        return reply(table.end(body.revision, ask=body.ask))

    @routes.post("/again")
    def again() -> Response:
        return reply(table.play_again(read_body(AtRevision).revision))

    @routes.post("/undo")
    def undo() -> Response:
        return reply(table.undo(read_body(AtRevision).revision))

    @routes.post("/redo")
    def redo() -> Response:
        return reply(table.redo(read_body(AtRevision).revision))

    @routes.post("/go-to")
    def go_to() -> Response:
        body = read_body(GoTo)
        return reply(table.go_to(body.revision, body.step))

    @routes.get("/fixes")
    def fixes() -> Response:
        return reply({"fixes": table.fixes()})

    @routes.get("/forecast")
    def forecast() -> Response:
        forecast = table.forecast(request.args.get("place"))
        return reply({"forecast": forecast, "places": table.forecast_places()})

    @routes.get("/board/<int:revision>/<int:scene>")
    def board_after(revision: int, scene: int) -> Response:
        return reply({"board": table.board_after(revision, scene)})

    return routes
