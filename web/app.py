"""The app factory: the dashboard, the API and the guards around them."""

import mimetypes
from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, Flask, Response, request
from werkzeug.exceptions import HTTPException

from companion.kit.errors import NotFound, NotSaved, Refused, Stale
from companion.kit.language import say
from companion.kit.words import quoted
from companion.play.table import Table
from web.bodies import LARGEST_BODY, SmallJpeg, Uploads, reply
from web.game_pages import cards, plague, town
from web.games import file_routes, game_routes
from web.guards import Door, guard
from web.pages import page_routes
from web.play import play_routes
from web.reports import report_routes
from web.speaker import speaker_routes
from web.streams import Streams

__all__ = ["Link", "create_app"]

# Windows' registry can label these as plain text, which browsers refuse to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

STATUSES = {Stale: 409, NotFound: 404, Refused: 422, NotSaved: 503}


class Link(NamedTuple):
    """A page that the menu leads to."""

    label: str
    path: str


def create_app(
    table: Table,
    code: str,
    blueprints: Sequence[Blueprint] = (),
    links: Sequence[Link] = (),
    small_jpeg: SmallJpeg | None = None,
) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["streams"] = Streams()
    app.jinja_env.globals["links"] = links
    Uploads(app, table.folder, small_jpeg)
    guard(app, Door(code, table.folder / "join.key"))
    for routes in play_routes, game_routes, file_routes, report_routes, speaker_routes:
        app.register_blueprint(routes(table))
    for page in cards, plague, town:
        app.register_blueprint(page.routes(table))
    for blueprint in page_routes(), *blueprints:
        app.register_blueprint(blueprint)
    for kind in STATUSES:
        app.register_error_handler(kind, _refusal)
    app.register_error_handler(HTTPException, _http_refusal)

    return app


def _refusal(error: Exception) -> Response:
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return reply({"error": str(error)}, status)


def _http_refusal(error: HTTPException) -> Response:
    words = error.description
    if error is request.routing_exception:
        words = f"There is no {request.method} {quoted(request.path)}. See docs/api.md."
    elif error.code == 500:
        words = say(
            "Shambler went wrong there. Try another answer, or undo. Its log has the cause."
        )
    response = reply({"error": words}, error.code or 500)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
