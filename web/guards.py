"""Who may do what. Anyone on the LAN may watch; changing anything takes the table code.

The guards cover every route of the app, so a blueprint needs only `joined_only`, for a GET.
"""

import contextlib
import functools
import hmac
import ipaddress
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from flask import Flask, Response, current_app, request
from msgspec import Struct
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from web.bodies import read_body, reply

COOKIE = "shambler"
COOKIE_SECONDS = 400 * 24 * 3600
KEY_BYTES = 32
CODE_HINT = "Hold OK on the box to see it."
"""Where the table code is shown, unless the app's config has another under this name."""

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

P = ParamSpec("P")
R = TypeVar("R")


class Joining(Struct):
    code: str | int


class Door:
    """Gives a token for the table code. The token holds no time, as the box's clock may jump."""

    def __init__(self, code: str, key: bytes, clock: Callable[[], float] = time.monotonic) -> None:
        self._code = _tidy(code)
        self.token = hmac.new(key, self._code, "sha256").hexdigest()
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    def knock(self, code: str, address: str, hint: str = CODE_HINT) -> None:
        """Raises unless the code is right. Past the limit, even the right one has to wait."""
        with self._lock:
            now = self._clock()
            while self._misses and self._misses[0][0] <= now - GUESS_SECONDS:
                self._misses.popleft()
            own = [when for when, who in self._misses if who == address]
            if len(own) >= GUESSES_AN_ADDRESS or len(self._misses) >= GUESSES_IN_ALL:
                since = own[0] if len(own) >= GUESSES_AN_ADDRESS else self._misses[0][0]
                wait = math.ceil(since + GUESS_SECONDS - now)
                raise TooManyRequests(
                    f"Too many wrong codes. Wait {wait} seconds, then try again.", retry_after=wait
                )
            if not hmac.compare_digest(_tidy(code), self._code):
                self._misses.append((now, address))
                raise Forbidden(f"That is not the table code. {hint}")

    def admits(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(), self.token.encode())


def _tidy(code: str) -> bytes:
    return "".join(code.split()).casefold().encode()


def kept_key(path: Path) -> bytes:
    """The secret behind the cookies, kept so that phones stay joined across a restart.

    On a disk that will not keep it, they only have to give the code again.
    """
    with contextlib.suppress(OSError):
        if len(key := path.read_bytes()) == KEY_BYTES:
            return key
    key = secrets.token_bytes(KEY_BYTES)
    with contextlib.suppress(OSError):
        path.touch(mode=0o600)
        path.write_bytes(key)
    return key


def is_local(host: str) -> bool:
    """Whether a Host header names the box as only its own network could."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    name = name.lower().removesuffix(".")
    with contextlib.suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return "." not in name or name.endswith(LOCAL_SUFFIXES)


def has_joined() -> bool:
    door: Door = current_app.extensions["door"]
    return door.admits(request.cookies.get(COOKIE, ""))


def joined_only(view: Callable[P, R]) -> Callable[P, R]:
    """Guards a GET as every other method is guarded: the cookie, and none but our own pages."""

    @functools.wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        _refuse_other_sites()
        _refuse_strangers()
        return view(*args, **kwargs)

    return guarded


def _refuse_other_sites() -> None:
    """Browsers say where a request comes from. Scripts say nothing, and pass."""
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise Forbidden("Another site's page may not do that. Open Shambler's own page.")


def _refuse_strangers() -> None:
    if not has_joined():
        raise Unauthorized(f"Join with the table code first. {current_app.config['CODE_HINT']}")


def guard(app: Flask, door: Door) -> None:
    app.extensions["door"] = door
    app.config.setdefault("CODE_HINT", CODE_HINT)

    @app.before_request
    def check() -> None:
        if not is_local(request.headers.get("Host", "")):
            raise Forbidden("Shambler answers only to its address or its local name. Use either.")
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            _refuse_other_sites()
            if request.endpoint != "join":
                _refuse_strangers()

    @app.after_request
    def label(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.post("/api/join")
    def join() -> Response:
        door.knock(str(read_body(Joining).code), request.remote_addr or "", app.config["CODE_HINT"])
        response = reply({"joined": True})
        response.set_cookie(COOKIE, door.token, COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    @app.get("/api/join")
    def joined() -> Response:
        return reply({"joined": has_joined()})
