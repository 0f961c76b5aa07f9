"""The real server and its streams, over loopback."""

import http.client
import json
from contextlib import ExitStack, closing

import pytest

from tests.firmware.fakes.pi import eventually
from web import streams
from web.server import LARGEST_REQUEST


@pytest.fixture
def ask(served):
    with ExitStack() as opened:

        def ask(path, method="GET", headers=None):
            connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=30)
            opened.enter_context(closing(connection))
            connection.request(method, path, headers=headers or {})
            response = opened.enter_context(connection.getresponse())
            response.hang_up = lambda: (response.close(), connection.close())
            return response

        yield ask


def next_event(stream):
    return b"".join(iter(stream.readline, b"\n"))


def test_the_stream_gives_the_table_on_connecting_and_at_each_change(table, ask):
    stream = ask("/api/events")
    assert stream.getheader("Content-Type").startswith("text/event-stream")
    assert next_event(stream) == b"data: %b\n" % ask("/api/table").read()
    table.start("toy", ["Zoë"])
    assert next_event(stream) == b"data: %b\n" % table.shown[1]


def test_beats_are_comments_unless_a_page_asks_for_them(ask, monkeypatch):
    monkeypatch.setattr(streams, "BEAT_SECONDS", 0)
    script, page = ask("/api/events"), ask("/api/events?beats")
    assert [next_event(script), next_event(script)][1] == b": beat\n"
    assert [next_event(page), next_event(page)][1].startswith(b"event: beat\n")


def test_a_full_house_refuses_one_more_stream_and_still_answers(ask):
    house = [ask("/api/events") for _ in range(streams.MOST_STREAMS)]
    refusal = ask("/api/events")
    assert (refusal.status, "Close one" in json.load(refusal)["error"]) == (503, True)
    assert ask("/api/table").status == 200
    house[0].hang_up()
    eventually(lambda: ask("/api/events").status == 200)


def test_a_request_for_only_the_headers_holds_no_stream(served, ask):
    assert ask("/api/events", "HEAD").status == 200
    eventually(lambda: served.streams.open == 0)


def test_closing_ends_the_streams_and_frees_the_port(served, ask):
    next_event(ask("/api/events"))
    served.close()
    eventually(lambda: served.streams.open == 0)
    with pytest.raises(ConnectionRefusedError):
        ask("/api/table")


def test_what_the_server_itself_refuses_is_json(ask):
    refusal = ask("/api/games", "POST", {"Content-Length": str(LARGEST_REQUEST + 1)})
    assert (refusal.status, [*json.load(refusal)]) == (413, ["error"])
