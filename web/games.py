"""The routes that start games and keep them, and the owner's files that they use."""

import datetime
import io
from typing import Any

from flask import Blueprint, Response, request, send_file
from msgspec import Struct

from companion.kit.errors import NotFound
from companion.kit.game import Game
from companion.kit.setup import LONGEST_NAME, settings_of
from companion.play.table import Table
from companion.saves.export import LARGEST_EXPORT, export_game, import_game
from companion.saves.shelf import LARGEST_FILE, Shelf
from companion.saves.whole_box import LARGEST_BOX, packed_box, restore_box
from web.bodies import read_body, read_bytes, read_stream, reply
from web.guards import joined_only


class NewGame(Struct):
    game: str
    players: list[str]
    seed: int | None = None
    options: dict[str, Any] | None = None
    colours: list[str] | None = None
    bots: list[str] = []


def _listing(game: Game[Any], shelf: Shelf) -> dict[str, object]:
    return {
        "id": game.id,
        "title": game.title,
        "credit": game.credit,
        "players": {"min": game.player_counts[0], "max": game.player_counts[-1]},
        "longest_name": LONGEST_NAME,
        "colours": game.colours,
        "fixed_seats": game.fixed_seats,
        "seat_kinds": game.seat_kinds,
        "bots_need": game.bots_need,
        "takes_latecomers": game.takes_latecomers,
        "standings_rule": game.standings_rule,
        "battles": [*game.battles(game.rules_type())],
        "settings": settings_of(game.rules_type),
        "presets": game.presets,
        "files": [file.name for file in game.files],
        "links": game.links,
        "advice": game.advice([file.name for file in game.files if shelf.has(file.name)]),
    }


def game_routes(table: Table) -> Blueprint:
    routes = Blueprint("games", __name__, url_prefix="/api")

    @routes.get("/catalogue")
    def catalogue() -> Response:
        return reply({"games": [_listing(game, table.shelf) for game in table.games.values()]})

    @routes.post("/games")
    def start() -> Response:
        new = read_body(NewGame)
        return reply(
            table.start(new.game, new.players, new.options, new.seed, new.colours, bots=new.bots)
        )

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
    @joined_only
    def export(saved_id: int) -> Response:
        name = table.saved_game(saved_id).saved.file_name
        content = io.BytesIO(export_game(table, saved_id))
        return send_file(content, "application/gzip", as_attachment=True, download_name=name)

    @routes.post("/games/import")
    def take_in() -> Response:
        saved_id = import_game(table, read_stream(LARGEST_EXPORT, "That file"))
        table.saves_changed()
        return reply(table.saved_game(saved_id).saved)

    @routes.get("/whole-box")
    @joined_only
    def download() -> Response:
        disposition = f"attachment; filename=shambler-box-{datetime.date.today()}.zip"
        headers = {"Content-Disposition": disposition}
        return Response(packed_box(table), mimetype="application/zip", headers=headers)

    @routes.post("/whole-box")
    def restore() -> Response:
        return reply(restore_box(table, read_stream(LARGEST_BOX, "That file")))

    return routes


def file_routes(table: Table) -> Blueprint:
    routes = Blueprint("files", __name__, url_prefix="/api/files")
    shelf = table.shelf

    @routes.get("")
    def files() -> Response:
        listed = [
            {
                "name": name,
                "label": file.label,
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
            raise NotFound(f"{name} has not been entered. Start from its example.")
        return Response(text, mimetype="text/plain")

    @routes.put("/<name>")
    def write(name: str) -> Response:
        shelf.write(name, read_bytes(LARGEST_FILE, shelf.file(name).name))
        table.saves_changed()
        return files()

    @routes.delete("/<name>")
    def remove(name: str) -> Response:
        shelf.remove(name)
        table.saves_changed()
        return files()

    return routes
