"""The page on which the owner enters Plants vs. Zombies cards. It saves through /api/files."""

import msgspec
from flask import Blueprint, Response, render_template

from companion.play.table import Table
from companion.pvz.card_file import FORMAT, LONGEST_NAME, LONGEST_NOTE, NAME, entered_cards
from companion.pvz.cards import power_of
from companion.pvz.game import PvzGame
from web.bodies import reply


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("cards", __name__)

    @blueprint.get("/cards")
    def page() -> str:
        return render_template("cards.html")

    @blueprint.get("/api/cards")
    def cards() -> Response:
        """Each entry as the file has it, with its power in words."""
        entries = [
            {"entry": msgspec.to_builtins(card), "power": power_of(card)}
            for card in entered_cards(table.shelf.texts(PvzGame.files))
        ]
        longest = {"name": LONGEST_NAME, "note": LONGEST_NOTE}
        return reply({"file": NAME, "format": FORMAT, "longest": longest, "cards": entries})

    return blueprint
