"""Who may change the table, and what a browser is told to allow."""

import re

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import Forbidden, TooManyRequests

from tests.browser import CODE
from web.app import create_app
from web.guards import COOKIE, GUESSES_AN_ADDRESS, GUESSES_IN_ALL, Door, is_local

GAME = {"game": "toy", "players": ["Ann"]}


@pytest.fixture
def app(table):
    return create_app(table, "KXTR")


@pytest.fixture
def joined(app):
    client = app.test_client()
    assert client.post("/api/join", json={"code": " kx tr\n"}).json == {"joined": True}
    return client


def test_a_stranger_gets_the_empty_pages_and_nothing_else(app):
    stranger = app.test_client()
    stranger.set_cookie(COOKIE, "KXTR")
    assert stranger.get("/").status_code == 200
    asked = [
        (method, re.sub("<.*?>", "1", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods
        if rule.rule.startswith("/api/") and rule.rule != "/api/join" and method != "HEAD"
    ]
    assert {("POST", "/api/answer"), ("GET", "/api/table"), ("GET", "/api/files/1")} <= {*asked}
    for method, path in asked:
        refusal = stranger.open(path, method=method, json={})
        assert (refusal.status_code, "table code" in refusal.json["error"]) == (401, True), path


def test_a_page_that_holds_the_owners_board_asks_for_the_code_and_then_opens(served, phones):
    page = phones.open(served.port, "/plague/print", code=None)
    page.get_by_label("Type the table code").fill(CODE)
    assert "Barricade" not in page.content().title()

    page.get_by_role("button", name="Join").click()

    expect(page.locator("body")).to_contain_text("barricade", ignore_case=True)


def test_the_cookie_suits_plain_http_and_outlives_a_restart_but_not_a_new_code(table, joined):
    cookie = joined.get_cookie(COOKIE)
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Strict", False)
    for code, status in ("KXTR", 200), ("WXYZ", 401):
        again = create_app(table, code).test_client()
        again.set_cookie(COOKIE, cookie.value)
        assert again.post("/api/games", json=GAME).status_code == status


def test_a_cookie_cannot_be_worked_out_from_the_code(tmp_path):
    (tmp_path / "file").touch()
    names = "one", "other", "file/unwritable"
    assert len({Door("KXTR", tmp_path / name).token for name in names}) == 3
    assert (tmp_path / "one").stat().st_mode & 0o077 == 0


def test_a_new_code_signs_everyone_out_even_if_the_old_one_returns(app, joined):
    for code in "WXYZ", "KXTR":
        app.extensions["door"].change(code)
        assert joined.get("/api/table").status_code == 401
    assert joined.post("/api/join", json={"code": "KXTR"}).status_code == 200
    assert joined.get("/api/table").status_code == 200


def test_wrong_codes_are_limited_and_phones_that_joined_play_on(app, joined):
    client = app.test_client()
    for _ in range(GUESSES_AN_ADDRESS):
        assert client.post("/api/join", json={"code": 1234}).status_code == 403
    refusal = client.post("/api/join", json={"code": "KXTR"})
    assert (refusal.status_code, "Wait" in refusal.json["error"]) == (429, True)
    assert 0 < int(refusal.headers["Retry-After"]) <= 60
    assert joined.post("/api/games", json=GAME).status_code == 200


def test_the_limit_holds_across_addresses_and_lifts_after_a_minute(tmp_path):
    now = 0
    door = Door("KXTR", tmp_path / "key", lambda: now)
    for number in range(GUESSES_IN_ALL):
        with pytest.raises(Forbidden):
            door.knock("AAAA", f"phone {number}")
    with pytest.raises(TooManyRequests):
        door.knock("KXTR", "another phone")
    now = 60
    door.knock("KXTR", "another phone")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_our_own_pages_may_post_or_see_what_is_private(joined, headers, status):
    joined.post("/api/games", json=GAME)
    assert joined.post("/api/games", json=GAME, headers=headers).status_code == status
    assert joined.get("/api/games/1/export", headers=headers).status_code == status


def test_a_name_that_anybody_could_register_is_refused(app):
    local = "192.168.1.20:8000", "[fe80::1]:80", "shambler", "Shambler.local.", "pi.home.arpa"
    assert all(map(is_local, local))
    assert not any(map(is_local, ("example.com", "10.0.0.1.example.com", "pi.local.example.org")))
    assert app.test_client().get("/api/table", headers={"Host": "example.com"}).status_code == 403


def test_every_response_carries_the_policy(joined):
    for path in "/", "/api/table", "/static/base.css", "/nothing":
        with joined.get(path) as response:
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
            assert "unsafe" not in response.headers["Content-Security-Policy"]
            assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
