"""JSON in and out of a route, within stated limits."""

from typing import IO, TypeVar

import msgspec
from flask import Response, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

LARGEST_BODY = 100_000
DEEPEST_BODY = 12

T = TypeVar("T")


def reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")


def read_bytes(most: int, what: str = "The request") -> bytes:
    request.max_content_length = most
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        raise _too_large(most, what) from None


def read_stream(most: int, what: str) -> IO[bytes]:
    """For a body too large to hold in memory. Waitress has put it in a file, which can seek."""
    if (request.content_length or 0) > most:
        raise _too_large(most, what)
    stream: IO[bytes] = request.input_stream
    return stream


def _too_large(most: int, what: str) -> RequestEntityTooLarge:
    size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
    return RequestEntityTooLarge(
        f"{what} is too large: the limit is {size}. Check that it is the right one."
    )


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
