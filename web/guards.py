"""Who may do what. Whatever is the owner's takes the table code, reading too.

The guards cover every route of the app, and run before any of a body is read.
"""

import contextlib
import hmac
import ipaddress
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, current_app, render_template, request
from msgspec import Struct
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from companion.kit.language import say
from companion.saves.writing import write_whole
from web.bodies import read_body, reply

COOKIE = "shambler"
COOKIE_SECONDS = 400 * 24 * 3600
KEY_BYTES = 32

OPEN_PATHS = {"/api/join", "/box", "/camera", "/cards", "/diagnostics"}
OPEN_ROUTES = {"static", "pages"}
"""Besides the join, these are pages and files that hold nothing until their scripts have joined."""

GUESS_SECONDS = 60
GUESSES_AN_ADDRESS = 8
GUESSES_IN_ALL = 40

# Nobody can register a name under these, so no other site can point its own name at the box.
LOCAL_SUFFIXES = (
    *(".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".test", ".example", ".invalid", ".fritz.box"),
)

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Joining(Struct):
    code: str | int


def hold_ok_hint() -> str:
    return say("Hold OK on the box to see it.")


class Door:
    """Gives a token for the table code. The token holds no time, as the box's clock may jump."""

    def __init__(
        self, code: str, key_file: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._key_file, self._clock = key_file, clock
        self._fit(code, _kept_key(key_file))
        self._misses: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()
        self.hint: Callable[[], str] = hold_ok_hint
        """Says where the table code can be found."""

    def _fit(self, code: str, key: bytes) -> None:
        self._code = _tidy(code)
        self.token = hmac.new(key, self._code, "sha256").hexdigest()

    def change(self, code: str) -> None:
        """Signs every phone out. With a new key, no old cookie returns with an old code."""
        self._fit(code, _new_key(self._key_file))

    def knock(self, code: str, address: str) -> None:
        """Raises unless the code is right. Past the limit, even the right one has to wait."""
        with self._lock:
            now = self._clock()
            while self._misses and self._misses[0][0] <= now - GUESS_SECONDS:
                self._misses.popleft()
            own = [when for when, who in self._misses if who == address]
            if len(own) >= GUESSES_AN_ADDRESS or len(self._misses) >= GUESSES_IN_ALL:
                since = own[0] if len(own) >= GUESSES_AN_ADDRESS else self._misses[0][0]
                wait = math.ceil(since + GUESS_SECONDS - now)
                words = say("Too many wrong codes. Wait {seconds} s, then try again.", seconds=wait)
                raise TooManyRequests(words, retry_after=wait)
            if not hmac.compare_digest(_tidy(code), self._code):
                self._misses.append((now, address))
                raise Forbidden(say("That is not the table code. {hint}", hint=self.hint()))

    def admits(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(), self.token.encode())


def _tidy(code: str) -> bytes:
    return "".join(code.split()).casefold().encode()


def _kept_key(path: Path) -> bytes:
    """The secret behind the cookies, kept so that phones stay joined across a restart.

    On a disk that will not keep it, they only have to give the code again.
    """
    with contextlib.suppress(OSError):
        if len(key := path.read_bytes()) == KEY_BYTES:
            return key
    return _new_key(path)


def _new_key(path: Path) -> bytes:
    key = secrets.token_bytes(KEY_BYTES)
    with contextlib.suppress(OSError):
        write_whole(path, key, private=True)
    return key


def is_local(host: str) -> bool:
    """Whether a Host header names the box as only its own network could."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    name = name.lower().removesuffix(".")
    with contextlib.suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return "." not in name or name.endswith(LOCAL_SUFFIXES)


def admission() -> Callable[[], bool]:
    """Says whether this request's phone has joined, for as long as a stream may ask."""
    door: Door = current_app.extensions["door"]
    token = request.cookies.get(COOKIE, "")
    return lambda: door.admits(token)


def _refuse_other_sites() -> None:
    """Browsers say where a request comes from. Scripts say nothing, and pass."""
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise Forbidden(say("Another site's page may not do that. Open Shambler's own page."))


def guard(app: Flask, door: Door) -> None:
    app.extensions["door"] = door
    app.jinja_env.globals["code_hint"] = lambda: door.hint()

    @app.before_request
    def check() -> tuple[str, int] | None:
        if not is_local(request.headers.get("Host", "")):
            raise Forbidden(
                say("Shambler answers only to its address or its local name. Use either.")
            )
        is_page = request.method in ("GET", "HEAD") and not request.path.startswith("/api/")
        if not is_page:
            _refuse_other_sites()
        is_open = (
            request.path in OPEN_PATHS or (request.blueprint or request.endpoint) in OPEN_ROUTES
        )
        if is_open or admission()():
            return None
        if is_page:
            return render_template("join.html"), 401
        raise Unauthorized(say("Join with the table code first. {hint}", hint=door.hint()))

    @app.after_request
    def label(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.post("/api/join")
    def join() -> Response:
        door.knock(str(read_body(Joining).code), request.remote_addr or "")
        response = reply({"joined": True})
        response.set_cookie(COOKIE, door.token, COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    @app.get("/api/join")
    def joined() -> Response:
        return reply({"joined": admission()()})
