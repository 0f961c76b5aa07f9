"""Playing a game to its end, and comparing it with its imported export at every step."""

import itertools
import random

from msgspec.structs import asdict, replace

from companion.kit.errors import Refused
from companion.kit.setup import settings_of
from companion.registry import GAMES
from companion.saves.export import export_game, import_game
from tests.every_game import mild_answer, random_options

NAMES = "Zoë", "Al", "Cy", "Di"


def _kinds_of(game):
    settings = [each for each in settings_of(game.rules_type) if each.id in ("tracking", "goal")]
    ways = itertools.product(*([(each.id, c.value) for c in each.choices] for each in settings))
    return [dict(way) for way in ways]


KINDS = [(game.id, options) for game in GAMES.values() for options in _kinds_of(game)]
"""Each game's id, with the options of each level and goal that it has."""


def started(table, game_id, options, seed):
    """Even seeds keep the defaults. Some options do not go together, or with so few players."""
    game, rng = GAMES[game_id], random.Random(seed)
    for _ in range(20):
        names = NAMES[: rng.choice([count for count in game.player_counts if count <= len(NAMES)])]
        chosen = random_options(game, rng, **options) if seed % 2 else options
        try:
            return table.start(game_id, names, chosen, seed)
        except Refused as error:
            refusal = error
    raise refusal


def play_out(table, seed, by_bots, most_steps):
    """The prompt and the board at each step. A game that is too long is called a night."""
    view, rng, shown = table.view, random.Random(seed), []
    game = GAMES[view.game]
    names = [player.name for player in view.players]
    setup = game.setup(names, asdict(view.options), seed)
    people = game.stand_in(setup, game.bots[:1] * len(names), rng) if by_bots else None
    while True:
        shown.append((view.prompt and replace(view.prompt, checklist=()), view.board))
        if view.result:
            return shown
        if view.step == most_steps and not view.closing:
            view = table.end(view.revision)
        elif people:
            record = table.store.record(view.saved_id, view.step)
            state = game.load(bytes(record.state))
            people.observe(state, game.load_events(bytes(record.events)))
            view = table.answer(view.revision, people.answer(state, view.prompt))
        else:
            view = table.answer(view.revision, mild_answer(view.prompt, rng))


def check_round_trip(table, game_id, options, seed, by_bots, most_steps):
    """Returns how many steps were compared."""
    view, game = started(table, game_id, options, seed), GAMES[game_id]
    shown = play_out(table, seed, by_bots, most_steps)
    copy = table.saved_game(import_game(table, export_game(table, view.saved_id)))
    for record, (prompt, board) in zip(copy.whole(), shown, strict=True):
        state = game.load(bytes(record.state))
        asked = game.prompt(state)
        assert (asked and replace(asked, checklist=())) == prompt, f"step {record.step}'s prompt"
        assert game.board(state) == board, f"step {record.step}'s board"
    assert copy.saved.result == table.view.result.short
    return len(shown)
