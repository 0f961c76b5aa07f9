"""Zombie Plague's print pack: the board, the figures, the cards and the rules on a page."""

from flask import Blueprint, render_template

from companion.play.table import Table
from companion.zombie_plague.board import house_board
from companion.zombie_plague.board_file import FILE_NAME, authors_board, read_plan
from companion.zombie_plague.game import ZombiePlague
from companion.zombie_plague.rules.cards import CARDS, EFFECTS, kind_of


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("plague", __name__)

    @blueprint.get("/plague/print")
    def print_pack() -> str:
        """With the board that a new game would use."""
        owners = table.shelf.read(FILE_NAME)
        return render_template(
            "plague.html",
            house=house_board(read_plan(owners or authors_board()).house),
            is_owners=owners is not None,
            cards=[(kind_of(card), name, EFFECTS[card]) for card, name in CARDS.items()],
            colours=ZombiePlague.colours,
            credit=ZombiePlague.credit,
        )

    return blueprint
