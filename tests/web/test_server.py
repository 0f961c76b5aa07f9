"""The real server and its streams, over loopback."""

import errno
import http.client
import io
import json
import socket
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

import pytest

from tests.browser import CODE
from tests.firmware.fakes.pi import eventually
from tests.service import Phone
from web import bodies, server, streams
from web.app import create_app

IMPORT = "/api/games/import"


@pytest.fixture
def ask(served):
    cookie = {"Cookie": Phone(served.port).cookie}
    with ExitStack() as opened:

        def ask(path, method="GET", headers=cookie, body=None):
            connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=30)
            opened.enter_context(closing(connection))
            connection.request(method, path, body, headers)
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


def test_strangers_take_no_stream_and_slow_ones_hold_nobody_up(served, ask):
    strangers = [ask("/api/events", headers={}) for _ in range(streams.MOST_STREAMS)]
    assert {stranger.status for stranger in strangers} == {401}
    with ExitStack() as slow:
        for _ in range(server.MOST_FROM_AN_ADDRESS - 10):
            slow.enter_context(socket.create_connection(("127.0.0.1", served.port))).send(b"GET /")
        assert ask("/api/events").status == 200


def test_one_address_cannot_take_every_thread(served, monkeypatch):
    monkeypatch.setattr(server, "MOST_FROM_AN_ADDRESS", 1)
    here = ("127.0.0.1", served.port)
    with socket.create_connection(here), socket.create_connection(here, 30) as second:
        assert second.recv(1) == b""
        assert served.answers(30)


def test_a_new_code_ends_the_streams_that_are_open(table):
    app = create_app(table, CODE)
    with server.Server(app, "127.0.0.1", 0) as served, closing(Phone(served.port)) as phone:
        tables = phone.watch()
        next(tables)
        app.extensions["door"].change("WXYZ")
        table.start("toy", ["Ann"])
        assert list(tables) == []


@pytest.mark.parametrize(
    ("path", "has_joined", "status"),
    [("/api/whole-box", False, 401), ("/api/join", False, 413), ("/api/games/import", True, 413)],
)
def test_a_body_is_refused_at_its_headers(served, ask, path, has_joined, status):
    cookie = Phone(served.port).cookie if has_joined else ""
    refusal = ask(path, "POST", {"Content-Length": "900000000", "Cookie": cookie})
    assert (refusal.status, [*json.load(refusal)]) == (status, ["error"])


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_large_body_is_never_in_memory_and_its_sender_gets_the_answer(
    table, served, ask, monkeypatch, in_chunks
):
    folders, opened = [], bodies.tempfile.TemporaryFile
    monkeypatch.setattr(
        bodies.tempfile, "TemporaryFile", lambda **how: folders.append(how["dir"]) or opened(**how)
    )
    large, cookie = bytes(8_000_000), {"Cookie": Phone(served.port).cookie}
    in_one_chunk = b"%x\r\n%b\r\n0\r\n\r\n" % (len(large), large)
    body, how = (in_one_chunk, {"Transfer-Encoding": "chunked"}) if in_chunks else (large, {})
    tracemalloc.start()
    answers = [
        ask(path, "POST", headers | how, body).status
        for path, headers in [("/api/games", {}), ("/api/games", cookie), (IMPORT, cookie)]
    ]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (answers, folders) == ([401, 413, 422], [table.folder])
    assert peak < len(large) / 2


def test_an_upload_to_a_full_disk_is_answered_in_words(ask, monkeypatch):
    class Full(io.RawIOBase):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(bodies.tempfile, "TemporaryFile", lambda **_: Full())
    refusal = ask(IMPORT, "POST", body=bytes(8_000_000))
    assert (refusal.status, "Free some space" in json.load(refusal)["error"]) == (503, True)


@pytest.mark.parametrize(
    ("method", "path"), [("POST", IMPORT), ("PUT", "/api/files/pvz-cards.toml")]
)
def test_uploads_are_worked_on_one_at_a_time_and_play_goes_on(table, method, path):
    app = create_app(table, CODE)
    with server.Server(app, "127.0.0.1", 0) as served, ThreadPoolExecutor() as phones:
        phone = Phone(served.port)
        with app.extensions["uploads"].turn:
            upload = phones.submit(phone.request, method, path, b"nonsense")
            assert phone.start("toy")["game"] == "toy"
            assert not wait([upload], 0.1).done
        assert upload.result()[0] == 422
        eventually(lambda: not app.extensions["uploads"].turn.locked())


def test_the_probe_notices_a_loop_that_has_hung(served, monkeypatch):
    assert served.answers(30)
    freed = threading.Event()
    monkeypatch.setattr(served._cheroot, "process_conn", lambda conn: (freed.wait(), conn.close()))
    assert not served.answers(0.05)
    freed.set()


def test_what_the_server_itself_refuses_is_json(ask):
    refusal = ask("/", headers={"Cookie": "x" * server.LARGEST_HEADERS})
    assert (refusal.status, [*json.load(refusal)]) == (413, ["error"])
