"""The page that stands in for the OLED, the four buttons and the tray, where there is no Pi."""

from typing import Literal, NamedTuple, Protocol, TypeAlias

import msgspec
from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.kit.errors import Refused
from web.bodies import read_body, reply
from web.streams import event_stream

Button: TypeAlias = Literal["previous", "next", "ok", "back", "menu", "status", "end-turn"]


class Shown(NamedTuple):
    page: object
    """Whatever tells the box which screen this was."""
    png: str
    """In base 64."""
    words: str


class MockBox(Protocol):
    def tap(self, button: Button) -> None:
        """Returns once the press has been carried out."""

    def hold(self, button: Button, is_down: bool) -> None: ...

    def next_screen(self, after: Shown | None, timeout: float) -> Shown | None:
        """None if it is still the same when the time is up."""


class Pressing(Struct):
    button: Button
    down: bool | None = None
    """True starts a hold and false ends it. Left out, the button is tapped."""


def box_routes(box: MockBox) -> Blueprint:
    routes = Blueprint("box", __name__)

    @routes.get("/box")
    def page() -> str:
        return render_template("box.html")

    @routes.get("/api/box/screen")
    def screen() -> Response:
        last: Shown | None = None

        def news(seconds: float) -> bytes | None:
            nonlocal last
            if (shown := box.next_screen(last, seconds)) is None:
                return None
            last = shown
            return msgspec.json.encode({"png": shown.png, "words": shown.words})

        return event_stream(news)

    @routes.post("/api/box/press")
    def press() -> Response:
        body = read_body(Pressing)
        if body.down is None:
            box.tap(body.button)
        elif body.button not in ("previous", "next", "ok", "back"):
            raise Refused(f"{body.button} is not one button, so it cannot be held. Leave out down.")
        else:
            box.hold(body.button, body.down)
        return reply({})

    return routes
