"""The owner's editor for the town map of Plants vs. Zombies, and the printable practice map."""

from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.play.table import Table
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.draft import Drafts, review_of
from companion.pvz_town.maps.file import MAP_FILE, practice_text, read_draft, read_map, written
from companion.pvz_town.maps.sheet import Sheet
from companion.saves.shelf import LARGEST_FILE, text_of
from web.bodies import read_body, read_bytes, reply


class Edit(Struct):
    sheet: Sheet
    version: str | None = None


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("town", __name__)
    drafts = Drafts(table.shelf)

    @blueprint.get("/town/map")
    def editor() -> str:
        return render_template("town.html", title="Your town map", script="editor")

    @blueprint.get("/town/practice")
    def printout() -> str:
        return render_template("town.html", title="Practice map", script="practice")

    @blueprint.get("/api/town/practice")
    def practice() -> Response:
        return reply(review_of(read_map(practice_text())))

    @blueprint.get("/api/town/known")
    def known() -> Response:
        return reply(review_of(known_sheet()))

    @blueprint.get("/api/town/draft")
    def draft() -> Response:
        return reply(drafts.review())

    @blueprint.put("/api/town/draft")
    def keep() -> Response:
        edit = read_body(Edit)
        return reply(drafts.keep(edit.sheet, edit.version))

    @blueprint.post("/api/town/draft/use")
    def put_to_use() -> Response:
        return reply(drafts.put_to_use())

    @blueprint.get("/api/town/draft/file")
    def export() -> Response:
        headers = {"Content-Disposition": f"attachment; filename={MAP_FILE.name}"}
        return Response(written(drafts.sheet()), mimetype="application/toml", headers=headers)

    @blueprint.put("/api/town/draft/file")
    def take_in() -> Response:
        text = text_of("The map", read_bytes(LARGEST_FILE, "The map"))
        return reply(drafts.keep(read_draft(text)))

    return blueprint
