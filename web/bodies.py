"""What comes in to a route and goes out of it, within stated limits.

A body that says that it is too large is refused before any of it is read.
"""

import ctypes
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TypeAlias, TypeVar

import msgspec
from flask import Flask, Response, current_app, g, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from companion.kit.errors import Refused
from companion.kit.language import say
from companion.saves.shelf import not_saved

LARGEST_BODY = 100_000
DEEPEST_BODY = 12
LARGEST_PHOTO = 30_000_000
PIECE = 1 << 16

SmallJpeg: TypeAlias = Callable[[IO[bytes], int, int, bool], tuple[bytes, tuple[int, int]]]
"""The one photo decoder, which the pages are handed as they may not import it."""

T = TypeVar("T")


class Uploads:
    """Large bodies wait on the data folder's disk, as a Pi's /tmp may be its memory."""

    def __init__(self, app: Flask, folder: Path, small_jpeg: SmallJpeg | None) -> None:
        self.folder, self.small_jpeg = folder, small_jpeg
        self.turn = threading.Lock()
        """Each one's limits fit the memory only while it is worked on alone."""
        app.extensions["uploads"] = self
        app.teardown_request(lambda _: g.pop("upload", ExitStack()).close())


def reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")


def read_bytes(most: int) -> bytes:
    """For a body that is small enough to hold in memory.

    What is PUT is an owner's file, which may take 200 times its size to parse: it waits its turn.
    """
    content = b"".join(_pieces(most))
    if request.method == "PUT":
        g.setdefault("upload", ExitStack()).enter_context(current_app.extensions["uploads"].turn)
    return content


def read_stream(most: int) -> IO[bytes]:
    """The body as a file that can seek. The request then has the turn until it ends."""
    uploads: Uploads = current_app.extensions["uploads"]
    pieces, held = _pieces(most), g.setdefault("upload", ExitStack())
    try:
        # Unbuffered, a full disk fails the write that meets it, and not the closing too.
        file = held.enter_context(tempfile.TemporaryFile(buffering=0, dir=uploads.folder))  # noqa: SIM115
        for piece in pieces:
            while piece:
                piece = piece[file.write(piece) :]
    except OSError as error:
        raise not_saved(error) from None
    file.seek(0)
    held.enter_context(uploads.turn)
    _give_back_free_memory()
    stream: IO[bytes] = held.enter_context(open(file.fileno(), "rb", closefd=False))  # noqa: SIM115
    return stream


def _give_back_free_memory() -> None:
    """glibc holds on to 15 MB or so that the last upload freed, and a photo needs that room."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)


def small_jpeg(
    file: IO[bytes], long_side: int, most_bytes: int, is_turned: bool = False
) -> tuple[bytes, tuple[int, int]]:
    """Any photo as an upright JPEG within these limits, and its size. Raises Refused."""
    uploads: Uploads = current_app.extensions["uploads"]
    if uploads.small_jpeg is None:
        raise Refused(say("This server takes no photos. Start Shambler with: shambler run"))
    return uploads.small_jpeg(file, long_side, most_bytes, is_turned)


def _pieces(most: int) -> Iterator[bytes]:
    if (request.content_length or 0) > most:
        raise _too_large(most)
    request.max_content_length = most + 1  # A body sent in chunks does not say its size.
    return _counted(request.stream, most)


def _counted(stream: IO[bytes], most: int) -> Iterator[bytes]:
    size = 0
    while piece := stream.read(PIECE):
        if (size := size + len(piece)) > most:
            raise _too_large(most)
        yield piece


def _too_large(most: int) -> RequestEntityTooLarge:
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    words = say(
        "That is too large: the limit is {size}. Check that it is the right one.", size=size
    )
    return RequestEntityTooLarge(words)


def read_body(shape: type[T]) -> T:
    """The request's JSON as this type, whatever its Content-Type. Anything else gets a 400."""
    too_deep = BadRequest(f"The request nests more than {DEEPEST_BODY} deep. Send plainer JSON.")
    try:
        body = msgspec.json.decode(read_bytes(LARGEST_BODY))
    except RecursionError:
        raise too_deep from None
    except (msgspec.DecodeError, ValueError) as error:
        raise BadRequest(f"The request is not JSON ({error}). Send a JSON object.") from None
    if _nests_past(body, DEEPEST_BODY):
        raise too_deep
    return _shaped(body, shape, strict=True)


def read_query(shape: type[T]) -> T:
    return _shaped(request.args.to_dict(), shape, strict=False)


def _shaped(given: object, shape: type[T], strict: bool) -> T:
    try:
        return msgspec.convert(given, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise BadRequest(f"{str(error)[:200]}. See docs/api.md for what to send.") from None


def _nests_past(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return isinstance(value, list) and (not depth or any(_nests_past(v, depth - 1) for v in value))
