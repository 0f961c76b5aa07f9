"""The owner's editor for the town map of Plants vs. Zombies, and the printable practice map."""

from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.kit.errors import NotFound
from companion.kit.language import say, translated
from companion.play.table import Table
from companion.pvz_town.maps.box import known_sheet
from companion.pvz_town.maps.file import MAP_FILE, practice_text, read_draft, written
from companion.pvz_town.maps.sheet import Sheet
from companion.saves.shelf import LARGEST_FILE, text_of
from web.bodies import LARGEST_PHOTO, read_body, read_bytes, read_stream, reply, small_jpeg
from web.game_pages.town_draft import Drafts, Review, review_of


class Edit(Struct):
    sheet: Sheet
    version: str | None = None


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("town", __name__)
    drafts = Drafts(table.shelf, small_jpeg)

    def changed(review: Review) -> Response:
        table.saves_changed()
        return reply(review)

    @blueprint.get("/town/map")
    def editor() -> str:
        return render_template("town.html", title=say("Your town map"), script="editor")

    @blueprint.get("/town/practice")
    def printout() -> str:
        return render_template("town.html", title=say("Practice map"), script="practice")

    @blueprint.get("/api/town/practice")
    def practice() -> Response:
        """For printing, so its objectives are in the box's language."""
        sheet = read_draft(practice_text())
        for objective in sheet.objective:
            objective.name = translated(objective.name)
        for scenario in sheet.scenario:
            scenario.objectives = [*map(translated, scenario.objectives)]
        return reply(review_of(sheet))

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
        return changed(drafts.put_to_use())

    @blueprint.get("/api/town/draft/file")
    def export() -> Response:
        headers = {"Content-Disposition": f"attachment; filename={MAP_FILE.name}"}
        return Response(written(drafts.sheet()), mimetype="application/toml", headers=headers)

    @blueprint.put("/api/town/draft/file")
    def take_in() -> Response:
        text = text_of(say("The map"), read_bytes(LARGEST_FILE))
        return changed(drafts.replace(read_draft(text)))

    @blueprint.post("/api/town/draft/again")
    def start_again() -> Response:
        return changed(drafts.replace(known_sheet()))

    @blueprint.post("/api/town/draft/back")
    def bring_back() -> Response:
        return changed(drafts.bring_back())

    @blueprint.put("/api/town/draft/photo")
    def take_photo() -> Response:
        return changed(drafts.take_photo(read_stream(LARGEST_PHOTO)))

    @blueprint.post("/api/town/draft/photo/turn")
    def turn_photo() -> Response:
        return reply(drafts.turn_photo())

    @blueprint.get("/api/town/photo/<string(length=16):photo_id>.jpg")
    def photo(photo_id: str) -> Response:
        """Its id follows from its content, so a phone need fetch it only once."""
        if not photo_id.isalnum():
            raise NotFound(say("That photo is not on this box. Take another."))
        headers = {"Cache-Control": "private, max-age=31536000, immutable"}
        return Response(drafts.photos.read(photo_id), mimetype="image/jpeg", headers=headers)

    return blueprint
