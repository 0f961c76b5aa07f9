"""The server, for plain http and for TLS: cheroot, in threads of the process that owns the table.

A route runs as soon as its headers have come, so a body that it refuses is never stored.
"""

import contextlib
import logging
import socket
import threading
from collections import Counter
from pathlib import Path
from typing import Any, Self
from wsgiref.types import WSGIApplication

import msgspec
from cheroot import server as http
from cheroot import wsgi
from flask import Flask
from werkzeug.serving import DechunkedInput

MOST_REQUESTS = 400
MOST_FROM_AN_ADDRESS = 100
"""Requests in hand at once. Past either, a connection is closed."""
MOST_IDLE = 400
"""Connections kept open between requests. A browser keeps up to six."""
LARGEST_HEADERS = 32_000
MOST_DISCARDED = 300_000_000
"""Of a body that was refused. It is above every route's own limit."""
SILENCE_SECONDS = 30
VANISHED_MS = 20_000

log = logging.getLogger(__name__)


class _Request(http.HTTPRequest):
    has_unread_body = False

    def send_headers(self) -> None:
        """To keep the connection, cheroot would read the rest of the body into memory."""
        self.has_unread_body = self.chunked_read or getattr(self.rfile, "remaining", 0) > 0
        self.close_connection |= self.has_unread_body
        super().send_headers()

    def respond(self) -> None:
        super().respond()
        if self.has_unread_body:
            _discard_the_rest(self.conn.socket)

    def simple_response(self, status: object, msg: object = "") -> None:
        """What cheroot refuses by itself has the same shape as every other refusal."""
        body = msgspec.json.encode({"error": f"{status}. {msg}".strip()})
        head = f"HTTP/1.1 {status}\r\nContent-Type: application/json\r\nConnection: close\r\n"
        with contextlib.suppress(OSError):
            self.conn.wfile.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


def _discard_the_rest(connection: socket.socket) -> None:
    """A browser shows the answer only once it has sent everything. Closing now would reset it."""
    left = MOST_DISCARDED
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        while left > 0 and (received := len(connection.recv(1 << 16))):
            left -= received


class _Connection(http.HTTPConnection):
    RequestHandlerClass = _Request


class _Gateway(wsgi.Gateway_10):
    def get_environ(self) -> Any:
        environ = super().get_environ()  # type: ignore[no-untyped-call]
        environ["shambler.socket"] = self.req.conn.socket
        if self.req.chunked_read:  # cheroot's own reader holds a whole chunk, of any size.
            environ["wsgi.input"] = DechunkedInput(self.req.conn.rfile)
        return environ


class _Cheroot(wsgi.Server):
    """Each request has a thread of its own. In a pool, slow strangers could hold every one."""

    ConnectionClass = _Connection

    def __init__(self, app: WSGIApplication, host: str, port: int) -> None:
        super().__init__((host, port), app, 1, "Shambler", request_queue_size=128)
        self.gateway = _Gateway
        self.timeout, self.keep_alive_conn_limit = SILENCE_SECONDS, MOST_IDLE
        self.max_request_header_size = LARGEST_HEADERS
        self.in_hand: Counter[str | None] = Counter()
        """By address. The probe has none."""
        self.changed = threading.Condition()

    def bind(self, *_: Any) -> socket.socket:
        """As cheroot's own, but that it keeps the cause of a failure, and shares no port."""
        self.socket = self.listener
        return self.listener

    def listen(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.listener = socket.create_server((host, port), family=family)
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # Frees the thread of a phone that vanished.
            self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MS)
        self.prepare()

    def process_conn(self, conn: Any) -> None:
        with self.changed:
            is_full = self.in_hand.total() >= MOST_REQUESTS
            is_greedy = self.in_hand[conn.remote_addr] >= MOST_FROM_AN_ADDRESS
            if conn.remote_addr and (is_full or is_greedy):
                conn.close()
                return
            self.in_hand[conn.remote_addr] += 1
        threading.Thread(target=self._answer, args=[conn], name="request", daemon=True).start()

    def _answer(self, conn: Any) -> None:
        try:
            with contextlib.suppress(OSError, ValueError):  # It has left, or the server has closed.
                if conn.communicate():
                    self.put_conn(conn)
                    return
            with contextlib.suppress(OSError):
                conn.close()
        finally:
            with self.changed:
                self.in_hand -= Counter([conn.remote_addr])
                self.changed.notify_all()

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Phones break off connections all evening, which is worth no line in the log."""
        log.log(level if level >= logging.ERROR else logging.DEBUG, msg, exc_info=traceback)


def _tls(certificate: Path) -> Any:
    from cheroot.ssl.builtin import BuiltinSSLAdapter

    class LateHandshake(BuiltinSSLAdapter):
        def wrap(self, sock: socket.socket) -> tuple[socket.socket, dict[str, str]]:
            """At the first read, in its own thread. An idle socket must not hold up the others."""
            secure = self.context.wrap_socket(sock, True, do_handshake_on_connect=False)
            return secure, {"wsgi.url_scheme": "https"}

    return LateHandshake(str(certificate), str(certificate))


class Listener:
    """Serves from the moment it is made until `close`. Raises OSError if it cannot listen."""

    def __init__(
        self, app: WSGIApplication, host: str, port: int, certificate: Path | None = None
    ) -> None:
        self._cheroot = _Cheroot(app, host, port)
        if certificate:
            self._cheroot.ssl_adapter = _tls(certificate)
        self._cheroot.listen(host, port)
        self.port: int = self._cheroot.listener.getsockname()[1]
        threading.Thread(target=self._cheroot.serve, name="web", daemon=True).start()

    def answers(self, seconds: float) -> bool:
        """Whether a request gets through the loop that takes them, and the app, in this time.

        It goes over a pair of sockets, so it says nothing of the network.
        """
        ours, theirs = socket.socketpair()
        with ours, contextlib.suppress(OSError):
            ours.settimeout(seconds)
            ours.sendall(b"GET /api/join HTTP/1.0\r\nHost: localhost\r\n\r\n")
            self._cheroot.put_conn(_Connection(self._cheroot, theirs))
            return b" 200 " in ours.recv(1024)
        return False

    def close(self) -> None:
        """Lets answers in hand finish, and returns in under two seconds."""
        server = self._cheroot
        server.stop()
        with server.changed:
            server.changed.wait_for(lambda: not server.in_hand, 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Server(Listener):
    """For an app of `create_app`, whose streams it ends as it closes."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        self.streams = app.extensions["streams"]
        super().__init__(app, host, port)

    def close(self) -> None:
        self.streams.end()
        super().close()
