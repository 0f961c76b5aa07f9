"""More samples of format 2, in `2/more`, all written by its release. Never edit one.

`moments` has games of every level and goal, with bots, changes of seat and corrections. Each keeps
only the steps that showed a new kind of step or event, so the rest are among its lost steps. It is
stored as a database and as a whole box. `rare` is the same for steps that random play seldom
meets. `box.zip` is a box of three whole games and the owner's
files. Its first game is also `refused.shambler.gz`, which that release would not import. Each
`.json.xz` has what the release showed at every step, by the game's id.
"""

import functools
import json
import lzma
import random
import zipfile

import pytest

from companion.kit.answers import random_answer
from companion.kit.errors import Refused
from companion.play.table import Table
from companion.registry import GAMES
from companion.saves.export import export_game, import_game
from companion.saves.whole_box import Restored, restore_box
from tests.every_game import check_prompt
from tests.formats.facts import check_facts
from tests.formats.make import SAMPLES

MORE = SAMPLES / "2/more"


@functools.cache
def facts_of(name):
    stored = json.loads(lzma.decompress((MORE / f"{name}.json.xz").read_bytes()))
    return {int(saved_id): game for saved_id, game in stored.items()}


def check_every_step(table, saved_id, steps):
    """Each is as it was, asks something unless the game is over, and takes an answer."""
    view = table.resume(saved_id)
    for facts in steps:
        view = table.go_to(view.revision, facts["step"])
        check_facts(view, facts)
        assert view.round == facts["round"]
        assert [[seat.name, seat.plays] for seat in view.seats] == facts["seats"]
        assert (view.prompt is None) == facts["is_over"], facts["top"]
        if view.prompt:
            check_prompt(view.prompt)
            game, state = GAMES[view.game], table.saved_game(saved_id).state(view.step)
            try:
                state, _ = game.answer(state, random_answer(view.prompt, random.Random(1)))
            except Refused:
                continue
            assert game.problems(state) == [], facts["top"]


@pytest.fixture(scope="module", params=["moments", "rare"])
def upgraded(request, tmp_path_factory):
    """A table on one of the databases, and its facts."""
    folder = tmp_path_factory.mktemp(request.param)
    stored = lzma.decompress((MORE / f"{request.param}.sqlite.xz").read_bytes())
    (folder / "games.sqlite").write_bytes(stored)
    with Table(folder) as table:
        table.store.database.connection.execute("PRAGMA synchronous = OFF")
        yield table, facts_of(request.param)


def test_the_database_opens_with_every_game_and_no_complaint(upgraded):
    table, facts = upgraded
    assert table.view.faults == {}
    assert {saved.id for saved in table.saved_games()} == set(facts)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_kind_of_step_opens_as_it_was_and_plays_on(upgraded, game_id):
    table, facts = upgraded
    for saved_id, game in facts.items():
        if game["game"] == game_id:
            check_every_step(table, saved_id, game["steps"])


@pytest.mark.parametrize("name", ["box", "moments"])
def test_a_whole_box_is_restored_whole_though_its_seeds_are_gone(table, name):
    table.store.database.connection.execute("PRAGMA synchronous = OFF")
    with (MORE / f"{name}.zip").open("rb") as file:
        restored = restore_box(table, file)
    assert (restored.problems, restored.games) == ([], len(facts_of(name)))
    assert len(restored.files) == (3 if name == "box" else 0)
    with zipfile.ZipFile(MORE / f"{name}.zip") as archive:
        paths = [game["path"] for game in json.loads(archive.read("box.json"))["games"]]
    for saved_id, path in enumerate(paths, 1):
        facts = facts_of(name)[int(path.removesuffix(".shambler.gz").rpartition("-")[2])]
        game = table.saved_game(saved_id)
        states = {record.step: game.state(record.step) for record in game.whole()}
        assert [*states] == [step["step"] for step in facts["steps"]]
        asks = [game.game.prompt(state) is not None for state in states.values()]
        assert asks == [not step["is_over"] for step in facts["steps"]]


@pytest.mark.parametrize("upgraded", ["moments"], indirect=True)
def test_an_upgraded_box_knows_its_games_in_its_old_download(upgraded):
    table, facts = upgraded
    with (MORE / "moments.zip").open("rb") as file:
        assert restore_box(table, file) == Restored(already_here=len(facts))


def test_the_export_that_its_own_release_refused_imports_whole(table):
    saved_id = import_game(table, (MORE / "refused.shambler.gz").read_bytes())
    facts, *_ = facts_of("box").values()
    assert facts["steps"][-1]["top"] == "March"
    check_every_step(table, saved_id, facts["steps"][-20:])


@pytest.mark.parametrize(
    ("name", "players"), [("everyone", ["Ann", "Everyone"]), ("two-bobs", ["Bob", "Bob\u200b"])]
)
def test_a_game_with_names_that_only_its_release_would_seat_imports(table, name, players):
    """The first has a bot called Everyone, for which that release refused its own export."""
    view = table.resume(import_game(table, (MORE / f"{name}.shambler.gz").read_bytes()))
    assert [player.name for player in view.players] == players
    assert (
        table.answer(view.revision, random_answer(view.prompt, random.Random(1))).step > view.step
    )
    assert import_game(table, export_game(table, view.saved_id))
