"""Zombie Plague's print pack: the board, the figures, the cards and the rules on a page."""

from typing import Any

from flask import Blueprint, render_template, request
from msgspec.structs import replace

from companion.kit.language import translated
from companion.play.table import Table
from companion.zombie_plague.board import house_board
from companion.zombie_plague.board_file import FILE_NAME, authors_board, read_plan
from companion.zombie_plague.game import ZombiePlague
from companion.zombie_plague.options import Rules
from companion.zombie_plague.rules.cards import CARDS
from companion.zombie_plague.steps.setting_up import IN_THE_PRINT_PACK
from companion.zombie_plague.texts.cards import card_kind, card_name, effect
from companion.zombie_plague.texts.topics import topics


def drawn(text: str) -> dict[str, Any]:
    return house_board(read_plan(text).house)


def routes(table: Table) -> Blueprint:
    blueprint = Blueprint("plague", __name__)

    @blueprint.get("/plague/print")
    def print_pack() -> str:
        """With the board that a new game would use or, for `?board=table`, the game's own."""
        view = table.view
        if request.args.get("board") == "table" and view.game == ZombiePlague.id and view.board:
            house, rules = view.board["house"], view.options
        else:
            house, rules = drawn(table.shelf.read(FILE_NAME) or authors_board()), Rules()
        return render_template(
            "plague.html",
            house=house,
            is_owners=house["squares"] != drawn(authors_board())["squares"],
            cards=[(card_kind(card), card_name(card), effect(card)) for card in CARDS],
            zombies=IN_THE_PRINT_PACK,
            colours=ZombiePlague.colours,
            topics=topics(replace(rules, goal="nightfall")),
            credit=translated(ZombiePlague.credit),
        )

    return blueprint
