"""Programs written against the release 05e813e still work.

released-scripts.json.gz holds the seeds, options, answers and boards of games that it played.
"""

import gzip
import json
from pathlib import Path

import msgspec
import pytest
from companion.chance import Chance
from companion.corrections import Fix
from companion.game import Game, Move, State, Step
from companion.prompts import Item, Number
from companion.table import Table

from companion.registry import GAMES

SCRIPTS = json.loads(
    gzip.decompress(Path(__file__).with_name("released-scripts.json.gz").read_bytes())
)


def narrowed(now, then):
    """A board may have gained keys since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: narrowed(now[key], value) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(narrowed, now, then))
    return now


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda s: f"{s['game']}-{s['options']}-{s['seed']}")
def test_the_same_seed_options_and_answers_give_the_same_boards(script):
    game = GAMES[script["game"]]
    state, log = game.start(game.setup(script["players"], script["options"], script["seed"]))
    prompt = game.let_shambler_play(state, game.prompt(state), log)
    for count, value in enumerate(script["answers"], 1):
        prompt = game.let_shambler_play(state, game.play(state, prompt, value, log), log)
        if then := script["boards"].get(str(count)):
            then.get("house", {}).pop("rooms", None)  # The release left out the kitchen.
            assert narrowed(json.loads(msgspec.json.encode(game.board(state))), then) == then


class Rules(msgspec.Struct, frozen=True):
    pass


class Heap(State, kw_only=True):
    rules: Rules
    stones: int = 20


class Take(Step):
    by_shambler: bool = False

    def ask(self, state):
        ask = {"text": "How many?", "actor": "Ann", "checklist": (Item("Count them"),)}
        return Number(**ask, min=1, max=3, default=1, for_shambler=self.by_shambler)

    def play(self, state, value, log):
        state.stones -= value
        state.push(Take(not self.by_shambler))


class Nim(Game):
    """It knows nothing of tags, seats, pieces, news or setters."""

    id = title = short_title = credit = drawing = "nim"
    player_counts = range(1, 2)
    rules_type = Rules
    words = stand_in = None

    def begin(self, setup):
        chance = Chance(setup.seed)
        return Heap(players=setup.players, rules=setup.rules, chance=chance, stack=[Take()])

    def board(self, state):
        return {"stones": state.stones}

    def reminder(self, state):
        return "Take stones."

    def fixes(self, state):
        return [Fix(("stones",), "", "Heap", "Stones", state.stones, (), 0, 20)]

    def set_board(self, state, changes, log):
        state.stones = changes["stones",]

    def problems(self, state):
        return []

    def strength(self, state):
        return {}

    def think(self, state, prompt):
        return Move(2, "Two is plenty")


def test_a_game_written_for_the_release_plays_on_the_table(tmp_path):
    games = {"nim": Nim(Heap, [Take], [])}
    with Table(tmp_path, games) as table:
        view = table.answer(table.start("nim", ["Ann"]).revision, 3)
        assert (view.board, view.checklist) == ({"stones": 15}, (Item("Count them"),))
        table.correct(view.revision, {"stones": 9})
    with Table(tmp_path, games) as table:
        assert table.view.board == {"stones": 9}
        assert table.undo(table.view.revision).board == {"stones": 15}
