"""Server-sent events. Each stream holds a thread, so they are counted, watched and ended."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import TypeAlias

from flask import Response, current_app, request
from werkzeug.exceptions import ServiceUnavailable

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
        has_left = request.environ.get("waitress.client_disconnected", lambda: False)
        # A page cannot see comments, and a script should meet no event that it did not ask for.
        beat = b"event: beat\ndata: {}\n\n" if "beats" in request.args else b": beat\n\n"
        with self._room:
            if not self._room.wait_for(lambda: self.open < MOST_STREAMS, 2 * LOOK_SECONDS):
                raise ServiceUnavailable(
                    f"{MOST_STREAMS} pages are watching already. Close one, and try again."
                )
            self.open += 1
        response = Response(self._events(news, has_left, beat), mimetype="text/event-stream")
        response.call_on_close(self._leave)
        return response

    def _events(self, news: News, has_left: Callable[[], bool], beat: bytes) -> Iterator[bytes]:
        spoke = time.monotonic()
        while not self._ended and not has_left():
            event = news(LOOK_SECONDS)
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
