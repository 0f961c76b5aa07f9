"""Which screen is the table's speaker. There is one: whichever was last turned on."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from companion.play.table import Table
from web.bodies import read_body, reply


class Speaker(Struct):
    screen: Annotated[str, Meta(min_length=1, max_length=40)]
    """A name that the screen made up for itself."""


def speaker_routes(table: Table) -> Blueprint:
    routes = Blueprint("speaker", __name__, url_prefix="/api")

    @routes.post("/speaker")
    def claim() -> Response:
        table.set_status("speaker", read_body(Speaker).screen)
        return reply(table.view)

    return routes
