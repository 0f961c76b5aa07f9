"""The camera page over TLS, because browsers give live video only to a secure page."""

import contextlib
import datetime
import ssl
import threading
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.utils import redirect
from werkzeug.wrappers import Request

from companion.kit.errors import NotSaved
from companion.saves.shelf import not_saved
from companion.saves.writing import write_whole
from web.server import Listener

SERVED = ("/camera", "/api/camera", "/api/join", "/api/language", "/static/")
"""Everything else is sent to the plain port, where a phone has its settings and no warning."""
LIFETIME = datetime.timedelta(days=800)
"""Apple's devices refuse a certificate that lasts over 825 days."""


def origin(scheme: str, host: str, port: int) -> str:
    """`host` is a Host header, whose own port is dropped."""
    name = urlsplit(f"//{host}").hostname or "localhost"
    return f"{scheme}://{f'[{name}]' if ':' in name else name}:{port}"


def keep_certificate(path: Path) -> None:
    """Makes a key and a certificate of its own, unless the file has a pair that still serves."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    now = datetime.datetime.now(datetime.UTC)
    with contextlib.suppress(OSError, ValueError):
        ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(path)
        if now < x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc:
            return
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Shambler")])
    yesterday = now - datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("shambler.local")]), False)
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_whole(path, secret + certificate.public_bytes(pem), private=True)


class SecureServer:
    """It loads nothing and listens nowhere until `open` is first called."""

    def __init__(self, certificate: Path, host: str, port: int) -> None:
        self._certificate, self._host, self._port = certificate, host, port
        self._listener: Listener | None = None
        self._lock = threading.Lock()

    def open(self, app: WSGIApplication, plain_port: int) -> int:
        """Returns its port: the one that was asked for, or a free one if that is taken."""
        with self._lock:
            if self._listener is None:
                self._listener = self._listen(_camera_only(app, plain_port))
            return self._listener.port

    def reopen(self, app: WSGIApplication, plain_port: int) -> None:
        """After a start, if a phone has ever been the camera: it may still be sending."""
        if self._certificate.exists():
            with contextlib.suppress(NotSaved):
                self.open(app, plain_port)

    def answers(self, seconds: float) -> bool:
        return self._listener is None or self._listener.answers(seconds)

    def close(self) -> None:
        with self._lock:
            if self._listener:
                self._listener.close()

    def _listen(self, app: WSGIApplication) -> Listener:
        try:
            keep_certificate(self._certificate)
        except OSError as error:
            raise not_saved(error) from None
        try:
            return Listener(app, self._host, self._port, self._certificate)
        except OSError:
            return Listener(app, self._host, 0, self._certificate)


def _camera_only(app: WSGIApplication, plain_port: int) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        if request.path.startswith(SERVED):
            return app(environ, start_response)
        plain = origin("http", request.host, plain_port) + request.path
        return redirect(plain, 307)(environ, start_response)

    return serve
