"""Who may change the table, and what a browser is told to allow."""

import pytest
from werkzeug.exceptions import Forbidden, TooManyRequests

from web.app import create_app
from web.guards import COOKIE, GUESSES_AN_ADDRESS, GUESSES_IN_ALL, Door, is_local, kept_key

GAME = {"game": "toy", "players": ["Ann"]}


@pytest.fixture
def app(table):
    return create_app(table, "KXTR")


@pytest.fixture
def joined(app):
    client = app.test_client()
    assert client.post("/api/join", json={"code": " kx tr\n"}).json == {"joined": True}
    return client


def test_a_stranger_may_watch_but_every_change_needs_the_code(app):
    stranger = app.test_client()
    stranger.set_cookie(COOKIE, "KXTR")
    assert stranger.get("/").status_code == stranger.get("/api/table").status_code == 200
    changes = [
        (method, rule.rule.replace("<int:saved_id>", "1"))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}
        if rule.endpoint != "join"
    ]
    assert ("POST", "/api/answer") in changes
    for method, path in [*changes, ("GET", "/api/games/1/export")]:
        refusal = stranger.open(path, method=method, json={})
        assert (refusal.status_code, "table code" in refusal.json["error"]) == (401, True), path


def test_the_cookie_suits_plain_http_and_outlives_a_restart_but_not_a_new_code(table, joined):
    cookie = joined.get_cookie(COOKIE)
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Strict", False)
    for code, status in ("KXTR", 200), ("WXYZ", 401):
        again = create_app(table, code).test_client()
        again.set_cookie(COOKIE, cookie.value)
        assert again.post("/api/games", json=GAME).status_code == status


def test_a_cookie_cannot_be_worked_out_from_the_code(tmp_path):
    keys = [kept_key(tmp_path / name) for name in ("one", "other", "no/such/folder")]
    assert len({Door("KXTR", key).token for key in keys}) == 3


def test_wrong_codes_are_limited_and_phones_that_joined_play_on(app, joined):
    client = app.test_client()
    for _ in range(GUESSES_AN_ADDRESS):
        assert client.post("/api/join", json={"code": 1234}).status_code == 403
    refusal = client.post("/api/join", json={"code": "KXTR"})
    assert (refusal.status_code, "Wait" in refusal.json["error"]) == (429, True)
    assert 0 < int(refusal.headers["Retry-After"]) <= 60
    assert joined.post("/api/games", json=GAME).status_code == 200


def test_the_limit_holds_across_addresses_and_lifts_after_a_minute():
    now = 0
    door = Door("KXTR", b"key", lambda: now)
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
