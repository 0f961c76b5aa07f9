"""A table that only does as it is told keeps its real board right, in every game.

The model changes by the checklists alone, and by what each game's `by_hand` reads from the
table's own answers and the verdicts.
"""

import contextlib
import importlib.util
import random

import pytest

from companion.kit.errors import Refused
from companion.kit.setup import settings_of
from companion.registry import GAMES
from tests.every_game import LEVELS, mild_answer, random_options

STEPS = 120


def by_hand_of(game):
    module = f"tests.companion.{type(game).__module__.split('.')[1]}.by_hand"
    if importlib.util.find_spec(module) is None:
        return lambda *_: None
    return importlib.import_module(module).by_hand


def carry_out(checklist, model):
    for item in checklist:
        for change in item.changes:
            assert model.get(change.place, {}) == change.before, item.text
            model[change.place] = dict(change.after)


def standing(pieces):
    return {place: what for place, what in pieces.items() if what}


@pytest.mark.parametrize(("game_id", "level"), LEVELS, ids=str)
@pytest.mark.parametrize("seed", range(2))
def test_the_real_board_always_agrees_with_the_state(table, game_id, level, seed):
    game, rng = GAMES[game_id], random.Random(seed)
    names = ["Ann", "Bob", "Cy"][: rng.randint(2, min(3, game.player_counts[-1]))]
    suggested = {each.id: each.suggested for each in settings_of(game.rules_type)}
    options = random_options(game, rng, **level) if seed else suggested | level
    view, model, by_hand = table.start(game_id, names, options, seed), {}, by_hand_of(game)
    tracking = level.get("tracking")
    for _ in range(STEPS):
        state = table.saved_game(view.saved_id).state(view.step)
        is_shown = game.shows_checklist(state, view.prompt)
        is_entered = bool(standing(game.pieces(state)))
        now = getattr(view.options, "tracking", None) if is_entered else level.get("tracking")
        if tracking != (tracking := now):
            # The table has just entered its own board for a bot, or taken that back.
            model = game.pieces(state) if view.put_back and is_shown else game.set_out(state)
            if not view.put_back:
                carry_out(view.checklist, model)
        else:
            carry_out(view.checklist, model)
        assert standing(model) == standing(game.pieces(state) if is_shown else game.set_out(state))

        before, lot = view, rng.random()
        if view.step and (lot < 0.08 or view.result):
            view = table.undo(view.revision)
        elif lot < 0.11:
            last = table.saved_game(view.saved_id).saved.last_step
            view = table.go_to(view.revision, rng.randint(max(0, last - 12), last))
        elif lot < 0.14:
            with contextlib.suppress(Refused):
                seat = rng.choice(view.seats)
                view = table.change_seat(view.revision, seat.name, rng.choice(game.seat_kinds))
        if view is before:
            value = mild_answer(view.prompt, rng)
            view = table.answer(view.revision, value)
            [record] = table.saved_game(view.saved_id).records(view.step, view.step)
            by_hand(model, before, value, game.load_events(bytes(record.events)))
    assert standing(model) or level == {"tracking": "light"}, "the game sets out no pieces"
