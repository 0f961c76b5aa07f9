"""The routes, as a script outside the project uses them."""

import gzip
import json

import pytest

from companion.kit.errors import NotSaved
from companion.saves.records import FORMAT
from tests.web.players import People
from web.app import create_app

CODE = "KXTR"


@pytest.fixture
def client(table):
    client = create_app(table, CODE).test_client()
    client.post("/api/join", json={"code": CODE})
    return client


def start(client, game="toy", players=("Ann", "Bo"), **more):
    return client.post("/api/games", json={"game": game, "players": players, **more})


def act(client, path, **body):
    return client.post(path, json={"revision": client.get("/api/table").json["revision"], **body})


def test_an_empty_table_has_the_contracts_keys(client):
    shown = client.get("/api/table").json
    keys = "game", "phase", "prompt", "board", "result"
    assert (shown["revision"], [shown[key] for key in keys]) == (0, [None] * 5)


def test_a_script_plays_all_five_kinds_to_the_end(client):
    view, kinds = start(client, seed=1, options={"goal": 2}).json, []
    while prompt := view["prompt"]:
        kinds.append(prompt["kind"])
        value = [[6, 6, 1], [1, 1]] if prompt["kind"] == "roll" else prompt.get("default")
        view = client.post("/api/answer", json={"revision": view["revision"], "value": value}).json
    assert kinds == ["notice", "allocate", "choice", "number", "roll"]
    assert view["result"]["winners"] == ["Ann"]
    assert view == client.get("/api/table").json


def test_a_body_needs_no_content_type(client):
    body = json.dumps({"game": "toy", "players": ["Ann"]})
    form = "application/x-www-form-urlencoded"  # What `curl -d` says.
    assert client.post("/api/games", data=body, content_type=form).json["game"] == "toy"


def test_undo_redo_and_go_to_move_through_the_history(client):
    saved_id = start(client).json["saved_id"]
    act(client, "/api/answer", value=None)
    act(client, "/api/answer", value={"South": 3})
    assert act(client, "/api/undo").json["board"]["troops"]["South"] == 0
    assert act(client, "/api/redo").json["board"]["troops"]["South"] == 3
    assert act(client, "/api/go-to", step=0).json["prompt"]["kind"] == "notice"
    history = client.get(f"/api/games/{saved_id}/history?before=2").json
    assert ([entry["step"] for entry in history["entries"]], history["last_step"]) == ([0, 1], 2)


def test_a_correction_sets_only_what_it_names(client):
    before = start(client, "zombie-risk", options={"tracking": "full"}).json["board"]["territories"]
    after = act(client, "/api/correct", board={"territories": {"Peru": {"armies": 9}}}).json
    assert after["board"]["territories"] == before | {"Peru": before["Peru"] | {"armies": 9}}


BAD_INPUT = [
    ("/api/answer", b"", 400, "not JSON"),
    ("/api/answer", b'{"revision": 1,', 400, "not JSON"),
    ("/api/answer", b'{"revision": 1, "value": "\xff"}', 400, "not JSON"),
    ("/api/answer", b'{"revision": 1, "value": NaN}', 400, "not JSON"),
    ("/api/answer", b'{"revision": %b}' % (b"9" * 5000), 400, "not JSON"),
    ("/api/answer", b"[" * 50_000, 400, "nests"),
    ("/api/answer", b'{"revision": 1, "value": %b}' % (b"[" * 20 + b"]" * 20), 400, "nests"),
    ("/api/answer", b" " * 100_001, 413, "100 kB"),
    ("/api/answer", [], 400, "Expected `object`"),
    ("/api/answer", {"value": None}, 400, "revision"),
    ("/api/answer", {"revision": "1", "value": None}, 400, "revision"),
    ("/api/answer", {"revision": True, "value": None}, 400, "revision"),
    ("/api/answer", {"revision": 0, "value": None}, 409, "moved on"),
    ("/api/answer", {"revision": 1, "value": 3}, 422, "only a notice"),
    ("/api/amend", {"revision": 1, "value": [[1], [1]]}, 422, "not a throw"),
    ("/api/undo", {"revision": 1}, 422, "nothing to undo"),
    ("/api/go-to", {"revision": 1, "step": 10**30}, 422, "no step"),
    ("/api/correct", {"revision": 1, "board": {"troops": {"North": -1}}}, 422, "0 to 99"),
    ("/api/correct", {"revision": 1, "board": {"troops": {"Mars": 1}}}, 422, "Mars"),
    ("/api/games", {"game": "chess", "players": ["A"]}, 422, "chess"),
    ("/api/games", {"game": "toy", "players": "AB"}, 400, "players"),
    ("/api/games", {"game": "toy", "players": ["A", " "]}, 422, "empty"),
    ("/api/games", {"game": "toy", "players": ["Al", "al"]}, 422, "Two players"),
    ("/api/games", {"game": "toy", "players": ["A" * 999]}, 422, "too long"),
    ("/api/games", {"game": "toy", "players": ["A"], "options": {"goal": []}}, 422, "goal"),
    ("/api/games/99/resume", {}, 404, "no saved game"),
    ("/api/games/import", b"hello", 422, "damaged"),
    ("/api/nothing", {}, 404, "There is no POST"),
    ("/api/table", {}, 405, "There is no POST"),
]


def test_bad_input_is_refused_by_its_cause_and_changes_nothing(client):
    before = start(client).json
    for path, body, status, cause in BAD_INPUT:
        refusal = client.post(path, data=body if isinstance(body, bytes) else json.dumps(body))
        assert (refusal.status_code, cause in refusal.json["error"]) == (status, True), refusal.json
    assert client.get("/api/table").json == before
    assert len(client.get("/api/games").json["games"]) == 1


@pytest.mark.parametrize(("error", "status"), [(NotSaved("Disk full"), 503), (KeyError(1), 500)])
def test_the_boxs_own_failures_are_json_too(client, table, monkeypatch, error, status):
    def fail(*_):
        raise error

    before = start(client).json
    monkeypatch.setattr(table.store, "write", fail)
    refusal = act(client, "/api/answer", value=None)
    assert (refusal.status_code, [*refusal.json]) == (status, ["error"])
    assert table.view.revision == before["revision"]


def test_a_game_is_exported_deleted_imported_and_resumed(client):
    start(client)
    played = act(client, "/api/answer", value=None).json
    exported = client.get(f"/api/games/{played['saved_id']}/export", buffered=True)
    assert ".shambler.gz" in exported.headers["Content-Disposition"]
    assert client.delete(f"/api/games/{played['saved_id']}").json["game"] is None

    newer = gzip.compress(
        gzip.decompress(exported.data).replace(b'"format":%d' % FORMAT, b'"format":99')
    )
    for content, cause in (
        (newer, "newer format"),
        (exported.data[:-20], "damaged"),
        (bytes(16_000_001), "too large"),
    ):
        assert cause in client.post("/api/games/import", data=content).json["error"]
    assert client.get("/api/games").json == {"games": []}

    imported = client.post("/api/games/import", data=exported.data).json
    assert client.post(f"/api/games/{imported['id']}/resume").json["prompt"] == played["prompt"]


def test_each_owners_file_takes_its_own_example_and_refuses_nonsense(client):
    names = [file["name"] for file in client.get("/api/files").json["files"]]
    assert names
    for path in (f"/api/files/{name}" for name in names):
        example = client.get(f"{path}?example").data
        assert client.put(path, data=example).status_code == 200
        assert client.put(path, data="= nonsense").status_code == 422
        assert client.get(path).data == example
        client.delete(path)
        assert client.get(path).status_code == 404
    assert client.put("/api/files/join.key", data="x").status_code == 404


def test_odds_match_the_known_figures(client):
    def odds(kind, attackers, defenders):
        return client.get(f"/api/odds?kind={kind}&attackers={attackers}&defenders={defenders}")

    assert odds("classic", 5, 3).json["win"] == pytest.approx(0.769, abs=5e-4)
    assert odds("purge", 10, 3).json["clean"] == pytest.approx(0.724, abs=5e-4)
    refused = odds("classic", 0, 3), odds("classic", "many", 3), odds("chess", 1, 1)
    assert [each.status_code for each in refused] == [422, 400, 422]


def test_looking_at_the_forecast_changes_nothing(client, table):
    people = People(table, "zombie-risk", tracking="full")
    before = people.play_until(lambda _: table.forecast())
    first = client.get("/api/forecast").json
    assert first["forecast"]
    assert client.get("/api/forecast").json == first
    assert table.view == before
