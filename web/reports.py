"""The routes that only look: history, recap, help, dice and odds."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.kit.language import translated
from companion.kit.odds import battle_odds
from companion.kit.topics import Topic
from companion.play.table import Table
from companion.registry import find_game
from companion.reports.battle_kinds import kind_named
from companion.reports.fairness import judge_all
from companion.reports.history import history
from companion.reports.recap import recap
from web.bodies import read_query, reply


class Paging(Struct):
    before: int | None = None


class Asked(Struct):
    game: str | None = None


class Help(Struct):
    title: str
    topics: list[Topic]


class Battle(Struct):
    kind: str
    attackers: int
    defenders: int


def report_routes(table: Table) -> Blueprint:
    routes = Blueprint("reports", __name__, url_prefix="/api")

    @routes.get("/games/<int:saved_id>/history")
    def steps(saved_id: int) -> Response:
        return reply(history(table, saved_id, read_query(Paging).before))

    @routes.get("/games/<int:saved_id>/recap")
    def story(saved_id: int) -> Response:
        return reply(recap(table, saved_id))

    @routes.get("/help")
    def rules() -> Response:
        view = table.view
        game = find_game(
            read_query(Asked).game or view.game or next(iter(table.games)), table.games
        )
        in_force = view.options if game.id == view.game else game.rules_type()
        return reply(Help(translated(game.title), game.topics(in_force)))

    @routes.get("/dice")
    def dice() -> Response:
        return reply({"colours": judge_all(table.face_counts())})

    @routes.get("/odds")
    def odds() -> Response:
        battle = read_query(Battle)
        kind = kind_named(battle.kind, table.view.options)
        return reply(battle_odds(kind, battle.attackers, battle.defenders))

    return routes
