"""Whatever a release stored opens, whole, in every later one. Never edit a sample."""

import gzip
import inspect
import json
import random
import re
from copy import deepcopy

import pytest

from companion.kit.answers import random_answer
from companion.play.table import Table
from companion.registry import GAMES
from companion.reports.history import history
from companion.saves.export import import_game
from companion.saves.mending.copies import LAYOUTS
from companion.saves.records import FORMAT
from tests.formats.facts import check_facts
from tests.formats.make import GAMES_TO_STORE, SAMPLES, STEPS
from tests.formats.schemas import schema_of, unreadable

ROOT = SAMPLES.parents[1]
MAKE = "Run python -m tests.formats.make"


def each_sample(pattern):
    paths = sorted(SAMPLES.glob(f"[0-9]*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def facts_beside(path):
    """Formats 1 and 2 keep each sample's options apart, as their release opened it."""
    facts = json.loads(path.read_text())
    if "options" not in facts:
        facts["options"] = json.loads(path.with_name("options.json").read_text())[path.stem]
    return facts


def upgrades_of(game):
    """The source of its own, and of any that it shares with its family."""
    modules = (inspect.getmodule(kind) for kind in (*game.steps, *game.events))
    packages = {module.__name__.split(".")[1] for module in modules}
    paths = (ROOT / "companion" / package / "upgrades.py" for package in packages)
    return "".join(path.read_text() for path in paths if path.exists())


def check_whole(table, saved_id, facts):
    view = table.resume(saved_id)
    check_facts(view, facts)
    told = [entry.step for entry in history(table, saved_id).entries]
    assert told == [*range(facts["step"] + 2)][-100:]
    assert table.redo(view.revision).step == facts["step"] + 1
    table.store.database.connection.execute("PRAGMA synchronous = OFF")
    rng = random.Random(1)
    for step in reversed(range(facts["step"] + 2)):
        if STEPS < step < facts["step"] and step % 6:
            continue
        view = table.go_to(table.view.revision, step)
        if view.prompt and step % 6 == 0:
            assert table.answer(view.revision, random_answer(view.prompt, rng)).step == step + 1


def test_every_game_has_samples_of_the_current_format():
    names = {".".join([name, *rules.values(), "shambler.gz"]) for name, rules, _ in GAMES_TO_STORE}
    names |= {f"{game_id}.schema" for game_id in GAMES} | {"games.sqlite.gz"}
    assert names <= {path.name for path in SAMPLES.glob(f"{FORMAT}/*")}, MAKE


def test_every_format_has_a_reader():
    assert [*LAYOUTS] == [*range(1, FORMAT + 1)]


@each_sample("games.sqlite.gz")
def test_a_stored_database_opens_whole(tmp_path, path):
    (tmp_path / "games.sqlite").write_bytes(gzip.decompress(path.read_bytes()))
    with Table(tmp_path) as table:
        assert table.view.prompt
        assert table.view.faults == {}
        for saved in table.store.saved_games():
            files = path.parent.glob(f"{saved.game}.*json")
            (facts,) = [f for f in map(facts_beside, files) if f["id"] == saved.id]
            check_whole(table, saved.id, facts)


@each_sample("*.shambler.gz")
def test_a_stored_export_imports_whole(table, path):
    facts = facts_beside(path.with_name(path.name.replace("shambler.gz", "json")))
    check_whole(table, import_game(table, path.read_bytes()), facts)


@each_sample("games.sqlite.gz")
def test_a_game_and_its_export_are_known_to_hold_the_same_throws(tmp_path, path):
    (tmp_path / "games.sqlite").write_bytes(gzip.decompress(path.read_bytes()))
    with Table(tmp_path) as table:
        counts = table.face_counts()
        for export in path.parent.glob("*light.shambler.gz"):
            import_game(table, export.read_bytes())
        assert table.face_counts() == counts != {}


@each_sample("*.schema")
def test_all_that_a_format_could_store_can_still_be_read(path):
    """An upgrade may drop a field or write a new one in, which the samples check.

    It may also drop a tag or a value, but only one that it names.
    """
    game = GAMES[path.stem]
    then, now = json.loads(path.read_text()), schema_of(game)
    is_current = path.parent.name == str(FORMAT)
    lost = unreadable(now, then, is_upgraded=not is_current)
    if not is_current:
        named = set(re.findall(r'"([\w-]+)"', upgrades_of(game)))
        lost = [each for each in lost if each.partition(" lost ")[2].strip("[']") not in named]
    assert lost == []
    assert now == then or not is_current, f"{MAKE}, so that what was added is guarded too"


@each_sample("*.outline")
def test_the_schemas_of_format_1_have_all_that_its_release_outlined(path):
    structs = json.loads(path.with_suffix(".schema").read_text())["structs"]
    for name, fields in json.loads(path.read_text()).items():
        assert name == "Record" or set(fields) <= set(structs[name]["properties"])


def rename_zone(schema):
    return json.loads(json.dumps(schema).replace('"Zone"', '"Land"'))


@pytest.mark.parametrize(
    ("struct", "change", "seen"),
    [
        ("Zone", {"armies": {"type": "string"}}, "Zone.armies lost integer"),
        ("Zone", {"armies": {"type": "integer", "maximum": 9}}, "armies has a tighter maximum"),
        ("Zone", {"armies": None}, "Zone.armies is gone"),
        ("Thrown", {"event": {"enum": ["Rolled"]}}, "event lost Thrown"),
        ("Thrown", {"faces": {"type": "array", "items": {"type": "integer"}}}, "faces lost array"),
        ("Given", {"source": {"enum": ["phone", "buttons"]}}, "source lost ['camera']"),
    ],
)
def test_the_comparison_sees_a_changed_type_but_not_a_renamed_class(struct, change, seen):
    then = json.loads((SAMPLES / "1/zombie-risk.schema").read_text())
    now = deepcopy(then)
    fields = now["structs"][struct]["properties"] | change
    now["structs"][struct]["properties"] = {name: kind for name, kind in fields.items() if kind}
    (found,) = unreadable(rename_zone(now), then)
    assert seen in found


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_step_and_event_spells_out_its_tag(game):
    for kind in *game.steps, *game.events:
        source = inspect.getsource(inspect.getmodule(kind))
        tag = kind.__struct_config__.tag
        assert re.search(rf'class {kind.__name__}\([^:]*\btag="{tag}"', source), kind
