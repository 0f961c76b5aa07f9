"""The page on which the owner enters Plants vs. Zombies cards, before a game or during one."""

import threading
from functools import partial

import msgspec
from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.play.table import Table
from companion.pvz.card_file import (
    LONGEST_NAME,
    LONGEST_NOTE,
    NAME,
    entered_cards,
    read_cards,
    written,
)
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
    old: Card | None = None


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("cards", __name__)
    one_at_a_time = threading.Lock()

    def entered() -> list[Card]:
        return entered_cards(table.shelf.texts(PvzGame.files))

    @blueprint.get("/cards")
    def page() -> str:
        return render_template("cards.html")

    @blueprint.get("/api/cards")
    def cards(in_game: bool = False) -> Response:
        """Each entry as the file has it, with its power in words."""
        entries = [{"entry": msgspec.to_builtins(card), "power": power(card)} for card in entered()]
        longest = {"name": LONGEST_NAME, "note": LONGEST_NOTE}
        return reply({"longest": longest, "cards": entries, "in_game": in_game})

    @blueprint.put("/api/cards")
    def swap() -> Response:
        """Other phones' entries are kept. A game on the table takes the change as a step."""
        change = read_body(Swap)
        with one_at_a_time:
            kept = entered()
            keys = [card.key for card in kept]
            at = keys.index(change.old.key) if change.old and change.old.key in keys else len(kept)
            kept[at : at + 1] = [change.new] if change.new else []
            text, view = written(kept), table.view
            read_cards(text)
            is_played = isinstance(table.games.get(view.game or ""), PvzGame) and not view.result
            if change.new and is_played:
                mend = partial(learn_card, change.new, old=change.old, answers=False)
                table.change(view.revision, mend)
            table.shelf.write(NAME, text.encode())
        table.saves_changed()
        return cards(in_game=is_played)

    @blueprint.post("/api/cards/learn")
    def learn() -> Response:
        """For the game on the table, as one step. The table then adds it to the file."""
        lesson = read_body(Lesson)
        return reply(
            table.change(lesson.revision, partial(learn_card, lesson.card, old=lesson.old))
        )

    return blueprint
