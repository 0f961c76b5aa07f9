"""Server-sent events. Each stream holds a thread, so they are counted, watched and ended."""

import select
import threading
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

from flask import Response, current_app, request
from werkzeug.exceptions import ServiceUnavailable

from companion.kit.language import say
from web.guards import admission

MOST_STREAMS = 40
LOOK_SECONDS = 0.5
"""How often a quiet stream looks whether its phone has left, or the service is stopping."""
BEAT_SECONDS = 3.0

News: TypeAlias = Callable[[float], bytes | None]
"""Waits at most this many seconds for the next event, and gives it as one line of JSON."""


class Streams:
    def __init__(self) -> None:
        self.open = 0
        self._ended = False
        self._room = threading.Condition()

    def end(self) -> None:
        """Every stream ends within LOOK_SECONDS."""
        self._ended = True

    def respond(self, news: News) -> Response:
        is_admitted, connection = admission(), request.environ.get("shambler.socket")

        def is_wanted() -> bool:
            """A phone sends nothing on a stream, so whatever can be read is its goodbye."""
            has_left = connection is not None and select.select([connection], [], [], 0)[0]
            return is_admitted() and not has_left

        # A page cannot see comments, and a script should meet no event that it did not ask for.
        beat = b"event: beat\ndata: {}\n\n" if "beats" in request.args else b": beat\n\n"
        with self._room:
            if not self._room.wait_for(lambda: self.open < MOST_STREAMS, 2 * LOOK_SECONDS):
                raise ServiceUnavailable(
                    say(
                        "{count} pages are watching already. Close one, and try again.",
                        count=MOST_STREAMS,
                    )
                )
            self.open += 1
        response = Response(self._events(news, is_wanted, beat), mimetype="text/event-stream")
        response.call_on_close(self._leave)
        return response

    def _events(self, news: News, is_wanted: Callable[[], bool], beat: bytes) -> Iterator[bytes]:
        spoke = time.monotonic()
        while not self._ended:
            event = news(LOOK_SECONDS)
            if not is_wanted():
                return
            if event is not None or time.monotonic() - spoke >= BEAT_SECONDS:
                yield beat if event is None else b"data: %b\n\n" % event
                spoke = time.monotonic()

    def _leave(self) -> None:
        with self._room:
            self.open -= 1
            self._room.notify()


def event_stream(news: News) -> Response:
    """The response for any route that streams."""
    streams: Streams = current_app.extensions["streams"]
    return streams.respond(news)
