"""The routes that only look: history, recap, dice and odds."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.kit.odds import battle_odds
from companion.play.table import Table
from companion.reports.battle_kinds import kind_named
from companion.reports.fairness import judge_all
from companion.reports.history import history
from companion.reports.recap import recap
from web.bodies import read_query, reply


class Paging(Struct):
    before: int | None = None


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

    @routes.get("/dice")
    def dice() -> Response:
        return reply({"colours": judge_all(table.face_counts())})

    @routes.get("/odds")
    def odds() -> Response:
        battle = read_query(Battle)
        kind = kind_named(battle.kind, table.view.options)
        return reply(battle_odds(kind, battle.attackers, battle.defenders))

    return routes
