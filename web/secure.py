"""The camera page over TLS, because browsers give live video only to a secure page."""

import contextlib
import datetime
import logging
import socket
import ssl
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.utils import redirect
from werkzeug.wrappers import Request

from companion.kit.errors import NotSaved
from companion.saves.writing import write_whole

if TYPE_CHECKING:
    from cheroot.wsgi import Server

log = logging.getLogger(__name__)

SERVED = ("/camera", "/api/camera", "/api/join", "/static/")
"""Everything else is sent to the plain server, whose threads are there for the event streams."""
THREADS = 8
PATIENCE = 5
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
    write_whole(path, secret + certificate.public_bytes(pem))
    path.chmod(0o600)


class SecureServer:
    """It loads nothing and listens nowhere until `open` is first called."""

    def __init__(self, certificate: Path, host: str, port: int) -> None:
        self._certificate, self._host, self._port = certificate, host, port
        self._server: Server | None = None
        self._lock = threading.Lock()

    def open(self, app: WSGIApplication, plain_port: int) -> int:
        """Returns its port: the one that was asked for, or a free one if that is taken."""
        with self._lock:
            if self._server is None:
                self._server = self._listen(_camera_only(app, plain_port))
                threading.Thread(target=self._server.serve, name="secure", daemon=True).start()
            return int(self._server.bind_addr[1])

    def close(self) -> None:
        with self._lock:
            if self._server:
                self._server.stop()

    def _listen(self, app: WSGIApplication) -> "Server":
        from cheroot.ssl.builtin import BuiltinSSLAdapter
        from cheroot.wsgi import Server

        class QuietServer(Server):
            def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
                """Each browser breaks off a handshake or two over the certificate."""
                log.debug(msg, exc_info=traceback)

        class LateHandshake(BuiltinSSLAdapter):
            def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
                """At the first read, in a worker. An idle socket must not hold up the frames."""
                secure = self.context.wrap_socket(sock, True, do_handshake_on_connect=False)
                return secure, {"wsgi.url_scheme": "https"}

        try:
            keep_certificate(self._certificate)
        except OSError as error:
            problem = f"The certificate cannot be kept: {error.strerror}. Check the card."
            raise NotSaved(problem) from None
        server = QuietServer((self._host, self._free_port()), app, THREADS, timeout=PATIENCE)
        server.shutdown_timeout, server.max_request_header_size = 1, 32_000
        server.ssl_adapter = LateHandshake(str(self._certificate), str(self._certificate))
        server.prepare()
        return server

    def _free_port(self) -> int:
        family = socket.AF_INET6 if ":" in self._host else socket.AF_INET
        with contextlib.suppress(OSError):
            socket.create_server((self._host, self._port), family=family).close()
            return self._port
        return 0


def _camera_only(app: WSGIApplication, plain_port: int) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        if request.path.startswith(SERVED):
            return app(environ, start_response)
        plain = origin("http", request.host, plain_port) + request.path
        return redirect(plain, 307)(environ, start_response)

    return serve
