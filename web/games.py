"""The routes that start games and keep them, and the owner's files that they use."""

import datetime
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, request
from msgspec import Struct

from companion.kit.errors import NotFound
from companion.kit.language import say, translated
from companion.play.catalogue import catalogue
from companion.play.table import Table
from companion.saves.export import LARGEST_EXPORT, export_in_pieces, import_game
from companion.saves.shelf import LARGEST_FILE
from companion.saves.whole_box import LARGEST_BOX, packed_box, restore_box
from web.bodies import read_body, read_bytes, read_stream, reply


class NewGame(Struct):
    game: str
    players: list[str]
    seed: int | None = None
    options: dict[str, Any] | None = None
    colours: list[str] | None = None
    bots: list[str] = []
    teach: bool = False


def _download(pieces: Iterator[bytes], kind: str, name: str) -> Response:
    """It is sent as it is made, so it takes no room in memory or on the disk."""
    response = Response(pieces, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def game_routes(table: Table) -> Blueprint:
    routes = Blueprint("games", __name__, url_prefix="/api")

    @routes.get("/catalogue")
    def offered() -> Response:
        return reply(catalogue(table.games, table.shelf))

    @routes.post("/games")
    def start() -> Response:
        new = read_body(NewGame)
        given = new.game, new.players, new.options, new.seed, new.colours
        return reply(table.start(*given, bots=new.bots, teach=new.teach))

    @routes.get("/games")
    def saved() -> Response:
        return reply({"games": table.saved_games()})

    @routes.post("/games/<int:saved_id>/resume")
    def resume(saved_id: int) -> Response:
        return reply(table.resume(saved_id))

    @routes.delete("/games/<int:saved_id>")
    def delete(saved_id: int) -> Response:
        return reply(table.delete(saved_id))

    @routes.get("/games/<int:saved_id>/export")
    def export(saved_id: int) -> Response:
        name = table.saved_game(saved_id).saved.file_name
        return _download(export_in_pieces(table.store, saved_id), "application/gzip", name)

    @routes.post("/games/import")
    def take_in() -> Response:
        saved_id = import_game(table, read_stream(LARGEST_EXPORT))
        table.saves_changed()
        return reply(table.saved_game(saved_id).saved)

    @routes.get("/whole-box")
    def download() -> Response:
        name = f"shambler-box-{datetime.date.today()}.zip"
        return _download(packed_box(table), "application/zip", name)

    @routes.post("/whole-box")
    def restore() -> Response:
        return reply(restore_box(table, read_stream(LARGEST_BOX)))

    return routes


def file_routes(table: Table) -> Blueprint:
    routes = Blueprint("files", __name__, url_prefix="/api/files")
    shelf = table.shelf

    @routes.get("")
    def files() -> Response:
        listed = [
            {
                "name": name,
                "label": translated(file.label),
                "page": file.page,
                "entered": shelf.has(name),
                "started": shelf.has(file.draft),
            }
            for name, file in shelf.files.items()
        ]
        return reply({"files": listed})

    @routes.get("/<name>")
    def read(name: str) -> Response:
        text = shelf.file(name).example() if "example" in request.args else shelf.read(name)
        if text is None:
            raise NotFound(say("{name} has not been entered. Start from its example.", name=name))
        return Response(text, mimetype="text/plain")

    @routes.put("/<name>")
    def write(name: str) -> Response:
        shelf.write(name, read_bytes(LARGEST_FILE))
        table.saves_changed()
        return files()

    @routes.delete("/<name>")
    def remove(name: str) -> Response:
        shelf.remove(name)
        table.saves_changed()
        return files()

    return routes
