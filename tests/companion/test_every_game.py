"""What holds for every registered game, at every level of tracking that it has."""

import contextlib
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.kit import changes
from companion.kit.errors import Refused
from companion.kit.setup import settings_of
from companion.play.table import Table
from companion.registry import GAMES
from companion.reports.recap import recap
from companion.reports.simulate import Match, play_game
from companion.saves.export import export_game, import_game
from tests.every_game import LEVELS, encode, mild_answer, random_play

every_level = pytest.mark.parametrize(("game_id", "options"), LEVELS, ids=str)


def question(view):
    return view.prompt and replace(view.prompt, checklist=())


def test_the_registry_holds_the_games_of_the_contract():
    assert set(GAMES) == {
        "zombie-risk",
        "pvz-basic",
        "pvz-advanced",
        "pvz-skirmish",
        "zombie-plague",
    }


@every_level
@settings(max_examples=2, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 10**6))
def test_random_legal_answers_keep_every_property(game_id, options, seed):
    assert sum(1 for _ in random_play(GAMES[game_id], seed, steps=120, **options)) > 1


@every_level
def test_they_hold_while_seats_and_rules_change(game_id, options):
    games = [[*random_play(GAMES[game_id], n, 70, changing=0.25, **options)] for n in range(2)]
    assert any(states[-1].seats != states[0].seats for states in games)


@every_level
def test_a_new_name_reaches_every_part_of_the_state_and_changes_nothing_else(game_id, options):
    game = GAMES[game_id]
    setup = game.setup(["Annika", "Bob"], options, seed=4)
    state, rng = game.start(setup)[0], random.Random(4)
    for _ in range(80):
        if (prompt := game.let_shambler_play(state, game.prompt(state), [])) is None:
            break
        renamed, _ = changes.change_seat(game, state, " annika", rename="Zelda")
        assert b"Annika" not in encode([renamed, game.prompt(renamed), game.board(renamed)])
        assert encode(game.board(renamed)).replace(b"Zelda", b"Annika") == encode(game.board(state))
        state, _ = game.answer(state, mild_answer(prompt, rng))


@every_level
@pytest.mark.parametrize("answers", [0, 9, 45])
def test_it_can_be_called_a_night_at_any_point(table, game_id, options, answers):
    rng = random.Random(answers)
    view = table.start(game_id, ["Ann", "Bob"], options, seed=answers)
    while view.step < answers and view.prompt:
        view = table.answer(view.revision, mild_answer(view.prompt, rng))
    before = table.undo(view.revision) if view.result else view
    view = table.end(before.revision)
    for _ in range(12):
        if view.prompt:
            view = table.answer(view.revision, mild_answer(view.prompt, rng))
    assert view.result.text
    assert recap(table, view.saved_id).points
    assert question(table.go_to(view.revision, before.step)) == question(before)
    again = table.play_again(table.view.revision)
    assert (again.step, again.options, again.players) == (0, before.options, before.players)


@every_level
def test_undo_restores_each_state_across_a_restart_and_an_export(tmp_path, game_id, options):
    def seen(view):
        return (
            view.phase,
            question(view),
            view.board,
            view.result,
            [replace(entry, bulletin=[]) for entry in view.recent],
            view.seats,
            view.players,
        )

    rng = random.Random(5)
    with Table(tmp_path) as table:
        views = [table.start(game_id, ["Ann", "Bob"], options, seed=5)]
        while views[-1].prompt and len(views) < 40:
            view = views[-1]
            if rng.random() < 0.2:
                name, plays = rng.choice(view.seats).name, rng.choice(GAMES[game_id].seat_kinds)
                with contextlib.suppress(Refused):
                    views.append(table.change_seat(view.revision, name, plays, f"P{view.step}"))
            else:
                views.append(table.answer(view.revision, mild_answer(view.prompt, rng)))
        assert views[-1].seats != views[0].seats
    with Table(tmp_path) as table:
        assert table.view.revision == views[-1].revision
        for later, earlier in itertools.pairwise(reversed(views)):
            assert seen(table.view) == seen(later)
            assert seen(table.undo(table.view.revision)) == seen(earlier)
        copy = import_game(table, export_game(table, table.view.saved_id))
        table.resume(copy)
        assert seen(table.go_to(table.view.revision, len(views) - 1)) == seen(views[-1])
        assert recap(table, copy).points


@every_level
def test_bots_play_to_an_end_the_same_way_each_time(game_id, options):
    first, second = (play_game(GAMES[game_id], Match(2, options, seed=2)) for _ in range(2))
    assert first.state.result
    assert first == second


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_can_be_offered_on_the_set_up_screens(game):
    assert len(game.short_title) <= 20
    assert "unofficial" in game.credit
    assert game.usual_players in game.player_counts
    assert len(game.colours) >= game.player_counts[-1]
    for setting in settings_of(game.rules_type):
        game.setup(game.colours[: game.usual_players], {setting.id: setting.default})
    for preset in game.presets:
        game.setup(game.colours[: game.usual_players], {"preset": preset.id})
    for file in game.files:
        file.check(file.example())
