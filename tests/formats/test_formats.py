"""Whatever a release stored opens, whole, in every later one. Never edit a sample."""

import gzip
import json
import random

import msgspec
import pytest

from companion.kit.answers import random_answer
from companion.play.table import Table
from companion.registry import GAMES
from companion.reports.history import history
from companion.saves.export import import_game
from companion.saves.records import FORMAT
from tests.every_game import LEVELS
from tests.formats.make import SAMPLES, outline


def each_sample(pattern):
    paths = sorted(SAMPLES.glob(f"[0-9]*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def holds(now, then):
    """A board may have gained keys since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return now == then


def check_whole(table, saved_id, facts):
    view = table.resume(saved_id)
    assert view.step == facts["step"]
    assert holds(json.loads(msgspec.json.encode(view.board)), facts["board"])
    assert len(history(table, saved_id).entries) == facts["step"] + 2
    assert table.redo(view.revision).step == facts["step"] + 1
    for step in range(0, facts["step"], 6):
        view = table.go_to(table.view.revision, step)
    assert (
        table.answer(view.revision, random_answer(view.prompt, random.Random(1))).step == step + 1
    )


def test_every_game_has_samples_of_the_current_format():
    names = {".".join([game_id, *options.values(), "shambler.gz"]) for game_id, options in LEVELS}
    names |= {f"{game_id}.outline" for game_id in GAMES} | {"games.sqlite.gz"}
    assert names <= {path.name for path in (SAMPLES / str(FORMAT)).iterdir()}


@each_sample("games.sqlite.gz")
def test_a_stored_database_opens_whole(tmp_path, path):
    (tmp_path / "games.sqlite").write_bytes(gzip.decompress(path.read_bytes()))
    with Table(tmp_path) as table:
        assert table.view.prompt
        assert table.view.faults == {}
        for saved in table.store.saved_games():
            files = path.parent.glob(f"{saved.game}.*json")
            (facts,) = [
                f for file in files if (f := json.loads(file.read_text()))["id"] == saved.id
            ]
            check_whole(table, saved.id, facts)


@each_sample("*.shambler.gz")
def test_a_stored_export_imports_whole(table, path):
    facts = json.loads(path.with_name(path.name.replace("shambler.gz", "json")).read_text())
    check_whole(table, import_game(table, path.read_bytes()), facts)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_stored_step_event_or_field_is_lost_and_no_new_field_is_required(game):
    now = outline(game)
    for name, then in json.loads(
        (SAMPLES / str(FORMAT) / f"{game.id}.outline").read_text()
    ).items():
        assert set(then) <= set(now[name]), name
        assert all(then.get(field) for field, required in now[name].items() if required), name
