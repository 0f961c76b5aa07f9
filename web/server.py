"""The waitress server, in threads of the process that owns the table."""

import logging
import socket
import threading
from typing import Any, Self

import msgspec
from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from web.streams import MOST_STREAMS

THREADS = MOST_STREAMS + 8
MOST_CONNECTIONS = 400
"""Idle ones count, and a browser keeps up to six."""
LARGEST_REQUEST = 260_000_000
"""Each route has a lower limit of its own, and says so in its own words."""
KEPT_BYTES = 128_000
"""Waitress keeps what it has sent on a connection up to this much, by default 16 MB each."""
VANISHED_MS = 20_000


class JsonErrorTask(ErrorTask):
    """What waitress refuses by itself has the same shape as every other refusal."""

    def execute(self) -> None:
        request: Any = self.request
        error = request.error
        body = msgspec.json.encode({"error": f"{error.reason}: {error.body}"})
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class Channel(HTTPChannel):
    error_task_class = JsonErrorTask


class Server:
    """Serves from the moment it is made until `close`. Raises OSError if it cannot listen."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # Frees the thread of a phone that vanished.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self.port: int = listener.getsockname()[1]
        self.streams = app.extensions["streams"]
        self._sockets: dict[int, Any] = {}
        server: Any = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            threads=THREADS,
            connection_limit=MOST_CONNECTIONS,
            channel_request_lookahead=1,
            channel_timeout=30,
            cleanup_interval=10,
            outbuf_high_watermark=KEPT_BYTES,
            max_request_body_size=LARGEST_REQUEST,
            max_request_header_size=32_000,
            ident="Shambler",
        )
        server.channel_class = Channel
        self._waitress = server
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name="web", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        while not self._closing:
            wasyncore.loop(timeout=1, use_poll=True, map=self._sockets, count=1)

    def close(self) -> None:
        """Ends the streams, lets answers in hand finish, and returns in under two seconds."""
        if not self._thread.is_alive():
            return
        self.streams.end()
        self._waitress.task_dispatcher.shutdown(timeout=1.2)
        self._closing = True
        self._waitress.pull_trigger()
        self._thread.join(0.5)
        wasyncore.close_all(self._sockets)  # Only now: the trigger is among them.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
