"""More samples of format 2, in `2/more`, all written by its release. Never edit one.

`moments` has games of every level and goal, with bots, changes of seat and corrections. Each keeps
only the steps that showed a new kind of step or event, so the rest are among its lost steps. It is
stored as a database and as a whole box. `box.zip` is a box of three whole games and the owner's
files. Its first game is also `refused.shambler.gz`, which that release would not import. Each
`.json.xz` has what the release showed at every step, by the game's id.
"""

import functools
import json
import lzma
import random

import pytest

from companion.kit.answers import random_answer
from companion.kit.errors import Refused
from companion.play.table import Table
from companion.registry import GAMES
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


@pytest.fixture(scope="module")
def moments(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moments")
    stored = lzma.decompress((MORE / "moments.sqlite.xz").read_bytes())
    (folder / "games.sqlite").write_bytes(stored)
    with Table(folder) as table:
        table.store.database.connection.execute("PRAGMA synchronous = OFF")
        yield table


def test_the_database_opens_with_every_game_and_no_complaint(moments):
    assert moments.view.faults == {}
    assert {saved.id for saved in moments.saved_games()} == set(facts_of("moments"))


@pytest.mark.parametrize(
    "game_id", ["zombie-risk", "pvz-basic", "pvz-advanced", "pvz-skirmish", "zombie-plague"]
)
def test_every_kind_of_step_opens_as_it_was_and_plays_on(moments, game_id):
    for saved_id, game in facts_of("moments").items():
        if game["game"] == game_id:
            check_every_step(moments, saved_id, game["steps"])
