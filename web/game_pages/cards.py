"""The page on which the owner enters Plants vs. Zombies cards, before a game or during one."""

import threading
from functools import partial

import msgspec
from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.play.table import Table
from companion.pvz.card_file import FORMAT, LONGEST_NAME, LONGEST_NOTE, NAME, entered_cards, written
from companion.pvz.cards import Card
from companion.pvz.game import PvzGame
from companion.pvz.steps.naming import learn_card
from companion.pvz.texts.names import power
from web.bodies import read_body, reply


class Swap(Struct):
    """One entry in place of another. Either may be missing."""

    old: Card | None = None
    new: Card | None = None


class Lesson(Struct):
    revision: int
    card: Card


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("cards", __name__)
    one_at_a_time = threading.Lock()

    def entered() -> list[Card]:
        return entered_cards(table.shelf.texts(PvzGame.files))

    @blueprint.get("/cards")
    def page() -> str:
        return render_template("cards.html")

    @blueprint.get("/api/cards")
    def cards() -> Response:
        """Each entry as the file has it, with its power in words."""
        entries = [{"entry": msgspec.to_builtins(card), "power": power(card)} for card in entered()]
        longest = {"name": LONGEST_NAME, "note": LONGEST_NOTE}
        return reply({"file": NAME, "format": FORMAT, "longest": longest, "cards": entries})

    @blueprint.put("/api/cards")
    def swap() -> Response:
        """What other phones have entered meanwhile is kept."""
        change = read_body(Swap)
        with one_at_a_time:
            kept = entered()
            keys = [card.key for card in kept]
            at = keys.index(change.old.key) if change.old and change.old.key in keys else len(kept)
            kept[at : at + 1] = [change.new] if change.new else []
            table.shelf.write(NAME, written(kept).encode())
        table.saves_changed()
        return cards()

    @blueprint.post("/api/cards/learn")
    def learn() -> Response:
        """For the game on the table, as one step. The table then adds it to the file."""
        lesson = read_body(Lesson)
        return reply(table.change(lesson.revision, partial(learn_card, lesson.card)))

    return blueprint
