"""The routes that change the table in mid-game, as a script uses them."""

from tests.web.test_api import act, client, start  # noqa: F401


def seats(reply):
    return [(seat["name"], seat["plays"]) for seat in reply.json["seats"][:2]]


def test_a_script_seats_a_bot_takes_it_over_and_ends_the_night(client):  # noqa: F811
    assert seats(start(client, bots=["Bo"])) == [("Ann", "person"), ("Bo", "bot")]
    taken = act(client, "/api/seats", name="Bo", plays="person", rename="Cy")
    assert seats(taken) == [("Ann", "person"), ("Cy", "person")]
    assert [player["name"] for player in client.get("/api/games").json["games"][0]["players"]] == [
        "Ann",
        "Cy",
    ]
    assert act(client, "/api/options", options={"raids": False}).json["options"]["raids"] is False
    assert act(client, "/api/end").json["result"]["winners"] == ["Ann", "Cy"]
    assert act(client, "/api/undo").json["result"] is None
    assert seats(act(client, "/api/again")) == seats(taken)


def test_a_bad_change_is_refused_with_its_status(client):  # noqa: F811
    start(client)
    assert act(client, "/api/seats", name="Bo", plays="cat").status_code == 400
    assert act(client, "/api/seats", name="Zed", plays="bot").status_code == 422
    assert client.post("/api/end", json={"revision": 0}).status_code == 409
